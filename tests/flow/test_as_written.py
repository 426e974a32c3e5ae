"""Both back ends play just as the designer's source does when Python itself runs it."""

from random import Random

import pytest

from simkit.registry.games import load_game
from tests.support import ROOT, repeats

from .as_written import FAULTS, hold_to_the_source, translated_game
from .random_programs import random_game
from .support import Compiled, written


def play_all_three(game, players, games):
    loaded, compiled = load_game(game), Compiled(game, players)
    steps, finished = [], 0
    for seed in range(games):
        steps.clear()
        position, told = translated_game(
            loaded,
            players,
            seed,
            Random(seed),
            lambda at, *rest: steps.append((bytes(at.state), *rest)),
        )
        hold_to_the_source(loaded, players, position, told)
        try:
            compiled.start(seed)
            for state, actions, action in steps:
                assert (bytes(compiled.state), compiled.actions()) == (state, actions)
                compiled.play(action)
            assert position or compiled.actions() is None, "only as plain Python does it fail"
        except FAULTS:
            assert not position, "only compiled does it fail"
        else:
            assert bytes(compiled.state) == bytes(position.state)
            finished += 1
    return finished


@pytest.mark.parametrize("seed", [0, *repeats([1, 2, 3])])
def test_a_random_program(tmp_path, seed):
    assert play_all_three(written(tmp_path, random_game(Random(seed))), 2, 12) >= 6


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "players", "games"), [("kuhn", 2, 30), ("summits", 2, 3), ("borough", 3, 2)]
)
def test_an_example(name, players, games):
    assert play_all_three(ROOT / "examples" / name, players, games) == games
