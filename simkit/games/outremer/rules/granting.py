"""Giving a player a card straight after set-up, to measure what it is worth."""

import simkit.flow as f

from .cards import limit_rescripts
from .components import Player
from .decks import hide, refill, take_from_market
from .game import Outremer
from .printed import Building, Bull, Governor, Rescript, Spy, TacticForSale
from .sets import bit, number
from .shopping import limit_tactics, make_room_for
from .vocabulary import TACTIC_DECKS


def grant_building(game: Outremer, player: Player, building: Building) -> None:
    """Out of its deck, free, from set-up."""
    _take_out(game, building)
    player.buildings |= bit(building)
    game.grants.append((player, building.deck, building))


def grant_tactic(game: Outremer, player: Player, tactic: TacticForSale) -> None:
    """Out of its deck, free, from set-up, for a discard of the seat's choice."""
    _take_out(game, tactic)
    player.hand.shown_tactics |= bit(tactic)
    game.grants.append((player, tactic.deck, None))


def _take_out(game: Outremer, card: Building | TacticForSale) -> None:
    game.decks[card.deck].unseen &= ~bit(card)
    take_from_market(game, card)


def grant_governor(game: Outremer, player: Player, governor: Governor) -> None:
    """An extra copy that needs no city, from set-up."""
    player.granted_governors |= bit(governor)


def grant_spy(game: Outremer, player: Player, spy: Spy) -> None:
    """Out of its deck, into the hand at set-up."""
    hide(player, spy.deck, number(spy))


def grant_rescript(game: Outremer, player: Player, rescript: Rescript) -> None:
    """Out of its deck, into the hand at set-up."""
    hide(player, rescript.deck, number(rescript))
    game.grants.append((player, rescript.deck, None))


def grant_bull(game: Outremer, player: Player, bull: Bull) -> None:
    """An extra copy, scored beside the seat's own."""
    player.granted_bulls |= bit(bull)


def make_room_for_grants(game: Outremer) -> None:
    """The latest first: any discard that it forces, and the gap that it leaves in a market."""
    while game.grants:
        player, deck, building = game.grants[-1]
        if building:
            make_room_for(game, player, building)
        if building or deck in TACTIC_DECKS:
            f.chance()
            refill(game, deck)
        if deck in TACTIC_DECKS:
            limit_tactics(game, player)
        elif not building:
            limit_rescripts(game, player)
        game.grants.pop()
