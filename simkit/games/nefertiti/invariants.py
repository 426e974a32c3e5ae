"""What holds in every position (I-1 to I-12). Anything cached is counted again from scratch."""

from simkit.kernel import bit_count, has, rule, total, upcoming

from .closing import filled_slots
from .stalls import is_full, meets_condition, square_of
from .state import EMPTY, FIRST_LOWER, MARKETS, SLOTS, UPPER, Market, Power, Rules, State, Step


@rule
def invariants(state: State, rules: Rules) -> None:
    _check_money_and_seals(state, rules)
    _check_cards(state, rules)
    _check_servants(state, rules)
    _check_characters(state, rules)
    _check_progress(state, rules)
    for index in range(MARKETS):
        _check_market(state, rules, index)
    if state.pending.count == 0 or upcoming(state.pending).kind <= Step.PLACEMENT:
        _check_between_closings(state, rules)


@rule
def _check_money_and_seals(state: State, rules: Rules) -> None:
    deben, seals = 0, state.seal_supply
    for market in state.markets:
        assert market.reserve >= 0, "I-1: a Reserve is in debt"
        assert not market.has_seal or market.slots[UPPER] != EMPTY, "I-2: a seal lies on no gift"
        deben, seals = deben + market.reserve, seals + market.has_seal
    for player in state.players:
        assert player.deben >= 0, "I-1: a purse is in debt"
        assert player.seals >= 0, "I-2: a player owes a seal"
        deben, seals = deben + player.deben, seals + player.seals
    purses = total(rules.purses.four) if rules.players == 4 else total(rules.purses.three)
    assert deben == purses + MARKETS * rules.starting_reserve, "I-1: Deben were made or lost"
    assert seals == rules.seals and state.seal_supply >= 0, "I-2: seals were made or lost"


@rule
def _check_cards(state: State, rules: Rules) -> None:
    for card in range(rules.cards_count):
        found = state.pile[card] + state.discards[card] - has(state.granted_cards, card)
        for player in state.players:
            assert player.cards[card] >= 0, "I-3: a player owes a card"
            found += player.cards[card]
        for market in state.markets:
            for shown in market.slots:
                found += shown == card
        assert found == rules.cards[card].in_play, "I-3: gift cards were made or lost"
    for gift in range(rules.gifts_count):
        holders = 0
        for player in state.players:
            held = 0
            for card in range(rules.cards_count):
                if rules.cards[card].gift == gift:
                    held += player.cards[card] * rules.cards[card].counts_as
            assert held == player.gifts[gift], "I-12: a player's gifts are miscounted"
            holders += held > 0
        assert holders == state.holders[gift], "I-12: a type's holders are miscounted"


@rule
def _check_servants(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        placed = 0
        for market in state.markets:
            for rank in range(market.servant_count):
                placed += market.servants[rank].seat == seat
        in_hand = state.players[seat].servants
        assert in_hand >= 0 and in_hand + placed == rules.servants, "I-4: a servant is astray"


@rule
def _check_characters(state: State, rules: Rules) -> None:
    used = 0
    for row in range(rules.characters_count):
        assert state.characters[row] >= 0, "I-5: a character was recruited twice"
        used += rules.characters[row].in_play - state.characters[row]
    assert used == state.seals_spent <= state.turns + 1, "I-5: characters and seals disagree"
    for player in state.players:
        assert player.prestige >= 0, "I-11: prestige fell"


@rule
def _check_progress(state: State, rules: Rules) -> None:
    assert state.seat == state.turns % rules.players, "I-11: a turn was taken out of order"
    assert state.pile_size == total(state.pile) >= 0, "I-9: the pile is miscounted"
    assert not state.akhenaton_seen or state.pile_size <= rules.bottom_packet, "I-9: too early"
    markets_open, closings = 0, 0
    for market in state.markets:
        markets_open += market.is_open
        closings += market.times_resolved
    assert markets_open == state.markets_open, "I-6: the open markets are miscounted"
    if state.akhenaton_seen:
        assert markets_open <= MARKETS - 2, "I-6: a market opened after Akhenaton"
        refills = closings - (MARKETS - 2 - markets_open)
        drawn = rules.deck_size - (MARKETS - 1) * SLOTS - state.pile_size + 1
        assert refills * SLOTS >= drawn, "I-10: too few closings for the cards drawn"


@rule
def _check_market(state: State, rules: Rules, index: int) -> None:
    market, board = state.markets[index], rules.markets[index]
    shows_right = (state.layout >> index) + market.times_resolved & 1
    assert market.stall == (board.right if shows_right else board.left), "I-8: the wrong stall"
    assert market.is_open or market.servant_count == 0, "I-4: a closed market holds a servant"
    occupied = 0
    for rank in range(market.servant_count):
        occupied |= 1 << market.servants[rank].place
        above = square_of(rules, market, max(rank - 1, 0))
        assert above.bid >= square_of(rules, market, rank).bid, "servants are out of order"
    assert occupied == market.occupied, "I-4: the occupied squares are miscounted"
    assert bit_count(occupied) == market.servant_count, "I-4: a square holds two servants"


@rule
def _check_between_closings(state: State, rules: Rules) -> None:
    assert state.akhenaton_seen or state.markets_open == MARKETS - 1, "I-6: three are open"
    missing = 0
    for market in state.markets:
        if market.is_open:
            assert market.slots[UPPER] != EMPTY, "I-7: an open market has no upper gift"
            missing += SLOTS - FIRST_LOWER - bit_count(filled_slots(market) >> FIRST_LOWER)
            assert not _should_have_closed(rules, market), "I-8: an open stall meets its condition"
    thefts = 0
    for row in range(rules.characters_count):
        if rules.characters[row].power == Power.THIEF:
            thefts += rules.characters[row].in_play - state.characters[row]
            thefts += has(state.granted_characters, row)
    assert missing <= thefts, "I-7: an open market lacks a gift that no Thief took"


@rule
def _should_have_closed(rules: Rules, market: Market) -> bool:
    for rank in range(market.servant_count):
        if meets_condition(rules, market, market.servants[rank].place):
            return True
    return is_full(rules, market)
