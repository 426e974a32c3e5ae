"""From the chunks of a run to its findings."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import polars as pl

from simkit.schema.findings import Finding
from simkit.schema.ledger import Ledger
from simkit.schema.manifest import Manifest, Part, TableName
from simkit.schema.options import SHARES

from . import metrics
from .estimate import Estimate, Sums
from .finished import Finished
from .items import tally_items
from .ladder import AcrossBots, across_bots
from .results import tally_games, tally_players
from .slices import Slice
from .tally import Metric, Tally
from .tournament import tally_pairs, tournament_findings
from .tracks import tally_tracks
from .verdicts import judge

UNREAD_COLUMNS = ("variant", "players", "seating")
"""Columns that a chunk's tally does not need, which saves reading them."""

_RARE_ROUND = 0.01


def tally_chunk(read: Callable[[TableName], pl.DataFrame], part: Part, manifest: Manifest) -> Tally:
    """Capped games are counted, and left out of everything but the record for length."""
    tally, ledger, games = Tally(), manifest.ledger, read("games")
    tally.add_means(games, {metrics.CAPPED: "capped"})
    for column in ("turns", "margin"):
        tally.add_record(games, column)
    if games["capped"].all():
        return tally
    finished = Finished(games, read("players"), ledger)
    tally_games(tally, finished, ledger)
    tally_players(tally, finished, part, manifest)
    if manifest.kind == "tournament":
        tally_pairs(tally, finished, part.seatings[0])
    if manifest.record == "full" and ledger.tracks:
        tally_tracks(tally, read("tracks"), finished, ledger)
    if manifest.record == "full" and ledger.events:
        tally_items(tally, read("items"), finished, ledger)
    return tally


@dataclass(frozen=True)
class Analysis:
    findings: list[Finding]
    tallies: Sequence[Tally]
    """For each part of the run."""
    ladder: Sequence[AcrossBots] = ()


def analyse(manifest: Manifest, tallies: Sequence[Tally]) -> Analysis:
    measured = [
        (_finding(metric, by, estimate, part, tally), estimate, part)
        for part, tally in zip(manifest.parts, tallies, strict=True)
        for metric, by, estimate in _estimates(tally, manifest)
    ]
    families = [_family(finding, manifest.ledger) for finding, _, _ in measured]
    sizes, tolerance = Counter(families), manifest.tolerances[SHARES] / 100
    finished = {
        (part.variant, part.players): _finished(tally).x
        for part, tally in zip(manifest.parts, tallies, strict=True)
    }
    findings = []
    for (finding, estimate, part), family in zip(measured, families, strict=True):
        if family is not None:
            games = finished[part.variant, part.players]
            judgment = judge(estimate, 1 / part.players, tolerance, sizes[family], games)
            finding = replace(finding, judgment=judgment)
        findings.append(finding)
    if manifest.kind == "ladder":
        estimates = [
            (one, estimate) for one, (_, estimate, _) in zip(findings, measured, strict=True)
        ]
        return Analysis(findings, tallies, list(across_bots(manifest, estimates)))
    if manifest.kind == "tournament":
        findings = [*tournament_findings(manifest, tallies), *findings]
    return Analysis(findings, tallies)


def _finished(tally: Tally) -> Sums:
    return tally.sums.get((metrics.TURNS, ()), Sums())


def _finding(metric: Metric, by: Slice, estimate: Estimate, part: Part, tally: Tally) -> Finding:
    counted, finished = estimate.sums.x, _finished(tally).x
    if any(name == "round" for name, _ in by) and estimate.sums.deals < _finished(tally).deals:
        counted = min(counted, estimate.sums.deals * len(part.seatings))
    games = counted if metric == metrics.CAPPED else min(counted, finished)
    slices: dict[str, int | str] = {"players": part.players, **dict(by)}
    return Finding(metric.name, part.variant, slices, estimate.value, *estimate.interval(), games)


def _estimates(tally: Tally, manifest: Manifest) -> Iterator[tuple[Metric, Slice, Estimate]]:
    finished, sums = _finished(tally), dict(tally.sums)
    for key in _zeros_worth_stating(manifest):
        sums.setdefault(key, Sums())
    order = {metric: place for place, metric in enumerate(metrics.all_metrics(manifest.ledger))}
    for metric, by in sorted(
        sums, key=lambda key: (order[key[0]], [name for name, _ in key[1]], key[1])
    ):
        total = sums[metric, by]
        if metric.every_game:
            total = replace(total, deals=finished.deals, x=finished.x, xx=finished.xx)
        estimate = Estimate(total, metric.kind, metric.unit)
        if estimate.is_possible and _is_worth_stating(metric, by, tally, manifest.ledger):
            yield metric, by, estimate


def _zeros_worth_stating(manifest: Manifest) -> Iterator[tuple[Metric, Slice]]:
    """An item that is never taken, or an ending never reached, is a finding too."""
    for event in manifest.ledger.events if manifest.record == "full" else ():
        for item in event.items:
            yield metrics.ITEM_RATE, (("event", event.name), ("item", item))
    for trait in manifest.ledger.of("game", "trait"):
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


def _family(finding: Finding, ledger: Ledger) -> tuple[str, ...] | None:
    """The question that a win share helps to answer, or nothing where it gets no verdict."""
    names = tuple(name for name in finding.by if name != "players")
    outcomes = {column.name for column in ledger.columns if column.outcome}
    judged = finding.metric == metrics.WIN_SHARE.name and names != ("bot", "seat")
    return names if judged and not outcomes.intersection(names) else None
