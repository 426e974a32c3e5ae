"""A study's own metrics, and the slices that `--by` and `--where` ask for."""

from collections.abc import Collection, Iterator
from typing import Any

import polars as pl

from simkit.schema.errors import BadInput
from simkit.schema.ledger import Ledger
from simkit.schema.question import Question

from .estimate import Kind
from .expressions import Expression, Read, SqlColumns
from .slices import Slice
from .tally import MOST_SLICES, Metric, Tally

WHERE = "where"
"""The key under which a finding's `by` holds the condition."""

_PARTS = 10_000
"""An own metric is summed in whole parts of this size, so that chunks add up alike."""


class Slicing:
    def __init__(self, question: Question, ledger: Ledger, taken: Collection[str]) -> None:
        self.is_asked = bool(question.by or question.where)
        self.own: dict[Metric, Expression] = {}
        self._by: list[Expression] = []
        self._where: list[Expression] = []
        if not (self.is_asked or question.metrics):
            return
        self._columns = columns = SqlColumns(ledger)
        self._by = [columns.parse(text, "--by") for text in question.by]
        self._where = [columns.parse(question.where, "--where")] if question.where else []
        if any(one.gives != "truth" for one in self._where):
            raise BadInput(f"--where '{question.where}' must be a condition, such as turns > 50.")
        for name, text in question.metrics.items():
            if name in taken or not name.isidentifier():
                raise BadInput(f"The metric '{name}' needs a new name of letters, digits and _.")
            parsed = columns.parse(text, f"The metric {name} =")
            if parsed.gives == "text":
                raise BadInput(f"The metric {name} = '{text}' must give a number, or a condition.")
            share = Metric(name, Kind.SHARE, text)
            mean = Metric(name, Kind.MEAN, text, _PARTS, step=1 / _PARTS)
            self.own[share if parsed.gives == "truth" else mean] = parsed

    @property
    def expressions(self) -> list[Expression]:
        return [*self._by, *self._where, *self.own.values()]

    @property
    def is_by_game(self) -> bool:
        """Whether a slice holds whole games, and so has every finding."""
        return all(one.scope == "game" for one in (*self._by, *self._where))

    def rows(self, read: Read) -> pl.DataFrame:
        """For each player of a finished game, the value of every expression."""
        rows = self._columns.rows(read, self.expressions)
        named = [one.polars.alias(f"_by_{place}") for place, one in enumerate(self._by)]
        named += [one.polars.alias("_where") for one in self._where]
        named += [
            (one.polars.cast(pl.Float64) * metric.unit).round().alias(metric.name)
            for metric, one in self.own.items()
        ]
        return rows.select("game", "deal", "_seat", *named).with_row_index("_row")

    def tally_own(self, tally: Tally, rows: pl.DataFrame) -> None:
        """Rows in which a metric has no finite value are left out of it."""
        for metric, expression in self.own.items():
            usable = rows.filter(pl.col(metric.name).is_finite())
            if expression.scope == "game":
                usable = usable.filter(pl.col("game").is_first_distinct())
            tally.add_means(usable, {metric: metric.name})

    def split(self, tally: Tally, rows: pl.DataFrame) -> Iterator[tuple[Tally, pl.DataFrame]]:
        """Adds a tally for each slice, and gives it with its rows."""
        rows = rows.filter("_where") if self._where else rows
        keys = [f"_by_{place}" for place in range(len(self._by))]
        rows = rows.with_columns(
            pl.col(pl.Float64).exclude([one.name for one in self.own]).round(3)
        )
        if keys and rows.select(keys).n_unique() > MOST_SLICES:
            tally.too_many_slices = True
            return
        parts = rows.partition_by(keys, as_dict=True) if keys else {(): rows}
        condition = tuple((WHERE, one.text) for one in self._where)
        for values, own in parts.items():
            if len(own):
                named = zip((one.text for one in self._by), map(_plain, values), strict=True)
                name: Slice = (*condition, *named)
                yield tally.slices.setdefault(name, tally.blank()), own


def _plain(value: Any) -> int | str:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, str) or type(value) is int else str(value).lower()
