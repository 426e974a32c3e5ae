"""Setting up (NE-1 to NE-11)."""

import simkit.kernel as k

from .choices import Retire, ask
from .components import NovaEra
from .draws import deal_starting_card
from .eras import deal_era
from .vocabulary import DieColour, Resource


def set_up(game: NovaEra) -> None:
    game.first = game.players[0]
    for colour in DieColour:
        game.bag[colour] = game.dice.bag[colour]
    deal_era(game)
    deal_hands(game)
    for player in game.players:
        for resource in Resource:
            player.gain(resource, game.start.resources)


def deal_hands(game: NovaEra) -> None:
    """Cards that a trait fixes are handed out before any is drawn."""
    first, second = game.traits.first_card, game.traits.second_card
    for is_fixed in (True, False):
        for player in game.players:
            record = game.ledger.players[player.seat]
            if (first.mode == k.Settled.FIXED) == is_fixed:
                fixed = first.fixed[player.seat] if is_fixed else None
                record.first_card = deal_starting_card(game, player, fixed) or 0
            if (second.mode == k.Settled.FIXED) == is_fixed:
                fixed = second.fixed[player.seat] if is_fixed else None
                record.second_card = deal_starting_card(game, player, fixed) or 0
    for player in game.players:
        for _ in range(game.start.cards_dealt - player.start_size):
            deal_starting_card(game, player)


def box_spare_cards(game: NovaEra) -> None:
    """Only in a variant that deals more starting cards than are kept."""
    for player in game.players:
        while player.start_size > game.start.cards_kept:
            options = (Retire(game.cards[place], True) for place in range(player.start_size))
            ask(game, player, options).make(game, player)
