import numpy as np
import pytest

from simkit.bots.bot import FeatureValues, Network, Recall
from simkit.bots.trained import fill_network
from simkit.bots.value import network_value
from simkit.engine.driver_records import Outcome
from simkit.kernel import NOBODY, fresh
from simkit.kernel.records import shape_of
from simkit.training.learner import Learner, returns
from simkit.training.trajectories import Trajectories


def test_targets_blend_what_followed_and_leave_out_an_exploring_move():
    values = np.array([[1], [2], [4], [8], [10], [20], [40]], np.float32)
    erred = np.array([0, 0, 0, 0, 0, 0, 1], bool)
    targets = returns(values, np.array([4, 3]), erred, np.array([[16], [100]]), 0.5)
    assert targets.ravel().tolist() == [6, 10, 16, 16, 20, 20, 100]
    # The fall from 8 to 0 is the explorer's own doing, but the rise of 4 after it still counts.
    values, erred = np.array([[8], [0], [0]], np.float32), np.array([0, 1, 0], bool)
    assert returns(values, np.array([3]), erred, np.array([[4]]), 0.5).ravel().tolist() == [
        10,
        4,
        4,
    ]


def test_a_trial_overrules_a_sign_that_only_goes_with_winning():
    """Seats that are ahead, which no feature shows, mostly wear a hat. Wearing it costs a point."""
    random, learner, games = np.random.default_rng(0), Learner({"hat": 0}, [0], 3, {}), 4000
    for done in np.arange(0, 1, 0.01):
        ahead, by_lot, lot = random.random((3, games)) < 0.5
        hats = np.where(by_lot, lot, ahead)
        outcomes = np.zeros(games, shape_of(Outcome).dtype)
        outcomes["ranking"]["leads"][:, 0] = 6 * ahead - hats
        played = Trajectories(
            outcomes,
            lengths=np.ones(games, np.intp),
            erred=np.zeros(games, bool),
            features=hats.astype(np.int16).reshape(games, 1, 1),
            choosers=np.where(by_lot, 0, NOBODY),
            alternatives=(~hats[by_lot, None]).astype(np.int16),
            points=np.zeros(games, np.int64),
        )
        learner.learn([played], done)
    # Over all the games, those with a hat score 2 more.
    learned, network, seen = learner.learned({}), fresh(Network), fresh(FeatureValues)
    fill_network(network, learned, {"hat": 0})
    bare = network_value(network, fresh(Recall), seen, 1)
    seen.values[0] = 1
    gain = network_value(network, fresh(Recall), seen, 1) - bare
    assert gain / network.margin == pytest.approx(-1, abs=0.25)
