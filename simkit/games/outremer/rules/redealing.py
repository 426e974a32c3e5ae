"""Inventing what a player does not know, from what they do: hands, bishops' levels and covers."""

import simkit.flow as f
import simkit.kernel as k

from .battle import draw_cover, draw_saracen_hand
from .components import Bishops, Player
from .game import Outremer
from .sets import members
from .starters import redeal_starters
from .vocabulary import SHARED_DECKS, Deck, Luck, Side


@f.trusted
def redeal(game: Outremer, player: Player) -> None:
    for deck in SHARED_DECKS:
        _redeal_deck(game, player, deck)
    for rival in (one for one in game.players if one is not player):
        bulls, stream = rival.hand.bulls, Luck.DECKS + Deck.BULLS
        rival.bull = game.bulls[k.roll_member(game.dice, stream, bulls) if rival.has_bull else 0]
        redeal_starters(game, rival.hand)
        _redeal_levels(game, rival.bishops)
    for side in Side:
        army = game.fight.armies[side]
        if not k.has(army.shown_to, player.seat):
            army.saracen_hand = army.covers = 0
            if army.has_saracen_hand:
                draw_saracen_hand(game, army)
            for _ in range(army.cover_count):
                draw_cover(game, army)


@f.trusted
def _redeal_deck(game: Outremer, player: Player, deck: Deck) -> None:
    """A card that was held before a reshuffle is none of those that were shuffled."""
    stock = game.decks[deck]
    left = stock.unseen & ~player.hand.secret[deck]
    for hand in (one.hand for one in game.players if one is not player):
        hand.secret[deck] = 0
        for drawn in range(hand.sizes[deck]):
            cards = stock.held_over if drawn < hand.held_over[deck] else ~stock.held_over
            card = 1 << k.roll_member(game.dice, Luck.DECKS + deck, left & cards)
            hand.secret[deck] |= card
            left ^= card


@f.trusted
def _redeal_levels(game: Outremer, bishops: Bishops) -> None:
    """Each unrevealed bishop is any of the pieces that are not known to stand elsewhere."""
    unknown = sum(game.bishops) - k.bit_count(bishops.revealed)
    seniors = game.bishops[1] - k.bit_count(bishops.known_seniors)
    bishops.secret_seniors = 0
    for piece in members(bishops.placed & ~bishops.revealed):
        if k.roll(game.dice, Luck.BISHOPS, unknown) < seniors:
            bishops.secret_seniors |= 1 << piece
            seniors -= 1
        unknown -= 1
