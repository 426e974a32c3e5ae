from collections import Counter
from ctypes import memmove
from math import sqrt

import pytest
from scipy.stats import chisquare

from simkit.bots.catalog import bot_catalog
from simkit.compiler.primitives import address_of
from simkit.data.changes import apply_changes
from simkit.kernel import NOBODY
from simkit.schema.changes import parse_changes
from simkit.verify.position import Position
from simkit.verify.subject import Subject, play
from tests.exact import exact_pig
from tests.support import shipped

GAMES = 40_000


@pytest.fixture
def pig():
    return Position(shipped("pig"), 2)


def rolled(pig):
    player = pig.table.players[pig.mover]
    before = player.turn_total
    pig.play("roll")
    return player.turn_total - before if player.turn_total else 1


def roll(pig, *faces):
    """Roll these faces, by trying one seed after another."""
    for face in faces:
        before = bytes(pig.state)
        for seed in range(200):
            memmove(address_of(pig.state), before, len(before))
            pig.state.seed = seed
            if rolled(pig) == face:
                break
        else:
            pytest.fail(f"no {face} was rolled")


@pytest.mark.rules("PIG-1")
def test_turns_alternate_from_seat_1(pig):
    assert (pig.mover, pig.scores()) == (0, [0, 0])
    roll(pig, 1)
    assert pig.mover == 1
    roll(pig, 2)
    pig.play("hold")
    assert pig.mover == 0


@pytest.mark.rules("PIG-2")
def test_a_turn_starts_with_a_roll(pig):
    assert list(pig.moves()) == ["roll"]
    roll(pig, 2)
    assert (pig.mover, list(pig.moves())) == (0, ["roll", "hold 2"])


@pytest.mark.rules("PIG-2")
def test_the_die_is_fair(pig):
    faces = Counter(rolled(pig) for _ in range(600))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert chisquare(list(faces.values())).pvalue > 0.001


@pytest.mark.rules("PIG-3")
def test_a_one_loses_only_the_turn_total(pig):
    pig.table.players[0].score = 30
    roll(pig, 6, 2, 3)
    assert pig.table.players[0].turn_total == 11
    roll(pig, 1)
    assert (pig.mover, pig.table.players[0].turn_total, pig.scores()) == (1, 0, [30, 0])


@pytest.mark.rules("PIG-4")
def test_holding_adds_to_the_score(pig):
    pig.table.players[0].score = 30
    roll(pig, 4, 5)
    pig.play("hold 9")
    assert (pig.mover, pig.table.players[0].turn_total, pig.scores()) == (1, 0, [39, 0])


@pytest.mark.rules("PIG-5")
@pytest.mark.parametrize(("face", "mover"), [(4, 1), (5, NOBODY), (6, NOBODY)])
def test_holding_with_100_wins_at_once(pig, face, mover):
    pig.table.players[0].score, pig.table.players[1].score = 95, 98
    roll(pig, face)
    assert pig.mover == 0
    pig.play("hold")
    assert (pig.mover, pig.ranks()) == (mover, [1, 2])


def test_the_known_answer_for_holding_at_20():
    assert exact_pig(100, (20, 20))[0] == pytest.approx(0.534698, abs=5e-7)


@pytest.mark.parametrize(
    ("goal", "thresholds"),
    [(100, (20, 20)), (100, (10, 25)), (100, (25, 10)), (50, (20, 20)), (30, (4, 30)), (1, (5, 5))],
)
def test_compiled_play_gives_the_exact_answers(goal, thresholds):
    loaded = shipped("pig")
    subject = Subject(loaded, 2, apply_changes(loaded.dataset, parse_changes({"goal": goal})))
    bots = [bot_catalog(loaded, subject.dataset).define(f"hold:at={at}") for at in thresholds]
    outcomes = play(subject.match(bots, seed=1), range(GAMES)).outcomes
    win, turns = exact_pig(goal, thresholds)
    won = outcomes["ranking"]["ranks"][:, 0] == 1
    assert won.mean() == pytest.approx(win, abs=4 * sqrt(win * (1 - win) / GAMES))
    error = outcomes["turns"].std() / sqrt(GAMES)
    assert outcomes["turns"].mean() == pytest.approx(turns, abs=4 * error)
