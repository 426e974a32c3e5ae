"""The march order (OU-80 to OU-85, OU-G18, OU-G19)."""

from collections.abc import Iterator

import simkit.flow as f

from .battle import battle
from .cities import frontier, spare_units
from .components import City, Player
from .fights import begin_fight, defence
from .game import Outremer
from .muster import Units
from .paying import charge, most_payable, pay
from .phrases import counted
from .sets import among
from .vocabulary import Boost, Good, Stage


def march_order(game: Outremer, player: Player) -> None:
    if move := f.may_choose(player, "{}", marches(game, player), passing="finish the order"):
        game.order.is_begun = True
        move.make(game, player)


def free_movement(game: Outremer, is_enhanced: bool) -> int:
    return game.march.units + game.boost(Boost.MOVEMENT) + is_enhanced * game.march.enhanced_units


def attack_bonus(game: Outremer, is_enhanced: bool) -> int:
    return game.boost(Boost.ATTACK) + is_enhanced * game.march.enhanced_strength


def marches(game: Outremer, player: Player) -> Iterator["Attack | Transfer"]:
    horses = min(game.march.most_horses, most_payable(game, player, Good.HORSE))
    most = free_movement(game, game.order.is_enhanced) + horses
    for city in among(game.cities, frontier(game, player)):
        for units in range(1, 1 + min(most, spare_units(game, city, player))):
            yield Transfer(city, units) if city.owner is player else Attack(city, units)


class Attack(f.Move):
    """March into an adjacent city of a rival's or of the Saracens, which starts a battle."""

    city: City
    units: Units

    def make(self, game: Outremer, player: Player) -> None:
        bonus = attack_bonus(game, game.order.is_enhanced)
        begin_fight(game, Stage.GATHERING, player, self.city, bonus)
        march_to(game, player, self.city, self.units)
        battle(game, player)

    def words(self, game: Outremer, player: Player) -> str:
        strength = self.units + attack_bonus(game, game.order.is_enhanced)
        odds = f"strength {strength} against {defence(game, self.city)}"
        units = counted(self.units, "{} unit{s}")
        return f"attack {self.city} with {units} ({odds}){_fare(game, self.units)}"


class Transfer(f.Move):
    """March into a city of your own, from those next to it."""

    city: City
    units: Units

    def make(self, game: Outremer, player: Player) -> None:
        march_to(game, player, self.city, self.units)

    def words(self, game: Outremer, player: Player) -> str:
        units = counted(self.units, "{} unit{s}")
        return f"move {units} to {self.city}{_fare(game, self.units)}"


def _fare(game: Outremer, units: int) -> str:
    horses = units - free_movement(game, game.order.is_enhanced)
    return counted(horses, " for {} horse{s}") * (horses > 0)


def march_to(game: Outremer, player: Player, target: City, units: int) -> None:
    """Each neighbour in turn sends its share, and then the horses are paid."""
    order, later = game.order, spare_units(game, target, player)
    order.unsent = units
    charge(game, Good.HORSE, units - free_movement(game, order.is_enhanced))
    for origin in game.beside(target, player):
        later -= origin.units - 1
        sent, most = max(order.unsent - later, 0), min(order.unsent, origin.units - 1)
        if sent < most:
            sent = f.choose(player, "{}", (Send(origin, n) for n in range(sent, most + 1))).units
        origin.units -= sent
        order.unsent -= sent
        if target.owner is player:
            target.units += sent
        else:
            game.fight.attackers += sent
    pay(game, player)


class Send(f.Move):
    """Say how many of a march's units come from one of your cities."""

    origin: City
    units: Units

    def words(self, game: Outremer, player: Player) -> str:
        return f"send {self.units} from {self.origin}"
