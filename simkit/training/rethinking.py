"""Relearning for a change that may call for another plan, which going on gently would not find."""

import math
from dataclasses import replace

from simkit.execution.executor import Executor
from simkit.schema.networks import TrainedNetwork

from .checkpoints import games_to_test
from .comparing import edge
from .task import Budget, Task
from .testing import Tester
from .trainer import relearned

_LEAST_SHARE = 1 / 15
"""Of the games that made the network. With fewer, it would not get back what it gave up."""
_GENTLY = 0.3


def rethought(task: Task, earlier: TrainedNetwork, executor: Executor) -> TrainedNetwork:
    """One learner goes on as it was, and another explores. The better of them is kept."""
    games, made = task.budget.games or 0, earlier.made
    while "from" in made:
        made = made["from"]
    if games < _LEAST_SHARE * made.get("games", 0):
        return relearned(task, earlier, executor)
    gentle, bold = (
        relearned(
            replace(task, budget=Budget(math.ceil(games * share))), earlier, executor, explores
        )
        for share, explores in ((_GENTLY, False), (1 - _GENTLY, True))
    )
    tester, each = Tester(task, executor), games_to_test(4 * games)
    edges = (edge(tester, bold, gentle, count, each).by_deal.mean() for count in task.counts)
    return bold if sum(edges) > 0 else gentle
