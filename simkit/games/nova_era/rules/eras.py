"""The passage from one era to the next (NE-86 to NE-91)."""

import simkit.flow as f

from .components import Card, NovaEra, Player
from .draws import turn_up
from .tableau import recount, send_to_past
from .vocabulary import Back, DieColour, Reset


def begin_new_era(game: NovaEra) -> None:
    for column in game.display:
        box_all(column)
    box_all(game.offer)
    game.era += 1
    for player in game.in_order():
        take_evolutions(game, player)
    for player in game.players:
        player.copier = player.copying = None
        for card in [card for card in player.tableau if card.is_personality]:
            send_to_past(player, card)
        recount(game, player)
    if game.dark_age.resets != Reset.NEVER:
        game.track[DieColour.BLACK] = 0
    deal_era(game)


def box_all(pile: f.Pile[Card]) -> None:
    while pile:
        f.remove(pile[0], pile)


def take_evolutions(game: NovaEra, player: Player) -> None:
    for parent in player.active_cards:
        for card in parent.evolves_into:
            if card.era == game.era and not card.is_seen:
                card.is_seen = True
                f.add(card, player.hand, at=f.End.BOTTOM, source="the evolutions")
                f.count(player, "Evolutions taken")
                f.note(player, "Offered", card)


def deal_era(game: NovaEra) -> None:
    """The display is dealt row by row, from the top (NE-4, NE-5)."""
    cards = turn_up(game, Back.TECHNOLOGIES, game.columns * game.layout.column_height)
    for column in range(game.columns):
        for row in range((len(cards) - column + game.columns - 1) // game.columns):
            f.add(cards[row * game.columns + column], game.display[column], source="the deck")
    for card in turn_up(game, Back.PERSONALITIES, game.offer_size):
        f.add(card, game.offer, at=f.End.BOTTOM, source="the deck")
