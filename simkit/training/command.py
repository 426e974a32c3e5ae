"""`simkit.train`: a bot that has learned a game by playing itself."""

import os
import threading
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from simkit.bots.catalog import GREEDY, RANDOM, TRAINED_FILE, BotCatalog, bot_catalog
from simkit.bots.trained import nearest_count, trained_json
from simkit.data.rules import build_setting
from simkit.execution.executor import executor_for, on_interrupt
from simkit.kernel.game import contest_of
from simkit.registry.games import load_game
from simkit.report.render import write_report
from simkit.report.terminal import notice
from simkit.schema.bots import TrainedBot
from simkit.schema.errors import BadInput
from simkit.store.folders import default_folder, require_unused, write_whole

from .checkpoints import Checkpoint
from .options import MARGIN_AGAINST_THE_GAME, TrainOptions
from .page import checkpoint_line, training_report, training_summary
from .trainer import Budget, Trainer, Training

_SECONDS_TO_STOP = 5
"""After Ctrl-C there is one more checkpoint, whose games might never end."""


@dataclass(frozen=True)
class Trained:
    """What `simkit.train` made. Give `bot` to `--bots`."""

    path: Path
    bot: Path
    summary: list[str]
    checkpoints: dict[int, list[Checkpoint]]
    """For each player count."""


def train(options: TrainOptions) -> Trained:
    if options.games and "minutes" in options.given:
        raise BadInput("Give the budget as --games or as --minutes, not both.")
    loaded, seed = load_game(options.game), options.seed
    contest = contest_of(loaded.game)
    budget = Budget(options.games) if options.games else Budget(minutes=options.minutes)
    dataset, changes = loaded.changed(options.set, options.data, blank=options.blank)
    counts = loaded.counts(options.players)
    for count in counts:
        build_setting(loaded.game, dataset, count)
    catalog = bot_catalog(loaded, dataset)
    opponents = [catalog.define(name) for name in (GREEDY, RANDOM.name) if name in catalog.names()]
    teacher = next((bot for bot in opponents if bot.method in ("weighted", "policy")), None)
    earlier = _earlier_weights(catalog, os.fspath(options.from_)) if options.from_ else None
    if earlier and "margin" in options.given:
        raise BadInput("--margin cannot change with --from: the earlier weights have their own.")
    if options.out:
        require_unused(options.out)
    folder = options.out or default_folder(f"{loaded.game.id}-trained")
    trainings: dict[int, Training] = {}

    def keep(training: Training) -> None:
        trainings[training.players] = training
        notice(checkpoint_line(contest.at(training.players), training.checkpoints[-1]))
        trained = TrainedBot(
            game=loaded.game.id,
            game_version=loaded.game.version,
            data_hash=dataset.hash,
            set=tuple(map(str, changes)),
            players={count: one.best for count, one in trainings.items() if one.best},
        )
        write_whole(folder, TRAINED_FILE, trained_json(trained))

    stop = threading.Event()
    # With one thread each, NumPy's sums do not depend on the number of cores.
    with executor_for(options) as executor, threadpool_limits(1):
        executor.prepare(loaded)
        start = None
        for count in counts:
            sides, weight = contest.at(count), float(options.margin)
            if sides.has_win_rate and "margin" not in options.given:
                weight = MARGIN_AGAINST_THE_GAME
            if trainings and sides.has_rivals != contest.at([*trainings][-1]).has_rivals:
                start = None  # A value against the game says nothing of one against rivals.
            start = earlier.players[nearest_count(earlier, count)] if earlier else start
            made: dict[str, Any] = {"simkit": version("simkit-balance"), "seed": seed}
            made |= {"from": start.made} if start else {"margin": weight}
            trainer = Trainer(
                *(loaded, dataset, count, executor, opponents, seed, budget, weight),
                *(stop.is_set, keep),
                teacher=teacher,
            )
            if not (stop.is_set() and trainings):
                with on_interrupt(stop.set, _SECONDS_TO_STOP):
                    start = trainer.train(start, made).best
    curves = {count: one.checkpoints for count, one in trainings.items()}
    summary = [
        training_summary(contest.at(count), one.checkpoints[one.kept])
        for count, one in trainings.items()
    ]
    if not options.no_report:
        by_sides = {contest.at(count): own for count, own in curves.items()}
        write_report(folder, training_report(loaded.game.title, summary, by_sides, changes))
    if stop.is_set():
        notice(
            f"The best checkpoint is kept in {folder / TRAINED_FILE}. Go on from it with --from."
        )
        raise KeyboardInterrupt
    return Trained(folder, folder / TRAINED_FILE, summary, curves)


def _earlier_weights(catalog: BotCatalog, name: str) -> TrainedBot:
    trained = catalog.define(name).trained
    if trained is None:
        raise BadInput(f"--from needs a trained bot, and {name} has no learned weights.")
    return trained
