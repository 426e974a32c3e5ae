"""A chunk's finished games, as every tally sees them."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.schema.ledger import Ledger, Scope
from simkit.schema.manifest import Manifest
from simkit.schema.sides import TEAM

from .expressions import Read
from .tally import WIN_UNIT


class Finished:
    """Capped games are left out, traits are numbered, and `win` is in whole sixtieths."""

    def __init__(
        self, read: Read, manifest: Manifest, wanted: NDArray[np.int64] | None = None
    ) -> None:
        """`wanted` narrows them to the games with these numbers."""
        self._read, games, players = read, read("games"), read("players")
        self.seats, ledger = len(players) // len(games), manifest.ledger
        self.ledger = ledger
        self.sides = manifest.sides(self.seats)
        self._first_game, self._left_out = games["game"][0], games["capped"].to_numpy()
        if wanted is not None:
            self._left_out = self._left_out | ~np.isin(games["game"].to_numpy(), wanted)
        self.games = self.rows("games").with_columns(_traits(ledger, "game"))
        self.players = self.rows("players").with_columns(
            *_traits(ledger, "player"), (pl.col("win") * WIN_UNIT + 0.5).cast(pl.Int32)
        )
        if self.sides.has_teams:
            teams = pl.Series(TEAM, np.tile(np.add(self.sides.of_seats, 1), len(self.games)))
            self.players = self.players.with_columns(teams)

    @cached_property
    def best_win(self) -> NDArray[Any]:
        """For each game, the share that a winner has, or 0 if nobody won."""
        wins = self.players["win"].to_numpy().reshape(-1, self.seats)
        return np.asarray(np.maximum.reduce([wins[:, seat] for seat in self.sides.firsts]))

    def decided(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Rivals share out only the games that one of them won, so the others are left out."""
        if not (self.sides.has_rivals and self.sides.can_be_lost):
            return rows
        return rows.filter(self.best_win[self._game_rows(rows)] > 0)

    def weighed(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Players' rows, with those of a smaller team repeated until all teams count alike."""
        sizes = [len(self.sides.members[side]) for side in self.sides.of_seats]
        if min(sizes) == max(sizes):
            return rows
        times = (math.lcm(*sizes) // np.array(sizes))[rows["seat"].to_numpy() - 1]
        return rows[np.arange(len(rows)).repeat(times)]

    def contested(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Players' rows, such that the mean win of them all is exactly an even share."""
        return self.weighed(self.decided(rows))

    def by_side(self, of_seats: pl.Series) -> NDArray[np.int64]:
        """From values that run through the seats, their totals with a column for each side."""
        members = np.eye(self.sides.count, dtype=np.int64)[self.sides.of_seats]
        return np.asarray(of_seats.to_numpy().reshape(-1, self.seats) @ members)

    def rows(self, table: str) -> pl.DataFrame:
        """The rows of any table that belong to finished games."""
        rows = self._read(table)
        if not self._left_out.any():
            return rows
        return rows.filter(~self._left_out[rows["game"].to_numpy() - self._first_game])

    def of_game(self, rows: pl.DataFrame, column: str) -> pl.Series:
        """A column of the games table, for each of these rows."""
        return self.games[column].gather(self._game_rows(rows))

    def of_player(self, rows: pl.DataFrame, column: str) -> pl.Series:
        seats = rows["seat"].to_numpy() - 1
        return self.players[column].gather(self._game_rows(rows) * self.seats + seats)

    def games_in(self, deals: NDArray[np.int64]) -> NDArray[np.float64]:
        own = self.games["deal"].to_numpy()
        return np.asarray(np.bincount(own - own[0])[deals - own[0]], np.float64)

    def _game_rows(self, rows: pl.DataFrame) -> NDArray[Any]:
        places: NDArray[Any] = rows["game"].to_numpy() - self._first_game
        return places - np.cumsum(self._left_out)[places] if self._left_out.any() else places


def numbered(column: str, values: Iterable[str]) -> pl.Expr:
    """The column as an Enum, whether it comes fresh from play or as stored strings."""
    return pl.col(column).cast(pl.Enum(list(dict.fromkeys(values))))


def _traits(ledger: Ledger, scope: Scope) -> list[pl.Expr]:
    return [numbered(trait.name, trait.values) for trait in ledger.of(scope, "trait")]
