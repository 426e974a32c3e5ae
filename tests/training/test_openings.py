import numpy as np
import pytest

from simkit.registry.games import load_game
from simkit.training.course import Course
from simkit.training.lessons import lesson_for
from simkit.training.recipe import BY_POLICY
from simkit.training.rounds import Rounds
from simkit.training.self_play import SelfPlay
from simkit.training.task import Budget, Task
from simkit.training.workers import Workers
from tests.support import ROOT


def task_of(game):
    loaded = load_game(game)
    return Task(loaded, loaded.dataset, [2], 0, Budget(1000))


@pytest.mark.parametrize(
    ("game", "has_chance"),
    [("connect-four", False), ("pig", True), (ROOT / "examples" / "kuhn", True)],
)
def test_a_game_has_chance_if_it_rolls_or_deals(game, has_chance):
    task = task_of(game)
    assert Course(task, task.dataset, 2).has_chance == has_chance


@pytest.mark.parametrize(("game", "has_openings"), [("connect-four", True), ("pig", False)])
def test_only_without_chance_are_some_moves_not_the_learner_s(game, has_openings):
    with Workers(1) as workers:
        play = SelfPlay(task_of(game), BY_POLICY, workers)
        play.play_round(0)
        standing, random = play.standings[2], np.random.default_rng(0)
        pupil = standing.course.pupil(play.learner, standing.aims.aim, play.style)
        lesson = lesson_for(standing.course, pupil, standing, BY_POLICY, 0, random)
        played = Rounds(workers).play(standing.course, lesson, range(200))
    share = played.tally["steps"] / played.outcomes["decisions"].sum()
    assert 0.4 < share < 0.9 if has_openings else share == 1
