"""Judging a distance against a tolerance, allowing for how many are judged together."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy.special import ndtr, ndtri

from simkit.schema.findings import Doubt, Finding, Judgment, Verdict

from .estimate import ALPHA

MOST_GAMES_NEEDED = 10**7
_FAR = 10**6
_FEWEST_GAMES = 20
_STILL_UNCLEAR = 0.08
"""The chance that is allowed of being no wiser after the games needed."""
_NEAR_THE_EDGE = 0.1
_SHRUNK = np.geomspace(0.95, 1e-4, 300)
"""What more games might leave of a standard error."""


class Uncertain(Protocol):
    @property
    def value(self) -> float: ...

    @property
    def lasting(self) -> float:
        """The share of its variance that more games would leave."""

    @property
    def doubt(self) -> Doubt | None: ...

    def interval(self, alpha: float) -> tuple[float, float]: ...


@dataclass(frozen=True)
class Band:
    """What counts as within."""

    reference: float
    tolerance: float
    least: float
    most: float

    @classmethod
    def around(cls, reference: float, tolerance: float) -> "Band":
        return cls(reference, tolerance, reference - tolerance, reference + tolerance)

    @classmethod
    def between(cls, least: float, most: float) -> "Band":
        """For its middle, an infinite end is put far out of the way."""
        low = least if math.isfinite(least) else min(most, 0) * 2 - _FAR
        high = most if math.isfinite(most) else max(least, 0) * 2 + _FAR
        return cls((low + high) / 2, (high - low) / 2, least, most)


@dataclass(frozen=True)
class Case:
    estimate: Uncertain
    band: Band
    games: int
    together: Hashable = None
    """It names the cases that one sentence calls all within, such as the seats at one count."""


def judge(case: Case, family: int = 1, alpha: float = ALPHA) -> Judgment:
    """Bonferroni: the chance that any verdict in the whole family is wrong is at most `alpha`."""
    band, doubt = case.band, case.estimate.doubt
    low, high = case.estimate.interval(alpha / family)
    verdict: Verdict = "unclear"
    needed = None
    if doubt != "mostly capped" and (high < band.least or low > band.most):
        verdict, doubt = "beyond", None
    elif not doubt and band.least <= low and high <= band.most:
        verdict = "within"
    elif not doubt:
        needed, doubt = _games_needed(case, low, high, alpha / family)
    limits = (band.least, band.most)
    return Judgment(
        verdict, band.reference, band.tolerance, low, high, family, needed, limits, doubt
    )


def judge_all(cases: Sequence[Case], alpha: float = ALPHA, size: int = 0) -> list[Judgment]:
    """To call all of them within needs no widening: it is wrong only if the worst one is.

    Failing that, each set that goes together gets the same, widened for the number of sets.
    `size` is that of the family, where it is not the number of cases.
    """
    judged, sets = [judge(one, size or len(cases), alpha) for one in cases], defaultdict(list)
    for place, case in enumerate(cases):
        sets[case.together].append(place)
    every = [(range(len(cases)), 1), *((places, len(sets)) for places in sets.values())]
    for places, family in every:
        unsettled = [place for place in places if judged[place].verdict != "within"]
        if all(judge(cases[place], family, alpha).verdict == "within" for place in unsettled):
            for place in unsettled:
                judged[place] = judge(cases[place], family, alpha)
    return judged


def _games_needed(
    case: Case, low: float, high: float, alpha: float
) -> tuple[int | None, Doubt | None]:
    """It allows for the estimate moving, as far as its present error says that it may."""
    if case.games < _FEWEST_GAMES:
        return None, "few games"
    band, value, lasting = case.band, case.estimate.value, case.estimate.lasting
    errors = float(ndtri(1 - alpha / 2))
    error = max(high - value, value - low) / errors
    moving, half = error * np.sqrt(1 - _SHRUNK**2), error * errors * _SHRUNK
    unclear = sum(
        ndtr((edge - value + half) / moving) - ndtr((edge - value - half) / moving)
        for edge in (band.least, band.most)
    )
    is_enough = unclear <= _STILL_UNCLEAR
    if low <= band.least and band.most <= high:  # So few games leave it likeliest to be near.
        is_enough &= half <= band.tolerance * _NEAR_THE_EDGE
    left = _SHRUNK[is_enough].max(initial=0) ** 2
    if left <= lasting:
        return None, "trainings" if lasting else None
    further = case.games * ((1 - lasting) / (left - lasting) - 1)
    return two_figures(further) if further <= MOST_GAMES_NEEDED else None, None


def two_figures(games: float) -> int:
    step: int = 10 ** max(int(math.log10(max(games, 1))) - 1, 0)
    return math.ceil(games / step) * step


def overall(findings: Iterable[Finding], is_whole: bool = True) -> Verdict:
    """One that is beyond settles it. To be within, all must be, and none may be missing."""
    verdicts = {one.verdict for one in findings}
    if "beyond" in verdicts:
        return "beyond"
    return "within" if verdicts == {"within"} and is_whole else "unclear"
