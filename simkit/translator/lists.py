"""Lists, arrays and dictionaries in memory. Their methods are in `prelude.py`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from . import calls, ir, loops, values
from .builder import Builder
from .ir import Const, Expr
from .types import (
    FLAG,
    ROOM,
    Array,
    InMemory,
    List,
    Member,
    Range,
    Scalar,
    Slice,
    Static,
    Text,
    Tuple,
    Type,
    Value,
    number,
    text_in,
    unify,
)

_OUT_OF_RANGE = "this list has no item at position {}"


def size(value: Value) -> Expr:
    if isinstance(value.type, List):
        return ir.Load(ir.Field(value.expr, "size"))
    if isinstance(value.type, Slice):
        return value.parts[1]
    assert isinstance(value.type, Array)
    return Const(value.type.shape.length)


def resize(b: Builder, value: Value, to: Expr) -> None:
    if not isinstance(value.type, List):
        cure = "Declare a list that grows as list[...], with no length."
        b.mistake("This list has a fixed length.", cure)
    room = value.type.room
    fault = (
        f"this list is full at {room} items: declare it as Annotated[list[...], Room({2 * room})]"
    )
    b.emit(ir.Store, ir.Field(value.expr, "size"), ir.Within(to, Const(0), Const(room + 1), fault))


def copy_list(b: Builder, source: Value, target: Value, is_new: bool = False) -> Value:
    assert isinstance(target.type, List)
    if source.expr is target.expr:
        return target
    if is_new:
        b.emit(ir.Clear, target.expr, False)
    is_move, source, count = source.is_new, b.pinned(source), b.temporary(size(source))
    resize(b, target, count)

    def copy(place: Value) -> None:
        write(b, target, place.expr, read(b, source, place.expr))

    if getattr(source.type, "element", True):
        loops.count_through(b, Value(Range(1), (Const(0), count)), copy, "copy")
    if is_new:
        b.emit(ir.Share, source.expr, target.expr, is_move)
    return target


def _places(value: Value, position: Expr) -> list[Expr]:
    kind = value.type
    assert isinstance(kind, List)
    first = ir.op("*", position, kind.width)
    items = ir.Field(value.expr, "items")
    return [ir.Index(items, ir.op("+", first, part)) for part in range(kind.width)]


def position_in(b: Builder, value: Value, index: Value, what: str) -> Expr:
    """Checked, and counted from the end if it is negative."""
    kind = value.type
    if isinstance(kind, Array) and kind.key:
        if isinstance(kind.key, Member) and (text := text_in(index.type)) is not None:
            return b.program.named_row(b, kind.key.table, text)
        return values.converted(b, index, kind.key, f"A key of {what}").expr
    position = values.as_number(b, index, "The index")
    if isinstance(kind, Array) and not kind.wraps:
        return position
    return wrapped(b, position, size(value), f"{what} has no item at position {{}}")


def wrapped(b: Builder, position: Expr, count: Expr, fault: str) -> Expr:
    position = b.pinned(number(position)).expr
    checked = ir.Within(position, ir.op("-", 0, count), count, fault)
    return ir.op("+", checked, ir.op("if", ir.op("<", position, 0), count, 0))


def _element(value: Value, position: Expr) -> tuple[Type, Expr]:
    array = value.type.array if isinstance(value.type, Slice) else value.type
    assert isinstance(array, Array)
    fault = "a key of this dictionary is None" if array.key else "index {} is out of range"
    is_seat = type(array.shape.indexed_by).__name__ == "Seats"
    return array.element, ir.Index(value.expr, position, fault, is_seat)


def at(kind: Type, place: Expr) -> Value:
    return Value(kind, (place if isinstance(kind, InMemory) else ir.Load(place),))


def read(b: Builder, value: Value, position: Expr) -> Value:
    if not isinstance(value.type, List):
        return at(*_element(value, position))
    if value.type.element is None:
        b.fail(_OUT_OF_RANGE, IndexError, position)
    if value.type.width > 1:
        value, position = b.pinned(value), b.pinned(number(position)).expr
    assert isinstance(value.type, List) and value.type.element
    loads = tuple(map(ir.Load, _places(value, position)))
    return Value(value.type.element, loads[: len(value.type.element.reps)])


def write(b: Builder, value: Value, position: Expr, item: Value) -> None:
    kind = value.type
    if not isinstance(kind, List):
        if getattr(kind.array if isinstance(kind, Slice) else kind, "is_data", False):
            b.mistake("This comes from the data, which play cannot change.", "Copy it to a field.")
        store(b, *_element(value, position), item, "An item of this list")
        return
    if kind.cell and (held := _widened_for(b, kind.element, item)) != kind.element:
        kind.cell.type = _widened_for(b, kind.cell.type, Value(held))
        kind.cell.owner.again = True
        return  # The function is translated again.
    assert kind.element
    parts = values.converted(b, item, kind.element, "An item of this list").parts
    if len(parts) > 1:
        parts = b.pinned(Value(kind.element, parts)).parts
        value, position = b.pinned(value), b.pinned(number(position)).expr
    for place, part in zip(_places(value, position), parts, strict=False):
        b.emit(ir.Store, place, part, True)


def _widened_for(b: Builder, element: Type | None, item: Value) -> Type:
    text = text_in(item.type)
    kind = item.type if text is None else Text(frozenset([text]))
    held = unify(element or kind, kind)
    if held is None:
        cause = f"This list holds {element}, and cannot hold {kind} as well."
        b.mistake(cause, "Use a list for each kind of thing.")
    inner = held.items if isinstance(held, Tuple) else (held,)
    if not all(isinstance(one, Scalar) or one == Static(None) for one in inner):
        cure = "It can hold numbers, words, rows, players, moves, and tuples of those."
        b.mistake(f"A list that a rule makes cannot hold {held}.", cure)
    return held


def store(b: Builder, kind: Type, place: Expr, value: Value, what: str) -> None:
    if isinstance(kind, List) and isinstance(value.type, List | Slice | Array):
        if not value.is_new:
            cure = "Copy it with list(...)."
            b.mistake(f"{what} would be a second name for a list.", cure)
        copy_list(b, value, b.pinned(Value(kind, (place,))))
    elif isinstance(kind, Array) and isinstance(value.type, List) and not kind.key:
        calls.builtin(b, "overwrite", Value(kind, (place,)), value)
    elif isinstance(kind, InMemory):
        if getattr(kind, "record", None) is None or value.type is not kind:
            cure = "Change what it holds: with move, add or pass_on, say, or a loop."
            b.mistake(f"{what} is {kind}, which cannot be replaced.", cure)
        b.emit(ir.Copy, place, value.expr)
    else:
        given = values.converted(b, value, kind, what).expr
        b.emit(ir.Store, place, given, b.frame.is_checked and kind != FLAG)


def collected(
    b: Builder,
    site: Any,
    each: Callable[[Callable[[Value], None]], None],
    room: int = ROOM,
    element: Type | None = None,
) -> Value:
    """A new list of whatever `each` gives."""
    cell = b.cell(site, element)
    kind = List(cell.type, room, cell)
    made = Value(kind, (b.storage(kind.shape, False),), is_new=True)
    resize(b, made, Const(0))

    def append(item: Value) -> None:
        item, count = b.pinned(item), b.temporary(size(made))
        resize(b, made, ir.op("+", count, 1))
        write(b, made, count, item)

    each(append)
    return made


def combined(b: Builder, sign: str, one: Value, other: Value) -> Value:
    made = calls.builtin(b, "joined" if sign == "+" else "repeated", one, other)
    return replace(made, is_new=True)
