"""The planning phase (OU-42 to OU-48, OU-G9 to OU-G11)."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

import simkit.flow as f
import simkit.kernel as k

from .components import Player
from .effects import collect, earn
from .game import Outremer
from .phrases import counted
from .vocabulary import Gain, Order, Phase


def planning_phase(game: Outremer) -> None:
    game.phase = Phase.PLANNING
    players: Annotated[list[Player], f.Room(4)] = [*game.in_turn_order()]
    f.count(players[0], "Rounds as first to plan")
    for player in players:
        player.tokens_to_place = game.planning.orders
    for _ in range(game.planning.orders):
        for player in players:
            token = f.choose(player, "{}", placements(game, player))
            place(game, player, token.order, token.is_enhanced)


def placements(game: Outremer, player: Player) -> Iterator["Token"]:
    """A player who can afford no placement may make any basic one."""
    enhanced = sum(quadrant.outer is player for quadrant in game.quadrants.values())
    may_enhance, is_stuck = enhanced < game.planning.enhanced_orders, True
    for inner, outer in (
        (Build(), EnhancedBuild()),
        (Pray(), EnhancedPray()),
        (Muster(), EnhancedMuster()),
        (March(), EnhancedMarch()),
    ):
        quadrant = game.quadrants[inner.order]
        if holds_token(game, player, inner.order):
            if len(quadrant.stack) * game.planning.fee <= player.coins:
                is_stuck = False
                yield inner
            if may_enhance and not quadrant.outer:
                is_stuck = False
                yield outer
    if is_stuck:
        tokens = Build(), Pray(), Muster(), March()
        yield from (token for token in tokens if holds_token(game, player, token.order))


def holds_token(game: Outremer, player: Player, order: Order) -> bool:
    return game.quadrants[order].outer is not player and player not in game.quadrants[order].stack


def place(game: Outremer, player: Player, order: Order, is_enhanced: bool) -> None:
    quadrant = game.quadrants[order]
    player.tokens_to_place -= 1
    k.note(game.ledger.order_placed, player.seat, order + len(Order) * is_enhanced, game.round)
    if is_enhanced:
        f.count(player, "Enhanced orders: {}", of=order)
        quadrant.outer = player
        if game.planning.spies:
            earn(game, player, Gain.SPY, game.planning.spies, None)
            collect(game)
        return
    f.count(player, "Basic orders: {}", of=order)
    for owner in reversed(quadrant.stack):
        fee = min(game.planning.fee, player.coins)
        player.coins -= fee
        owner.coins += fee
        f.count(player, "Fees paid", fee)
        f.count(owner, "Fees received", fee)
    quadrant.stack.append(player)


class Token(f.Move):
    order: ClassVar[Order]
    is_enhanced: ClassVar[bool] = False

    def words(self, game: Outremer, player: Player) -> str:
        if not self.is_enhanced:
            return f"plan a basic {self.order.word}"
        spies = counted(game.planning.spies, ", and draw {} sp{y}") * (game.planning.spies > 0)
        return f"plan an enhanced {self.order.word} for the next round{spies}"


class Build(Token):
    """Put your build token on its stack, and pay a fee for each token below."""

    order = Order.BUILD


class Pray(Token):
    """Put your pray token on its stack, and pay a fee for each token below."""

    order = Order.PRAY


class Muster(Token):
    """Put your muster token on its stack, and pay a fee for each token below."""

    order = Order.MUSTER


class March(Token):
    """Put your march token on its stack, and pay a fee for each token below."""

    order = Order.MARCH


class EnhancedBuild(Token):
    """Put your build token in its outer slot, for the next round, and draw a spy."""

    order, is_enhanced = Order.BUILD, True


class EnhancedPray(Token):
    """Put your pray token in its outer slot, for the next round, and draw a spy."""

    order, is_enhanced = Order.PRAY, True


class EnhancedMuster(Token):
    """Put your muster token in its outer slot, for the next round, and draw a spy."""

    order, is_enhanced = Order.MUSTER, True


class EnhancedMarch(Token):
    """Put your march token in its outer slot, for the next round, and draw a spy."""

    order, is_enhanced = Order.MARCH, True
