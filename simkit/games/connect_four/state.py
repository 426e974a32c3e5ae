"""Connect Four's records.

A set of cells is one integer. Each column takes `rows + 1` bits, from the bottom up; the spare
bit on top keeps a line from running on into the next column.
"""

from enum import auto
from typing import Annotated

from simkit.kernel import (
    DERIVED,
    Channel,
    Data,
    Events,
    Flag,
    GameLedger,
    GameRules,
    GameState,
    Int8,
    Int16,
    Int64,
    Record,
    Score,
    Seats,
    Trait,
    Words,
)

SEATS = Seats(2)
MAX_COLUMNS = 12
MAX_BITS = 63


class Act(Words):
    DROP = auto()
    """Drop a disc into a column."""


class Ending(Words):
    FULL_GRID = auto()
    COLUMN = auto()
    ROW = auto()
    DIAGONAL = auto()


class Rules(GameRules):
    rows: Int16
    columns: Int16
    bottom: Annotated[Int64, DERIVED]
    grid: Annotated[Int64, DERIVED]
    centre: Annotated[Int64, DERIVED]
    """The middle column, or the middle two."""
    inner: Annotated[Int64, DERIVED]
    """The columns beside the centre."""
    odd_rows: Annotated[Int64, DERIVED]


class State(GameState):
    discs: Annotated[list[Int64], SEATS]
    heights: Annotated[list[Int8], MAX_COLUMNS]
    won: Flag


def column_names(data: Data) -> dict[str, str]:
    return {str(number): f"column {number}" for number in range(1, data["columns"] + 1)}


class PlayerLedger(Record):
    line: Annotated[Int8, Score("Four in a line")]


class Ledger(GameLedger):
    ending: Annotated[Int8, Trait("What ended the game", Ending, outcome=True)]
    players: Annotated[list[PlayerLedger], SEATS]
    opened: Annotated[Channel, Events("First disc", column_names, "taken", group="columns")]
