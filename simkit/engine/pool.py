"""A range of games in a row of slots, with all the memory that the driver needs for them."""

from bisect import bisect_left
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.compiler.calling import call_entry
from simkit.compiler.primitives import address_of
from simkit.compiler.routine import NO_ACTION
from simkit.kernel import fresh
from simkit.kernel.ledger import Log, LogEntry
from simkit.kernel.primitives import view
from simkit.kernel.records import shape_of
from simkit.schema.errors import GameCrashed

from .driver_records import OUTCOME_SIZE, SLOT_SIZE, GameSlot, Outcome, Series, Status
from .match import Match, Workspace, buffer

# Moves made or tried between two returns to Python, compiled and not: a fraction of a second.
_SLICE_WORK = {True: 500_000, False: 2_000}
_ENTRY = shape_of(LogEntry).dtype


class GamePool:
    def __init__(self, match: Match, games: range, slots: int = 1, detailed: bool = False) -> None:
        engine, self.match = match.bound.engine, match
        self._log: Any = fresh(Log) if detailed else None
        self._logged: list[NDArray[np.uint8]] = []
        self.log_size = 0
        log = address_of(self._log) if self._log else 0
        self.workspace = Workspace(match, log)
        self.outcomes = np.zeros(len(games), shape_of(Outcome).dtype)
        self.ledgers = buffer(len(games) * engine.ledger_size).reshape(len(games), -1)
        self._features = np.zeros((slots, engine.feature_count), np.int16)
        self.slots = buffer(slots * SLOT_SIZE).view(shape_of(GameSlot).dtype)
        places, size = np.arange(slots), engine.state_size
        self.slots["lineup"] = address_of(self.workspace.lineup)
        self.slots["features"] = self._features.ctypes.data + places * self._features.strides[0]
        self._states = {name: buffer(slots * size) for name in ("state", "world")}
        for name, room in self._states.items():
            self.slots[name] = room.ctypes.data + places * size
        self.series = series = fresh(Series)
        series.first, series.count = games.start, len(games)
        series.slots, series.slot_count = self.slots.ctypes.data, slots
        series.outcomes, series.ledgers = self.outcomes.ctypes.data, self.ledgers.ctypes.data
        series.log = log

    def play_slice(self) -> Status:
        scratch = self.workspace.scratch
        until = scratch.work + _SLICE_WORK[self.match.bound.is_compiled]
        try:
            return Status(self._drive("play_series", until))
        finally:
            if self._log:  # Kept as bytes, which NumPy copies many times faster than records.
                self.log_size += self._log.count
                size, self._log.count = self._log.count * _ENTRY.itemsize, 0
                self._logged.append(np.frombuffer(self._log.entries, np.uint8, size).copy())

    def _drive(self, entry: str, *arguments: int) -> int:
        return self.call(self.match.code.driver[entry], *arguments)

    def call(self, entry: int, *arguments: int) -> int:
        """Of compiled code that takes the series and the scratch first."""
        own = address_of(self.series), address_of(self.workspace.scratch)
        try:
            return call_entry(entry, *own, *arguments, is_deep=self.match.bound.is_deep)
        except Exception as error:
            game, cause = self.slot(self.series.current).game, self.match.cause_of(error)
            message = f"Game {game} with {self.match.players} players crashed: {cause}."
            raise GameCrashed(message, game) from error

    def snapshot(self) -> tuple[int, list[NDArray[np.uint8]]]:
        """The games as they stand, for `restore`. It shares their memory, and has no log."""
        return self.series.begun, self._memory()

    def restore(self, snapshot: tuple[int, list[NDArray[np.uint8]]]) -> None:
        """Take over the games of any process's pool with the same range and match, of one bot."""
        slots, series = self.slots, self.series
        addresses = {name: slots[name].copy() for name in ("lineup", "features", *self._states)}
        series.begun, memory = snapshot
        for own, other in zip(self._memory(), memory, strict=True):
            own[:] = other
        for name, own in addresses.items():
            slots[name] = own
        used = np.flatnonzero(slots["ledger"])
        rows = slots["game"][used] - series.first
        slots["ledger"][used] = series.ledgers + rows * self.match.bound.engine.ledger_size
        slots["outcome"][used] = series.outcomes + rows * OUTCOME_SIZE
        (bot,) = self.match.bots
        slots["bots"] = address_of(bot.record)

    def _memory(self) -> list[NDArray[np.uint8]]:
        arrays = (self.slots, self.outcomes, self.ledgers, self._features, *self._states.values())
        return [array.view(np.uint8) for array in arrays]

    def slot(self, place: int) -> GameSlot:
        return view(GameSlot, self.slots.ctypes.data + int(place) * SLOT_SIZE)

    @property
    def waiting(self) -> NDArray[np.intp]:
        """The places of the slots that need an answer."""
        return np.flatnonzero(self.slots["waiting"] & (self.slots["action"] == NO_ACTION))

    @property
    def finished(self) -> int:
        """How many games are over, counting from the first up to one that is not."""
        open_games = self.slots["game"][self.slots["playing"]]
        return int(open_games.min()) - self.series.first if len(open_games) else self.series.begun

    def log(self, games: int) -> NDArray[Any] | None:
        """The entries of the first games, in their order."""
        if not self._log:
            return None
        entries = np.concatenate(self._logged).view(_ENTRY)
        if len(self.slots) > 1:
            entries = entries[np.argsort(entries["game"], kind="stable")]
        return entries[: bisect_left(entries["game"], games)]

    def features(self, places: NDArray[Any], seat: int | None = None) -> NDArray[np.int16]:
        """What a seat sees in these waiting slots, or else their movers, in the match's order."""
        seen = self._features
        if seat is not None:
            seen = seen.copy()
            self._drive("look_on", seat, seen.ctypes.data)
        return seen.take(places, axis=0).take([*self.match.features.values()], axis=1)

    def legal(self, places: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        """Every move offered in these slots, each with its position among them."""
        moves = self.slots["moves"]
        counts = moves["count"][places]
        rows, columns = np.nonzero(np.arange(counts.max(initial=0)) < counts[:, None])
        return rows, moves["actions"][places[rows], columns]


def bytes_a_game(match: Match) -> int:
    """Of a pool that has a slot for every game."""
    engine = match.bound.engine
    own = 2 * engine.state_size + engine.ledger_size + 2 * engine.feature_count
    return SLOT_SIZE + OUTCOME_SIZE + own


def win_shares(outcomes: NDArray[Any], players: int) -> NDArray[np.float64]:
    """A row for each game and a column for each seat."""
    ranking = outcomes["ranking"]
    shares = 1 / np.maximum(ranking["winners"], 1)
    return np.stack([(ranks == 1) * shares for ranks in ranking["ranks"].T[:players]], axis=1)
