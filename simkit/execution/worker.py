"""What runs on a cluster's worker. It needs no file from the machine that sent the work."""

import pickle
import tempfile
import threading
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import cast

from simkit.compiler.supervision import described, stoppable
from simkit.engine.compiling import engine_hash
from simkit.engine.match import Match
from simkit.registry.games import LoadedGame, load_game, shipped_names
from simkit.schema.bots import BotDefinition, PlugIn
from simkit.schema.errors import BadInput, WorkFailed

from .executor import Progress
from .match_spec import MatchSpec

_preparing = threading.Lock()


@cache
def versions(game: str) -> dict[str, str]:
    """What must be the same on every machine. A designer's own game is sent, so it always is."""
    own = {"simkit": f"{version('simkit-balance')} ({engine_hash()[:8]})"}
    return own | ({game: load_game(game).package.hash[:8]} if game in shipped_names() else {})


def mismatch(worker: str, theirs: dict[str, str], ours: dict[str, str]) -> str | None:
    for name, wanted in ours.items():
        if theirs.get(name) != wanted:
            return (
                f"The worker {worker} has another version of {name}: {theirs.get(name, 'none')}, "
                f"where this machine has {wanted}. Install the same simkit there."
            )
    return None


def pack(spec: MatchSpec, compiled: bool) -> tuple[str, dict[str, str], bytes]:
    """The first arguments of `play_remotely`. The game and any plug-ins go as their sources."""
    files = (bot.plug_in for bot in spec.bots if bot.plug_in)
    sources = {one.hash: Path(one.path).read_bytes() for one in files}
    bare = LoadedGame(replace(spec.loaded.package), spec.loaded.name)
    parcel = replace(spec, loaded=bare, origin=None), sources, compiled
    return bare.name, versions(bare.name), pickle.dumps(parcel)


def play_remotely(game: str, expected: dict[str, str], parcel: bytes, job: bytes) -> bytes:
    """Bytes come and go, so that nothing is unpickled by another version, or left on a worker."""
    from distributed import get_worker

    worker = get_worker()
    name, task = str(worker.name), worker.state.tasks[worker.get_current_task()]
    games: list[int] = []

    def is_unwanted() -> bool:
        return bool(task.state == "cancelled" or worker.status.name.startswith("clos"))

    def play() -> object:
        if fault := mismatch(name, versions(game), expected):
            return WorkFailed(fault)
        with _preparing:
            match = _match(parcel)
        return pickle.loads(job)(match, Progress(is_unwanted, games.append)), sum(games)

    try:
        results = stoppable(play, is_unwanted)
        if not results or is_unwanted():
            raise WorkFailed("It was told to stop.")
        return pickle.dumps(results[0])
    except Exception as error:
        cause = error if isinstance(error, WorkFailed | BadInput) else described(error)
        return pickle.dumps(WorkFailed(f"On the worker {name}: {cause}"))


@lru_cache(4)
def _match(parcel: bytes) -> Match:
    spec, sources, compiled = cast(tuple[MatchSpec, dict[str, bytes], bool], pickle.loads(parcel))
    return replace(spec, bots=[_at_home(bot, sources) for bot in spec.bots]).match(compiled)


def _at_home(bot: BotDefinition, sources: Mapping[str, bytes]) -> BotDefinition:
    if bot.plug_in is None:
        return bot
    path = Path(_scratch().name) / f"{bot.plug_in.hash}.py"
    if not path.exists():
        path.write_bytes(sources[bot.plug_in.hash])
    return replace(bot, plug_in=PlugIn(str(path), bot.plug_in.hash))


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="simkit-")
