"""The order phase (OU-51 to OU-53): whose order comes next, and what it lets them do."""

from simkit.kernel import Moves, rule, unpack, upcoming

from .build import offer_building, upgrade
from .components import Rules
from .gains import announce
from .ledger import Ledger
from .march import march, offer_marches
from .muster import offer_mustering, recruit
from .planning import stack_token
from .pray import offer_prayers, pray
from .shopping import buy_building, buy_tactic, use_purchase
from .state import NONE, Stack, State, push
from .vocabulary import BY_ORDER, ORDER_PHASE_OPENS, ORDERS, Act, Boost, Moment, Order, Phase, Step


@rule
def begin_order_phase(state: State, rules: Rules) -> None:
    state.phase = Phase.ORDERS
    push(state, Step.NEXT_ORDER, 0)
    for position in range(rules.players - 1, -1, -1):
        push(state, Step.WINDOW, state.turn_order[position], ORDER_PHASE_OPENS)


@rule
def next_order(state: State, rules: Rules) -> None:
    for order in range(ORDERS):
        if state.stacks[order].height:
            seat = _lift_token(state.stacks[order], rules.planning.top_first)
            player = state.players[seat]
            push(state, Step.NEXT_ORDER, 0)
            push(state, Step.BEGIN_ORDER, seat, order, player.enhanced >> order & 1)
            push(state, Step.WINDOW, seat, Moment.ORDER)
            player.tokens_in ^= 1 << order
            player.enhanced &= ~(1 << order)
            state.turns += 1
            return
    _carry_enhanced_tokens(state)
    state.phase = Phase.INCOME
    push(state, Step.INCOME, 0)


@rule
def _lift_token(stack: Stack, from_top: bool) -> int:
    stack.height -= 1
    first = stack.height if from_top else 0
    seat = stack.seats[first]
    for index in range(first, stack.height):
        stack.seats[index] = stack.seats[index + 1]
    stack.seats[stack.height] = 0
    return seat


@rule
def _carry_enhanced_tokens(state: State) -> None:
    for order in range(ORDERS):
        seat, state.stacks[order].outer = state.stacks[order].outer, NONE
        if seat != NONE:
            stack_token(state, seat, order)
            state.players[seat].tokens_out ^= 1 << order
            state.players[seat].enhanced |= 1 << order


@rule
def begin_order(state: State, rules: Rules, seat: int, kind: int, enhanced: bool) -> None:
    """Of a token, or a basic one that a card grants."""
    order = state.order
    order.kind, order.enhanced, order.begun = kind, enhanced, False
    order.may_raise, order.extra_purchase, order.purchases, order.discount = True, enhanced, 0, 0
    if kind == Order.BUILD:
        order.purchases = 1
        order.discount = enhanced * rules.build.discount + state.boosts[Boost.BUILD_DISCOUNT]
    elif kind == Order.MUSTER:
        order.purchases = rules.muster.tactics
        order.discount = enhanced * rules.muster.discount + state.boosts[Boost.MUSTER_DISCOUNT]
    push(state, Step.ORDER_ENDS, seat)
    if kind == Order.MARCH and enhanced:
        push(state, Step.SWAP_GOVERNOR, seat)
    push(state, Step.ORDER, seat)


@rule
def end_order(state: State, rules: Rules, seat: int) -> None:
    if state.order.begun or rules.planning.idle_orders_count:
        announce(state, seat, state.order.kind, BY_ORDER)


@rule
def has_parts_left(state: State) -> bool:
    return state.order.may_raise or state.order.purchases > 0 or state.order.extra_purchase


@rule
def offer_order(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    if state.order.kind == Order.BUILD:
        offer_building(state, rules, seat, moves)
    elif state.order.kind == Order.PRAY:
        offer_prayers(state, rules, seat, moves)
    elif state.order.kind == Order.MUSTER:
        offer_mustering(state, rules, seat, moves)
    else:
        offer_marches(state, rules, seat, moves)


@rule
def apply_order(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    act, first, second, _ = unpack(action)
    seat = upcoming(state.pending).seat
    state.order.begun |= upcoming(state.pending).kind == Step.ORDER
    if act == Act.UPGRADE:
        upgrade(state, rules, ledger, first)
    elif act == Act.CONSTRUCT:
        buy_building(state, rules, ledger, seat, first)
    elif act == Act.BUY_TACTIC:
        buy_tactic(state, rules, ledger, seat, first)
    elif act == Act.BUY_UNSEEN:
        use_purchase(state.order, first)
        push(state, Step.UNSEEN_CARD, seat, first)
    elif act == Act.ADVANCE:
        pray(state, rules, ledger, first)
    elif act == Act.RECRUIT:
        recruit(state, rules, seat, first)
    else:
        march(state, rules, first, second)
