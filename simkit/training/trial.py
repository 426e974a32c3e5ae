"""Finds out whether judging the results of moves is worth its time in a game."""

from collections.abc import Callable
from dataclasses import replace

from .checkpoints import games_to_test
from .comparing import edge
from .recipe import BLUFFING, BY_POLICY, JUDGING, JUDGING_MIDWAY, Recipe
from .self_play import SelfPlay
from .task import Task
from .testing import Tester
from .workers import Workers

_START, _SHARE = 0.06, 0.05
"""Of the budget: for the start that they have in common, and for each of the two."""
_FEWEST_GAMES = 5000
_FEW_CHOICES = 5
"""Of one seat in a game."""


def asked_for(task: Task) -> Recipe:
    """It judges, unless the width says otherwise."""
    if task.width == 1:
        return BY_POLICY
    recipe = JUDGING_MIDWAY if task.judges_midway else JUDGING
    if not task.teacher:  # Nothing else would show it a move that pays only in a later round.
        recipe = replace(recipe, kind_floor=JUDGING.kind_floor)
    return replace(recipe, width=task.width or recipe.width)


def better_start(tester: Tester, workers: Workers, done: Callable[[float], float]) -> SelfPlay:
    """A policy begins, a copy of it learns to judge, and a match decides which kind goes on."""
    task, recipe = tester.task, asked_for(tester.task)
    plain = SelfPlay(task, _in_earnest(BY_POLICY), workers)
    plain.play_round(0)
    most = plain.standings[task.counts[-1]]
    if task.has_secrets and most.decisions < _FEW_CHOICES * most.course.seats:
        # A short game of secrets is one of bluff, and a value's best replies go round in circles.
        return SelfPlay(task, BLUFFING, workers).going_on_by(BLUFFING, plain)
    if task.must_adapt or (task.budget.games or _FEWEST_GAMES) < _FEWEST_GAMES:
        return SelfPlay(task, recipe, workers).going_on_by(recipe, plain)
    while (start := done(plain.games)) < _START:
        plain.play_round(start)
    judging = plain.branch(_in_earnest(recipe))
    while (share := done(plain.games + judging.games)) < min(start + _SHARE, 1):
        judging.play_round(share)
    while (later := done(plain.games + judging.games)) < min(2 * share - start, 1):
        plain.play_round(later - share + start)
    if later >= 1:  # Stopped, with no time for a match.
        return plain.going_on_by(BY_POLICY, judging)
    games = games_to_test(10 * plain.games)
    found = edge(tester, plain.trained(), judging.trained(), task.counts[-1], games)
    if found.by_deal.mean() > 0:
        # This policy has settled on the first plan that it found, so another begins, and explores.
        fresh = SelfPlay(task, BY_POLICY, workers, late=later)
        return fresh.going_on_by(BY_POLICY, plain, judging)
    return judging.going_on_by(recipe, plain)


def _in_earnest(recipe: Recipe) -> Recipe:
    """Rewards for exploring make a learner play oddly for a while, and would decide the match."""
    return replace(recipe, activity=0, kind_floor=0)
