"""Self-play at one player count: one round is learned from while the next is played."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.analysis.metrics import MOSTLY_CAPPED
from simkit.bots.building import feature_positions
from simkit.data.dataset import DataSet
from simkit.engine.driver_records import Purpose
from simkit.engine.match import Match, fill_sides, seatings
from simkit.engine.series import play_deals
from simkit.execution.executor import Executor, Progress, Result
from simkit.execution.match_spec import MatchSpec
from simkit.kernel.game import contest_of
from simkit.registry.games import LoadedGame
from simkit.schema.bots import BotDefinition, LearnedValue
from simkit.schema.sides import Sides

from .checkpoints import LEARNER, Checkpoint, Measured, results, win_share
from .learner import Learner
from .trajectories import Trajectories, play_trajectories

_MISTAKES = 0.01
_EXPLORING = BotDefinition(LEARNER, "network", options={"mistakes": _MISTAKES})
_PLAYING = BotDefinition(LEARNER, "network")
_WATCHED_SHARE = 0.04
_ADVISED_SHARE = 0.4
_FIRST_HEED = 2
"""Of the budget, the first share is the teacher's own games. Until the second, its weights are
added to the learner's, fading from this strength: a learner that is let go at once plays the
teacher's plan badly, and drops it for an easier one."""
_POSITIONS_A_ROUND = 18_000
_ROUND_GAMES = (24, 2048)
_CHECKPOINTS = 10
_TESTING_SHARE = 0.06
"""The games against each opponent at a checkpoint, as a share of those learned since the last."""
_TEST_GAMES = (100, 4000)
_YARDSTICK_GAMES = 1000


@dataclass(frozen=True)
class Budget:
    """One of the two, for each player count."""

    games: int | None = None
    minutes: float | None = None

    def share_used(self, games: int, seconds: float) -> float:
        return games / self.games if self.games else seconds / (60 * (self.minutes or 1))


@dataclass
class Training:
    """What has been learned so far. `best` is safe to keep at any moment."""

    players: int
    checkpoints: list[Checkpoint] = field(default_factory=list)
    best: LearnedValue | None = None
    kept: int = 0
    """The position of `best` among the checkpoints."""


