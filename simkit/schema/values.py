"""One value of a game's data, with where it came from."""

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
        return "{" + ", ".join(f"{key} = {as_toml(part)}" for key, part in value.items()) + "}"
    if isinstance(value, str):
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
    return str(value)
