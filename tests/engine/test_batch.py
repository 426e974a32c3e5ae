import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest

import simkit
from simkit.registry.games import game_names
from tests.support import HIGH_CARD, KERNEL_STARTER, ROOT

ROLL, HOLD = 0, 1
STAY, PEEK = 0, 1
PLAY_ON = """
import pickle, sys
from tests.engine.test_batch import played_on
pickle.dump(played_on(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
"""


def played_on(batch, steps=10**6):
    """All that it shows, under seeded random play."""
    random, shown = np.random.default_rng(0), []
    while steps and not batch.done.all():
        mask, steps = batch.legal_mask(), steps - 1
        shown += [batch.mover.tolist(), batch.features().tolist()]
        batch.step((random.random(mask.shape) * mask).argmax(axis=1))
    return [*shown, np.nan_to_num(batch.scores(), nan=-1).tolist()]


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


@pytest.mark.parametrize("how", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_plays_on_as_the_original_does_and_leaves_it_alone(how):
    batch = simkit.Batch("pig", 12, seed=4, set={"goal": 20})
    batch.reset()
    played_on(batch, 12)
    assert 0 < batch.done.sum() < 12
    twin = how(batch)
    expected = played_on(batch)
    batch.reset()
    following = played_on(batch)
    del batch
    assert played_on(twin) == expected
    twin.reset()
    assert played_on(twin) == following != expected


def test_a_pickle_plays_on_in_a_fresh_process():
    batch = simkit.Batch(HIGH_CARD, 5, players=3, seed=2**64 - 1, set={"factions.ants.bonus": 3})
    played_on(batch, 2)
    command = [sys.executable, "-c", PLAY_ON]
    there = subprocess.run(
        command, input=pickle.dumps(batch), cwd=ROOT, capture_output=True, check=True
    )
    assert pickle.loads(there.stdout) == played_on(batch)


def test_it_takes_data_and_resets_with_a_seed(tmp_path):
    (tmp_path / "short.toml").write_text("goal = 20")
    batch = simkit.Batch("pig", 6, data=tmp_path / "short.toml")
    first = played_on(batch)
    batch.reset(seed=8)
    assert played_on(batch) == played_on(simkit.Batch("pig", 6, seed=8, set="goal=20")) != first
    batch.reset(seed=0)
    assert played_on(batch) == first


def test_each_seat_sees_its_own_secrets_and_what_it_was_shown():
    batch, unseen = (simkit.Batch(HIGH_CARD, 30, players=2) for _ in range(2))
    for one in (batch, unseen):
        one.step(np.full(30, PEEK))
    (first, peeked, _), (second, hidden, _) = (batch.features(seat).T for seat in (1, 2))
    assert (batch.features(2) == batch.features()).all()
    assert played_on(copy.copy(batch)) == played_on(unseen)
    for _ in range(3):
        batch.step(np.full(30, STAY))
    assert (batch.scores() == np.column_stack([first, second])).all()
    assert (peeked == second).all() and not hidden.any()
    with pytest.raises(simkit.BadInput, match="seat must be a whole number from 1 to 2"):
        batch.features(3)


def test_a_view_in_words_shows_no_other_hand():
    batch = simkit.Batch(KERNEL_STARTER, 1, players=2)
    batch.step(batch.legal_mask().argmax(axis=1))  # Now both have been dealt a hand.
    for seat in (1, 2):
        lines = batch.view(0, seat).splitlines()
        shows_cards = [not line.endswith("food.") for line in lines]
        assert shows_cards == [seat == 1, seat == 2]


def test_a_size_that_needs_gigabytes_is_refused_unless_they_are_allowed():
    with pytest.raises(simkit.BadInput, match=r"limit is 1 GB. Give a size of at most [\d,]+"):
        simkit.Batch("pig", 1_000_000)
    with pytest.raises(simkit.BadInput, match=r"limit is 0.001 GB"):
        simkit.Batch("pig", 1000, gigabytes=0.001)
    assert simkit.Batch("pig", 1000, gigabytes=0.01).size == 1000
