"""Answers the driver for the seats that are played by Python plug-ins."""

import reprlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.bots.plug_in_file import LoadedPlugIn, load_plug_in, with_line
from simkit.compiler.primitives import address_of
from simkit.compiler.routine import NO_ACTION
from simkit.compiler.supervision import is_interruption, supervised
from simkit.schema.errors import WorkFailed

from .decisions import ActionSpace, Decision, Decisions
from .driver_records import GameSlot
from .match import Match
from .pool import GamePool

_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 100


class PlugInSeats:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._plug_ins = {
            address_of(bot.record): (bot.definition.name, load_plug_in(Path(file.path), file.hash))
            for bot in match.bots
            if (file := bot.definition.plug_in)
        }
        self.play_in_batches = any(one.choose_batch for _, one in self._plug_ins.values())
        self._space = ActionSpace(match.setting.game) if self.play_in_batches else None
        self._players: dict[tuple[int, int], tuple[int, Any]] = {}

    def answer(self, pool: GamePool) -> None:
        waiting = pool.waiting
        movers = pool.slots["bots"][waiting, pool.slots["mover"][waiting]]
        for address, (name, plug_in) in self._plug_ins.items():
            places = waiting[movers == address]
            if plug_in.bot_class:
                for place in places.tolist():
                    self._answer_one(name, plug_in, pool.slot(place), place)
            elif len(places):
                self._answer_batch(name, plug_in, pool, places)

    def _answer_one(self, name: str, plug_in: LoadedPlugIn, slot: GameSlot, place: int) -> None:
        """Each seat of each game has an object of its own, so that no game affects another."""
        decision = Decision(self._match, slot)
        offered = list(decision.actions)

        def choose() -> Any:
            chair = (place, slot.mover)
            if chair not in self._players or self._players[chair][0] != slot.game:
                self._players[chair] = slot.game, plug_in.bot_class()
            return self._players[chair][1].choose(decision)

        chosen = _run(name, plug_in, slot, choose)
        if not any(chosen is action for action in offered):
            shown = _run(name, plug_in, slot, lambda: _BRIEF.repr(chosen))
            raise _failure(name, slot, f"it returned {shown}, which is not one of its actions")
        slot.action = chosen._code

    def _answer_batch(
        self, name: str, plug_in: LoadedPlugIn, pool: GamePool, places: NDArray[Any]
    ) -> None:
        assert self._space
        try:
            columns = self._ask(name, plug_in, pool, places)
        except WorkFailed:
            for alone in places[:, None]:  # To find the game that it fails on.
                self._ask(name, plug_in, pool, alone)
            raise
        actions = self._space.answers(pool, places, columns)
        for row in np.flatnonzero(actions == NO_ACTION):
            raise _failure(name, pool.slot(places[row]), f"action {columns[row]} is not legal")
        pool.slots["action"][places] = actions

    def _ask(
        self, name: str, plug_in: LoadedPlugIn, pool: GamePool, places: NDArray[Any]
    ) -> NDArray[Any]:
        assert self._space
        decisions = Decisions(
            list(self._match.features),
            pool.features(places),
            self._space.mask(pool, places),
            pool.slots["mover"][places] + 1,
            (pool.slots["luck"][places] & (2**53 - 1)) / 2**53,
        )
        first = pool.slot(places[0])
        columns: NDArray[Any] = _run(
            name, plug_in, first, lambda: np.asarray(plug_in.choose_batch(decisions))
        )
        if columns.shape != places.shape or columns.dtype.kind not in "iu":
            given = f"{columns.dtype} {columns.shape}"
            raise _failure(name, first, f"it must return a whole number for each row, not {given}")
        return columns


def _run(name: str, plug_in: LoadedPlugIn, slot: GameSlot, work: Callable[[], Any]) -> Any:
    def in_turn() -> Any:
        with plug_in.lock:
            return work()

    try:
        return supervised(in_turn)
    except BaseException as error:
        if is_interruption(error):
            raise
        raise _failure(name, slot, with_line(error, plug_in.file)) from error


def _failure(name: str, slot: GameSlot, cause: str) -> WorkFailed:
    return WorkFailed(
        f"The bot {name} failed in game {slot.game}, at decision {slot.decisions}, in seat "
        f"{slot.mover + 1}: {cause}."
    )
