"""Sets of cards and of cities, held as the bits of a number, which bots copy and compare fast."""

from collections.abc import Iterator
from typing import Any, TypeVar

import simkit.flow as f
import simkit.kernel as k

R = TypeVar("R", bound=f.Row)
Bits = k.Int64


@k.rule
def number(row: Any) -> int:
    """Its position in its table."""
    return int(row)


@k.rule
def bit(row: Any) -> int:
    return 1 << int(row)


@f.trusted
def members(bits: int) -> Iterator[int]:
    while bits:
        member, bits = k.pop_lowest(bits)
        yield member


def among(rows: f.Rows[R], bits: int) -> Iterator[R]:
    """In the data's order."""
    for member in members(bits):
        yield rows[member]
