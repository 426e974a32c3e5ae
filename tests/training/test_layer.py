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


def test_a_lift_undoes_steps_that_move_a_units_mean_and_leaves_no_weight_grown():
    random = np.random.default_rng(0)
    mean = np.array([1, *random.uniform(0, 1, 99)])
    layer = Layer(np.zeros((100, 16)), 8, random)
    for step in range(1000):
        gradient = -100 * np.outer(mean, np.ones(16)) + random.normal(size=(100, 16)) / 10
        layer.step(gradient.astype(np.float32), rate=0.01 * (step > 20), decay=0)
        layer.lift(-mean @ layer.weights)
    assert abs(mean @ layer.weights).max() < 0.01
    assert abs(layer.weights[0]).max() < 1


def test_a_gradient_that_keeps_growing_gets_no_longer_steps_than_a_steady_one():
    def length(growth):
        random = np.random.default_rng(0)
        layer = Layer(np.zeros((400, 16)), 8, random)
        for step in range(30):
            before = layer.weights.copy()
            layer.step((growth**step * random.normal(size=(400, 16))).astype(np.float32), 1, 0)
        return (layer.weights - before).std()

    assert length(1.3) < 1.2 * length(1)
