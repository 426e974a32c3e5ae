"""The values to try, for a number that has no range."""

from collections.abc import Callable, Iterator
from typing import Any

from simkit.schema.values import Value

_FROM_ZERO = 2


def half_to_double(number: int, fits: tuple[int, int]) -> tuple[int, int]:
    """Nearest to 0 first. It keeps its sign, since rules may well not expect a 0."""
    half, double = (abs(number) + 1) // 2, 2 * abs(number) or _FROM_ZERO
    sign, (low, high) = -1 if number < 0 else 1, fits
    return sign * half, min(max(sign * double, low), high)


def numbers_in(value: Any) -> Iterator[int]:
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from numbers_in(part)
    elif type(value) is int:
        yield value


def with_each_number(value: Any, change: Callable[[int], int]) -> Any:
    if isinstance(value, dict):
        return {key: with_each_number(part, change) for key, part in value.items()}
    if isinstance(value, list):
        return [with_each_number(part, change) for part in value]
    return change(value) if type(value) is int else value


def scaled(value: Any, fits: tuple[int, int], doubled: bool) -> Any:
    """With each number in it halved, or doubled."""
    return with_each_number(value, lambda number: half_to_double(number, fits)[doubled])


def likely_range(entry: Value, number: int, fits: tuple[int, int]) -> tuple[int, int]:
    """For one of the numbers in a value."""
    ends = entry.plausible or entry.range or half_to_double(number, fits)
    return min(ends), max(ends)
