"""`simkit.train`: a bot that has learned a game by playing itself."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from joblib import cpu_count
from threadpoolctl import threadpool_limits

from simkit.bots.catalog import GREEDY, RANDOM, TRAINED_FILE, BotCatalog, bot_catalog
from simkit.bots.trained import nearest_count, trained_json
from simkit.data.changes import Changes
from simkit.data.rules import build_setting
from simkit.engine.compiling import machine_code
from simkit.execution.interrupts import on_interrupt
from simkit.execution.practice import Ground, HomeGround
from simkit.registry.games import LoadedGame, load_game
from simkit.report.progress import compiling_notice, notice
from simkit.schema import options
from simkit.schema.bots import TrainedBot
from simkit.schema.errors import BadInput
from simkit.store.files import write_whole
from simkit.store.folders import default_folder, require_unused
from simkit.training.budget import Budget, Checkpoint
from simkit.training.page import checkpoint_line, training_summary
from simkit.training.trainer import Trainer, Training

from .asking import player_counts
from .conducting import cluster_at
from .data import DataFiles, changed_data

DEFAULT_MINUTES = 2
DEFAULT_MARGIN = 3


@dataclass(frozen=True)
class Trained:
    """What `simkit.train` made. Give `bot` to `--bots`."""

    path: Path
    bot: Path
    summary: list[str]
    checkpoints: dict[int, list[Checkpoint]]
    """For each player count."""


def train(
    game: str | os.PathLike[str],
    *,
    players: options.Players | None = None,
    games: options.Number | None = None,
    minutes: options.Number | None = None,
    seed: options.Number = 0,
    set: Changes = (),
    data: DataFiles = (),
    margin: options.Number | None = None,
    from_: str | os.PathLike[str] | None = None,
    jobs: options.Number | None = None,
    scheduler: str | None = None,
    out: str | os.PathLike[str] | None = None,
    no_report: bool = False,
    no_compile: bool = False,
) -> Trained:
    """Learn a value by self-play, for `games` or `minutes` at each player count.

    The arguments are the options of `simkit train`. Without `from_`, each count goes on from the
    one before. After a `KeyboardInterrupt` or `WorkFailed` the folder holds the best
    checkpoint so far.
    """
    loaded, budget, seed = load_game(game), _budget(games, minutes), options.parse_seed(seed)
    dataset, changes = changed_data(loaded, set, data)
    counts = player_counts(loaded, players)
    settings = [build_setting(loaded.game, dataset, count) for count in counts]
    workers = cpu_count() if jobs is None else options.parse_jobs(jobs)
    catalog = bot_catalog(loaded, dataset)
    opponents = [catalog.define(name) for name in (GREEDY, RANDOM.name) if name in catalog.names()]
    teacher = next((bot for bot in opponents if bot.method in ("weighted", "policy")), None)
    earlier = None if from_ is None else _earlier_weights(catalog, os.fspath(from_))
    if earlier and margin is not None:
        raise BadInput("--margin cannot change with --from: the earlier weights have their own.")
    weight = options.number("--margin", DEFAULT_MARGIN if margin is None else margin, 0, 10)
    if out is not None:
        require_unused(Path(out).expanduser())
    folder = default_folder(f"{loaded.game.id}-trained") if out is None else Path(out).expanduser()
    trainings: dict[int, Training] = {}

    def keep(training: Training) -> None:
        trainings[training.players] = training
        notice(checkpoint_line(training.players, training.checkpoints[-1]))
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
    with (
        _ground(loaded, scheduler, workers, not no_compile) as ground,
        on_interrupt(stop.set),
        threadpool_limits(1),
    ):
        start = None
        for setting in settings:
            count = setting.rules.players
            start = earlier.players[nearest_count(earlier, count)] if earlier else start
            made: dict[str, Any] = {"simkit": version("simkit-balance"), "seed": seed}
            made |= {"from": start.made} if start else {"margin": weight}
            trainer = Trainer(
                setting, ground, opponents, seed, budget, weight, stop.is_set, keep, teacher=teacher
            )
            if not (stop.is_set() and trainings):
                start = trainer.train(start, made).best
    curves = {count: one.checkpoints for count, one in trainings.items()}
    summary = [
        training_summary(count, one.checkpoints[one.kept]) for count, one in trainings.items()
    ]
    if not no_report:
        from simkit.report.render import render
        from simkit.training.page import training_report

        for name, content in render(
            training_report(loaded.game.title, summary, curves, changes)
        ).items():
            write_whole(folder, name, content)
    if stop.is_set():
        notice(
            f"The best checkpoint is kept in {folder / TRAINED_FILE}. Go on from it with --from."
        )
        raise KeyboardInterrupt
    return Trained(folder, folder / TRAINED_FILE, summary, curves)


@contextmanager
def _ground(
    loaded: LoadedGame, scheduler: str | None, threads: int, compiled: bool
) -> Iterator[Ground]:
    with cluster_at(scheduler, [loaded]) as cluster:
        if cluster:
            from simkit.execution.cluster import ClusterGround

            yield ClusterGround(cluster, loaded, compiled)
        else:
            code = machine_code(loaded.package, compiled, compiling_notice(loaded.game.title))
            yield HomeGround(loaded.game, code, threads)


def _budget(games: options.Number | None, minutes: options.Number | None) -> Budget:
    if games is not None and minutes is not None:
        raise BadInput("Give the budget as --games or as --minutes, not both.")
    if games is not None:
        return Budget(games=options.parse_games(games))
    return Budget(
        minutes=options.number(
            "--minutes", DEFAULT_MINUTES if minutes is None else minutes, 0.01, 100_000
        )
    )


def _earlier_weights(catalog: BotCatalog, name: str) -> TrainedBot:
    trained = catalog.define(name).trained
    if trained is None:
        raise BadInput(f"--from needs a trained bot, and {name} has no learned weights.")
    return trained
