"""Judging a distance against a tolerance, allowing for how many are judged together."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Protocol

from simkit.schema.findings import Finding, Judgment, Verdict

from .estimate import ALPHA

MOST_GAMES_NEEDED = 10**9
_FAR = 10**6


class Uncertain(Protocol):
    @property
    def value(self) -> float: ...

    def interval(self, alpha: float) -> tuple[float, float]: ...


def judge(
    estimate: Uncertain,
    reference: float,
    tolerance: float,
    family: int,
    games: int,
    alpha: float = ALPHA,
) -> Judgment:
    """Bonferroni: the chance that any verdict in the whole family is wrong is at most `alpha`."""
    low, high = estimate.interval(alpha / family)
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
        needed = two_figures(min(max(further, games / 10), MOST_GAMES_NEEDED))
    return Judgment(verdict, reference, tolerance, low, high, family, needed)


def judge_range(
    estimate: Uncertain, low: float, high: float, family: int, games: int, alpha: float = ALPHA
) -> Judgment:
    """`within` the range, or `beyond` it. An infinite end is put far out of the way."""
    low, high = max(low, min(high, 0) - _FAR), min(high, max(low, 0) + _FAR)
    judged = judge(estimate, (low + high) / 2, (high - low) / 2, family, games, alpha)
    if low <= judged.low and judged.high <= high:  # Rounding may have moved an end by a hair.
        return replace(judged, verdict="within", games_needed=None)
    return judged


def two_figures(games: float) -> int:
    step: int = 10 ** max(int(math.log10(max(games, 1))) - 1, 0)
    return math.ceil(games / step) * step


def overall(findings: Iterable[Finding], is_whole: bool = True) -> Verdict:
    """One that is beyond settles it. To be within, all must be, and none may be missing."""
    verdicts = {one.verdict for one in findings}
    if "beyond" in verdicts:
        return "beyond"
    return "within" if verdicts == {"within"} and is_whole else "unclear"
