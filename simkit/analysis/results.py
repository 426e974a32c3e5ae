"""Tallies of the games and players tables: who wins, by how much, and how long it takes."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from simkit.schema.ledger import Column, Ledger
from simkit.schema.manifest import Manifest, Part

from . import metrics
from .finished import Finished, numbered
from .tally import WIN_UNIT, DealTotals, Metric, Tally

Measures = dict[Metric, str | pl.Series]


def tally_games(tally: Tally, finished: Finished, ledger: Ledger, traits: Sequence[Column]) -> None:
    """`traits` are those of the game to slice by."""
    games, players = finished.games, finished.players
    wins = players["win"].to_numpy().reshape(-1, finished.seats)
    shared = np.logical_and.reduce([wins[:, seat] < WIN_UNIT for seat in range(finished.seats)])
    plain = (metrics.TURNS, metrics.DECISIONS, metrics.MARGIN, metrics.TIE_BREAK)
    measures: Measures = {
        **{metric: metric.name for metric in plain},
        metrics.SHARED_WIN: pl.Series(shared),
        **column_measures(ledger.of("game", "counter")),
    }
    tally.add_means(games, measures)
    for column in ("turns", "margin"):
        tally.add_histogram(column, games, column)
    for trait in traits:
        cells = DealTotals(games, [trait.name])
        tally.add_ratios(cells, {metrics.TRAIT_SHARE: cells.of()}, finished.games_in(cells.deals))


def tally_players(
    tally: Tally, finished: Finished, part: Part, manifest: Manifest, traits: Sequence[Column]
) -> None:
    players, bots, ledger = finished.players, part.seatings[0], manifest.ledger
    restricted = [bot for bot in set(bots) if manifest.bots[bot].restricted]
    totals = column_measures([*ledger.of("player", "score"), *ledger.of("player", "counter")])
    tally.add_means(players, {metrics.SCORE: "score", **totals})
    tally.add_histogram("score", players, "score")

    wins: Measures = {metrics.WIN_SHARE: "win"}
    results: Measures = {**wins, metrics.SCORE: "score", metrics.RANK: "rank"}
    tally.add_means(players, results, ["seat"])
    if len(set(bots)) > 1:
        players = players.with_columns(numbered("bot", bots))
        tally.add_means(players, results | totals, ["bot"])
        tally.add_means(players, wins, ["bot", "seat"])
    if restricted:
        rows = players.select("deal", "bot", "gave_way").filter(pl.col("bot").is_in(restricted))
        tally.add_means(rows, {metrics.GAVE_WAY: "gave_way"}, ["bot"])
    for trait in ledger.of("player", "trait"):
        tally.add_means(players, results, [trait.name])
    for trait in traits:
        if not trait.outcome:
            rows = players.with_columns(finished.of_game(players, trait.name))
            tally.add_means(rows, wins, [trait.name, "seat"])


def column_measures(columns: Sequence[Column]) -> Measures:
    return {metrics.column_metric(column): column.name for column in columns}
