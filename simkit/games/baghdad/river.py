"""Moving boats, docking and trading in port (BG-25 to BG-36, BG-88).

Boat moves wait in the queue with the moves left, and as their detail the boats that have halted.
"""

from simkit.kernel import (
    Effect,
    Moves,
    bit_count,
    has,
    note,
    offer,
    pop_lowest,
    rule,
    take_next,
    take_one,
)

from .components import FIRST_PORT, START, Rules
from .gains import flip_students, gain, gain_coins, owe, pay, pay_coins
from .holdings import next_port_slot
from .ledger import Ledger
from .state import NONE, Player, State
from .vocabulary import GOODS, Act, Gain, Icon, Origin, Step, Tally, Use


@rule
def moves_available(player: Player, movement: Effect) -> int:
    """Only in step 3 can students add to them."""
    return movement.amount + (player.students[Icon.BOAT] if movement.kind == Step.BOATS else 0)


@rule
def can_sail(player: Player, movement: Effect, boat: int) -> bool:
    return not (has(movement.detail, boat) or FIRST_PORT <= player.boats[boat] < START)


@rule
def offer_voyages(rules: Rules, player: Player, movement: Effect, moves: Moves) -> None:
    """A boat's whole stretch is one action. Boats that share a space are alike."""
    available, offered = moves_available(player, movement), 0
    for boat in range(player.counts[Tally.RIVER_BOATS]):
        here = player.boats[boat]
        if has(offered, here) or not can_sail(player, movement, boat):
            continue
        offered |= 1 << here
        ahead = rules.downstream[here]
        while ahead:
            there, ahead = pop_lowest(ahead)
            if rules.distances[there] - rules.distances[here] <= available:
                offer(moves, Act.SAIL, boat, there)


@rule
def sail(state: State, rules: Rules, ledger: Ledger, boat: int, there: int) -> None:
    player = state.players[state.seat]
    kind, _, left, halted = take_next(state.pending)
    distance = rules.distances[there] - rules.distances[player.boats[boat]]
    flip_students(state, ledger, Icon.BOAT, max(distance - left, 0))
    ledger.players[state.seat].boat_moves += distance
    bounces = there >= FIRST_PORT and next_port_slot(state, rules, there - FIRST_PORT) == NONE
    player.boats[boat] = START if bounces else there
    owe(state, kind, max(left - distance, 0), halted if bounces else halted | 1 << boat)
    if bounces:
        ledger.players[state.seat].bounces += 1
    elif there >= FIRST_PORT:
        _dock(state, rules, ledger, there - FIRST_PORT)
    else:
        gain(state, ledger, rules.river[there].gives, Origin.RIVER)


@rule
def _dock(state: State, rules: Rules, ledger: Ledger, port: int) -> None:
    """The slot's reward comes before the port action."""
    player, slot = state.players[state.seat], next_port_slot(state, rules, port)
    state.port_slots[slot] = state.seat
    state.docked[port] += 1
    player.counts[Tally.PORT_BOATS] += 1
    player.multipliers[state.layout[port]] += rules.port_slots[slot].points
    note(ledger.docked, state.seat, slot)
    owe(state, Gain.TRADE, 1)
    gain(state, ledger, rules.port_slots[slot].reward, Origin.RIVER)


@rule
def offer_trades(rules: Rules, player: Player, moves: Moves) -> None:
    held = 0
    for good in range(GOODS):
        if player.stock[good]:
            held |= 1 << good
    for sold in range(0 if rules.trade.empty_sale else 1, held + 1):
        if sold & held == sold:
            offer(moves, Act.SELL, sold)
    for extra in range(len(rules.trade.prices)):
        if player.stock[Gain.COINS] >= rules.trade.prices[extra]:
            offer(moves, Act.BUY, extra)


@rule
def sell(state: State, rules: Rules, ledger: Ledger, goods: int) -> None:
    take_one(state.pending)
    gain_coins(state, ledger, bit_count(goods) + rules.trade.sale_bonus, Origin.SALES)
    while goods:
        good, goods = pop_lowest(goods)
        pay(state, ledger, good, 1)
    ledger.players[state.seat].port_actions[0] += 1


@rule
def buy(state: State, rules: Rules, ledger: Ledger, extra: int) -> None:
    """One good, and `extra` more."""
    take_one(state.pending)
    pay_coins(state, ledger, rules.trade.prices[extra], Use.GOODS)
    owe(state, Gain.GOOD, 1 + extra)
    ledger.players[state.seat].port_actions[1 + extra] += 1
