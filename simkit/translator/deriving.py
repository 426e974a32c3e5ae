"""Fills the fields that a game works out from its data."""

from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

from .program import Program
from .types import Member, Table, TheGame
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
            setattr(holder, name, function(*given))
            self._done.add((table, row, name))


def derive(program: Program, names: Names, rules: Any) -> None:
    views = _Deriving(program, names, SimpleNamespace(table=rules.derived.start, turns=0), rules)
    for table, name in program.model.derived:
        for row in range(views.size_of(table) if table else 1):
            views.before_reading(table, row, name)
