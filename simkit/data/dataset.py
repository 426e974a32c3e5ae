"""A complete set of values for one game."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from simkit.compiler.hashing import digest
from simkit.kernel import Data
from simkit.schema.values import Value

from .files import FROM_ID, NAME_COLUMN, name_from_id
from .guessing import with_each_number

MOST_ROWS = 2000
"""Far above the room in any game's table."""


@dataclass(frozen=True)
class Table:
    about: str
    columns: Mapping[str, Value]
    """What each column's cells declare unless they say otherwise. The value is its default."""

    def cell(self, row: str, column: str, cells: Mapping[str, Any]) -> Any:
        """The value in a new row that gives these cells."""
        default = self.columns[column].value
        value = cells.get(column, default)
        return name_from_id(row) if column == NAME_COLUMN and value == default == FROM_ID else value


@dataclass(frozen=True)
class DataSet:
    values: Mapping[str, Value]
    """By dotted key. A table's cell is `table.row.column`."""
    tables: Mapping[str, Table]
    seats: Mapping[str, int] = field(default_factory=dict)
    """The room in each list that has an entry for each seat, by its `column_key`."""
    account: Sequence[str] = ()
    """Lines that say what was taken from the game's own sheets, and what was ignored."""

    @cached_property
    def data(self) -> Data:
        nested = Data({table: {} for table in self.tables})
        for key, entry in self.values.items():
            *groups, last = key.split(".")
            place: dict[str, Any] = nested
            for group in groups:
                place = place.setdefault(group, {})
            place[last] = with_each_number(entry.value, int)  # A copy, quicker than `deepcopy`.
        return nested

    @cached_property
    def hash(self) -> str:
        """Of the values alone."""
        return digest([json.dumps(self.data, default=str)])

    def column_key(self, key: str) -> str:
        """For a table's cell, the key of its whole column. Any other key as it is."""
        first, *rest = key.split(".")
        return ".".join([first, "*", *rest[1:]]) if first in self.tables else key

    def stand_ins(self) -> list[Value]:
        return [entry for entry in self.values.values() if entry.provenance == "stand-in"]

    def with_values(self, values: Mapping[str, Value]) -> "DataSet":
        return replace(self, values=values)
