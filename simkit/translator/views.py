"""A state in the game's own terms, as plain Python: for a debugger, for tests, and for wording."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property
from operator import attrgetter
from typing import Any

from simkit import flow

from . import storage
from .ir import Const
from .program import Program
from .types import (
    NUMBER,
    AnyMove,
    Array,
    Flag,
    Id,
    List,
    Member,
    Members,
    Number,
    Scalar,
    Slice,
    Struct,
    Table,
    Text,
    TheGame,
    Tuple,
    Type,
    Word,
)

Names = dict[str, dict[str, str]]
"""Of each table's rows, by id."""
Field = tuple[Any, Any, Type]
"""What holds it, its name or position there, and its type."""
_AROUND = ("is_out", "left", "right", "others", "teammates", "rivals")


@dataclass
class Views:
    """Of one state."""

    program: Program
    names: Names
    state: Any
    rules: Any
    ledger: Any = None
    _members: dict[tuple[Table, int], "MemberView"] = field(default_factory=dict)
    _tables: dict[Table, list["MemberView"]] = field(default_factory=dict)

    def value(self, kind: Type, held: Any) -> Any:
        """From the number, or the record, that holds it."""
        if isinstance(kind, Scalar):
            return None if held == kind.none else _SCALARS[type(kind)](self, kind, held)
        if isinstance(kind, Array):
            return ArrayView(self, kind, held)
        match kind:
            case TheGame():
                return self._game
            case Members(table):
                return self._rows(table)
            case Tuple(items):
                return tuple(map(self.value, items, held))
            case List(Type() as element):
                items, width = held.items, kind.width
                parts = [items[place * width : (place + 1) * width] for place in range(held.size)]
                return [
                    self.value(element, one if isinstance(element, Tuple) else one[0])
                    for one in parts
                ]
            case Struct(cls) if issubclass(cls, flow.Pile):
                table, seen = storage.table_of(kind), cards_in(held)
                cards = PileView(self._member(table, card) for card in seen)
                cards += [None] * (held._size - len(seen))
                cards._record = held
                return cards
            case Struct(cls, slots) if not kind.record:
                fields = {name.lstrip("_"): (held, name, slot.type) for name, slot in slots.items()}
                return ObjectView(self, cls, fields, held)
            case Struct(constants={"_words": words}):
                parts = held.parts[: held.count]
                pairs = PileView(
                    (getattr(words.type, "value", int)(one.kind), one.amount) for one in parts
                )
                pairs._record = held
                return pairs
        return held

    def before_reading(self, table: Table | None, row: int, name: str) -> None:
        """A field of the game's, or of a row's."""

    @cached_property
    def _game(self) -> "ObjectView":
        return ObjectView(self, self.program.model.game, self._game_fields())

    def _rows(self, table: Table) -> "RowsView":
        if table not in self._tables:
            rows = range(self.size_of(table))
            self._tables[table] = [self._member(table, row) for row in rows]
        return RowsView(self._tables[table])

    def _member(self, table: Table, row: int) -> "MemberView":
        try:
            return self._members[table, row]
        except KeyError:
            made = self._members[table, row] = int.__new__(self.class_of(table), row)
            vars(made).update(_views=self, _table=table, _found={})
            return made

    def class_of(self, table: Table) -> type["MemberView"]:
        return _with_properties(table)

    def _move(self, kind: AnyMove, action: int) -> Any:
        own = self.program.actions.kinds[action & 255]
        cls = next(one for one in kind.classes if self.program.actions.of_move(one) is own)
        return cls(*map(self.value, (one.type for one in own.arguments), own.numbers_in(action)))

    @cached_property
    def ids(self) -> dict[str, list[str]]:
        return {table: [*names] for table, names in self.names.items()}

    def size_of(self, table: Table) -> int:
        return int(
            self.rules.players if table.is_seats else getattr(self.rules, f"{table.name}_count")
        )

    def _game_fields(self) -> dict[str, Field]:
        model = self.program.model
        fields: dict[str, Field] = {
            one.name: (None, None, Members(one)) for one in self.program.tables
        }
        fields |= {name: (self.rules, name, slot.type) for name, slot in model.given.items()}
        fields |= {
            name: (self.state.table, name, slot.type) for name, slot in model.changing.items()
        }
        for root in ("state", "rules", "ledger"):
            own = (name for name, one in model.kernel.items() if one is model.base(root))
            fields |= dict.fromkeys(own, (self, root, Type()))
        return fields | {"turns": (self.state, "turns", NUMBER)}

    def field_of(self, table: Table, row: int, name: str) -> Field | None:
        if slot := table.changing.get(name):
            return getattr(self.state.table, table.name)[row], name, slot.type
        if not (slot := table.given.get(name)):
            return None
        if table.is_seats:
            return getattr(self.rules, name), row, slot.type
        return getattr(self.rules, table.name)[row], name, slot.type

    def get(self, holder: Any, key: Any, kind: Type) -> Any:
        if holder is None:
            return self.value(kind, None)
        held = holder[key] if isinstance(key, int) else getattr(holder, key)
        if kind is NUMBER:
            return held
        if isinstance(kind, Slice):
            return [
                self.value(kind.array.element, one)
                for one in held[: getattr(holder, f"{key}_count")]
            ]
        return self.value(kind, held)

    def number(self, kind: Type, value: Any) -> int:
        if isinstance(kind, Member) and isinstance(value, str):
            return list(self.names[kind.table.name]).index(value)
        if isinstance(value, flow.Move):
            own = self.program.actions.of_move(type(value))
            pairs = zip(own.arguments, own.fields, strict=True)
            parts = [Const(self.number(one.type, getattr(value, name))) for one, name in pairs]
            return int(own.encoded(parts).value)  # type: ignore[attr-defined]
        return getattr(kind, "none", 0) if value is None else int(value)

    def set(self, holder: Any, key: Any, kind: Type, value: Any) -> None:
        if isinstance(kind, Scalar):
            number = self.number(kind, value)
            holder.__setitem__(key, number) if isinstance(key, int) else setattr(
                holder, key, number
            )
            return
        held = holder[key] if isinstance(key, int) else getattr(holder, key)
        if isinstance(kind, List) and kind.element:
            items = getattr(kind.element, "items", None)
            pairs = [
                zip(items, one, strict=True) if items else [(kind.element, one)] for one in value
            ]
            numbers = [self.number(*pair) for own in pairs for pair in own]
            held.size, held.items[: len(numbers)] = len(pairs), numbers
        elif isinstance(kind, Struct) and kind.cls is flow.Amounts:
            held.count = len(amounts := dict(value))
            for part, pair in zip(held.parts, amounts.items(), strict=False):
                part.kind, part.amount = pair
        elif isinstance(kind, Slice):
            setattr(holder, f"{key}_count", len(value := list(value)))
            self.set(holder, key, kind.array, value)
        elif isinstance(kind, Array):
            for place, one in value.items() if hasattr(value, "items") else enumerate(value):
                self.set(held, self.number(kind.key or NUMBER, place), kind.element, one)
        elif isinstance(kind, Struct) and issubclass(kind.cls, flow.Pile):
            table = storage.table_of(kind)
            self._arrange(held, table, [self.number(Member(table), one) for one in value])
        else:
            raise TypeError(f"{key} is {kind}: set what it holds")

    def _arrange(self, pile: Any, table: Table, cards: list[int]) -> None:
        """Its cards go back to the box, and these come from there, the top one first."""
        stock = getattr(self.state.table, f"_stock_{table.name}")
        for card, change in [*((one, -1) for one in cards_in(pile)), *((one, 1) for one in cards)]:
            stock.made[card] += change
            if hasattr(pile, "_tally"):
                pile._tally[card] += change
        stock.size, pile._size = stock.size + len(cards) - pile._size, len(cards)
        laid = cards[::-1] if hasattr(pile, "_order") and len(cards) <= len(pile._order) else []
        if hasattr(pile, "_order"):
            pile._laid, pile._under, pile._order[: len(laid)] = len(laid), 0, laid
        if hasattr(pile, "_counts"):
            pile._counts[:] = [0 if laid else cards.count(card) for card in range(table.room)]
        if hasattr(pile, "_shown"):
            pile._shown[:] = [0] * table.room
        for seat, known in enumerate(getattr(pile, "_seats", ())):
            if hasattr(known, "known"):
                known.known[:] = [0] * table.room
            if hasattr(known, "noted"):
                known.noted[: len(laid)] = [
                    (card + 1) * (pile._viewers >> seat & 1) for card in laid
                ]


