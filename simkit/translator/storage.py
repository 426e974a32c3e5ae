"""How piles, secrets and the progress of play lie in the state."""

from typing import Annotated, Any

from simkit import flow
from simkit import kernel as k
from simkit.kernel.secrets import Replaced

from .types import (
    FLAG,
    NUMBER,
    Members,
    Slice,
    Slot,
    Struct,
    Table,
    Type,
    Value,
    array_of,
    flag,
    with_article,
)

DECK_ORDER = 16
_GUESSES = 32
_SEEN = k.Secret(shown_to="_viewers")


def numbers(width: Any, length: Any, *marks: Any, secret: str | None = None) -> Slot:
    hint = Annotated[list[width], length, *marks]
    return Slot(array_of(NUMBER, hint, wraps=False), hint, secret)


def plain(width: Any = k.Int16) -> Slot:
    return Slot(FLAG if width is k.Flag else NUMBER, width)


def list_of(element: Struct, length: Any) -> Slot:
    hint = Annotated[list[element.hint], length]  # type: ignore[name-defined]
    return Slot(array_of(element, hint, wraps=False), hint)


def pile_type(
    cls: type, table: Table, seats: int, order: int, remembers: bool, seen_by: flow.SeenBy | None
) -> Struct:
    """`order` is the room for cards in order. A hand with no `seen_by` is nobody's to see."""
    is_hand, is_deck = issubclass(cls, flow.Hand), issubclass(cls, flow.Deck)
    is_secret, has_bag = is_hand or is_deck, is_deck or not order
    remembers = remembers and is_hand and has_bag
    marks = (_SEEN,) if is_secret else ()
    who = "owner" if is_hand and seen_by in (flow.SeenBy.OWNER, flow.SeenBy.TEAM) else "nobody"
    secret = who if is_secret else None
    slots = {"_size": plain(), "_source": plain(), "_use": plain()}
    known = {}
    if has_bag:
        slots["_counts"] = numbers(k.Int16, table.room, *marks, secret=secret)
    if order:
        slots |= {"_laid": plain(), "_under": plain()}
        slots["_order"] = numbers(k.Int16, order, *marks, secret=secret)
        known["noted"] = numbers(k.Int16, order, k.OWNER, secret="nobody")
    if is_hand and has_bag:
        slots |= {"_shown": numbers(k.Int16, table.room), "_is_shown": plain(k.Flag)}
    if remembers:
        known["known"] = numbers(k.Int16, table.room, k.OWNER, secret="nobody")
    if is_secret:
        slots |= {"_viewers": plain(k.Int8), "_pool": plain()}
        slots["_tally"] = numbers(k.Int16, table.room)
        if known:
            slots["_seats"] = list_of(Struct(flow.Part, known, "knowledge"), k.Seats(seats))
    facts = {"_is_secret": is_secret, "_is_hand": is_hand, "_has_bag": has_bag}
    facts |= {"_has_order": bool(order), "_remembers": remembers}
    constants = {name: flag(holds) for name, holds in facts.items()}
    noun = f"{with_article(cls.__name__)} of {table.name}"
    return Struct(cls, slots, noun, constants={"_table": Value(Members(table)), **constants})


def secret_type(held: Type, is_owned: bool) -> Struct:
    slots = {
        "_value": Slot(held, Annotated[k.Int32, _SEEN], "owner" if is_owned else "nobody"),
        "_options": numbers(k.Int32, _GUESSES),
        **dict.fromkeys(("_option_count", "_source"), plain()),
        **dict.fromkeys(("_viewers", "_owners"), plain(k.Int8)),
    }
    return Struct(flow.Secret, slots, "a Secret")


def stock_type(table: Table, pools: int) -> Struct:
    slots = {"made": numbers(k.Int16, table.room), "size": plain()}
    return Struct(flow.Part, slots | {"owners": numbers(k.Int8, max(pools, 1))}, "a stock")


def progress_slots(sources: int) -> dict[str, Slot]:
    """Beside these, the record has the waiting functions' variables."""
    return {
        "mover": plain(k.Int32),
        "site": plain(k.Int32),
        "top": plain(k.Int32),
        "is_in_turn": plain(k.Flag),
        "has_begun": plain(k.Flag),
        "is_imagined": Slot(FLAG, Annotated[k.Flag, Replaced()]),
        "told": Slot(NUMBER, Annotated[k.Int64, Replaced()], "nobody"),
        "draws": numbers(k.Int32, sources, Replaced()),
    }


def hints_of(slots: dict[str, Slot]) -> dict[str, Any]:
    return {name: slot.hint for name, slot in slots.items()}


def columns_of(slots: dict[str, Slot]) -> dict[str, Any]:
    lists = (name for name, slot in slots.items() if isinstance(slot.type, Slice))
    return hints_of(slots) | {f"{name}_count": k.Int16 for name in lists}


def is_secret(kind: Struct) -> bool:
    return "_viewers" in kind.slots


def table_of(pile: Struct) -> Table:
    members = pile.constants["_table"].type
    assert isinstance(members, Members)
    return members.table
