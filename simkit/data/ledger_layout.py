"""Reads a ledger record's marks: what it declares, and where in its bytes each column lies."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from simkit.kernel.data import Data
from simkit.kernel.ledger import (
    Channel,
    Counter,
    Events,
    GameLedger,
    Labels,
    Map,
    Score,
    Track,
    Trait,
)
from simkit.kernel.records import Field, Rows, Shape, shape_of
from simkit.kernel.words import Words
from simkit.schema import ledger as declared

_RESERVED = {
    *("variant", "players", "game", "deal", "seating", "turns", "decisions", "capped"),
    *("margin", "tie_break", "gave_way"),
    *("track", "round", "value", "zone", "result", "event", "group", "item"),
    *("seat", "bot", "score", "rank", "win"),
}


@dataclass(frozen=True)
class Place:
    """A column's first value in a ledger. Later seats follow at intervals of `seat_stride`."""

    column: declared.Column
    offset: int
    dtype: np.dtype[Any]
    seat_stride: int

    def read(self, ledgers: NDArray[np.uint8], players: int) -> NDArray[Any]:
        """A row for each ledger, with a column for each seat or just one for the game."""
        shape = (len(ledgers), players if self.column.scope == "player" else 1)
        if not len(ledgers):
            return np.empty(shape, self.dtype)
        strides = (ledgers.strides[0], self.seat_stride)
        return np.ndarray(shape, self.dtype, ledgers, self.offset, strides)


@dataclass(frozen=True)
class LedgerLayout:
    declarations: declared.Ledger
    places: tuple[Place, ...]
    channels: tuple[int, ...]
    """Each channel's offset, by its number: the events in order, then the tracks."""
    size: int


def ledger_layout(ledger: type[GameLedger], data: Data) -> LedgerLayout:
    shape = shape_of(ledger)
    places: list[Place] = []
    events: dict[int, declared.Event] = {}
    tracks: dict[int, declared.Track] = {}
    for field in shape.fields[len(shape_of(GameLedger).fields) :]:
        seat = field.shape.element
        if field.name == "players" and seat is not None:
            for inner in seat.fields:
                places += _places(inner, data, "player", field.offset, seat.size)
        elif field.shape.record is not Channel:
            places += _places(field, data, "game", 0, 0)
        elif track := field.shape.mark(Track):
            tracks[field.offset] = _track(field.name, track, data)
        else:
            events[field.offset] = _event(field, data)
    columns = tuple(place.column for place in places)
    _refuse_clashes(columns)
    maps = tuple(_maps(shape, columns, events, data))
    declarations = declared.Ledger(columns, tuple(events.values()), tuple(tracks.values()), maps)
    return LedgerLayout(declarations, tuple(places), (*events, *tracks), shape.size)


def named(labels: Labels, data: Data) -> dict[str, str]:
    """Ids and names, in the order of the numbers that they stand for."""
    if isinstance(labels, str):
        return data.names(labels)
    if isinstance(labels, type):
        return {word: word.replace("_", " ") for word in cast(type[Words], labels).words()}
    return dict(labels(data))


def _event(field: Field, data: Data) -> declared.Event:
    mark = field.shape.mark(Events)
    if mark is None:
        raise TypeError(f"the ledger's channel {field.name} needs an Events or Track mark")
    group = mark.group or (mark.items if isinstance(mark.items, str) else field.name)
    items = named(mark.items, data)
    return declared.Event(field.name, mark.label, group, mark.role, items, mark.amount)


def _track(name: str, mark: Track, data: Data) -> declared.Track:
    zones = named(mark.zones, data) if mark.zones else {}
    landmarks = tuple(mark.landmarks(data))
    return declared.Track(
        name, mark.label, mark.round, mark.shows_lead, zones, mark.by, landmarks, mark.rewards
    )


def _maps(
    shape: Shape,
    columns: tuple[declared.Column, ...],
    events: dict[int, declared.Event],
    data: Data,
) -> Iterator[declared.Map]:
    traits = [one.name for one in columns if (one.scope, one.kind) == ("player", "trait")]
    for field in shape.fields:
        if mark := field.shape.mark(Map):
            held, places = events.get(field.offset), tuple(mark.places(data))
            ends = {item for place in places for item in place.neighbours}
            items = sorted(place.item for place in places)
            if not held or items != sorted(held.items) or not ends <= set(items):
                raise TypeError(f"the map {field.name} needs Events, and one place for each item")
            alike = [event.name for event in events.values() if event.items == held.items]
            if set(mark.shading) - set(alike) or mark.by not in (None, *traits):
                raise TypeError(f"the map {field.name} names a channel or trait that does not fit")
            yield declared.Map(field.name, places, mark.by, mark.nobody, mark.shading)


def _places(
    field: Field, data: Data, scope: declared.Scope, base: int, stride: int
) -> Iterator[Place]:
    start, entry = base + field.offset, field.shape.element
    if entry is None:
        yield Place(_column(field, data, scope), start, field.shape.dtype, stride)
        return
    for position, (key, name) in enumerate(_entries(field.shape, data).items()):
        column = _column(field, data, scope, f"_{key}", name)
        yield Place(column, start + position * entry.size, entry.dtype, stride)


def _entries(shape: Shape, data: Data) -> dict[str, str]:
    if isinstance(shape.indexed_by, Rows):
        return data.names(shape.indexed_by.table)
    return {label: label.replace("_", " ") for label in shape.labels(data.ids)}


def _column(
    field: Field, data: Data, scope: declared.Scope, suffix: str = "", entry: str = ""
) -> declared.Column:
    name = field.name + suffix
    for mark in field.shape.marks:
        if isinstance(mark, Trait):
            label, values = mark.label.replace("{}", entry), named(mark.values, data)
            return declared.Column(name, label, scope, "trait", values, mark.outcome, mark.follows)
        if isinstance(mark, Score):
            return declared.Column(name, mark.label.replace("{}", entry), scope, "score")
        if isinstance(mark, Counter):
            return declared.Column(name, mark.label.replace("{}", entry), scope, "counter")
    raise TypeError(f"the ledger's field {field.name} needs a Score, Counter or Trait mark")


def _refuse_clashes(columns: tuple[declared.Column, ...]) -> None:
    seen = set(_RESERVED)
    for column in columns:
        if column.name in seen:
            raise TypeError(f"the ledger's column {column.name} needs a name of its own")
        seen.add(column.name)
