"""The classes that a game extends, and the marks on their fields."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import (
    Annotated,
    Any,
    ClassVar,
    Generic,
    ParamSpec,
    Self,
    TypeVar,
    dataclass_transform,
)

from simkit.kernel import Words
from simkit.kernel.secrets import Replaced

from .primitives import (
    every,
    fail,
    like,
    listed,
    number_of,
    progress,
    rows_of,
    tell,
    the_game,
    uses,
)

T = TypeVar("T")
R = TypeVar("R", bound="Row")
W = TypeVar("W", bound=Words)
P = TypeVar("P", bound="Seat")
Arguments = ParamSpec("Arguments")

MIXED = -1
"""The owner of unseen cards that have passed between players, or lie on the table."""


class Mark(Enum):
    GIVEN, CHANGING, TRAIT, REFERRING, QUIET = range(5)


Given = Annotated[T, Mark.GIVEN]
"""A field that the data fills. For a player, the data may give one for each seat."""
Changing = Annotated[T, Mark.CHANGING]
"""A row's field that changes in play, and so is no column."""
Trait = Annotated[T, Mark.TRAIT]
"""A row or word by which results are reported. It is dealt, unless the rules set it."""
Quiet = Annotated[T, Mark.QUIET]
"""A field for the rules' own bookkeeping, of which replays and `simkit play` say nothing."""
Referring = Annotated[list[R], Mark.REFERRING]
"""A row's list of the rows of another table that name it in a column."""


@dataclass(frozen=True)
class Room:
    """The most that a list can hold."""

    size: int


class derived(Generic[T]):  # noqa: N801
    """A field of the game's or a row's that plain Python works out from the data, before play."""

    def __init__(self, function: Callable[[Any], T] | Callable[[Any, Any], T]) -> None:
        self.function, self.__doc__ = function, function.__doc__

    def __get__(self, holder: object, cls: type | None = None) -> T:
        raise NotImplementedError


@dataclass(frozen=True, init=False)
class Joining:
    """Marks a table that is made of others, each of which takes up its whole room there."""

    tables: tuple[str, ...]

    def __init__(self, *tables: str) -> None:
        object.__setattr__(self, "tables", tables)


class Amounts(Generic[W]):
    """Up to six words, each with a number, in the order written: `{ silver = 2, food = 1 }`."""

    count: int
    parts: Any
    _words: Any

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[tuple[W, int]]:
        for place in range(self.count):
            yield self._words(self.parts[place].kind), self.parts[place].amount


class Part:
    """Fields that belong together, as a field of the game, a player or a row."""


class Row:
    """A row of a table in the data. Its fields are the columns."""

    id: str
    _room: ClassVar[int] = 32
    _special: ClassVar[list[Any]] = []
    """The classes whose methods are for some of the rows."""
    _column: ClassVar[str]
    _values: ClassVar[tuple[Any, ...]]

    def __init_subclass__(cls, room: int | None = None, **where: object) -> None:
        """With a column and its value, or a tuple of values, its methods are for those rows."""
        cls._room = cls._room if room is None else room
        if not where:
            cls._special = []
            return
        ((cls._column, given),) = where.items()
        cls._values = given if isinstance(given, tuple) else (given,)
        cls._special.append(cls)


class Rows(Generic[R]):
    """A table, in the data's order. It is named after the game's field."""

    _size: int

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[R]:
        for number in range(self._size):
            yield like(self, number)

    def __getitem__(self, id_or_position: str | int) -> R:
        raise NotImplementedError

    def index(self, row: R) -> int:
        """Its position, from 0."""
        number: int = number_of(row)
        return number


