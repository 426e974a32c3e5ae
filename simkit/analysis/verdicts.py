"""Judging a distance against a tolerance, allowing for how many are judged together."""

import math

from simkit.schema.findings import Judgment, Verdict

from .estimate import ALPHA, Estimate

MOST_GAMES_NEEDED = 10**9


def judge(
    estimate: Estimate, reference: float, tolerance: float, family: int, games: int
) -> Judgment:
    """Bonferroni: with 95% confidence, no verdict in the whole family is wrong."""
    low, high = estimate.interval(ALPHA / family)
    verdict: Verdict = "unclear"
    if reference - tolerance <= low and high <= reference + tolerance:
        verdict = "within"
    elif high < reference - tolerance or low > reference + tolerance:
        verdict = "beyond"
    needed = None
    if verdict == "unclear":
        distance = abs(estimate.value - reference)
        # The end of the interval that has to come in: the outer one, or the inner if it is beyond.
        upper_end = (estimate.value >= reference) == (distance < tolerance)
        reach = high - estimate.value if upper_end else estimate.value - low
        gap = abs(distance - tolerance)
        further = games * ((reach / gap) ** 2 - 1) if gap else MOST_GAMES_NEEDED
        needed = _two_figures(min(max(further, games / 10), MOST_GAMES_NEEDED))
    return Judgment(verdict, reference, tolerance, low, high, family, needed)


def _two_figures(games: float) -> int:
    step: int = 10 ** max(int(math.log10(max(games, 1))) - 1, 0)
    return math.ceil(games / step) * step
