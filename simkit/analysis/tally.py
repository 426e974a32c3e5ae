"""What is kept of a chunk: sums and histograms that add up, so memory stays flat."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from .estimate import Kind, Sums

WIN_UNIT = 60
"""Win shares are summed in sixtieths, which is exact for up to six winners."""

Slice = tuple[tuple[str, Any], ...]


@dataclass(frozen=True)
class Metric:
    name: str
    kind: Kind
    about: str
    unit: int = 1
    every_game: bool = False
    """Its rows exist only where it happened. Every finished game counts in its denominator."""


@dataclass
class Tally:
    sums: dict[tuple[Metric, Slice], Sums] = field(default_factory=lambda: defaultdict(Sums))
    histograms: dict[tuple[str, Slice], Counter[int]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    records: dict[str, tuple[int, int]] = field(default_factory=dict)
    """For a column, its largest value and, negated, the first game that has it."""

    def merge(self, other: "Tally") -> None:
        for key, sums in other.sums.items():
            self.sums[key] += sums
        for name, counts in other.histograms.items():
            self.histograms[name].update(counts)
        for column, record in other.records.items():
            self.records[column] = max(record, self.records.get(column, record))

    def add_means(
        self,
        rows: pl.DataFrame,
        measures: Mapping[Metric, pl.Expr],
        by: Sequence[str] = (),
        within: Slice = (),
        one_row_a_deal: bool = False,
    ) -> None:
        """Average each measure over the rows of each slice."""
        values = {metric.name: value.cast(pl.Int64) for metric, value in measures.items()}
        deals = rows.lazy().select("deal", *by, **{f"y {name}": y for name, y in values.items()})
        if one_row_a_deal:
            deals = deals.with_columns(x=pl.lit(1, pl.Int64))
        else:
            totals = [pl.col(f"y {name}").sum() for name in values]
            deals = deals.group_by("deal", *by).agg(*totals, x=pl.len().cast(pl.Int64))
        self.add_ratios(deals, {metric: f"y {metric.name}" for metric in measures}, "x", by, within)

    def add_ratios(
        self,
        deals: pl.LazyFrame,
        totals: Mapping[Metric, str],
        count: str,
        by: Sequence[str] = (),
        within: Slice = (),
    ) -> None:
        """From one row for each deal and slice, which holds its totals and its count."""
        x = pl.col(count)
        sums = [pl.len(), x.sum(), (x * x).sum()]
        for y in map(pl.col, totals.values()):
            sums += [y.sum(), (x * y).sum(), (y * y).sum()]
        named = [one.alias(f"sum {place}") for place, one in enumerate(sums)]
        reduced = deals.group_by(by).agg(named) if by else deals.select(named)
        for row in reduced.collect(engine="in-memory").iter_rows():
            part = (*within, *zip(by, row, strict=False))
            shared, own = row[len(by) : len(by) + 3], row[len(by) + 3 :]
            for place, metric in enumerate(totals):
                self.sums[metric, part] += Sums(*shared, *own[3 * place : 3 * place + 3])

    def add_histogram(
        self, name: str, rows: pl.DataFrame, column: str, by: Sequence[str] = (), within: Slice = ()
    ) -> None:
        for *keys, value, count in rows.group_by(*by, column).len("rows counted").iter_rows():
            self.histograms[name, (*within, *zip(by, keys, strict=True))][value] += count

    def add_record(self, games: pl.DataFrame, column: str) -> None:
        row = games[column].arg_max()
        if row is not None:
            self.records[column] = (games[column][row], -games["game"][row])
