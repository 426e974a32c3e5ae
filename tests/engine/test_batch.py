import numpy as np
import pytest

import simkit
from simkit.registry.games import game_names

ROLL, HOLD = 0, 1


@pytest.mark.parametrize("game", game_names())
def test_random_play_through_the_masks_finishes_every_game(game):
    batch, random = simkit.Batch(game, 16, seed=3), np.random.default_rng(0)
    assert np.isnan(batch.wins()).all()
    while not batch.done.all():
        mask = batch.legal_mask()
        assert mask.shape == (16, batch.action_count)
        assert ((mask.sum(axis=1) >= 2) == ~batch.done).all()
        assert ((batch.mover == 0) == batch.done).all()
        assert batch.features().shape == (16, len(batch.feature_names))
        batch.step((random.random(mask.shape) * mask).argmax(axis=1))
    assert np.allclose(batch.wins().sum(axis=1), 1)
    assert (batch.scores()[batch.wins() > 0] >= batch.scores().max(axis=1).min()).all()


def test_a_policy_over_features_plays_the_same_games_as_the_compiled_bot(run):
    batch, scores = simkit.Batch("pig", 50, seed=9, set={"goal": 40}), []
    at_stake, to_go = (batch.feature_names.index(name) for name in ("at_stake", "to_go"))
    for _ in range(2):
        while not batch.done.all():
            seen = batch.features()
            batch.step(np.where((seen[:, at_stake] >= 20) | (seen[:, to_go] == 0), HOLD, ROLL))
        scores += batch.scores().ravel().tolist()
        batch.reset()
    stored = run("pig", bots="hold:at=20", games=100, seed=9, set={"goal": 40})
    assert scores == stored.players.collect()["score"].to_list()


def test_an_illegal_step_moves_no_game():
    batch = simkit.Batch("connect-four", 2)
    assert batch.describe(0, 3) == "drop a disc in column 4"
    before = batch.features()
    for actions in ([3, 7], [3, -1], [3, 999], [3], [3.0, 3.0]):
        with pytest.raises(simkit.BadInput):
            batch.step(actions)
    assert (batch.features() == before).all() and batch.mover.tolist() == [1, 1]


@pytest.mark.parametrize(
    "options", [{"size": 0}, {"size": 1, "players": 5}, {"size": 1, "seed": -1}]
)
def test_bad_arguments_are_refused(options):
    with pytest.raises(simkit.BadInput):
        simkit.Batch("nefertiti", **options)
