"""Arithmetic on findings that keeps their uncertainty."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from simkit.analysis.contrast import Contrast
from simkit.analysis.estimate import ALPHA, Estimate, Kind, Sums
from simkit.analysis.levels import Level
from simkit.schema.findings import Doubt

_ERRORS_IN_AN_INTERVAL = 3.92


@dataclass(frozen=True)
class Amount:
    """A weighted sum of findings, and a constant."""

    terms: tuple[tuple[float, Level], ...]
    constant: float = 0

    @classmethod
    def of(cls, level: Level) -> "Amount":
        return cls(((1, level),))

    @classmethod
    def mean(cls, amounts: Sequence["Amount"]) -> "Amount":
        return sum((one * (1 / len(amounts)) for one in amounts), cls(()))

    def as_share(self, share: float, trials: int = 0) -> "Amount":
        """Another share of the same games, by default taken as one trial for each."""
        ((_, level),) = self.terms
        games = trials or level.played
        hits = round(share * games)
        estimate = Estimate(Sums(*[games] * 3, *[hits] * 3), Kind.SHARE, doubt=self.doubt)
        return Amount.of(replace(level, estimate=estimate))

    def __add__(self, other: "Amount | float") -> "Amount":
        if isinstance(other, Amount):
            return Amount(self.terms + other.terms, self.constant + other.constant)
        return Amount(self.terms, self.constant + other)

    def __mul__(self, factor: float) -> "Amount":
        terms = tuple((factor * weight, level) for weight, level in self.terms)
        return Amount(terms, factor * self.constant)

    def __neg__(self) -> "Amount":
        return self * -1

    def __sub__(self, other: "Amount | float") -> "Amount":
        return self + -other

    @cached_property
    def value(self) -> float:
        return self.constant + sum(weight * level.estimate.value for weight, level in self.terms)

    @property
    def doubt(self) -> Doubt | None:
        doubts = {level.estimate.doubt for _, level in self.terms}
        return (
            "mostly capped"
            if "mostly capped" in doubts
            else "capped"
            if "capped" in doubts
            else None
        )

    @cached_property
    def error(self) -> float:
        low, high = self.interval()
        return (high - low) / _ERRORS_IN_AN_INTERVAL

    def interval(self, alpha: float = ALPHA) -> tuple[float, float]:
        if self.terms[1:] and self._contrast:
            return self._contrast.interval(alpha)
        # With no groups of deals to compare, the terms are taken to be independent.
        below = above = 0.0
        for weight, level in self.terms:
            ends = (weight * (end - level.estimate.value) for end in level.estimate.interval(alpha))
            low, high = sorted(ends)
            below, above = math.hypot(below, low), math.hypot(above, high)
        return self.value - below, self.value + above

    @cached_property
    def _contrast(self) -> Contrast | None:
        return Contrast.of([(weight, one.estimate) for weight, one in self.terms], self.constant)

    def noisiest(self) -> set[tuple[str, int]]:
        """The variants and counts of which more games would narrow it most."""
        each = [(w**2 * max(one.estimate.variance, 1e-12), one.finding) for w, one in self.terms]
        most = max((variance for variance, _ in each), default=0)
        return {(one.variant, int(one.by["players"])) for own, one in each if own >= most / 4}
