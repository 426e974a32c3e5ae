"""Placing a servant (NF-19 to NF-24, NF-26)."""

from simkit.kernel import Moves, interrupt, note, offer, offer_if, roll_die, rule

from .closing import close_market
from .ledger import Ending, Ledger
from .money import withdraw
from .stalls import has_bid, is_full, meets_condition, square_at, square_of
from .state import MARKETS, Act, Condition, Market, Rules, Source, State, Step

DIE_SIDES = 6


@rule
def offer_placements(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    for index in range(MARKETS):
        market = state.markets[index]
        if not market.is_open:
            continue
        if state.players[seat].servants:
            for place in range(rules.stalls[market.stall].size):
                offer_if(moves, not market.occupied >> place & 1, Act.PLACE, index, place)
        elif _has_servant(market, seat):
            offer(moves, Act.FORCE_CLOSE, index)


@rule
def _has_servant(market: Market, seat: int) -> bool:
    for rank in range(market.servant_count):
        if market.servants[rank].seat == seat:
            return True
    return False


@rule
def place_servant(
    state: State, rules: Rules, ledger: Ledger, seat: int, index: int, place: int
) -> None:
    market = state.markets[index]
    stall, square = rules.stalls[market.stall], square_at(rules, market, place)
    bonus = rules.first_servant_bonus * (market.servant_count == 0)
    bonus += rules.coin_square_bonus * square.coin
    ledger.players[seat].deben_bonuses += withdraw(state, seat, market, bonus)
    state.players[seat].servants -= 1
    _join_bidding(rules, market, seat, place)
    note(ledger.placed, seat, stall.squares[place])
    if meets_condition(rules, market, place):
        close_market(state, ledger, seat, index)
    elif is_full(rules, market):
        note(ledger.closed_when_full, seat, market.stall)
        close_market(state, ledger, seat, index)
    elif stall.condition == Condition.DICE:
        interrupt(state.pending, Step.ROLL, seat, index)


@rule
def _join_bidding(rules: Rules, market: Market, seat: int, place: int) -> None:
    """Of equal bids, the earlier ranks higher (G-5)."""
    bid, rank = square_at(rules, market, place).bid, market.servant_count
    while rank > 0 and square_of(rules, market, rank - 1).bid < bid:
        market.servants[rank] = market.servants[rank - 1]
        rank -= 1
    market.servants[rank].seat, market.servants[rank].place = seat, place
    market.servant_count += 1
    market.occupied |= 1 << place


@rule
def roll_for_closing(state: State, rules: Rules, ledger: Ledger, seat: int, index: int) -> None:
    first = roll_die(state, Source.DICE, DIE_SIDES)
    state.last_roll = first + roll_die(state, Source.DICE, DIE_SIDES)
    if has_bid(rules, state.markets[index], state.last_roll):
        close_market(state, ledger, seat, index)


@rule
def force_closing(state: State, ledger: Ledger, seat: int, index: int) -> None:
    close_market(state, ledger, seat, index)
    ledger.players[seat].closings_forced += 1
    ledger.ending = Ending.LAST_MARKET_CLOSED_BY_FORCE
    note(ledger.closed_by_force, seat, state.markets[index].stall)
