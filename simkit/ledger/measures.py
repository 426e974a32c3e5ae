"""Measures: numbers that may be negative and are no part of the score, such as a debt."""

from collections.abc import Iterator

from simkit.analysis.estimate import Kind
from simkit.report.blocks import column_means
from simkit.report.document import Section
from simkit.report.naming import mean_name
from simkit.report.results import Results
from simkit.schema.entry_kinds import ColumnKind


def _section(results: Results) -> Iterator[Section]:
    if tables := column_means(results, "measure"):
        yield Section("Measures", tables)


KIND = ColumnKind(
    key="measure",
    mark="Measure",
    measure=Kind.MEAN,
    name=mean_name,
    position=92,
    sections=_section,
)
