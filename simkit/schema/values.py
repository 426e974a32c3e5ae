"""One value of a game's data, with where it came from."""

import json
import re
from dataclasses import dataclass
from typing import Any, Literal

Provenance = Literal["stated", "derived", "published", "stand-in", "user"]


@dataclass(frozen=True)
class Value:
    key: str
    value: Any
    about: str
    provenance: Provenance
    range: tuple[int, int] | None = None
    plausible: tuple[int, int] | None = None
    """Where the printed value of a stand-in number probably lies."""
    source: str | None = None


def as_toml(value: Any) -> str:
    """A value as a data file or `--set` would write it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(as_toml_pair(*pair) for pair in value.items()) + "}"
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    return str(value)


def as_toml_pair(key: str, value: Any) -> str:
    bare = re.fullmatch(r"[A-Za-z0-9_-]+", key)
    return f"{key if bare else as_toml(key)} = {as_toml(value)}"
