"""The names in a run's folder, and writing a file so that it is there whole or not at all."""

import contextlib
import os
import re
from pathlib import Path

from simkit.schema.errors import WorkFailed

MANIFEST = "run.json"
FINDINGS = "findings.json"
HTML = "report.html"
MARKDOWN = "report.md"
STUDY = "study.toml"
RUN_SET = "studies.json"
LOCK = ".lock"
STAGED = ".writing-"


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
        with contextlib.suppress(OSError):
            staged.unlink(missing_ok=True)
