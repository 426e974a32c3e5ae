"""Going through every object of a class in the state, such as all the piles of a table."""

from dataclasses import dataclass, replace
from typing import Any

from . import attributes, loops
from .builder import Body, Builder
from .ir import Const
from .types import NONE, Array, Deferred, Member, Members, Slot, Struct, TheGame, Type, Value


def every(b: Builder, base: Value, table: Value = NONE, owner: Value = NONE) -> Value:
    wanted, owner = getattr(base.type, "value", None), b.pinned(owner)

    def go(body: Body) -> None:
        search = _Search(b, wanted, table, body)
        if owner != NONE:
            search.within(owner, search.holding(b.model.players.changing))
        else:
            names = [*search.holding(b.model.changing), "players", *b.model.tables]
            search.within(Value(TheGame()), names)

    return Value(Deferred("a generator", iterate=go))


@dataclass
class _Search:
    b: Builder
    wanted: Any
    table: Value
    body: Body

    def _fits(self, kind: Type) -> bool:
        is_wanted = isinstance(kind, Struct) and issubclass(kind.cls, self.wanted)
        return is_wanted and self.table in (NONE, getattr(kind, "constants", {}).get("_table"))

    def _holds(self, kind: Type) -> bool:
        if isinstance(kind, Array):
            return self._holds(kind.element)
        return self._fits(kind) or (isinstance(kind, Struct) and bool(self.holding(kind.slots)))

    def holding(self, slots: dict[str, Slot]) -> list[str]:
        return [name for name, slot in slots.items() if self._holds(slot.type)]

    def within(self, value: Value, names: list[str]) -> None:
        for name in names:
            with self.b.within(self.b.frame, name):
                self._visit(attributes.attribute(self.b, value, name, "a player"))

    def _visit(self, value: Value) -> None:
        b, kind = self.b, value.type
        if self._fits(kind):
            self.body(value)
        elif isinstance(kind, Members):
            each, room = Member(kind.table), Const(kind.table.room)
            if issubclass(kind.table.cls, self.wanted):
                loops.count_as(b, each, room, self.body)
            elif names := self.holding(kind.table.changing):
                loops.count_as(b, each, room, lambda one: self.within(one, names))
        elif isinstance(kind, Struct):
            self.within(value, self.holding(kind.slots))
        elif isinstance(kind, Array):
            loops.iterate(b, Value(replace(kind, key=None), value.parts), self._visit)
