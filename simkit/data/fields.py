"""What a game's rules record asks of its data: which tables, groups and single values."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from simkit.kernel import Amounts, RowOf, Rows, Seats, TraitPlan, Words
from simkit.kernel.records import DERIVED, EACH_SEAT, Default, Shape

COUNT_SUFFIX = "_count"
"""A field with this ending receives the length of the table or list that it is named after."""


@dataclass(frozen=True)
class Wanted:
    """A field that data fills."""

    shape: Shape
    is_counted: bool

    @property
    def default(self) -> Any:
        """None, if the data must give it."""
        mark = self.shape.mark(Default)
        return mark and _as_data(mark.value)


def _as_data(value: Any) -> Any:
    """A copy, since the mark is shared by every load."""
    if isinstance(value, dict):
        return {_as_data(key): _as_data(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_as_data, value)]
    return value.word if isinstance(value, Words) else value


@cache
def wanted_by(record: Shape) -> Mapping[str, Wanted]:
    names = {field.name for field in record.fields}
    counts = {name + COUNT_SUFFIX for name in names}
    return {
        field.name: Wanted(field.shape, field.name + COUNT_SUFFIX in names)
        for field in record.fields
        if field.name not in counts and DERIVED not in field.shape.marks
    }


def leaves(record: Shape, prefix: str = "") -> Iterator[tuple[str, Wanted]]:
    """Each table and single value, by its dotted key."""
    for name, wanted in wanted_by(record).items():
        if is_single_value(wanted.shape):
            yield prefix + name, wanted
        else:
            yield from leaves(wanted.shape, f"{prefix}{name}.")


def is_single_value(shape: Shape) -> bool:
    """Whether one value fills the field, as against a group of them."""
    return shape.record in (None, Amounts, TraitPlan)


def is_table(shape: Shape) -> bool:
    return shape.element is not None and not is_single_value(shape.element)


def is_number(shape: Shape) -> bool:
    return shape.dtype.kind == "i" and not shape.words and not shape.mark(RowOf)


def number_limits(shape: Shape) -> tuple[int, int] | None:
    """What fits, in a field that holds a number or several."""
    if shape.element is not None:
        return number_limits(shape.element)
    if shape.record is not Amounts and not is_number(shape):
        return None
    limits = np.iinfo(np.int8 if shape.record else shape.dtype)
    return int(limits.min), int(limits.max)


def amount_words(shape: Shape) -> type[Words] | None:
    """The vocabulary of a field that is written as so many of this and so many of that."""
    if shape.record is Amounts:
        return shape.words
    index = shape.indexed_by
    return index if isinstance(index, type) and issubclass(index, Words) else None


def amount_table(shape: Shape) -> str | None:
    """The table of a field that is written as so many of this row and so many of that."""
    index = shape.indexed_by
    return index.table if isinstance(index, Rows) and not is_table(shape) else None


def is_for_each_seat(shape: Shape, is_counted: bool) -> bool:
    """Whether every seat gets a value. A counted list may stop short, unless it is marked."""
    return isinstance(shape.indexed_by, Seats) and (not is_counted or EACH_SEAT in shape.marks)


def is_written_by_name(shape: Shape) -> bool:
    """Whether its value may be a TOML table, such as `{ wood = 2 }`."""
    if shape.element is not None and isinstance(shape.indexed_by, Seats):
        return is_written_by_name(shape.element)
    return bool(amount_words(shape) or amount_table(shape))
