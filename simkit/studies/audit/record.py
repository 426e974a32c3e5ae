"""What an audit has decided and counted so far. Its manifest keeps this."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter

from simkit.schema.documents import checked
from simkit.schema.manifest import BASE, Manifest


class How(StrEnum):
    """In the first three, all seats play alike. In the others, one seat differs from the rest."""

    PLAIN = BASE
    LOGGED = "logged play"
    RANDOM = "random play"
    SKILL = "against random"
    FORBID = "forbid"
    PREFER = "prefer"
    GRANT = "grant"
    WITHOUT = "relearned without"
    RESPONSE = "best response"


class Test(NamedTuple):
    how: How
    subject: str = ""
    """A kind of action, or an item with its table."""

    @property
    def needs_learning(self) -> bool:
        return self.how in (How.WITHOUT, How.RESPONSE)


PLAIN, LOGGED, RANDOM = Test(How.PLAIN), Test(How.LOGGED), Test(How.RANDOM)
SKILL, RESPONSE = Test(How.SKILL), Test(How.RESPONSE)


@dataclass(frozen=True)
class Choice:
    """A kind of action, or an item with that kind, in decisions that had several moves."""

    kind: str
    item: str
    offered: int
    taken: int
    moves: int
    beside: tuple[str, ...] = ()
    """The other kinds, but for passing, that are often offered with it."""

    @property
    def rate(self) -> float:
        return self.taken / self.offered


@dataclass(frozen=True)
class Survey:
    variant: str
    players: int
    seat_games: int
    """The games, times the seats that were watched."""
    choices: tuple[Choice, ...]


@dataclass
class Edition:
    """One version of the game's data, with the bot that plays it."""

    name: str
    role: Literal["present", "trial", "confirmation"]
    bot: str
    values: dict[str, Any] = field(default_factory=dict)
    """All that differ from the present ones."""
    parent: str | None = None
    """The edition that it changes."""
    settings: dict[str, float] = field(default_factory=dict)
    """Where a trial has put each lever that it moves."""
    distance: float = 0
    """From its parent. Moving a likely lever through its whole range is 1."""
    counts: tuple[int, ...] = ()
    """Those at which its moves are tested too."""
    spent_by: int = 0
    """The audit's games in all, at which it gets no more."""
    rounds: int = 0

    def variant(self, test: Test) -> str:
        own = " ".join(filter(None, test))
        return f"{self.name}: {own}" if self.name else own


class Aim(NamedTuple):
    """It names a problem in any edition."""

    flaw: str
    players: int
    group: str


@dataclass
class Attempt:
    """A search for a change that mends one problem."""

    aim: Aim
    parent: str
    bot: str
    games: int
    """Its budget, for searching and confirming."""
    began_at: int
    """The audit's games before it."""
    is_suggested: bool = False
    """It tries only the settings that its check suggests, and has the best confirmed."""
    trials: list[str] = field(default_factory=list)
    levers: int = 0
    """How many it has screened, from the likeliest."""
    rounds: int = 0
    """Since it last did so."""
    best: str | None = None
    confirmation: str | None = None
    is_over: bool = False


@dataclass(frozen=True)
class Dropped:
    """A test that could not be played."""

    variant: str
    players: int
    cause: str


@dataclass
class Record:
    editions: dict[str, Edition] = field(default_factory=dict)
    attempts: list[Attempt] = field(default_factory=list)
    surveys: list[Survey] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)
    grantable: tuple[str, ...] = ()
    """The tables whose items a player can be given."""
    gains: tuple[str, ...] = ()
    """The kinds of action by which a player gets an item, where the game says."""
    learner: Literal["none", "value", "network"] = "none"
    """How its bot can relearn. Only a network can do so against another bot."""
    origin: Literal["given", "trained", "relearned"] = "given"

    @classmethod
    def of(cls, manifest: Manifest) -> "Record":
        return checked(_RECORD, manifest.own, "The audit's run.json is damaged")

    def stored(self) -> dict[str, Any]:
        return dict(_RECORD.dump_python(self, mode="json"))

    @property
    def present(self) -> Edition | None:
        """Nothing, until it has a bot."""
        return self.editions.get("")

    def attempt_of(self, edition: Edition) -> Attempt | None:
        own = (one for one in self.attempts if edition.name in (one.confirmation, *one.trials))
        return next(own, None)


_RECORD = TypeAdapter(Record)
