"""What is to be learned."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from simkit.compiler.secrets import secret_spans
from simkit.data.dataset import DataSet
from simkit.kernel.game import contest_of
from simkit.registry.games import LoadedGame
from simkit.schema.bots import BotDefinition
from simkit.schema.sides import Sides


@dataclass(frozen=True)
class Budget:
    """One of the two, for each player count."""

    games: int | None = None
    minutes: float | None = None

    def share_used(self, games: float, seconds: float) -> float:
        return games / self.games if self.games else seconds / (60 * (self.minutes or 1))


@dataclass(frozen=True)
class Task:
    loaded: LoadedGame
    dataset: DataSet
    counts: Sequence[int]
    seed: int
    budget: Budget
    made: Mapping[str, Any] = field(default_factory=dict)
    """What the weights' file is to say of how they came about."""
    has_features: bool = False
    judges_midway: bool = False
    """Those features can value a move that is half made, as the game's `greedy` shows."""
    margin: float | None = None
    """Unless it is given, the learner finds what suits the game."""
    width: int = 0
    """The most moves whose results it judges. With 0, a trial decides."""
    must_adapt: bool = False
    """To other values and to restrictions, which a bot that judges its moves does far better."""
    teacher: BotDefinition | None = None
    rival: BotDefinition | None = None
    """With one, the learner has one side, and this bot all the others."""
    forbid: tuple[str, ...] = ()
    prefer: tuple[str, ...] = ()
    """The restrictions under which the learner plays."""
    is_compiled: bool = True

    @property
    def has_secrets(self) -> bool:
        """The seed and the count of draws, which every game hides, are no reason to bluff."""
        spans = secret_spans(self.loaded.game.state_type)
        return any(span.owner >= 0 or span.shown_at >= 0 for span in spans if not span.is_replaced)

    def sides(self, players: int) -> Sides:
        return contest_of(self.loaded.game).at(players)
