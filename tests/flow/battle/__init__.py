"""Outremer's battle (OU-86 to OU-107), between seat 1 and Saracens whom seat 2 commands.

The tactics are stand-ins. It tries the language on a fight with sides, secret hands that are lent
to a commander, covers that nobody sees, effects that wait, and the kernel's records and rules.
"""

from typing import Annotated

import simkit.flow as f
import simkit.kernel as k


class Effect(f.Words):
    STRENGTH, DESTROY, ROUT, MOVE_IN, DISCARD = range(5)


class Half(f.Words):
    UPPER, LOWER = range(2)


class Tactic(f.Row, room=16):
    is_saracen: bool = False
    effects: Annotated[list[Effect], 2]
    amounts: Annotated[list[int], 2]


class City(f.Place, room=8):
    garrison: int
    is_saracen: bool = False
    units: f.Changing[int]


class Marker(k.Record):
    """Positive while the attacker is ahead."""

    space: k.Int8


@k.rule
def push(marker: Marker, is_attacker: bool, spaces: int) -> None:
    marker.space += spaces if is_attacker else -spaces


class Side(f.Part):
    commander: "Player"
    is_attacker: bool
    units: int
    played: f.Pile[Tactic]
    covers: f.Deck[Tactic]
    discards_owed: int


class Player(f.Seat):
    hand: f.Hand[Tactic]


class Battle(f.Game[Player]):
    tactics: f.Rows[Tactic]
    cities: f.Rows[City]
    attackers: f.Given[int]
    wall: f.Given[int]
    manoeuvres: f.Given[int]
    saracen_deck: f.Deck[Tactic]
    sides: Annotated[list[Side], 2]
    marker: Marker

    def refuges(self, side: Side):
        for city in self.cities["tyre"].neighbours:
            if city.is_saracen != side.is_attacker:
                yield city

    def add_units(self, side: Side, units: int) -> None:
        side.units += units
        push(self.marker, side.is_attacker, units)


def set_up(game: Battle) -> None:
    for city in game.cities:
        city.units = city.garrison
    for tactic in game.tactics:
        if tactic.is_saracen:
            f.add(tactic, game.saracen_deck)
        else:
            f.add(tactic, game.players[0].hand)


def play(game: Battle) -> None:
    attacker, defender = game.sides[0], game.sides[1]
    attacker.commander, defender.commander = game.players
    attacker.is_attacker = True
    f.draw(game.saracen_deck, defender.commander.hand, len(attacker.commander.hand))
    game.add_units(attacker, game.attackers)
    game.add_units(defender, game.cities["tyre"].units)
    push(game.marker, False, game.wall)
    for number in range(game.manoeuvres):
        if attacker.units and defender.units:
            manoeuvre(game, game.sides[1 - number % 2], game.sides[number % 2])
    has_won = attacker.units > 0 and (not defender.units or game.marker.space >= 0)
    winner, loser = (attacker, defender) if has_won else (defender, attacker)
    for _ in range(min(attacker.discards_owed, len(attacker.played))):
        f.remove(f.pick(attacker.played), attacker.played)
    game.add_units(loser, -min(loser.units, 1))
    withdraw(game, loser, loser.units)
    f.win(winner.commander, "The battle")


def manoeuvre(game: Battle, active: Side, other: Side) -> None:
    commander = active.commander
    tactic = f.choose(commander, "play {}", commander.hand)
    f.move(tactic, commander.hand, active.played)
    kept = 1 - f.choose(other.commander, "cancel the {} half", Half)
    f.draw(commander.hand, active.covers)
    amount = tactic.amounts[kept]
    match tactic.effects[kept]:
        case Effect.STRENGTH:
            push(game.marker, active.is_attacker, amount)
        case Effect.DESTROY:
            game.add_units(other, -min(amount, other.units))
        case Effect.ROUT:
            withdraw(game, other, min(amount, other.units))
        case Effect.MOVE_IN:
            move_in(game, active, amount)
        case Effect.DISCARD:
            other.discards_owed += amount


def withdraw(game: Battle, side: Side, units: int) -> None:
    game.add_units(side, -units)
    if units and any(game.refuges(side)):
        f.choose(side.commander, "withdraw to {}", game.refuges(side)).units += units


def move_in(game: Battle, side: Side, most: int) -> None:
    for _ in range(most):
        city = f.may_choose(side.commander, "move in from {}", game.refuges(side), has_spare_units)
        if not city:
            break
        city.units -= 1
        game.add_units(side, 1)


def has_spare_units(city: City) -> bool:
    return city.units > 1


GAME = f.make_game(play, players=2, set_up=set_up)
