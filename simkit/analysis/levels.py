"""Each variant's own findings, from its tallies."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from simkit.schema.findings import Doubt, Finding
from simkit.schema.manifest import OTHER_SET, Manifest, Part
from simkit.schema.parsers import SHARES
from simkit.schema.sides import SEAT, Sides

from . import metrics
from .chunk import kinds_in
from .estimate import ALPHA, GROUPS, Estimate, Kind, Reach, Sums
from .selection import By, Focus
from .slices import Slice
from .tally import Metric, Tally
from .verdicts import Band, Case, judge_all

Wanted = Callable[[str, By], bool]

_FINISHED = (metrics.TURNS, ())
_BY_ONE = Reach()
_LEAST_TOLERANCE = 0.01
_MUCH_SKILL = 0.05
"""The share of the variance in winning that the bots may explain before they hide the seats."""


@dataclass(frozen=True, slots=True)
class Level:
    finding: Finding
    estimate: Estimate
    played: int
    """The finished games of its variant at its player count."""

    def tolerance(self, manifest: Manifest) -> float:
        """In the finding's own units. One that hardly varies gets a hundredth of a step."""
        given, estimate = manifest.tolerances, self.estimate
        if estimate.kind is Kind.SHARE:
            return given.get(self.finding.metric, given[SHARES]) / 100
        usual = math.sqrt(estimate.variance * self.finding.games) / 10
        if self.finding.metric not in manifest.question.metrics:
            usual = max(usual, _LEAST_TOLERANCE)
        return given.get(
            self.finding.metric, usual or _LEAST_TOLERANCE * (estimate.reach.jump or 1)
        )


def measure(focus: Focus, tallies: Sequence[Tally], wanted: Wanted | None = None) -> list[Level]:
    """Win shares are judged against an even share, unless only some findings are `wanted`."""
    measuring = _Measuring(focus, wanted)
    levels = [
        level
        for part, tally in zip(focus.manifest.parts, tallies, strict=True)
        for level in measuring.levels(part, tally)
    ]
    return levels if wanted else _judged(levels, focus)


def measure_slices(focus: Focus, tallies: Sequence[Tally]) -> list[Level]:
    """They get no verdict, since a slice may be chosen by how the game went."""
    measuring = _Measuring(focus, None)
    return [
        level
        for part, tally in zip(focus.manifest.parts, tallies, strict=True)
        for name in sorted(tally.slices, key=lambda name: [_sortable(one) for _, one in name])
        for level in measuring.levels(part, tally, name)
    ]


def _sortable(value: int | str) -> tuple[float, str]:
    try:
        return (float(value), "") if value != "nan" else (math.inf, "nan")
    except ValueError:
        return math.inf, str(value)


