"""The pray order, the sainthood track and its bonuses (OU-22, OU-63 to OU-68, OU-72, OU-G15)."""

from simkit.kernel import Moves, has, note, offer, rule, take_next

from .components import Rules
from .ledger import Ledger
from .paying import charge_in, most_payable
from .piles import draw_secretly
from .state import NONE, State, push
from .vocabulary import BY_ORDER, Act, Boost, Gain, Good, Group, Step


@rule
def offer_prayers(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    most = min(rules.pray.most_candles, most_payable(state, rules, seat, Good.CANDLE))
    for candles in range(most + 1):
        offer(moves, Act.ADVANCE, candles)


@rule
def pray(state: State, rules: Rules, ledger: Ledger, candles: int) -> None:
    seat = take_next(state.pending)[1]
    if state.order.enhanced:
        push(state, Step.OFFER_RESCRIPT, seat)
        if rules.pray.enhanced_bishop_actions:
            push(state, Gain.BISHOP_ACTION, seat, rules.pray.enhanced_bishop_actions, BY_ORDER)
    steps = rules.pray.steps + state.boosts[Boost.STEPS] + candles
    advance(state, rules, ledger, seat, steps, BY_ORDER)
    charge_in(state, seat, Good.CANDLE, candles)


@rule
def advance(state: State, rules: Rules, ledger: Ledger, seat: int, steps: int, origin: int) -> None:
    """Move the marker, round the end if need be, and queue the bonuses in track order."""
    track, player = rules.sainthood, state.players[seat]
    occupied = occupied_spaces(state, rules, seat)
    space, passed = player.space, 0
    ledger.players[seat].sainthood_steps += steps
    while steps > 0 or has(occupied, space):
        ledger.players[seat].loops += space == track.length
        space = space % track.length + 1
        passed += 1
        steps -= not (track.jumps_are_free and has(occupied, space))
    player.space = space
    set_turn_order(state, rules)
    for _ in range(passed):
        if track.jumped_spaces_pay or not has(occupied, space):
            if has(track.bishops, space):
                push(state, Gain.BISHOP_ACTION, seat, 1, origin)
            elif has(track.rescripts, space):
                push(state, Gain.RESCRIPT, seat, 1, origin)
        space = space - 1 if space > 1 else track.length


@rule
def occupied_spaces(state: State, rules: Rules, seat: int) -> int:
    """By the markers of the seat's rivals."""
    occupied = 0
    for rival in range(rules.players):
        if rival != seat:
            occupied |= 1 << state.players[rival].space
    return occupied


@rule
def turn_position(state: State, rules: Rules, seat: int) -> int:
    """From 0, for the marker furthest along. Seats that have no marker yet keep their order."""
    ahead, space = 0, state.players[seat].space
    for rival in range(rules.players):
        ahead += state.players[rival].space + (rival < seat) > space
    return ahead


@rule
def set_turn_order(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        state.turn_order[turn_position(state, rules, seat)] = seat


@rule
def draw_rescripts(state: State, ledger: Ledger, seat: int, deck: int, amount: int) -> None:
    for _ in range(amount):
        card = draw_secretly(state, seat, deck)
        if card != NONE:
            note(ledger.rescript_drawn, seat, card)
    push(state, Step.DISCARD, seat, Group.RESCRIPTS)
