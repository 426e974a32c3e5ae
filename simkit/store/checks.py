"""What checks keep: a baseline's file, and a history with a line of JSON for each check."""

import json
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter

from simkit.schema.baseline import BASELINE_FORMAT, HISTORY_FORMAT, Baseline, Checked
from simkit.schema.documents import Tell, checked, read_text, require_format
from simkit.schema.errors import BadInput, naming
from simkit.schema.selectors import Selector
from simkit.schema.syntax import parse_json

from .folders import create, write_named

MAX_BASELINE_BYTES = 20_000_000
_BASELINE = TypeAdapter(Baseline)
MAX_HISTORY_BYTES = 200_000_000
_CHECKED = TypeAdapter(Checked)


def baseline_json(baseline: Baseline) -> bytes:
    def pair(key: str, value: object) -> str:
        return f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}"

    sections = [
        f' "{key}": {{\n' + ",\n".join(f"  {pair(*one)}" for one in value.items()) + "\n }"
        if isinstance(value, dict)
        else f" {pair(key, value)}"
        for key, value in _BASELINE.dump_python(baseline, mode="json").items()
    ]
    return ("{\n" + ",\n".join(sections) + "\n}\n").encode(errors="replace")


def read_baseline(path: Path, tell: Tell) -> Baseline:
    text = read_text(path, MAX_BASELINE_BYTES, tell)
    document = parse_json(text, f"{path} is not a baseline, which is a JSON file")
    require_format(document, BASELINE_FORMAT, str(path))
    baseline = checked(_BASELINE, document, f"{path} is not a baseline")
    with naming(str(path)):
        for name in baseline.metrics:
            Selector.parse(name)
    return baseline


def read_history(path: Path, tell: Tell) -> list[Checked]:
    if path.exists() and not path.is_file():
        raise BadInput(f"{path} cannot keep a history: it is no ordinary file.")
    entries = []
    for number, line in enumerate(_lines(path, tell), start=1):
        place = f"{path}, line {number}"
        document = parse_json(line, f"{place} is not JSON, so this is not a history of checks")
        require_format(document, HISTORY_FORMAT, place)
        entries.append(checked(_CHECKED, document, place))
    return entries


def add_to_history(path: Path, entries: Sequence[Checked], tell: Tell) -> list[Checked]:
    """Gives the whole history. Checks that end together take turns."""
    create(path.parent)
    with FileLock(path.with_name(f".{path.name}.lock")):
        lines = [*_lines(path, tell), *(_CHECKED.dump_json(entry).decode() for entry in entries)]
        write_named(path, "".join(f"{line}\n" for line in lines).encode())
        return read_history(path, tell)


def _lines(path: Path, tell: Tell) -> list[str]:
    text = read_text(path, MAX_HISTORY_BYTES, tell) if path.exists() else ""
    return [line for line in text.split("\n") if line.strip()]
