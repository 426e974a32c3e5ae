"""Looks up one variant's findings for a report."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from simkit.analysis.estimate import Kind
from simkit.analysis.findings import Analysis
from simkit.analysis.tally import Metric, Tally
from simkit.schema.findings import Finding
from simkit.schema.ledger import Column
from simkit.schema.manifest import Manifest


class Results:
    def __init__(self, manifest: Manifest, analysis: Analysis) -> None:
        self.manifest, self.ledger, self.analysis = manifest, manifest.ledger, analysis
        self.focus, self.question = analysis.evidence.focus, manifest.question
        self.variant = manifest.variants[0]
        self._tallies: dict[int, Tally] = {
            part.players: tally
            for part, tally in zip(manifest.parts, analysis.tallies, strict=True)
            if part.variant == self.variant.name
        }
        self._index: dict[tuple[str, Any, frozenset[str]], list[Finding]] = defaultdict(list)
        for finding in analysis.findings:
            if finding.variant == self.variant.name and finding.against is None:
                keys = frozenset(finding.by) - {"players"}
                self._index[finding.metric, finding.by["players"], keys].append(finding)
        self.counts = [players for players in self._tallies if self.one("capped", players)]
        """The player counts at which any game was played."""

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

    def count_name(self, players: int) -> str:
        unofficial = players in self.manifest.game.unofficial_players
        return f"{players} player{'s' * (players != 1)}{' (unofficial)' * unofficial}"

    def with_count(self, players: int | str, sentence: str) -> str:
        return f"With {self.count_name(int(players))}, {sentence}"

    def is_share(self, finding: Finding) -> bool:
        return self.focus.metrics[finding.metric].kind is Kind.SHARE

    def level(self, variant: str, like: Finding) -> Finding | None:
        """A variant's own finding, of the metric and slices that another one has."""
        evidence, key = self.analysis.evidence, (like.metric, tuple(like.by.items()))
        found = evidence.of(variant).get(key) or evidence.sliced.get(variant, {}).get(key)
        return found.finding if found else None

    def traits(self, scope: str, outcome: bool = False) -> Sequence[Column]:
        """Without those that only repeat the trait which they follow."""
        columns = self.ledger.columns
        return [
            one
            for one in columns
            if (one.kind, one.scope, one.outcome) == ("trait", scope, outcome)
            and not (one.follows and self.variant.traits.get(one.name, "rules") == "rules")
        ]

    @property
    def has_several_bots(self) -> bool:
        return len(set(self.variant.bots)) > 1
