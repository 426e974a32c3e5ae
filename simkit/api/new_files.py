"""Writing files that are then a person's own: never over anything, and never by halves."""

from collections.abc import Mapping
from pathlib import Path

from simkit.schema.errors import BadInput, WorkFailed


def write_new_file(path: Path, content: bytes) -> None:
    if path.exists():
        raise BadInput(f"{path} exists already. Choose another name, or delete it first.")
    _write_all({path: content})


def write_new_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BadInput(f"{folder} exists already. Choose a new or empty folder.")
    _write_all({folder / name: content for name, content in files.items()})


def _write_all(files: Mapping[Path, bytes]) -> None:
    begun: list[Path] = []
    for path, content in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                begun.append(path)
                file.write(content)
        except OSError as error:
            for written in begun:
                written.unlink()
            kind = WorkFailed if begun else BadInput
            raise kind(f"Cannot write {path}: {error.strerror}.") from None
