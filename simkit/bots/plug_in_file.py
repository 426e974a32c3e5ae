"""Loads a bot written in Python: a class `Bot`, or a function `choose_batch`."""

import inspect
import sys
import threading
import traceback
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

from simkit.compiler.hashing import digest
from simkit.compiler.supervision import described, is_interruption, supervised
from simkit.schema.documents import read_limited
from simkit.schema.errors import BadInput

_MAX_SOURCE_BYTES = 20_000_000


@dataclass(frozen=True)
class LoadedPlugIn:
    file: str
    hash: str
    about: str
    bot_class: Any
    choose_batch: Any
    lock: threading.Lock = field(default_factory=threading.Lock)
    """Held while its code runs, so that its author need not think of threads."""


_loaded: dict[tuple[Path, str], LoadedPlugIn] = {}


def load_plug_in(path: Path, expected_hash: str | None = None) -> LoadedPlugIn:
    source = read_limited(path, _MAX_SOURCE_BYTES).replace(b"\r\n", b"\n")
    key = (path.resolve(), digest([source]))
    if expected_hash not in (None, key[1]):
        raise BadInput(f"The bot {path} has changed since the run was played.")
    if key not in _loaded:
        _loaded[key] = _execute(path, source, key[1])
    return _loaded[key]


def _execute(path: Path, source: bytes, source_hash: str) -> LoadedPlugIn:
    module = ModuleType(f"simkit_bot_{source_hash}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    try:
        supervised(exec, compile(source, str(path), "exec"), module.__dict__)
    except BaseException as error:
        if is_interruption(error):
            raise
        raise BadInput(f"The bot {path} cannot be loaded: {with_line(error, str(path))}") from error
    bot_class, choose_batch = (vars(module).get(name) for name in ("Bot", "choose_batch"))
    has_class = inspect.isclass(bot_class) and callable(getattr(bot_class, "choose", None))
    if has_class == callable(choose_batch):
        raise BadInput(
            f"{path} must define one of: a class Bot with a method choose(decision), or a "
            "function choose_batch(decisions)."
        )
    about = (inspect.getdoc(module) or "").partition("\n")[0]
    return LoadedPlugIn(
        str(path), source_hash, about, bot_class if has_class else None, choose_batch
    )


def with_line(error: BaseException, file: str) -> str:
    """An error with the last line of the plug-in that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == file]
    return described(error) + (f" (line {lines[-1]})" if lines else "")
