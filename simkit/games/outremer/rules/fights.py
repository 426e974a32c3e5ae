"""Raids and battles alike: strength, and units that fall, withdraw or join (OU-96 to OU-101)."""

from collections.abc import Iterator

import simkit.flow as f

from .bishops import per_holy_land
from .cities import spare_units
from .components import City, Player
from .effects import take_effect
from .game import Outremer
from .muster import Units
from .phrases import counted
from .progress import Effect
from .vocabulary import Boost, Gain, Side, Stage


def begin_fight(
    game: Outremer, stage: Stage, attacker: Player | None, city: City, bonus: int
) -> None:
    fight = game.fight
    fight.stage, fight.city, fight.armies[Side.ATTACKER].strength = stage, city, bonus
    for side, owner in ((Side.ATTACKER, attacker), (Side.DEFENDER, city.owner)):
        fight.armies[side].owner = fight.armies[side].commander = owner


def end_fight(game: Outremer) -> None:
    """Both sides take back their tactics (OU-107)."""
    game.fight.stage, game.fight.attackers = Stage.PEACE, 0
    game.fight.resolved.clear()
    for army in game.fight.armies.values():
        army.strength = army.played = army.forfeited = army.cover_count = army.shown_to = 0
        army.covers = army.saracen_hand = 0
        army.has_saracen_hand = False


def saracen_strength(game: Outremer) -> int:
    return game.track_strengths[game.symbols_uncovered]


def defence(game: Outremer, city: City) -> int:
    """A city's strength (OU-35, OU-88)."""
    bonus = game.boost(Boost.WALLS) if city.owner else saracen_strength(game)
    return city.units + city.walls + bonus


def marker(game: Outremer) -> int:
    """The attacker's lead. It is worked out afresh, so it follows every unit (OU-89, OU-101)."""
    fight = game.fight
    cards = fight.armies[Side.ATTACKER].strength - fight.armies[Side.DEFENDER].strength
    return fight.attackers + cards - defence(game, fight.city)


def refuges(game: Outremer, side: Side) -> Iterator[City]:
    """The cities that a side can withdraw to, or move units in from."""
    return game.beside(game.fight.city, game.fight.armies[side].owner)


def reserves(game: Outremer, side: Side) -> int:
    """The units that could move in."""
    return spare_units(game, game.fight.city, game.fight.armies[side].owner)


def kill(game: Outremer, side: Side, most: int) -> None:
    """A player's units go back to the reserve."""
    units, owner = min(most, game.fight.units(side)), game.fight.armies[side].owner
    if units:
        f.say("The {}'s units destroyed: {}.", side, units)
    game.fight.add_units(side, -units)
    if owner:
        owner.reserve += units
        f.count(owner, "Units destroyed", units)


def withdraw(game: Outremer, side: Side, units: int) -> None:
    """To one adjacent city of their own. With none, they are destroyed (OU-G24)."""
    army = game.fight.armies[side]
    if army.commander and any(refuges(game, side)):
        army.withdrawing = units
        f.choose(army.commander, "{}", map(Withdraw, refuges(game, side))).make(game, side)
    else:
        kill(game, side, units)


class Withdraw(f.Move):
    """Choose the adjacent city to which your side's routed or beaten units go."""

    city: City

    def make(self, game: Outremer, side: Side) -> None:
        army = game.fight.armies[side]
        game.fight.add_units(side, -army.withdrawing)
        self.city.units += army.withdrawing
        army.withdrawing = 0

    def words(self, game: Outremer, player: Player) -> str:
        units = game.fight.armies[game.fight.side_of(player)].withdrawing
        return counted(units, "withdraw {} unit{s}") + f" to {self.city}"


@take_effect.case
def strength(gain: Gain, game: Outremer, effect: Effect) -> None:
    _strengthen(game, game.fight.side_of(effect.player), effect.amount)


@take_effect.case
def strength_per_holy_land(gain: Gain, game: Outremer, effect: Effect) -> None:
    _strengthen(game, game.fight.side_of(effect.player), per_holy_land(game, effect))


def _strengthen(game: Outremer, side: Side, amount: int) -> None:
    if not game.fight.has_stopped:
        f.say("The {} gains {} strength.", side, amount)
        game.fight.armies[side].strength += amount


@take_effect.case
def destroy(gain: Gain, game: Outremer, effect: Effect) -> None:
    """After stage 3 the winner's last unit is safe (OU-G22)."""
    fight, enemy = game.fight, game.fight.side_of(effect.player).other
    if not fight.has_stopped:
        spared = fight.stage == Stage.DECIDED and fight.winner == enemy
        kill(game, enemy, min(effect.amount, fight.units(enemy) - spared))


@take_effect.case
def rout(gain: Gain, game: Outremer, effect: Effect) -> None:
    enemy = game.fight.side_of(effect.player).other
    if not game.fight.has_stopped:
        withdraw(game, enemy, min(effect.take(), game.fight.units(enemy)))


@take_effect.case
def move_in(gain: Gain, game: Outremer, effect: Effect) -> None:
    side = game.fight.side_of(effect.player)
    while effect.amount and not game.fight.has_stopped and reserves(game, side):
        options = (MoveIn(city) for city in refuges(game, side) if city.units > 1)
        move = f.may_choose(effect.player, "{}", options, passing="move no more units in")
        if not move:
            return
        effect.amount -= 1
        move.city.units -= 1
        game.fight.add_units(side, 1)


class MoveIn(f.Move, words="move a unit in from {}"):
    """Bring one unit into the battle from an adjacent city of your side's."""

    city: City


@take_effect.case
def reinforce(gain: Gain, game: Outremer, effect: Effect) -> None:
    side = game.fight.side_of(effect.player)
    owner = game.fight.armies[side].owner
    most = min(effect.amount, owner.reserve) if owner else effect.amount
    if most and not game.fight.has_stopped:
        options = map(Reinforce, range(1, most + 1))
        if move := f.may_choose(effect.player, "{}", options, passing="recruit nobody"):
            move.make(game, side)


class Reinforce(f.Move, words="recruit {} into the battle"):
    """Bring units into the battle from the reserve."""

    units: Units

    def make(self, game: Outremer, side: Side) -> None:
        game.fight.add_units(side, self.units)
        if owner := game.fight.armies[side].owner:
            owner.reserve -= self.units
            f.count(owner, "Units recruited", self.units)
