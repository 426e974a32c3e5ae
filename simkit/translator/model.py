"""What a game's classes declare."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, TypeVar, Union, get_args, get_origin, get_type_hints

import numpy as np

from simkit import flow
from simkit import kernel as k
from simkit.flow.boards import MOST_NEIGHBOURS
from simkit.flow.classes import Cards, Mark
from simkit.kernel.records import OR_NONE, Default

from . import storage
from .mistakes import Line, Mistake
from .types import (
    FLAG,
    NUMBER,
    WIDTHS,
    AnyMove,
    List,
    Member,
    Named,
    Number,
    Scalar,
    Slice,
    Slot,
    Struct,
    Table,
    Tuple,
    Type,
    Word,
    amounts_of,
    array_of,
    bytes_for,
    of_record,
    record_class,
)

LIST_ROOM, MOST_ROWS = 32, 2000
_FIELDS = "A field holds an int, a bool, a word, a row, a player, a pile, a Part, a list or a dict."
_KERNEL_BASES = {"state": k.GameState, "rules": k.GameRules, "ledger": k.GameLedger}
_UNSET = object()


def is_a(kind: Any, *bases: type) -> bool:
    return isinstance(kind, type) and issubclass(kind, bases)


@dataclass(frozen=True)
class Declared:
    """An annotation, with its marks and its None taken off."""

    kind: Any
    marks: tuple[Any, ...] = ()
    is_optional: bool = False

    @classmethod
    def of(cls, hint: Any) -> "Declared":
        if get_origin(hint) is Annotated:
            inner = cls.of(get_args(hint)[0])
            return cls(inner.kind, (*inner.marks, *get_args(hint)[1:]), inner.is_optional)
        if get_origin(hint) in (Union, UnionType) and NoneType in get_args(hint):
            rest = tuple(one for one in get_args(hint) if one is not NoneType)
            inner = cls.of(Union[rest])  # noqa: UP007
            return cls(inner.kind, inner.marks, True)
        return cls(hint)

    def mark(self, kind: type) -> Any:
        return next((one for one in self.marks if isinstance(one, kind)), None)


@dataclass
class Model:
    """`facilities` are those that the rules have turned out to need."""

    game: type
    seats: int
    facilities: frozenset[tuple[str, str]]
    line_of: Callable[[Any, str], Line | None]
    tables: dict[str, Table] = field(default_factory=dict)
    given: dict[str, Slot] = field(default_factory=dict)
    changing: dict[str, Slot] = field(default_factory=dict)
    kernel: dict[str, type[k.Record]] = field(default_factory=dict)
    """The fields that are the kernel's own state, rules or ledger, each with its record."""
    traits: dict[tuple[Table | None, str], Named] = field(default_factory=dict)
    referring: dict[tuple[Table, str], tuple[Table, str]] = field(default_factory=dict)
    """For each `Referring` field, the table and the column that it follows."""
    seen_by: dict[Struct, flow.SeenBy] = field(default_factory=dict)
    streams: list[int] = field(default_factory=list)
    """Those that piles are marked with."""
    derived: dict[tuple[Table | None, str], Callable[..., Any]] = field(default_factory=dict)
    _structs: dict[Any, Struct] = field(default_factory=dict)
    _within: list[type] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.players = Table("players", self._player_class(), self.seats)
        fields = dict(self.fields(self.game))
        for name, declared in fields.items():
            if get_origin(declared.kind) is flow.Rows:
                self._add_table(name, get_args(declared.kind)[0])
                self.tables[name].joins = getattr(declared.mark(flow.Joining), "tables", ())
        self._require_sound_joins()
        for name, declared in fields.items():
            if any(is_a(declared.kind, base) for base in _KERNEL_BASES.values()):
                self.kernel[name] = declared.kind
            elif name not in (*self.tables, "players", "turns"):
                self._add(self.game, name, declared, None)
        for table in (self.players, *self.tables.values()):
            for name, declared in self.fields(table.cls):
                if name not in ("seat" if table.is_seats else "id", "name" * (not table.is_seats)):
                    self._add(table.cls, name, declared, table)
            if is_a(table.cls, flow.Place) and not is_a(table.cls, flow.Square, flow.Space):
                borders = Annotated[list[table.cls], flow.Room(MOST_NEIGHBOURS)]  # type: ignore[name-defined]
                table.given["borders"] = self._given(Declared.of(borders), [])
        for holder in (None, *self.tables.values()):
            self._add_derived(holder)

    def _require_sound_joins(self) -> None:
        for table in self.tables.values():
            parts = [self.tables.get(name) for name in table.joins]
            if not all(parts) or sum(one.room for one in parts if one) > table.room:
                cause = f"{table.name} must join tables of the game, and have room for them all."
                raise Mistake(self.line_of(self.game, table.name), cause, "Check both.")

    def _add_derived(self, table: Table | None) -> None:
        cls = table.cls if table else self.game
        for name, one in inspect.getmembers_static(cls, lambda it: isinstance(it, flow.derived)):
            hint = get_type_hints(one.function, include_extras=True).get("return")
            try:
                slot = self._written(Declared.of(hint))
            except Mistake as mistake:
                cause = f"{name} must say what it returns, and data must be able to hold that."
                raise Mistake(self.line_of(one.function, ""), cause, mistake.cure) from None
            (table or self).given[name] = replace(slot, hint=Annotated[slot.hint, k.DERIVED])
            self.derived[table, name] = one.function

    def _player_class(self) -> type:
        for ancestor in self.game.__mro__:
            for base in vars(ancestor).get("__orig_bases__", ()):
                if get_origin(base) is flow.Game and not isinstance(get_args(base)[0], TypeVar):
                    player: type = get_args(base)[0]
                    if is_a(player, flow.Seat):
                        return player
        cure = f"Write class {self.game.__name__}(Game[Player]), after class Player(Seat)."
        raise Mistake(self.line_of(self.game, ""), "The game must name its class of players.", cure)

    def _add_table(self, name: str, cls: Any) -> None:
        if not is_a(cls, flow.Row):
            cause = f"The rows of {name} are not of a Row."
            raise Mistake(self.line_of(self.game, name), cause, "Extend Row in their class.")
        if other := self.table_of(cls):
            cause = f"{name} and {other.name} both have rows of {cls.__name__}."
            cure = f"Give one a class of its own, extending {cls.__name__}."
            raise Mistake(self.line_of(self.game, name), cause, cure)
        most = 255 if is_a(cls, flow.Place) else MOST_ROWS
        if not isinstance(cls._room, int) or not 0 < cls._room <= most:
            cause = f"{cls.__name__} cannot have room for {cls._room} rows."
            raise Mistake(self.line_of(cls, ""), cause, f"Give a room from 1 to {most:,}.")
        self.tables[name] = Table(name, cls, cls._room)

    def table_of(self, cls: Any) -> Table | None:
        return next((one for one in (self.players, *self.tables.values()) if one.cls is cls), None)

    def base(self, root: str) -> type[k.Record]:
        """The record that the game's state, rules or ledger extends."""
        base = _KERNEL_BASES[root]
        return next((one for one in self.kernel.values() if issubclass(one, base)), base)

    def fields(self, cls: type) -> Iterator[tuple[str, Declared]]:
        try:
            hints = get_type_hints(cls, include_extras=True)
        except (NameError, TypeError) as error:
            cause = f"The fields of {cls.__name__} cannot be read: {error}."
            raise Mistake(self.line_of(cls, ""), cause, "Check the names in them.") from None
        for name, value in vars(cls).items():
            if isinstance(value, list | dict | set) and not name.startswith("_"):
                cure = "Give it a type and no value, as in `queue: list[int]`. It starts empty."
                raise Mistake(self.line_of(cls, name), f"{name} cannot be given a list here.", cure)
        for name, hint in hints.items():
            if get_origin(hint) is not ClassVar:
                yield name, Declared.of(hint)

    def _add(self, cls: type, name: str, declared: Declared, table: Table | None) -> None:
        holder = table or self
        start = inspect.getattr_static(cls, name, _UNSET)
        start = _UNSET if isinstance(start, property) else start
        is_column = table is not None and not table.is_seats and Mark.CHANGING not in declared.marks
        is_column &= not is_a(get_origin(declared.kind), Cards, flow.Secret)
        try:
            if Mark.REFERRING in declared.marks:
                holder.given[name] = self._referring(declared, table, name)
            elif Mark.GIVEN in declared.marks or is_column:
                holder.given[name] = self._given(declared, start)
            else:
                holder.changing[name] = self._changing(declared, table is self.players, start)
            if Mark.TRAIT in declared.marks:
                held = holder.changing[name].type if name in holder.changing else None
                if not isinstance(held, Word | Member) or held == Member(self.players):
                    raise Mistake(
                        None, "it is no row or word.", "A Trait is a player's or the game's."
                    )
                self.traits[table, name] = held
        except Mistake as mistake:
            if mistake.line:
                raise
            cause = f"{cls.__name__}.{name} cannot be a field: {mistake.cause}"
            raise Mistake(self.line_of(cls, name), cause, mistake.cure) from None

    def scalar(self, declared: Declared) -> Scalar | None:
        kind = declared.kind
        if kind is int or (kind is bool and declared.is_optional):
            return Number(declared.is_optional)
        if kind is bool:
            return FLAG
        if is_a(kind, k.Words):
            return Word(kind, declared.is_optional)
        if is_a(kind, flow.Row, flow.Seat):
            if table := self.table_of(kind):
                return Member(table)
            cause = f"the game has no table of {kind.__name__}."
            raise Mistake(None, cause, f"Add a field such as `things: Rows[{kind.__name__}]`.")
        members = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
        is_move = all(is_a(one, flow.Move) and one is not flow.Move for one in members)
        return AnyMove(frozenset(members), declared.is_optional) if is_move else None

    def _key(self, hint: Any) -> tuple[Type, Any]:
        match self.scalar(Declared.of(hint)):
            case Word(words) as key:
                return key, words
            case Member(table) as key:
                return key, length_of(table)
        cure = "Its keys must be rows, words or players. For numbers, use a list."
        raise Mistake(None, "a dict cannot have such keys.", cure)

    def _changing(self, declared: Declared, is_owned: bool, start: Any = _UNSET) -> Slot:
        slot, stream = self._stored(declared, is_owned, start), declared.mark(flow.Stream)
        if stream:
            self.streams.append(int(stream.number))
        if mark := _secret_in(declared):
            who = "owner" if mark.owner_knows else "nobody"
            slot = replace(slot, hint=Annotated[slot.hint, mark], secret=who)
        is_quiet = Mark.QUIET in declared.marks
        return replace(slot, is_quiet=is_quiet, stream=int(stream.number) if stream else None)

    def _stored(self, declared: Declared, is_owned: bool, start: Any) -> Slot:
        kind, origin = declared.kind, get_origin(declared.kind)
        if scalar := self.scalar(declared):
            return _scalar_slot(scalar, declared, start)
        if is_a(kind, k.Record):
            return Slot(of_record(kind), kind)
        if origin is flow.Amounts:
            return self._written(declared)
        if origin is dict:
            key, length = self._key(get_args(kind)[0])
            inner = self._changing(Declared.of(get_args(kind)[1]), is_owned)
            hint = Annotated[list[inner.hint], length]  # type: ignore[name-defined]
            return Slot(array_of(inner.type, hint, key), hint, start=inner.start)
        if origin is list:
            return self._list(declared, is_owned)
        struct = self._struct(declared, is_owned)
        return Slot(struct, struct.hint)

    def _list(self, declared: Declared, is_owned: bool) -> Slot:
        element = Declared.of(get_args(declared.kind)[0])
        if length := declared.mark(int):
            inner = self._changing(element, is_owned)
            hint = Annotated[list[inner.hint], length]  # type: ignore[name-defined]
            return Slot(array_of(inner.type, hint), hint, start=inner.start)
        held = self.held(element)
        if held is None:
            cure = "For a fixed number of them, write Annotated[list[...], 4]."
            raise Mistake(
                None, "a list that grows holds only numbers, words, rows or players.", cure
            )
        is_tuple = isinstance(held, Tuple)
        parts = [*map(Declared.of, get_args(element.kind))] if is_tuple else [element]
        widths = (Declared.of(_width(self.scalar(one) or NUMBER, one)) for one in parts)
        size = max(np.dtype(one.marks[0]).itemsize for one in widths)
        room = (declared.mark(flow.Room) or flow.Room(LIST_ROOM)).size
        kind = List(held, room, size=min(size, 4))
        return Slot(kind, kind.shape.record)

    def held(self, element: Declared) -> Type | None:
        """What a growing list can hold."""
        if get_origin(element.kind) is tuple:
            items = [self.scalar(Declared.of(one)) for one in get_args(element.kind)]
            return Tuple(tuple(filter(None, items))) if all(items) else None
        return self.scalar(element)

    def _struct(self, declared: Declared, is_owned: bool) -> Struct:
        kind, origin = declared.kind, get_origin(declared.kind)
        if is_a(origin, Cards):
            return self._pile(declared, is_owned)
        if origin is flow.Secret and (held := self.scalar(Declared.of(get_args(kind)[0]))):
            key: Any = held, is_owned
            return self._structs.setdefault(key, storage.secret_type(held, is_owned))
        if is_a(kind, Cards, flow.Secret, flow.Rows, list, dict):
            example = f"{kind.__name__}[{'int' if kind in (list, flow.Secret) else 'Card'}]"
            raise Mistake(None, "it does not say what it holds.", f"Write {example}, say.")
        if kind in (float, str):
            cure = "Use an int (per cent, say)." if kind is float else "Use a class of Words."
            raise Mistake(None, f"play has no {kind.__name__}.", cure)
        if not is_a(kind, flow.Part) or kind in self._within:
            raise Mistake(None, "the state cannot hold such a thing.", _FIELDS)
        if (kind, is_owned) not in self._structs:
            self._within.append(kind)
            slots = {
                name: self._changing(one, is_owned, getattr(kind, name, _UNSET))
                for name, one in self.fields(kind)
            }
            self._structs[self._within.pop(), is_owned] = Struct(kind, slots, f"a {kind.__name__}")
        return self._structs[kind, is_owned]

    def _pile(self, declared: Declared, is_owned: bool) -> Struct:
        cls: Any = get_origin(declared.kind)
        held = self.scalar(Declared.of(get_args(declared.kind)[0]))
        if not isinstance(held, Member) or held.table.is_seats:
            raise Mistake(None, "a pile holds rows of a table.", "For anything else, use a list.")
        if is_a(cls, flow.Hand) and not is_owned:
            cure = "Use a Deck, which nobody sees, or a Pile, which everyone does."
            raise Mistake(None, "a Hand is a player's.", cure)
        table, ordered = held.table, declared.mark(flow.Ordered)
        order = ordered.room if ordered else 0
        if is_a(cls, flow.Deck) and ("order", table.name) in self.facilities:
            order = order or storage.DECK_ORDER
        seen_by = declared.mark(flow.SeenBy) or flow.SeenBy.OWNER
        key = cls, table, order, seen_by
        if key not in self._structs:
            remembers = bool(self.facilities & {("memory", table.name), ("order", table.name)})
            pile = storage.pile_type(cls, table, self.seats, order, remembers, seen_by)
            self._structs[key], self.seen_by[pile] = pile, seen_by
        return self._structs[key]

    def _referring(self, declared: Declared, table: Table | None, name: str) -> Slot:
        other = self.table_of(get_args(declared.kind)[0])
        columns = (
            [key for key, one in self.fields(other.cls) if table and one.kind is table.cls]
            if other
            else []
        )
        if not (table and other) or len(columns) != 1 or table.is_seats:
            cure = "Use it in a Row, for rows that have exactly one column of that class."
            raise Mistake(None, "nothing refers to it.", cure)
        self.referring[table, name] = other, columns[0]
        hint = Annotated[list[k.Int16], other.room, k.DERIVED]
        return Slot(Slice(replace(array_of(Member(other), hint), is_data=True)), hint)

    def _given(self, declared: Declared, start: Any) -> Slot:
        """Its hint says how the data writes it."""
        slot = self._written(declared)
        if start is _UNSET:
            return slot
        written = start.word if isinstance(start, k.Words) else "none" if start is None else start
        return Slot(slot.type, Annotated[slot.hint, Default(written)])

    def _written(self, declared: Declared) -> Slot:
        kind, origin = declared.kind, get_origin(declared.kind)
        match self.scalar(declared):
            case Number(False):
                return Slot(NUMBER, _width(NUMBER, declared))
            case Word(words) as word:
                return Slot(word, Annotated[k.Int16, words, *[OR_NONE] * word.is_optional])
            case Member(table) as row if not table.is_seats:
                return Slot(row, Annotated[k.Int16, k.RowOf(table.name, declared.is_optional)])
            case held if held == FLAG:
                return Slot(FLAG, k.Flag)
        if origin is flow.Amounts:
            return Slot(amounts_of(get_args(kind)[0]), Annotated[k.Amounts, get_args(kind)[0]])
        if is_a(kind, k.Record):
            hint = Annotated[kind, *marks] if (marks := _kernel_marks(declared)) else kind
            own = next((one for one in marks if is_a(one, k.Words)), None)
            is_amounts = kind is k.Amounts and own
            return Slot(amounts_of(own) if is_amounts else of_record(kind), hint)
        if is_a(kind, flow.Part):
            group = self._group(kind)
            return Slot(group, group.hint)
        if origin in (list, dict):
            return self._written_list(declared)
        if kind in (float, str):
            cure = "Use an int (per cent, say)." if kind is float else "Use a class of Words."
            raise Mistake(None, f"play has no {kind.__name__}.", cure)
        cure = "The data gives an int, a bool, a word, a row, or a list or dict of those."
        raise Mistake(None, "the data cannot give such a thing.", cure)

    def _group(self, cls: Any) -> Struct:
        if (cls, None) not in self._structs:
            slots = {
                name: self._given(one, getattr(cls, name, _UNSET)) for name, one in self.fields(cls)
            }
            record = record_class(cls.__name__, storage.columns_of(slots))
            self._structs[cls, None] = Struct(cls, slots, f"a {cls.__name__}", laid_out=record)
        return self._structs[cls, None]

    def _written_list(self, declared: Declared) -> Slot:
        *keys, element = get_args(declared.kind)
        inner = self._written(Declared.of(element))
        if isinstance(inner.type, Slice):
            cure = "Give the inner lists one length, as Annotated[list[int], 3]."
            raise Mistake(None, "a list of lists cannot vary in both lengths.", cure)
        key, length = self._key(keys[0]) if keys else (None, declared.mark(int))
        room = length or (declared.mark(flow.Room) or flow.Room(LIST_ROOM)).size
        hint = Annotated[list[inner.hint], room]  # type: ignore[name-defined]
        array = replace(array_of(inner.type, hint, key), is_data=True)
        return Slot(array if length else Slice(array), hint)


