"""A network's inputs by name, and which of them each value of a number sets."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Annotated, Any, Literal

from pydantic import Field

from simkit.data.files import NAME_COLUMN
from simkit.kernel import Data
from simkit.schema.meanings import ASeat, Ids, Unordered, Worded

from .fields import PLAYERS, Item, Seen, View, item_word, items_of

Terms = list[tuple[str, float]]
"""Inputs, each with its amount."""
BIAS = "_bias"
MOST_LEVELS = 255
_KNOTS = (*range(13), 14, 16, 18, 20, 23, 26, 30, 35, 40, 46, 53, 61, 70, 80, 90, 100, 115, 130)
_KNOTS += (150, 175, 210, MOST_LEVELS)
_MOST_COPIES = 8
_DATA_WEIGHT = 0.5
_Level = Annotated[int, Field(ge=-(2**16), le=2**16)]


@dataclass(frozen=True)
class Reading:
    """How the numbers of one pattern are read. One beyond `low` or `high` counts as that."""

    form: Literal["amount", "name", "set", "line"]
    low: _Level = 0
    high: _Level = 0
    shift: Annotated[int, Field(ge=0, le=56)] = 0
    """Of an amount that is large: it is first halved so many times."""
    spread: Annotated[float, Field(ge=0.01, le=2**16)] = 1
    """Of a line: how far from the middle its input is 1."""
    is_vague: bool = False
    """Nothing says that it is an amount, so it is also read as a name and as a seat."""


@dataclass(frozen=True, eq=False)
class Layout:
    """All that says what a network's weights mean."""

    has_features: bool
    readings: dict[str, Reading]
    scales: dict[str, Annotated[float, Field(ge=1)]]
    """For each column of a table, or word in one, the amount at which its input is 1."""
    inputs: list[str]
    heads: list[str]
    fields: list[str]
    rows: list[str]
    """With `fields`, what the game had, whether or not it proved worth a weight."""
    kinds: list[str]


def is_of_rivals(name: str) -> bool:
    """Whether an input is about something that belongs to other seats."""
    return bool(re.search(r"\.(rival|ally)\d?\b", name))


def is_of_one_rival(name: str) -> bool:
    return bool(re.search(r"\.(rival|ally)\d\b", name))


def is_of_data(name: str) -> bool:
    """Whether a weight is one that items share by their data."""
    return "/" in name


def facts_of(row: Any, key: str) -> Iterator[tuple[str, int]]:
    """A row's data, as numbers with names."""
    if isinstance(row, Mapping):
        for name, part in row.items():
            yield from facts_of(part, f"{key}.{name}") if name != NAME_COLUMN else ()
    elif isinstance(row, list):
        for place, part in enumerate(row):
            yield from facts_of(part, key if isinstance(part, str) else f"{key}.{place + 1}")
    elif isinstance(row, str):
        yield f"{key}={row}", 1
    elif isinstance(row, int) and row:
        yield key, int(row)


class Facts:
    """What is known of each item, apart from its id."""

    def __init__(self, data: Data, scales: Mapping[str, float]) -> None:
        @cache
        def of(item: Item) -> Terms:
            found = facts_of(data[item[0]][item[1]], item[0])
            known = (
                (key, _DATA_WEIGHT * min(max(number / scales[key], -4), 4))
                for key, number in found
                if key in scales
            )
            return [(item[0], _DATA_WEIGHT), *known]

        self._of = of

    def terms(self, family: str, item: Item, amount: float = 1) -> Terms:
        return [(f"{family}/{key}", amount * number) for key, number in self._of(item)]


class Inputs:
    def __init__(self, view: View, facts: Facts) -> None:
        self._view, self._facts = view, facts
        self._items = cache(lambda ids: items_of(ids, view.data))

    def levels(self, seen: Seen, reading: Reading) -> range:
        """Those that have rows. A name's have an empty one at each end, for any beyond them."""
        mark, known = seen.mark, None
        if reading.form == "name":
            if isinstance(mark, Ids):
                known = [*self._items(mark)]
            elif isinstance(mark, Worded):
                known = [number for number, _ in mark.words]
            elif isinstance(mark, ASeat):
                known = [0, self._view.players - 1]
            elif seen.name.exact == PLAYERS:
                known = [self._view.players]
        if known:
            return range(min(known) + seen.plus - 1, max(known) + seen.plus + 2)
        ends = reading.form == "name"
        return range(reading.low - ends, reading.high + 1 + ends)

    def depends_on_viewer(self, seen: Seen, reading: Reading) -> bool:
        return isinstance(seen.mark, ASeat) or reading.is_vague

    def item_of(self, seen: Seen, level: int) -> Item | None:
        """The row that a level names, or else that the number is about."""
        is_row = isinstance(seen.mark, Ids)
        return self._items(seen.mark).get(level - seen.plus) if is_row else seen.item

    def terms(self, seen: Seen, reading: Reading, level: int, viewer: int) -> Terms:
        """For a set, the level is a bit."""
        name = seen.name
        own = dict.fromkeys([name.exact, name.pooled])
        if reading.form == "set":
            return [(f"{one}#{level}", 1) for one in own]
        if reading.form == "line":
            return [(f"{name.exact}~", 1)]
        if reading.form == "name":
            return self._named(seen, reading, level - seen.plus, viewer)
        found = [(one + step, amount) for one in own for step, amount in _steps(level)]
        if seen.item and level:
            copies = min(max(level, -_MOST_COPIES), _MOST_COPIES)
            found += self._facts.terms(name.family, seen.item, copies / 2)
        if reading.is_vague and reading.high < self._view.players + 1:
            found += self._of_seat(seen, level, viewer)
        elif reading.is_vague and level > 12:
            found += [(f"{one}={level}", 1) for one in own]
        return found

    def _named(self, seen: Seen, reading: Reading, number: int, viewer: int) -> Terms:
        name, mark = seen.name, seen.mark
        if isinstance(mark, ASeat):
            return self._of_seat(seen, number, viewer)
        if isinstance(mark, Ids):
            if not (item := self._items(mark).get(number)):
                return []
            names = dict.fromkeys([name.exact, name.pooled, name.loose])
            found: Terms = [(f"{one}={item_word(mark, item)}", 1) for one in names]
            return found + self._facts.terms(name.loose, item)
        if name.exact == PLAYERS:
            return [(BIAS, 1), (f"{PLAYERS}={number}", 1)]
        is_known = number and reading.low <= number + seen.plus <= reading.high
        word = str(number) if isinstance(mark, Unordered) and is_known else None
        word = dict(mark.words).get(number) if isinstance(mark, Worded) else word
        return self._worded(seen, word, word) if word else []

    def _of_seat(self, seen: Seen, seat: int, viewer: int) -> Terms:
        if not 0 <= seat < self._view.players:
            return []
        return self._worded(seen, *self._view.seat_words(viewer, seat))

    def _worded(self, seen: Seen, exact: str, pooled: str) -> Terms:
        name = seen.name
        names = dict.fromkeys([f"{name.exact}={exact}", f"{name.pooled}={pooled}"])
        found: Terms = [(one, 1) for one in names]
        return found + (
            self._facts.terms(f"{name.family}={pooled}", seen.item) if seen.item else []
        )


@cache
def _steps(level: int) -> Terms:
    """A thermometer from 0, whose steps lengthen and are then filled in part."""
    sign, size = ">" if level > 0 else "<", abs(level)
    return [
        (f"{sign}{low}", min((size - low) / (high - low), 1))
        for low, high in pairwise(_KNOTS)
        if size > low
    ]
