"""A run's folder: its names, choosing and locking it, and writing a file there whole."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from simkit.schema.errors import BadInput, WorkFailed

MANIFEST = "run.json"
FINDINGS = "findings.json"
HTML = "report.html"
MARKDOWN = "report.md"
STUDY = "study.toml"
RUN_SET = "studies.json"
LOCK = ".lock"
STAGED = ".writing-"
# What Finder and Explorer leave in a folder that was only looked at.
_CLUTTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


def bot_file(position: int, name: str) -> str:
    readable = re.sub(r"[^A-Za-z0-9]+", "-", re.split(r"[\\/]", name)[-1]).strip("-")[:40]
    return f"bots/{position + 1}-{readable}.json"


def write_whole(folder: Path, name: str, content: bytes) -> None:
    """Staged at the top of the folder, since a stray file among a table's breaks its readers."""
    target, staged = folder / name, folder / f"{STAGED}{os.getpid()}"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with staged.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        staged.replace(target)
    except OSError as error:
        raise WorkFailed(f"Cannot write {target}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            staged.unlink(missing_ok=True)


def default_folder(game_id: str) -> Path:
    stem = f"{game_id}-{datetime.now():%Y%m%d-%H%M%S}"
    for attempt in count(1):
        folder = Path("runs") / (stem if attempt == 1 else f"{stem}-{attempt}")
        try:
            folder.mkdir(parents=True)
        except FileExistsError:
            if folder.parent.is_dir():
                continue
            raise BadInput("runs is not a folder. Choose another place with --out.") from None
        except OSError as error:
            raise BadInput(f"Cannot create {folder}: {error.strerror}. Use --out.") from None
        break
    return folder


def require_unused(folder: Path) -> None:
    try:
        existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not existing.is_dir():
            raise BadInput(f"{existing} is a file, and --out needs a new or empty folder.")
        if existing == folder and {path.name for path in folder.iterdir()} - _CLUTTER:
            raise BadInput(f"{folder} already holds something. Give --out a new or empty folder.")
    except OSError as error:
        raise BadInput(f"Cannot use {folder}: {error.strerror}.") from None
    if not os.access(existing, os.W_OK):
        raise BadInput(f"Cannot write in {existing}. Give --out a folder that you can write in.")


def require_writable(file: Path) -> None:
    existing = next(path for path in file.absolute().parents if path.exists())
    if file.is_dir() or not existing.is_dir() or not os.access(existing, os.W_OK):
        raise BadInput(f"Cannot write the file {file}. Give a file's name, in a folder of yours.")


@contextmanager
def locked(*folders: Path) -> Iterator[None]:
    """The system frees a lock when its process ends, however that happens."""
    with ExitStack() as held:
        for folder in dict.fromkeys(folders):
            try:
                held.enter_context(FileLock(folder / LOCK, blocking=False))
            except Timeout:
                raise BadInput(f"Another simkit is writing in {folder}. Wait for it.") from None
            except OSError as error:
                raise BadInput(f"Cannot write in {folder}: {error.strerror}.") from None
        yield
