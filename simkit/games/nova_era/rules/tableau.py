"""Played cards: entering play, damage, the past and obsolescence (NE-68, NE-78, NE-93 to NE-96)."""

import simkit.flow as f

from ..ledger import Cause, From, Origin
from .components import Card, NovaEra, Player
from .draws import call_in
from .scoring import add_points
from .vocabulary import Colour, Resource


def enter_play(game: NovaEra, player: Player, card: Card, colour: Colour | None, at: From) -> None:
    card.owner, card.played_as = player, colour
    count_in(game, player, card)
    f.note(player, "Played", card, game.round)
    f.count(player, "Cards played, by origin: {}", of=at)
    if colour is not None:
        f.count(player, "Cards played: {}", of=colour)


def turn_over(game: NovaEra, card: Card) -> None:
    card.is_damaged = not card.is_damaged
    for player in game.players:
        if card.owner is player or player.copying is card:
            recount(game, player)


def send_to_past(player: Player, card: Card) -> None:
    f.move(card, player.tableau, player.past)
    card.owner = None


def retire(game: NovaEra, player: Player, card: Card, cause: Cause) -> None:
    """A technology or territory, which nobody can be copying."""
    send_to_past(player, card)
    recount(game, player)
    record_loss(player, card, cause)


def record_loss(player: Player, card: Card, cause: Cause) -> None:
    f.count(player, "Cards lost: {}", of=cause)
    f.note(player, "Lost", card)


def make_obsolete(game: NovaEra, player: Player, card: Card) -> None:
    f.say("{} is obsolete.", card)
    if card.is_active_for(player):
        add_points(game, player, game.scoring.upgrade, Origin.UPGRADES)
    for owner in game.players:
        if card.owner is owner:
            retire(game, owner, card, Cause.OBSOLESCENCE)
        elif card in owner.hand:
            f.remove(card, owner.hand)
            record_loss(owner, card, Cause.OBSOLESCENCE)
    if holder := call_in(game, card):
        f.say("{} boxes it from the starting hand.", holder)
        record_loss(holder, card, Cause.OBSOLESCENCE)


@f.trusted
def recount(game: NovaEra, player: Player) -> None:
    """Work out again all that follows from a tableau."""
    player.personalities = player.damaged = player.evolutions = 0
    for tally in (player.abilities, player.active, player.is_immune, player.discounts):
        tally.clear()
    for card in player.tableau:
        if card.is_damaged:
            player.damaged += 1
        else:
            count_in(game, player, card)
    if copied := player.copied:
        add_abilities(player, copied)


def count_in(game: NovaEra, player: Player, card: Card) -> None:
    if card.played_as is None:
        player.personalities += 1
    else:
        player.active[card.played_as] += 1
    player.evolutions += card.evolutions[game.era]
    add_abilities(player, card)


def add_abilities(player: Player, card: Card) -> None:
    if card.has_ability:
        player.abilities.append(card)
        if card.ignores:
            player.is_immune[card.ignores.colour] = True
        for resource in Resource:
            player.discounts[resource] += card.discount[resource.colour]
