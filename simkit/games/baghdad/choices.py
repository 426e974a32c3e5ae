"""Bonus actions (BG-81 to BG-85), and the good of a player's choice."""

from simkit.kernel import Moves, offer, rule, take_one

from .components import START, Rules
from .gains import gain_coins, lose_favour, owe, pay_coins, receive
from .holdings import boat_price, can_buy_boat
from .ledger import Ledger
from .state import Player, State
from .vocabulary import Act, Gain, Origin, Tally, Use


@rule
def offer_goods(rules: Rules, moves: Moves) -> None:
    for good in range(rules.goods):
        offer(moves, Act.GOOD, good)


@rule
def offer_bonus_actions(rules: Rules, player: Player, moves: Moves) -> None:
    if can_buy_boat(rules, player):
        offer(moves, Act.BUY_BOAT)
    if player.stock[Gain.FAVOUR] > 0:
        offer(moves, Act.FAVOUR_FOR_COIN)
        offer(moves, Act.FAVOUR_FOR_GOOD)
        offer(moves, Act.FAVOUR_FOR_WILD)


@rule
def apply_choice(state: State, rules: Rules, ledger: Ledger, act: int, good: int) -> None:
    if act == Act.GOOD:
        take_one(state.pending)
        receive(state, ledger, good, 1)
    elif act == Act.BUY_BOAT:
        _buy_boat(state, rules, ledger)
    else:
        _spend_favour(state, rules, ledger, act)


@rule
def _buy_boat(state: State, rules: Rules, ledger: Ledger) -> None:
    player = state.players[state.seat]
    pay_coins(state, ledger, boat_price(rules, player), Use.BOATS)
    player.boats[player.counts[Tally.RIVER_BOATS]] = START
    player.counts[Tally.RIVER_BOATS] += 1


@rule
def _spend_favour(state: State, rules: Rules, ledger: Ledger, act: int) -> None:
    ledger.players[state.seat].favour_trades[act - Act.FAVOUR_FOR_COIN] += 1
    if act == Act.FAVOUR_FOR_COIN:
        lose_favour(state, rules, ledger, rules.rates.coin)
        gain_coins(state, ledger, 1, Origin.FAVOUR)
    elif act == Act.FAVOUR_FOR_GOOD:
        lose_favour(state, rules, ledger, rules.rates.good)
        owe(state, Gain.GOOD, 1)
    else:
        lose_favour(state, rules, ledger, rules.rates.wild)
        receive(state, ledger, Gain.WILDS, 1)
