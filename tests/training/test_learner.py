from dataclasses import replace

import numpy as np
import pytest

from simkit.bots.neural.inputs import BIAS, is_of_one_rival, is_of_rivals
from simkit.schema.networks import NARROW, WIDE
from simkit.training.network import Learner
from simkit.training.survey import first_layout


def test_units_that_never_or_always_fire_are_nudged_back_and_no_others():
    learner = Learner(replace(first_layout(False), inputs=[BIAS, *"abc"]), np.random.default_rng(0))
    layers = learner.first, learner.second, learner.heads
    for layer in layers[:2]:
        layer.step(np.ones_like(layer.weights), 0, 0)  # Shows it that every input is usually 1.
    firing = np.full(WIDE + NARROW, 0.5, np.float32)
    firing[[1, WIDE + 1]], firing[[2, WIDE + 2]] = 0, 1
    before = [layer.weights.copy() for layer in layers]
    learner.step(tuple(map(np.zeros_like, before)), firing, 0.004, 0)
    for layer, earlier in zip(layers[:2], before, strict=False):
        moved = np.sign((layer.weights - earlier).sum(axis=0))
        assert moved[1:3].tolist() == [1, -1] and np.count_nonzero(moved) == 2


@pytest.mark.parametrize(
    ("name", "of_rivals", "of_one"),
    [
        ("players.me.coins>2", False, False),
        ("players.rival.coins>2", True, False),
        ("players.ally2.coins>2", True, True),
        ("_scores.rival1>0", True, True),
        ("first_player=rival1", False, False),
        ("players.me.rivalry>0", False, False),
    ],
)
def test_an_input_is_of_rivals_only_if_they_own_it(name, of_rivals, of_one):
    assert (is_of_rivals(name), is_of_one_rival(name)) == (of_rivals, of_one)
