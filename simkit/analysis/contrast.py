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
    variance: float
    freedom: int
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
        residuals, filled = zip(
            *(one.residuals(trainings or GROUPS) for _, one in terms), strict=True
        )
        if min(filled) < 2:
            return None
        weights, values, variances, one_deal = np.array(
            [(weight, one.value, one.variance, _of_one_deal(one)) for weight, one in terms]
        ).T
        pooled = weights @ np.array(residuals)
        variance = float(pooled @ pooled + _UNSEEN_DEALS * (weights**2 * one_deal).max())
        of_deals = float(weights**2 @ variances)
        ends = [sorted(weight * end for end in one.bounds) for weight, one in terms if weight]
        doubts = {one.doubt for _, one in terms}
        return cls(
            float(weights @ values + constant),
            variance,
            min(filled) - 1,
            (constant + sum(low for low, _ in ends), constant + sum(high for _, high in ends)),
            lasting_share(float(pooled @ pooled) * bool(trainings), of_deals),
            next((one for one in get_args(Doubt) if one in doubts), None),
        )

    def interval(self, alpha: float = ALPHA) -> tuple[float, float]:
        half = float(stdtrit(self.freedom, 1 - alpha / 2)) * math.sqrt(self.variance)
        return float(max(self.value - half, self.bounds[0])), float(
            min(self.value + half, self.bounds[1])
        )


def _of_one_deal(estimate: Estimate) -> float:
    """The variance that one more deal would add, if it came out differently."""
    sums = estimate.sums
    return max(2 * estimate.variance / sums.deals, (estimate.reach.jump / sums.x) ** 2)
