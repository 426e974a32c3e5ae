"""Help with checking a game's data against limits, and with drawing other stand-ins."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import TypeVar

from .data import Problem

__all__ = ["draw_until_valid", "shuffled", "within"]

T = TypeVar("T")

_ATTEMPTS = 1000


def within(key: str, *limits: tuple[str, float, float, float]) -> Iterator[Problem]:
    """Each limit is what is measured, the measure, and the least and the most that it may be."""
    for what, measure, low, high in limits:
        if not low <= measure <= high:
            yield Problem(key, f"{what} must be {low:g} to {high:g}, not {measure:g}")


def shuffled(random: Random, items: Iterable[T]) -> list[T]:
    listed = list(items)
    return random.sample(listed, len(listed))


def draw_until_valid(draw: Callable[[], Iterable[Problem]]) -> None:
    """Known values that were edited can leave no valid set, so the attempts are limited."""
    for _ in range(_ATTEMPTS):
        problems = list(draw())
        if not problems:
            return
    raise ValueError(f"No stand-ins fit the known values. {problems[0].key}: {problems[0].cause}.")
