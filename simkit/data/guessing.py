"""The values to try, for a number that has no range."""

from typing import Any

_FROM_ZERO = 2


def half_to_double(number: int, fits: tuple[int, int]) -> tuple[int, int]:
    """Nearest to 0 first. It keeps its sign, since rules may well not expect a 0."""
    half, double = (abs(number) + 1) // 2, 2 * abs(number) or _FROM_ZERO
    sign, (low, high) = -1 if number < 0 else 1, fits
    return sign * half, min(max(sign * double, low), high)


def scaled(value: Any, fits: tuple[int, int], doubled: bool) -> Any:
    """With each number in it halved, or doubled."""
    if isinstance(value, dict):
        return {key: scaled(part, fits, doubled) for key, part in value.items()}
    if isinstance(value, list):
        return [scaled(part, fits, doubled) for part in value]
    return half_to_double(value, fits)[doubled] if type(value) is int else value
