"""The queue of things still to happen. It pauses wherever its first entry needs a choice."""

from typing import Annotated

from .primitives import rule
from .records import Int8, Int16, Record

__all__ = [
    "Amounts",
    "Effect",
    "Queue",
    "interrupt",
    "queue",
    "queue_all",
    "take_next",
    "take_one",
    "upcoming",
]


class Effect(Record):
    """`kind` is a word of the game's own, which also says what `amount` and `detail` mean."""

    kind: Int8
    seat: Int8
    amount: Int16
    detail: Int16


class Queue(Record):
    """Extend this and declare `waiting` again for another capacity.

    The first entry is stored last, so that finishing or interrupting it moves nothing.
    """

    count: Int16
    waiting: Annotated[list[Effect], 8]


@rule
def upcoming(effects: Queue) -> Effect:
    assert effects.count > 0, "the queue of effects is empty"
    return effects.waiting[effects.count - 1]


@rule
def take_next(effects: Queue) -> tuple[int, int, int, int]:
    """Remove the first entry, and give its kind, seat, amount and detail."""
    effect = upcoming(effects)
    kind, seat, amount, detail = effect.kind, effect.seat, effect.amount, effect.detail
    _write(effect, 0, 0, 0, 0)
    effects.count -= 1
    return kind, seat, amount, detail


@rule
def take_one(effects: Queue) -> tuple[int, int, int]:
    """Use up one of the first entry's amount, and give its kind, seat and detail."""
    kind, seat, amount, detail = take_next(effects)
    if amount > 1:
        interrupt(effects, kind, seat, amount - 1, detail)
    return kind, seat, detail


@rule
def queue(effects: Queue, kind: int, seat: int, amount: int = 0, detail: int = 0) -> None:
    """Add an effect after all that are waiting."""
    _make_room(effects)
    for place in range(effects.count - 1, 0, -1):
        effects.waiting[place] = effects.waiting[place - 1]
    _write(effects.waiting[0], kind, seat, amount, detail)


@rule
def interrupt(effects: Queue, kind: int, seat: int, amount: int = 0, detail: int = 0) -> None:
    """Add an effect before all that are waiting."""
    _make_room(effects)
    _write(upcoming(effects), kind, seat, amount, detail)


@rule
def _make_room(effects: Queue) -> None:
    assert effects.count < len(effects.waiting), "the queue of effects is full"
    effects.count += 1


@rule
def _write(effect: Effect, kind: int, seat: int, amount: int, detail: int) -> None:
    effect.kind, effect.seat, effect.amount, effect.detail = kind, seat, amount, detail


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
