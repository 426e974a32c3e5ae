"""Where bots and studies are looked for: the working folder, the game's own, then simkit's."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def library_files(
    kind: str, game_id: str, endings: tuple[str, ...], game_folder: Path | None = None
) -> dict[str, Path]:
    """The files of `strategies` or `experiments` for one game, by name without the ending."""
    # A wheel carries the folders inside the package, and a checkout beside it.
    shipped = _PACKAGE / kind if (_PACKAGE / kind).is_dir() else _PACKAGE.parent / kind
    found: dict[str, Path] = {}
    own = [game_folder / kind] if game_folder else []
    for folder in (shipped / game_id, *own, Path(kind, game_id)):
        paths = sorted(folder.glob("[!.]*"))
        found.update((path.stem, path) for path in paths if path.suffix in endings)
    return found
