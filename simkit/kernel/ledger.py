"""The ledger: a record, outside the state, whose marks tell analysis what each field means.

Rules write to it and never read it. During look-ahead they write to a copy that nobody keeps.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated

from simkit.schema.ledger import Landmark, Place, Role

from .data import Data
from .primitives import rule, view
from .records import Address, Flag, Int8, Int16, Int32, Record
from .state import GameState
from .words import Words

__all__ = [
    "NO_SEAT",
    "Channel",
    "Counter",
    "Events",
    "GameLedger",
    "Landmark",
    "Map",
    "Measure",
    "Peak",
    "Place",
    "Score",
    "Track",
    "Trait",
    "is_recorded",
    "note",
    "sample",
]

NO_SEAT = -1
LOG_CAPACITY = 1 << 18
GAME_LOG_CAPACITY = 1 << 16

Labels = str | type[Words] | Callable[[Data], Mapping[str, str]]
"""Names for numbers from 0: a table's rows, a vocabulary, or a function giving ids and names."""


@dataclass(frozen=True)
class Score:
    """Marks a player's points from one source. A player's sources add up to their score."""

    label: str


@dataclass(frozen=True)
class Counter:
    """Marks a number that is never negative. In a list, `{}` in a label is the entry's name."""

    label: str


@dataclass(frozen=True)
class Measure:
    """Marks a number that may be negative, and is no part of the score."""

    label: str


@dataclass(frozen=True)
class Peak:
    """Marks the most of a component that one game had in use at once."""

    label: str


@dataclass(frozen=True)
class Trait:
    """Marks one of several named values. A game's trait called `ending` says what ended it."""

    label: str
    values: Labels
    outcome: bool = False
    follows: str | None = None
    """The trait that decides this one by the rules, as a faction decides its start position."""
    mirrors: bool = False
    """Whether data may give several seats the same value."""


@dataclass(frozen=True)
class Events:
    """Marks a `Channel` for `note`. Pick rates come from a group's offered and taken events."""

    label: str
    items: Labels
    role: Role = "other"
    amount: str | None = None
    group: str | None = None
    """Needed only where `items` is not a table's name."""


@dataclass(frozen=True)
class Map:
    """A second mark, beside `Events`, for a channel whose items are places on a map.

    `note` every place there exactly once in a game, for the seat that holds it or `NO_SEAT`.
    """

    places: Callable[[Data], Iterable[Place]]
    by: str | None = None
    """The players' trait that tells holders apart. Without one, their seats do."""
    nobody: str = "Nobody"
    shading: tuple[str, ...] = ()
    """Other channels with the same items, whose frequency the report draws on the map."""


@dataclass(frozen=True)
class Track:
    """Marks a `Channel` for `sample`. Lead changes are read from the track that `shows_lead`."""

    label: str
    round: str = "round"
    shows_lead: bool = False
    zones: Labels | None = None
    """Names for the `zone` of a sample: stretches of the track that the rules treat differently."""
    by: str | None = None
    """The trait of the game on which the landmarks and zones depend."""
    landmarks: Callable[[Data], Iterable[Landmark]] = lambda _data: ()
    rewards: tuple[str, ...] = ()
    """The players' fields that count what the track gave."""


class GameLedger(Record):
    """Extend this with marked fields, and a list `players` of a record with more of them."""

    kept: Flag
    """False during look-ahead, so that a rule can skip sums made only for the ledger."""


class Channel(Record):
    log: Address
    number: Int8
    seal: Int32
    """Made from the two above, so that a rule which writes over either is found out."""


class LogEntry(Record):
    game: Int32
    amount: Int32
    subject: Int16
    turn: Int16
    seat: Int8
    channel: Int8
    rank: Int8
    zone: Int8


class Log(Record):
    """Where channels write. The driver says which game is being played, and empties it."""

    state: Address
    game: Int32
    count: Int32
    entries: Annotated[list[LogEntry], LOG_CAPACITY]


@rule
def note(channel: Channel, seat: int, item: int, amount: int = 0) -> None:
    """Record that something happened to an item, for a seat or `NO_SEAT`."""
    if channel.log:
        _append(channel, seat, item, amount, 0, 0)


@rule
def sample(
    channel: Channel, seat: int, round_number: int, value: int, rank: int = 0, zone: int = 0
) -> None:
    """Record where a seat stands on a track. Rounds count from 1, and every seat is sampled.

    Give a `rank`, from 1, where the rules order seats that share a space.
    """
    if channel.log:
        _append(channel, seat, round_number, value, rank, zone)


@rule
def is_recorded(channel: Channel) -> bool:
    return channel.log != 0


@rule
def seal_of(channel: Channel) -> int:
    return ((channel.log >> 32) + (channel.log & 0xFFFFFFFF) * 3 + channel.number) & 0x7FFFFFFF


@rule
def _append(channel: Channel, seat: int, subject: int, amount: int, rank: int, zone: int) -> None:
    assert channel.seal == seal_of(channel), "a rule wrote to a channel: use note or sample"
    log = view(Log, channel.log)
    assert log.count < LOG_CAPACITY, "one game wrote more events than the ledger holds"
    entry = log.entries[log.count]
    entry.game, entry.turn = log.game, view(GameState, log.state).turns
    entry.channel, entry.seat, entry.subject, entry.amount = channel.number, seat, subject, amount
    entry.rank, entry.zone = rank, zone
    log.count += 1
