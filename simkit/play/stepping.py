"""One game, a step at a time: for replays, for a person, and for checks of every position."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from simkit.kernel import CHANCE, Record
from simkit.kernel.primitives import address_of, view

from .driver_records import Outcome, Status, Table
from .hall import Hall
from .match import Match, copy_of
from .plug_ins import PlugInSeats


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
        self._hall = hall = Hall(match, range(index, index + 1))
        self.table: Table = hall.table(0)
        self.table.ledger, self.table.outcome = hall.series.ledgers, hall.series.outcomes
        self.state: Any = view(match.setting.game.state_type, self.table.state)
        self.ledger: Any = view(match.setting.game.ledger_type, self.table.ledger)
        self.outcome = view(Outcome, self.table.outcome)
        match.drive("begin", self.table, index)

    def steps(self) -> Iterator[Step]:
        """Play to the end, or until a seat with no bot must move. Then `table.waiting` is set."""
        table, mind = self.table, self._hall.workspace.mind
        while True:
            before = copy_of(self.state)
            status = self.match.drive("advance", table, mind, mind.work + 1)
            if status == Status.PAUSED:
                options = 0 if table.mover == CHANCE else table.options
                yield Step(table.mover, table.action, options, before, copy_of(self.state))
                continue
            self._plug_ins.answer(self._hall)
            if status == Status.FINISHED or len(self._hall.waiting):
                return

    def would_play(self, state: Any, bot: Record | None = None) -> int:
        """The move of the mover's bot, or of another, in some state. The game is not changed."""
        table, outcome = copy_of(self.table), copy_of(self.outcome)
        table.state, table.outcome = address_of(state), address_of(outcome)
        if bot is not None:
            table.bots[: self.match.players] = [address_of(bot)] * self.match.players
        return self.match.drive("decide", table, self._hall.workspace.mind)
