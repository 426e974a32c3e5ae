"""All that an audit has measured of one edition, at one player count."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from simkit.analysis import metrics
from simkit.analysis.evidence import Evidence
from simkit.analysis.tally import Metric
from simkit.schema.parsers import SHARES
from simkit.schema.sides import Sides
from simkit.schema.values import Value

from .amounts import Amount
from .record import PLAIN, Edition, Record, Survey, Test

_GAIN_OF_A_SPREAD = 1 / math.sqrt(math.pi)
"""A lead of a standard deviation, as a share of a fair chance to outscore an equal player."""
_LEAST_WIN_RATE = 0.05


@dataclass(frozen=True)
class Look:
    """A trial plays only the test that it is about. For the others it goes by its parent."""

    evidence: Evidence
    record: Record
    edition: Edition
    players: int

    @cached_property
    def sides(self) -> Sides:
        return self.evidence.manifest.sides(self.players)

    @property
    def tolerance(self) -> float:
        return self.evidence.manifest.tolerances[SHARES] / 100

    @property
    def tests_moves(self) -> bool:
        return self.edition.role == "trial" or self.players in self.edition.counts

    @cached_property
    def values(self) -> dict[str, Value]:
        present = {one.key: one for one in self.evidence.manifest.data}
        changed = self.edition.values.items()
        return present | {key: replace(present[key], value=value) for key, value in changed}

    def other_counts(self) -> Iterator["Look"]:
        counts = self.evidence.manifest.question.players
        return (replace(self, players=count) for count in counts if count != self.players)

    def _lineage(self) -> Iterator[Edition]:
        edition: Edition | None = self.edition
        while edition:
            yield edition
            is_heir = self.edition.role == "trial" and edition.parent is not None
            edition = self.record.editions[edition.parent or ""] if is_heir else None

    def _played_in(self, test: Test) -> "Look":
        capped = metrics.CAPPED.name, (("players", self.players),)
        played = (one for one in self._lineage() if capped in self.evidence.of(one.variant(test)))
        edition = next(played, self.edition)
        return self if edition is self.edition else replace(self, edition=edition)

    def has_played(self, test: Test) -> bool:
        """Itself, and not a parent."""
        return self._played_in(test) is self and self.level(test, metrics.CAPPED) is not None

    def is_dropped(self, test: Test) -> bool:
        name = self.edition.variant(test)
        return any(
            (one.variant, one.players) == (name, self.players) for one in self.record.dropped
        )

    def survey(self, test: Test = PLAIN) -> Survey | None:
        found = {one.variant: one for one in self.record.surveys if one.players == self.players}
        names = (one.variant(test) for one in self._lineage())
        return next((found[name] for name in names if name in found), None)

    def level(self, test: Test, metric: Metric, **by: Any) -> Amount | None:
        levels = self.evidence.of(self._played_in(test).edition.variant(test))
        found = levels.get((metric.name, (("players", self.players), *by.items())))
        return Amount.of(found) if found else None

    def histogram(self, test: Test, name: str, **within: Any) -> Counter[int]:
        wanted = self._played_in(test).edition.variant(test), self.players
        for part, tally in zip(self.evidence.manifest.parts, self.evidence.tallies, strict=True):
            if (part.variant, part.players) == wanted:
                return tally.histograms.get((name, tuple(within.items())), Counter())
        return Counter()

    def _bots(self, test: Test) -> tuple[str, str]:
        """The one that differs, and that of the other seats."""
        name = self._played_in(test).edition.variant(test)
        seated = self._seatings.get(name, ("",))
        return seated[0], seated[-1]

    @cached_property
    def _seatings(self) -> dict[str, tuple[str, ...]]:
        parts = self.evidence.manifest.parts
        return {one.variant: one.seatings[0] for one in parts if one.players == self.players}

    def result(self, test: Test) -> Amount | None:
        """The win share of the seat that differs. With no rival, the win rate or the score."""
        if self.sides.has_rivals:
            return self.level(test, metrics.WIN_SHARE, bot=self._bots(test)[0])
        return self.level(test, metrics.WIN_RATE if self.sides.has_win_rate else metrics.SCORE)

    def usual(self, test: Test = PLAIN) -> Amount | None:
        """What that is set against."""
        if self.sides.has_rivals:
            return Amount((), self.sides.even)
        return self._played_in(test).result(PLAIN)

    def gain(self, test: Test) -> Amount | None:
        """As a share of the usual chance of winning, or else of the usual score."""
        own, usual = self.result(test), self.usual(test)
        if not (own and usual):
            return None
        if self.sides.has_wins:
            return (own - usual) * (1 / max(usual.value, _LEAST_WIN_RATE))
        unit = max(abs(usual.value), self.spread / _GAIN_OF_A_SPREAD)
        return (own - usual) * (self.sides.direction / unit) if unit else None

    def lead(self, test: Test) -> Amount | None:
        """Like the gain, but from the scores where they vary, so that it has no ceiling."""
        if self.sides.has_teams or not self.sides.has_rivals:
            return self.gain(test)
        own, other = (self.level(test, metrics.SCORE, bot=bot) for bot in self._bots(test))
        return (own and other and self._in_spreads(own - other)) or self.gain(test)

    def _in_spreads(self, points: Amount) -> Amount | None:
        if not self.spread:
            return None
        return points * (self.sides.direction * _GAIN_OF_A_SPREAD / self.spread)

    @cached_property
    def spread(self) -> float:
        """The standard deviation of a player's score."""
        scores = self.histogram(PLAIN, "score")
        players = max(scores.total(), 1)
        mean = sum(score * times for score, times in scores.items()) / players
        return math.sqrt(sum(n * (score - mean) ** 2 for score, n in scores.items()) / players)