@cache
def _word(words: Any, number: int) -> Any:
    return words(number)


_SCALARS: dict[type, Callable[[Views, Any, int], Any]] = {
    Number: lambda _views, _kind, held: held,
    Flag: lambda _views, _kind, held: bool(held),
    Member: lambda views, kind, held: views._member(kind.table, held),
    Id: lambda views, kind, held: views.ids[kind.table.name][held],
    Word: lambda _views, kind, held: _word(kind.words, held),
    Text: lambda views, _kind, held: views.program.texts[held],
    AnyMove: Views._move,
}


def cards_in(pile: Any) -> list[int]:
    """From the top."""
    bag = [card for card, copies in enumerate(getattr(pile, "_counts", ())) for _ in range(copies)]
    if not hasattr(pile, "_order"):
        return bag
    laid, under = pile._order[: pile._laid], pile._under
    return [*reversed(laid[under:]), *bag, *reversed(laid[:under])]


class ObjectView:
    """Its fields can be read and set, and the methods of its class that only look can be called."""

    def __init__(
        self, views: Views, cls: type, fields: dict[str, Field], record: Any = None
    ) -> None:
        vars(self).update(_views=views, _cls=cls, _fields=fields, _record=record)

    def _field(self, name: str) -> Field | None:
        if self._record is None:
            self._views.before_reading(None, 0, name)
        return self._fields.get(name)  # type: ignore[no-any-return]

    def __getattr__(self, name: str) -> Any:
        if found := self._field(name):
            return self._views.get(*found)
        own = _of_class(self._cls, name)
        return own.__get__(self) if hasattr(own, "__get__") else own

    def __setattr__(self, name: str, value: Any) -> None:
        if not (found := self._field(name)):
            raise AttributeError(f"{self._cls.__name__} has no field {name}")
        self._views.set(*found, value)

    def __dir__(self) -> list[str]:
        return [name for name in self._fields if not name.startswith("_")]

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in dir(self))
        return f"{self._cls.__name__}({fields})"


