"""Plays a learner's tests, on deals that it does not learn from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.engine.driver_records import Purpose
from simkit.engine.match import Match, fill_sides, seatings
from simkit.engine.series import play_deals
from simkit.execution.executor import Executor, Progress, Result
from simkit.execution.match_spec import MatchSpec
from simkit.schema.bots import BotDefinition, Trained

from .checkpoints import LEARNER, Checkpoint, results, win_share
from .task import Task

_YARDSTICK_GAMES = 1000


@dataclass(frozen=True)
class Tested:
    outcomes: NDArray[Any]
    seats: list[int]
    """One of the learner's in each seating."""


@dataclass(frozen=True)
class Tester:
    task: Task
    executor: Executor
    _alone: dict[tuple[int, str], NDArray[Any]] = field(default_factory=dict)

    def learner(self, trained: Trained, name: str = LEARNER) -> BotDefinition:
        bot = BotDefinition(name, "network", trained=trained)
        return replace(bot, forbid=self.task.forbid, prefer=self.task.prefer)

    def play(
        self, bot: BotDefinition, rival: BotDefinition | None, players: int, games: int
    ) -> Tested:
        """As each side in turn, against a table of the rival if there is one."""
        task, sides = self.task, self.task.sides(players)
        bots = fill_sides([bot, *[rival or bot] * (sides.count - 1)], sides)
        spec = MatchSpec(
            task.loaded, task.dataset, bots, task.seed, Purpose.CHECKPOINT, by_team=True
        )
        names = [one.name for one in bots]  # The first seat need not be of the first side.
        seats = [order.index(names.index(bot.name)) for order in seatings(names, False, sides)]
        deals = range(-(-games // len(seats)))
        played = in_parts(self.executor, spec, _outcomes, deals, Progress())
        return Tested(np.concatenate(played), seats)

    def checkpoint(
        self, trained: Trained, players: int, others: Sequence[tuple[BotDefinition, int]]
    ) -> Checkpoint:
        """With so many games for each other bot, and no games or seconds of learning yet."""
        bot, sides = self.learner(trained), self.task.sides(players)
        if sides.has_rivals:
            tests = {one.name: self.play(bot, one, players, games) for one, games in others}
            found = {
                name: win_share(one.outcomes, one.seats, players) for name, one in tests.items()
            }
            capped = {name: float(one.outcomes["capped"].mean()) for name, one in tests.items()}
            return Checkpoint(0, 0, found, capped)
        played = {LEARNER: self.play(bot, None, players, others[0][1]).outcomes}
        for one, games in others:
            if (players, one.name) not in self._alone:
                games = games if is_slow(one) else _YARDSTICK_GAMES
                self._alone[players, one.name] = self.play(one, None, players, games).outcomes
            played[one.name] = self._alone[players, one.name]
        capped = {name: float(one["capped"].mean()) for name, one in played.items()}
        each = {name: results(one, sides) for name, one in played.items()}
        return Checkpoint(0, 0, {}, capped, each)


def is_slow(bot: BotDefinition) -> bool:
    return bool(bot.plug_in or bot.options.get("budget"))


def in_parts(
    executor: Executor,
    spec: MatchSpec,
    play: Callable[[range, Match, Progress], Result],
    games: range,
    progress: Progress,
    meanwhile: Callable[[], None] | None = None,
) -> list[Result]:
    """The games are the same however they are split, so the cores do not change the result."""
    parts = min(3 * executor.size, len(games))
    edges = np.linspace(games.start, games.stop, parts + 1).astype(int).tolist()
    jobs = ((spec, partial(_from_first, play, range(*ends))) for ends in pairwise(edges))
    played = dict(executor.play(jobs, progress, meanwhile))
    return [played[first] for first in sorted(played)]


def _from_first(play: Callable[..., Result], games: range, *rest: Any) -> tuple[int, Result]:
    return games.start, play(games, *rest)


def _outcomes(deals: range, match: Match, _progress: Progress) -> NDArray[Any]:
    played = play_deals(match, deals, False)
    if played.crash:
        raise played.crash
    return played.outcomes
