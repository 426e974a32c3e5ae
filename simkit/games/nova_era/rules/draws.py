"""Drawing dice and cards, and the secret starting cards.

The decks are not piles, since a card that has gone is drawn again. So a deck that lacks one card
deals the others in the same order, and a game with a grant stays close to the same game without.
A set of a deck's cards is a number, with a bit for each place in that deck.
"""

from collections.abc import Iterator

import simkit.flow as f
import simkit.kernel as k

from .components import Card, Die, NovaEra, Player, deck_of
from .vocabulary import Back

_BAG, _FACES, _FIRST_DECK = range(3)
START = deck_of(Back.START, 1)


def roll_die(game: NovaEra) -> Die:
    place = k.roll(game.luck, _BAG, sum(game.bag.values()))
    for colour, dice in game.bag.items():
        if place < dice:
            game.bag[colour] -= 1
            return colour, k.roll_die(game.luck, _FACES, game.dice.sides)
        place -= dice
    raise AssertionError("the bag is empty")


def unseen(game: NovaEra, deck: int) -> int:
    return sum((not game.decks[deck][n].is_seen) << n for n in range(game.deck_sizes[deck]))


def _draw(game: NovaEra, deck: int, left: int) -> int:
    while True:
        number = k.roll(game.luck, _FIRST_DECK + deck, game.deck_sizes[deck])
        if k.has(left, number):
            return number


def turn_up(game: NovaEra, back: Back, count: int) -> list[Card]:
    """From this era's deck, until it runs out (NE-G25)."""
    cards: list[Card] = []
    left = unseen(game, deck := deck_of(back, game.era))
    while left and len(cards) < count:
        left ^= 1 << (number := _draw(game, deck, left))
        cards.append(game.decks[deck][number])
        cards[-1].is_seen = True
    return cards


def starting_cards(game: NovaEra, player: Player) -> Iterator[Card]:
    rest = player.start_cards
    while rest:
        number, rest = k.pop_lowest(rest)
        yield game.decks[START][number]


@f.trusted
def in_reach(game: NovaEra, player: Player) -> list[Card]:
    """What a player might develop or expand: the available cards, and then the hand."""
    return [*game.available(), *player.hand, *starting_cards(game, player)]


@f.trusted
def deal_starting_card(game: NovaEra, player: Player, fixed: int | None = None) -> int | None:
    """It gives the card's place in the deck, unless that has run out."""
    left = unseen(game, START) & ~sum(one.start_cards for one in game.players)
    if not left:
        return None
    number = _draw(game, START, left) if fixed is None else fixed
    player.start_cards |= 1 << number
    player.start_size += 1
    return number


@f.trusted
def box_starting_card(game: NovaEra, player: Player, position: int) -> None:
    bit = 1 << game.decks[START].index([*starting_cards(game, player)][position])
    player.start_cards, player.start_boxed = player.start_cards ^ bit, player.start_boxed | bit
    player.start_size -= 1


@f.trusted
def call_in(game: NovaEra, card: Card) -> Player | None:
    """Take an unseen card from wherever it is, for all to see. It gives who held it, if anyone."""
    card.is_seen = True
    for player in game.players:
        if card in starting_cards(game, player):
            player.start_cards ^= 1 << game.decks[START].index(card)
            player.start_size -= 1
            return player
    return None


@f.trusted
def redeal(game: NovaEra, player: Player) -> None:
    """Decks hold no order, so only starting cards need be guessed (NE-G22)."""
    left = unseen(game, START) & ~(player.start_cards | player.start_boxed)
    for rival in (one for one in game.players if one is not player):
        rival.start_cards = rival.start_boxed = 0
        for _ in range(rival.start_size):
            rival.start_cards |= 1 << _draw(game, START, left & ~rival.start_cards)
        left &= ~rival.start_cards
