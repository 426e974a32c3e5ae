"""Rolling and picking the dice, and the tracks that the leftover zone moves (NE-14 to NE-23)."""

from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from ..card_text import dice_text
from .choices import Act, ask
from .components import MOST_DICE, MOST_ZONES, Die, NovaEra, Player, pips
from .draws import roll_die
from .records import record_offers, record_pick
from .unrest import check_civil_war, drop_dice, raise_unrest
from .vocabulary import ERA_NAMES, DieColour, Reset

Held = Annotated[int, range(MOST_DICE)]
"""A move names one of the player's dice by its place."""


def roll_zones(game: NovaEra) -> None:
    f.chance()
    era = ERA_NAMES[game.era - 1]
    f.say("Era {}, round {}. {} is the first player.", era, game.round_in_era, game.first)
    if game.round_in_era == 1:
        record_offers(game)
    for zone in range(len(game.players) + 1):
        for _ in range(game.dice.in_a_zone):
            colour, value = roll_die(game)
            game.zones[zone].append((colour, value))
            f.note(None, "Rolled", colour, value)
        f.say("Zone {}: {}.", zone + 1, game.zones[zone])
    for player in game.players:
        player.has_dropped, player.picked = False, 0


def pick_zones(game: NovaEra) -> None:
    for player in game.in_order():
        zones = (Pick(zone) for zone in range(MOST_ZONES) if game.zones[zone])
        f.choose(player, "{}", zones).make(game, player)
    game.have_picked = True
    game.to_act = game.first.right if game.order.spend_reversed else game.first  # NE-24


class Pick(f.Move):
    """Take all the dice of one zone, and gain unrest if their total is too high."""

    zone: Annotated[int, range(MOST_ZONES)]

    def make(self, game: NovaEra, player: Player) -> None:
        player.dice = list(game.zones[self.zone])
        game.zones[self.zone].clear()
        player.picked = pips(player.dice)
        excess = max(player.picked - game.unrest.threshold, 0)
        record_pick(game, player, excess)
        raise_unrest(game, player, excess)  # Even 0 brings the drop to a player in unrest (NE-64).
        check_civil_war(game, player)

    def words(self, game: NovaEra, player: Player) -> str:
        return f"pick zone {self.zone + 1}: {dice_text(game.zones[self.zone])}"


def advance_tracks(game: NovaEra) -> None:
    for zone in (one for one in game.zones if one):
        f.say("Left over, to move the tracks: {}.", zone)
        for colour, value in zone:
            game.bag[colour] += 1
            game.track[colour] = min(game.track[colour] + value, game.last_spaces[colour])
        zone.clear()


def check_dark_age(game: NovaEra) -> None:
    if game.track[DieColour.BLACK] < game.dark_age.last_space:
        return
    f.say("It is a Dark Age.")
    game.dark_ages += 1
    f.count(None, "Dark Age rounds")
    k.note(game.ledger.dark_age, k.NO_SEAT, game.round - 1)
    if game.dark_age.resets == Reset.AFTER_STRIKING:
        game.track[DieColour.BLACK] = 0
    for player in game.in_order():
        for _ in range(game.dark_age.dice_lost):
            ask(game, player, map(GiveUpDie, different_dice(player))).make(game, player)
        drop_dice(player, game.dark_age.drop)


def different_dice(player: Player) -> Iterator[int]:
    """By their places. Of two that are alike, only the first is offered."""
    return (place for place, die in enumerate(player.dice) if player.dice.index(die) == place)


def return_die(game: NovaEra, player: Player, place: int) -> Die:
    colour, value = player.dice.pop(place)
    game.bag[colour] += 1
    return colour, value


def the_die(player: Player, place: int) -> str:
    return f"the {dice_text([player.dice[place]])}"


class WithDie(Act, sizes=(1, 1, MOST_DICE)):
    die: Held


class GiveUpDie(WithDie):
    """In a Dark Age, return a die to the bag."""

    def make(self, game: NovaEra, player: Player) -> None:
        return_die(game, player, self.die)

    def words(self, game: NovaEra, player: Player) -> str:
        return f"give up {the_die(player, self.die)}"
