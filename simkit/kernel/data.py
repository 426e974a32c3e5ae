"""A game's data as its uncompiled parts see it: wording, checks and stand-in draws."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

__all__ = ["Data", "Problem", "changes_in"]


class Data(dict[str, Any]):
    """Plain values, nested as their keys are. A table maps each row's id to its cells."""

    def ids(self, table: str) -> list[str]:
        return list(self[table])

    def names(self, table: str) -> dict[str, str]:
        """Each row's id with its name for readers."""
        return {key: row.get("name", key) for key, row in self[table].items()}

    def name(self, table: str, row: int) -> str:
        return list(self.names(table).values())[row]

    def listed(self, table: str, rows: Iterable[int]) -> str:
        return ", ".join(self.name(table, row) for row in rows) or "none"


def changes_in(before: Mapping[str, int], after: Mapping[str, int]) -> str:
    """Such as "+2 gold, -1 food". It is empty if nothing changed."""
    changes = ((after[name] - before[name], name) for name in after)
    return ", ".join(f"{change:+} {name}" for change, name in changes if change)


@dataclass(frozen=True)
class Problem:
    """A fault in a data set, at the key of the value or row to blame."""

    key: str
    cause: str
