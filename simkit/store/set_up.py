"""The files that a folder starts with are written all or none, so a kill leaves no half of them.

They first go into one file. Until that is unpacked and removed, no game has been played.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter

from simkit.schema.errors import BadInput

from .folders import SET_UP, create, leftovers, locked, remove, require_unused, write_whole
from .reader import read_stored

_PART = r"[A-Za-z0-9][A-Za-z0-9.-]*"
_FILES = TypeAdapter(dict[Annotated[str, Field(pattern=f"^{_PART}(/{_PART})*$")], str])


def require_free(folder: Path) -> None:
    """New, empty, or with only a set-up that was cut short."""
    require_unused(folder, _unpacked(folder))


def set_up(folder: Path, files: Mapping[str, bytes]) -> None:
    require_free(folder)
    create(folder)
    with locked(folder):
        require_free(folder)  # Of two runs that race here, one fails.
        for path in [*_unpacked(folder), *leftovers(folder)]:
            remove(path)
        texts = {name: content.decode() for name, content in files.items()}
        write_whole(folder, SET_UP, _FILES.dump_json(texts))
        _unpack(folder, texts)


def finish_set_up(folder: Path) -> None:
    if _packed(folder):
        with locked(folder):
            _unpack(folder, _packed(folder))


def _packed(folder: Path) -> dict[str, str]:
    try:
        return read_stored(folder / SET_UP, _FILES) if (folder / SET_UP).is_file() else {}
    except OSError as error:
        raise BadInput(f"Cannot use {folder}: {error.strerror}.") from None


def _unpacked(folder: Path) -> list[Path]:
    """What the set-up may have written, each file before its folder."""
    names = {one for name in _packed(folder) for one in (Path(name), *Path(name).parents[:-1])}
    return [folder / name for name in sorted(names, reverse=True)]


def _unpack(folder: Path, texts: Mapping[str, str]) -> None:
    for name, text in texts.items():
        write_whole(folder, name, text.encode(errors="replace"))
    remove(folder / SET_UP)
