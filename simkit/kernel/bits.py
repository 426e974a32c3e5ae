"""A set of up to 62 small numbers, such as cards or spaces, held as the bits of one integer."""

from collections.abc import Iterator

from .actions import Moves, offer
from .chance import roll
from .primitives import bit_count, rule
from .state import GameState

__all__ = ["MAX_BITS", "has", "members", "offer_each", "pop_lowest", "roll_member"]

MAX_BITS = 62


@rule
def has(bits: int, member: int) -> bool:
    return bits >> member & 1 != 0


@rule
def pop_lowest(bits: int) -> tuple[int, int]:
    """The lowest member, and the rest of the set. Rules loop with this, `while bits`."""
    return bit_count((bits & -bits) - 1), bits & (bits - 1)


@rule
def roll_member(state: GameState, source: int, bits: int) -> int:
    """One member, each with equal chance."""
    lower, member = roll(state, source, bit_count(bits)), 0
    for halving in range(6):  # With no branch for the processor to guess.
        width = 32 >> halving
        inside = bit_count(bits >> member & (1 << width) - 1)
        beyond = lower >= inside
        lower, member = lower - inside * beyond, member + width * beyond
    return member


@rule
def offer_each(moves: Moves, kind: int, bits: int) -> None:
    """Offer one action for each member."""
    while bits:
        member, bits = pop_lowest(bits)
        offer(moves, kind, member)


def members(bits: int) -> Iterator[int]:
    """The members in rising order, for uncompiled code."""
    while bits:
        member, bits = pop_lowest(bits)
        yield member
