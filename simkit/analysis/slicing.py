"""A study's own metrics, and the slices that `--by` and `--where` ask for."""

from collections.abc import Collection, Iterator
from typing import Any

import polars as pl

from simkit.schema.errors import BadInput
from simkit.schema.ledger import Ledger
from simkit.schema.question import Question

from .estimate import Kind, Reach
from .expressions import Expression, Read, SqlColumns
from .program import LARGEST
from .slices import Slice
from .tally import MOST_SLICES, Metric, Tally

WHERE = "where"
"""The key under which a finding's `by` holds the condition."""

_PARTS = 2**256
"""An own metric is summed in whole parts of this size, so that chunks add up alike."""
_TRIED_GAMES = 32
"""In these first games it is tried how far a metric could move."""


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
        for one in (one for one in (*self._by, *self._where) if not one.program.columns):
            flag = "--by" if one in self._by else "--where"
            raise BadInput(f"{flag} '{one.text[:200]}': it must name a column.")
        if any(one.gives != "truth" for one in self._where):
            raise BadInput(f"--where '{question.where}' must be a condition, such as turns > 50.")
        for name, text in question.metrics.items():
            if name in taken or not name.isidentifier():
                raise BadInput(f"The metric '{name}' needs a new name of letters, digits and _.")
            parsed = columns.parse(text, f"The metric {name} =")
            if parsed.gives in ("text", "null"):
                raise BadInput(f"The metric {name} = '{text}' must give a number, or a condition.")
            share = Metric(name, Kind.SHARE, text)
            mean = Metric(name, Kind.MEAN, text, _PARTS)
            self.own[share if parsed.gives == "truth" else mean] = parsed

    @property
    def expressions(self) -> list[Expression]:
        return [*self._by, *self._where, *self.own.values()]

    @property
    def is_by_game(self) -> bool:
        """Whether a slice holds whole games, and so has every finding."""
        return all(one.scope == "game" for one in (*self._by, *self._where))

    def rows(self, read: Read) -> tuple[pl.DataFrame, dict[Metric, Reach]]:
        """For each player of a finished game, the value of every expression; and their reach."""
        rows = self._columns.rows(read, self.expressions)
        named = {f"_by_{place}": one for place, one in enumerate(self._by)}
        named |= zip(["_where"], self._where, strict=False)
        values = {name: one.program.values(rows) for name, one in named.items()}
        first, reaches = rows.filter(pl.col("game") < _TRIED_GAMES), {}
        for metric, one in self.own.items():
            values[_column(metric)] = own = one.program.values(rows).cast(pl.Float64)
            if (own.is_finite() & (own.abs() > LARGEST)).any():
                raise BadInput(
                    f"The metric {metric.name} = '{one.text[:200]}' passes {LARGEST:g} in some "
                    "games, which is too large to average. Scale it down, or take its ln."
                )
            if metric.kind is Kind.MEAN and len(first):
                reaches[metric] = one.program.reach(first)
        return rows.select("game", "deal", **values).with_row_index("_row"), reaches

    def tally_own(self, tally: Tally, rows: pl.DataFrame) -> None:
        """Rows in which a metric has no finite value are left out of it."""
        for metric, expression in self.own.items():
            usable = rows.filter(pl.col(_column(metric)).is_finite())
            if expression.scope == "game":
                usable = usable.filter(pl.col("game").is_first_distinct())
            if metric.kind is Kind.SHARE:
                tally.add_means(usable, {metric: _column(metric)})
            else:
                tally.add_exactly(usable, metric, _column(metric))

    def split(self, tally: Tally, rows: pl.DataFrame) -> Iterator[tuple[Tally, pl.DataFrame]]:
        """Adds a tally for each slice, and gives it with its rows."""
        rows = rows.filter("_where") if self._where else rows
        keys = [f"_by_{place}" for place in range(len(self._by))]
        rows = rows.with_columns(pl.col(pl.Float64).exclude([*map(_column, self.own)]).round(3))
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


def _column(metric: Metric) -> str:
    """Apart from the keys, since a metric may be called `game`."""
    return f"_metric_{metric.name}"


def _plain(value: Any) -> int | str:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, str) or type(value) is int else str(value).lower()
