"""A game is a folder with an `__init__.py`: ours or an installed one by name, or any by path."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path

from simkit.compiler.package import SHIPPED_GAMES, Package
from simkit.data.changes import apply_changes
from simkit.data.data_files import read_data_files
from simkit.data.dataset import DataSet
from simkit.data.loading import read_data
from simkit.data.rules import require_count
from simkit.kernel import Game
from simkit.report.terminal import notice
from simkit.schema.changes import Change
from simkit.schema.documents import MAX_TOML_BYTES, read_text
from simkit.schema.errors import BadInput, unknown

ENTRY_POINTS = "simkit.games"
_PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True)
class LoadedGame:
    package: Package
    name: str
    """What was asked for: a name or a path."""
    _told: set[str] = field(default_factory=set, compare=False, repr=False)

    def tell(self, note: str) -> None:
        """A note on one of its files or bots, once, however often that file is read."""
        if note not in self._told:
            self._told.add(note)
            notice(note)

    @cached_property
    def game(self) -> Game:
        return self.package.game

    @cached_property
    def dataset(self) -> DataSet:
        return read_data(self.package.folder / "data", self.game.rules_type, self.tell)

    @cached_property
    def rules_text(self) -> str:
        """Its RULES.md. No result rests on it, so one that cannot be read stops nothing."""
        file = self.package.folder / "RULES.md"
        try:
            return read_text(file, MAX_TOML_BYTES, self.tell) if file.is_file() else ""
        except BadInput as error:
            self.tell(str(error))
            return ""

    @cached_property
    def rulings(self) -> int:
        """The entries under the heading Rulings in its RULES.md."""
        return self.rules_text.partition("\n## Rulings")[2].partition("\n## ")[0].count("\n- **")

    def changed(
        self,
        typed: Sequence[Change],
        files: Sequence[str],
        base: DataSet | None = None,
        blank: int | None = None,
    ) -> tuple[DataSet, tuple[Change, ...]]:
        """`--data` in order and then `--set`: the data, and all that as changes to `base`.

        Standard error says what each file did.
        """
        paths = [Path(file).expanduser() for file in files]
        imported = read_data_files(self.game, base or self.dataset, paths, blank == 0)
        dataset = apply_changes(imported.dataset, typed)
        if paths:
            notice("\n".join(imported.told))
            imported.require_playable(self.game, dataset, typed)
        return dataset, (*imported.changes, *typed)

    def counts(self, asked: Sequence[int]) -> tuple[int, ...]:
        for count in asked:
            require_count(self.game, count)
        return tuple(asked) or (max(self.game.players),)


def shipped_names() -> list[str]:
    return sorted(_plain(path.parent.name) for path in SHIPPED_GAMES.glob("*/__init__.py"))


def game_names() -> list[str]:
    return list(dict.fromkeys([*shipped_names(), *sorted(_installed())]))


def load_game(game: str | os.PathLike[str]) -> LoadedGame:
    """Reads the files afresh, so an edit takes effect on the next call."""
    name = os.fspath(game)
    plain, folder = _plain(name), os.path.expanduser(name)  # noqa: PTH111
    if isinstance(game, str) and plain in shipped_names():
        return LoadedGame(Package.read(SHIPPED_GAMES / plain.replace("-", "_")), plain)
    if name and os.path.isfile(os.path.join(folder, "__init__.py")):  # noqa: PTH113, PTH118
        return LoadedGame(Package.read(Path(folder).resolve()), name)
    if isinstance(game, str) and (entry := _installed().get(plain)):
        return LoadedGame(Package.read(_folder_of(entry)), plain)
    if "/" in name or os.sep in name or name.endswith((".", ".py")):
        raise BadInput(f"{name} is not a game: a game is a folder with an __init__.py.")
    raise unknown("game", name, game_names())


def _plain(name: str) -> str:
    return name.lower().replace("_", "-").replace(" ", "-")


def _installed() -> dict[str, EntryPoint]:
    return {_plain(entry.name): entry for entry in entry_points(group=ENTRY_POINTS)}


def _folder_of(entry: EntryPoint) -> Path:
    """Found without importing it, since a game runs only from the bytes that are hashed."""
    try:
        spec = find_spec(entry.module)
    except ImportError:
        spec = None
    if spec is None or spec.origin is None or Path(spec.origin).name != "__init__.py":
        raise BadInput(
            f"The entry point {entry.name} = {entry.value}, in the group {ENTRY_POINTS}, must name "
            "an installed package whose __init__.py defines GAME."
        )
    return Path(spec.origin).resolve().parent


def shipped_folder(name: str) -> Path:
    """A wheel carries it inside the package, and a checkout beside it."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent / name


def library_files(
    kind: str, game_id: str, endings: tuple[str, ...], game_folder: Path | None = None
) -> dict[str, Path]:
    """The files of `strategies` or `experiments` for one game, by name without the ending."""
    found: dict[str, Path] = {}
    own = [game_folder / kind] if game_folder else []
    for folder in (shipped_folder(kind) / game_id, *own, Path(kind, game_id)):
        paths = sorted(folder.glob("[!.]*"))
        found.update((path.stem, path) for path in paths if path.suffix in endings)
    return found
