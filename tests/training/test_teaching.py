from simkit.bots.catalog import bot_catalog
from simkit.registry.games import load_game
from simkit.training.recipe import JUDGING
from simkit.training.self_play import SelfPlay
from simkit.training.task import Budget, Task
from simkit.training.workers import Workers


def test_values_do_not_run_away_while_a_teacher_plays():
    """A result has a spread of about 1, so even a value that knew nothing would err no more."""
    loaded = load_game("pig")
    teacher = bot_catalog(loaded, loaded.dataset).define("greedy")
    task = Task(loaded, loaded.dataset, [2], 0, Budget(300), has_features=True, teacher=teacher)
    with Workers(1) as workers:
        play = SelfPlay(task, JUDGING, workers)
        for _ in range(150):
            play.play_round(0)
    assert play.standings[2].surprise < 1
