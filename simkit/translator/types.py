"""What kinds of thing a rule can hold, and how each is made of plain numbers and addresses."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Annotated, Any

from simkit import flow, kernel
from simkit.kernel import Int8, Int16, Int32, Record, Secret, Words
from simkit.kernel.records import Shape, shape_of

from .ir import Const, Expr, Rep

ROOM = 128
"""Of a list that a rule makes."""
NO_NUMBER = -(2**31)
"""None, where a number could be. For anything else it is -1."""
WIDTHS: dict[int, Any] = {1: Int8, 2: Int16, 4: Int32}


class Type:
    noun = "something"

    @property
    def reps(self) -> tuple[Rep, ...]:
        return ()

    def __str__(self) -> str:
        return self.noun


@dataclass(frozen=True)
class Value:
    type: Type
    parts: tuple[Expr, ...] = ()
    is_new: bool = False
    """A list that nothing else holds yet."""

    @property
    def expr(self) -> Expr:
        return self.parts[0]


class Scalar(Type):
    none = -1

    @property
    def reps(self) -> tuple[Rep, ...]:
        return ("int",)


@dataclass(frozen=True)
class Number(Scalar):
    is_optional: bool = False
    none = NO_NUMBER

    def __str__(self) -> str:
        return "a number" + " or None" * self.is_optional


@dataclass(frozen=True)
class Flag(Scalar):
    noun = "a truth value"


@dataclass(frozen=True)
class Fraction(Type):
    noun = "a fraction"

    @property
    def reps(self) -> tuple[Rep, ...]:
        return ("float",)


NUMBER, FLAG, FRACTION = Number(), Flag(), Fraction()


class Named(Scalar):
    """One of several things, held as its position. A row or a player may always be None."""


@dataclass(eq=False)
class Table:
    """Rows, or the players, whose fields lie partly in the data and partly in the state."""

    name: str
    cls: type
    room: int
    given: dict[str, "Slot"] = field(default_factory=dict)
    changing: dict[str, "Slot"] = field(default_factory=dict)
    joins: tuple[str, ...] = ()
    """The tables that it is made of. It is then no part of the data."""

    @property
    def is_seats(self) -> bool:
        return self.name == "players"


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


@dataclass(frozen=True)
class Member(Named):
    """A row or a player."""

    table: Table

    def __str__(self) -> str:
        return with_article(self.table.cls.__name__)


@dataclass(frozen=True)
class Id(Named):
    table: Table

    def __str__(self) -> str:
        return f"the id of {Member(self.table)}"


@dataclass(frozen=True)
class Word(Named):
    words: type[Words]
    is_optional: bool = False

    def __str__(self) -> str:
        return with_article(self.words.__name__)


@dataclass(frozen=True)
class Text(Named):
    """One of a few fixed texts."""

    texts: frozenset[str]
    is_optional: bool = False
    noun = "a text that varies"


@dataclass(frozen=True)
class AnyMove(Named):
    """Held as its action."""

    classes: frozenset[type]
    is_optional: bool = False

    def __str__(self) -> str:
        return with_article(" or ".join(sorted(one.__name__ for one in self.classes)))


@dataclass(frozen=True, eq=False)
class Static(Type):
    """Known at load, and so held nowhere: None, a text, a function, a class or a module."""

    value: Any

    def _key(self) -> Any:
        return self.value if isinstance(self.value, str) else id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Static) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> str:
        if self.value is None:
            return "None"
        if isinstance(self.value, str):
            return f'the text "{self.value}"'
        kind = "class" if isinstance(self.value, type) else type(self.value).__name__
        return f"the {kind} {getattr(self.value, '__name__', '')}".strip()


NONE, UNSET = Value(Static(None)), Value(Static(...))


@dataclass(frozen=True)
class TheGame(Type):
    noun = "the game"


@dataclass(frozen=True)
class Members(Type):
    """A whole table, or all the players."""

    table: Table

    def __str__(self) -> str:
        return "the players" if self.table.is_seats else f"the table {self.table.name}"


@dataclass(frozen=True)
class Tuple(Type):
    items: tuple[Type, ...]

    @property
    def reps(self) -> tuple[Rep, ...]:
        return tuple(rep for item in self.items for rep in item.reps)

    def __str__(self) -> str:
        return f"a tuple of {len(self.items)}"


@dataclass(frozen=True)
class Phrase(Tuple):
    """Text that is made in play, which only a replay can use."""

    def __str__(self) -> str:
        return "a text that is made in play"


@dataclass(frozen=True)
class Maybe(Type):
    """A tuple or None. Its last part says whether it is there."""

    held: Tuple

    @property
    def reps(self) -> tuple[Rep, ...]:
        return *self.held.reps, "int"

    def __str__(self) -> str:
        return f"{self.held} or None"


@dataclass(frozen=True)
class Range(Type):
    step: int
    noun = "a range"

    @property
    def reps(self) -> tuple[Rep, ...]:
        return "int", "int"


@dataclass(frozen=True, eq=False)
class Deferred(Type):
    """Code that becomes part of whatever uses it, with the variables of where it was written."""

    noun: str = field()
    call: Callable[..., Value] | None = None
    iterate: Callable[[Callable[[Value], None]], None] | None = None
    evaluate: Callable[[], Value] | None = None
    is_listed: bool = False
    """It can be used as a list, though none is made."""


@dataclass(frozen=True)
class Slot:
    """A field: what it holds, and how the kernel declares it."""

    type: Type
    hint: Any
    secret: str | None = None
    start: Any = None
    is_quiet: bool = False
    stream: int | None = None

    @property
    def is_told(self) -> bool:
        return not (self.is_quiet or self.secret)


class InMemory(Type):
    """Held by its address."""

    @property
    def shape(self) -> Shape:
        raise NotImplementedError

    @property
    def reps(self) -> tuple[Rep, ...]:
        return (self.shape,)


@dataclass(eq=False)
class Struct(InMemory):
    cls: type
    """Where its methods are."""
    slots: dict[str, Slot]
    noun: str = field()
    record: type[Record] | None = None
    constants: Mapping[str, Value] = field(default_factory=dict)
    laid_out: type[Record] | None = None
    """For a group of data, whose lists have their counts beside them."""

    @cached_property
    def hint(self) -> type[Record]:
        hints = {name: slot.hint for name, slot in self.slots.items()}
        return self.record or self.laid_out or record_class(self.cls.__name__, hints)

    @property
    def shape(self) -> Shape:
        return shape_of(self.hint)


@dataclass(frozen=True)
class Array(InMemory):
    """Of a fixed length, or with a `key`, a dictionary that has every row, word or player."""

    element: Type
    stored: Shape = field(compare=False)
    layout: Any
    """What makes two alike in memory."""
    key: Type | None = None
    wraps: bool = True
    """Whether a negative index counts from the end, as it does not in the kernel's lists."""
    is_data: bool = False

    @property
    def shape(self) -> Shape:
        return self.stored

    def __str__(self) -> str:
        return "a dictionary" if self.key else "a list"


