"""The bots that an audit trains, and how its minutes become counts of games."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from threadpoolctl import threadpool_limits

from simkit.bots.catalog import RANDOM, TRAINED, TRAINED_FILE, bot_catalog
from simkit.bots.trained import trained_json
from simkit.engine.match import Match
from simkit.engine.series import play_deals
from simkit.execution.executor import Progress
from simkit.report import phrases
from simkit.report.terminal import compiling_notice, notice
from simkit.schema.bots import BotDefinition, Trained
from simkit.schema.networks import TrainedNetwork
from simkit.store.folders import STUDY, write_whole
from simkit.studies.written import study_text
from simkit.training.command import settled
from simkit.training.compiled.program import practice_entry
from simkit.training.options import TrainOptions
from simkit.training.pace import pace_of_going_on, pace_of_learning
from simkit.training.relearning import gone_on
from simkit.training.rethinking import rethought
from simkit.training.task import Budget, Task
from simkit.training.trainer import Trainer

from .desk import Desk
from .record import PLAIN, Edition, How, Test

RESTRICTED_A_COUNT, CONFIRMATIONS = 2, 3
"""How often bots relearn, besides a best response at each count."""
_TRAINING, _RETRAINING, _RELEARNING, _PILOT = 0.3, 0.12, 0.25, 0.015
"""Shares of the minutes."""
_PLAYING = 0.6
"""The share of the time for tests in which games are played, and not set up or added up."""
_MOST_TRAINING, _MOST_RELEARNING, _MOST_TESTS = 400_000, 100_000, 5_000_000
_FEWEST_GAMES = 200
_VALUE_LEARNING_COST = 2


def begin(desk: Desk) -> None:
    """It gets its bot and its budgets, and then the present edition."""
    began, record, options = time.monotonic(), desk.record, desk.options
    game, counts = desk.loaded.game, options.players
    bot = desk.run.bot(options.bots[0]) if options.bots else None
    is_stale = bot and bot.trained and bot.trained.data_hash != desk.present_data.hash
    record.grantable = tuple(group.word for group, how in game.items.items() if how)
    record.gains = tuple(kind.word for kind in game.gains)
    if not bot or isinstance(bot.trained, TrainedNetwork):
        record.learner = "network"
        package = desk.loaded.package if desk.executor.is_compiled else None
        practice_entry(package, compiling_notice(f"the learner for {game.title}"))
    elif bot.trained:
        record.learner = "value"
    with threadpool_limits(1):
        if not bot:
            record.origin, bot = "trained", _trained(desk)
        elif is_stale:
            record.origin = "relearned"
            _settle_training(desk, bot)
            notice(f"{bot.name} was trained on other data, so it relearns the game first.")
            task = _task(desk, Edition("", "present", ""), counts, desk.options.training_games)
            bot = _relearned(desk, bot, task, f"{bot.name}, relearned")
        record.editions[""] = present = Edition("", "present", desk.add_bot(bot), counts=counts)
        for count in counts:
            desk.plan(present, PLAIN, count, 0)
        _settle_rest(desk, bot, 60 * options.minutes - (time.monotonic() - began))
    write_whole(desk.run.folder, STUDY, study_text(desk.manifest).encode(errors="replace"))


def _settle(desk: Desk, **counts: Any) -> None:
    desk.change(replace(desk.manifest, question=desk.manifest.question.but(**counts)))


def _task(desk: Desk, edition: Edition, counts: Sequence[int], games: int) -> Task:
    seed = desk.manifest.seed
    task = Task(desk.loaded, desk.data(edition), counts, seed, Budget(games), {"seed": seed})
    return replace(task, is_compiled=desk.executor.is_compiled)


def _trained(desk: Desk) -> BotDefinition:
    options, catalog = desk.options, bot_catalog(desk.loaded, desk.present_data)
    task = _task(desk, Edition("", "present", ""), options.players, 0)
    asked = TrainOptions.of({"no_compile": not task.is_compiled})
    task = replace(settled(task, asked, catalog)[0], must_adapt=True)
    if options.minutes and not options.training_games:
        seconds = 60 * options.minutes * _TRAINING
        pace = pace_of_learning(task, desk.executor, seconds)
        _settle(desk, training_games=_each(desk, pace * seconds, _MOST_TRAINING))
    elif not options.training_games:
        _settle(desk, training_games=_each(desk, desk.manifest.games / 2, _MOST_TRAINING))
    games = desk.options.training_games
    notice(f"A bot learns the game, in {phrases.games(games * len(task.counts))}.")
    task = replace(task, budget=Budget(games))
    trained = (
        Trainer(task, desk.executor, [RANDOM], [], lambda: False, lambda *_: None)
        .train(None)
        .trained
    )
    write_whole(desk.run.folder, TRAINED_FILE, trained_json(trained))
    about = "Chooses by a network that learned the game for this audit."
    return BotDefinition(TRAINED, "network", about, trained=trained)


def _each(desk: Desk, games: float, most: int) -> int:
    return round(min(max(games / len(desk.options.players), _FEWEST_GAMES), most))


def _settle_training(desk: Desk, bot: BotDefinition) -> None:
    if not desk.options.training_games:
        games = desk.manifest.games / 6
        if seconds := 60 * desk.options.minutes:
            games = _pace_of_relearning(desk, bot, seconds * _PILOT) * seconds * _RETRAINING
        _settle(desk, training_games=_each(desk, games, _MOST_RELEARNING))


def _settle_rest(desk: Desk, bot: BotDefinition, seconds_left: float) -> None:
    """Whatever the time that is left, it keeps a third of its minutes."""
    options, games = desk.options, float(desk.manifest.games)
    whole, relearning = 60 * options.minutes, games / 3
    if whole:
        seconds = max(seconds_left, whole / 3) - 2 * whole * _PILOT
        if bot.trained and not options.relearning_games:
            learning = seconds * _RELEARNING / (1 - _TRAINING)
            relearning = _pace_of_relearning(desk, bot, whole * _PILOT) * learning
            seconds -= learning
        games = _pace_of_play(desk, whole * _PILOT) * seconds * _PLAYING
        desk.change(replace(desk.manifest, games=round(min(max(games, 1), _MOST_TESTS))))
    if bot.trained and not options.relearning_games:
        times = 1 + RESTRICTED_A_COUNT + CONFIRMATIONS * (not options.no_fix)
        _settle(desk, relearning_games=_each(desk, relearning / times, _MOST_RELEARNING))
    _settle(desk, minutes=0)


def _pace_of_relearning(desk: Desk, bot: BotDefinition, seconds: float) -> float:
    if not isinstance(bot.trained, TrainedNetwork):
        return _pace_of_play(desk, seconds) / _VALUE_LEARNING_COST
    task = _task(desk, Edition("", "present", ""), desk.options.players, 0)
    return pace_of_going_on(task, bot.trained, desk.executor, seconds)


def _pace_of_play(desk: Desk, seconds: float) -> float:
    """Games a second, over all its counts and cores."""
    parts = desk.manifest.parts[: len(desk.options.players)]
    jobs = [(desk.spec(part), _Timing(min(seconds / len(parts), 2))) for part in parts]
    each = list(desk.executor.play(jobs, Progress()))
    return desk.executor.cores * len(each) / sum(each)


class _Timing:
    """A job that gives the seconds of one game."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    def __call__(self, match: Match, progress: Progress) -> float:
        began, games = time.perf_counter(), 1
        while not progress.stopped():
            start = time.perf_counter()
            if crash := play_deals(match, range(games), False).crash:
                raise crash
            if (now := time.perf_counter()) - began > self._seconds / 2:
                return (now - start) / games
            games *= 2
        return 1


