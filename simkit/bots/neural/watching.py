"""The tables by which a byte that has changed leads to the cell that reads it."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.kernel.records import shape_of

from .records import BLOCK, Block, Cell, Form, Number

_QUICK = Form.NUMBER, Form.LINE


class Watch:
    """`groups` has the fields of the cells that share each span of a view's bytes."""

    def __init__(self, groups: Mapping[tuple[int, int], Sequence[tuple[Any, ...]]], size: int):
        spans = sorted(groups)
        self.cells = np.array([one for span in spans for one in groups[span]], shape_of(Cell).dtype)
        self.cell_of = np.full(-(-size // BLOCK) * BLOCK, -1, np.int32)
        self._leading = np.zeros(len(self.cell_of), bool)
        first = 0
        for start, end in spans:
            self.cell_of[start:end], self._leading[start : end - 1] = first, True
            first += len(groups[start, end])
            self.cells["end"][first - 1] = end

    def number_of(self) -> NDArray[Any]:
        cells, numbers = self.cells, np.zeros(len(self.cell_of), shape_of(Number).dtype)
        own: NDArray[Any] = np.zeros(len(cells), numbers.dtype)
        is_line, spare = cells["form"] == Form.LINE, 64 - 8 * cells["size"].astype(int)
        for name in ("rows", "low", "count"):
            own[name] = cells[name]
        own["left"], own["scale"] = spare - 8 * (cells["at"] & 7), cells["shift"]
        own["right"] = np.minimum(spare + cells["shift"] * ~is_line, 63)
        numbers[cells["at"] + cells["size"] - 1] = own
        return numbers

    def blocks(self) -> list[NDArray[Any]]:
        """Of the numbers and the lines that have their bytes to themselves, and of the others."""
        alone = [(self.cells["form"] == one) & (self.cells["end"] > 0) for one in _QUICK]
        numbers, lines = (np.isin(self.cell_of, np.flatnonzero(one)) for one in alone)
        others = (self.cell_of >= 0) & ~numbers & ~lines
        return [self._blocks(one) for one in (numbers, lines, others)]

    def _blocks(self, watched: NDArray[np.bool_]) -> NDArray[Any]:
        masks = (np.packbits(one, bitorder="little") for one in (watched, watched & self._leading))
        rows = zip(count(0, BLOCK), *(one.view(np.int64) for one in masks))
        return np.array([row for row in rows if row[1]], shape_of(Block).dtype)