@dataclass(frozen=True)
class Trainer:
    loaded: LoadedGame
    dataset: DataSet
    players: int
    executor: Executor
    opponents: Sequence[BotDefinition]
    """The first is the one that picks the best checkpoint. With none, the last weights are kept."""
    seed: int
    budget: Budget
    margin: float
    stopped: Callable[[], bool] = Progress.stopped
    on_checkpoint: Callable[[Training], None] = lambda _training: None
    forbid: tuple[str, ...] = ()
    prefer: tuple[str, ...] = ()
    """The restrictions under which every seat plays."""
    teacher: BotDefinition | None = None
    """A learner with no earlier weights begins with this bot's games. Left to itself, it settles
    on whichever plan pays soonest."""

    @cached_property
    def sides(self) -> Sides:
        return contest_of(self.loaded.game).at(self.players)

    def train(self, start: LearnedValue | None, made: dict[str, Any]) -> Training:
        exploring = self._self_play(_EXPLORING)
        lesson = None
        if self.teacher and not start:
            options = {**self.teacher.options, "mistakes": _MISTAKES}
            lesson = self._self_play(replace(self.teacher, options=options))
        advice = self.teacher.weights if self.teacher and lesson else {}
        features = feature_positions(self.loaded.game, self.dataset.data)
        learner = Learner(
            features, [self.seed, self.players], self.margin, advice, self.sides.has_rivals
        )
        training = Training(self.players)
        if start:
            learner.start_from(start)
        began, games, size = time.monotonic(), 0, _ROUND_GAMES[0]
        trajectories: list[Trajectories] = []
        while True:
            seconds = time.monotonic() - began
            done = self.budget.share_used(games, seconds)
            taught = {"teacher": lesson.bots[0].name} if lesson else {}
            weights = learner.learned({**made, "games": games, **taught})
            is_last = done >= 1 or self.stopped()
            if not self.opponents:
                training.best = weights
            elif is_last or done * _CHECKPOINTS >= len(training.checkpoints):
                self._checkpoint(training, weights, games, seconds)
            if is_last:
                return training
            size = min(size, self.budget.games - games) if self.budget.games else size
            if lesson and done < _WATCHED_SHARE:
                spec = lesson
            else:
                heed = _FIRST_HEED * max(1 - done / _ADVISED_SHARE, 0)
                spec = exploring.learning(learner.learned({}, heed), learner.doubt)
            learn = partial(learner.learn, trajectories, done)
            own = range(games, games + size)
            played = self._play(spec, play_trajectories, own, Progress(self.stopped), learn)
            trajectories = [*filter(None, played)]
            games += sum(len(one.lengths) for one in trajectories)
            positions = sum(one.features[..., 0].size for one in trajectories)
            size = int(np.clip(size * _POSITIONS_A_ROUND // max(positions, 1), *_ROUND_GAMES))

    def _self_play(self, bot: BotDefinition) -> MatchSpec:
        bot = replace(bot, forbid=bot.forbid + self.forbid, prefer=bot.prefer + self.prefer)
        return MatchSpec(
            self.loaded, self.dataset, [bot] * self.players, self.seed, Purpose.LEARNING
        )

    def _play(
        self,
        spec: MatchSpec,
        play: Callable[[range, Match, Progress], Result],
        games: range,
        progress: Progress,
        meanwhile: Callable[[], None] | None = None,
    ) -> list[Result]:
        """The games are the same however they are split, so the cores do not change the result."""
        parts = min(3 * self.executor.size, len(games))
        edges = np.linspace(games.start, games.stop, parts + 1).astype(int).tolist()
        jobs = ((spec, partial(_from_first, play, range(*ends))) for ends in pairwise(edges))
        played = dict(self.executor.play(jobs, progress, meanwhile))
        return [played[first] for first in sorted(played)]

    def _checkpoint(
        self, training: Training, weights: LearnedValue, games: int, seconds: float
    ) -> None:
        """Later weights are kept unless they play clearly worse than the best so far."""
        since = games - (training.checkpoints[-1].games if training.checkpoints else 0)
        count = int(np.clip(since * _TESTING_SHARE * (not self.stopped()), *_TEST_GAMES))
        if self.sides.has_rivals:
            tests = {one.name: self._against(weights, one, count) for one in self.opponents}
            found = {name: share for name, (share, _) in tests.items()}
            capped = {name: share for name, (_, share) in tests.items()}
            checkpoint = Checkpoint(games, seconds, found, capped)
        else:
            own = self._tested(self._table([_PLAYING]).learning(weights), count)
            played = {LEARNER: own, **self._yardsticks}
            capped = {name: float(one["capped"].mean()) for name, one in played.items()}
            each = {name: results(one, self.sides) for name, one in played.items()}
            checkpoint = Checkpoint(games, seconds, {}, capped, each)
        training.checkpoints.append(checkpoint)
        _, high = checkpoint.strength(self.sides)
        if high >= max(point.strength(self.sides)[0] for point in training.checkpoints):
            shares = checkpoint.win_shares.items()
            against = {
                name: round(one[0], 3) for name, one in shares if capped[name] <= MOSTLY_CAPPED
            }
            training.best = replace(weights, made={**weights.made, "against": against})
            training.kept = len(training.checkpoints) - 1
        self.on_checkpoint(training)

    def _against(
        self, weights: LearnedValue, opponent: BotDefinition, games: int
    ) -> tuple[Measured, float]:
        """The learner's win share, as each side against a table of the opponent; and the capped."""
        spec = self._table([_PLAYING, *[opponent] * (self.sides.count - 1)])
        names = [bot.name for bot in spec.bots]
        orders = seatings(names, False, self.sides)
        seats = [order.index(names.index(_PLAYING.name)) for order in orders]
        outcomes = self._tested(spec.learning(weights), -(-games // len(orders)))
        return win_share(outcomes, seats, self.players), float(outcomes["capped"].mean())

    @cached_property
    def _yardsticks(self) -> dict[str, NDArray[Any]]:
        """The outcomes of each other bot by itself."""
        return {
            one.name: self._tested(self._table([one]), _YARDSTICK_GAMES) for one in self.opponents
        }

    def _table(self, of_sides: Sequence[BotDefinition]) -> MatchSpec:
        bots = fill_sides(of_sides, self.sides)
        return MatchSpec(
            self.loaded, self.dataset, bots, self.seed, Purpose.CHECKPOINT, by_team=True
        )

    def _tested(self, spec: MatchSpec, deals: int) -> NDArray[Any]:
        return np.concatenate(self._play(spec, _outcomes, range(deals), Progress()))


def _from_first(play: Callable[..., Result], games: range, *rest: Any) -> tuple[int, Result]:
    return games.start, play(games, *rest)


def _outcomes(deals: range, match: Match, _progress: Progress) -> NDArray[Any]:
    played = play_deals(match, deals, False)
    if played.crash:
        raise played.crash
    return played.outcomes
