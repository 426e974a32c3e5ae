"""Turns the driver's arrays into the rows of a run's tables."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.kernel import NO_SEAT
from simkit.schema.errors import WorkFailed
from simkit.schema.ledger import Scope
from simkit.schema.manifest import TableName
from simkit.schema.tables import table_schema

from .match import Match
from .pool import win_shares
from .series import Played


def tables(variant: str, match: Match, played: Played) -> dict[TableName, pl.DataFrame]:
    rows = _Rows(variant, match, played)
    frames: dict[TableName, pl.DataFrame] = {"games": rows.games(), "players": rows.players()}
    if played.log is not None:
        is_event = played.log["channel"] < len(match.setting.ledger.declarations.events)
        events = np.flatnonzero(is_event)
        frames["items"] = rows.items(_rows_of(played.log, events), rows.rounds(played.log, events))
        frames["tracks"] = rows.tracks(_rows_of(played.log, np.flatnonzero(~is_event)))
    return frames


def _words(words: Iterable[str | None], positions: NDArray[Any]) -> pl.Series:
    """As an Enum, which is quick to group by. The store writes it as plain strings."""
    listed = list(words)
    vocabulary = pl.Enum([word for word in dict.fromkeys(listed) if word is not None])
    series = pl.Series(listed, dtype=vocabulary)
    if len(listed) == 1:
        return series.new_from_index(0, len(positions))
    return series.gather(positions.astype(np.uint32))


def _nested_words(groups: list[list[Any]], group: NDArray[Any], entry: NDArray[Any]) -> pl.Series:
    """For each row, word number `entry` of list number `group`."""
    sizes = np.array([len(words) for words in groups], np.int32)
    if ((entry < 0) | (entry >= sizes[group])).any():
        raise WorkFailed("The game recorded an item or zone that its ledger does not have.")
    starts = np.cumsum(sizes) - sizes
    return _words([word for words in groups for word in words], starts[group] + entry)


def _rows_of(log: NDArray[Any], rows: NDArray[Any]) -> NDArray[Any]:
    """As `log[rows]`, which NumPy does a field at a time."""
    return log.view(np.dtype((np.void, log.itemsize))).take(rows).view(log.dtype)


def _in_rounds(samples: NDArray[Any], players: int) -> NDArray[Any]:
    """Ordered by game, track, round and seat."""
    game, track = samples["game"].astype(np.int64), samples["channel"].astype(np.int64)
    keys = game << 32 | track << 24 | samples["subject"].astype(np.int64) << 8 | samples["seat"]
    ordered = _rows_of(samples, np.argsort(keys, kind="stable"))
    if len(ordered) % players or (ordered["seat"].reshape(-1, players) != range(players)).any():
        raise WorkFailed("The game must sample a track once for every seat in each round.")
    return ordered


class _Rows:
    def __init__(self, variant: str, match: Match, played: Played) -> None:
        self._variant, self._match, self._played = variant, match, played
        self._ledger = match.setting.ledger
        self._per_deal = len(match.seatings)
        self._game = np.arange(
            played.deals.start * self._per_deal, played.deals.stop * self._per_deal
        )
        self._capped = played.outcomes["capped"]

    def games(self) -> pl.DataFrame:
        outcomes = self._played.outcomes
        columns = {
            "seating": self._game % self._per_deal,
            **{name: outcomes[name] for name in ("turns", "decisions", "capped")},
            **{name: outcomes["ranking"][name] for name in ("margin", "tie_break")},
            **self._declared("game"),
        }
        results = [one.name for one in self._ledger.declarations.of("game", "trait") if one.outcome]
        frame = self._frame("games", self._game, columns)
        return self._without_result(frame, [*results, "margin", "tie_break"], 1)

    def players(self) -> pl.DataFrame:
        match, ranking = self._match, self._played.outcomes["ranking"]
        ranks = ranking["ranks"][:, : match.players]
        seated = np.tile(np.array(match.seatings).ravel(), len(self._played.deals))
        columns = {
            "seat": np.tile(np.arange(1, match.players + 1, dtype=np.int32), len(self._game)),
            "bot": _words(match.bot_names, seated),
            "score": ranking["standings"]["score"][:, : match.players].ravel(),
            "rank": ranks.ravel(),
            "win": win_shares(self._played.outcomes, match.players).ravel(),
            "gave_way": self._played.outcomes["gave_way"][:, : match.players].ravel(),
            **self._declared("player"),
        }
        frame = self._frame("players", self._game.repeat(match.players), columns)
        return self._without_result(frame, ["rank", "win"], match.players)

    def rounds(self, log: NDArray[Any], events: NDArray[Any]) -> NDArray[Any]:
        """Each event's round: that of its game's next sample of the main track, or of its last."""
        declared = self._ledger.declarations
        main = next((place for place, one in enumerate(declared.tracks) if one.shows_lead), 0)
        is_sample = log["channel"] == len(declared.events) + main
        samples = np.flatnonzero(is_sample)
        if not len(samples):
            return np.ones(len(events), np.int32)
        games, own = log["game"][samples], log["game"][events]
        following = np.minimum(is_sample.cumsum(dtype=np.int32)[events], len(samples) - 1)
        nearest = np.maximum(following - (games[following] > own), 0)
        return np.where(games[nearest] == own, log["subject"][samples][nearest], 1)

    def items(self, log: NDArray[Any], rounds: NDArray[Any]) -> pl.DataFrame:
        events, channel = self._ledger.declarations.events, log["channel"]
        columns = {
            "seat": log["seat"] + 1,
            "event": _words([event.name for event in events], channel),
            "item": _nested_words([[*one.items] for one in events], channel, log["subject"]),
            "turn": log["turn"] + 1,
            "amount": log["amount"],
            "round": rounds,
        }
        frame = self._frame("items", self._game[log["game"]], columns)
        return frame.with_columns(pl.when(pl.col("seat") != NO_SEAT + 1).then("seat"))

    def tracks(self, log: NDArray[Any]) -> pl.DataFrame:
        declared = self._ledger.declarations
        log = _in_rounds(log, self._match.players)
        track = log["channel"] - len(declared.events)
        zones: list[list[Any]] = [[*one.zones] or [None] for one in declared.tracks]
        values = log["amount"].reshape(-1, self._match.players)
        ahead = sum(values[:, [seat]] > values for seat in range(self._match.players))
        columns = {
            "seat": log["seat"] + 1,
            "track": _words([one.name for one in declared.tracks], track),
            "round": log["subject"],
            "value": log["amount"],
            "rank": np.where(log["rank"] > 0, log["rank"], 1 + np.ravel(ahead)),
            "zone": _nested_words(zones, track, log["zone"]),
        }
        return self._frame("tracks", self._game[log["game"]], columns)

    def _declared(self, scope: Scope) -> dict[str, Any]:
        columns: dict[str, Any] = {}
        for place in self._ledger.places:
            if place.column.scope == scope:
                values = place.read(self._played.ledgers, self._match.players).ravel()
                is_trait = place.column.kind == "trait"
                columns[place.column.name] = (
                    _words(place.column.values, values) if is_trait else values
                )
        return columns

    def _frame(self, table: TableName, game: NDArray[Any], columns: dict[str, Any]) -> pl.DataFrame:
        columns = {
            "variant": _words([self._variant], game),
            "players": np.full(len(game), self._match.players, np.int32),
            "game": game,
            "deal": game // self._per_deal,
            **columns,
        }
        schema = table_schema(table, self._ledger.declarations)
        return pl.DataFrame(
            [
                columns[name].alias(name)
                if kind == pl.String
                else pl.Series(name, columns[name], kind)
                for name, kind in schema.items()
            ]
        )

    def _without_result(self, frame: pl.DataFrame, names: list[str], per_game: int) -> pl.DataFrame:
        """A capped game has no winner, so these columns are null for it."""
        if not self._capped.any():
            return frame
        finished = pl.lit(pl.Series(~self._capped.repeat(per_game)))
        return frame.with_columns(pl.when(finished).then(name) for name in names)
