"""Fills the fields that a game works out from its data."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import product
from types import SimpleNamespace
from typing import Any

import numpy as np

from simkit.kernel import Data

from .model import Model
from .program import Program
from .types import Member, Members, Table, TheGame
from .views import MemberView, Names, Views

Column = tuple[Table | None, str]


@dataclass
class _Deriving(Views):
    """Works a field out when it is first read, so that one may use another."""

    done: set[Column] = field(default_factory=set)
    read: set[Column] = field(default_factory=set)
    _cells: set[tuple[Table | None, int, str]] = field(default_factory=set)

    def class_of(self, table: Table) -> type[MemberView]:
        return MemberView  # It tells of its readings.

    def before_reading(self, table: Table | None, row: int, name: str) -> None:
        self.read.add((table, name))
        function = self.program.model.derived.get((table, name))
        if function and (table, name) not in self.done and (table, row, name) not in self._cells:
            game = self.value(TheGame(), None)
            holder = self.value(Member(table), row) if table else game
            given = (holder, game)[: function.__code__.co_argcount]
            value = function(*given)
            self._cells.add((table, row, name))
            setattr(holder, name, value)

    def work_out(self, column: Column) -> set[Column]:
        """Gives the columns that it read. A row tells only of its first reading, so all are new."""
        self.read, self._members, self._tables = set(), {}, {}
        for row in range(self.size_of(column[0]) if column[0] else 1):
            self.before_reading(column[0], row, column[1])
        return self.read


@dataclass(frozen=True)
class Derivation:
    """A rules record with its derived fields, and the columns that each may depend on."""

    record: Any
    sources: dict[Column, set[Column]]


def names_in(program: Program, data: Data) -> Names:
    tables = program.model.tables
    names = {name: data.names(name) for name, table in tables.items() if not table.joins}
    for name, table in (pair for pair in tables.items() if pair[1].joins):
        own = names[name] = {}
        for part in table.joins:
            end = len(own) + tables[part].room
            own |= {f"{part}.{key}" if key in own else key: one for key, one in names[part].items()}
            own |= {f"_{row}": "nothing" for row in range(len(own), end)}
        own |= {f"_{row}": "nothing" for row in range(len(own), table.room)}
    return names


def _join(views: Views, table: Table) -> None:
    """A column is the row that this one stands for, or that row's column of the same name."""
    setattr(views.rules, f"{table.name}_count", table.room)
    model, start = views.program.model, 0
    columns = {
        name: slot for name, slot in table.given.items() if (table, name) not in model.derived
    }
    rows = views.value(Members(table), None)
    for row, (name, slot) in product(rows, columns.items()):
        if isinstance(slot.type, Member) or getattr(slot.type, "is_optional", False):
            setattr(row, name, None)
    for part in map(model.tables.__getitem__, table.joins):
        for source, (name, slot) in product(views.value(Members(part), None), columns.items()):
            if name in part.given or slot.type == Member(part):
                setattr(
                    rows[start + source],
                    name,
                    getattr(source, name) if name in part.given else source,
                )
        start += part.room


def derive(
    program: Program, names: Names, rules: Any, dtype: Any, last: Derivation | None
) -> Derivation:
    """This takes longer than a hundred random games, and a study's variants differ in few values.
    So a column is copied from the `last` at this player count, if its sources are as they were.
    """
    model, record = program.model, np.frombuffer(rules, dtype)
    views = _Deriving(program, names, SimpleNamespace(table=rules.derived.start, turns=0), rules)
    for joined in (one for one in model.tables.values() if one.joins):
        _join(views, joined)
    sources: dict[Column, set[Column]] = defaultdict(set)
    if last:
        for column in _unchanged(model, record, last):
            for own, other in zip(_parts(record, column), _parts(last.record, column), strict=True):
                own[...] = other
            sources[column] = last.sources[column]
    views.done = set(sources)
    for column in (one for one in model.derived if one not in views.done):
        read = views.work_out(column)
        for one in read & model.derived.keys() - views.done:
            sources[one] |= read
    return Derivation(np.frombuffer(bytes(rules), record.dtype), sources)


def _unchanged(model: Model, record: Any, last: Derivation) -> set[Column]:
    def differs(column: Column) -> bool:
        pairs = zip(_parts(record, column), _parts(last.record, column), strict=True)
        is_untraced = column[0] is None and column[1] in model.kernel
        return is_untraced or not all(np.array_equal(*pair) for pair in pairs)

    if differs((None, "derived")):  # The rows' ids, the boards and the table before set-up.
        return set()
    given = set[Column]().union(*last.sources.values()) - model.derived.keys()
    stale = {one for one in given - {(None, name) for name in model.tables} if differs(one)}
    for _ in model.derived:
        stale |= {one for one, own in last.sources.items() if own & stale}
    return model.derived.keys() - stale


def _parts(record: Any, column: Column) -> list[Any]:
    table, name = column
    holder = record[table.name] if table and not table.is_seats else record
    return [holder[one] for one in (name, f"{name}_count") if one in holder.dtype.names]
