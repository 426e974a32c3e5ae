"""The build order (OU-54 to OU-61). Buying a building is in `shopping.py`."""

from collections.abc import Iterator

import simkit.flow as f

from .cards import react
from .components import City, Player
from .effects import take_effect
from .game import Outremer
from .numbers import TOP_LEVEL
from .paying import charge, most_payable, pay
from .progress import Effect
from .shopping import BuyUnseen, Construct, purchases
from .vocabulary import BUILDING_DECKS, Boost, Deed, Gain, Good, Origin


def build_order(game: Outremer, player: Player) -> None:
    order = game.order
    order.purchases = 1
    order.discount = order.is_enhanced * game.build.discount + game.boost(Boost.BUILD_DISCOUNT)
    while order.has_parts_left and (
        move := f.may_choose(player, "{}", works(game, player), passing="finish the order")
    ):
        order.is_begun = True
        move.make(game, player)


def works(game: Outremer, player: Player) -> Iterator["Upgrade | Construct | BuyUnseen"]:
    if game.order.may_raise:
        cities, wood = below_top_level(game, player), most_payable(game, player, Good.WOOD)
        yield from (Upgrade(city) for city in cities if game.dials.cost[city.level - 1] <= wood)
    for deck in BUILDING_DECKS:
        yield from purchases(game, player, game.buildings, deck, Construct)


def below_top_level(game: Outremer, player: Player) -> Iterator[City]:
    return (city for city in game.cities_of(player) if city.level < TOP_LEVEL)


class Upgrade(f.Move):
    """Raise one of your cities a level: for wood in a build order, or free by a card."""

    city: City

    def make(self, game: Outremer, player: Player) -> None:
        game.order.may_raise = False
        charge(game, Good.WOOD, game.dials.cost[self.city.level - 1])
        raise_level(game, player, self.city, None)

    def words(self, game: Outremer, player: Player) -> str:
        is_free = any(one.is_begun and one.gain == Gain.UPGRADE for one in game.effects_due())
        price = "nothing" if is_free else f"{game.dials.cost[self.city.level - 1]} wood"
        return f"upgrade {self.city} to level {self.city.level + 1} for {price}"


@take_effect.case
def upgrade(gain: Gain, game: Outremer, effect: Effect) -> None:
    while effect.amount and any(below_top_level(game, effect.player)):
        move = f.choose(effect.player, "{}", map(Upgrade, below_top_level(game, effect.player)))
        effect.amount -= 1
        raise_level(game, effect.player, move.city, effect.origin)


def raise_level(game: Outremer, player: Player, city: City, origin: Origin | None) -> None:
    """A second good turns ready only after any payment, so that it cannot pay for itself."""
    city.level += 1
    f.count(player, "Upgrades")
    f.note(player, "Upgraded", city, city.level)
    gained = city.goods_shown - 1
    player.goods[city.colour] += gained
    player.spent[city.colour] += gained
    pay(game, player)
    player.spent[city.colour] -= gained
    react(game, player, Deed.UPGRADE, origin)
