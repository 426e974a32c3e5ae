"""Self-play at one player count: one round is learned from while the next is played."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.analysis.estimate import Estimate, Kind, Sums
from simkit.analysis.metrics import MOSTLY_CAPPED
from simkit.analysis.tally import WIN_UNIT
from simkit.bots.building import feature_positions
from simkit.data.dataset import DataSet
from simkit.engine.driver_records import Purpose
from simkit.engine.match import Match, seatings
from simkit.engine.pool import win_shares
from simkit.engine.series import play_deals
from simkit.execution.executor import Executor, Progress, Result
from simkit.execution.match_spec import MatchSpec
from simkit.registry.games import LoadedGame
from simkit.schema.bots import BotDefinition, LearnedValue

from .learner import Learner
from .trajectories import Trajectories, play_trajectories

_MISTAKES = 0.01
_EXPLORING = BotDefinition("learner", "network", options={"mistakes": _MISTAKES})
_PLAYING = BotDefinition("learner", "network")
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


@dataclass(frozen=True)
class Budget:
    """One of the two, for each player count."""

    games: int | None = None
    minutes: float | None = None

    def share_used(self, games: int, seconds: float) -> float:
        return games / self.games if self.games else seconds / (60 * (self.minutes or 1))


@dataclass(frozen=True)
class Checkpoint:
    games: int
    seconds: float
    win_shares: dict[str, tuple[float, float, float]]
    """Against each opponent: the estimate, and the ends of its 95% interval."""
    capped: dict[str, float] = field(default_factory=dict)
    """Against each opponent, the share of games stopped at the cap, which count as not won."""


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

    def train(self, start: LearnedValue | None, made: dict[str, Any]) -> Training:
        exploring = self._self_play(_EXPLORING)
        lesson = None
        if self.teacher and not start:
            options = {**self.teacher.options, "mistakes": _MISTAKES}
            lesson = self._self_play(replace(self.teacher, options=options))
        advice = self.teacher.weights if self.teacher and lesson else {}
        features = feature_positions(self.loaded.game, self.dataset.data)
        learner = Learner(features, [self.seed, self.players], self.margin, advice)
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
        results = dict(self.executor.play(jobs, progress, meanwhile))
        return [results[first] for first in sorted(results)]

    def _checkpoint(
        self, training: Training, weights: LearnedValue, games: int, seconds: float
    ) -> None:
        """Later weights are kept unless they play clearly worse than the best so far."""
        since = games - (training.checkpoints[-1].games if training.checkpoints else 0)
        count = int(np.clip(since * _TESTING_SHARE * (not self.stopped()), *_TEST_GAMES))
        tests = {one.name: self._test(weights, one, count) for one in self.opponents}
        found = {name: (share.value, *share.interval()) for name, (share, _) in tests.items()}
        capped = {name: share for name, (_, share) in tests.items()}
        training.checkpoints.append(Checkpoint(games, seconds, found, capped))
        first = self.opponents[0].name
        _, _, high = found[first]
        if high >= max(point.win_shares[first][1] for point in training.checkpoints):
            sound = (name for name in found if capped[name] <= MOSTLY_CAPPED)
            against = {name: round(found[name][0], 3) for name in sound}
            training.best = replace(weights, made={**weights.made, "against": against})
            training.kept = len(training.checkpoints) - 1
        self.on_checkpoint(training)

    def _test(
        self, weights: LearnedValue, opponent: BotDefinition, games: int
    ) -> tuple[Estimate, float]:
        """One learner's win share, in each seat against a table of the opponent; and the capped."""
        table = [_PLAYING, *[opponent] * (self.players - 1)]
        spec = MatchSpec(self.loaded, self.dataset, table, self.seed, Purpose.CHECKPOINT)
        deals = range(-(-games // self.players))
        outcomes = np.concatenate(self._play(spec.learning(weights), _outcomes, deals, Progress()))
        wins = win_shares(outcomes, self.players) * ~outcomes["capped"][:, None]
        is_learner = np.array(seatings([bot.name for bot in table], False)) == 0
        own = (wins.reshape(-1, self.players, self.players) * is_learner).sum(axis=(1, 2))
        totals = ((round(total * WIN_UNIT), self.players) for total in own.tolist())
        return Estimate(Sums.of(totals), Kind.SHARE, WIN_UNIT), float(outcomes["capped"].mean())


def _from_first(play: Callable[..., Result], games: range, *rest: Any) -> tuple[int, Result]:
    return games.start, play(games, *rest)


def _outcomes(deals: range, match: Match, _progress: Progress) -> NDArray[Any]:
    played = play_deals(match, deals, False)
    if played.crash:
        raise played.crash
    return played.outcomes
