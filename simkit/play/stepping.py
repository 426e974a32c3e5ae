"""One game, a step at a time: for replays and for checks that look at every position."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from simkit.kernel import CHANCE, fresh
from simkit.kernel.primitives import address_of

from .driver import Outcome, Status, Table
from .match import Match


@dataclass(frozen=True)
class Step:
    mover: int
    action: int
    options: int
    """How many moves were legal: 1 for a forced move, 0 for chance."""
    before: Any
    after: Any


def copy_of(record: Any) -> Any:
    return type(record).from_buffer_copy(record)


class SteppedGame:
    def __init__(self, match: Match, index: int) -> None:
        game = match.setting.game
        self.match, self.workspace = match, match.workspace()
        self.state: Any = fresh(game.state_type)
        self.ledger: Any = fresh(game.ledger_type)
        self.outcome, self.table = fresh(Outcome), fresh(Table)
        self.table.lineup = address_of(self.workspace.lineup)
        self.table.state, self.table.ledger = address_of(self.state), address_of(self.ledger)
        self.table.outcome = address_of(self.outcome)
        match.drive("begin", self.table, index)

    def steps(self) -> Iterator[Step]:
        """Play to the end. `outcome` is filled once the steps run out."""
        table, mind = self.table, self.workspace.mind
        while True:
            before = copy_of(self.state)
            if self.match.drive("advance", table, mind, mind.work + 1) != Status.PAUSED:
                return
            options = 0 if table.mover == CHANCE else table.moves.count
            yield Step(table.mover, table.action, options, before, copy_of(self.state))
