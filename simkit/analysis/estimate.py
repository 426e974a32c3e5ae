"""The one estimator: a ratio of two totals over deals, which are the independent units."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv, gammaincinv, ndtri, stdtrit

ALPHA = 0.05
GROUPS = 64
"""Deals are pooled by their index into this many groups, which variants have in common."""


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
class Estimate:
    """The ratio y / x, where `y` was counted in parts of `1 / unit`."""

    sums: Sums
    kind: Kind
    unit: int = 1
    step: float = 1
    """The least by which one row's value can change."""
    groups: NDArray[np.float64] | None = field(default=None, compare=False)
    """Where it is to be compared: a row of `y` and a row of `x`, with a column for each group."""

    @property
    def is_possible(self) -> bool:
        """One deal says nothing about a mean's spread."""
        return self.sums.x > 0 and self.sums.deals >= (1 if self.kind is Kind.SHARE else 2)

    @property
    def value(self) -> float:
        return self.sums.y / (self.sums.x * self.unit)

    @property
    def variance(self) -> float:
        s = self.sums
        residual = s.yy * s.x**2 - 2 * s.xy * s.y * s.x + s.xx * s.y**2
        return residual * s.deals / (max(s.deals - 1, 1) * s.x**4 * self.unit**2)

    def interval(self, alpha: float = ALPHA) -> tuple[float, float]:
        if self.kind is Kind.SHARE and self.value <= 1:
            return self._share_interval(alpha)
        value, deals = self.value, self.sums.deals
        if self.variance == 0:
            # Every deal agreed. One in `deals / 3.7` could still be off by one without being seen.
            slack = -math.log(alpha / 2) * self.step / deals
            least = value - slack if self.kind is Kind.MEAN else max(value - slack, 0)
            return least, value + slack
        if self.kind is Kind.MEAN or value <= 0:
            half = float(stdtrit(deals - 1, 1 - alpha / 2)) * math.sqrt(self.variance)
            return value - half, value + half
        # A gamma interval: exact for rare Poisson counts, and the normal one for common counts.
        scale = self.variance * self._small_sample_factor(alpha) / value
        events = value / scale
        low, high = gammaincinv(events, alpha / 2), gammaincinv(events + 1, 1 - alpha / 2)
        return float(low) * scale, float(high) * scale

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
