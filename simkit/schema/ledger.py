"""What a game declares for analysis. A run stores these, so it reports without the game."""

from dataclasses import dataclass, field, replace
from typing import Literal

from .errors import BadInput

Scope = Literal["game", "player"]
Role = Literal["offered", "taken", "other"]
TraitMode = Literal["rules", "dealt", "fixed"]

ENDING = "ending"
"""The trait of a game that says what ended it."""
NO_HOLDER = "-"
"""The holder of a place that no player holds. No id or seat is spelled like it."""


@dataclass(frozen=True)
class Column:
    """A column of the games or players table that the game fills."""

    name: str
    label: str
    scope: Scope
    kind: Literal["score", "counter", "trait"]
    values: dict[str, str] = field(default_factory=dict)
    """A trait's values as stored, each with its name for readers."""
    outcome: bool = False
    """A trait that play produces. It only correlates with winning, so it gets no verdict."""
    follows: str | None = None
    """The trait that decides this one, unless this one is dealt or fixed apart from it."""


@dataclass(frozen=True)
class Event:
    """Something that happens to the items of one group, such as a card being bought."""

    name: str
    label: str
    group: str
    role: Role
    items: dict[str, str]
    amount: str | None = None
    """What the number stored with each event means, if it means anything."""


@dataclass(frozen=True)
class Landmark:
    """A space of a track that matters, perhaps only in one round or for one value of a trait."""

    label: str
    space: int
    round: int | None = None
    when: str | None = None
    """A value of the trait that the track varies `by`."""


@dataclass(frozen=True)
class Track:
    """A number sampled for each seat in each round."""

    name: str
    label: str
    round: str
    """The game's own word for a round."""
    shows_lead: bool = False
    zones: dict[str, str] = field(default_factory=dict)
    """The stretches of the track that the rules treat differently."""
    by: str | None = None
    """The trait of the game on which the landmarks and zones depend."""
    landmarks: tuple[Landmark, ...] = ()
    rewards: tuple[str, ...] = ()
    """The players' columns that count what the track gave."""


@dataclass(frozen=True)
class Place:
    """An item that lies on a map. `y` grows upwards, and an edge may be listed at either end."""

    item: str
    x: int
    y: int
    neighbours: tuple[str, ...] = ()


@dataclass(frozen=True)
class Map:
    """The items of one group as places, with who holds each."""

    held: str
    """The event that names each place's holder, once in every game."""
    places: tuple[Place, ...]
    by: str | None = None
    """The players' trait that tells holders apart. Without one, their seats do."""
    nobody: str = "Nobody"
    """Who holds a place that no player does."""
    shading: tuple[str, ...] = ()
    """Other events of the group. The map is drawn again for each, shaded by how often it occurs."""


@dataclass(frozen=True)
class Ledger:
    columns: tuple[Column, ...] = ()
    events: tuple[Event, ...] = ()
    tracks: tuple[Track, ...] = ()
    maps: tuple[Map, ...] = ()

    def of(self, scope: Scope, kind: str) -> list[Column]:
        return [column for column in self.columns if (column.scope, column.kind) == (scope, kind)]


def joined(first: Ledger, other: Ledger) -> Ledger:
    """The first, with the items and trait values that other data adds. They must fit one schema."""
    if first == other:
        return first
    if odd := {one.name for one in first.columns} ^ {one.name for one in other.columns}:
        raise BadInput(
            f"its tables would have other columns than the rest ({', '.join(sorted(odd))}). "
            "Play it as a run of its own, and compare the two stored runs."
        )
    return with_items_of(first, other)


def with_items_of(first: Ledger, other: Ledger) -> Ledger:
    values = {column.name: column.values for column in other.columns}
    items = {event.name: event.items for event in other.events}
    return replace(
        first,
        columns=tuple(
            replace(one, values=one.values | values[one.name] | one.values) for one in first.columns
        ),
        events=tuple(
            replace(one, items=one.items | items[one.name] | one.items) for one in first.events
        ),
    )
