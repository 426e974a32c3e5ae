"""The game as it will stand after what is already due.

A bot compares positions that stop at different points: before a disaster or after it, or with a
card's reward still waiting behind its price. Counting ahead makes them alike. Where a player will
choose, this guesses the usual choice.
"""

from typing import Annotated

import simkit.kernel as k

from ..rules.census import Census, Holdings
from ..rules.components import NovaEra, Player
from ..rules.vocabulary import STOCK, Colour, Gain, Resource
from .seen import Owed


class Forecast(Census):
    """The rest is one player's own."""

    points: k.Int32
    unrest: k.Int32
    wants: Annotated[list[k.Int32], Colour]
    """What one more card of each colour would be worth."""


def forecast(game: NovaEra, player: Player, ahead: Forecast, owed: Owed) -> None:
    ahead.count(game)
    ahead.points, ahead.unrest = player.score, player.unrest
    if game.answering:
        _resolve_what_is_due(game, player, ahead, owed)
    for resource in Resource:
        if game.track[resource.die] == game.last_spaces[resource.die]:
            _strike(game, player, resource, ahead, owed)
    ahead.find_leaders(game)


def _resolve_what_is_due(game: NovaEra, player: Player, ahead: Forecast, owed: Owed) -> None:
    def resolve(who: Player, gain: Gain, amount: int) -> None:
        if who is player:
            _own_effect(game, player, gain, amount, ahead, owed)
        else:
            _harm(ahead.seats[who.seat], gain, amount)

    for one in game.players:
        lost = sum(_lose(ahead.seats[one.seat], it, one.to_damage[it]) for it in Colour)
        owed.losses += lost * (one is player)
        if one.owed:
            resolve(one, one.owing, one.owed)
    for gain, amount in game.effects_due:
        resolve(game.effects_for, gain, amount)
    for gain, amount in player.enlisting.instant if player.enlisting else ():
        resolve(player, gain, amount)
    owed.repairs = min(owed.repairs, player.damaged)
    if owed.repairs:
        _repair(player, ahead.seats[player.seat], owed.repairs)


def _own_effect(
    game: NovaEra, player: Player, gain: Gain, amount: int, ahead: Forecast, owed: Owed
) -> None:
    held = ahead.seats[player.seat]
    match gain:
        case Gain.VP:
            ahead.points += amount
        case Gain.LESS_UNREST:
            ahead.unrest = max(ahead.unrest - amount, 0)
        case Gain.MORE_UNREST if ahead.unrest + amount < game.unrest.last_space:
            ahead.unrest += amount
        case Gain.MORE_UNREST:
            ahead.unrest = 0
            owed.losses += sum(_lose(held, one, game.unrest.civil_war_damage) for one in Colour)
        case Gain.RIVALS_RETURN | Gain.RIVALS_DAMAGE:
            harm = Gain.PAY if gain == Gain.RIVALS_RETURN else Gain.DAMAGE
            for rival in player.others:
                _harm(ahead.seats[rival.seat], harm, amount)
        case Gain.REPAIR:
            owed.repairs += amount
        case Gain.COPY:
            owed.copy = 1
        case Gain.DAMAGE | Gain.RETIRE:
            lost = _harm(held, gain, amount)
            owed.losses += lost
            owed.ruins += lost * (gain == Gain.RETIRE)
        case _:
            change = -min(amount, held.of[STOCK]) if gain == Gain.PAY else amount
            held.of[STOCK] += change
            owed.resources += change


def _lose(held: Holdings, subject: int, most: int) -> int:
    lost = min(most, held.of[subject])
    held.of[subject] -= lost
    return lost


def _harm(held: Holdings, gain: Gain, amount: int) -> int:
    """It gives the cards lost, each from the largest colour. Other effects change nothing."""
    _lose(held, STOCK, amount * (gain == Gain.PAY))
    cards = amount if gain in (Gain.DAMAGE, Gain.RETIRE) else 0
    return sum(_lose(held, max(Colour, key=lambda it: held.of[it]), 1) for _ in range(cards))


def _repair(player: Player, held: Holdings, cards: int) -> None:
    """The smallest colours first."""
    colours = [it.played_as for it in player.tableau if it.is_damaged and it.played_as is not None]
    for _ in range(min(cards, len(colours))):
        colours.remove(smallest := min(colours, key=lambda it: held.of[it]))
        held.of[smallest] += 1


def _strike(game: NovaEra, player: Player, of: Resource, ahead: Forecast, owed: Owed) -> None:
    for victim in game.players:
        if not victim.is_immune[of.die]:
            damaged = _lose(held := ahead.seats[victim.seat], of.colour, 1)
            ruined = _harm(held, Gain.RETIRE, 1) if game.disasters_retire and not damaged else 0
            owed.losses += (damaged + ruined) * (victim is player)
            owed.ruins += ruined * (victim is player)
