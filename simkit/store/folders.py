"""A run's folder: its names, choosing and locking it, and writing a file there whole."""

import os
import re
import secrets
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from simkit.schema.documents import is_left_by_a_program
from simkit.schema.errors import BadInput, WorkFailed
from simkit.schema.shell import command_line

from .patience import LONG, SHORT, patiently

MANIFEST = "run.json"
FINDINGS = "findings.json"
HTML = "report.html"
MARKDOWN = "report.md"
STUDY = "study.toml"
RUN_SET = "studies.json"
LOCK = ".lock"
SET_UP = ".set-up.json"
STAGED = ".writing-"
# What Finder and Explorer leave in a folder that was only looked at.

_held: dict[Path, os.stat_result] = {}
"""Each folder that this process has locked, as it was then."""


class InUse(WorkFailed):
    """Another program has the file open."""


def bot_file(position: int, name: str) -> str:
    readable = re.sub(r"[^A-Za-z0-9]+", "-", re.split(r"[\\/]", name)[-1]).strip("-")[:40]
    return f"bots/{position + 1}-{readable}.json"


def write_whole(folder: Path, name: str, content: bytes, tries: int = LONG) -> None:
    """Staged at the top of the folder, since a stray file among a table's breaks its readers."""
    target, staged = folder / name, folder / f"{STAGED}{secrets.token_hex(4)}"
    _require_in_place(folder)
    try:
        if folder not in _held:
            folder.mkdir(parents=True, exist_ok=True)
        for inner in reversed(Path(name).parents[:-1]):
            (folder / inner).mkdir(exist_ok=True)
        with staged.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _change(target, "write", partial(staged.replace, target), tries)
    except OSError as error:
        raise WorkFailed(f"Cannot write {target}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            staged.unlink(missing_ok=True)


def write_named(file: Path, content: bytes) -> None:
    """A file that the user named. A link stays a link, and a device or a pipe is not replaced."""
    if _is_device(file):
        try:
            file.write_bytes(content)
        except BrokenPipeError:
            return
        except OSError as error:
            raise WorkFailed(f"Cannot write {file}: {error.strerror}.") from None
    else:
        target = Path(os.path.realpath(file)) if file.is_symlink() else file
        write_whole(target.parent, target.name, content)


def _is_device(file: Path) -> bool:
    return file.exists() and not (file.is_file() or file.is_dir())


def write_or_beside(folder: Path, name: str, content: bytes) -> Path | None:
    """While another program has the file open, its spare is written instead, and returned."""
    spare = spare_name(name)
    try:
        write_whole(folder, name, content, SHORT)
    except InUse:
        write_whole(folder, spare, content)
        return folder / spare
    remove(folder / spare)
    return None


def spare_name(name: str) -> str:
    stem, _, ending = name.rpartition(".")
    return f"{stem}.new.{ending}"


def remove(path: Path) -> None:
    """A file or an empty folder, if it is there."""
    with suppress(FileNotFoundError):
        if not path.is_dir():
            _change(path, "remove", path.unlink, LONG)
        elif not any(path.iterdir()):
            _change(path, "remove", path.rmdir, LONG)


def _change(path: Path, verb: str, action: Callable[[], object], tries: int) -> None:
    try:
        patiently(action, tries)
    except PermissionError as error:
        raise InUse(
            f"Cannot {verb} {path}: {error.strerror}. If another program has it open, close that."
        ) from None


def leftovers(folder: Path) -> list[Path]:
    """The files that a killed process was writing."""
    return list(folder.glob(f"{STAGED}*"))


def is_clutter(path: Path) -> bool:
    """What neither a person nor a finished command put there."""
    return path.name == LOCK or path.name.startswith(STAGED) or is_left_by_a_program(path)


def create(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot create {folder}: {error.strerror}.") from None


def default_folder(game_id: str) -> Path:
    readable = re.sub(r"[^\w-]+", "-", game_id)[:60]
    stem = f"{readable}-{datetime.now():%Y%m%d-%H%M%S}"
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


def require_unused(folder: Path, but_for: Collection[Path] = ()) -> None:
    try:
        existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not existing.is_dir():
            raise BadInput(f"{existing} is a file, and --out needs a new or empty folder.")
        known = {*but_for, folder / SET_UP} if but_for else set()
        inside = (path for one in (folder, *known) if one.is_dir() for path in one.iterdir())
        if any(path not in known and not is_clutter(path) for path in inside):
            is_run = (folder / MANIFEST).exists() or (folder / RUN_SET).exists()
            other = f" If that run was cut short: {command_line('resume', folder)}" * is_run
            raise BadInput(
                f"{folder} already holds something. Give --out a new or empty folder.{other}"
            )
    except OSError as error:
        raise BadInput(f"Cannot use {folder}: {error.strerror}.") from None
    if not os.access(existing, os.W_OK):
        raise BadInput(f"Cannot write in {existing}. Give --out a folder that you can write in.")


def require_writable(file: Path) -> None:
    if _is_device(file):
        return
    existing = next((path for path in file.absolute().parents if path.exists()), file)
    if file.is_dir() or not existing.is_dir() or not os.access(existing, os.W_OK):
        raise BadInput(f"Cannot write the file {file}. Give a file's name, in a folder of yours.")


@contextmanager
def locked(*folders: Path) -> Iterator[None]:
    """The system frees a lock when its process ends, however that happens."""
    with ExitStack() as held:
        for folder in dict.fromkeys(folders):
            try:
                found = folder.stat()
                held.enter_context(FileLock(folder / LOCK, blocking=False))
            except Timeout:
                raise BadInput(f"Another simkit is writing in {folder}. Wait for it.") from None
            except OSError as error:
                raise BadInput(f"Cannot write in {folder}: {error.strerror}.") from None
            _held[folder] = found
            held.callback(_held.pop, folder)
        try:
            yield
        finally:  # Whatever else went wrong, this was the cause.
            for folder in folders:
                _require_in_place(folder)


def is_in_place(folder: Path) -> bool:
    """False if a locked folder has been renamed or removed, even if another now has its name."""
    try:
        return folder not in _held or os.path.samestat(_held[folder], folder.stat())
    except OSError:
        return False


def _require_in_place(folder: Path) -> None:
    if not is_in_place(folder):
        raise WorkFailed(
            f"{folder} was renamed or removed while simkit was writing in it. If it was renamed, "
            "its games are kept: give `simkit resume` its new name."
        )
