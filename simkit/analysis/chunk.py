"""Reduces one chunk's rows to a tally."""

from functools import cache

import polars as pl

from simkit.schema.entry_kinds import EntryKind, column_kinds, entry_kinds
from simkit.schema.ledger import Ledger, Scope
from simkit.schema.manifest import Manifest, Part

from . import metrics
from .expressions import Read
from .finished import Finished, numbered
from .selection import Focus
from .tally import Metric, Tally
from .winning import tally_outcomes, tally_results, tally_teams, tally_wins

UNREAD_COLUMNS = ("variant", "players", "seating")
"""Columns that a chunk's tally does not need, which saves reading them."""


def tally_chunk(read: Read, part: Part, focus: Focus) -> Tally:
    """Capped games are counted, and left out of everything but the record for length."""
    read, ledger, slicing = cache(read), focus.manifest.ledger, focus.slicing
    has_rivals = focus.manifest.sides(part.players).has_rivals
    # With no rivals, the bots of a tournament play apart, and are compared as variants are.
    is_compared = focus.spec.compares or (focus.spec.variants == "pooled" and not has_rivals)
    is_grouped = is_compared or part.trainings > 1
    tally, games = Tally(groups={} if is_grouped else None), read("games")
    tally.add_means(games, {metrics.CAPPED: "capped"})
    for column in ("turns", "margin") if has_rivals else ("turns",):
        tally.add_record(games, column)
    if games["capped"].all():
        return tally
    finished = Finished(read, focus.manifest)
    _tally_finished(tally, finished, part, focus)
    focus.spec.tally(tally, finished, part)
    if slicing.expressions:
        rows, tally.reaches = slicing.rows(read)
        slicing.tally_own(tally, rows)
        for inner, own in slicing.split(tally, rows) if slicing.is_asked else ():
            slicing.tally_own(inner, own)
            if slicing.is_by_game:
                some = Finished(read, focus.manifest, own["game"].to_numpy())
                _tally_finished(inner, some, part, focus)
            else:
                players = finished.players[own["_row"]]
                tally_results(inner, finished, players, [], _columns(ledger, "player"))
                tally_wins(inner, finished, players, ["seat"])
    if focus.spec.variants == "many":
        _keep_main(tally, focus, part)
    return tally


def _tally_finished(tally: Tally, finished: Finished, part: Part, focus: Focus) -> None:
    _tally_games(tally, finished, focus.manifest.ledger)
    _tally_players(tally, finished, part, focus.manifest)
    for kind in kinds_in(focus.manifest, part):
        kind.tally(tally, finished, focus, part)


def _tally_games(tally: Tally, finished: Finished, ledger: Ledger) -> None:
    own = {metric: metric.name for metric in (metrics.TURNS, metrics.DECISIONS)}
    tally.add_means(finished.games, own | _columns(ledger, "game"))
    tally.add_histogram("turns", finished.games, "turns")
    tally_outcomes(tally, finished)


def _tally_players(tally: Tally, finished: Finished, part: Part, manifest: Manifest) -> None:
    players, bots, totals = finished.players, part.seatings[0], _columns(manifest.ledger, "player")
    tally.add_means(players, {metrics.SCORE: "score", **totals})
    tally.add_histogram("score", players, "score")
    tally_results(tally, finished, players, ["seat"])
    if finished.sides.has_teams:
        tally_teams(tally, finished)
    if len(set(bots)) > 1:
        players = players.with_columns(numbered("bot", bots))
        tally_results(tally, finished, players, ["bot"], totals)
        tally_wins(tally, finished, players, ["bot", "seat"])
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
