"""The one way to estimate a difference: a weighted sum of estimates that may share their deals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np
from scipy.special import stdtrit

from simkit.schema.findings import Doubt

from .estimate import ALPHA, GROUPS, Estimate, lasting_share

Terms = Sequence[tuple[float, Estimate]]

_UNSEEN_DEALS = 3.5
"""Where few deals differ, the variance allows for this many more that happened not to."""


@dataclass(frozen=True)
class Contrast:
    value: float
    spreads: Sequence[tuple[float, int]]
    """Its variance with the degrees of freedom, between trainings and between groups of deals.

    The wider interval counts, since a few trainings may agree by luck.
    """
    bounds: tuple[float, float] = (-math.inf, math.inf)
    """The least and the most that it can be."""
    lasting: float = 0
    """The share of its variance that more games would leave."""
    doubt: Doubt | None = None

    @classmethod
    def of(cls, terms: Terms, constant: float = 0) -> "Contrast | None":
        """Groups of deals are independent of each other, whatever the terms share inside one.

        So the same sum serves shared deals, other deals, and runs of unequal length. Where bots
        relearned, each training's deals are one group. It gives nothing where a term has too few
        groups to show a spread.
        """
        if any(one.groups is None for _, one in terms):
            return None
        trainings = min((one.trainings for _, one in terms if one.trainings > 1), default=0)
        unseen = _UNSEEN_DEALS * max(weight**2 * _of_one_deal(one) for weight, one in terms)
        spreads = [_spread(terms, count) for count in (trainings, GROUPS) if count]
        if min(freedom for _, freedom in spreads) < 1:
            return None
        of_deals = sum(weight**2 * one.variance for weight, one in terms)
        ends = [sorted(weight * end for end in one.bounds) for weight, one in terms if weight]
        doubts = {one.doubt for _, one in terms}
        return cls(
            float(constant + sum(weight * one.value for weight, one in terms)),
            [(float(variance + unseen), freedom) for variance, freedom in spreads],
            (constant + sum(low for low, _ in ends), constant + sum(high for _, high in ends)),
            lasting_share(spreads[0][0] * bool(trainings), float(of_deals)),
            next((one for one in get_args(Doubt) if one in doubts), None),
        )

    @property
    def variance(self) -> float:
        return max(variance for variance, _ in self.spreads)

    def interval(self, alpha: float = ALPHA) -> tuple[float, float]:
        each = (stdtrit(freedom, 1 - alpha / 2) * math.sqrt(one) for one, freedom in self.spreads)
        half, (least, most) = max(each), self.bounds
        return float(max(self.value - half, least)), float(min(self.value + half, most))


def _spread(terms: Terms, groups: int) -> tuple[float, int]:
    residuals, filled = zip(*(one.residuals(groups) for _, one in terms), strict=True)
    pooled = np.array([weight for weight, _ in terms]) @ np.array(residuals)
    return float(pooled @ pooled), min(filled) - 1


def _of_one_deal(estimate: Estimate) -> float:
    """The variance that one more deal would add, if it came out differently."""
    sums = estimate.sums
    return max(2 * estimate.variance / sums.deals, (estimate.reach.jump / sums.x) ** 2)
