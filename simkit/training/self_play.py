"""A learner's rounds of self-play. Each is learned from while the next is played."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle
from statistics import median
from typing import Any

import numpy as np

from simkit.bots.bot import MILLION
from simkit.bots.building import BuiltBot
from simkit.bots.neural.packing import packed, unpacked
from simkit.compiler.primitives import address_of
from simkit.kernel.records import shape_of
from simkit.schema.bots import BotDefinition
from simkit.schema.errors import GameCrashed
from simkit.schema.networks import Style, TrainedNetwork

from .aims import Aims
from .compiled.records import OFFERS_A_GAME, VIEWS_A_GAME, Offer
from .course import Course, Pupil
from .lessons import lesson_for, plain_lesson
from .network import Learner
from .recipe import Recipe, between
from .rounds import Round, Rounds
from .standing import Standing
from .strangers import Masks
from .survey import Sample, first_layout, grown
from .task import Task
from .variations import varied
from .workers import Workers

_FIRST_LOOK, _MOST_SURVEYED, _SURVEY_DECISIONS = 8, 400, 100_000
_MOST_BATCH = 60_000
_WARMING_ROUNDS, _ROUNDS_TIMED = 20, 5
_ROUNDS_A_VARIATION = 250
_LONGEST_LIST = 8
"""In practice. Longer ones take more time, and teach no more."""
_USUAL_DECISIONS, _SLOWING = 3e7, 0.2
"""A longer training takes more steps, and shorter ones, by this power of its length."""


class SelfPlay:
    def __init__(
        self,
        task: Task,
        recipe: Recipe,
        workers: Workers,
        earlier: TrainedNetwork | None = None,
        late: float = 0,
    ) -> None:
        """`late` is the share of the budget that is spent before it begins."""
        self.task, self.recipe, self._late = task, recipe, late
        self._workers, self._rounds = workers, Rounds(workers)
        self._random = np.random.default_rng([task.seed, recipe.width])
        self.learner = Learner(first_layout(task.has_features), self._random)
        width = min(recipe.width, _LONGEST_LIST)
        self.style = Style(width, recipe.gap, recipe.trust[0], 0, recipe.finish)
        if earlier:
            self.learner.take(unpacked(earlier.numbers))
            self.style = replace(self.style, mixing=earlier.style.mixing)
        aims = earlier.players if earlier else {}
        self.standings = {
            count: Standing(
                Course(task, task.dataset, count),
                Aims(task, count, recipe, aims.get(count)),
            )
            for count in task.counts
        }
        self._turns = cycle(self.standings.values())
        self._next_game = self._last_decisions = self._since_survey = self._since_variation = 0
        self._lengths = deque[float](maxlen=_ROUNDS_TIMED)
        """The decisions in the whole budget, at the pace of each of the last rounds."""
        self._surveys, self._done = [0.0, *recipe.surveys], 0.0
        self._unlearned: tuple[Round, Masks | None] | None = None
        self._ready: tuple[Course, Pupil] | None = None

    @property
    def games(self) -> float:
        """At each count."""
        return sum(one.games for one in self.standings.values()) / len(self.standings)

    def branch(self, recipe: Recipe) -> "SelfPlay":
        """A copy that learns by another recipe, and has played no games yet."""
        other = SelfPlay(self.task, recipe, self._workers, self.trained())
        other._done = self._done
        for count, standing in other.standings.items():
            standing.aims = self.standings[count].aims
        return other

    def going_on_by(self, recipe: Recipe, *dropped: "SelfPlay") -> "SelfPlay":
        """The games of learners that were dropped count towards the budget too."""
        self.recipe = recipe
        for count, standing in self.standings.items():
            standing.spent = sum(one.standings[count].games for one in dropped)
            standing.games += standing.spent
        return self

    def spar_with(self, bot: BotDefinition | None) -> None:
        """Self-play can forget how to answer a plan that it has given up."""
        task, self._ready = replace(self.task, rival=bot), None
        for count, standing in self.standings.items():
            can_meet = bot and not self.task.rival and task.sides(count).has_rivals
            standing.sparring = Course(task, task.dataset, count) if can_meet else None

    def face(self, rival: BotDefinition) -> None:
        """From now on it has one side, and that bot the others."""
        self._catch_up()
        self.task, self._ready = replace(self.task, rival=rival), None
        for count, standing in self.standings.items():
            course = Course(self.task, self.task.dataset, count)
            standing.decisions *= course.seats / standing.course.seats
            standing.course, standing.variation, standing.sparring = course, None, None

    def trained(self) -> TrainedNetwork:
        self._catch_up()
        task, game = self.task, self.task.loaded.game
        return TrainedNetwork(
            game=game.id,
            game_version=game.version,
            data_hash=task.dataset.hash,
            made={**task.made, "games": round(self.games)},
            style=replace(self.style, width=self.recipe.width, gap=self.recipe.playing_gap),
            players={count: one.aims.aim for count, one in self.standings.items()},
            numbers=packed(self.learner.weights()),
        )

    def play_round(self, done: float) -> None:
        done = max(done - self._late, 0) / (1 - self._late)
        spent, self._done = done - self._done, done
        if self._last_decisions and spent > 0:
            self._lengths.append(self._last_decisions / spent)
        self.style = replace(self.style, trust=round(between(self.recipe.trust, done), 1))
        if self._surveys and done >= self._surveys[0]:
            self._surveys = [share for share in self._surveys if share > done]
            self.survey()
        course, pupil = self._ready or self._prepared()
        standing, self._ready = self.standings[course.players], None
        games = self._games(self._batch(standing))
        lesson = lesson_for(course, pupil, standing, self.recipe, done, self._random)

        def meanwhile() -> None:
            self._catch_up(spent)
            self._ready = self._prepared()

        try:
            played = self._play(course, lesson, games, meanwhile)
        except GameCrashed:
            if course in (standing.course, standing.sparring):
                raise
            standing.variation = self._ready = None  # Nobody asked for those values.
            return
        if course is not standing.sparring:
            standing.note(played, done)
        standing.games += len(games)
        self._unlearned = played, pupil.masks
        self._last_decisions = played.tally["steps"]

    def _play(
        self, course: Course, lesson: Any, games: range, meanwhile: Callable[[], None] | None = None
    ) -> Round:
        """A game whose grants crash it can still be learned without them."""
        try:
            return self._rounds.play(course, lesson, games, meanwhile)
        except GameCrashed:
            if not lesson.grant_share:
                raise
        course.abandon_games()
        course.grantable, lesson.grant_share = [], 0
        return self._rounds.play(course, lesson, games)

    def watch(self, bot: BotDefinition, players: int, games: int) -> Round:
        """Games in which that bot makes the learner's moves. Nothing is learned from them."""
        self._catch_up()
        standing = self.standings[players]
        course = standing.course
        built = BuiltBot(bot, course.match.bound, course.dataset.data)
        lesson = plain_lesson(course, self._pupil(course, replace(self.style, width=1)), standing)
        lesson.teacher, lesson.following = address_of(built.record), MILLION
        return self._rounds.play(course, lesson, self._games(games))

    def survey(self) -> None:
        """Find what there is to see in games as the learner now plays them."""
        self._catch_up()
        samples = []
        for standing in self.standings.values():
            if standing.decisions == 1:
                self._sample(standing, _FIRST_LOOK)
            games = (
                min(_SURVEY_DECISIONS / standing.decisions, _MOST_SURVEYED)
                / len(self.standings) ** 0.5
            )
            games = min(games, self.task.budget.games or games)
            samples.append(self._sample(standing, max(int(games), _FIRST_LOOK)))
        most = int(self.recipe.inputs * (1 - 0.15 * len(self._surveys)))
        self.learner.grow(*grown(self.learner.layout, samples, most))
        self._ready, self._since_survey = None, 0

    def _sample(self, standing: Standing, count: int) -> Sample:
        course, games = standing.course, self._games(count)
        lesson = lesson_for(
            course, self._pupil(course, self.style), standing, self.recipe, self._done, self._random
        )
        view = course.wiring.view
        views = np.zeros((count * VIEWS_A_GAME, -(-view.size // 8) * 8), np.uint8)
        offers = np.zeros(count * OFFERS_A_GAME, shape_of(Offer).dtype)
        lesson.views, lesson.view_size = views.ctypes.data, views.shape[1]
        lesson.offers, lesson.first_game, lesson.examined = offers.ctypes.data, games.start, 0
        standing.note(self._play(course, lesson, games), self._done)
        return Sample(view, views, offers)

    def _catch_up(self, spent: float = 0) -> None:
        if self._unlearned:
            played, masks = self._unlearned
            self._unlearned, self._since_survey = None, self._since_survey + 1
            pace = (1 - self._done) * min(self._since_survey / _WARMING_ROUNDS, 1)
            decay = min(2 * self.recipe.decay * spent * pace, 0.01)
            rate = self.recipe.rate * pace * min(_USUAL_DECISIONS / self._whole(), 1) ** _SLOWING
            first, second, heads = played.gradients()
            if masks:
                first, heads = first * masks[0], heads * masks[1]
            self.learner.step((first, second, heads), played.firing, rate, decay)

    def _games(self, count: int) -> range:
        self._next_game += count
        return range(self._next_game - count, self._next_game)

    def _whole(self) -> float:
        """About how many decisions the whole training will have. A pause does not change it."""
        if games := self.task.budget.games:
            return games * sum(one.decisions for one in self.standings.values())
        return median(self._lengths or [1e6])

    def _batch(self, standing: Standing) -> int:
        budget = self.task.budget
        decisions = min(between(self.recipe.batch, self._done) * self._whole() ** 0.5, _MOST_BATCH)
        each = sum(one.decisions for one in self.standings.values()) / len(self.standings)
        games = max(round(decisions / each), 2)
        if standing.games > self.games:  # Each count gets as many as the others.
            games = max(games - round(standing.games - self.games), 1)
        return max(min(games, budget.games - standing.games), 1) if budget.games else games

    def _prepared(self) -> tuple[Course, Pupil]:
        """For the next count in turn."""
        standing = next(self._turns)
        course, self._since_variation = standing.course, self._since_variation + 1
        if standing.sparring and self._random.random() < self.recipe.sparring:
            course = standing.sparring
        elif self._random.random() < self.recipe.varying * (self._done > 0.1):
            if self._since_variation > _ROUNDS_A_VARIATION:
                other = varied(
                    self.task.loaded.game, self.task.dataset, course.players, self._random
                )
                standing.variation = Course(self.task, other, course.players) if other else None
                self._since_variation = 0
            course = standing.variation or course
        course.follow(self.learner.layout)
        return course, self._pupil(course, self.style, course.strangers.drawn(self._random))

    def _pupil(self, course: Course, style: Style, masks: Masks | None = None) -> Pupil:
        aim = self.standings[course.players].aims.aim
        return course.pupil(self.learner, aim, replace(style, mixing=0), masks)
