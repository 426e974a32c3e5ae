"""One game, a step at a time: for replays, for a person, and for checks of every position."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from simkit.compiler.binding import copy_of
from simkit.compiler.primitives import address_of
from simkit.kernel import CHANCE, Record
from simkit.kernel.primitives import view

from .driver_records import GameSlot, Outcome, Status
from .match import Match
from .plug_ins import PlugInSeats
from .pool import GamePool


@dataclass(frozen=True)
class Step:
    mover: int
    action: int
    options: int
    """How many moves were legal: 1 for a forced move, 0 for chance."""
    before: Any
    after: Any


class SteppedGame:
    def __init__(self, match: Match, index: int) -> None:
        self.match, self._plug_ins = match, PlugInSeats(match)
        self._pool = pool = GamePool(match, range(index, index + 1))
        self.slot: GameSlot = pool.slot(0)
        self.slot.ledger, self.slot.outcome = pool.series.ledgers, pool.series.outcomes
        self.state: Any = view(match.setting.game.state_type, self.slot.state)
        self.ledger: Any = view(match.setting.game.ledger_type, self.slot.ledger)
        self.outcome = view(Outcome, self.slot.outcome)
        match.drive("begin", self.slot, index)

    def steps(self) -> Iterator[Step]:
        """Play to the end, or until a seat with no bot must move. Then `slot.waiting` is set."""
        slot, scratch = self.slot, self._pool.workspace.scratch
        while True:
            before = copy_of(self.state)
            status = self.match.drive("advance", slot, scratch, scratch.work + 1)
            if status == Status.PAUSED:
                options = 0 if slot.mover == CHANCE else slot.options
                yield Step(slot.mover, slot.action, options, before, copy_of(self.state))
                continue
            self._plug_ins.answer(self._pool)
            if status == Status.FINISHED or len(self._pool.waiting):
                return

    def would_play(self, state: Any, bot: Record | None = None) -> int:
        """The move of the mover's bot, or of another, in some state. The game is not changed."""
        slot, outcome = copy_of(self.slot), copy_of(self.outcome)
        slot.state, slot.outcome = address_of(state), address_of(outcome)
        if bot is not None:
            slot.bots[: self.match.players] = [address_of(bot)] * self.match.players
        return self.match.drive("decide", slot, self._pool.workspace.scratch)
