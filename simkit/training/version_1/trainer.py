"""Self-play at one player count: one round is learned from while the next is played."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from simkit.bots.building import feature_positions
from simkit.bots.trained import nearest_count
from simkit.engine.driver_records import Purpose
from simkit.execution.executor import Executor, Progress
from simkit.execution.match_spec import MatchSpec
from simkit.schema.bots import BotDefinition, LearnedValue, TrainedBot

from ..checkpoints import CHECKPOINTS, LEARNER, Keep, Training, games_to_test, recorded
from ..task import Task
from ..testing import Tester, in_parts
from .learner import Learner
from .trajectories import Trajectories, play_trajectories

_EXPLORING = BotDefinition(LEARNER, "network", options={"mistakes": 0.01})
_POSITIONS_A_ROUND = 18_000
_ROUND_GAMES = (24, 2048)


def rounds(
    task: Task,
    players: int,
    earlier: TrainedBot,
    executor: Executor,
    stopped: Callable[[], bool] = Progress.stopped,
) -> Iterator[tuple[LearnedValue, float, float]]:
    """The weights before each round and after the last, with the seconds and the share done."""
    start = earlier.players[nearest_count(earlier, players)]
    bot = replace(_EXPLORING, forbid=task.forbid, prefer=task.prefer)
    exploring = MatchSpec(task.loaded, task.dataset, [bot] * players, task.seed, Purpose.LEARNING)
    features = feature_positions(task.loaded.game, task.dataset.data)
    learner = Learner(features, [task.seed, players], start)
    began, games, size = time.monotonic(), 0, _ROUND_GAMES[0]
    trajectories: list[Trajectories] = []
    while True:
        seconds = time.monotonic() - began
        done = 1 if stopped() else task.budget.share_used(games, seconds)
        weights = learner.learned({**task.made, "from": start.made, "games": games})
        yield weights, seconds, done
        if done >= 1:
            return
        size = min(size, task.budget.games - games) if task.budget.games else size
        spec = exploring.learning(replace(weights, made={}), learner.doubt)
        learn, own = partial(learner.learn, trajectories, done), range(games, games + size)
        played = in_parts(executor, spec, play_trajectories, own, Progress(stopped), learn)
        trajectories = [*filter(None, played)]
        games += sum(len(one.lengths) for one in trajectories)
        positions = sum(one.features[..., 0].size for one in trajectories)
        size = int(np.clip(size * _POSITIONS_A_ROUND // max(positions, 1), *_ROUND_GAMES))


def train(
    task: Task,
    earlier: TrainedBot,
    executor: Executor,
    opponents: Sequence[BotDefinition],
    stopped: Callable[[], bool],
    keep: Keep,
) -> list[Training]:
    """Later weights are kept unless they play clearly worse than the best so far."""
    game, tester, trainings = task.loaded.game, Tester(task, executor), list[Training]()
    best: dict[int, Any] = {}
    blank = replace(earlier, game_version=game.version, data_hash=task.dataset.hash)
    for players in task.counts:
        if stopped() and trainings:
            break
        trainings.append(training := Training(sides := task.sides(players)))
        points = training.checkpoints
        for weights, seconds, done in rounds(task, players, earlier, executor, stopped):
            if done < 1 and done * CHECKPOINTS < len(points):
                continue
            games = weights.made["games"]
            count = games_to_test((games - (points[-1].games if points else 0)) * (not stopped()))
            trained = replace(blank, players={players: weights})
            point = tester.checkpoint(trained, players, [(one, count) for one in opponents])
            points.append(replace(point, games=games, seconds=seconds))
            if point.strength(sides)[1] >= max(one.strength(sides)[0] for one in points):
                made = weights.made | {"against": recorded(point, opponents)}
                best[players] = replace(weights, made=made)
                training.kept = len(points) - 1
            keep(replace(blank, players=best), [training])
    return trainings
