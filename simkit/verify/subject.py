"""The game under test, and the ways in which checks play it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import count
from typing import Any

from simkit.bots.catalog import bot_catalog
from simkit.compiler.hashing import digest
from simkit.compiler.supervision import described
from simkit.data.dataset import DataSet
from simkit.data.rules import Setting, build_setting
from simkit.engine.compiling import machine_code
from simkit.engine.match import Match, fill_seats
from simkit.engine.series import Played, play_deals
from simkit.engine.stepping import Step, SteppedGame
from simkit.kernel import Channel, Game
from simkit.kernel.game import contest_of
from simkit.kernel.records import shape_of
from simkit.registry.games import LoadedGame
from simkit.schema.bots import BotDefinition
from simkit.schema.sides import Sides

_PLAIN_SHARE = 10
"""Uncompiled, a check plays one in so many of its games."""


class Trial(Match):
    """A match that can be set up again with other options, to look into a fault."""

    again: Callable[..., "Trial"]


@dataclass(frozen=True)
class Scene:
    """Where a fault shows: a step of a game from 1, or without one, wherever that game stops."""

    match: Trial
    game: int
    step: int | None = None

    def __str__(self) -> str:
        return f"game {self.game}" + f", step {self.step}" * (self.step is not None)


class Fault(AssertionError):
    """A game failed a check."""

    def __init__(self, message: str, scene: Scene | None = None) -> None:
        super().__init__(message)
        self.scene = scene

    def within(self, context: str) -> "Fault":
        return Fault(f"{context}: {self}", self.scene)


class Doubt(Fault):
    """What a game of ours must not show, but a sound game might."""


def require(condition: Any, fault: str, scene: Scene | None = None) -> None:
    if not condition:
        raise Fault(f"{scene}: {fault}" if scene else fault, scene)


@dataclass(frozen=True)
class Subject:
    loaded: LoadedGame
    players: int
    changed_data: DataSet | None = None
    compiled: bool = True
    least_steps: int = 0
    """Checks of every position go on to further games until they have seen this many."""
    changes: Sequence[str] = ()
    """What `--data` and `--set` asked for, as `--set` writes it."""

    @property
    def game(self) -> Game:
        return self.loaded.game

    @property
    def dataset(self) -> DataSet:
        return self.changed_data or self.loaded.dataset

    @property
    def sides(self) -> Sides:
        return contest_of(self.game).at(self.players)

    @cached_property
    def setting(self) -> Setting:
        return build_setting(self.game, self.dataset, self.players)

    @cached_property
    def mixed_bots(self) -> list[BotDefinition]:
        """Sensible and random play at one table, which reaches the most kinds of position."""
        catalog = bot_catalog(self.loaded, self.dataset)
        return [catalog.define("greedy" if "greedy" in catalog.names() else "random"), self.random]

    @property
    def random(self) -> BotDefinition:
        return BotDefinition("random", "random")

    def with_data(self, dataset: DataSet) -> "Subject":
        return replace(self, changed_data=dataset)

    def afford(self, games: int) -> int:
        return games if self.compiled else -(-games // _PLAIN_SHARE)

    def match(self, bots: Sequence[BotDefinition] = (), seed: int = 0, **options: Any) -> Trial:
        """Seats are fixed unless asked otherwise, so a deal is one game."""
        options = {"fixed_seats": True, "compiled": self.compiled, **options}
        again = partial(self.match, bots, seed, **options)
        code = machine_code(self.loaded.package, options.pop("compiled"))
        seated = fill_seats(bots or [self.random], self.players)
        match = Trial(self.setting, code, seated, seed, **options)
        match.again = again
        return match

    def positions(self, games: int) -> Iterator[tuple[SteppedGame, Step, Scene]]:
        """Every step of some games."""
        match, seen = self.match(self.mixed_bots, fixed_seats=False), 0
        for number in count():
            if number >= games and not number <= seen < self.least_steps:
                return
            for position in steps_of(match, number * (len(match.seatings) + 1)):
                seen += 1
                yield position


def steps_of(match: Trial, game: int) -> Iterator[tuple[SteppedGame, Step, Scene]]:
    try:
        played = SteppedGame(match, game)
        for number, step in enumerate(played.steps(), start=1):
            yield played, step, Scene(match, game, number)
    except Exception as error:
        raise Fault(f"game {game}: {described(error)}", Scene(match, game)) from error


def play(match: Trial, deals: range) -> Played:
    played = play_deals(match, deals, detailed=True)
    if played.crash:
        first = (deals.start + len(played.deals)) * len(match.seatings)
        for game in range(first, first + len(match.seatings)):
            for _ in steps_of(match, game):
                pass
        raise Fault(str(played.crash), Scene(match, first)) from played.crash
    return played


def game_digests(match: Match, played: Played) -> list[str]:
    """For each game, a hash of everything that is stored about it."""
    ledgers = played.ledgers.copy()
    for offset in match.setting.ledger.channels.values():
        ledgers[:, offset : offset + shape_of(Channel).size] = 0  # An address is not the game.
    log = played.log
    assert log is not None
    ends = log["game"].searchsorted(range(len(ledgers) + 1))
    fields = [name for name in log.dtype.names or () if name != "game"]
    digests = []
    for row, outcome in enumerate(played.outcomes):
        result = (repr(outcome.tolist()[:3]), outcome["ranking"].tobytes())
        logged = (log[name][ends[row] : ends[row + 1]].tobytes() for name in fields)
        digests.append(digest([*result, ledgers[row].tobytes(), *logged]))
    return digests
