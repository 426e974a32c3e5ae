"""Checks one value against the field that it fills, and gives it in that field's numbers."""

from typing import Any

import numpy as np

from simkit.kernel import NO_ROW, Amounts, Data, RowOf, Settled, TraitPlan, Words
from simkit.kernel.records import MAX_PLAYERS, Shape
from simkit.schema.errors import BadInput, unknown
from simkit.schema.ledger import Column
from simkit.schema.values import Value, as_toml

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


def is_single_value(shape: Shape) -> bool:
    """Whether one value fills the field, as against a group of them."""
    return shape.record in (None, Amounts, TraitPlan)


def amount_words(shape: Shape) -> type[Words] | None:
    """The vocabulary of a field that is written as so many of this and so many of that."""
    if shape.record is Amounts:
        return shape.words
    index = shape.indexed_by
    return index if isinstance(index, type) and issubclass(index, Words) else None


def choices(shape: Shape, data: Data) -> list[str]:
    """The words that a field accepts, if it takes words."""
    if shape.element is not None:
        return choices(shape.element, data)
    if table := shape.mark(RowOf):
        return data.ids(table.table) + [NO_ROW_WORD] * table.optional
    return list(shape.words.words()) if shape.words else []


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
        if shape.words or shape.mark(RowOf):
            position = _position(self._entry, value, choices(shape, self._data))
            return NO_ROW if value == NO_ROW_WORD and not shape.words else position
        return self._number(value, shape.dtype)

    def _number(self, value: Any, dtype: np.dtype[Any]) -> int:
        if self._entry.range is None:
            raise BadInput(f"{self._entry.key} is a number, so its data file must give its range.")
        low, high = self._entry.range
        if low < np.iinfo(dtype).min or high > np.iinfo(dtype).max:
            raise BadInput(f"{self._entry.key}: the range {low} to {high} overflows its {dtype}.")
        if type(value) is not int or not low <= value <= high:
            raise self._refuse(f"a whole number from {low} to {high}", value)
        return value

    def _list(self, value: Any, shape: Shape, element: Shape, any_length: bool) -> list[Any]:
        if words := amount_words(shape):
            given = dict(self._pairs(value, words))
            return [
                self.encode(given[word], element) if word in given else 0
                for word in range(shape.length)
            ]
        if not isinstance(value, list) or len(value) > shape.length:
            raise self._refuse(f"a list of {'up to ' * any_length}{shape.length} values", value)
        if len(value) < shape.length and not any_length:
            raise self._refuse(f"a list of {shape.length} values", value)
        return [self.encode(one, element) for one in value]

    def _amounts(self, value: Any, shape: Shape) -> dict[str, Any]:
        assert shape.words, "an Amounts field is marked with its vocabulary"
        room = shape.fields[1].shape.length
        pairs = self._pairs(value, shape.words)
        if len(pairs) > room:
            raise self._refuse(f"at most {room} amounts", value)
        parts = [
            {"kind": kind, "amount": self._number(amount, np.dtype(np.int8))}
            for kind, amount in pairs
        ]
        parts = [part for part in parts if part["amount"]]
        return {"count": len(parts), "parts": parts}

    def _pairs(self, value: Any, words: type[Words]) -> list[tuple[int, Any]]:
        known = list(words.words())
        if not isinstance(value, dict):
            raise self._refuse(f"written like {{{known[0]} = 1}}", value)
        return [(_position(self._entry, word, known), part) for word, part in value.items()]

    def _refuse(self, expected: str, value: Any) -> BadInput:
        subject = self._entry.key
        if value is not self._entry.value and isinstance(self._entry.value, list | dict):
            subject = f"each entry of {subject}"
        return BadInput(f"{subject} must be {expected}, not {as_toml(value)}.")
