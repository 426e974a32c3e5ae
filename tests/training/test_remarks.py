import numpy as np
import pytest

from simkit.registry.games import load_game
from simkit.training.comparing import Edge
from simkit.training.remarks import remarks
from simkit.training.task import Budget, Task
from simkit.training.trainer import Findings


@pytest.mark.parametrize(
    ("edge", "noise", "words"),
    [
        (0.5, 0.1, "It was still improving"),
        (0, 0.1, "It had all but stopped improving"),
        (-0.5, 0.1, "It got weaker as it went on"),
        (0, 10, "The training was too short to tell"),
    ],
)
def test_it_says_which_way_the_second_half_went(edge, noise, words):
    loaded = load_game("pig")
    task = Task(loaded, loaded.dataset, [2], 0, Budget(1))
    found = Findings([], None, growth=Edge(edge + noise * np.array([1, -1] * 50)))
    (said,) = remarks(task, found)
    assert said.startswith(words)
