"""A baseline's file, with a line for each metric and each row of data, so that diffs read well."""

import json
from pathlib import Path

from pydantic import TypeAdapter

from simkit.schema.baseline import BASELINE_FORMAT, Baseline
from simkit.schema.documents import checked, decode, read_limited, require_format
from simkit.schema.errors import BadInput, naming
from simkit.schema.selectors import Selector

MAX_BASELINE_BYTES = 20_000_000

_BASELINE = TypeAdapter(Baseline)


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
