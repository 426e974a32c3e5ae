"""A whole training: self-play, checkpoints along the way, and a last look at what came of it."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from simkit.execution.executor import Executor
from simkit.schema.bots import BotDefinition
from simkit.schema.networks import TrainedNetwork

from .checkpoints import CHECKPOINTS, Keep, Training, games_to_test, recorded
from .comparing import Edge, edge
from .habits import Habit, differences, habits_of
from .recipe import afresh, going_on
from .self_play import SelfPlay
from .task import Task
from .testing import Tester, is_slow
from .trial import asked_for, better_start
from .workers import Workers

_LEAST_GAMES_BETWEEN = 1000
_FINAL_SHARE, _FEWEST_GAMES = 0.004, 24
"""Against each bot that is met only at the end. With fewer games, it is left out."""
_SLOWNESS = 8
_PROBES = 24
_HABITS_KEPT = 0.2
_CATCHING_UP = 0.75
"""The most of a best response's budget that goes to self-play."""
_TEMPERATURES = 0.25, 1
"""The first mixes only moves that it thinks about equal."""
_MIXING_COST = 0.05
"""The most that mixing may lose to the same network's best moves, in spreads of the result."""


@dataclass
class Findings:
    """What the end of a training shows. Growth and habits are of the highest count."""

    trainings: list[Training]
    trained: TrainedNetwork
    untested: list[str] = field(default_factory=list)
    growth: Edge | None = None
    """Over itself as it was halfway."""
    stalls: dict[int, float] = field(default_factory=dict)
    """By count, the share of its games against itself that do not end."""
    habits: dict[int, Habit] = field(default_factory=dict)
    differences: list[tuple[Habit, Habit]] | None = None
    """Its habits beside the rival's, if those were watched."""


