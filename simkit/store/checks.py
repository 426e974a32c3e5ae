"""What checks keep: a baseline's file, and a history with a line of JSON for each check."""

import json
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter

from simkit.schema.baseline import BASELINE_FORMAT, HISTORY_FORMAT, Baseline, Checked
from simkit.schema.documents import checked, decode, read_limited, require_format
from simkit.schema.errors import BadInput, naming
from simkit.schema.selectors import Selector

from .folders import write_whole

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


def read_baseline(path: Path) -> Baseline:
    content = read_limited(path, MAX_BASELINE_BYTES)
    try:
        document = json.loads(decode(content))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is not a baseline, which is a JSON file: {error}.") from None
    require_format(document, BASELINE_FORMAT, str(path))
    baseline = checked(_BASELINE, document, f"{path} is not a baseline")
    with naming(str(path)):
        for name in baseline.metrics:
            Selector.parse(name)
    return baseline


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
