"""A card that an experiment grants (NE-G26). This is no part of the game."""

import simkit.flow as f

from ..ledger import From
from .actions import NO_DIE, Develop
from .choices import ask
from .components import Card, NovaEra, Player
from .draws import call_in, deal_starting_card, turn_up
from .effects import take_effect
from .eras import box_all
from .tableau import enter_play
from .vocabulary import Back


def grant(game: NovaEra, player: Player, card: Card) -> None:
    """Out of its deck, and played for no die, cost or needs before the second round of its era
    (grant_round), so never if that era is not played."""
    card.promised_to = player
    if (holder := call_in(game, card)) and (number := deal_starting_card(game, holder)) is not None:
        record = game.ledger.players[holder.seat]
        if game.start_deck[record.first_card] is card:
            record.first_card = number
        if game.start_deck[record.second_card] is card:
            record.second_card = number
    if card in game.offer:
        f.remove(card, game.offer)
        for spare in turn_up(game, Back.PERSONALITIES, 1):
            f.add(spare, game.offer, at=f.End.BOTTOM)
    for column in (one for one in game.display if card in one):
        cards = list(column)
        box_all(column)
        spares, place = turn_up(game, Back.TECHNOLOGIES, 1), cards.index(card)
        cards[place] = spares[0] if spares else cards[0]  # Or the lowest card moves up to it.
        for one in cards[not spares :]:
            f.add(one, column, at=f.End.BOTTOM)


def keep_promises(game: NovaEra) -> None:
    if game.round_in_era != min(game.grant_round, game.rounds_per_era):
        return
    for card in game.cards:
        if (player := card.promised_to) and card.era == game.era:
            card.promised_to, colour = None, card.colour
            if card.or_colour is not None:
                options = (Develop(card, NO_DIE, one) for one in card.paid_in)
                colour = ask(game, player, options).paid_in.colour
            f.add(card, player.tableau, at=f.End.BOTTOM, source="a grant")
            enter_play(game, player, card, colour, From.GRANT)
            take_effect(game, player, card)
