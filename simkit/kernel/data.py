"""A game's data as its uncompiled parts see it: wording, checks and stand-in draws."""

from dataclasses import dataclass
from typing import Any


class Data(dict[str, Any]):
    """Plain values, nested as their keys are. A table maps each row's id to its cells."""

    def ids(self, table: str) -> list[str]:
        return list(self[table])

    def names(self, table: str) -> dict[str, str]:
        """Each row's id with its name for readers."""
        return {key: row.get("name", key) for key, row in self[table].items()}

    def name(self, table: str, row: int) -> str:
        return list(self.names(table).values())[row]


@dataclass(frozen=True)
class Problem:
    """A fault in a data set, at the key of the value or row to blame."""

    key: str
    cause: str