def _relearned(desk: Desk, bot: BotDefinition, task: Task, name: str) -> BotDefinition:
    assert bot.trained
    forbid = (*bot.forbid, *task.forbid)
    task, earlier = replace(task, forbid=forbid, prefer=bot.prefer), bot.trained
    with threadpool_limits(1):
        if isinstance(earlier, TrainedNetwork):
            weights: Trained = rethought(task, earlier, desk.executor)
        else:
            weights = gone_on(task, earlier, desk.executor)
    return replace(bot, name=name, forbid=forbid, trained=weights)


def bot_for_test(desk: Desk, edition: Edition, test: Test, players: int) -> str:
    """Under the test's restriction, it learns to beat a table of the usual bot, if it can."""
    usual, task = (
        desk.run.bot(edition.bot),
        _task(desk, edition, [players], desk.options.relearning_games),
    )
    if desk.record.learner == "network" and desk.manifest.sides(players).has_rivals:
        task = replace(task, rival=usual)
    task = replace(task, forbid=(test.subject,) * (test.how is How.WITHOUT))
    name = f"{edition.variant(test)} ({phrases.count(players, 'player')})"
    return desk.add_bot(_relearned(desk, usual, task, name))


def bot_for_edition(desk: Desk, edition: Edition) -> str:
    """Its present bot, once that has relearned its data, if it can."""
    usual = desk.run.bot(edition.bot)
    if not usual.trained:
        return usual.name
    task = _task(desk, edition, desk.options.players, desk.options.relearning_games)
    return desk.add_bot(_relearned(desk, usual, task, f"relearned for {edition.name}"))
