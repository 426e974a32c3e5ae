"""Fills the fields that a game works out from its data."""

from dataclasses import dataclass, field
from itertools import product
from types import SimpleNamespace
from typing import Any

from simkit.kernel import Data

from .program import Program
from .types import Member, Members, Table, TheGame
from .views import Names, Views


@dataclass
class _Deriving(Views):
    """Works a field out when it is first read, so that one may use another."""

    _done: set[tuple[Table | None, int, str]] = field(default_factory=set)

    def before_reading(self, table: Table | None, row: int, name: str) -> None:
        function = self.program.model.derived.get((table, name))
        if function and (table, row, name) not in self._done:
            game = self.value(TheGame(), None)
            holder = self.value(Member(table), row) if table else game
            given = (holder, game)[: function.__code__.co_argcount]
            value = function(*given)
            self._done.add((table, row, name))
            setattr(holder, name, value)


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


def derive(program: Program, names: Names, rules: Any) -> None:
    views = _Deriving(program, names, SimpleNamespace(table=rules.derived.start, turns=0), rules)
    for joined in (one for one in program.model.tables.values() if one.joins):
        _join(views, joined)
    for table, name in program.model.derived:
        for row in range(views.size_of(table) if table else 1):
            views.before_reading(table, row, name)
