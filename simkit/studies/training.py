"""Self-play at one player count: one round is learned from while the next is played."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from simkit.analysis.estimate import Estimate, Kind, Sums
from simkit.analysis.tally import WIN_UNIT
from simkit.bots.trained import fill_network
from simkit.components.rules import Setting
from simkit.play.compiling import MachineCode
from simkit.play.driver_records import Purpose
from simkit.play.hall import win_shares
from simkit.play.match import Match
from simkit.play.series import play_deals
from simkit.play.trail import Trail, play_with_trail
from simkit.schema.bots import BotDefinition, LearnedValue
from simkit.schema.training import Budget, Checkpoint

from .learner import Learner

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
    setting: Setting
    code: MachineCode
    opponents: Sequence[BotDefinition]
    """The first is the one that picks the best checkpoint. With none, the last weights are kept."""
    seed: int
    budget: Budget
    margin: float
    jobs: int
    stopped: Callable[[], bool]
    on_checkpoint: Callable[[Training], None] = lambda _training: None
    forbid: tuple[str, ...] = ()
    prefer: tuple[str, ...] = ()
    """The restrictions under which every seat plays."""
    teacher: BotDefinition | None = None
    """A learner with no earlier weights begins with this bot's games. Left to itself, it settles
    on whichever plan pays soonest."""

    def train(self, start: LearnedValue | None, made: dict[str, Any]) -> Training:
        players = self.setting.rules.players
        match = self._self_play(_EXPLORING)
        lesson = None
        if self.teacher and not start:
            options = {**self.teacher.options, "mistakes": _MISTAKES}
            lesson = self._self_play(replace(self.teacher, options=options))
        advice = self.teacher.weights if self.teacher and lesson else {}
        learner = Learner(match.features, [self.seed, players], self.margin, advice)
        training = Training(players)
        if start:
            learner.start_from(start)
        began, games, size = time.monotonic(), 0, _ROUND_GAMES[0]
        trails: list[Trail] = []
        with Parallel(self.jobs, backend="threading", batch_size=1) as workers:
            while True:
                seconds = time.monotonic() - began
                done = self.budget.share_used(games, seconds)
                taught = {"teacher": lesson.bot_names[0]} if lesson else {}
                weights = learner.learned({**made, "games": games, **taught})
                is_last = done >= 1 or self.stopped()
                if not self.opponents:
                    training.best = weights
                elif is_last or done * _CHECKPOINTS >= len(training.checkpoints):
                    self._checkpoint(training, weights, games, seconds, workers)
                if is_last:
                    return training
                _hand_over(learner, match, done)
                size = min(size, self.budget.games - games) if self.budget.games else size
                table = lesson if lesson and done < _WATCHED_SHARE else match
                trails = self._round(
                    table, learner, trails, done, range(games, games + size), workers
                )
                games += sum(len(trail.lengths) for trail in trails)
                positions = sum(trail.features[..., 0].size for trail in trails)
                size = int(np.clip(size * _POSITIONS_A_ROUND // max(positions, 1), *_ROUND_GAMES))

    def _self_play(self, bot: BotDefinition) -> Match:
        bot = replace(bot, forbid=bot.forbid + self.forbid, prefer=bot.prefer + self.prefer)
        table = [bot] * self.setting.rules.players
        return Match(self.setting, self.code, table, self.seed, purpose=Purpose.LEARNING)

    def _round(
        self,
        match: Match,
        learner: Learner,
        earlier: list[Trail],
        done: float,
        games: range,
        workers: Any,
    ) -> list[Trail]:
        """The games are the same however they are split, so the cores do not change the result."""
        learning = [delayed(learner.learn)(earlier, done)] if earlier else []
        playing = [
            delayed(play_with_trail)(match, part, self.stopped) for part in self._split(games)
        ]
        return [trail for trail in workers([*learning, *playing]) if trail]

    def _split(self, games: range) -> list[range]:
        edges = np.linspace(games.start, games.stop, min(3 * self.jobs, len(games)) + 1).astype(int)
        return [range(start, stop) for start, stop in pairwise(edges.tolist())]

    def _checkpoint(
        self, training: Training, weights: LearnedValue, games: int, seconds: float, workers: Any
    ) -> None:
        """Later weights are kept unless they play clearly worse than the best so far."""
        since = games - (training.checkpoints[-1].games if training.checkpoints else 0)
        count = int(np.clip(since * _TESTING_SHARE * (not self.stopped()), *_TEST_GAMES))
        shares = {one.name: self._test(weights, one, count, workers) for one in self.opponents}
        found = {name: (share.value, *share.interval()) for name, share in shares.items()}
        training.checkpoints.append(Checkpoint(games, seconds, found))
        first = self.opponents[0].name
        _, _, high = found[first]
        if high >= max(point.win_shares[first][1] for point in training.checkpoints):
            made = {
                **weights.made,
                "against": {name: round(one[0], 3) for name, one in found.items()},
            }
            training.best, training.kept = (
                replace(weights, made=made),
                len(training.checkpoints) - 1,
            )
        self.on_checkpoint(training)

    def _test(
        self, weights: LearnedValue, opponent: BotDefinition, games: int, workers: Any
    ) -> Estimate:
        """The win share of one learner, in each seat in turn, against a table of the opponent."""
        players = self.setting.rules.players
        table = [_PLAYING, *[opponent] * (players - 1)]
        match = Match(self.setting, self.code, table, self.seed, purpose=Purpose.CHECKPOINT)
        fill_network(match.bots[0].network, weights, match.features)
        parts = self._split(range(-(-games // players)))
        played = workers(delayed(play_deals)(match, deals, False) for deals in parts)
        for part in played:
            if part.crash:
                raise part.crash
        outcomes = np.concatenate([part.outcomes for part in played])
        wins = win_shares(outcomes, players) * ~outcomes["capped"][:, None]
        own = (wins.reshape(-1, players, players) * (np.array(match.seatings) == 0)).sum(
            axis=(1, 2)
        )
        deals = ((round(total * WIN_UNIT), players) for total in own.tolist())
        return Estimate(Sums.of(deals), Kind.SHARE, WIN_UNIT)


def _hand_over(learner: Learner, match: Match, done: float) -> None:
    """Have the match's bot play by what has been learned so far."""
    bot, heed = match.bots[0], _FIRST_HEED * max(1 - done / _ADVISED_SHARE, 0)
    fill_network(bot.network, learner.learned({}, heed), match.features)
    bot.record.doubt = round(learner.doubt * bot.network.win)
