"""The compile cache: one file for each program, named by everything that went into it."""

import hashlib
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, Protocol

import platformdirs

from simkit.schema.errors import BadInput, WorkFailed

from . import targets
from .hashing import digest, digest_sources, read_sources

CACHE_VARIABLE = "SIMKIT_CACHE"
FAULT_IN_THE_GAME = 3
"""The compiler's exit status when it has found a line for the game's author to mend."""
_SOURCES = ("kernel/*.py", "compiler/*.py")
_CHECKSUM_SIZE = hashlib.sha256().digest_size


class Program(Protocol):
    """Rules to compile together. It travels to the compiler's process as a pickle."""

    @property
    def hash(self) -> str: ...

    def entries(self) -> Mapping[str, Callable[..., Any]]: ...


_addresses: dict[str, dict[str, int]] = {}


def compiled(
    programs: Sequence[Program], on_compile: Callable[[], None] = lambda: None
) -> list[dict[str, int]]:
    """The addresses of each program's entries. Those not in the cache compile side by side."""
    keys = [cache_key(program) for program in programs]
    wanted = dict(zip(keys, programs, strict=True))
    code = {key: stored(key) for key in wanted if key not in _addresses}
    missing = [key for key, found in code.items() if not found]
    if missing:
        on_compile()
        started: list[subprocess.Popen[bytes]] = []
        with ThreadPoolExecutor() as pool:
            try:
                built = pool.map(lambda key: _compile(key, wanted[key], started), missing)
                code.update(zip(missing, built, strict=True))
            except KeyboardInterrupt:
                for process in started:
                    process.kill()
                raise
    for key, machine_code in code.items():
        _addresses[key] = targets.load(machine_code, wanted[key].entries())
    return [_addresses[key] for key in keys]


@cache
def kernel_hash() -> str:
    return digest_sources(read_sources(Path(__file__).parents[1], *_SOURCES))


@cache
def _toolchain() -> tuple[str, ...]:
    libraries = [version(name) for name in ("numba", "llvmlite")]
    return (sys.implementation.cache_tag, *libraries, *targets.processor())


def cache_key(program: Program) -> str:
    return digest([program.hash, kernel_hash(), *_toolchain()])


def cache_folder() -> Path:
    return Path(os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("simkit", False))


def stored(key: str) -> bytes:
    """What is cached, or nothing if it is missing or damaged."""
    try:
        content = (cache_folder() / f"{key}.bin").read_bytes()
    except OSError:
        return b""
    checksum, code = content[:_CHECKSUM_SIZE], content[_CHECKSUM_SIZE:]
    return code if checksum == _checksum(key, code) else b""


def store(key: str, code: bytes) -> None:
    staged = cache_folder() / f"{key}.{os.getpid()}.tmp"
    try:
        staged.parent.mkdir(parents=True, exist_ok=True)
        staged.write_bytes(_checksum(key, code) + code)
        staged.replace(staged.with_name(f"{key}.bin"))
    except OSError:
        return  # With nowhere to write, each process compiles for itself.


def _checksum(key: str, code: bytes) -> bytes:
    return hashlib.sha256(key.encode() + code).digest()


def _compile(key: str, program: Program, started: list[subprocess.Popen[bytes]]) -> bytes:
    with tempfile.TemporaryDirectory(prefix="simkit-", ignore_cleanup_errors=True) as folder:
        output = Path(folder) / "program.o"
        command = [sys.executable, "-P", "-m", f"{__package__}.process", key, str(output)]
        settings = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        settings["PYTHONIOENCODING"] = "utf-8"
        process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env={**os.environ, **settings, "PYTHONOPTIMIZE": "", "NUMBA_DISABLE_JIT": "0"},
        )
        started.append(process)
        _, errors = process.communicate(pickle.dumps(program))
        if process.returncode:
            reason = errors.decode(errors="replace").strip()
            kind = BadInput if process.returncode == FAULT_IN_THE_GAME else WorkFailed
            raise kind(f"The rules do not compile.\n{reason}")
        code = output.read_bytes()
    store(key, code)
    return code
