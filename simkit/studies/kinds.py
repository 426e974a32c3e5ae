"""The kinds of study. Each is a folder here, and each of its files is loaded only when wanted.

| File | Defines |
|---|---|
| options.py | A class of options for each of its commands. It imports nothing heavy |
| variants.py | `STUDY`, a `Study` |
| answer.py | `ANALYSIS`, an `AnalysisSpec` |
| page.py | `REPORT`, a `ReportSpec` |
| commands.py | If it is there: a function for a command that does more than plan and play |
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from simkit.schema.commands import Command
from simkit.schema.errors import BadInput
from simkit.schema.question import GameStudy

KINDS = ("audit", "run", "compare", "sweep", "balance", "cards", "robust", "tournament", "check")


def part_of(kind: str, file: str) -> Any:
    if kind not in KINDS:
        raise BadInput(
            f"This simkit has no study of the kind {kind!r}. Upgrade it to open the run."
        )
    return import_module(f"{__package__}.{kind}.{file}")


@cache
def commands_of(kind: str) -> dict[str, type[Command]]:
    module = part_of(kind, "options")
    own = (one for one in vars(module).values() if getattr(one, "__module__", 0) == module.__name__)
    return {one.command(): one for one in own if getattr(one, "example", "")}


@cache
def askable() -> dict[str, type[GameStudy]]:
    """The kinds that a study file can ask for, with their options."""
    options = ((kind, commands_of(kind)[kind]) for kind in KINDS)
    return {kind: one for kind, one in options if issubclass(one, GameStudy)}


def asked_as(kind: str) -> type[GameStudy]:
    """The options of its question. A kind that cannot be asked for names another's."""
    return askable().get(kind) or part_of(kind, "options").ASKED_AS


def own_function(options: Command) -> Callable[[Any], Any] | None:
    name = f"{type(options).__module__.rpartition('.')[0]}.commands"
    return getattr(import_module(name), options.command(), None) if find_spec(name) else None
