"""Gets the learner into machine code."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from simkit.compiler.cache import compiled
from simkit.compiler.hashing import digest, digest_sources, read_sources
from simkit.compiler.package import Package
from simkit.engine.compiling import Driver, engine_hash

from . import games


@cache
def _own_hash() -> str:
    return digest([engine_hash(), digest_sources(read_sources(Path(__file__).parent, "*.py"))])


@dataclass(frozen=True)
class Learner:
    @property
    def hash(self) -> str:
        return _own_hash()

    def entries(self) -> Mapping[str, Callable[..., Any]]:
        return games.ENTRIES


def practice_entry(
    game: Package | None = None, on_compile: Callable[[], None] = lambda: None
) -> int:
    """With a game, all that is missing compiles side by side."""
    return compiled([Learner(), Driver(), *filter(None, [game])], on_compile)[0]["practise"]
