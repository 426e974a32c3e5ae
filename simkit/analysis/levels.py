"""Each variant's own findings, from its tallies."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from simkit.schema.findings import Finding
from simkit.schema.ledger import Ledger
from simkit.schema.manifest import OTHER_SET, Manifest, Part
from simkit.schema.options import SHARES

from . import metrics
from .estimate import ALPHA, GROUPS, Estimate, Kind, Sums
from .selection import By, Focus
from .slices import Slice
from .tally import Metric, Tally
from .verdicts import judge

Key = tuple[str, Slice]
"""A metric and its slices, which name the same finding in every variant."""
Wanted = Callable[[str, By], bool]

_RARE_ROUND = 0.01
_FINISHED = (metrics.TURNS, ())


@dataclass(frozen=True, slots=True)
class Level:
    finding: Finding
    estimate: Estimate
    played: int
    """The finished games of its variant at its player count."""

    @property
    def key(self) -> Key:
        return self.finding.metric, tuple(self.finding.by.items())

    def tolerance(self, manifest: Manifest) -> float:
        """In the finding's own units. One that hardly varies gets a hundredth of its step."""
        given, estimate = manifest.tolerances, self.estimate
        if estimate.kind is Kind.SHARE:
            return given.get(self.finding.metric, given[SHARES]) / 100
        between_games = math.sqrt(estimate.variance * self.finding.games)
        return given.get(self.finding.metric, max(between_games / 10, estimate.step / 100))


def measure(
    manifest: Manifest, tallies: Sequence[Tally], wanted: Wanted | None = None
) -> list[Level]:
    """Win shares are judged against an even share, unless only some findings are `wanted`."""
    measuring = _Measuring(manifest, wanted)
    levels = [
        level
        for part, tally in zip(manifest.parts, tallies, strict=True)
        for level in measuring.levels(part, tally, (), _finished(tally).x)
    ]
    return levels if wanted else list(_judged(levels, manifest))


def measure_slices(manifest: Manifest, tallies: Sequence[Tally]) -> list[Level]:
    """They get no verdict, since a slice may be chosen by how the game went."""
    measuring = _Measuring(manifest, None)
    return [
        level
        for part, tally in zip(manifest.parts, tallies, strict=True)
        for name in sorted(tally.slices, key=lambda name: [_sortable(one) for _, one in name])
        for level in measuring.levels(part, tally.slices[name], name, _finished(tally).x)
    ]


def _sortable(value: int | str) -> tuple[float, str]:
    try:
        return (float(value), "") if value != "nan" else (math.inf, "nan")
    except ValueError:
        return math.inf, str(value)


def _finished(tally: Tally) -> Sums:
    return tally.sums.get(_FINISHED, Sums())


class _Measuring:
    def __init__(self, manifest: Manifest, wanted: Wanted | None) -> None:
        self._manifest, self._wanted, self._alpha = manifest, wanted, ALPHA / manifest.looks
        self._order = {name: place for place, name in enumerate(Focus(manifest).metrics)}

    def levels(self, part: Part, tally: Tally, within: Slice, played: int) -> Iterator[Level]:
        finished, taken = _finished(tally), dict(within).keys()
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
        finished, sums, ledger = _finished(tally), dict(tally.sums), self._manifest.ledger
        for key in _zeros_worth_stating(ledger, self._manifest.record_of(part) == "full"):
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
            if estimate.is_possible and _is_worth_stating(metric, by, tally, ledger):
                yield metric, by, estimate


def _judged(levels: list[Level], manifest: Manifest) -> Iterator[Level]:
    families = [_family(level.finding, manifest) for level in levels]
    sizes, alpha = Counter(families), ALPHA / manifest.looks
    for level, family in zip(levels, families, strict=True):
        if family is not None:
            even, tolerance = 1 / int(level.finding.by["players"]), level.tolerance(manifest)
            judgment = judge(level.estimate, even, tolerance, sizes[family], level.played, alpha)
            level = replace(level, finding=replace(level.finding, judgment=judgment))
        yield level


def _family(finding: Finding, manifest: Manifest) -> tuple[str, ...] | None:
    """The question that a win share helps to answer, or nothing where it gets no verdict."""
    if finding.metric != SHARES:
        return None
    names = tuple(name for name in finding.by if name != "players")
    outcomes = (column.name for column in manifest.ledger.columns if column.outcome)
    if names == ("bot", "seat") or any(name in names for name in outcomes):
        return None
    # Each set of stand-ins is a game of its own, with its own question.
    is_drawn = manifest.kind == "robust" or finding.variant.startswith(OTHER_SET)
    return (*names, finding.variant) if is_drawn else names


def _zeros_worth_stating(ledger: Ledger, detailed: bool) -> Iterator[tuple[Metric, Slice]]:
    """An item that is never taken, or an ending never reached, is a finding too."""
    for event in ledger.events if detailed else ():
        for item in event.items:
            yield metrics.ITEM_RATE, (("event", event.name), ("item", item))
    for trait in ledger.of("game", "trait"):
        for value in trait.values if trait.outcome else ():
            yield metrics.TRAIT_SHARE, ((trait.name, value),)


def _is_worth_stating(metric: Metric, by: Slice, tally: Tally, ledger: Ledger) -> bool:
    slices = dict(by)
    if metric == metrics.ITEM_AMOUNT:
        return any(event.name == slices["event"] and event.amount for event in ledger.events)
    if "round" in slices:  # A round that hardly any game reaches only adds noise.
        whole = (("track", slices["track"]), ("round", slices["round"]))
        return tally.sums[metrics.TRACK_MEAN, whole].deals >= _RARE_ROUND * _finished(tally).deals
    for trait in ledger.of("game", "trait"):
        if metric == metrics.WIN_SHARE and trait.name in slices:  # It must vary to be a slice.
            games = tally.sums[metrics.TRAIT_SHARE, ((trait.name, slices[trait.name]),)].y
            return games < _finished(tally).x
    return True
