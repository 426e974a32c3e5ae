"""An action is one integer: its kind, and up to three small arguments."""

from typing import Annotated

from .primitives import rule
from .records import Int16, Int32, Record

__all__ = ["MAX_MOVES", "ActionInfo", "Grant", "Moves", "involve", "offer", "offer_if", "unpack"]

MAX_MOVES = 512


class Moves(Record):
    """The legal list of one decision."""

    count: Int32
    actions: Annotated[list[Int32], MAX_MOVES]


class Item(Record):
    """A row of one of the tables that the game lists in `items`."""

    group: Int16
    row: Int16


class ActionInfo(Record):
    """What an action is, for restrictions. `kind` arrives filled in, and a game may refine it."""

    kind: Int16
    item_count: Int16
    items: Annotated[list[Item], 8]


class Grant(Record):
    seat: Int16
    item: Item


@rule
def offer(moves: Moves, kind: int, first: int = 0, second: int = 0, third: int = 0) -> None:
    moves.actions[moves.count] = kind | first << 8 | second << 16 | third << 24
    moves.count += 1


@rule
def offer_if(
    moves: Moves, allowed: bool, kind: int, first: int = 0, second: int = 0, third: int = 0
) -> None:
    """`offer` without a branch: faster in a long loop whose condition is hard to predict."""
    offer(moves, kind, first, second, third)
    moves.count -= not allowed


@rule
def unpack(action: int) -> tuple[int, int, int, int]:
    """The kind and three arguments that were offered."""
    return action & 255, action >> 8 & 255, action >> 16 & 255, action >> 24


@rule
def involve(info: ActionInfo, group: int, row: int) -> None:
    item = info.items[info.item_count]
    item.group, item.row = group, row
    info.item_count += 1