@dataclass(frozen=True)
class Slice(Type):
    """A list from the data: an array, and how much of it is in use."""

    array: Array
    noun = "a list from the data"

    @property
    def reps(self) -> tuple[Rep, ...]:
        return self.array.shape, "int"


@dataclass(eq=False)
class Cell:
    """What a list that began empty has turned out to hold."""

    type: Type | None
    owner: Any
    """The builder of the function that makes it, which starts again if the type grows."""


@dataclass(frozen=True)
class List(InMemory):
    element: Type | None
    room: int
    cell: Cell | None = None
    size: int | None = field(default=None, kw_only=True)
    """Of each number in bytes, where a field declares it."""
    noun = "a list"

    @property
    def width(self) -> int:
        return max(len(self.element.reps), 1) if self.element else 1

    @property
    def shape(self) -> Shape:
        items = self.element.items if isinstance(self.element, Tuple) else [self.element]
        return shape_of(
            list_record(self.room * self.width, self.size or max(map(bytes_for, items)))
        )


@dataclass(frozen=True)
class Pairs(List):
    """A dictionary that a rule makes: its keys and values, in the order in which they came."""

    is_counter: bool = False
    noun = "a dictionary"


@cache
def list_record(numbers: int, size: int) -> Any:
    """Of numbers of that many bytes."""
    items = Annotated[list[WIDTHS[size]], numbers]  # type: ignore[valid-type]
    made = record_class("List", {"size": Int32 if size > 1 else Int16, "items": items})
    made.made_of = numbers, size
    return made


def bytes_for(kind: Type | None) -> int:
    """A small state is quick to copy."""
    if isinstance(kind, Member | Word):
        values = [kind.table.room] if isinstance(kind, Member) else kind.words
        return next((size for size in (1, 2) if max(map(abs, values)) < 1 << 8 * size - 1), 4)
    return 1 if kind == FLAG else 4


