"""The one estimator: a ratio of two totals over deals, which are the independent units."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv, gammaincinv, ndtri, stdtrit

from simkit.schema.findings import Doubt

ALPHA = 0.05
GROUPS = 64
"""Deals are pooled by their index into this many groups, which variants have in common."""

_FEW_EVENTS, _RARE_SHARE = 30, 0.15
_LEAST_LASTING = 0.1


def lasting_share(between_trainings: float, of_deals: float) -> float:
    """The share of a variance that more games would leave. Few trainings may hide some of it."""
    return max(1 - of_deals / between_trainings, _LEAST_LASTING) if between_trainings else 0


class Kind(Enum):
    SHARE = auto()
    """Between 0 and 1."""
    COUNT = auto()
    """Never negative, and perhaps nearly always 0."""
    MEAN = auto()


@dataclass(frozen=True)
class Sums:
    """Totals over deals of each deal's own total `y` and count `x`. Whole numbers add exactly."""

    deals: int = 0
    x: int = 0
    xx: int = 0
    y: int = 0
    xy: int = 0
    yy: int = 0

    @classmethod
    def of(cls, deals: Iterable[tuple[int, int]]) -> "Sums":
        """From each deal's total and count."""
        return sum((cls(1, x, x * x, y, x * y, y * y) for y, x in deals), cls())

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(
            self.deals + other.deals,
            self.x + other.x,
            self.xx + other.xx,
            self.y + other.y,
            self.xy + other.xy,
            self.yy + other.yy,
        )


@dataclass(frozen=True)
class Reach:
    """What one row's value can be, and how far something that was not seen could move it."""

    least: float = -math.inf
    most: float = math.inf
    fall: float = 1
    rise: float = 1
    is_shared: bool = False
    """Whether that may move all the rows of a deal at once."""

    @property
    def jump(self) -> float:
        return max(self.fall, self.rise)


@dataclass(frozen=True)
class Estimate:
    """The ratio y / x, where `y` was counted in parts of `1 / unit`."""

    sums: Sums
    kind: Kind
    unit: int = 1
    reach: Reach = Reach()
    groups: NDArray[np.float64] | None = field(default=None, compare=False)
    """Where it is to be compared: a row of `y` and a row of `x`, with a column for each group."""
    trainings: int = 1
    """How many trainings took its deals, and so its groups, in turn."""
    doubt: Doubt | None = None

    @property
    def is_possible(self) -> bool:
        """One deal says nothing about a mean's spread."""
        return self.sums.x > 0 and self.sums.deals >= (1 if self.kind is Kind.SHARE else 2)

    @property
    def value(self) -> float:
        return self.sums.y / (self.sums.x * self.unit)

    @property
    def variance(self) -> float:
        """From the luck of the deals alone."""
        s = self.sums
        residual = s.yy * s.x**2 - 2 * s.xy * s.y * s.x + s.xx * s.y**2
        return max(residual, 0) * s.deals / (max(s.deals - 1, 1) * s.x**4 * self.unit**2)

    @property
    def bounds(self) -> tuple[float, float]:
        """The least and the most that it can be."""
        if self.kind is Kind.MEAN or self.value < 0:
            return self.reach.least, self.reach.most
        return 0, 1 if self.kind is Kind.SHARE and self.value <= 1 else math.inf

    @property
    def lasting(self) -> float:
        return lasting_share(self._between_trainings()[0], self.variance)

    def residuals(self, count: int) -> tuple[NDArray[np.float64], int]:
        """For its groups, folded into `count`, terms whose squares add up to its variance.

        It also gives how many of them hold any deal.
        """
        assert self.groups is not None
        y, x = self.groups.reshape(2, -1, count).sum(axis=1)
        filled = int(np.count_nonzero(x))
        residuals = (y / float(self.unit) - self.value * x) / x.sum()
        return residuals * math.sqrt(filled / max(filled - 1, 1)), filled

    def interval(self, alpha: float = ALPHA) -> tuple[float, float]:
        least, most = self.bounds
        if self.kind is Kind.SHARE and most == 1:
            low, high = self._share_interval(alpha)
        else:
            low, high = self._mean_interval(alpha)
        between, freedom = self._between_trainings()
        if between:
            half = float(stdtrit(freedom, 1 - alpha / 2)) * math.sqrt(between)
            low, high = min(low, self.value - half), max(high, self.value + half)
        return max(low, least), min(high, most)

    def _between_trainings(self) -> tuple[float, int]:
        if self.trainings == 1 or self.groups is None:
            return 0, 0
        residuals, filled = self.residuals(self.trainings)
        return float(residuals @ residuals) * (filled > 1), filled - 1

    def _mean_interval(self, alpha: float) -> tuple[float, float]:
        value, variance, deals = self.value, self.variance, self.sums.deals
        if self.kind is Kind.MEAN or value <= 0 or not variance:
            below = above = float(stdtrit(max(deals - 1, 1), 1 - alpha / 2)) * math.sqrt(variance)
        else:
            # A gamma interval: exact for rare Poisson counts, and the normal one for common counts.
            scale = variance * self._small_sample_factor(alpha) / value
            events = value / scale
            low, high = gammaincinv(events, alpha / 2), gammaincinv(events + 1, 1 - alpha / 2)
            below, above = value - float(low) * scale, float(high) * scale - value
            if value < 1:
                return value - below, value + above
        below = max(below, self._rare_side(self.reach.fall, alpha))
        return value - below, value + max(above, self._rare_side(self.reach.rise, alpha))

    def _rare_side(self, jump: float, alpha: float) -> float:
        """Where the spread is no more than a few jumps would give, Poisson's limit for those.

        With no spread at all, that is one deal in `deals / 3.7`.
        """
        deals = self.sums.deals
        size = jump / (deals if self.reach.is_shared or not self.variance else self.sums.x)
        events = (math.sqrt(self.variance) / size) ** 2 if size else math.inf
        if events > min(_FEW_EVENTS, _RARE_SHARE * deals):
            return 0
        return size * (float(gammaincinv(events + 1, 1 - alpha / 2)) - events)

    def _share_interval(self, alpha: float) -> tuple[float, float]:
        """Clopper-Pearson on the number of independent trials that the variance is worth."""
        share, trials = self.value, float(self.sums.deals)
        if self.variance > 0 and 0 < share < 1:
            trials = share * (1 - share) / (self.variance * self._small_sample_factor(alpha))
        hits, misses = share * trials, (1 - share) * trials
        low = float(betaincinv(hits, misses + 1, alpha / 2)) if hits > 0 else 0.0
        high = float(betaincinv(hits + 1, misses, 1 - alpha / 2)) if misses > 0 else 1.0
        return low, high

    def _small_sample_factor(self, alpha: float) -> float:
        return float(stdtrit(self.sums.deals - 1, 1 - alpha / 2) / ndtri(1 - alpha / 2)) ** 2
