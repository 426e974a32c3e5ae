"""The unrest track, dropped dice and Civil War (NE-60 to NE-67)."""

import simkit.flow as f

from ..ledger import Cause
from .choices import damage_by_colour
from .components import NovaEra, Player
from .vocabulary import Colour


def raise_unrest(game: NovaEra, player: Player, amount: int) -> None:
    amount = min(amount, game.unrest.last_space - player.unrest)
    player.unrest += amount
    f.count(player, "Unrest gained", amount)
    if player.unrest >= game.unrest.zone_start and player.dice and not player.has_dropped:
        f.say("{} is in unrest.", player)
        f.count(player, "Rounds with an unrest drop")
        player.has_dropped = True
        drop_dice(player, game.unrest.drop)


def lower_unrest(player: Player, amount: int) -> None:
    amount = min(amount, player.unrest)
    player.unrest -= amount
    f.count(player, "Unrest shed, without Civil Wars", amount)


def drop_dice(player: Player, pips: int) -> None:
    for place, (colour, value) in enumerate(player.dice):
        player.dice[place] = colour, max(value - pips, 1)
    f.say("{}'s dice drop to: {}.", player, player.dice)


def check_civil_war(game: NovaEra, player: Player) -> None:
    if player.unrest == game.unrest.last_space:
        f.say("{} has a Civil War.", player)
        f.count(player, "Civil Wars")
        player.unrest = 0
        for colour in Colour:
            player.to_damage[colour] = game.unrest.civil_war_damage
        damage_by_colour(game, player, Cause.CIVIL_WAR)
