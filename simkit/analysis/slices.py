"""Numbers the slices of a frame, so that sums over them are plain counting into arrays."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

Slice = tuple[tuple[str, Any], ...]
"""Column names with their values, such as `(("seat", 1),)`."""


class Slices:
    """The combinations of some columns' values. `codes` gives each row's."""

    def __init__(self, rows: pl.DataFrame, by: Sequence[str]) -> None:
        self._by = by
        self._values: list[Sequence[Any]] = []
        self.codes: NDArray[np.int64] = np.zeros(len(rows), np.int64)
        for name in by:
            codes, values = _numbered(rows[name])
            self.codes *= len(values)
            self.codes += codes
            self._values.append(values)
        self.count = math.prod(map(len, self._values))

    def split(self, codes: NDArray[Any]) -> tuple[NDArray[Any], ...]:
        """For each column, the places of these codes' values among its own."""
        return np.unravel_index(codes, [*map(len, self._values)])

    def name(self, code: int) -> Slice:
        values = []
        for options in reversed(self._values):
            code, place = divmod(code, len(options))
            values.append(options[place])
        return tuple(zip(self._by, reversed(values), strict=True))


def _numbered(column: pl.Series) -> tuple[NDArray[Any], Sequence[Any]]:
    if column.dtype == pl.String:
        column = column.cast(pl.Enum(column.unique()))
    if isinstance(column.dtype, pl.Enum):
        return column.to_physical().to_numpy(), column.dtype.categories.to_list()
    numbers = column.to_numpy()
    low, high = int(numbers.min()), int(numbers.max())
    if high - low > len(numbers):
        values, codes = np.unique(numbers, return_inverse=True)
        return codes, values.tolist()
    return numbers - low, range(low, high + 1)


def add_up(codes: NDArray[Any], count: int, values: NDArray[Any] | None = None) -> NDArray[Any]:
    """For each code, the total of its rows' values, or the number of its rows.

    Totals are floats, which hold whole numbers exactly and so do not depend on the order of rows.
    """
    if count == 1:
        return np.array([len(codes) if values is None else values.sum(dtype=np.float64)])
    return np.bincount(codes, values, count)
