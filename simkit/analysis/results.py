"""Tallies of the games and players tables: who wins, by how much, and how long it takes."""

from dataclasses import dataclass

import polars as pl

from simkit.schema.ledger import Ledger
from simkit.schema.manifest import Part

from . import metrics
from .tally import WIN_UNIT, Tally


@dataclass(frozen=True)
class Finished:
    """A chunk's finished games, and their players with `win` in whole sixtieths."""

    games: pl.DataFrame
    players: pl.DataFrame
    one_game_a_deal: bool


def tally_results(
    tally: Tally, games: pl.DataFrame, players: pl.DataFrame, part: Part, ledger: Ledger
) -> Finished:
    """Capped games are counted here, and left out of everything else."""
    single = len(part.seatings) == 1
    tally.add_means(games, {metrics.CAPPED: pl.col("capped")}, one_row_a_deal=single)
    tally.add_record(games, "turns")
    tally.add_record(games, "margin")
    if games["capped"].any():
        games, players = games.filter(~pl.col("capped")), players.drop_nulls("win")
    players = players.with_columns((pl.col("win") * WIN_UNIT).round().cast(pl.Int64))
    finished = Finished(games, players, single)
    _tally_games(tally, finished, ledger)
    _tally_players(tally, finished, part, ledger)
    return finished


def _tally_games(tally: Tally, finished: Finished, ledger: Ledger) -> None:
    games = finished.games
    shared = finished.players.filter(pl.col("win").is_between(1, WIN_UNIT - 1))["game"]
    measures = {
        **{one: pl.col(one.name) for one in (metrics.TURNS, metrics.DECISIONS, metrics.MARGIN)},
        metrics.SHARED_WIN: pl.col("game").is_in(shared.implode()),
        metrics.TIE_BREAK: pl.col("tie_break"),
        **{metrics.column_metric(one): pl.col(one.name) for one in ledger.of("game", "counter")},
    }
    tally.add_means(games, measures, one_row_a_deal=finished.one_game_a_deal)
    for column in ("turns", "margin"):
        tally.add_histogram(column, games, column)
    for trait in ledger.of("game", "trait"):
        deals = with_games_of_deal(games.lazy(), finished).with_columns(y=pl.lit(1, pl.Int64))
        if not finished.one_game_a_deal:
            deals = deals.group_by("deal", trait.name).agg(pl.col("y").sum(), pl.col("x").first())
        tally.add_ratios(deals, {metrics.TRAIT_SHARE: "y"}, "x", [trait.name])


def with_games_of_deal(rows: pl.LazyFrame, finished: Finished) -> pl.LazyFrame:
    """Adds `x`, the number of finished games in each row's deal."""
    if finished.one_game_a_deal:
        return rows.with_columns(x=pl.lit(1, pl.Int64))
    counts = finished.games.lazy().group_by("deal").agg(x=pl.len().cast(pl.Int64))
    return rows.join(counts, on="deal")


def _tally_players(tally: Tally, finished: Finished, part: Part, ledger: Ledger) -> None:
    players, single = finished.players, finished.one_game_a_deal
    declared = [*ledger.of("player", "score"), *ledger.of("player", "counter")]
    totals = {metrics.column_metric(one): pl.col(one.name) for one in declared}
    tally.add_means(players, {metrics.SCORE: pl.col("score"), **totals})
    tally.add_histogram("score", players, "score")

    wins = {metrics.WIN_SHARE: pl.col("win")}
    results = {**wins, metrics.SCORE: pl.col("score"), metrics.RANK: pl.col("rank")}
    tally.add_means(players, results, ["seat"], one_row_a_deal=single)
    if len(set(part.seatings[0])) > 1:
        tally.add_means(players, results | totals, ["bot"])
        tally.add_means(players, wins, ["bot", "seat"])
    for trait in ledger.of("player", "trait"):
        tally.add_means(players, results, [trait.name])
    for trait in ledger.of("game", "trait"):
        if not trait.outcome:
            rows = players.join(finished.games.select("game", trait.name), on="game")
            tally.add_means(rows, wins, [trait.name, "seat"], one_row_a_deal=single)
