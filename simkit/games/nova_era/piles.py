"""An ordered list of cards, each given by its row."""

from typing import Annotated

from simkit.kernel import Int16, Record, rule

PILE_CAPACITY = 64


class Pile(Record):
    size: Int16
    cards: Annotated[list[Int16], PILE_CAPACITY]


@rule
def add(pile: Pile, card: int) -> None:
    pile.cards[pile.size] = card
    pile.size += 1


@rule
def remove(pile: Pile, card: int) -> None:
    place = 0
    while pile.cards[place] != card:
        place += 1
    assert place < pile.size, "the card is not in that pile"
    pile.size -= 1
    for later in range(place, pile.size):
        pile.cards[later] = pile.cards[later + 1]
    pile.cards[pile.size] = 0
