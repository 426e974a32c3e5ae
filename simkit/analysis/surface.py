"""A smooth model of how a finding depends on the varied values, each adding its own effect."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from simkit.schema.manifest import Variant

Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class Axis:
    key: str
    """As it was typed. It ends in + where the values are amounts to add."""
    values: Sequence[str]
    """Those that were played: numbers in rising order, anything else as it came."""
    numbers: Sequence[float] | None

    def terms(self, value: str) -> list[float]:
        """A parabola for numbers, and an effect for each value otherwise."""
        if self.numbers is None:
            return [float(value == one) for one in self.values[1:]]
        low, high = self.numbers[0], self.numbers[-1]
        place = 2 * (float(value) - low) / (high - low or 1) - 1
        return [place, place**2][: len(self.values) - 1]


def axes_of(vary: Sequence[str], variants: Sequence[Variant]) -> list[Axis]:
    axes = []
    for place, text in enumerate(vary):
        key = text.partition("=")[0].strip()
        values = list(dict.fromkeys(one.point[place] for one in variants if one.point))
        if all(value.lstrip("-").isdecimal() for value in values):
            values.sort(key=int)
            axes.append(Axis(key, values, [int(value) for value in values]))
        else:
            axes.append(Axis(key, values, None))
    return axes


def terms(axes: Sequence[Axis], points: Sequence[Sequence[str]]) -> Matrix:
    """A row for each point."""
    rows = [[1, *chain.from_iterable(map(Axis.terms, axes, point))] for point in points]
    return np.array(rows, np.float64)
