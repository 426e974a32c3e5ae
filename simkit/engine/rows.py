"""Turns the driver's arrays into the rows of a run's tables."""

from functools import partial
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.ledger.logged import Logged, as_words, require_within
from simkit.schema.entry_kinds import Columns, channel_kinds, column_kinds
from simkit.schema.ledger import Entry, Ledger, Scope
from simkit.schema.tables import table_schema

from .match import Match
from .pool import win_shares
from .series import Played

_INT32 = -(2**31), 2**31 - 1


def tables(variant: str, match: Match, played: Played, kept: Ledger) -> dict[str, pl.DataFrame]:
    """`kept` is the run's ledger. What the game has come to record since is left out."""
    rows, layout = _Rows(variant, match, played, kept), match.setting.ledger
    frames = {"games": rows.games(), "players": rows.players()}
    if played.log is not None:
        names = {one.name for one in kept.all(Entry)}
        numbers = {name: number for number, name in enumerate(layout.channels) if name in names}
        logged = Logged(played.log, layout.declarations, numbers, match.sides)
        for kind in channel_kinds():
            if kind.table and kind.key in kept.entries:
                frames[kind.table] = rows.logged(kind.table, kind.rows(logged))
    return frames


class _Rows:
    def __init__(self, variant: str, match: Match, played: Played, kept: Ledger) -> None:
        self._variant, self._match, self._played, self._kept = variant, match, played, kept
        self._per_deal = len(match.seatings)
        deals = played.deals
        self._game = np.arange(deals.start * self._per_deal, deals.stop * self._per_deal)
        self._capped = played.outcomes["capped"]

    def games(self) -> pl.DataFrame:
        outcomes = self._played.outcomes
        columns = {
            "seating": self._game % self._per_deal,
            **{name: outcomes[name] for name in ("turns", "decisions", "capped")},
            **{name: outcomes["ranking"][name] for name in ("margin", "tie_break")},
            **self._declared("game"),
        }
        results = [one.name for one in self._kept.of("game", "trait") if one.outcome]
        frame = self._frame("games", self._game, columns)
        return self._without_result(frame, [*results, "margin", "tie_break"], 1)

    def players(self) -> pl.DataFrame:
        match, ranking = self._match, self._played.outcomes["ranking"]
        ranks = ranking["ranks"][:, : match.players]
        seated = np.tile(np.array(match.seatings).ravel(), len(self._played.deals))
        columns = {
            "seat": np.tile(np.arange(1, match.players + 1, dtype=np.int32), len(self._game)),
            "bot": as_words(match.bot_names, seated),
            "score": _in_turn(ranking["standings"]["score"][:, : match.players]),
            "rank": _in_turn(ranks),
            "win": win_shares(self._played.outcomes, match.players).ravel(),
            "gave_way": _in_turn(self._played.outcomes["gave_way"][:, : match.players]),
            **self._declared("player"),
        }
        frame = self._frame("players", self._game.repeat(match.players), columns)
        return self._without_result(frame, ["rank", "win"], match.players)

    def logged(self, table: str, columns: Columns) -> pl.DataFrame:
        return self._frame(table, self._game[columns["game"]], columns)

    def _declared(self, scope: Scope) -> dict[str, Any]:
        columns: dict[str, Any] = {}
        for place in self._match.setting.ledger.places:
            column = place.column
            if column.scope == scope:
                values = _in_turn(place.read(self._played.ledgers, self._match.players))
                is_number = column_kinds()[column.kind].measure
                low, high = _INT32 if is_number else (0, len(column.values) - 1)
                require_within(values, low, high, partial(_named, column.name))
                columns[column.name] = values if is_number else as_words(column.values, values)
        return columns

    def _frame(self, table: str, game: NDArray[Any], columns: Columns) -> pl.DataFrame:
        columns = {
            **columns,
            "variant": as_words([self._variant], game),
            "players": np.full(len(game), self._match.players, np.int32),
            "game": game,
            "deal": game // self._per_deal,
        }
        series = [
            columns[name].alias(name) if kind == pl.String else pl.Series(name, columns[name], kind)
            for name, kind in table_schema(table, self._kept).items()
        ]
        return pl.DataFrame(series)

    def _without_result(self, frame: pl.DataFrame, names: list[str], per_game: int) -> pl.DataFrame:
        """A capped game has no winner, so these columns are null for it."""
        if not self._capped.any():
            return frame
        finished = pl.lit(pl.Series(~self._capped.repeat(per_game)))
        return frame.with_columns(pl.when(finished).then(name) for name in names)


def _in_turn(by_seat: NDArray[Any]) -> NDArray[Any]:
    """As `ravel`, which is slow over rows as short as these."""
    return np.stack([*by_seat.T], axis=1).ravel()


def _named(column: str, _row: int) -> str:
    return f"{{}} as the ledger's {column}"
