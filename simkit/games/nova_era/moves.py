"""How a move names a card. A row is too large for one argument, so it takes the first two.

The third argument is the die, by its place in the player's tray, and then the colour paid.
"""

from simkit.kernel import Moves, offer, rule, unpack

from .components import CARDS, MOST_DICE

_HALF = CARDS.capacity // 2
CARD_ARGUMENTS = (_HALF, 2)
NO_DIE = MOST_DICE
DIE_CHOICES = MOST_DICE + 1


@rule
def offer_card(moves: Moves, act: int, card: int, die: int = 0, colour: int = 0) -> None:
    offer(moves, act, card % _HALF, card // _HALF, die + DIE_CHOICES * colour)


@rule
def read(action: int) -> tuple[int, int, int, int]:
    """The kind, the card or other subject, the die and the colour."""
    act, low, high, third = unpack(action)
    return act, low + _HALF * high, third % DIE_CHOICES, third // DIE_CHOICES