def record_class(name: str, hints: Mapping[str, Any], base: type[Record] = Record) -> Any:
    return type(
        name,
        (base,),
        {"__annotations__": dict(hints) or {"_nothing": Int8} if base is Record else dict(hints)},
    )


def array_of(element: Type, hint: Any, key: Type | None = None, wraps: bool = True) -> Array:
    shape = shape_of(record_class("Holder", {"items": hint})).fields[0].shape
    return Array(element, shape, shape.dtype, key, wraps)


def of_record(record: Any) -> Struct:
    """A record of the kernel's, whose fields are plain numbers."""
    return _of_record(record)


@cache
def _of_record(record: Any) -> Struct:
    slots = {}
    for one in shape_of(record).fields:
        mark = one.shape.mark(Secret)
        secret = None if mark is None else "owner" if mark.owner_knows else "nobody"
        slots[one.name] = Slot(of_shape(one.shape), None, secret)
    return Struct(record, slots, with_article(record.__name__), record)


@cache
def amounts_of(words: Any) -> Struct:
    plain = of_record(kernel.Amounts)
    return replace(plain, cls=flow.Amounts, constants={"_words": static(words)})


def of_shape(shape: Shape) -> Type:
    if shape.record is not None:
        return of_record(shape.record)
    if shape.element is not None:
        return Array(of_shape(shape.element), shape, (shape.dtype, shape.indexed_by), wraps=False)
    return FLAG if shape.dtype.kind == "b" else NUMBER


def number(value: int | Expr) -> Value:
    return Value(NUMBER, (value if isinstance(value, Expr) else Const(value),))


def flag(value: bool | Expr) -> Value:
    return Value(FLAG, (value if isinstance(value, Expr) else Const(int(value)),))


def static(value: Any) -> Value:
    return Value(Static(value))


def tuple_of(values: list[Value]) -> Value:
    parts = tuple(part for value in values for part in value.parts)
    return Value(Tuple(tuple(value.type for value in values)), parts)


def items_of(value: Value) -> list[Value]:
    assert isinstance(value.type, Tuple)
    items, start = [], 0
    for kind in value.type.items:
        items.append(Value(kind, value.parts[start : start + len(kind.reps)]))
        start += len(kind.reps)
    return items


def text_in(kind: Type) -> str | None:
    return kind.value if isinstance(kind, Static) and isinstance(kind.value, str) else None


def _as_text(kind: Type) -> Type:
    text = text_in(kind)
    return kind if text is None else Text(frozenset([text]))


def unify(one: Type, other: Type) -> Type | None:
    """A type for the values of both, if there is one."""
    if one == other:
        return one
    if UNSET.type in (one, other):
        return other if one == UNSET.type else one
    one, other = _as_text(one), _as_text(other)
    return _wider(one, other) or _wider(other, one)


def _wider(one: Type, other: Type) -> Type | None:
    match one, other:
        case Word() | Text() | AnyMove(), Static(None):
            return replace(one, is_optional=True)
        case Word(words, True), Word(theirs) if words is theirs:
            return one
        case Named(), Static(None):
            return one
        case Number() | Flag(), Static(None):
            return Number(is_optional=True)
        case Number(), Flag() | Number(is_optional=False):
            return one
        case Fraction(), Flag() | Number(is_optional=False):
            return one
        case Text(texts), Text(more):
            return Text(texts | more, one.is_optional or other.is_optional)
        case AnyMove(classes), AnyMove(others):
            return AnyMove(classes | others, one.is_optional or other.is_optional)
    return _wider_holder(one, other)


def _wider_holder(one: Type, other: Type) -> Type | None:
    match one, other:
        case Tuple(items), Tuple(theirs) if len(items) == len(theirs):
            joined = [kind for pair in zip(items, theirs, strict=True) if (kind := unify(*pair))]
            return Tuple(tuple(joined)) if len(joined) == len(items) else None
        case Tuple(), Static(None):
            return Maybe(one)
        case Maybe(), Static(None):
            return one
        case Maybe(mine), Maybe(Tuple() as theirs_held) | (Tuple() as theirs_held):
            both = unify(mine, theirs_held)
            return Maybe(both) if isinstance(both, Tuple) else None
        case List(), List() if type(one) is not type(other):
            return None
        case List(Type() as element), List():
            held = unify(element, other.element or element)
            return held and replace(one, element=held, room=max(one.room, other.room))
        case List(None), List(None):
            return one
    return None
