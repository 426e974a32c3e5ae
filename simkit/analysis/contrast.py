"""The one way to estimate a difference: a weighted sum of estimates that may share their deals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from .estimate import ALPHA, Estimate

Terms = Sequence[tuple[float, Estimate]]

_UNSEEN_DEALS = 3.5
"""Where few deals differ, the variance allows for this many more that happened not to."""


@dataclass(frozen=True)
class Contrast:
    value: float
    variance: float
    freedom: int

    @classmethod
    def of(cls, terms: Terms, constant: float = 0) -> "Contrast | None":
        """Groups of deals are independent of each other, whatever the terms share inside one.

        So the same sum serves shared deals, other deals, and runs of unequal length. It gives
        nothing where a term has too few groups to show a spread.
        """
        if any(one.groups is None for _, one in terms):
            return None
        y, x = np.array([one.groups for _, one in terms]).transpose(1, 0, 2)
        filled, totals = (x > 0).sum(axis=1), x.sum(axis=1)
        if filled.min() < 2:
            return None
        weights, values, units, steps, variances, deals = np.array(
            [(w, one.value, one.unit, one.step, one.variance, one.sums.deals) for w, one in terms]
        ).T
        residuals = (y / units[:, None] - values[:, None] * x) / totals[:, None]
        pooled = (weights * np.sqrt(filled / (filled - 1))) @ residuals
        one_deal = weights**2 * np.maximum(2 * variances / deals, (steps / totals) ** 2)
        variance = pooled @ pooled + _UNSEEN_DEALS * one_deal.max()
        return cls(float(weights @ values + constant), float(variance), int(filled.min()) - 1)

    def interval(self, alpha: float = ALPHA) -> tuple[float, float]:
        half = float(stdtrit(self.freedom, 1 - alpha / 2)) * math.sqrt(self.variance)
        return self.value - half, self.value + half
