"""Chance from counters: a draw depends on the deal's seed, its source and how many came before."""

from .primitives import mix, rule
from .records import Int64, Record
from .state import GameState

__all__ = ["draw_from", "roll", "roll_die", "total"]

_BITS = 40  # Leaves 23 bits for the number of outcomes, with a bias below one in 100,000.


class Stream(Record):
    """Random numbers that belong to no game, such as a bot's."""

    seed: Int64
    drawn: Int64


@rule
def below(bits: int, outcomes: int) -> int:
    assert 0 < outcomes < 1 << (63 - _BITS), "there is nothing to draw from"
    return (bits & ((1 << _BITS) - 1)) * outcomes >> _BITS


@rule
def pick(stream: Stream, outcomes: int) -> int:
    stream.drawn += 1
    return below(mix(stream.seed, stream.drawn), outcomes)


@rule
def roll(state: GameState, source: int, outcomes: int) -> int:
    """One of 0 to `outcomes - 1`. Draws from other sources never shift it."""
    state.draws[source] += 1
    return below(mix(state.seed, (source << 32) + state.draws[source]), outcomes)


@rule
def roll_die(state: GameState, source: int, sides: int) -> int:
    return 1 + roll(state, source, sides)


@rule
def draw_from(state: GameState, source: int, bag: list[int]) -> int:
    """Take a piece blind from a bag or shuffled pile, held as a count of each kind."""
    place = roll(state, source, total(bag))
    kind = 0
    while place >= bag[kind]:
        place -= bag[kind]
        kind += 1
    bag[kind] -= 1
    return kind


@rule
def total(counts: list[int]) -> int:
    added = 0
    for index in range(len(counts)):
        added += counts[index]
    return added
