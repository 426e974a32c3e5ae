"""Reduces one chunk's rows to a tally."""

from functools import cache

import numpy as np
import polars as pl

from simkit.schema.entry_kinds import EntryKind, column_kinds, entry_kinds
from simkit.schema.ledger import Ledger, Scope
from simkit.schema.manifest import Manifest, Part

from . import metrics
from .expressions import Read
from .finished import Finished, numbered
from .selection import Focus
from .tally import WIN_UNIT, Metric, Tally

UNREAD_COLUMNS = ("variant", "players", "seating")
"""Columns that a chunk's tally does not need, which saves reading them."""
WINS = {metrics.WIN_SHARE: "win"}
RESULTS = WINS | {metrics.SCORE: "score", metrics.RANK: "rank"}


def tally_chunk(read: Read, part: Part, focus: Focus) -> Tally:
    """Capped games are counted, and left out of everything but the record for length."""
    read, ledger, slicing = cache(read), focus.manifest.ledger, focus.slicing
    is_grouped = focus.spec.compares or part.trainings > 1
    tally, games = Tally(groups={} if is_grouped else None), read("games")
    tally.add_means(games, {metrics.CAPPED: "capped"})
    for column in ("turns", "margin"):
        tally.add_record(games, column)
    if games["capped"].all():
        return tally
    finished = Finished(read, ledger)
    _tally_finished(tally, finished, part, focus)
    focus.spec.tally(tally, finished, part)
    if slicing.expressions:
        rows, tally.reaches = slicing.rows(read)
        slicing.tally_own(tally, rows)
        for inner, own in slicing.split(tally, rows) if slicing.is_asked else ():
            slicing.tally_own(inner, own)
            if slicing.is_by_game:
                _tally_finished(inner, Finished(read, ledger, own["game"].to_numpy()), part, focus)
            else:
                players = finished.players[own["_row"]]
                inner.add_means(players, RESULTS | _columns(ledger, "player"))
                inner.add_means(players, WINS, ["seat"])
    if focus.spec.variants == "many":
        _keep_main(tally, focus, part)
    return tally


def _tally_finished(tally: Tally, finished: Finished, part: Part, focus: Focus) -> None:
    _tally_games(tally, finished, focus.manifest.ledger)
    _tally_players(tally, finished, part, focus.manifest)
    for kind in kinds_in(focus.manifest, part):
        kind.tally(tally, finished, focus, part)


def _tally_games(tally: Tally, finished: Finished, ledger: Ledger) -> None:
    wins = finished.players["win"].to_numpy().reshape(-1, finished.seats)
    shared = np.logical_and.reduce([wins[:, seat] < WIN_UNIT for seat in range(finished.seats)])
    plain = (metrics.TURNS, metrics.DECISIONS, metrics.MARGIN, metrics.TIE_BREAK)
    own = {metric: metric.name for metric in plain} | _columns(ledger, "game")
    tally.add_means(finished.games, own | {metrics.SHARED_WIN: pl.Series(shared)})
    for column in ("turns", "margin"):
        tally.add_histogram(column, finished.games, column)


def _tally_players(tally: Tally, finished: Finished, part: Part, manifest: Manifest) -> None:
    players, bots, totals = finished.players, part.seatings[0], _columns(manifest.ledger, "player")
    tally.add_means(players, {metrics.SCORE: "score", **totals})
    tally.add_histogram("score", players, "score")
    tally.add_means(players, RESULTS, ["seat"])
    if len(set(bots)) > 1:
        players = players.with_columns(numbered("bot", bots))
        tally.add_means(players, RESULTS | totals, ["bot"])
        tally.add_means(players, WINS, ["bot", "seat"])
    if restricted := [bot for bot in set(bots) if manifest.bots[bot].restricted]:
        rows = players.select("deal", "bot", "gave_way").filter(pl.col("bot").is_in(restricted))
        tally.add_means(rows, {metrics.GAVE_WAY: "gave_way"}, ["bot"])


def _columns(ledger: Ledger, scope: Scope) -> dict[Metric, str]:
    own = (column for column in ledger.columns if column.scope == scope)
    return {metric: metric.name for metric in metrics.column_metrics(own)}


def kinds_in(manifest: Manifest, part: Part) -> list[EntryKind]:
    """The kinds of ledger entry of which a part has any rows."""
    logged = manifest.ledger.entries if manifest.record_of(part) == "full" else {}
    return [one for one in entry_kinds() if one.key in column_kinds() or logged.get(one.key)]


def _keep_main(tally: Tally, focus: Focus, part: Part) -> None:
    """A study of many variants compares only their main findings, which keeps it small."""
    tally.histograms.clear()
    if part.trainings > 1:  # Then every interval needs its groups.
        return
    tally.groups = {
        (metric, by): groups
        for (metric, by), groups in (tally.groups or {}).items()
        if focus.is_main(metric.name, dict(by))
    }
    for inner in tally.slices.values():
        inner.groups = None
