"""What runs on a cluster's worker. It needs no file from the machine that sent the work."""

import pickle
import tempfile
import threading
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path

from simkit.compiler.package import Package
from simkit.engine.compiling import engine_hash, machine_code
from simkit.engine.match import Match
from simkit.registry.games import load_game, shipped_names
from simkit.schema.bots import BotDefinition, PlugIn
from simkit.schema.errors import WorkFailed

from .practice import Practice

_preparing = threading.Lock()


@dataclass(frozen=True)
class Parcel:
    package: Package
    practice: Practice
    plug_ins: dict[str, bytes]
    """The source of each, by its hash."""
    compiled: bool


def identity(game: str) -> dict[str, str]:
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


def play_remotely(game: str, expected: dict[str, str], parcel: bytes, job: bytes) -> bytes:
    """Bytes come and go, so that nothing is unpickled by another version, or left on a worker."""
    from distributed import get_worker

    name = str(get_worker().name)
    try:
        if fault := mismatch(name, _identity(game), expected):
            return pickle.dumps(WorkFailed(fault))
        with _preparing:
            match = _match(parcel)
        return pickle.dumps(pickle.loads(job)(match, lambda: False))
    except Exception as error:
        return pickle.dumps(WorkFailed(f"On the worker {name}: {type(error).__name__}: {error}"))


_identity = cache(identity)


@lru_cache(4)
def _match(packed: bytes) -> Match:
    parcel: Parcel = pickle.loads(packed)
    order = parcel.practice.order
    order = replace(order, bots=[_at_home(bot, parcel) for bot in order.bots])
    code = machine_code(parcel.package, parcel.compiled)
    return parcel.practice.hand_over(order.match(parcel.package.game, code))


def _at_home(bot: BotDefinition, parcel: Parcel) -> BotDefinition:
    if bot.plug_in is None:
        return bot
    path = Path(_scratch().name) / f"{bot.plug_in.hash}.py"
    if not path.exists():
        path.write_bytes(parcel.plug_ins[bot.plug_in.hash])
    return replace(bot, plug_in=PlugIn(str(path), bot.plug_in.hash))


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="simkit-")
