import numpy as np
import pytest

from simkit.training.layer import Layer


@pytest.mark.parametrize("counts", range(2, 7))
def test_steps_are_short_along_the_strong_direction_of_every_player_count(counts):
    """The counts take turns. A full step along one's would be tens of times the rate."""
    random = np.random.default_rng(0)
    strong = random.choice([-0.05, 0.05], (counts, 400))
    layer, moved = Layer(np.zeros((400, 16)), 8, random), []
    for step in range(600):
        own, before = strong[step % counts], layer.weights.copy()
        gradient = 100 * np.outer(own, random.normal(size=16)) + random.normal(size=(400, 16))
        layer.step(gradient.astype(np.float32), rate=1, decay=0)
        moved.append((own @ (layer.weights - before)).std())
    assert max(moved[300:]) < 5
