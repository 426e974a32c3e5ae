"""Costs and rewards: a short, ordered list of so many of this and so many of that."""

from typing import Annotated

from .effects import Queue, queue
from .primitives import rule
from .records import Int8, Record

__all__ = ["Amounts", "queue_all"]


class Amount(Record):
    kind: Int8
    amount: Int8


class Amounts(Record):
    """Mark it with its vocabulary. Data files write `{ silver = 2, food = 1 }`."""

    count: Int8
    parts: Annotated[list[Amount], 6]


@rule
def queue_all(effects: Queue, seat: int, amounts: Amounts, detail: int = 0) -> None:
    """Queue each part, in the order written, as an effect of the same kind."""
    for index in range(amounts.count):
        part = amounts.parts[index]
        queue(effects, part.kind, seat, part.amount, detail)
