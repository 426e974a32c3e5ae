"""What is kept of a chunk: sums and histograms that add up, so memory stays flat."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from .estimate import GROUPS, Kind, Reach, Sums
from .slices import Slice, Slices, add_up

WIN_UNIT = 60
"""Win shares are summed in sixtieths, which is exact for up to six winners."""

MOST_SLICES = 100

_MOST_CELLS_A_ROW = 4
_MOST_REPEATING = 100


@dataclass(frozen=True)
class Metric:
    name: str
    kind: Kind
    about: str
    unit: int = 1
    every_game: bool = False
    """Its rows exist only where it happened. Every finished game counts in its denominator."""
    words: str = ""
    """Its name for readers."""
    headline: bool = False

    def __hash__(self) -> int:
        return hash(self.name)  # A tally's every key holds one, so this is worth making quick.


class DealTotals:
    """Rows, which are in the order of their deals, gathered into a cell for each deal and slice."""

    def __init__(self, rows: pl.DataFrame, by: Sequence[str]) -> None:
        self.slices = slices = Slices(rows, by)
        deals = rows["deal"].to_numpy()
        codes, count, occurring = slices.codes, slices.count, None
        if count <= len(deals) < count * (deals[-1] - deals[0] + 1):
            # Most items have only some of the events, so this leaves far fewer empty cells.
            occurs = np.bincount(codes) > 0
            codes, occurring = (occurs.cumsum() - 1).take(codes), np.flatnonzero(occurs)
            count = len(occurring)
        keys = (deals - deals[0]) * count + codes
        self._cell_of_row: NDArray[Any] | None = None
        self._used: NDArray[Any] | slice = slice(None)
        self._counts: NDArray[Any] | None = None
        self._cells = len(keys)
        if not (keys[1:] > keys[:-1]).all():  # Otherwise each row is a cell already.
            self._cells = int(keys.max()) + 1
            if self._cells > _MOST_CELLS_A_ROW * len(keys):
                keys, self._cell_of_row = np.unique(keys, return_inverse=True)
                self._cells = len(keys)
            else:
                self._cell_of_row, self._counts = keys, np.bincount(keys)
                self._used = keys = np.flatnonzero(self._counts > 0)
        self.deals = keys // count
        codes = keys - self.deals * count
        self.codes = codes if occurring is None else occurring.take(codes)
        self.deals += deals[0]

    def of(self, values: NDArray[Any] | None = None) -> NDArray[np.float64]:
        """Each cell's total of the rows' values, or its number of rows."""
        if self._cell_of_row is None:
            return np.ones(self._cells) if values is None else values.astype(np.float64)
        if values is None and self._counts is not None:
            totals = self._counts
        else:
            totals = np.bincount(self._cell_of_row, values, self._cells)
        return totals[self._used].astype(np.float64, copy=False)


def _repeating(rows: pl.DataFrame, by: Sequence[str]) -> int:
    """How many rows each deal has, if all have the same slices in the same order. Otherwise 0."""
    deals = rows["deal"].to_numpy()
    size = int(deals.searchsorted(deals[0], "right"))
    if size > _MOST_REPEATING or len(deals) % size:
        return 0
    firsts, lasts = deals[::size], deals[size - 1 :: size]
    is_regular = (firsts == lasts).all() and (firsts[1:] > lasts[:-1]).all()
    same = (rows[name].to_physical() for name in by)
    return size if is_regular and all(one[size:].equals(one[:-size]) for one in same) else 0


@dataclass
class Tally:
    sums: dict[tuple[Metric, Slice], Sums] = field(default_factory=lambda: defaultdict(Sums))
    histograms: dict[tuple[str, Slice], Counter[int]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    records: dict[str, tuple[int, int]] = field(default_factory=dict)
    """For a column, its largest value and, negated, the first game that has it."""
    groups: dict[tuple[Metric, Slice], NDArray[Any]] | None = None
    """Kept where variants are to be compared. See `Estimate.groups`."""
    slices: dict[Slice, "Tally"] = field(default_factory=dict)
    """A tally for each slice that `--by` and `--where` make."""
    too_many_slices: bool = False
    reaches: dict[Metric, Reach] = field(default_factory=dict)
    """For a study's own metrics. The others move by whole numbers."""

    def blank(self) -> "Tally":
        return Tally(groups=None if self.groups is None else {})

    def merge(self, other: "Tally") -> None:
        if other.groups is not None:
            self.groups = groups = self.groups or {}
            groups.update((key, groups.get(key, 0) + one) for key, one in other.groups.items())
        for named, inner in other.slices.items():
            self.slices.setdefault(named, Tally()).merge(inner)
        if other.too_many_slices or self.too_many_slices or len(self.slices) > MOST_SLICES:
            self.slices, self.too_many_slices = {}, True
        for key, sums in other.sums.items():
            self.sums[key] += sums
        for name, counts in other.histograms.items():
            self.histograms[name].update(counts)
        for metric, reach in other.reaches.items():
            known = self.reaches.get(metric, reach)
            self.reaches[metric] = replace(
                reach, fall=max(known.fall, reach.fall), rise=max(known.rise, reach.rise)
            )
        for column, record in other.records.items():
            self.records[column] = max(record, self.records.get(column, record))

    def add_means(
        self,
        rows: pl.DataFrame,
        measures: Mapping[Metric, str | pl.Series],
        by: Sequence[str] = (),
        within: Slice = (),
    ) -> None:
        """Average each measure, a column or its name, over the rows of each slice."""
        if rows.is_empty():
            return
        columns = {key: rows[one] if isinstance(one, str) else one for key, one in measures.items()}
        if self.groups is None and (size := _repeating(rows, by)):
            self._add_regular(Slices(rows[:size], by), columns, within)
            return
        cells = DealTotals(rows, by)
        totals = {metric: cells.of(column.to_numpy()) for metric, column in columns.items()}
        self.add_ratios(cells, totals, cells.of(), within)

    def _add_regular(
        self, slices: Slices, columns: Mapping[Metric, pl.Series], within: Slice
    ) -> None:
        """`slices` are those of one deal's rows, which every deal repeats. This is much quicker."""
        codes, counts = np.unique(slices.codes, return_counts=True)
        chosen = (codes[:, None] == slices.codes).astype(np.float64)
        names = [(*within, *slices.name(code)) for code in codes.tolist()]
        for metric, column in columns.items():
            values = column.to_numpy().astype(np.float64).reshape(-1, len(slices.codes)).T
            cells = values if len(values) == 1 else chosen @ values
            for name, x, y in zip(names, counts.tolist(), cells, strict=True):
                deals, total = len(y), int(y.sum())
                self.sums[metric, name] += Sums(
                    deals, deals * x, deals * x * x, total, total * x, int(y @ y)
                )

    def add_ratios(
        self,
        cells: DealTotals,
        totals: Mapping[Metric, NDArray[np.float64]],
        x: NDArray[np.float64],
        within: Slice = (),
    ) -> None:
        """Each metric's totals over the count `x`, both given for each cell."""

        def summed(values: NDArray[Any] | None) -> NDArray[Any]:
            return add_up(cells.codes, cells.slices.count, values)

        deals, each = summed(None), x[0] if (x == x[0]).all() else None
        shared = (
            (deals, summed(x), summed(x * x))
            if each is None
            else (deals, deals * each, deals * each**2)
        )
        names = {code: (*within, *cells.slices.name(code)) for code in deals.nonzero()[0].tolist()}
        for metric, y in totals.items():
            total = summed(y)
            sums = (*shared, total, summed(x * y) if each is None else total * each, summed(y * y))
            for code, name in names.items():
                self.sums[metric, name] += Sums(*(int(column[code]) for column in sums))
        if self.groups is not None:
            places, count = cells.codes * GROUPS + cells.deals % GROUPS, cells.slices.count
            counts = np.bincount(places, x, count * GROUPS).reshape(count, GROUPS)
            for metric, y in totals.items():
                grouped = np.bincount(places, y, count * GROUPS).reshape(count, GROUPS)
                for code, name in names.items():
                    self.groups[metric, name] = np.array([grouped[code], counts[code]])

    def add_exactly(self, rows: pl.DataFrame, metric: Metric, column: str) -> None:
        """Average a column of any floats. Python's whole numbers neither round nor overflow."""
        if rows.is_empty():
            return
        cells, size = DealTotals(rows, ()), 1 if self.groups is None else GROUPS
        y, x = cells.of(rows[column].to_numpy()) * float(metric.unit), cells.of()
        deals = pl.DataFrame({"group": cells.deals % size, "y": y, "x": x.astype(np.int64)})
        groups, (xx, xy, yy) = np.zeros((2, size), object), (0, 0, 0)
        for group, parts, count, times in deals.group_by(pl.all()).len().iter_rows():
            total = int(parts)
            groups[0, group] += times * total
            groups[1, group] += times * count
            xx, xy, yy = xx + times * count**2, xy + times * count * total, yy + times * total**2
        self.sums[metric, ()] += Sums(len(deals), groups[1].sum(), xx, groups[0].sum(), xy, yy)
        if self.groups is not None:
            self.groups[metric, ()] = groups

    def add_histogram(
        self, name: str, rows: pl.DataFrame, column: str, by: Sequence[str] = (), within: Slice = ()
    ) -> None:
        if rows.is_empty():
            return
        slices = Slices(rows, [*by, column])
        counts = add_up(slices.codes, slices.count)
        for code in counts.nonzero()[0].tolist():
            *keys, (_, value) = slices.name(code)
            self.histograms[name, (*within, *keys)][value] += int(counts[code])

    def add_record(self, games: pl.DataFrame, column: str) -> None:
        row = games[column].arg_max()
        if row is not None:
            self.records[column] = (games[column][row], -games["game"][row])
