"""Decks, markets and hands (OU-27, OU-G14). No deck has an order: a card is rolled when drawn."""

import simkit.flow as f
import simkit.kernel as k

from .components import Player
from .game import Outremer
from .phrases import DECKS
from .printed import DeckCard, Tactic
from .sets import R, bit, number
from .starters import discard_starter
from .vocabulary import BUILDING_DECKS, TACTIC_DECKS, Deck, Luck


def chance_for(game: Outremer, player: Player, unseen: Deck | None = None) -> None:
    """Begin a step of chance of a player's own, which may be to take a deck's top card unseen."""
    game.drawer, game.drawn_unseen = player, unseen
    f.chance()
    game.drawer = game.drawn_unseen = None


def deck_size(game: Outremer, deck: Deck) -> int:
    """With the cards that lie face up beneath it."""
    held = sum(player.hand.sizes[deck] for player in game.players)
    return k.bit_count(game.decks[deck].unseen | game.decks[deck].returned) - held


@f.trusted
def _top_card(game: Outremer, deck: Deck) -> int | None:
    stock = game.decks[deck]
    cards = stock.unseen
    for player in game.players:
        cards &= ~player.hand.secret[deck]
    if not cards:
        cards, stock.returned, stock.held_over = stock.returned, 0, stock.unseen
        stock.unseen |= cards
        for player in game.players:
            player.hand.held_over[deck] = player.hand.sizes[deck]
    return k.roll_member(game.dice, Luck.DECKS + deck, cards) if cards else None


@f.trusted
def draw(game: Outremer, player: Player, rows: f.Rows[R], deck: Deck) -> R | None:
    """Into the hand, unseen by rivals."""
    if (top := _top_card(game, deck)) is None:
        return None
    hide(player, deck, top)
    f.say("{} draws a {}.", player, DECKS[deck])
    f.say("It is {}.", rows[top], to=player)
    return rows[top]


def turn_up(game: Outremer, rows: f.Rows[R], deck: Deck) -> R | None:
    if (top := _top_card(game, deck)) is None:
        return None
    game.decks[deck].unseen ^= bit(top)
    f.note(None, "Turned up", rows[top])
    f.say("A {} is turned up: {}.", DECKS[deck], rows[top])
    return rows[top]


@f.trusted
def hide(player: Player, deck: Deck, card: int) -> None:
    player.hand.secret[deck] |= bit(card)
    player.hand.sizes[deck] += 1


@f.trusted
def reveal(game: Outremer, player: Player, card: DeckCard) -> None:
    """Take a card out of the secret part of a hand, in sight of all."""
    hand, stock = player.hand, game.decks[card.deck]
    hand.secret[card.deck] ^= bit(card)
    hand.sizes[card.deck] -= 1
    hand.held_over[card.deck] -= k.has(stock.held_over, number(card))
    stock.unseen &= ~bit(card)
    stock.held_over &= ~bit(card)


def put_under(game: Outremer, card: DeckCard) -> None:
    game.decks[card.deck].returned |= bit(card)


def discard(game: Outremer, player: Player, card: DeckCard) -> None:
    reveal(game, player, card)
    put_under(game, card)


def take_from_market(game: Outremer, card: DeckCard) -> None:
    game.decks[card.deck].market &= ~bit(card)


def refill(game: Outremer, deck: Deck) -> None:
    if deck in BUILDING_DECKS:
        _refill(game, game.buildings, deck)
    elif deck in TACTIC_DECKS:
        _refill(game, game.tactics, deck)
    else:
        _refill(game, game.governors, deck)


def _refill(game: Outremer, rows: f.Rows[R], deck: Deck) -> None:
    stock = game.decks[deck]
    gaps = game.market_sizes[deck] - k.bit_count(stock.market)
    for _ in range(min(gaps, deck_size(game, deck))):
        stock.market |= bit(turn_up(game, rows, deck))


def show_tactic(game: Outremer, player: Player, tactic: Tactic) -> None:
    if not player.hand.shown_tactics & bit(tactic):
        reveal(game, player, tactic)
        player.hand.shown_tactics |= bit(tactic)


def discard_tactic(game: Outremer, player: Player, tactic: Tactic) -> None:
    """A starting tactic goes face down to its owner's own pile (OU-77)."""
    if tactic.starter:
        discard_starter(game, player.hand, tactic)
    else:
        show_tactic(game, player, tactic)
        player.hand.shown_tactics ^= bit(tactic)
        put_under(game, tactic)
