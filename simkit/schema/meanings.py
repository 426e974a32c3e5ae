"""What the numbers of a state stand for, as far as a game's classes say. Bots see by these."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Ids:
    """Marks a number, or indexes a list, as a row of these tables, each with the room it takes."""

    tables: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Worded:
    """Marks a number as one of these words."""

    words: tuple[tuple[int, str], ...]


class ASeat:
    """Marks a number as a seat."""


class Bits:
    """Marks a number as a set."""


class Unordered:
    """Marks a number that names something, so that more is not better."""


@dataclass(frozen=True)
class Listed:
    """Marks a list of which only the start is in use. `length` names the field beside it.

    An entry takes a number for each of `parts`, which are their marks.
    """

    length: str
    parts: tuple[tuple[Any, ...], ...] = ((),)


@dataclass(frozen=True)
class Counted:
    """Marks a pile's list that adds up, with others, to what is owned and what is still unseen."""

    is_unseen: bool


@dataclass(frozen=True)
class RowArgument:
    """One of an action's three arguments that is a row, less `start`."""

    kind: str
    place: int
    ids: Ids
    start: int


@dataclass(frozen=True)
class Variable:
    name: str
    slot: int
    marks: tuple[Any, ...]


@dataclass(frozen=True)
class Frame:
    """A place at which a function waits, with the variables that it keeps there."""

    name: str
    variables: tuple[Variable, ...]
    caller: int = 0
    """The place that it was called from, counting from 1, or 0 if there is none to tell."""
    caller_slot: int | None = None
    """Where that is kept, if it varies."""
    is_recursive: bool = False
    """The slots then belong to an inner call."""
