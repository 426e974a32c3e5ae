"""The muster order (OU-73, OU-74, OU-78, OU-G18, OU-G28). Buying a tactic is in `shopping.py`."""

from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f

from .components import City, Player
from .effects import collect, earn, take_effect
from .game import Outremer
from .paying import charge, most_payable, pay
from .phrases import counted
from .progress import Effect
from .shopping import BuyTactic, BuyUnseen, purchases
from .vocabulary import TACTIC_DECKS, Boost, Gain, Good

Units = Annotated[int, range(29)]
"""The data's ranges let one order move up to 28."""


def muster_order(game: Outremer, player: Player) -> None:
    order = game.order
    order.purchases = game.muster.tactics
    order.discount = order.is_enhanced * game.muster.discount + game.boost(Boost.MUSTER_DISCOUNT)
    while order.has_parts_left and (
        move := f.may_choose(player, "{}", levies(game, player), passing="finish the order")
    ):
        order.is_begun = True
        move.make(game, player)


def free_recruits(game: Outremer) -> int:
    return game.muster.units + game.boost(Boost.RECRUITS)


def levies(game: Outremer, player: Player) -> Iterator["Recruit | BuyTactic | BuyUnseen"]:
    if game.order.may_raise and player.cities:
        steel = min(game.muster.most_steel, most_payable(game, player, Good.STEEL))
        yield from map(Recruit, range(1, 1 + min(free_recruits(game) + steel, player.reserve)))
    for deck in TACTIC_DECKS:
        yield from purchases(game, player, game.tactics, deck, BuyTactic)


class Recruit(f.Move):
    """Bring units from the reserve into your cities, with steel for any beyond the free ones."""

    units: Units

    def make(self, game: Outremer, player: Player) -> None:
        game.order.may_raise = False
        # Recruiting comes before the basic purchases or after them, never between (OU-G31).
        if game.order.purchases < game.muster.tactics:
            game.order.purchases = 0
        earn(game, player, Gain.RECRUIT, self.units, None)
        charge(game, Good.STEEL, self.units - free_recruits(game))
        pay(game, player)
        collect(game)

    def words(self, game: Outremer, player: Player) -> str:
        steel = self.units - free_recruits(game)
        return counted(self.units, "recruit {} unit{s}") + f" for {steel} steel" * (steel > 0)


@take_effect.case
def recruit(gain: Gain, game: Outremer, effect: Effect) -> None:
    player = effect.player
    while effect.amount and player.reserve and any(barracks(game, player)):
        if sum(1 for _ in barracks(game, player)) > 1:
            f.choose(player, "{}", map(Station, barracks(game, player))).make(player)
        else:
            Station(next(barracks(game, player))).make(player)
        effect.amount -= 1


def barracks(game: Outremer, player: Player) -> Iterator[City]:
    """Only a battle's own effects add to a battle (OU-G23)."""
    fight = game.fight
    return (city for city in game.cities_of(player) if not (fight.is_battle and city is fight.city))


class Station(f.Move, words="station a recruit in {}"):
    """Put one recruit in a city of yours."""

    city: City

    def make(self, player: Player) -> None:
        player.reserve -= 1
        self.city.units += 1
        f.count(player, "Units recruited")
