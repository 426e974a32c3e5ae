"""The planning phase (OU-42 to OU-48, OU-G9 to OU-G11)."""

from simkit.kernel import Moves, bit_count, has, note, offer, rule, take_next

from .components import Rules
from .ledger import Ledger
from .state import NONE, State, push
from .vocabulary import BY_ORDER, ORDERS, Act, Gain, Phase, Step


@rule
def begin_planning(state: State, rules: Rules, ledger: Ledger) -> None:
    state.phase = Phase.PLANNING
    ledger.players[state.turn_order[0]].rounds_first += 1
    push(state, Step.ORDER_PHASE, 0)
    for _ in range(rules.planning.orders):
        for position in range(rules.players - 1, -1, -1):
            push(state, Step.PLACE, state.turn_order[position])


@rule
def offer_placements(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    """A player who can afford no placement may make any basic one."""
    player = state.players[seat]
    placed = player.tokens_in | player.tokens_out
    may_enhance = bit_count(player.tokens_out) < rules.planning.enhanced_orders
    for order in range(ORDERS):
        stack = state.stacks[order]
        if not has(placed, order):
            if stack.height * rules.planning.fee <= player.coins:
                offer(moves, Act.BUILD + order)
            if may_enhance and stack.outer == NONE:
                offer(moves, Act.ENHANCED_BUILD + order)
    if moves.count == 0:
        for order in range(ORDERS):
            if not has(placed, order):
                offer(moves, Act.BUILD + order)


@rule
def place(state: State, rules: Rules, ledger: Ledger, act: int) -> None:
    seat, order = take_next(state.pending)[1], act % ORDERS
    note(ledger.order_placed, seat, act, state.round)
    if act >= Act.ENHANCED_BUILD:
        state.stacks[order].outer = seat
        state.players[seat].tokens_out |= 1 << order
        ledger.players[seat].enhanced_orders[order] += 1
        if rules.planning.spies:
            push(state, Gain.SPY, seat, rules.planning.spies, BY_ORDER)
    else:
        _pay_fees(state, rules, ledger, seat, order)
        stack_token(state, seat, order)
        ledger.players[seat].basic_orders[order] += 1


@rule
def _pay_fees(state: State, rules: Rules, ledger: Ledger, seat: int, order: int) -> None:
    player, stack = state.players[seat], state.stacks[order]
    for below in range(stack.height - 1, -1, -1):
        fee, owner = min(rules.planning.fee, player.coins), stack.seats[below]
        player.coins -= fee
        state.players[owner].coins += fee
        ledger.players[seat].fees_paid += fee
        ledger.players[owner].fees_received += fee


@rule
def stack_token(state: State, seat: int, order: int) -> None:
    stack = state.stacks[order]
    stack.seats[stack.height] = seat
    stack.height += 1
    state.players[seat].tokens_in |= 1 << order
