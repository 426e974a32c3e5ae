"""Each player's two decks (EZ-13, EZ-24, EZ-53).

They are the kernel's, in which a set of cards is the bits of a number. That keeps the state small,
and the stored bots' games depend on how `redeal` guesses at them.
"""

from collections.abc import Iterator

import simkit.flow as f
import simkit.kernel as k

from .cards import Character
from .components import Ezra, Player
from .values import SEATS
from .vocabulary import Luck, Power

CHARACTER_DECKS, WALL_DECKS = len(Luck), len(Luck) + SEATS
WALL_CARDS_DRAWN = 3


def characters_in(game: Ezra, cards: int) -> Iterator[Character]:
    return (game.characters[card] for card in k.members(cards))


def hand_limit(game: Ezra, player: Player) -> int:
    return game.hand_size + player.powers[Power.LARGER_HAND]


def deal(game: Ezra, player: Player) -> None:
    k.shuffle_in(player.wall_cards, (1 << len(game.wall_cards)) - 1)
    k.shuffle_in(player.characters, (1 << len(game.characters)) - 1)
    k.draw_up_to(game.dice, CHARACTER_DECKS + player.seat, player.characters, game.hand_size)


def can_draw(game: Ezra, player: Player) -> bool:
    deck = player.characters
    return deck.hand_size < hand_limit(game, player) and k.pile_size(deck) > 0


def refill_hand(game: Ezra, player: Player) -> None:
    """An empty deck gives no card (EZ-24)."""
    if can_draw(game, player):
        f.chance()
        _draw_characters(game, player)


@f.trusted
def _draw_characters(game: Ezra, player: Player) -> None:
    deck, held = player.characters, player.characters.hand
    k.draw_up_to(game.dice, CHARACTER_DECKS + player.seat, deck, hand_limit(game, player))
    for card in characters_in(game, deck.hand & ~held):
        f.say("{} draws: {}.", player, card, to=player)


def lay_on_board(game: Ezra, player: Player, card: Character) -> None:
    k.play_from_hand(player.characters, game.characters.index(card))
    player.board |= 1 << game.characters.index(card)


def take_off_board(game: Ezra, player: Player, card: Character) -> None:
    player.board ^= 1 << game.characters.index(card)


def shuffle_in_board(game: Ezra, player: Player) -> None:
    k.shuffle_in(player.characters, player.board)
    player.board = 0


def draw_wall_cards(game: Ezra, player: Player) -> None:
    f.chance()
    k.draw_up_to(game.dice, WALL_DECKS + player.seat, player.wall_cards, WALL_CARDS_DRAWN)
    for card in k.members(player.wall_cards.hand):
        f.note(player, "Drawn", game.wall_cards[card])


@k.rule
def return_last_card(deck: k.Deck, is_on_top: bool) -> None:
    card = k.pop_lowest(deck.hand)[0]
    if is_on_top:
        k.put_on_top(deck, card)
    else:
        k.put_underneath(deck, card)


def redeal(game: Ezra, player: Player) -> None:
    for rival in player.others:
        k.redeal_deck(game.dice, CHARACTER_DECKS + rival.seat, rival.characters)
        k.redeal_deck(game.dice, WALL_DECKS + rival.seat, rival.wall_cards)
