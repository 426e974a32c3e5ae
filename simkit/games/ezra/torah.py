"""The blue action: Scribes, scrolls, heroes and the tent (EZ-63 to EZ-72, EZ-117, EZ-118)."""

from typing import Annotated

from simkit.kernel import NO_ROW, Int32, Moves, Record, fresh, has, note, offer, rule, unpack

from .components import ROW_STARTS, ROWS, TOP_ROW, Rules
from .gains import (
    gain,
    gain_some,
    move_workers,
    pay,
    pay_owner,
    receive,
    spend_banners,
    trigger_scrolls,
)
from .holdings import banners_for
from .ledger import Ledger
from .state import NEUTRAL, NONE, Player, State
from .tracks import advance_tent
from .vocabulary import BASICS, Act, Colour, Gain, Good, Job, Origin, Trigger

ROUTES = 1 << TOP_ROW
"""A route has a bit for each step down, set where it bears right."""
_BITS_PER_OWNER = 2


class _Bills(Record):
    of_route: Annotated[list[Int32], ROUTES]


@rule
def width(row: int) -> int:
    return ROW_STARTS[row + 1] - ROW_STARTS[row]


@rule
def affords_row(rules: Rules, player: Player, row: int, banners: int) -> bool:
    cost = rules.scribe_rows[row]
    has_money = cost.silver <= player.goods[Good.SILVER] and cost.gold <= player.goods[Good.GOLD]
    return has_money and cost.banners <= banners


@rule
def link_owner(state: State, row: int, column: int, route: int, step: int) -> int:
    """Whose Scribe a route meets so many steps down, from 1. `NONE` where it meets none."""
    for taken in range(step):
        column -= 0 if has(route, taken) else 1
    if 0 <= column < width(row - step):
        return state.scribes[ROW_STARTS[row - step] + column]
    return NONE


@rule
def _bill(state: State, row: int, column: int, route: int) -> tuple[int, int]:
    """The fees that a route owes, and a number that says to whom. That is `NONE` if it breaks."""
    fees, owners = 0, 0
    for step in range(1, row + 1):
        owner = link_owner(state, row, column, route, step)
        if owner == NONE:
            return 0, NONE
        if owner != state.seat:
            fees, owners = fees + 1, owners + (1 << _BITS_PER_OWNER * owner)
    return fees, owners


@rule
def offer_blue(state: State, rules: Rules, moves: Moves) -> None:
    player, banners = state.players[state.seat], banners_for(state, Colour.BLUE)
    if not state.turn.scribe_placed and player.workers[Job.FREE]:
        for row in range(ROWS):
            for column in range(width(row) if affords_row(rules, player, row, banners) else 0):
                if has(state.open_places, ROW_STARTS[row] + column):
                    _offer_routes(state, rules, row, column, moves)
    for option in range(0 if state.turn.tent_moved else rules.tent_moves_count):
        move = rules.tent_moves[option]
        if move.banners <= banners and not move.costs_basic:
            offer(moves, Act.TENT, option)
        elif move.banners <= banners:
            for basic in range(BASICS):
                if player.goods[basic]:
                    offer(moves, Act.TENT, option, basic)


@rule
def _offer_routes(state: State, rules: Rules, row: int, column: int, moves: Moves) -> None:
    """Routes that pay the same owners are one move."""
    spare = state.players[state.seat].goods[Good.SILVER] - rules.scribe_rows[row].silver
    bills = fresh(_Bills).of_route
    for route in range(1 << row):
        fees, bills[route] = _bill(state, row, column, route)
        is_new = bills[route] != NONE
        for earlier in range(route):
            is_new = is_new and bills[earlier] != bills[route]
        if is_new and fees * rules.link_fee <= spare:
            offer(moves, Act.SCRIBE, row, column, route)


