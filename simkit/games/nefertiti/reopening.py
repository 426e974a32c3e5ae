"""After a closing: the Reserve slides, and the closed market opens (NF-40 to NF-52)."""

from simkit.kernel import NO_SEAT, draw_from, interrupt, note, roll, rule

from .ledger import Ledger
from .scoring import record_closing
from .state import EMPTY, SLOTS, Market, Rules, Source, State, Step


@rule
def finish_closing(state: State, rules: Rules, ledger: Ledger) -> None:
    index = state.closing.market
    market, board = state.markets[index], rules.markets[index]
    note(ledger.resolved, NO_SEAT, market.stall, state.closing.gifts_sold)
    record_closing(state, rules, ledger)
    market.stall = board.right if market.stall == board.left else board.left
    market.is_open = False
    market.times_resolved += 1
    state.markets_open -= 1
    state.closing.market, state.closing.top_bid_open = EMPTY, False
    if not state.akhenaton_seen:
        opening, state.closed_market = state.closed_market, index
        _slide_gifts(state.markets[opening])
        interrupt(state.pending, Step.REFILL, state.seat, opening)


@rule
def _slide_gifts(market: Market) -> None:
    """The leftmost lower gift fills an empty upper slot, and the others slide left in order."""
    filled = 0
    for slot in range(SLOTS):
        card = market.slots[slot]
        if card != EMPTY:
            market.slots[slot] = EMPTY
            market.slots[filled] = card
            filled += 1


@rule
def refill(state: State, rules: Rules, ledger: Ledger, index: int) -> None:
    """Open a market, unless Akhenaton is drawn for it: then it stays closed for good."""
    market = state.markets[index]
    for slot in range(SLOTS):
        if market.slots[slot] != EMPTY:
            continue
        if _draws_akhenaton(state, rules):
            state.akhenaton_seen, ledger.akhenaton_turn = True, state.turns + 1
            return
        market.slots[slot] = draw_from(state, Source.PILE, state.pile)
        state.pile_size -= 1
        note(ledger.card_offered, NO_SEAT, market.slots[slot])
    if not market.has_seal and state.seal_supply > 0:
        market.has_seal = True
        state.seal_supply -= 1
    market.is_open = True
    state.markets_open += 1


@rule
def _draws_akhenaton(state: State, rules: Rules) -> bool:
    """Once only the bottom packet is left, he is as likely to be on top as any of its gifts."""
    if state.pile_size > rules.bottom_packet:
        return False
    return roll(state, Source.AKHENATON, state.pile_size + 1) == 0