@dataclass
class Trainer:
    task: Task
    executor: Executor
    opponents: Sequence[BotDefinition]
    """It is tested against these at each checkpoint."""
    others: Sequence[BotDefinition]
    """And against these at the end."""
    stopped: Callable[[], bool]
    keep: Keep

    def __post_init__(self) -> None:
        self._tester = Tester(self.task, self.executor)
        self._trainings = [Training(self.task.sides(count)) for count in self.task.counts]
        self._history: list[TrainedNetwork] = []

    @property
    def _kept(self) -> TrainedNetwork:
        return self._history[self._trainings[0].kept]

    def train(self, earlier: TrainedNetwork | None) -> Findings:
        task, began = self.task, time.monotonic()

        def seconds() -> float:
            return (time.monotonic() - began) / len(task.counts)

        def done(games: float) -> float:
            return 1 if self.stopped() else task.budget.share_used(games, seconds())

        with Workers(self.executor.cores) as workers:
            recipe = going_on(earlier.style) if earlier else asked_for(task)
            # Every seat of self-play teaches, so a beginner meets its rival once it has caught up.
            first = task if earlier else replace(task, rival=None)
            play = SelfPlay(first, recipe, workers, earlier)
            self._checkpoint(earlier or play.trained(), 0, 0)
            if not (earlier or task.width):
                play = better_start(Tester(first, self.executor), workers, done)
            passed = int(done(play.games) * CHECKPOINTS) + 1  # A new learner has nothing to show.
            while (share := done(play.games)) < 1:
                since = play.games - self._trainings[0].checkpoints[-1].games
                if share * CHECKPOINTS >= passed and since >= _LEAST_GAMES_BETWEEN:
                    passed = int(share * CHECKPOINTS) + 1
                    self._checkpoint(play.trained(), play.games, seconds())
                    is_behind = self._kept is not self._history[-1]
                    play.spar_with(self._tester.learner(self._kept) if is_behind else None)
                if task.rival and not play.task.rival and self._can_face(task.rival, share):
                    play.face(task.rival)
                play.play_round(share)
            return self._conclude(play, seconds())

    def _can_face(self, rival: BotDefinition, done: float) -> bool:
        return done > _CATCHING_UP or all(
            one.checkpoints[-1].win_shares[rival.name][0] >= 1 / one.sides.count
            for one in self._trainings
        )

    def _conclude(self, play: SelfPlay, seconds: float) -> Findings:
        learned, trained = play.games * (not self.stopped()), play.trained()
        games, players = games_to_test(learned), self.task.counts[-1]
        if learned and self.task.has_secrets and not self.task.rival:
            plain, mixed = _mixing(trained, 0), _mixing(trained, 1)
            is_cheap = edge(self._tester, plain, mixed, players, 4 * games).is_below(_MIXING_COST)
            trained = mixed if is_cheap else plain
        each = (min(int(learned * _FINAL_SHARE), games) // _slowness(one) for one in self.others)
        others = dict(zip((one.name for one in self.others), each, strict=True))
        tested = [
            (one, others[one.name]) for one in self.others if others[one.name] >= _FEWEST_GAMES
        ]
        self._checkpoint(trained, play.games, seconds, (games, tested))
        untested = [name for name, count in others.items() if count < _FEWEST_GAMES]
        found = Findings(self._trainings, self._kept, untested)
        if learned:
            self._look_back(play, found, games)
        return found

    def _look_back(self, play: SelfPlay, found: Findings, games: int) -> None:
        task, tester, bot = self.task, self._tester, self._tester.learner(found.trained)
        players, points = task.counts[-1], self._trainings[0].checkpoints
        for count in () if task.rival else task.counts:
            capped = tester.play(bot, None, count, games // 2).outcomes["capped"]
            found.stalls[count] = float(capped.mean())
        half = int(np.argmin([abs(2 * one.games - points[-1].games) for one in points[:-1]]))
        if half:
            found.growth = edge(tester, self._history[-1], self._history[half], players, games)

        def habits(one: BotDefinition) -> dict[int, Habit]:
            watched = play.watch(one, players, games // (2 * _slowness(one)))
            return habits_of(watched, task.loaded.game, task.dataset.data)

        found.habits = habits(bot)
        if task.rival and not task.rival.plug_in:
            found.differences = differences(found.habits, habits(task.rival))

    def _checkpoint(
        self,
        trained: TrainedNetwork,
        games: float,
        seconds: float,
        last: tuple[int, Sequence[tuple[BotDefinition, int]]] | None = None,
    ) -> None:
        """Later weights are kept unless they play clearly worse than those that were.

        `last` has the games for each opponent, and the other bots with theirs.
        """
        trained = self._with_variety(trained)
        first, aims = self._trainings[0], dict(trained.players)
        since = games - (first.checkpoints[-1].games if first.checkpoints else 0)
        count, others = last or (games_to_test(since), ())
        tests = [*((one, count) for one in self.opponents), *others]
        for training in self._trainings:
            players = training.sides.players
            point = self._tester.checkpoint(trained, players, tests)
            training.checkpoints.append(replace(point, games=round(games), seconds=seconds))
            if players in aims:
                made = {"against": recorded(point, self.opponents)}
                aims[players] = replace(aims[players], made=made)
        if not (self._history and self._is_worse(trained, count)):
            for training in self._trainings:
                training.kept = len(self._history)
        self._history.append(replace(trained, players=aims))
        self.keep(self._kept, self._trainings)

    def _with_variety(self, trained: TrainedNetwork) -> TrainedNetwork:
        """It mixes if its best moves would play one game over and over, or go round in circles."""
        for temperature in _TEMPERATURES:
            if trained.style.mixing < temperature and self._is_stuck(trained):
                trained = _mixing(trained, temperature)
        return trained

    def _is_stuck(self, trained: TrainedNetwork) -> bool:
        bot = self._tester.learner(trained)
        played = self._tester.play(bot, None, self.task.counts[-1], _PROBES).outcomes
        commonest = max(Counter(map(str, played.tolist())).values())
        return bool(commonest > 0.9 * _PROBES or played["capped"].mean() > 0.1)

    def _is_worse(self, trained: TrainedNetwork, games: int) -> bool:
        kept, counts = self._kept, self.task.counts
        alike = _mixing(kept, max(kept.style.mixing, trained.style.mixing))
        each = (edge(self._tester, trained, alike, one, games // len(counts)) for one in counts)
        return Edge(np.concatenate([one.by_deal for one in each])).is_below(-_MIXING_COST)


def relearned(
    task: Task, earlier: TrainedNetwork, executor: Executor, explores: bool = False
) -> TrainedNetwork:
    """A learner that explores gives up most of its habits first."""
    task = replace(task, made={**task.made, "from": earlier.made}, is_compiled=executor.is_compiled)
    with Workers(executor.cores) as workers:
        play = SelfPlay(task, (afresh if explores else going_on)(earlier.style), workers, earlier)
        if explores:
            play.learner.soften(_HABITS_KEPT)
        while (done := task.budget.share_used(play.games, 0)) < 1:
            play.play_round(done)
        return replace(play.trained(), set=earlier.set)


def _mixing(trained: TrainedNetwork, temperature: float) -> TrainedNetwork:
    return replace(trained, style=replace(trained.style, mixing=temperature))


def _slowness(bot: BotDefinition) -> int:
    return _SLOWNESS if is_slow(bot) else 1