@rule
def apply_blue(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    act, first, second, route = unpack(action)
    if act == Act.SCRIBE:
        _pay_for_scribe(state, rules, ledger, first, second, route)
        _place_scribe(state, rules, ledger, first, second)
        return
    move = rules.tent_moves[first]
    state.turn.tent_moved = True
    spend_banners(state, ledger, move.banners)
    if move.costs_basic:
        pay(state, ledger, state.seat, second, 1)
    advance_tent(state, rules, ledger, state.seat, move.spaces)


@rule
def _pay_for_scribe(
    state: State, rules: Rules, ledger: Ledger, row: int, column: int, route: int
) -> None:
    seat, cost = state.seat, rules.scribe_rows[row]
    spend_banners(state, ledger, cost.banners)
    pay(state, ledger, seat, Good.SILVER, cost.silver)
    pay(state, ledger, seat, Good.GOLD, cost.gold)
    for step in range(1, row + 1):
        owner = link_owner(state, row, column, route, step)
        if owner != seat:
            pay_owner(state, ledger, seat, owner, rules.link_fee)
            ledger.players[seat].link_fees_paid += rules.link_fee
            if owner != NEUTRAL:
                ledger.players[owner].link_fees_received += rules.link_fee


@rule
def _place_scribe(state: State, rules: Rules, ledger: Ledger, row: int, column: int) -> None:
    seat, player, place = state.seat, state.players[state.seat], ROW_STARTS[row] + column
    if state.scribes[place] == NEUTRAL:
        _push_white_scribe(state, row, column)
    seat_scribe(state, seat, row, column)
    state.turn.scribe_placed = True
    move_workers(player, Job.FREE, Job.SCRIBE, 1)
    player.scribes[row] += 1
    receive(state, ledger, seat, Good.FOOD, state.row_food[row])
    state.row_food[row] = 0
    note(ledger.scroll_taken, seat, state.scrolls[place], row + 1)
    trigger_scrolls(state, rules, ledger, seat, Trigger.SCRIBE)
    gain_scroll(state, rules, ledger, seat, state.scrolls[place])


@rule
def seat_scribe(state: State, owner: int, row: int, column: int) -> None:
    """A Scribe opens the two scrolls above it. A white one leaves its own scroll open too."""
    place = ROW_STARTS[row] + column
    state.scribes[place] = owner
    if owner != NEUTRAL:
        state.open_places &= ~(1 << place)
    if row < TOP_ROW:
        for above in range(ROW_STARTS[row + 1] + column, ROW_STARTS[row + 1] + column + 2):
            if state.scribes[above] == NONE:
                state.open_places |= 1 << above


@rule
def _push_white_scribe(state: State, row: int, column: int) -> None:
    """To the next empty scroll up its edge, or out of the game if that is in the top row."""
    for above in range(row + 1, TOP_ROW):
        edge = width(above) - 1 if column else 0
        if state.scribes[ROW_STARTS[above] + edge] == NONE:
            seat_scribe(state, NEUTRAL, above, edge)
            return


@rule
def gain_scroll(state: State, rules: Rules, ledger: Ledger, seat: int, row: int) -> None:
    """A scroll that the seat was granted is not gained a second time."""
    player, scroll = state.players[seat], rules.scrolls[row]
    if has(player.scrolls, row):
        return
    player.scrolls |= 1 << row
    player.powers[scroll.power] = max(player.powers[scroll.power], scroll.amount)
    for index in range(scroll.exempts_count):
        player.exempt_jobs |= 1 << scroll.exempts[index]
    gain(state, ledger, seat, scroll.when_taken, Origin.SCROLLS)
    if scroll.hero != NO_ROW:
        _gain_hero(state, rules, ledger, seat, scroll.hero)


@rule
def _gain_hero(state: State, rules: Rules, ledger: Ledger, seat: int, row: int) -> None:
    """One more reward for each round. The banner already counts in this turn (EZ-R21)."""
    hero = rules.heroes[row]
    gain(state, ledger, seat, hero.round_1, Origin.SCROLLS)
    if state.round >= 1:
        gain(state, ledger, seat, hero.round_2, Origin.SCROLLS)
    if state.round >= 2:
        gain(state, ledger, seat, hero.round_3, Origin.SCROLLS)
    state.players[seat].permanent[hero.banner] += 1
    gain_some(state, ledger, seat, Gain.RED_BANNER + hero.banner, 1, Origin.SCROLLS)
