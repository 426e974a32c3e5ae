"""Games with a bot that is still learning, and the ground on which they are played."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from joblib import Parallel, delayed

from simkit.bots.trained import fill_network
from simkit.engine.compiling import MachineCode
from simkit.engine.match import Match
from simkit.kernel import Game
from simkit.schema.bots import LearnedValue

from .match_spec import MatchSpec

Result = TypeVar("Result")
Stopped = Callable[[], bool]
Job = Callable[[Match, Stopped], Result]
"""It may be pickled and sent to another machine."""


@dataclass(frozen=True)
class Practice:
    order: MatchSpec
    weights: LearnedValue | None = None
    """The first bot plays by these."""
    doubt: float = 0

    def hand_over(self, match: Match) -> Match:
        if self.weights:
            bot = match.bots[0]
            fill_network(bot.network, self.weights, match.features)
            bot.record.doubt = round(self.doubt * bot.network.win)
        return match


class Ground(Protocol):
    @property
    def size(self) -> int:
        """How many jobs are played at once."""

    def play(
        self,
        practice: Practice,
        jobs: Sequence[Job[Result]],
        stopped: Stopped,
        meanwhile: Callable[[], None],
    ) -> list[Result]:
        """The results, in the order of the jobs. After a stop some may be missing."""


@dataclass
class HomeGround:
    """This machine's threads."""

    game: Game
    code: MachineCode
    size: int
    _latest: tuple[MatchSpec, Match] | None = field(default=None, init=False)

    def play(
        self,
        practice: Practice,
        jobs: Sequence[Job[Result]],
        stopped: Stopped,
        meanwhile: Callable[[], None],
    ) -> list[Result]:
        if not self._latest or self._latest[0] is not practice.order:
            self._latest = practice.order, practice.order.match(self.game, self.code)
        match = practice.hand_over(self._latest[1])
        calls = [delayed(meanwhile)(), *(delayed(job)(match, stopped) for job in jobs)]
        results: list[Any] = Parallel(self.size, backend="threading", batch_size=1)(calls)
        return results[1:]
