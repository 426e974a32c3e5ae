"""A player's own deck of distinct cards, and the hand drawn from it.

The deck holds no order but what its owner gave it: any other card is rolled when it is drawn.
"""

from typing import Annotated

from .bits import has, roll_member
from .primitives import bit_count, rule
from .records import Int8, Int32, Record
from .secrets import OWNER
from .state import GameState

__all__ = [
    "MAX_CARDS",
    "Deck",
    "check_deck",
    "draw_up_to",
    "pile_size",
    "play_from_hand",
    "put_on_top",
    "put_underneath",
    "redeal_deck",
    "shuffle_in",
]

MAX_CARDS = 24


class Deck(Record):
    """Keep it in a list of `Seats`. Sets of cards are bits."""

    cards: Int32
    """The pile and the hand together, which everyone can work out."""
    hand: Annotated[Int32, OWNER]
    hand_size: Int8
    on_top: Int8
    underneath: Int8
    placed: Annotated[list[Int8], MAX_CARDS, OWNER]
    """The cards put on top and then those put underneath, in the order that they will be drawn."""


@rule
def pile_size(deck: Deck) -> int:
    return bit_count(deck.cards) - deck.hand_size


@rule
def draw_up_to(state: GameState, source: int, deck: Deck, hand_size: int) -> None:
    """Fill the hand, as far as the pile allows."""
    while deck.hand_size < hand_size and pile_size(deck):
        if deck.on_top or pile_size(deck) == deck.underneath:
            card = _take_placed(deck)
        else:
            card = roll_member(state, source, _shuffled(deck))
        deck.hand |= 1 << card
        deck.hand_size += 1


@rule
def play_from_hand(deck: Deck, card: int) -> None:
    _leave_hand(deck, card)
    deck.cards ^= 1 << card


@rule
def put_on_top(deck: Deck, card: int) -> None:
    _leave_hand(deck, card)
    for place in range(deck.on_top + deck.underneath, 0, -1):
        deck.placed[place] = deck.placed[place - 1]
    deck.placed[0] = card
    deck.on_top += 1


@rule
def put_underneath(deck: Deck, card: int) -> None:
    _leave_hand(deck, card)
    deck.placed[deck.on_top + deck.underneath] = card
    deck.underneath += 1


@rule
def shuffle_in(deck: Deck, cards: int) -> None:
    """Add a set of cards to the pile, and forget its order."""
    deck.cards |= cards
    while deck.on_top + deck.underneath:
        _take_placed(deck)


@rule
def redeal_deck(state: GameState, source: int, deck: Deck) -> None:
    """Invent what only the owner knows, from what everyone does."""
    left, deck.hand = deck.cards, 0
    for _ in range(deck.hand_size):
        deck.hand |= 1 << roll_member(state, source, left & ~deck.hand)
    left &= ~deck.hand
    for place in range(MAX_CARDS):
        deck.placed[place] = 0
    for place in range(deck.on_top + deck.underneath):
        deck.placed[place] = roll_member(state, source, left)
        left ^= 1 << deck.placed[place]


@rule
def check_deck(deck: Deck) -> None:
    assert deck.hand & ~deck.cards == 0, "a hand holds a card from outside its deck"
    assert bit_count(deck.hand) == deck.hand_size, "a hand is miscounted"
    ordered = deck.on_top + deck.underneath
    assert bit_count(_shuffled(deck)) + ordered == pile_size(deck), "a card lies in two places"


@rule
def _shuffled(deck: Deck) -> int:
    """The cards of the pile whose place nobody knows."""
    cards = deck.cards & ~deck.hand
    for place in range(deck.on_top + deck.underneath):
        cards &= ~(1 << deck.placed[place])
    return cards


@rule
def _take_placed(deck: Deck) -> int:
    card, last = deck.placed[0], deck.on_top + deck.underneath - 1
    for place in range(last):
        deck.placed[place] = deck.placed[place + 1]
    deck.placed[last] = 0
    if deck.on_top:
        deck.on_top -= 1
    else:
        deck.underneath -= 1
    return card


@rule
def _leave_hand(deck: Deck, card: int) -> None:
    assert has(deck.hand, card), "that card is not in the hand"
    deck.hand ^= 1 << card
    deck.hand_size -= 1