_of_class = cache(inspect.getattr_static)


class MemberView(int, ObjectView):
    """A player or a row. It is also its position, which is all that translated code uses."""

    @cached_property
    def _given(self) -> Any:
        return getattr(self._views.rules, self._table.name)[self]

    @cached_property
    def _changing(self) -> Any:
        return getattr(self._views.state.table, self._table.name)[self]

    def _field(self, name: str) -> Field | None:
        if name not in self._found:
            self._views.before_reading(self._table, int(self), name)
            self._found[name] = self._views.field_of(self._table, int(self), name)
        return self._found[name]  # type: ignore[no-any-return]

    @property
    def _fields(self) -> list[str]:
        return [*self._table.given, *self._table.changing]

    @cached_property
    def _cls(self) -> Any:
        special = getattr(self._table.cls, "_special", ())
        own = (one for one in special if getattr(self, one._column) in one._values)
        return next(own, self._table.cls)

    def __getattr__(self, name: str) -> Any:
        table = self._table
        if found := self._field(name):
            return self._views.get(*found)
        if table.is_seats and name in _AROUND:
            return self._around(name)
        if table.is_seats and name in ("seat", "name", "is_to_move"):
            is_to_move = name == "is_to_move" and self._views.state.progress.mover == self
            return {"seat": int(self), "name": f"Seat {self + 1}"}.get(name, is_to_move)
        if name in ("id", "name"):
            row = self._views.ids[table.name][self]
            return row if name == "id" else self._views.names[table.name][row]
        return super().__getattr__(name)

    def _around(self, name: str) -> Any:
        """What `Seat` works out with the translator's help."""
        players = self._views.value(Members(self._table), None)
        others = [one for one in players[self + 1 :] + players[:self] if not one._has_lost]
        team = [one for one in others if one._team == self._team]
        rivals, ends = [one for one in others if one not in team], others or [self]
        return dict(
            zip(_AROUND, (self._has_lost, ends[0], ends[-1], others, team, rivals), strict=True)
        )[name]

    __setattr__ = ObjectView.__setattr__
    __dir__ = ObjectView.__dir__

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        own: Any = self._cls.__str__
        return str(self.name if own is object.__str__ else own(self))

    __str__ = __repr__


@cache
def _with_properties(table: Table) -> type[MemberView]:
    """Wording reads thousands of fields a position, and `__getattr__` is the slow way."""

    def reading(holder: str, name: str, kind: Type) -> property:
        held = attrgetter(f"{holder}.{name}")
        if kind == NUMBER:
            return property(held)
        if isinstance(kind, Slice):
            return property(lambda row: row._views.get(getattr(row, holder), name, kind))
        return property(lambda row: row._views.value(kind, held(row)))

    holders = {"_given": {} if table.is_seats else table.given, "_changing": table.changing}
    fields = {
        name: reading(holder, name, slot.type)
        for holder, slots in holders.items()
        for name, slot in slots.items()
    }
    return type(MemberView.__name__, (MemberView,), fields)


class PileView(list[Any]):
    """A card that the state does not show is None."""

    _record: Any

    @property
    def kinds(self) -> list[Any]:
        return sorted(set(self))


class RowsView(list[Any]):
    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return {row.id: row for row in self}[key]
        return super().__getitem__(key)


class ArrayView:
    def __init__(self, views: Views, kind: Array, held: Any) -> None:
        self._views, self._kind, self._held = views, kind, held
        self._record = held

    def keys(self) -> list[Any]:
        key = self._kind.key
        if isinstance(key, Member):
            return list(self._views.value(Members(key.table), None))
        return list(key.words if isinstance(key, Word) else range(len(self._held)))

    def values(self) -> list[Any]:
        return [value for _, value in self.items()]

    def items(self) -> list[tuple[Any, Any]]:
        value, element, held = self._views.value, self._kind.element, self._held
        return [(key, value(element, held[key])) for key in self.keys()]

    def _place(self, key: Any) -> int:
        if not self._kind.key:
            return range(len(self._held))[int(key)]
        return key if isinstance(key, int) else self._views.number(self._kind.key, key)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice):
            return self.values()[key]
        return self._views.get(self._held, self._place(key), self._kind.element)

    def __setitem__(self, key: Any, value: Any) -> None:
        self._views.set(self._held, self._place(key), self._kind.element, value)

    def __iter__(self) -> Any:
        return iter(self.keys() if self._kind.key else self.values())

    def __len__(self) -> int:
        return len(self.keys() if self._kind.key else self._held)

    def __eq__(self, other: object) -> bool:
        return (dict(self.items()) if self._kind.key else self.values()) == other

    def __repr__(self) -> str:
        return repr(dict(self.items()) if self._kind.key else self.values())