def _kernel_marks(declared: Declared) -> list[Any]:
    return [one for one in declared.marks if not isinstance(one, Mark)]


def length_of(table: Table) -> k.Seats | k.Rows | int:
    if table.joins:
        return table.room
    return k.Seats(table.room) if table.is_seats else k.Rows(table.name, table.room)


def _secret_in(declared: Declared) -> Any:
    """A list or a dictionary is secret as a whole."""
    inner = get_args(declared.kind)[-1:] if get_origin(declared.kind) in (list, dict) else ()
    return declared.mark(k.Secret) or next((_secret_in(Declared.of(one)) for one in inner), None)


def _width(scalar: Scalar, declared: Declared) -> Any:
    own = [one for one in declared.marks if is_a(one, np.integer)]
    if scalar == FLAG:
        return k.Flag
    return Annotated[int, own[0]] if own and not declared.is_optional else WIDTHS[bytes_for(scalar)]


def _scalar_slot(scalar: Scalar, declared: Declared, start: Any) -> Slot:
    can_be_none = isinstance(scalar, Named) or declared.is_optional
    if start is _UNSET:
        start = (
            None if can_be_none and (declared.is_optional or not isinstance(scalar, Word)) else 0
        )
    elif not (isinstance(start, int) and abs(start) < 2**31) and not (
        start is None and can_be_none
    ):
        raise Mistake(None, f"it cannot start at {start!r}.", "Set it in the rules instead.")
    return Slot(
        scalar, _width(scalar, declared), start=scalar.none if start is None else int(start)
    )
