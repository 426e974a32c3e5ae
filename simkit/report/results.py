"""Looks up one variant's findings for a report."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from simkit.analysis.evidence import Answer
from simkit.analysis.findings import Analysis
from simkit.analysis.tally import Metric, Tally
from simkit.schema.changes import Change
from simkit.schema.entry_kinds import Naming, nothing
from simkit.schema.findings import Finding, without_effect
from simkit.schema.ledger import Column
from simkit.schema.manifest import Manifest, Variant
from simkit.schema.sides import SEAT, Sides

from . import phrases
from .document import Block, Claim, Figure, Paragraph, Section, Table, Verdict

_Answer = TypeVar("_Answer", bound=Answer)


@dataclass(frozen=True, kw_only=True)
class ReportSpec(Naming):
    """What a kind of study says, prints and reports."""

    title: str
    claims: Callable[["Results"], Iterable[Claim]] = nothing
    """The most important first."""
    about: Callable[["Results"], Iterable[str]] = nothing
    """What it changed, or aimed at."""
    verdict: Callable[["Results", int], Verdict] | None = None
    figure: Callable[["Results"], Figure | None] = nothing
    """These two are for a kind that lays out its own first screen, in so many words."""
    tables: Callable[["Results"], Iterable[Table]] = nothing
    """For the terminal."""
    sections: Callable[["Results"], Iterable[Section]]
    answer_json: Callable[["Results"], dict[str, Any]] = nothing
    sheets: Callable[["Results"], dict[str, bytes]] = nothing
    """Further files, by name."""
    basis: Callable[["Results"], Iterable[str]] | None = None
    method: Callable[["Results"], list[Paragraph]] | None = None
    """These two stand in place of the usual ones."""
    watched: Callable[["Results"], Iterable[Claim]] = nothing
    watched_blocks: Callable[["Results"], Iterable[Block]] = nothing
    """These two answer for the findings that the study names."""
    afterword: Callable[["Results", str], Iterable[Block]] = nothing
    """It ends its part of a report of several. It is given the name of its folder."""
    next_steps: Callable[["Results"], Iterable[str]] = nothing
    """Commands to type, which the terminal prints last."""
    command: Callable[[Manifest], str | None] = nothing
    """The one that repeats it, where that does not follow from its options."""
    is_survey: bool = False
    """It has no question of its own, so whatever it watches or slices is its answer."""
    repeats_levels: bool = False
    """Its repeats show findings as they are, and not as differences."""
    names_variants: bool = True
    """Whether a finding needs the name of its variant beside it."""
    wants_repeats: bool = True
    """Whether it says so when it was not repeated with other bots and stand-ins."""
    is_described: Callable[[Variant], bool] = lambda _variant: True
    """Whether a variant's bots are described."""


class Results:
    """`command` repeats the study, and `changes` are those that every variant has."""

    def __init__(
        self, analysis: Analysis, spec: ReportSpec, command: str, changes: Sequence[Change]
    ) -> None:
        manifest = analysis.evidence.manifest
        self.spec, self.command, self.changes = spec, spec.command(manifest) or command, changes
        self.manifest, self.ledger, self.analysis = manifest, manifest.ledger, analysis
        self.focus, self.question = analysis.evidence.focus, manifest.question
        self.variant, self.data = manifest.variants[0], {one.key: one for one in manifest.data}
        self._tallies: dict[int, Tally] = {
            part.players: tally
            for part, tally in zip(manifest.parts, analysis.evidence.tallies, strict=True)
            if part.variant == self.variant.name
        }
        self._index: dict[tuple[str, Any, frozenset[str]], list[Finding]] = defaultdict(list)
        for finding in analysis.findings:
            if finding.variant == self.variant.name and finding.against is None:
                keys = frozenset(finding.by) - {"players"}
                self._index[finding.metric, finding.by["players"], keys].append(finding)
        self.counts = [players for players in self._tallies if self.one("capped", players)]
        """The player counts at which any game was played."""

    def answer(self, kind: type[_Answer]) -> _Answer:
        assert isinstance(self.analysis.answer, kind)
        return self.analysis.answer

    def find(self, metric: Metric | str, players: int, *by: str, **fixed: Any) -> list[Finding]:
        """The findings sliced by exactly these keys, some of them at fixed values."""
        name = metric if isinstance(metric, str) else metric.name
        candidates = self._index.get((name, players, frozenset((*by, *fixed))), [])
        return [one for one in candidates if fixed.items() <= one.by.items()]

    def one(self, metric: Metric | str, players: int, **fixed: Any) -> Finding | None:
        return next(iter(self.find(metric, players, **fixed)), None)

    def named(
        self, metric: Metric, players: int, key: str, names: dict[str, str], **fixed: Any
    ) -> list[tuple[str, Finding]]:
        """Findings by one key, in the order of `names` and under them."""
        found = {finding.by[key]: finding for finding in self.find(metric, players, key, **fixed)}
        return [(name, found[value]) for value, name in names.items() if value in found]

    def histogram(self, name: str, players: int, **within: Any) -> Counter[int]:
        return self._tallies[players].histograms.get((name, tuple(within.items())), Counter())

    def record(self, column: str, players: int) -> tuple[int, int] | None:
        """A column's largest value, and the first game that has it."""
        found = self._tallies[players].records.get(column)
        return (found[0], -found[1]) if found else None

    def sides(self, players: int | str) -> Sides:
        return self.manifest.sides(players)

    @property
    def has_rivals(self) -> bool:
        """At any player count, like the next."""
        return any(self.sides(part.players).has_rivals for part in self.manifest.parts)

    @property
    def has_wins(self) -> bool:
        return self.has_rivals or self.manifest.game.contest.can_be_lost

    @property
    def wins_name(self) -> str:
        return "Win share" if self.has_rivals else "Win rate"

    @property
    def side_name(self) -> str:
        """What wins at the counts that have rivals: a "seat", a "team", or either."""
        sides = (self.sides(part.players) for part in self.manifest.parts)
        return " or ".join(sorted({one.key for one in sides if one.has_rivals})) or SEAT

    def count_name(self, players: int) -> str:
        unofficial = players in self.manifest.game.unofficial_players
        return phrases.count(players, "player") + " (unofficial)" * unofficial

    def is_share(self, finding: Finding) -> bool:
        return self.focus.is_share(finding.metric)

    def is_of_wins(self, finding: Finding) -> bool:
        return self.focus.is_of_wins(finding.metric, without_effect(finding))

    def level_text(self, finding: Finding | None) -> str:
        return phrases.level(finding, self.is_share(finding)) if finding else phrases.NOTHING

    def change_text(self, finding: Finding | None) -> str:
        return phrases.change(finding, self.is_share(finding)) if finding else phrases.NOTHING

    def level(self, variant: str, like: Finding) -> Finding | None:
        """A variant's own finding, of the metric and slices that another one has."""
        evidence, key = self.analysis.evidence, like.key
        found = evidence.of(variant).get(key) or evidence.sliced.get(variant, {}).get(key)
        return found.finding if found else None

    def traits(self, scope: str, outcome: bool = False) -> Sequence[Column]:
        """Without those that only repeat the trait which they follow."""
        return [
            one
            for one in self.ledger.columns
            if (one.kind, one.scope, one.outcome) == ("trait", scope, outcome)
            and not (one.follows and self.variant.traits.get(one.name, "rules") == "rules")
        ]

    @property
    def has_several_bots(self) -> bool:
        return len(set(self.variant.bots)) > 1
