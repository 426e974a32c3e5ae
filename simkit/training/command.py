"""`simkit.train`: a bot that has learned a game by playing it."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

from threadpoolctl import threadpool_limits

from simkit.bots.catalog import GREEDY, RANDOM, TRAINED_FILE, BotCatalog, bot_catalog
from simkit.bots.neural.fields import own_features
from simkit.bots.neural.packing import unpacked
from simkit.bots.trained import trained_json
from simkit.data.rules import build_setting
from simkit.execution.executor import executor_for, on_interrupt
from simkit.registry.games import load_game
from simkit.report.render import write_report
from simkit.report.terminal import compiling_notice, notice
from simkit.schema import bots
from simkit.schema.bots import BotDefinition, TrainedBot
from simkit.schema.errors import BadInput
from simkit.schema.networks import TrainedNetwork
from simkit.store.folders import default_folder, require_unused, write_whole

from . import remarks
from .checkpoints import Checkpoint, Training
from .compiled.program import practice_entry
from .options import AUTO, OWN, TrainOptions
from .page import checkpoint_line, training_report, training_summary
from .task import Budget, Task
from .trainer import Trainer
from .version_1 import trainer as version_1

_SECONDS_TO_STOP = 10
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
    loaded = load_game(options.game)
    dataset, changes = loaded.changed(options.set, options.data, blank=options.blank)
    counts = loaded.counts(options.players)
    for count in counts:
        build_setting(loaded.game, dataset, count)
    budget = Budget(options.games) if options.games else Budget(minutes=options.minutes)
    catalog, task = (
        bot_catalog(loaded, dataset),
        Task(loaded, dataset, counts, options.seed, budget),
    )
    task, earlier = settled(task, options, catalog)
    usual = [catalog.define(name) for name in (GREEDY, RANDOM.name) if name in catalog.names()]
    opponents = [*{one.name: one for one in (task.rival, *usual) if one}.values()]
    if options.out:
        require_unused(options.out)
    folder = options.out or default_folder(f"{loaded.game.id}-trained")

    def keep(trained: bots.Trained, trainings: Sequence[Training]) -> None:
        for training in trainings:
            notice(checkpoint_line(training.sides, training.checkpoints[-1]))
        write_whole(folder, TRAINED_FILE, trained_json(replace(trained, set=(*map(str, changes),))))

    stop, found = threading.Event(), None
    # With one thread each, NumPy's sums do not depend on the number of cores.
    with executor_for(options) as executor, threadpool_limits(1):
        if not isinstance(earlier, TrainedBot):
            package = loaded.package if task.is_compiled else None
            practice_entry(package, compiling_notice(f"the learner for {loaded.game.title}"))
        executor.prepare(loaded)
        with on_interrupt(stop.set, _SECONDS_TO_STOP):
            if isinstance(earlier, TrainedBot):
                trainings = version_1.train(task, earlier, executor, opponents, stop.is_set, keep)
            else:
                if options.scheduler:
                    notice("It learns on this machine. The cluster plays its tests.")
                others = list(_other_bots(catalog, opponents))
                found = Trainer(task, executor, opponents, others, stop.is_set, keep).train(earlier)
                trainings = found.trainings
    summary = [training_summary(one.sides, one.checkpoints[one.kept]) for one in trainings]
    summary += remarks.remarks(task, found) if found else ()
    if not options.no_report:
        curves = {one.sides: one.checkpoints for one in trainings}
        more = ([*remarks.basis(found)], [*remarks.sections(task, found)]) if found else ([], [])
        write_report(folder, training_report(loaded.game.title, summary, curves, changes, *more))
    if stop.is_set():
        notice(
            f"The best checkpoint is kept in {folder / TRAINED_FILE}. Go on from it with --from."
        )
        raise KeyboardInterrupt
    checkpoints = {one.sides.players: one.checkpoints for one in trainings}
    return Trained(folder, folder / TRAINED_FILE, summary, checkpoints)


def settled(
    task: Task, options: TrainOptions, catalog: BotCatalog
) -> tuple[Task, bots.Trained | None]:
    """With all that the options say or leave to simkit, and any weights to go on from."""
    start, rival, teacher = (
        catalog.define(os.fspath(one)) if one else None
        for one in (options.from_, options.against, options.teacher)
    )
    _require_sense(task, options, start, rival, teacher)
    earlier = start.trained if start else None
    if isinstance(earlier, TrainedBot) and (rival or options.features):
        earlier, teacher = None, start  # Only a network can do that, so one begins by copying it.
    elif (
        rival
        and isinstance(rival.trained, TrainedNetwork)
        and not (start or teacher or options.features or options.width)
    ):
        earlier = rival.trained
    if isinstance(earlier, TrainedBot) and "margin" in options.given:
        raise BadInput("--margin cannot change with --from: the earlier weights have their own.")
    has_features = options.features != AUTO and bool(own_features(task.loaded.game))
    if isinstance(earlier, TrainedNetwork):
        has_features = unpacked(earlier.numbers).layout.has_features
        if options.features not in ("", OWN if has_features else AUTO):
            raise BadInput("--features cannot change with --from. To copy that bot, use --teacher.")
    greedy = catalog.define(GREEDY) if has_features and GREEDY in catalog.names() else None
    if not (earlier or teacher or options.features == AUTO):
        teacher = next((one for one in (rival, greedy) if one and _can_teach(one)), None)
    teacher = teacher if teacher and _can_teach(teacher) else None
    margin = float(options.margin) if "margin" in options.given else None
    made = {"simkit": version("simkit-balance"), "seed": task.seed}
    if not isinstance(earlier, TrainedBot):
        made |= {"features": OWN if has_features else AUTO, "from": earlier and earlier.made}
        made |= {"teacher": teacher and _name(teacher), "rival": rival and _name(rival)}
        made |= {"margin": margin}
    return replace(
        task,
        made={key: value for key, value in made.items() if value is not None},
        has_features=has_features,
        judges_midway=greedy is not None and not greedy.options.get("finish"),
        margin=margin,
        width=options.width,
        teacher=teacher,
        rival=rival,
        is_compiled=not options.no_compile,
    ), earlier


def _require_sense(
    task: Task,
    options: TrainOptions,
    start: BotDefinition | None,
    rival: BotDefinition | None,
    teacher: BotDefinition | None,
) -> None:
    game = task.loaded.game
    if start and not start.trained:
        raise BadInput(f"--from needs a trained bot, and {start.name} has no learned weights.")
    if start and teacher:
        raise BadInput("Give --from to go on from a bot, or --teacher to copy one, not both.")
    if start and options.width:
        raise BadInput("--width cannot change with --from. To copy that bot, use --teacher.")
    if teacher and teacher.plug_in:
        raise BadInput(f"{teacher.name} is written in Python, so it cannot be a teacher.")
    if options.features == OWN and not own_features(game):
        raise BadInput(f"{game.title} has no features of its own. Leave out --features.")
    for count in (one for one in task.counts if rival and not task.sides(one).has_rivals):
        raise BadInput(
            f"--against needs a rival, and {game.title} has none with --players {count}."
        )


def _can_teach(bot: BotDefinition) -> bool:
    return not bot.plug_in and (bot.method != "random" or bool(bot.priorities))


def _name(bot: BotDefinition) -> str:
    """Without its folders, since the file may be shared."""
    return Path(bot.name).name


def _other_bots(catalog: BotCatalog, known: Sequence[BotDefinition]) -> Iterator[BotDefinition]:
    for name in (one for one in catalog.names() if one not in {bot.name for bot in known}):
        with suppress(BadInput):  # A broken file, or one that this data does not suit.
            yield catalog.define(name)
