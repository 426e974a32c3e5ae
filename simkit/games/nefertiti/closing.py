"""Resolving a closed market, a servant at a time (NF-28 to NF-39)."""

from simkit.kernel import Moves, bit_count, interrupt, note, offer, offer_if, rule, total

from .collection import discard, take_from_market
from .ledger import Ending, Ledger
from .money import lesser_share, pay, withdraw
from .reopening import finish_closing
from .stalls import square_of
from .state import EMPTY, FIRST_LOWER, SLOTS, UPPER, Act, Market, Rules, State, Step, Symbol

UPPER_BIT = 1 << UPPER


@rule
def close_market(state: State, ledger: Ledger, seat: int, index: int) -> None:
    market, closing = state.markets[index], state.closing
    closing.market, closing.top_bid_open, closing.gifts_sold = index, True, 0
    interrupt(state.pending, Step.NEXT_SERVANT, seat)
    ledger.players[seat].closings_caused += 1
    ledger.ending = Ending.LAST_MARKET_CLOSED_BY_A_BID
    note(ledger.closed, seat, market.stall, market.servant_count)


@rule
def call_next_servant(state: State, rules: Rules, ledger: Ledger) -> None:
    market = state.markets[state.closing.market]
    if market.servant_count == 0:
        finish_closing(state, rules, ledger)
        return
    seat, bid = market.servants[0].seat, square_of(rules, market, 0).bid
    interrupt(state.pending, Step.RETURN_SERVANT, seat)
    if not state.closing.top_bid_open:
        interrupt(state.pending, Step.LESSER_BID, seat)
        return
    ledger.players[seat].top_bids += 1
    note(ledger.top_bid, seat, market.stall, bid)
    if state.players[seat].deben >= bid:
        interrupt(state.pending, Step.TOP_BID, seat)
        return
    state.closing.top_bid_open = rules.promote_after_default
    state.players[seat].defaults += 1
    ledger.players[seat].defaults += 1
    _demand_cards(state, seat, rules.default_penalty)


@rule
def return_servant(state: State, seat: int) -> None:
    market = state.markets[state.closing.market]
    state.players[seat].servants += 1
    market.occupied &= ~(1 << market.servants[0].place)
    market.servant_count -= 1
    for rank in range(market.servant_count):
        market.servants[rank] = market.servants[rank + 1]
    last = market.servants[market.servant_count]
    last.seat, last.place = 0, 0
    interrupt(state.pending, Step.NEXT_SERVANT, seat)


@rule
def lower_gifts_due(symbol: int, with_upper: bool) -> int:
    """How many lower gifts the top servant takes (NF-30 to NF-33)."""
    if symbol == Symbol.SINGLE:
        return 0 if with_upper else 1
    return (0 if with_upper else 2) + (symbol == Symbol.EXTRA)


@rule
def filled_slots(market: Market) -> int:
    """A bit for each slot that holds a gift."""
    filled = 0
    for slot in range(SLOTS):
        filled |= (market.slots[slot] != EMPTY) << slot
    return filled


@rule
def offer_top_choices(state: State, rules: Rules, moves: Moves) -> None:
    """Each choice is a set of slots. With too few lower gifts, it is those that there are (G-7)."""
    market = state.markets[state.closing.market]
    symbol, filled = square_of(rules, market, 0).symbol, filled_slots(market)
    for slots in range(1, 1 << SLOTS):
        due = lower_gifts_due(symbol, slots & UPPER_BIT != 0)
        available = bit_count(filled >> FIRST_LOWER)
        right_number = bit_count(slots >> FIRST_LOWER) == min(due, available)
        offer_if(moves, right_number & (slots & filled == slots), Act.TAKE_GIFTS, slots)


@rule
def buy(state: State, rules: Rules, ledger: Ledger, seat: int, slots: int) -> None:
    """Pay the bid of the servant being resolved, and take the gifts in a set of slots."""
    market = state.markets[state.closing.market]
    bid = square_of(rules, market, 0).bid
    pay(state, ledger, seat, market, bid)
    state.closing.top_bid_open = False
    for slot in range(SLOTS):
        if slots >> slot & 1:
            take_from_market(state, rules, ledger, seat, market, slot, bid)
            state.closing.gifts_sold += 1


@rule
def offer_lesser_choices(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    market = state.markets[state.closing.market]
    offer(moves, Act.TAKE_MONEY)
    if state.players[seat].deben >= square_of(rules, market, 0).bid:
        for slot in range(SLOTS):
            offer_if(moves, market.slots[slot] != EMPTY, Act.BUY, slot)


@rule
def take_money(state: State, rules: Rules, ledger: Ledger, seat: int) -> None:
    market = state.markets[state.closing.market]
    taken = withdraw(state, seat, market, lesser_share(rules, market.reserve))
    ledger.players[seat].deben_taken += taken


@rule
def offer_own_cards(state: State, rules: Rules, seat: int, kind: int, moves: Moves) -> None:
    for card in range(rules.cards_count):
        if state.players[seat].cards[card]:
            offer(moves, kind, card)


@rule
def lose_card(state: State, rules: Rules, seat: int, card: int, owed: int) -> None:
    discard(state, rules, seat, card)
    _demand_cards(state, seat, owed - 1)


@rule
def _demand_cards(state: State, seat: int, owed: int) -> None:
    if owed > 0 and total(state.players[seat].cards) > 0:
        interrupt(state.pending, Step.DEFAULT, seat, owed)
