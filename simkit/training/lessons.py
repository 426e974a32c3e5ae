"""What the compiled learner is told for one round."""

from typing import Any

import numpy as np

from simkit.bots.bot import MILLION
from simkit.bots.neural.records import PARTS
from simkit.compiler.primitives import address_of
from simkit.kernel import fresh
from simkit.kernel.records import shape_of

from .compiled.records import CHOICES, ODDS, ODDS_A_LOGIT, Lesson
from .course import Course, Pupil
from .recipe import Recipe, between, fading
from .standing import Standing

_LONGEST, _GRACE = 8, 200
"""A game is given up at this many times the usual steps, and so many more."""
_MANY_CHOICES = 16
"""Of one seat in a game. With fewer, there is no engine to build."""
_OPENING = 1.0
"""The longest, as a share of the decisions that it usually goes on to make."""
_FOLLOWING = 950_000
_ODDS = np.exp(-np.arange(ODDS) / ODDS_A_LOGIT)


def plain_lesson(course: Course, pupil: Pupil, standing: Standing) -> Any:
    """For games as they are, with nothing to learn."""
    lesson: Any = fresh(Lesson)
    vars(lesson)["pupil"] = pupil
    for name in ("begin", "advance", "decide"):
        setattr(lesson, name, course.match.code.driver[name])
    lesson.bot, lesson.step_cap = address_of(pupil.bot), course.match.setting.game.step_cap
    lesson.second, lesson.heads = pupil.second.ctypes.data, pupil.heads.ctypes.data
    if standing.steps:
        lesson.step_cap = min(lesson.step_cap, round(_LONGEST * standing.steps) + _GRACE)
    _arrays(lesson)["odds"] = _ODDS
    return lesson


def lesson_for(
    course: Course,
    pupil: Pupil,
    standing: Standing,
    recipe: Recipe,
    done: float,
    random: np.random.Generator,
) -> Any:
    lesson = plain_lesson(course, pupil, standing)
    each = max(standing.decisions / standing.course.seats, 1)
    lesson.decay = 1 - 1 / max(between(recipe.horizon, done) * each, recipe.least_horizon)
    lesson.sharpness = 1 / max(standing.surprise, 1e-4) ** 0.5
    lesson.value_weight, lesson.prior_weight = recipe.value_weight, recipe.prior_weight
    lesson.list_temperature = round(recipe.list_temperature * PARTS)
    if not standing.course.has_chance:  # Or it would come to know only one line of play.
        lesson.longest_opening = round(_OPENING * standing.decisions)
    if course.teacher and done < recipe.teaching:
        lesson.teacher, lesson.following = address_of(course.teacher.record), _FOLLOWING
        return lesson
    lesson.entropy = min(between(recipe.entropy, done) / each, between(recipe.most_entropy, done))
    lesson.barrier = between(recipe.barrier, done) / max(each, 2 * _MANY_CHOICES)
    lesson.examined = round(recipe.examined * MILLION * (done > 2 / 3))
    if each > _MANY_CHOICES and course.seats > 1:
        lesson.activity = recipe.activity * fading(0.4, 0.8, done) / each
        lesson.rivals_activity = lesson.activity / (course.seats - 1)
    if course.grantable:
        lesson.grant_share = round(recipe.granting * MILLION)
        chosen = np.array(course.grantable)[random.integers(len(course.grantable), size=CHOICES)]
        _arrays(lesson)["grants"]["group"], _arrays(lesson)["grants"]["row"] = chosen.T
    if course is standing.course and (floor := recipe.kind_floor * fading(0.5, 0.75, done)):
        vars(lesson)["bounties_kept"] = bounties = standing.bounties(floor, recipe.most_bounty)
        lesson.bounties = bounties.ctypes.data
    if course is standing.course and (leanings := standing.leanings(random)):
        lesson.leaning_share = round(between(recipe.leaning, done) * MILLION)
        for name, column in zip(("row", "size", "left"), leanings, strict=True):
            _arrays(lesson)["leanings"][name] = column
    return lesson


def _arrays(lesson: Any) -> Any:
    return np.frombuffer(lesson, shape_of(Lesson).dtype)[0]
