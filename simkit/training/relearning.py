"""`--retrain`: before a variant is played, its trained bots go on learning on its data."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from threadpoolctl import threadpool_limits

from simkit.compiler.hashing import digest
from simkit.execution.executor import Executor
from simkit.execution.match_spec import stored_data
from simkit.registry.games import LoadedGame
from simkit.report.terminal import notice
from simkit.schema.bots import Trained
from simkit.schema.manifest import Part
from simkit.schema.networks import TrainedNetwork
from simkit.store.folders import write_whole
from simkit.store.reader import StoredRun
from simkit.store.writer import BOT_JSON

from .task import Budget, Task
from .version_1.trainer import rounds


def relearn(run: StoredRun, loaded: LoadedGame, executor: Executor) -> None:
    """All get the same budget and seeds, so bots that start alike on the same data learn once."""
    manifest = run.manifest
    known: dict[str, Trained] = {}
    for part, name, training in _unlearned(run):
        bot, seed = run.bot(name), _seed_of(manifest.seed, training)
        games = manifest.relearning_games(part)
        assert bot.trained
        dataset = stored_data(loaded, manifest, manifest.variant(part.variant))
        key = digest(
            [dataset.hash, repr((bot.trained, part.players, bot.forbid, bot.prefer, seed))]
        )
        if key not in known:
            notice(
                f"{name} relearns {part.variant} with {part.players} players, in {games:,} games: "
                f"training {training + 1} of {part.trainings}."
            )
            task = Task(loaded, dataset, [part.players], seed, Budget(games), {"seed": seed})
            task = replace(task, forbid=bot.forbid, prefer=bot.prefer)
            with threadpool_limits(1):
                known[key] = gone_on(task, bot.trained, executor)
        content = BOT_JSON.dump_json(replace(bot, trained=known[key]))
        write_whole(run.folder, run.relearned_file(part, name, training), content)


def gone_on(task: Task, earlier: Trained, executor: Executor) -> Trained:
    if isinstance(earlier, TrainedNetwork):
        from .trainer import relearned  # SciPy's sparse arrays are slow to import.

        return relearned(task, earlier, executor)
    last = {count: deque(rounds(task, count, earlier, executor), 1)[0][0] for count in task.counts}
    return replace(earlier, data_hash=task.dataset.hash, players=last)


def _seed_of(seed: int, training: int) -> int:
    """Runs with neighbouring seeds share no training."""
    return int(digest([f"{seed} {training}"])[:15], 16) if training else seed


def _unlearned(run: StoredRun) -> Iterator[tuple[Part, str, int]]:
    for part in filter(run.manifest.relearning_games, run.manifest.parts):
        for name, training in product(dict.fromkeys(part.seatings[0]), range(part.trainings)):
            file = run.folder / run.relearned_file(part, name, training)
            if part.deals and run.bot(name).trained and not file.exists():
                yield part, name, training
