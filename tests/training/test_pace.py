from simkit.registry.games import load_game
from simkit.training.recipe import BY_POLICY
from simkit.training.self_play import SelfPlay
from simkit.training.task import Budget, Task
from simkit.training.workers import Workers


def games_after(pause):
    """In 20 rounds, by a clock at which the budget lasts for a million games."""
    loaded = load_game("pig")
    task = Task(loaded, loaded.dataset, [2], 0, Budget(minutes=1))
    with Workers(1) as workers:
        play = SelfPlay(task, BY_POLICY, workers)
        for done in range(20):
            play.play_round(play.games / 1e6 + pause * (done > 0))
    return play.games


def test_a_pause_on_the_clock_does_not_shrink_the_rounds_that_follow():
    assert 0.8 < games_after(0.02) / games_after(0) < 1.25
