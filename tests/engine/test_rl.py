import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import simkit
from simkit.rl import env
from tests.support import HIGH_CARD

# PettingZoo's advice, which its own games with masks are excused by name.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")


@pytest.mark.parametrize("game", ["pig", "nefertiti", HIGH_CARD])
def test_pettingzoo_s_own_tests_pass(game):
    api_test(env(game), num_cycles=100)
    seed_test(lambda: env(game), num_cycles=30)


def test_it_plays_a_batch_s_games_and_pays_each_seat_its_share_of_the_win():
    table, batch = env(HIGH_CARD, players=3), simkit.Batch(HIGH_CARD, 2, players=3, seed=5)
    while not batch.done.all():
        batch.step([2, 2])
    for deal, seed in enumerate([5, None]):
        table.reset(seed=seed)
        paid = {}
        for agent in table.agent_iter():
            _, paid[agent], is_over, _, _ = table.last()
            masks = {other: table.observe(other)["action_mask"].any() for other in table.agents}
            assert masks == {other: other == agent and not is_over for other in table.agents}
            table.step(None if is_over else np.int64(2))
        assert [paid[f"seat_{seat}"] for seat in (1, 2, 3)] == batch.wins()[deal].tolist()


def test_a_capped_game_is_truncated_and_pays_nothing():
    table = env("nefertiti", set={"turn_cap": 1})
    table.reset()
    while not any(table.truncations.values()):
        table.step(table.last()[0]["action_mask"].argmax())
    assert not any(table.terminations.values()) and not any(table.rewards.values())
