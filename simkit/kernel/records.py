"""Typed records: annotated classes, and the memory layout that they describe."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Any, TypeGuard, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

from .words import Words

__all__ = [
    "DERIVED",
    "NO_ROW",
    "Flag",
    "Int8",
    "Int16",
    "Int32",
    "Int64",
    "Record",
    "RowOf",
    "Rows",
    "Seats",
]

Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
Int64 = Annotated[int, np.int64]
Flag = Annotated[bool, np.bool_]
Address = Int64

MAX_PLAYERS = 6

Mark = TypeVar("Mark")


class Record:
    """Fields are annotations: a number, a record, or `Annotated[list[T], length]`.

    A length is a number, a `Words` class, `Seats` or `Rows`. Anything after it is a mark.
    """


@dataclass(frozen=True)
class Seats:
    """The length of a list with an entry for each seat."""

    capacity: int


@dataclass(frozen=True)
class Rows:
    """The length of a list with an entry for each row of a data table."""

    table: str
    capacity: int


@dataclass(frozen=True)
class RowOf:
    """Marks a number as the position of a row in a data table. Data files write the row's id."""

    table: str
    optional: bool = False


@dataclass(frozen=True, eq=False)
class Default:
    """Marks a field of the rules, or of a row, with the value that applies if the data has none.

    It is written as data would write it. Marks differ by identity: `Annotated` keeps one alias for
    equal marks, and 1 equals True.
    """

    value: object


class EachSeat:
    """Marks a counted list by `Seats` that data must fill for every player.

    One value then serves every seat. Without the mark, such a list is as long as data makes it.
    """


class Derived:
    """Marks a field of the rules that no data file fills: the game's `prepare` works it out."""


class OrNone:
    """Marks a word that data may give as `none`, which is -1."""


OR_NONE = OrNone()
DERIVED = Derived()
EACH_SEAT = EachSeat()
NO_ROW = -1


@dataclass(frozen=True)
class Field:
    name: str
    offset: int
    shape: "Shape"


@dataclass(frozen=True, eq=False)
class Shape:
    """One annotation, understood: a number, a record with `fields`, or a list of `element`."""

    dtype: np.dtype[Any]
    marks: tuple[object, ...] = ()
    record: type[Record] | None = None
    fields: tuple[Field, ...] = ()
    element: "Shape | None" = None
    length: int = 0
    indexed_by: object = None

    @property
    def size(self) -> int:
        return self.dtype.itemsize

    @property
    def words(self) -> type[Words] | None:
        """The vocabulary that this number is drawn from."""
        return next((mark for mark in self.marks if _is_words(mark)), None)

    @property
    def choices(self) -> tuple[str, ...]:
        """The words that data may give for this number."""
        words = self.words.words() if self.words else ()
        return (*words, "none") if OR_NONE in self.marks and "none" not in words else words

    def mark(self, kind: type[Mark]) -> Mark | None:
        return next((mark for mark in self.marks if isinstance(mark, kind)), None)

    def field(self, name: str) -> Field | None:
        return next((field for field in self.fields if field.name == name), None)

    def labels(self, row_ids: Callable[[str], Sequence[str]]) -> Sequence[str]:
        """Names for the entries of a list that are in use."""
        if isinstance(self.indexed_by, Rows):
            return row_ids(self.indexed_by.table)
        if _is_words(self.indexed_by):
            return self.indexed_by.words()
        return [str(position + 1) for position in range(self.length)]

    def numbers(
        self, row_ids: Callable[[str], Sequence[str]], path: str = "", offset: int = 0
    ) -> Iterator[Field]:
        """Every single number inside, under its dotted name."""
        prefix = f"{path}." if path else ""
        if self.element is not None:
            for position, label in enumerate(self.labels(row_ids)):
                start = offset + position * self.element.size
                yield from self.element.numbers(row_ids, prefix + label, start)
        elif self.record is not None:
            for field in self.fields:
                yield from field.shape.numbers(row_ids, prefix + field.name, offset + field.offset)
        else:
            yield Field(path, offset, self)


def shape_of(record: type[Record]) -> Shape:
    """Lay a record out as a C compiler would. A base class's fields come first."""
    return _record_shape(cast(Hashable, record))


@cache
def _record_shape(record: Any) -> Shape:
    shapes = {}
    for name, hint in get_type_hints(record, include_extras=True).items():
        try:
            shapes[name] = _shape(hint)
        except TypeError as error:
            raise TypeError(f"{record.__name__}.{name}: {error}") from None
    dtype = np.dtype([(name, shape.dtype) for name, shape in shapes.items()], align=True)
    places: Any = dtype.fields
    fields = tuple(Field(name, places[name][1], shape) for name, shape in shapes.items())
    return Shape(dtype, record=record, fields=fields)


def _shape(hint: Any) -> Shape:
    inner, *marks = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    if isinstance(inner, type) and issubclass(inner, Record):
        return replace(shape_of(inner), marks=tuple(marks))
    if get_origin(inner) is list and marks:
        return _list_shape(_shape(get_args(inner)[0]), marks[0], tuple(marks[1:]))
    if inner in (int, bool) and marks:
        return Shape(np.dtype(marks[0]), tuple(marks[1:]))
    raise TypeError("use Int8, Int16, Int32, Int64, Flag, a Record or Annotated[list[T], length]")


def _list_shape(element: Shape, indexed_by: Any, marks: tuple[object, ...]) -> Shape:
    if isinstance(indexed_by, Seats | Rows):
        length = indexed_by.capacity
    else:
        length = len(indexed_by) if _is_words(indexed_by) else int(indexed_by)
    dtype = np.dtype((element.dtype.base, (length, *element.dtype.shape)))
    return Shape(dtype, marks, element=element, length=length, indexed_by=indexed_by)


def _is_words(mark: object) -> TypeGuard[type[Words]]:
    return isinstance(mark, type) and issubclass(mark, Words)
