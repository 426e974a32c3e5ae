"""Reads a ledger record's marks: what it declares, and where in its bytes each column lies."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from simkit.kernel import ledger as marks
from simkit.kernel.data import Data
from simkit.kernel.ledger import Channel, GameLedger, Labels
from simkit.kernel.primitives import view
from simkit.kernel.records import DERIVED, Field, Rows, Shape, shape_of
from simkit.kernel.words import Words
from simkit.schema.entry_kinds import ColumnKind, EntryKind, Marked, channel_kinds, column_kinds
from simkit.schema.ledger import RESERVED_COLUMNS, Column, Ledger, Scope


@dataclass(frozen=True)
class ColumnPlace:
    """A column's first value in a ledger. Later seats follow at intervals of `seat_stride`."""

    column: Column
    offset: int
    dtype: np.dtype[Any]
    seat_stride: int

    def read(self, ledgers: NDArray[np.uint8], players: int) -> NDArray[Any]:
        """A row for each ledger, with a column for each seat or just one for the game."""
        shape = (len(ledgers), players if self.column.scope == "player" else 1)
        if not len(ledgers):
            return np.empty(shape, self.dtype)
        strides = (ledgers.strides[0], self.seat_stride)
        return np.ndarray(shape, self.dtype, ledgers, self.offset, strides)


@dataclass(frozen=True)
class LedgerLayout:
    declarations: Ledger
    places: tuple[ColumnPlace, ...]
    channels: Mapping[str, int]
    """Each channel's offset, by its name. They are numbered in this order."""

    def keep(self, ledger: int, log: int) -> None:
        """Mark the ledger at an address as kept, and have its channels write to `log`, if any."""
        view(GameLedger, ledger).kept = True
        for number, offset in enumerate(self.channels.values()):
            channel = view(Channel, ledger + offset)
            channel.log, channel.number = log, number
            channel.seal = marks.seal_of(channel)


def ledger_layout(ledger: type[GameLedger], data: Data) -> LedgerLayout:
    shape = shape_of(ledger)
    places: list[ColumnPlace] = []
    channels: dict[str, int] = {}
    logged: list[tuple[Field, EntryKind]] = []
    for field in shape.fields[len(shape_of(GameLedger).fields) :]:
        seat = field.shape.element
        if DERIVED in field.shape.marks:
            continue
        if field.name == "players" and seat is not None:
            for inner in seat.fields:
                places += _places(inner, data, "player", field.offset, seat.size)
        elif field.shape.record is not Channel:
            places += _places(field, data, "game", 0, 0)
        else:
            logged.append((field, _channel_kind(field)))
            channels[field.name] = field.offset
    declared = Ledger(tuple(place.column for place in places), {})
    _refuse_clashes(declared.columns)
    for kind in sorted(channel_kinds(), key=lambda kind: not kind.table):
        fields = [field for field, own in logged if own is kind] if kind.table else shape.fields
        marked = (_marked(field, kind, data, declared) for field in fields)
        entries = tuple(kind.declare(one) for one in marked if one.mark)
        declared = replace(declared, entries={**declared.entries, kind.key: entries})
    return LedgerLayout(declared, tuple(places), channels)


def _marked(field: Field, kind: EntryKind, data: Data, so_far: Ledger) -> Marked:
    mark = field.shape.mark(getattr(marks, kind.mark))
    if not isinstance(getattr(mark, "label", ""), str):
        raise TypeError(f"the label of the ledger's {field.name} must be text")
    return Marked(field.name, mark, data, partial(named, data=data), so_far)


def _channel_kind(field: Field) -> EntryKind:
    kinds = [kind for kind in channel_kinds() if kind.table]
    for kind in kinds:
        if field.shape.mark(getattr(marks, kind.mark)):
            return kind
    wanted = " or ".join(sorted(kind.mark for kind in kinds))
    raise TypeError(f"the ledger's channel {field.name} needs an {wanted} mark")


def _column_kind(field: Field) -> ColumnKind:
    kinds = column_kinds().values()
    for mark, kind in product(field.shape.marks, kinds):
        if isinstance(mark, getattr(marks, kind.mark)):
            return kind
    *others, last = sorted(kind.mark for kind in kinds)
    raise TypeError(f"the ledger's field {field.name} needs a {', '.join(others)} or {last} mark")


def _column(field: Field, data: Data, scope: Scope, suffix: str = "", entry: str = "") -> Column:
    kind = _column_kind(field)
    if kind.is_of_game_only and scope != "game":
        raise TypeError(f"a {kind.mark} is of the whole game, so move {field.name} out of players")
    marked = _marked(field, kind, data, Ledger((), {}))
    label = marked.mark.label.replace("{}", entry)
    return Column(field.name + suffix, label, scope, kind.key, **kind.declare(marked))


def named(labels: Labels, data: Data) -> dict[str, str]:
    """Ids and names, in the order of the numbers that they stand for."""
    if isinstance(labels, str):
        return data.names(labels)
    if isinstance(labels, type):
        return {word: word.replace("_", " ") for word in cast(type[Words], labels).words()}
    given = dict(labels(data))
    if not all(isinstance(text, str) for pair in given.items() for text in pair):
        raise TypeError("a function that names the ledger's items must give ids and names as text")
    return given


def _places(
    field: Field, data: Data, scope: Scope, base: int, stride: int
) -> Iterator[ColumnPlace]:
    start, entry = base + field.offset, field.shape.element
    if entry is None:
        yield ColumnPlace(_column(field, data, scope), start, field.shape.dtype, stride)
        return
    for position, (key, name) in enumerate(_entries(field.shape, data).items()):
        column = _column(field, data, scope, f"_{key}", name)
        yield ColumnPlace(column, start + position * entry.size, entry.dtype, stride)


def _entries(shape: Shape, data: Data) -> dict[str, str]:
    if isinstance(shape.indexed_by, Rows):
        return data.names(shape.indexed_by.table)
    return {label: label.replace("_", " ") for label in shape.labels(data.ids)}


def _refuse_clashes(columns: tuple[Column, ...]) -> None:
    seen = set(RESERVED_COLUMNS)
    for column in columns:
        if column.name in seen:
            raise TypeError(f"the ledger's column {column.name} needs a name of its own")
        seen.add(column.name)
