"""The history of checks: a line of JSON for each baseline each time that it is checked."""

import json
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter

from simkit.schema.baseline import HISTORY_FORMAT, Checked
from simkit.schema.documents import checked, decode, read_limited, require_format
from simkit.schema.errors import BadInput

from .files import write_whole

MAX_HISTORY_BYTES = 200_000_000

_CHECKED = TypeAdapter(Checked)


def read_history(path: Path) -> list[Checked]:
    entries = []
    for number, line in enumerate(_lines(path), start=1):
        place = f"{path}, line {number}"
        try:
            document = json.loads(line)
        except (ValueError, RecursionError):
            raise BadInput(f"{place} is not JSON, so this is not a history of checks.") from None
        require_format(document, HISTORY_FORMAT, place)
        entries.append(checked(_CHECKED, document, place))
    return entries


def add_to_history(path: Path, entries: Sequence[Checked]) -> list[Checked]:
    """Gives the whole history. Checks that end together take turns."""
    with FileLock(path.with_name(f".{path.name}.lock")):
        lines = [*_lines(path), *(_CHECKED.dump_json(entry).decode() for entry in entries)]
        write_whole(path.parent, path.name, "".join(f"{line}\n" for line in lines).encode())
        return read_history(path)


def _lines(path: Path) -> list[str]:
    text = decode(read_limited(path, MAX_HISTORY_BYTES)) if path.exists() else ""
    return [line for line in text.split("\n") if line.strip()]
