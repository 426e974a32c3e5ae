"""Dice and lots. A bot values its move before they fall."""

from collections.abc import Iterable

from .classes import T
from .primitives import fail, lazy, source_of_chance, tell, wait_for_chance
from .secrets import Secret, hide, seal
from .streams import drawn

_MOST_SIDES = 8_000_000


def roll(sides: int = 6, stream: int | None = None) -> int:
    """One of 1 to `sides`."""
    wait_for_chance()
    pips = _rolled(source_of_chance(stream), sides)
    tell("rolled", pips)
    return pips


def _rolled(source: int, sides: int) -> int:
    if not 0 < sides <= _MOST_SIDES:
        fail("a die cannot have {} sides", sides)
    return 1 + drawn(source, sides)


def roll_secretly(sides: int, to: Secret[int]) -> None:
    wait_for_chance()
    seal(to, range(1, sides + 1))
    hide(to, _rolled(to._source, sides), 0)


@lazy("options")
def pick(options: Iterable[T], stream: int | None = None) -> T:
    """One of them at random, for all to see."""
    wait_for_chance()
    options_count = sum(1 for _ in options)
    place = drawn(source_of_chance(stream), options_count) if options_count else 0
    for option in options:
        if not place:
            tell("said", "Chance picks {}.", option)
            return option
        place -= 1
    fail("there is nothing to pick from")


def chance() -> None:
    """Begin a step of chance, in which `@rule` functions may roll and draw."""
    wait_for_chance(True)
