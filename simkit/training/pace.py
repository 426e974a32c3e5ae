"""How many games a learner gets through in a second, so that minutes can become a count."""

import time
from collections.abc import Callable
from dataclasses import replace

from simkit.execution.executor import Executor
from simkit.schema.networks import TrainedNetwork

from .recipe import going_on
from .self_play import SelfPlay
from .task import Budget, Task
from .testing import Tester
from .trial import better_start
from .workers import Workers

_TIMED = 0.05
"""The share of a training's time for which its pace is taken."""
_LEARNING = 0.85
"""The share that it does not spend on tests."""


def pace_of_learning(task: Task, executor: Executor, seconds: float) -> float:
    """For a training of so long, over all its counts. It is timed once it plays with some sense."""
    task, began = replace(task, budget=Budget(minutes=seconds / 60)), time.monotonic()

    def done(_games: float = 0) -> float:
        return min((time.monotonic() - began) / seconds, 1)

    with Workers(executor.cores) as workers:
        play = better_start(Tester(task, executor), workers, done)
        while done() < _TIMED:
            play.play_round(done())
        return _LEARNING * _pace(play, lambda: min(done(), 0.9), seconds * _TIMED)


def pace_of_going_on(
    task: Task, earlier: TrainedNetwork, executor: Executor, seconds: float
) -> float:
    task = replace(task, budget=Budget(minutes=1))
    with Workers(executor.cores) as workers:
        return _pace(SelfPlay(task, going_on(earlier.style), workers, earlier), float, seconds)


def _pace(play: SelfPlay, done: Callable[[], float], seconds: float) -> float:
    for _ in play.standings:  # The first round at each count sets it up.
        play.play_round(done())
    began, games = time.monotonic(), play.games
    while play.games == games or time.monotonic() - began < seconds:
        play.play_round(done())
    return (play.games - games) * len(play.standings) / (time.monotonic() - began)
