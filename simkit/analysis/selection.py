"""Which findings a study is about, and whether those that it names can exist."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Collection, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain
from typing import TYPE_CHECKING, Literal

from simkit.schema.entry_kinds import Shape, channel_kinds, entry_kinds, nothing
from simkit.schema.errors import BadInput, naming, unknown
from simkit.schema.findings import Finding
from simkit.schema.ledger import Column
from simkit.schema.manifest import Manifest, Part
from simkit.schema.parsers import SHARES
from simkit.schema.question import Question
from simkit.schema.selectors import MOVES, Selector, Test, parse_goal
from simkit.schema.sides import SEAT, TEAM, Sides

from . import metrics
from .estimate import Kind
from .slicing import Slicing
from .tally import Metric, Tally
from .winning import RESULT

if TYPE_CHECKING:
    from .evidence import Answer, Evidence
    from .finished import Finished
    from .replies import OwnTest

By = Mapping[str, int | str]

_OF_RESULTS = (SHARES, metrics.WIN_RATE.name)


@dataclass(frozen=True)
class AnalysisSpec:
    answer: Callable[[Evidence], Answer]
    variants: Literal["one", "pooled", "two", "many"]
    """Two are compared in every finding, and many only in their main ones."""
    metrics: Sequence[Metric] = ()
    """Those that its answer adds."""
    ranges: Callable[[Question], Mapping[str, Sequence[str]]] = nothing
    """By flag, the ranges that its options put on findings."""
    tally: Callable[[Tally, Finished, Part], None] = nothing
    """Anything more that it counts in each chunk."""
    listed: Callable[[list[Finding], list[Finding]], list[Finding]] = operator.add
    """All its findings, from the variants' own and the answers'."""
    awaited: Callable[[list[Finding], Manifest], list[Finding]] = lambda found, _manifest: [
        one for one in found if one.against is None
    ]
    """The findings that `--until` can wait for."""
    awaits_answer: bool = False
    """Whether a bare `--until` means the answer's shares, and not the variants' win shares."""
    tests: Mapping[str, OwnTest] = field(default_factory=dict)
    """The words that `yes_if` takes."""
    finds_moves: bool = False
    """Whether its key findings are differences, which can rise or fall."""
    judged_apart: bool = False
    """Whether each variant's win shares answer a question of their own."""

    @property
    def compares(self) -> bool:
        return self.variants in ("two", "many")


