"""Monte Carlo balance analysis for board games.

The names in `__all__` are the public interface. Everything else is private.
"""

# ruff: noqa: F403, F405
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from simkit.api import *

__all__ = [
    "BadInput",
    "Batch",
    "Position",
    "Run",
    "WorkFailed",
    "accept",
    "audit",
    "balance",
    "baseline",
    "cards",
    "check",
    "compare",
    "export",
    "new",
    "open_run",
    "resume",
    "robust",
    "run",
    "study",
    "sweep",
    "tournament",
    "train",
    "verify_game",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `simkit --help` does not wait for Polars.
    if name not in __all__:
        raise AttributeError(f"module 'simkit' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module("simkit.api"), name)


def __dir__() -> list[str]:
    return __all__
