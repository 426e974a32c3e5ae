"""Reduces one chunk's rows to a tally."""

from functools import cache

import polars as pl

from simkit.schema.manifest import PLAIN, Manifest, Part

from . import metrics
from .expressions import Read
from .finished import Finished
from .items import tally_items
from .results import column_measures, tally_games, tally_players
from .selection import Focus
from .slicing import Slicing
from .tally import Tally
from .tournament import tally_pairs
from .tracks import tally_tracks

UNREAD_COLUMNS = ("variant", "players", "seating")
"""Columns that a chunk's tally does not need, which saves reading them."""


def tally_chunk(read: Read, part: Part, manifest: Manifest) -> Tally:
    """Capped games are counted, and left out of everything but the record for length."""
    compares = manifest.kind not in PLAIN
    slicing = Slicing(manifest.question, manifest.ledger)
    read = cache(read) if slicing.expressions else read
    tally, games = Tally(groups={} if compares else None), read("games")
    tally.add_means(games, {metrics.CAPPED: "capped"})
    for column in ("turns", "margin"):
        tally.add_record(games, column)
    if games["capped"].all():
        return tally
    finished = Finished(games, read("players"), manifest.ledger)
    _tally_finished(tally, read, finished, part, manifest)
    if manifest.kind == "tournament":
        tally_pairs(tally, finished, part.seatings[0])
    if slicing.expressions:
        rows = slicing.rows(read)
        slicing.tally_own(tally, rows)
        for inner, own in slicing.split(tally, rows) if slicing.is_asked else ():
            slicing.tally_own(inner, own)
            if slicing.is_by_game:
                some = Finished(games, read("players"), manifest.ledger, own["game"].to_numpy())
                _tally_finished(inner, read, some, part, manifest)
            else:
                _tally_some_players(inner, finished.players[own["_row"]], manifest)
    if compares and manifest.kind != "compare":
        _keep_main(tally, Focus(manifest))
    return tally


def _tally_finished(
    tally: Tally, read: Read, finished: Finished, part: Part, manifest: Manifest
) -> None:
    ledger, detailed = manifest.ledger, manifest.record_of(part) == "full"
    traits = ledger.of("game", "trait")
    if not detailed and manifest.kind not in (*PLAIN, "compare"):
        # Each set-up's seats would be most of the findings of a study of many variants.
        named = {key for selector in Focus(manifest).named for key in selector.slices}
        traits = [trait for trait in traits if trait.outcome or trait.name in named]
    tally_games(tally, finished, ledger, traits)
    tally_players(tally, finished, part, manifest, traits)
    if detailed and ledger.tracks:
        tally_tracks(tally, read("tracks"), finished, ledger)
    if detailed and ledger.events:
        tally_items(tally, read("items"), finished, ledger)


def _tally_some_players(tally: Tally, players: pl.DataFrame, manifest: Manifest) -> None:
    ledger = manifest.ledger
    own = column_measures([*ledger.of("player", "score"), *ledger.of("player", "counter")])
    results = {metrics.WIN_SHARE: "win", metrics.SCORE: "score", metrics.RANK: "rank"}
    tally.add_means(players, {**results, **own})
    tally.add_means(players, {metrics.WIN_SHARE: "win"}, ["seat"])


def _keep_main(tally: Tally, focus: Focus) -> None:
    """A study of many variants compares only their main findings, which keeps it small."""
    tally.histograms.clear()
    tally.groups = {
        (metric, by): groups
        for (metric, by), groups in (tally.groups or {}).items()
        if focus.is_main(metric.name, dict(by))
    }
    for inner in tally.slices.values():
        inner.groups = None
