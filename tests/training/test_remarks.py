import numpy as np
import pytest

from simkit.registry.games import load_game
from simkit.training.checkpoints import Checkpoint, Training
from simkit.training.comparing import Edge
from simkit.training.remarks import remarks
from simkit.training.task import Budget, Task
from simkit.training.trainer import Findings


def remark(kept, by_deal):
    loaded = load_game("pig")
    task = Task(loaded, loaded.dataset, [2], 0, Budget(1))
    training = Training(task.sides(2), [Checkpoint(games, 0, {}) for games in (0, 50, 90)], kept)
    (said,) = remarks(task, Findings([training], None, growth=Edge(by_deal)))
    return said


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
    assert remark(2, edge + noise * np.array([1, -1] * 50)).startswith(words)


def test_it_does_not_praise_the_growth_of_weights_that_it_dropped():
    said = remark(1, np.ones(100))
    assert "after 50 games, which are kept" in said and "improving" not in said
