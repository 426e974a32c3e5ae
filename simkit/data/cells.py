"""Checks one value against the field that it fills, and gives it in that field's numbers."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from simkit.kernel import NO_ROW, Amounts, Data, RowOf, Settled
from simkit.kernel.records import MAX_PLAYERS, Shape
from simkit.schema.errors import BadInput, unknown
from simkit.schema.ledger import Column
from simkit.schema.values import Value, as_toml

from .fields import amount_table, amount_words, is_for_each_seat, is_written_by_name

NO_ROW_WORD = "none"
_NO_MIRRORS = "To let seats share a value, give the game's Trait mirrors=True."


def encode(entry: Value, shape: Shape, data: Data, any_length: bool = False) -> Any:
    """Numbers, in lists and dictionaries that mirror the field."""
    return _Encoder(entry, data).encode(entry.value, shape, any_length)


def encode_trait(entry: Value, trait: Column, players: int) -> dict[str, Any]:
    """A `TraitPlan`."""
    value, choices, seats = entry.value, list(trait.values), players * (trait.scope == "player")
    plan = {"mode": Settled.FIXED, "choices": len(choices)}
    if value in trait.modes:
        if value == Settled.DEALT.word and len(choices) < seats:
            cure = ' With "mirrored", seats may share one.' * trait.mirrors
            raise BadInput(
                f"{entry.key} has {len(choices)} values, too few for {seats} seats.{cure}"
            )
        return plan | {"mode": Settled[value.upper()]}
    if not seats:
        known = [*trait.modes, *choices]
        return plan | {"fixed": [_position(entry, value, known) - len(trait.modes)]}
    if value == Settled.MIRRORED.word:
        raise BadInput(f"{entry.key} cannot be mirrored. {_NO_MIRRORS}")
    if not isinstance(value, list) or not seats <= len(value) <= MAX_PLAYERS:
        raise BadInput(
            f"{entry.key} must be {', '.join(map(as_toml, trait.modes))} or a list with a value "
            f"for each of {seats} seats, not {as_toml(value)}. The values are: "
            f"{', '.join(choices)}."
        )
    fixed = [_position(entry, one, choices) for one in value]
    if len(set(fixed)) < len(fixed) and not trait.mirrors:
        raise BadInput(f"{entry.key} gives two seats the same value. {_NO_MIRRORS}")
    return plan | {"fixed": fixed}


def is_list_of(value: Any, element: Shape) -> bool:
    """Whether a value is a list of such entries, and not one entry that is a list itself."""
    if not isinstance(value, list):
        return False
    if not value or element.element is None or is_written_by_name(element):
        return True
    return is_list_of(value[0], element.element)


def require_table(subject: str, table: str, data: Data) -> None:
    if table not in data:
        raise BadInput(f"{subject} names rows of {table}, which no data file gives.")


def choices(shape: Shape, data: Data) -> list[str]:
    """The words that a field accepts, if it takes words."""
    if shape.element is not None:
        rows = data.get(amount_table(shape) or "", ())
        return choices(shape.element, data) or list(rows)
    if table := shape.mark(RowOf):
        return data.ids(table.table) + [NO_ROW_WORD] * table.optional
    return list(shape.choices)


def _position(entry: Value, word: Any, known: list[str]) -> int:
    if word not in known:
        shown = word if isinstance(word, str) else as_toml(word)
        raise BadInput(f"{entry.key}: {unknown('value', shown, known)}")
    return known.index(word)


class _Encoder:
    def __init__(self, entry: Value, data: Data) -> None:
        self._entry, self._data = entry, data

    def encode(self, value: Any, shape: Shape, any_length: bool = False) -> Any:
        if shape.record is Amounts:
            return self._amounts(value, shape)
        if shape.element is not None:
            return self._list(value, shape, shape.element, any_length)
        if shape.dtype == np.bool_:
            if not isinstance(value, bool):
                raise self._refuse("true or false", value)
            return value
        if rows := shape.mark(RowOf):
            require_table(self._entry.key, rows.table, self._data)
        if shape.words or rows:
            position = _position(self._entry, value, choices(shape, self._data))
            is_word = shape.words and position < len(shape.words)
            return NO_ROW if value == NO_ROW_WORD and not is_word else position
        return self._number(value, shape.dtype)

    def _number(self, value: Any, dtype: np.dtype[Any]) -> int:
        fits = np.iinfo(dtype)
        low, high = self._entry.range or (fits.min, fits.max)
        if low < fits.min or high > fits.max:
            raise BadInput(f"{self._entry.key}: the range {low} to {high} overflows its {dtype}.")
        if type(value) is not int or not low <= value <= high:
            span = f" from {low} to {high}" * (bool(self._entry.range) or type(value) is int)
            raise self._refuse(f"a whole number{span}", value)
        return value

    def _list(self, value: Any, shape: Shape, element: Shape, any_length: bool) -> list[Any]:
        if words := amount_words(shape):
            return self._by_name(value, words.words(), element, 0)
        if (table := amount_table(shape)) and not isinstance(value, list):
            rows = element.mark(RowOf)
            nothing = NO_ROW if rows and rows.optional else 0
            return self._by_name(value, self._rows(table, shape.length), element, nothing)
        if is_for_each_seat(shape, any_length) and not is_list_of(value, element):
            return [self.encode(value, element)] * shape.length
        if not isinstance(value, list) or len(value) > shape.length:
            raise self._refuse(f"a list of {'up to ' * any_length}{shape.length} values", value)
        if len(value) < shape.length and not any_length:
            raise self._refuse(f"a list of {shape.length} values", value)
        return [self.encode(one, element) for one in value]

    def _by_name(self, value: Any, names: Sequence[str], element: Shape, nothing: int) -> list[Any]:
        given = dict(self._pairs(value, names))
        absent: Any = [] if element.element or element.record else nothing
        return [
            self.encode(given[place], element) if place in given else absent
            for place in range(len(names))
        ]

    def _rows(self, table: str, room: int) -> list[str]:
        require_table(self._entry.key, table, self._data)
        if len(ids := self._data.ids(table)) > room:
            raise BadInput(
                f"{self._entry.key} has room for {room} rows of {table}, which has {len(ids)}."
            )
        return ids

    def _amounts(self, value: Any, shape: Shape) -> dict[str, Any]:
        assert shape.words, "an Amounts field is marked with its vocabulary"
        room = shape.fields[1].shape.length
        pairs = self._pairs(value, shape.words.words())
        if len(pairs) > room:
            raise self._refuse(f"at most {room} amounts", value)
        parts = [
            {"kind": kind, "amount": self._number(amount, np.dtype(np.int8))}
            for kind, amount in pairs
        ]
        parts = [part for part in parts if part["amount"]]
        return {"count": len(parts), "parts": parts}

    def _pairs(self, value: Any, names: Sequence[str]) -> list[tuple[int, Any]]:
        known = list(names)
        if not isinstance(value, dict):
            raise self._refuse(f"written like {{{next(iter(known), 'id')} = 1}}", value)
        return [(_position(self._entry, word, known), part) for word, part in value.items()]

    def _refuse(self, expected: str, value: Any) -> BadInput:
        subject = self._entry.key
        if value is not self._entry.value and isinstance(self._entry.value, list | dict):
            subject = f"each entry of {subject}"
        return BadInput(f"{subject} must be {expected}, not {as_toml(value)}.")
