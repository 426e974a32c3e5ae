"""Gets the driver and a game into machine code."""

import platform
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from simkit.compiler.cache import compiled, kernel_hash
from simkit.compiler.hashing import digest, digest_sources, read_sources
from simkit.compiler.package import Package

from . import driver

_LIBRARIES = ("numpy", "numba", "llvmlite", "polars", "scipy")
_COMPILED = ("bots/**/*.py", "engine/driver*.py", "schema/bots.py", "schema/networks.py")


@cache
def engine_hash() -> str:
    """Covers all that shapes a game besides its own code, data and bots' definitions."""
    sources = read_sources(Path(__file__).parents[1], *_COMPILED)
    return digest([kernel_hash(), digest_sources(sources)])


@dataclass(frozen=True)
class Driver:
    @property
    def hash(self) -> str:
        return engine_hash()

    def entries(self) -> Mapping[str, Callable[..., Any]]:
        return driver.ENTRIES


@dataclass(frozen=True)
class MachineCode:
    package: Package
    driver: Mapping[str, int]
    game: Mapping[str, int] | None
    """Nothing, where the rules are to run as plain Python."""


def machine_code(
    package: Package, compile_rules: bool = True, on_compile: Callable[[], None] = lambda: None
) -> MachineCode:
    if not compile_rules:
        return MachineCode(package, compiled([Driver()], on_compile)[0], None)
    return MachineCode(package, *compiled([Driver(), package], on_compile))


@cache
def library_versions() -> dict[str, str]:
    own = {"simkit": version("simkit-balance"), "python": platform.python_version()}
    return own | {name: version(name) for name in _LIBRARIES}