class Seat:
    """What each player has."""

    seat: int
    """From 0."""
    score: int
    _placing: int
    _has_lost: bool
    _team: int
    _is_unblanked: Annotated[bool, Replaced(owner_knows=True)] = True
    """By this, wording can tell whose view of the state it has been given."""

    @property
    def is_out(self) -> bool:
        return bool(uses("elimination") and self._has_lost)

    @property
    def is_to_move(self) -> bool:
        """For features: whether play is waiting for this player's choice."""
        return bool(progress().mover == self.seat)

    @property
    def left(self) -> Self:
        """The next to play, of those who are still in."""
        return next_to(self, True)

    @property
    def right(self) -> Self:
        return next_to(self, False)

    @property
    @listed
    def others(self) -> Iterator[Self]:
        """Who are still in, in turn order."""
        players = len(the_game().players)
        for seat in range(self.seat + 1, self.seat + players):
            other = like(self, seat - players if seat >= players else seat)
            if not other.is_out:
                yield other

    @property
    @listed
    def rivals(self) -> Iterator[Self]:
        for other in self.others:
            if other._team != self._team:
                yield other

    @property
    @listed
    def teammates(self) -> Iterator[Self]:
        for other in self.others:
            if other._team == self._team:
                yield other

    @listed
    def owned(self, kind: type[R]) -> Iterator[R]:
        """Every card in the player's piles, which everyone can tell from what went in and out."""
        for card in rows_of(kind):
            for _ in range(self._copies(card)):
                yield card

    def _copies(self, card: Row) -> int:
        copies = 0
        for pile in every(Cards, rows_of(card), self):
            if pile._is_secret and pile._size and pile._pool_owner() == MIXED:
                fail("not everyone can tell what this player owns: cards came or went unseen")
            copies += pile._tally[number_of(card)] if pile._is_secret else pile.count(card)
        return copies


class Cards:
    """The base of piles, which `Seat` must know before they are defined."""


def next_to(player: P, is_left: bool) -> P:
    players, seat = len(the_game().players), player.seat
    for _ in range(players):
        following = seat + 1 if seat + 1 < players else 0
        seat = following if is_left else (seat or players) - 1
        if not like(player, seat).is_out:
            break
    found: P = like(player, seat)
    return found


class Game(Generic[P]):
    """The whole game: its data, and what lies on the table. Its docstring says what it is."""

    players: Sequence[P]
    turns: int

    def take_turns(
        self,
        first: P | None = None,
        rounds: int | None = None,
        until: Callable[[], object] | None = None,
    ) -> Iterator[P]:
        """Each player who is still in, round and round. `until` is asked after each turn."""
        self.turns += progress().is_in_turn
        progress().is_in_turn = False
        start = 0 if first is None else first.seat
        seat, played = start, 0
        while rounds is None or played < rounds:
            player: P = like(self.players, seat)
            if not player.is_out:
                progress().is_in_turn = True
                tell("turn", player)
                yield player
                progress().is_in_turn = False
                self.turns += 1
                if until is not None and until():
                    return
            seat = seat + 1 if seat + 1 < len(self.players) else 0
            if rounds is not None:
                played += seat == start


@dataclass_transform(frozen_default=True)
class Move:
    """One kind of option, for a choice among several kinds. Each `{}` in its words is a field."""

    _words: ClassVar[str | None] = None
    _sizes: ClassVar[tuple[int, ...]] = ()
    _about: ClassVar[str | None] = None
    _kind: ClassVar[str | None] = None

    def __init_subclass__(
        cls, words: str | None = None, kind: str | None = None, sizes: tuple[int, ...] = ()
    ) -> None:
        cls._words, cls._kind, cls._sizes = words, kind, sizes or cls._sizes
        cls._about = cls.__doc__  # A dataclass makes one up.
        dataclass(frozen=True)(cls)


class by_id(Generic[Arguments, T]):  # noqa: N801
    """Calls the case that is named after its first argument, a row or a word, or else itself."""

    def __init__(self, default: Callable[Arguments, T]) -> None:
        self.default = default
        self.cases: list[Callable[Arguments, T]] = []

    def case(self, function: Callable[Arguments, T]) -> Callable[Arguments, T]:
        self.cases.append(function)
        return function

    def __call__(self, *arguments: Arguments.args, **named: Arguments.kwargs) -> T:
        first: Any = arguments[0]
        name = first.id if isinstance(first, Row) else first.word
        case = next((one for one in self.cases if one.__name__ == name), self.default)
        return case(*arguments, **named)
