"""Counters: how often something happened in a game, or to a player."""

from collections.abc import Iterator

from simkit.analysis.estimate import Kind
from simkit.report.blocks import column_means
from simkit.report.document import Section
from simkit.report.naming import mean_name
from simkit.report.results import Results
from simkit.schema.entry_kinds import ColumnKind


def _section(results: Results) -> Iterator[Section]:
    if tables := column_means(results, "counter"):
        yield Section("Counts", tables)


KIND = ColumnKind(
    key="counter",
    mark="Counter",
    measure=Kind.COUNT,
    name=mean_name,
    position=90,
    sections=_section,
)
