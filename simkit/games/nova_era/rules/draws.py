"""Drawing dice and cards, and the secret starting cards.

The decks are not piles, since a card that has gone is drawn again. So a deck that lacks one card
deals the others in the same order, and a game with a grant stays close to the same game without.
"""

from collections.abc import Callable

import simkit.flow as f
import simkit.kernel as k

from .components import ERAS, Card, Die, NovaEra, Player
from .vocabulary import Back

_BAG, _FACES, _FIRST_DECK = range(3)


def roll_die(game: NovaEra) -> Die:
    place = k.roll(game.luck, _BAG, sum(game.bag.values()))
    for colour, dice in game.bag.items():
        if place < dice:
            game.bag[colour] -= 1
            return colour, k.roll_die(game.luck, _FACES, game.dice.sides)
        place -= dice
    raise AssertionError("the bag is empty")


def _draw(game: NovaEra, deck: list[Card], is_left: Callable[[Card], bool]) -> Card:
    stream = _FIRST_DECK + deck[0].deck * ERAS + deck[0].era - 1
    while True:
        if is_left(card := deck[k.roll(game.luck, stream, len(deck))]):
            return card


def turn_up(game: NovaEra, back: Back, count: int) -> list[Card]:
    """From this era's deck, until it runs out (NE-G25)."""
    cards: list[Card] = []
    deck = [card for card in game.cards if card.deck == back and card.era == game.era]
    for _ in range(min(count, sum(not card.is_seen for card in deck))):
        cards.append(_draw(game, deck, lambda it: not it.is_seen))
        cards[-1].is_seen = True
    return cards


@f.trusted
def deal_starting_card(game: NovaEra, player: Player, fixed: int | None = None) -> int | None:
    """It gives the card's place in the deck, unless that has run out."""

    def is_left(card: Card) -> bool:
        dealt = (card in one.start_cards or card in one.start_boxed for one in game.players)
        return not (card.is_seen or any(dealt))

    deck = game.start_deck
    if not any(map(is_left, deck)):
        return None
    card = _draw(game, deck, is_left) if fixed is None else deck[fixed]
    player.start_cards.append(card)
    player.start_cards.sort(key=lambda it: game.cards.index(it))
    player.start_size = len(player.start_cards)
    return deck.index(card)


@f.trusted
def box_starting_card(player: Player, position: int) -> None:
    player.start_boxed.append(player.start_cards.pop(position))
    player.start_size -= 1


@f.trusted
def call_in(game: NovaEra, card: Card) -> Player | None:
    """Take an unseen card from wherever it is, for all to see. It gives who held it, if anyone."""
    card.is_seen = True
    if holder := next((one for one in game.players if card in one.start_cards), None):
        holder.start_cards.remove(card)
        holder.start_size -= 1
    return holder


@f.trusted
def redeal(game: NovaEra, player: Player) -> None:
    """Decks hold no order, so only starting cards need be guessed (NE-G22)."""
    for rival in player.others:
        rival.start_cards.clear()
        rival.start_boxed.clear()
    for rival in game.players:
        for _ in range(rival.start_size * (rival is not player)):
            deal_starting_card(game, rival)
