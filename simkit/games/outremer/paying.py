"""Paying in goods, coins, rescripts and discounts (OU-25, OU-26, OU-69, OU-G14, OU-G18, OU-G30).

What is bought arrives first and `order.owed` is settled next, before anything else can happen.
"""

from simkit.kernel import (
    Moves,
    bit_count,
    note,
    offer,
    offer_each,
    rule,
    take_next,
    unpack,
    upcoming,
)

from .components import ByGood, Rules
from .ledger import Ledger
from .piles import discard_rescript, rescript_count, rescripts_of
from .state import Player, State, push
from .vocabulary import GOODS, Act, Step


@rule
def in_kind(rules: Rules, player: Player, good: int) -> int:
    """The ready goods of a type, with the rescripts that can stand for them."""
    rescripts = bit_count(rescripts_of(player) & rules.rescripts_of_good[good])
    return player.goods[good] - player.spent[good] + rescripts


@rule
def substitutes(state: State, rules: Rules, seat: int, discountable: bool) -> int:
    """The goods of any type that coins and the discount can replace."""
    return state.players[seat].coins // rules.coins_per_good + discountable * state.order.discount


@rule
def most_payable(state: State, rules: Rules, seat: int, good: int) -> int:
    return in_kind(rules, state.players[seat], good) + substitutes(state, rules, seat, True)


@rule
def lacking(rules: Rules, player: Player, cost: ByGood) -> int:
    short = 0
    for good in range(GOODS):
        short += max(cost[good] - in_kind(rules, player, good), 0)
    return short


@rule
def can_pay_unseen(state: State, rules: Rules, seat: int, deck: int, discountable: bool) -> bool:
    """At worst the whole of the deck's highest cost is in the good that the player most lacks."""
    fewest = in_kind(rules, state.players[seat], 0)
    for good in range(1, GOODS):
        fewest = min(fewest, in_kind(rules, state.players[seat], good))
    return fewest + substitutes(state, rules, seat, discountable) >= rules.highest_costs[deck]


@rule
def charge(state: State, seat: int, cost: ByGood) -> None:
    for good in range(GOODS):
        state.order.owed[good] = cost[good]
    push(state, Step.PAY, seat)


@rule
def charge_in(state: State, seat: int, good: int, amount: int) -> None:
    state.order.owed[good], state.order.discountable = amount, True
    push(state, Step.PAY, seat)


@rule
def has_ways_to_pay(state: State, seat: int) -> bool:
    """As far as rivals can tell. With only goods and coins there is nothing to choose."""
    order = state.order
    if order.owed[0] + order.owed[1] + order.owed[2] + order.owed[3] == 0:
        return False
    return rescript_count(state.players[seat]) > 0 or (order.discountable and order.discount > 0)


@rule
def offer_payments(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    """Rescripts and discounts go one at a time, and then goods and coins pay the rest."""
    player, order, in_coins = state.players[seat], state.order, 0
    to_spare = substitutes(state, rules, seat, order.discountable)
    to_spare -= lacking(rules, player, order.owed)
    for good in range(GOODS):
        if order.owed[good] == 0:
            continue
        in_coins += max(order.owed[good] - player.goods[good] + player.spent[good], 0)
        offer_each(moves, Act.PAY_RESCRIPT, rescripts_of(player) & rules.rescripts_of_good[good])
        is_needed = order.owed[good] > in_kind(rules, player, good)
        if order.discountable and order.discount > 0 and (is_needed or to_spare > 0):
            offer(moves, Act.DISCOUNT, good)
    if in_coins * rules.coins_per_good <= player.coins:
        offer(moves, Act.PAY)


@rule
def apply_payment(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    act, first, _, _ = unpack(action)
    seat, order = upcoming(state.pending).seat, state.order
    if act == Act.PAY:
        take_next(state.pending)
        pay_the_rest(state, rules, ledger, seat)
    elif act == Act.DISCOUNT:
        order.owed[first] -= 1
        order.discount -= 1
        ledger.players[seat].discounts += 1
    else:
        order.owed[rules.rescripts[first].good] -= 1
        discard_rescript(state, rules, seat, first)
        note(ledger.rescript_spent, seat, first)


@rule
def pay_the_rest(state: State, rules: Rules, ledger: Ledger, seat: int) -> None:
    player, owed = state.players[seat], state.order.owed
    for good in range(GOODS):
        turned = min(owed[good], player.goods[good] - player.spent[good])
        coins = (owed[good] - turned) * rules.coins_per_good
        player.spent[good] += turned
        player.coins -= coins
        owed[good] = 0
        ledger.players[seat].goods_spent[good] += turned
        ledger.players[seat].coins_for[good] += coins