class Focus:
    """`of_studies` are the metrics of every kind, as a study file's questions share tolerances."""

    def __init__(
        self, manifest: Manifest, spec: AnalysisSpec, of_studies: Sequence[Metric]
    ) -> None:
        self.manifest, self.spec, self._of_studies = manifest, spec, of_studies
        ledger, question = manifest.ledger, manifest.question
        starts = [one for one in ledger.of("player", "trait") if not one.outcome]
        self._peaks = {one.name for one in ledger.of("game", "peak")}
        self.starts = [one.name for one in starts if not _only_repeats(one, manifest)]
        self.contenders = {SEAT, "bot", *self.starts, *[TEAM] * bool(manifest.game.contest.teams)}
        self._set_ups = {one.name for one in ledger.of("game", "trait") if not one.outcome}
        self._endings = [one.name for one in ledger.of("game", "trait") if one.outcome]
        self._ranges = spec.ranges(question)
        ranged = (parse_goal(text, 2, 0.5) for own in self._ranges.values() for text in own)
        self.watched = [*map(Selector.parse, question.watch), *(one.selector for one in ranged)]
        self._tests = [Test.parse(text) for text in (question.yes_if, question.no_if) if text]
        self.watched += [one.selector for one in self._tests if one.selector]
        self.named = [*self.watched, *map(Selector.parse, question.until)]
        self._known = [*usual_metrics(of_studies), *metrics.column_metrics(ledger.columns)]
        self._headlines = {one.name for one in self._known if one.headline}

    @cached_property
    def slicing(self) -> Slicing:
        taken = {one.name for one in self._known}
        if not self.manifest.game.contest.can_be_lost:  # Stored runs may have used these names.
            taken -= {metrics.WIN_RATE.name, metrics.NOBODY_WINS.name}
        return Slicing(self.manifest.question, self.manifest.ledger, taken)

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        return {one.name: one for one in (*self._known, *self.slicing.own)}

    @property
    def needs_detail(self) -> bool:
        """Whether anything that it names comes from what only a full record keeps."""
        in_sql = any(one.needs_detail for one in self.slicing.expressions)
        return in_sql or any(map(self._is_detailed, self.named))

    def _is_detailed(self, selector: Selector) -> bool:
        return any(
            selector.metric in (one.name for one in kind.metrics)
            or selector.slices & kind.slices(self.manifest.ledger).keys()
            for kind in channel_kinds()
        )

    def absent_items(self, variant: str) -> Set[str]:
        """The rows that only other variants' data has. A comparison's two sides share theirs."""
        if variant not in self._rows:
            return frozenset()
        repeat = self.manifest.variant(variant).repeat
        sides = (one.name for one in self.manifest.variants if one.repeat == repeat)
        own = sides if self.spec.variants == "two" else [variant]
        return self._every_row.difference(*(self._rows[name] for name in own))

    @cached_property
    def _rows(self) -> dict[str, frozenset[str]]:
        """By variant, the ids in its tables. It is empty where all have the same."""

        @cache
        def ids(keys: tuple[str, ...]) -> frozenset[str]:
            listed = keys or (one.key for one in self.manifest.data)
            return frozenset(key.split(".")[1] for key in listed if key.count(".") > 1)

        variants = self.manifest.variants
        differ = any(one.keys for one in variants)
        return {one.name: ids(one.keys) for one in variants} if differ else {}

    @cached_property
    def _every_row(self) -> frozenset[str]:
        return frozenset[str]().union(*set(self._rows.values()))

    def is_share(self, metric: str) -> bool:
        return self.metrics[metric].kind is Kind.SHARE

    def is_fairness(self, metric: str, by: By) -> bool:
        """A win share by seat, team, bot or start position."""
        keys = by.keys() - {"players"}
        return metric == SHARES and len(keys) == 1 and keys <= self.contenders

    def is_of_wins(self, metric: str, by: By) -> bool:
        """That, or the win rate of a side that has no rival."""
        is_whole = by.keys() <= {"players"}
        return (metric == metrics.WIN_RATE.name and is_whole) or self.is_fairness(metric, by)

    def is_watched(self, metric: str, by: By) -> bool:
        own = metric in self.manifest.question.metrics and by.keys() <= {"players"}
        return own or any(one.selects(metric, by) for one in self.watched)

    def is_tested(self, metric: str, by: By) -> bool:
        return any(one.selector and one.selector.selects(metric, by) for one in self._tests)

    def is_headline(self, metric: str, by: By) -> bool:
        whole = by.keys() <= {"players"} and metric in self._headlines
        return whole or self._is_by_start(metric, by) or self.is_watched(metric, by)

    def _is_by_start(self, metric: str, by: By) -> bool:
        """A matter of fairness, or a win rate by one trait of the game, such as its difficulty."""
        if metric != metrics.WIN_RATE.name:
            return self.is_fairness(metric, by)
        keys = by.keys() - {"players"}
        return len(keys) == 1 and keys <= self._set_ups

    def is_main(self, metric: str, by: By) -> bool:
        """The headlines, and every finding about the game as a whole but the peaks."""
        keys = by.keys() - {"players"}
        return (
            (not keys and metric not in self._peaks)
            or self._is_by_start(metric, by)
            or (metric == metrics.SCORE.name and keys == {"bot"})
            or (metric == metrics.TRAIT_SHARE.name and keys <= set(self._endings))
            or any(one.selects(metric, by) for one in self.named)
        )

    def require_metrics(self, tolerances: Collection[str]) -> None:
        for name in tolerances:
            if name not in self.metrics:
                raise BadInput(f"--tolerance: {unknown('metric', name, self.metrics)}")

    def require_sense(self) -> None:
        """Refuse a study that names a finding which its games cannot give."""
        manifest, question = self.manifest, self.manifest.question
        is_full = all(manifest.record_of(one) == "full" for one in manifest.parts)
        for expression in self.slicing.expressions:
            if expression.needs_detail and not is_full:
                raise BadInput(
                    f"'{expression.text}' needs item and track tables, which are not kept."
                )
        if manifest.baseline:  # A check reports a finding that has vanished.
            return
        self.require_metrics(self.manifest.tolerances)
        for option, texts in (("--watch", question.watch), ("--until", question.until)):
            for text in texts:
                is_bare = option == "--until" and text == SHARES
                if not (is_bare and any(one.has_win_rate for one in self._sides)):
                    self._require(Selector.parse(text), option + f" {text}" * (not is_bare))
        goals = [one.text for one in self._tests if self._is_a_goal(one)]
        for option, ranges in {**self._ranges, "The test": goals}.items():
            for text in ranges:
                bounds = parse_goal(text, 2, 0.5)
                self._require(bounds.selector, f"{option} {text}")
                ends = [end for end in (bounds.low, bounds.high) if math.isfinite(end)]
                if self.metrics[bounds.selector.metric].kind is Kind.SHARE and max(ends) > 1:
                    raise BadInput(f"{option} {text}: write a share like 30% or 0.3.")

    def _is_a_goal(self, test: Test) -> bool:
        """Any other test must be one that this kind of study can put."""
        if self._tests[1:]:
            raise BadInput("Give yes_if or no_if, not both.")
        takes_goals = self.spec.variants in ("one", "two") and not self.spec.tests
        if test.selector and not test.move and takes_goals:
            return True
        if test.selector and test.move and self.spec.finds_moves:
            self._require(test.selector, f"The test {test.text}")
        elif test.word not in self.spec.tests:
            forms = ["fair-seats", "fair:TRAIT", "FINDING=LOW..HIGH"] * takes_goals
            forms += [f"FINDING {one}" for one in MOVES * self.spec.finds_moves]
            raise unknown("test for this kind of study", test.text, [*forms, *self.spec.tests])
        return False

    def _require(self, selector: Selector, place: str) -> None:
        with naming(place):
            if selector.metric not in self.metrics:
                raise unknown("metric", selector.metric, self.metrics)
            shapes = self._shapes(self.metrics[selector.metric])
            if selector.metric in _OF_RESULTS and not shapes:
                raise BadInput(self._what_results_there_are())
            if selector.slices not in map(frozenset, shapes):
                forms = [f"{selector.metric}[{','.join(one)}]".removesuffix("[]") for one in shapes]
                raise BadInput(f"this study has {' or '.join(forms) or 'no such finding'}.")
            for key, value in selector.by:
                if (selector.metric, key) == (SHARES, SEAT) and value and not self._has_lone_seats:
                    raise BadInput("teammates win together, so name a team, as in [team=1].")
                known = self._values(key)
                if value and not (value in known if known else value.lstrip("-").isdecimal()):
                    raise unknown(key, value, known or ["a whole number"])
            if self._is_detailed(selector) and self.manifest.record != "full":
                raise BadInput("it needs --record full.")

    @cached_property
    def _sides(self) -> list[Sides]:
        return [*map(self.manifest.sides, sorted({part.players for part in self.manifest.parts}))]

    @property
    def _has_lone_seats(self) -> bool:
        return any(one.has_rivals and not one.has_teams for one in self._sides)

    def _what_results_there_are(self) -> str:
        if any(one.has_rivals for one in self._sides):
            return "the players are rivals here, so they have win shares, such as win_share[seat]."
        if self._sides[0].can_be_lost:
            return (
                "nobody has a rival here, so there are no win shares. Ask about the win rate, "
                "with a goal such as win_rate=40%..60%."
            )
        return (
            "nobody has a rival here and the game cannot be lost, so there are no wins to count. "
            "Ask about score or turns, with a goal such as turns=10..12 or with --until turns=0.1."
        )

    def _shapes(self, metric: Metric) -> list[Shape]:
        ledger = self.manifest.ledger
        mixed = all(len(set(part.seatings[0])) > 1 for part in self.manifest.parts)
        bots: list[Shape] = [("bot",)] * mixed
        if not any(metrics.can_have(one, metric) for one in self._sides):
            return []
        seats: list[Shape] = [(SEAT,), *[(TEAM,)] * any(one.has_teams for one in self._sides)]
        usual: dict[Metric, list[Shape]] = {
            **{one: [*seats, *bots] for one in (metrics.WIN_SHARE, metrics.RANK)},
            metrics.SCORE: [(), *seats, *bots],
            metrics.TURNS: [(), *[(RESULT,)] * any(one.has_win_rate for one in self._sides)],
            metrics.WIN_RATE: [()],
            metrics.GAVE_WAY: [("bot",)],
            **{one: [] for one in self._of_studies},
        }
        known = [
            usual,
            *(kind.shapes(ledger, sides) for kind in entry_kinds() for sides in self._sides),
        ]
        if found := [one[metric] for one in known if metric in one]:
            return list(dict.fromkeys(chain(*found)))
        columns = (one.name for one in ledger.columns if one.scope == "player")
        return [(), *bots * (metric.name in columns)]

    def _values(self, key: str) -> Collection[str]:
        """What a slice can be. Nothing stands for any whole number."""
        counts = sorted({part.players for part in self.manifest.parts})
        known: dict[str, Collection[str]] = {
            "players": [str(count) for count in counts],
            "seat": [str(seat + 1) for seat in range(counts[-1])],
            TEAM: [
                str(team + 1) for one in self._sides if one.has_teams for team in range(one.count)
            ],
            "bot": self.manifest.bots,
        }
        for kind in reversed(entry_kinds()):
            known |= kind.slices(self.manifest.ledger)
        return known.get(key, ())


def usual_metrics(of_studies: Sequence[Metric]) -> list[Metric]:
    """Those that do not depend on the game."""
    return [*metrics.COMMON, *(one for kind in entry_kinds() for one in kind.metrics), *of_studies]


def _only_repeats(trait: Column, manifest: Manifest) -> bool:
    modes = {one.traits.get(trait.name, "rules") for one in manifest.variants}
    return bool(trait.follows) and modes == {"rules"}
