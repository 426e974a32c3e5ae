"""Each variant's own findings, from its tallies."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from simkit.schema.findings import Finding
from simkit.schema.manifest import OTHER_SET, Manifest, Part
from simkit.schema.parsers import SHARES

from . import metrics
from .chunk import kinds_in
from .estimate import ALPHA, GROUPS, Estimate, Kind, Sums
from .selection import By, Focus
from .slices import Slice
from .tally import Metric, Tally
from .verdicts import judge

Wanted = Callable[[str, By], bool]

_FINISHED = (metrics.TURNS, ())


@dataclass(frozen=True, slots=True)
class Level:
    finding: Finding
    estimate: Estimate
    played: int
    """The finished games of its variant at its player count."""

    def tolerance(self, manifest: Manifest) -> float:
        """In the finding's own units. One that hardly varies gets a hundredth of its step."""
        given, estimate = manifest.tolerances, self.estimate
        if estimate.kind is Kind.SHARE:
            return given.get(self.finding.metric, given[SHARES]) / 100
        between_games = math.sqrt(estimate.variance * self.finding.games)
        return given.get(self.finding.metric, max(between_games / 10, estimate.step / 100))


def measure(focus: Focus, tallies: Sequence[Tally], wanted: Wanted | None = None) -> list[Level]:
    """Win shares are judged against an even share, unless only some findings are `wanted`."""
    measuring = _Measuring(focus, wanted)
    levels = [
        level
        for part, tally in zip(focus.manifest.parts, tallies, strict=True)
        for level in measuring.levels(part, tally)
    ]
    return levels if wanted else list(_judged(levels, focus))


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
        manifest = focus.manifest
        self._manifest, self._wanted, self._alpha = manifest, wanted, ALPHA / manifest.looks
        self._order = {name: place for place, name in enumerate(focus.metrics)}

    def levels(self, part: Part, whole: Tally, within: Slice = ()) -> Iterator[Level]:
        tally, played = whole.slices[within] if within else whole, metrics.finished_games(whole).x
        finished, taken = metrics.finished_games(tally), dict(within).keys()
        for metric, by, estimate in self._estimates(part, tally):
            if taken and taken & dict(by).keys():
                continue
            counted = estimate.sums.x
            if within or any(name == "round" for name, _ in by):
                counted = min(counted, estimate.sums.deals * len(part.seatings))
            games = counted if metric == metrics.CAPPED else min(counted, finished.x or played)
            slices: dict[str, int | str] = {"players": part.players, **dict(within), **dict(by)}
            found = (estimate.value, *estimate.interval(self._alpha), games)
            yield Level(Finding(metric.name, part.variant, slices, *found), estimate, played)

    def _estimates(self, part: Part, tally: Tally) -> Iterator[tuple[Metric, Slice, Estimate]]:
        finished, sums = metrics.finished_games(tally), dict(tally.sums)
        ledger = self._manifest.ledger
        kinds = kinds_in(self._manifest, part)
        for key in (key for kind in kinds for key in kind.zeros(ledger)):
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
            estimate = Estimate(total, metric.kind, metric.unit, metric.step, groups)
            slices = dict(by)
            is_noise = (kind.is_noise(metric, slices, tally, ledger) for kind in kinds)
            if estimate.is_possible and not any(is_noise):
                yield metric, by, estimate


def _judged(levels: list[Level], focus: Focus) -> Iterator[Level]:
    manifest = focus.manifest
    families = [_family(level.finding, focus) for level in levels]
    sizes, alpha = Counter(families), ALPHA / manifest.looks
    for level, family in zip(levels, families, strict=True):
        if family is not None:
            even, tolerance = 1 / int(level.finding.by["players"]), level.tolerance(manifest)
            judgment = judge(level.estimate, even, tolerance, sizes[family], level.played, alpha)
            level = replace(level, finding=replace(level.finding, judgment=judgment))
        yield level


def _family(finding: Finding, focus: Focus) -> tuple[str, ...] | None:
    """The question that a win share helps to answer, or nothing where it gets no verdict."""
    if finding.metric != SHARES:
        return None
    names = tuple(name for name in finding.by if name != "players")
    outcomes = (column.name for column in focus.manifest.ledger.columns if column.outcome)
    if names == ("bot", "seat") or any(name in names for name in outcomes):
        return None
    # Each set of stand-ins is a game of its own, with its own question.
    is_drawn = focus.spec.judged_apart or finding.variant.startswith(OTHER_SET)
    return (*names, finding.variant) if is_drawn else names