class _Measuring:
    def __init__(self, focus: Focus, wanted: Wanted | None) -> None:
        self._focus, manifest = focus, focus.manifest
        self._manifest, self._wanted, self._alpha = manifest, wanted, ALPHA / manifest.looks
        self._order = {name: place for place, name in enumerate(focus.metrics)}

    def levels(self, part: Part, whole: Tally, within: Slice = ()) -> Iterator[Level]:
        tally, played = whole.slices[within] if within else whole, metrics.finished_games(whole).x
        finished, taken = metrics.finished_games(tally), dict(within).keys()
        for metric, by, estimate in self._estimates(part, tally, whole):
            if taken and taken & dict(by).keys():
                continue
            counted = estimate.sums.x
            if within or any(name == "round" for name, _ in by):
                counted = min(counted, estimate.sums.deals * len(part.seatings))
            games = counted if metric == metrics.CAPPED else min(counted, finished.x or played)
            slices: dict[str, int | str] = {"players": part.players, **dict(within), **dict(by)}
            found = (estimate.value, *estimate.interval(self._alpha), games)
            finding = Finding(metric.name, part.variant, slices, *found, lasting=estimate.lasting)
            yield Level(finding, estimate, played)

    def _estimates(
        self, part: Part, tally: Tally, whole: Tally
    ) -> Iterator[tuple[Metric, Slice, Estimate]]:
        sides = self._manifest.sides(part.players)
        reaches = whole.reaches | {metrics.RANK: Reach(1, sides.count + sides.can_be_lost)}
        doubt = _doubt(part, sides, whole)
        finished, sums = metrics.finished_games(tally), dict(tally.sums)
        ledger = self._manifest.ledger
        kinds = kinds_in(self._manifest, part)
        absent = self._focus.absent_items(part.variant)
        for key in (key for kind in kinds for key in kind.zeros(ledger)):
            if dict(key[1]).get("item") not in absent:
                sums.setdefault(key, Sums())
        keys = [key for key in sums if not self._wanted or self._wanted(key[0].name, dict(key[1]))]
        keys.sort(key=lambda key: (self._order[key[0].name], [name for name, _ in key[1]], key[1]))
        for metric, by in keys:
            total, groups = sums[metric, by], (tally.groups or {}).get((metric, by))
            if metric.every_game:
                if tally.groups and finished.x and (groups is not None or not total.y):
                    happened = np.zeros(GROUPS) if groups is None else groups[0]
                    groups = np.array([happened, tally.groups[_FINISHED][1]])
                total = replace(total, deals=finished.deals, x=finished.x, xx=finished.xx)
            slices = dict(by)
            is_of_seats = metric in (metrics.WIN_SHARE, metrics.MATCHUP) and "bot" not in slices
            is_doubted = is_of_seats if doubt == "skill" else metric != metrics.CAPPED
            estimate = Estimate(
                *(total, metric.kind, metric.unit, reaches.get(metric, _BY_ONE)),
                None if groups is None else np.asarray(groups, np.float64),
                *(part.trainings, doubt if is_doubted else None),
            )
            is_noise = (kind.is_noise(metric, slices, tally, ledger) for kind in kinds)
            if estimate.is_possible and not any(is_noise):
                yield metric, by, estimate


def _doubt(part: Part, sides: Sides, tally: Tally) -> Doubt | None:
    """What keeps its findings from a verdict, however many games it plays."""
    if of_cap := metrics.doubt_of_cap(tally):
        return of_cap
    even, explained = sides.even, 0.0
    for bot in part.seatings[0] if len(part.seatings) > 1 else ():
        if sums := tally.sums.get((metrics.WIN_SHARE, (("bot", bot),))):
            low, high = Estimate(sums, Kind.SHARE, metrics.WIN_SHARE.unit).interval()
            explained += (
                max(low - even, even - high, 0) ** 2 / (1 - even) * (sides.count / part.players)
            )
    return "skill" if explained >= _MUCH_SKILL else None


def _judged(levels: list[Level], focus: Focus) -> list[Level]:
    manifest, judged = focus.manifest, list(levels)
    families: dict[tuple[str, ...], dict[int, Case]] = defaultdict(dict)
    for place, level in enumerate(levels):
        if (family := _family(level.finding, focus)) is not None:
            variant, players = level.finding.variant, int(level.finding.by["players"])
            even = manifest.sides(players).even if level.finding.metric == SHARES else 0.5
            band = Band.around(even, level.tolerance(manifest))
            families[family][place] = Case(level.estimate, band, level.played, (variant, players))
    for family, cases in families.items():
        size = len(cases) // (2 if metrics.VERSUS in family else 1)  # A matchup is there twice.
        judgments = judge_all([*cases.values()], ALPHA / manifest.looks, size)
        for place, judgment in zip(cases, judgments, strict=True):
            finding = replace(levels[place].finding, judgment=judgment)
            judged[place] = replace(levels[place], finding=finding)
    return judged


def _family(finding: Finding, focus: Focus) -> tuple[str, ...] | None:
    """The question that a win share or a matchup helps to answer, if it gets a verdict."""
    if finding.metric not in (SHARES, metrics.MATCHUP.name):
        return None
    side = focus.manifest.sides(finding.by["players"]).key
    names = tuple(SEAT if name == side else name for name in finding.by if name != "players")
    outcomes = (column.name for column in focus.manifest.ledger.columns if column.outcome)
    if names == ("bot", SEAT) or any(name in names for name in outcomes):
        return None
    # Each set of stand-ins is a game of its own, with its own question.
    is_drawn = focus.spec.judged_apart or finding.variant.startswith(OTHER_SET)
    return (*names, finding.variant) if is_drawn else names
