"""The order phase (OU-51 to OU-53), and the orders that cards grant (OU-G32)."""

import simkit.flow as f

from .build import build_order
from .cards import play_cards, react
from .cities import swap_governor
from .components import Player
from .effects import take_effect
from .game import Outremer
from .march import march_order
from .muster import muster_order
from .pray import pray_order
from .progress import Effect, Quadrant
from .vocabulary import Deed, Gain, Moment, Order, Phase

COMPLETED = {order: Deed[order.name] for order in Order}
GRANTED = {Gain[order.name]: order for order in Order}


def order_phase(game: Outremer) -> None:
    game.phase = Phase.ORDERS
    for player in game.in_turn_order():
        play_cards(game, player, None)
    for kind in (Order.BUILD, Order.PRAY, Order.MUSTER, Order.MARCH):
        resolve_stack(game, kind, game.quadrants[kind])
    for quadrant in game.quadrants.values():
        quadrant.enhanced, quadrant.outer = quadrant.outer, None
        if quadrant.enhanced:
            quadrant.stack.append(quadrant.enhanced)


def resolve_stack(game: Outremer, kind: Order, quadrant: Quadrant) -> None:
    while quadrant.stack:
        game.turns += 1
        player = quadrant.stack[-1 if game.planning.top_first else 0]
        is_enhanced = quadrant.enhanced is player
        f.say("{}'s {} {} order is next.", player, "enhanced" if is_enhanced else "basic", kind)
        play_cards(game, player, Moment.ORDER)
        quadrant.stack.remove(player)
        if is_enhanced:
            quadrant.enhanced = None
        carry_out(game, player, kind, is_enhanced)


def carry_out(game: Outremer, player: Player, kind: Order, is_enhanced: bool) -> None:
    order = game.order
    order.player, order.kind, order.is_enhanced, order.is_begun = player, kind, is_enhanced, False
    order.may_raise, order.has_extra, order.purchases, order.discount = True, is_enhanced, 0, 0
    match kind:
        case Order.BUILD:
            build_order(game, player)
        case Order.PRAY:
            pray_order(game, player)
        case Order.MUSTER:
            muster_order(game, player)
        case Order.MARCH:
            march_order(game, player)
    order.player = None
    if kind == Order.MARCH and is_enhanced:
        swap_governor(game, player)
    if order.is_begun or game.planning.idle_orders_count:
        react(game, player, COMPLETED[kind])


def grant_orders(gain: Gain, game: Outremer, effect: Effect) -> None:
    while effect.amount:
        effect.amount -= 1
        f.say("{} is granted a {} order.", effect.player, gain)
        carry_out(game, effect.player, GRANTED[gain], False)


@take_effect.case
def build(gain: Gain, game: Outremer, effect: Effect) -> None:
    grant_orders(gain, game, effect)


@take_effect.case
def pray(gain: Gain, game: Outremer, effect: Effect) -> None:
    grant_orders(gain, game, effect)


@take_effect.case
def muster(gain: Gain, game: Outremer, effect: Effect) -> None:
    grant_orders(gain, game, effect)


@take_effect.case
def march(gain: Gain, game: Outremer, effect: Effect) -> None:
    grant_orders(gain, game, effect)
