"""Counters: how often something happened in a game, or to a player."""

from collections.abc import Iterator
from typing import get_args

from simkit.analysis.estimate import Kind
from simkit.report.blocks import by_count, column_rows
from simkit.report.document import Section
from simkit.report.naming import column_name
from simkit.report.results import Results
from simkit.schema.entry_kinds import ColumnKind
from simkit.schema.ledger import Scope


def _section(results: Results) -> Iterator[Section]:
    tables = [
        by_count(results, f"Mean for each {scope}", column_rows(columns))
        for scope in get_args(Scope)
        if (columns := results.ledger.of(scope, "counter"))
    ]
    if tables:
        yield Section("Counts", tables)


KIND = ColumnKind(
    key="counter",
    mark="Counter",
    measure=Kind.COUNT,
    name=lambda column: column_name(column) + " per player" * (column.scope == "player"),
    position=90,
    sections=_section,
)
