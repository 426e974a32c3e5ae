"""A game is a folder with an `__init__.py`: one of ours by name, or any other by path."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from simkit.components.dataset import DataSet
from simkit.components.files import read_data
from simkit.kernel import Game
from simkit.kernel.package import Package
from simkit.schema.errors import BadInput, unknown

_SHIPPED = Path(__file__).parents[1] / "games"


@dataclass(frozen=True)
class LoadedGame:
    package: Package
    name: str
    """What was asked for: a name or a path."""

    @cached_property
    def game(self) -> Game:
        return self.package.game

    @cached_property
    def dataset(self) -> DataSet:
        return read_data(self.package.folder / "data")


def game_names() -> list[str]:
    return sorted(path.parent.name.replace("_", "-") for path in _SHIPPED.glob("*/__init__.py"))


def load_game(game: str | os.PathLike[str]) -> LoadedGame:
    """Reads the files afresh, so an edit takes effect on the next call."""
    name = os.fspath(game)
    shipped = name.lower().replace("_", "-").replace(" ", "-")
    if isinstance(game, str) and shipped in game_names():
        return LoadedGame(Package.read(_SHIPPED / shipped.replace("-", "_")), shipped)
    if name and os.path.isfile(os.path.join(name, "__init__.py")):  # noqa: PTH113, PTH118
        return LoadedGame(Package.read(Path(name).resolve()), name)
    if "/" in name or os.sep in name:
        raise BadInput(f"{name} is not a game: a game is a folder with an __init__.py.")
    raise unknown("game", name, game_names())
