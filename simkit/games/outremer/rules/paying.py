"""Paying in goods, coins, rescripts and discounts (OU-25, OU-26, OU-69, OU-G14, OU-G18, OU-G30).

What is bought arrives first, and is paid for before anything else can happen.
"""

from collections.abc import Iterator

import simkit.flow as f
import simkit.kernel as k

from .components import Player
from .decks import discard
from .game import Outremer
from .phrases import goods
from .printed import Goods, Rescript
from .sets import among
from .vocabulary import Good


def in_kind(game: Outremer, player: Player, good: Good) -> int:
    """The ready goods of a type, with the rescripts that can stand for them."""
    return player.ready(good) + k.bit_count(player.hand.rescripts & game.rescripts_of[good])


def substitutes(game: Outremer, player: Player, is_discounted: bool) -> int:
    """The goods of any type that coins and the discount can replace."""
    return player.coins // game.coins_per_good + is_discounted * game.order.discount


def most_payable(game: Outremer, player: Player, good: Good) -> int:
    return in_kind(game, player, good) + substitutes(game, player, True)


def lacking(game: Outremer, player: Player, cost: Goods) -> int:
    return sum(max(cost[good] - in_kind(game, player, good), 0) for good in Good if cost[good])


def charge(game: Outremer, good: Good, amount: int) -> None:
    game.order.owed[good], game.order.is_discounted = max(amount, 0), True


def pay_price(game: Outremer, player: Player, cost: Goods) -> None:
    for good, amount in cost.items():
        game.order.owed[good] = amount
    pay(game, player)


def pay(game: Outremer, player: Player) -> None:
    """With only goods and coins there is nothing to choose, as rivals can tell."""
    order = game.order
    while any(order.owed.values()):
        if player.hand.rescript_count or (order.is_discounted and order.discount):
            f.choose(player, "{}", payments(game, player)).make(game, player)
        else:
            Pay().make(game, player)


def payments(game: Outremer, player: Player) -> Iterator["PayRescript | Discount | Pay"]:
    order, short = game.order, 0
    to_spare = substitutes(game, player, order.is_discounted) - lacking(game, player, order.owed)
    for good in (one for one in Good if order.owed[one]):
        short += max(order.owed[good] - player.ready(good), 0)
        rescripts = player.hand.rescripts & game.rescripts_of[good]
        yield from map(PayRescript, among(game.rescripts, rescripts))
        is_needed = order.owed[good] > in_kind(game, player, good)
        if order.is_discounted and order.discount and (is_needed or to_spare > 0):
            yield Discount(good)
    if short * game.coins_per_good <= player.coins:
        yield Pay()


class Pay(f.Move):
    """Pay all that is still owed, in ready goods and then in coins."""

    def make(self, game: Outremer, player: Player) -> None:
        for good, owed in game.order.owed.items():
            turned = min(owed, player.ready(good))
            coins = (owed - turned) * game.coins_per_good
            player.spent[good] += turned
            player.coins -= coins
            f.count(player, "Goods spent: {}", turned, good)
            f.count(player, "Coins paid in place of: {}", coins, good)
        game.order.owed.clear()

    def words(self, game: Outremer, player: Player) -> str:
        return f"pay {goods(game.order.owed)} in goods, then coins"


class PayRescript(f.Move):
    """Discard a rescript as one good of the type printed on it."""

    rescript: Rescript

    def make(self, game: Outremer, player: Player) -> None:
        game.order.owed[self.rescript.good] -= 1
        discard(game, player, self.rescript)
        f.note(player, "Spent as a good", self.rescript)

    def involves(self, game: Outremer, player: Player) -> Iterator[Rescript]:
        yield self.rescript

    def words(self, game: Outremer, player: Player) -> str:
        return f"pay with {self.rescript.in_full()}"


class Discount(f.Move, words="take the discount on 1 {}"):
    """Take one good off what is owed, out of the order's discount."""

    good: Good

    def make(self, game: Outremer, player: Player) -> None:
        game.order.owed[self.good] -= 1
        game.order.discount -= 1
        f.count(player, "Goods discounted")
