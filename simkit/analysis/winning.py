"""Tallies how games came out: for rivals, for teams, or for one side against the game."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from simkit.schema.sides import SEAT, TEAM

from . import metrics
from .finished import Finished
from .tally import WIN_UNIT, Metric, Tally

RESULT = "result"
_RESULTS = pl.Series(["lost", "won"], dtype=pl.Enum(["lost", "won"]))
_WINS = {metrics.WIN_SHARE: "win"}


def with_result(rows: pl.DataFrame, wins: pl.Series) -> pl.DataFrame:
    return rows.with_columns(_RESULTS.gather((wins > 0).cast(pl.UInt32)).alias(RESULT))


def tally_outcomes(tally: Tally, finished: Finished) -> None:
    """Of whole games. Only those that somebody won have a margin or a tie."""
    sides = finished.sides
    if sides.has_win_rate:
        tally_together(tally, finished, [])
        games = with_result(finished.games, pl.Series(finished.best_win))
        tally.add_means(games, {metrics.TURNS: "turns"}, [RESULT])
    if not sides.has_rivals:
        return
    if sides.can_be_lost:
        tally.add_means(finished.games, {metrics.NOBODY_WINS: pl.Series(finished.best_win == 0)})
    won, wins = finished.decided(finished.games), finished.best_win[finished.best_win > 0]
    plain = {metric: metric.name for metric in (metrics.MARGIN, metrics.TIE_BREAK)}
    tally.add_means(won, plain | {metrics.SHARED_WIN: pl.Series(wins < WIN_UNIT)})
    tally.add_histogram("margin", won, "margin")


def tally_together(tally: Tally, finished: Finished, by: Sequence[str]) -> None:
    """The win rate of the one side, by columns of the games table."""
    tally.add_means(finished.games, {metrics.WIN_RATE: pl.Series(finished.best_win)}, by)


def tally_results(
    tally: Tally,
    finished: Finished,
    rows: pl.DataFrame,
    by: Sequence[str],
    further: Mapping[Metric, str] = {},
) -> None:
    """The wins, scores and ranks of some players, and any further columns of theirs."""
    sides, measures = finished.sides, {metrics.SCORE: "score", **further}
    if sides.has_rivals:
        measures[metrics.RANK] = "rank"
    if sides.has_rivals and not (sides.has_teams or sides.can_be_lost):
        measures |= _WINS  # One pass is quicker than two.
    else:
        tally_wins(tally, finished, rows, by)
    tally.add_means(rows, measures, by)


def tally_wins(tally: Tally, finished: Finished, rows: pl.DataFrame, by: Sequence[str]) -> None:
    """Teammates win together, so a team takes the place of its seats."""
    sides = finished.sides
    if sides.has_teams and SEAT in by:
        by = [TEAM if key == SEAT else key for key in by]
        once = rows.filter(pl.struct("game", *by).is_first_distinct())
        tally.add_means(finished.decided(once), _WINS, by)
    elif sides.has_rivals:
        tally.add_means(finished.contested(rows), _WINS, by)
    elif sides.has_win_rate and not {SEAT, "bot"} & {*by}:
        tally.add_means(rows, {metrics.WIN_RATE: "win"}, by)


def tally_teams(tally: Tally, finished: Finished) -> None:
    """A team's score is that of all its members."""
    rows = finished.players.filter(pl.col(SEAT).is_in(np.add(finished.sides.firsts, 1).tolist()))
    totals = finished.by_side(finished.players["score"])
    games = np.arange(len(totals)).repeat(finished.sides.count)
    scores = pl.Series(totals[games, rows[TEAM].to_numpy() - 1])
    tally.add_means(rows, {metrics.SCORE: scores, metrics.RANK: "rank"}, [TEAM])
