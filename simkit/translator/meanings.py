"""The state's shape, marked with what the game's classes say of each number, for bots to see by."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from simkit import flow
from simkit.kernel.records import Field, Seats, Shape
from simkit.schema.meanings import (
    ASeat,
    Counted,
    Frame,
    Ids,
    Listed,
    RowArgument,
    Unordered,
    Variable,
    Worded,
)

from . import storage
from .actions import Kind, slug
from .ir import Function, Var
from .model import Model, is_a
from .types import FLAG, Array, List, Member, Named, Slot, Struct, Table, Tuple, Type, Word
from .waits import Waits

_SHOWN = {
    *("_size", "_counts", "_order", "_shown", "_seats", "_tally", "_laid", "_viewers"),
    *("_value", "_placing", "_has_lost"),
}
"""The language's own fields that tell a player something."""


def marked_state(model: Model, state: Shape) -> Shape:
    table, progress = state.field("table"), state.field("progress")
    assert table and progress
    seen = []
    for field in table.shape.fields:
        if rows := {"players": model.players, **model.tables}.get(field.name):
            assert field.shape.element
            row = _with_fields(model, field.shape.element, rows.changing)
            index = Seats(rows.room) if rows.is_seats else _ids(model, rows)
            seen.append(replace(field, shape=replace(field.shape, element=row, indexed_by=index)))
        elif slot := model.changing.get(field.name):
            seen.append(replace(field, shape=_marked(model, field.shape, slot.type)))
    for field in progress.shape.fields:
        at = progress.offset + field.offset - table.offset
        if field.name == "mover":
            seen.append(Field("_mover", at, _with_marks(field.shape, ASeat())))
        elif field.name.startswith("kept_") and field.shape.field("items"):
            seen.append(Field(f"_{field.name}", at, _as_list(field.shape, ((Unordered(),),))))
    own = [one for one in state.fields if one not in (table, progress)]
    own += [replace(one, offset=table.offset + one.offset) for one in seen]
    return replace(state, fields=tuple(own))


def _marked(model: Model, shape: Shape, kind: Type) -> Shape:
    match kind:
        case List(element):
            parts = element.items if isinstance(element, Tuple) else (element,)
            return _as_list(shape, tuple(_marks(model, one) for one in parts))
        case Array(element, key=key) if shape.element:
            is_rows = isinstance(key, Member) and not key.table.is_seats
            index = _marks(model, key)[0] if is_rows else shape.indexed_by
            return replace(shape, element=_marked(model, shape.element, element), indexed_by=index)
        case Struct(cls) if is_a(cls, flow.Pile):
            return _pile(shape, kind, _ids(model, storage.table_of(kind)))
        case Struct(_, slots) if not kind.record:
            return _with_fields(model, shape, slots)
    return _with_marks(shape, *_marks(model, kind))


def _with_fields(model: Model, shape: Shape, slots: dict[str, Slot]) -> Shape:
    fields = (
        replace(one, shape=_marked(model, one.shape, slots[one.name].type))
        for one in shape.fields
        if one.name in slots and (one.name in _SHOWN or not one.name.startswith("_"))
    )
    return replace(shape, fields=tuple(fields))


def _pile(shape: Shape, kind: Struct, ids: Ids) -> Shape:
    is_secret, fields = storage.is_secret(kind), []
    for one in (one for one in shape.fields if one.name in _SHOWN):
        own = one.shape
        if one.name == "_order":
            own = _with_marks(own, Listed("_laid", ((ids,),)))
        elif one.name == "_seats" and own.element:
            known = [
                replace(it, shape=replace(it.shape, indexed_by=ids)) if it.name == "known" else it
                for it in own.element.fields
            ]
            own = replace(own, element=replace(own.element, fields=tuple(known)))
        elif own.element:
            own = replace(own, indexed_by=ids)
            if one.name == ("_tally" if is_secret else "_counts"):
                own = _with_marks(own, Counted(is_secret))
        fields.append(replace(one, shape=own))
    return replace(shape, fields=tuple(fields))


def _as_list(shape: Shape, parts: tuple[tuple[Any, ...], ...]) -> Shape:
    size, items = shape.fields
    listed = replace(items, shape=_with_marks(items.shape, Listed(size.name, parts)))
    return replace(shape, fields=(size, listed))


def _with_marks(shape: Shape, *marks: Any) -> Shape:
    return replace(shape, marks=(*shape.marks, *marks))


def _ids(model: Model, table: Table) -> Ids:
    parts = [model.tables[name] for name in table.joins] or [table]
    return Ids(tuple((one.name, one.room) for one in parts))


def _marks(model: Model, kind: Any) -> tuple[Any, ...]:
    if isinstance(kind, Member):
        return (ASeat(),) if kind.table.is_seats else (_ids(model, kind.table),)
    if isinstance(kind, Word):
        return (Worded(tuple((int(one), one.word) for one in kind.words)),)
    return (Unordered(),) if isinstance(kind, Named) or kind == FLAG else ()


def row_arguments(model: Model, kind: Kind) -> Iterator[RowArgument]:
    """Of a row that is split between two arguments, the one that changes from row to row."""
    for one, digits in zip(kind.arguments, kind.digits, strict=True):
        if kind.is_bytewise and digits and isinstance(one.type, Member):
            table, place = one.type.table, digits[0].stride.bit_length() // 8 - 1
            if not table.is_seats and digits[0].size == kind.sizes[place]:
                yield RowArgument(kind.name, place, _ids(model, table), one.values.start)


def _name_of(function: Function, var: Var) -> str:
    earlier = [one for one in function.slots if one.name == var.name].index(var)
    return var.name + f"_{earlier + 1}" * bool(earlier)


def frames_of(model: Model, waits: Waits) -> list[Frame]:
    """For each site, in the order of their numbers."""
    frames, counts = [], Counter[str]()
    for function, site in waits.sites.values():
        name = slug(function.name) or "lambda"
        counts[name] += 1
        variables = tuple(
            Variable(f"{name}.{_name_of(function, var)}", slot, _marks(model, var.type))
            for var, slot in function.slots.items()
            if var in site.live and var.rep == "int"
        )
        caller = function.callers[0][1].number if function.callers else 0
        frames.append(
            Frame(
                f"{name}_{counts[name]}",
                variables,
                caller,
                function.caller_slot,
                site in waits.pushed,
            )
        )
    return frames
