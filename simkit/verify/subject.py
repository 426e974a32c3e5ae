"""The game under test, and the ways in which checks play it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from simkit.components.dataset import DataSet
from simkit.components.rules import Setting, build_setting
from simkit.kernel import Game
from simkit.kernel.package import digest
from simkit.play.compiling import machine_code
from simkit.play.match import Match
from simkit.play.series import Played, play_deals
from simkit.play.shelf import bot_shelf, fill_seats
from simkit.play.stepping import Step, SteppedGame
from simkit.registry.games import LoadedGame
from simkit.schema.bots import BotDefinition


class Fault(AssertionError):
    """A game failed a check."""


def require(condition: Any, fault: str) -> None:
    if not condition:
        raise Fault(fault)


@dataclass(frozen=True)
class Subject:
    loaded: LoadedGame
    players: int
    changed_data: DataSet | None = None

    @property
    def game(self) -> Game:
        return self.loaded.game

    @property
    def dataset(self) -> DataSet:
        return self.changed_data or self.loaded.dataset

    @cached_property
    def setting(self) -> Setting:
        return build_setting(self.game, self.dataset, self.players)

    @cached_property
    def mixed_bots(self) -> list[BotDefinition]:
        """Sensible and random play at one table, which reaches the most kinds of position."""
        shelf = bot_shelf(self.loaded, self.dataset)
        return [shelf.define("greedy" if "greedy" in shelf.names() else "random"), self.random]

    @property
    def random(self) -> BotDefinition:
        return BotDefinition("random", "random")

    def with_data(self, dataset: DataSet) -> "Subject":
        return replace(self, changed_data=dataset)

    def match(
        self,
        bots: Sequence[BotDefinition] = (),
        seed: int = 0,
        compiled: bool = True,
        **options: Any,
    ) -> Match:
        """Seats are fixed unless asked otherwise, so a deal is one game."""
        code = machine_code(self.loaded.package, compiled)
        seated = fill_seats(bots or [self.random], self.players)
        return Match(self.setting, code, seated, seed, **{"fixed_seats": True, **options})

    def positions(self, games: int) -> Iterator[tuple[SteppedGame, Step, str]]:
        """Every step of some games, with words that say where it is."""
        match = self.match(self.mixed_bots, fixed_seats=False)
        for index in range(games):
            played = SteppedGame(match, index * (len(match.seatings) + 1))
            for number, step in enumerate(played.steps(), start=1):
                yield played, step, f"game {index}, step {number}"


def play(match: Match, deals: range) -> Played:
    played = play_deals(match, deals, detailed=True)
    if played.crash:
        raise Fault(str(played.crash)) from played.crash
    return played


def game_digests(match: Match, played: Played) -> list[str]:
    """For each game, a hash of everything that is stored about it."""
    ledgers = played.ledgers.copy()
    for offset in match.setting.ledger.channels:
        ledgers[:, offset : offset + 8] = 0  # The log's address is not part of the game.
    assert played.log is not None
    log = played.log
    ends = log["game"].searchsorted(range(len(ledgers) + 1))
    fields = [name for name in log.dtype.names or () if name != "game"]
    return [
        digest(
            [
                repr(played.outcomes[row].tolist()[:3]),
                played.outcomes[row]["ranking"].tobytes(),
                ledgers[row].tobytes(),
                *(log[name][ends[row] : ends[row + 1]].tobytes() for name in fields),
            ]
        )
        for row in range(len(ledgers))
    ]
