"""Setting up (NE-1 to NE-11), and granting a card."""

from simkit.kernel import Grant, Settled, TraitPlan, queue, rule

from .components import Rules
from .decks import (
    START_DECK,
    deal_era,
    deck_number,
    draw_number,
    drop_start_card,
    start_card_holder,
    take_lowest,
    turn_up,
    unseen_in,
)
from .flow import run_on
from .gains import receive
from .ledger import Ledger
from .piles import add, remove
from .state import NONE, Column, State
from .vocabulary import DIE_COLOURS, RESOURCES, Back, Phase, Place, Step


@rule
def set_up(state: State, rules: Rules, ledger: Ledger) -> None:
    """The first player is called seat 1."""
    for colour in range(DIE_COLOURS):
        state.bag[colour] = rules.dice.bag[colour]
    deal_era(state, rules)
    _deal_hands(state, rules, ledger)
    surplus = rules.start.cards_dealt - rules.start.cards_kept
    for seat in range(rules.players):
        token = state.players[seat].token
        token.holder, token.target = NONE, NONE
        for resource in range(RESOURCES):
            receive(state, ledger, seat, resource, rules.start.resources)
        if surplus:
            queue(state.pending, Step.KEEP, seat, surplus)
    run_on(state, rules, ledger)


@rule
def _deal_hands(state: State, rules: Rules, ledger: Ledger) -> None:
    """Cards that a trait fixes are handed out before any is drawn."""
    first, second = rules.traits.first_card, rules.traits.second_card
    for seat in range(rules.players):
        ledger.players[seat].first_card = _deal_fixed(state, seat, first)
        ledger.players[seat].second_card = _deal_fixed(state, seat, second)
    for seat in range(rules.players):
        if first.mode != Settled.FIXED:
            ledger.players[seat].first_card = _deal_start_card(state, rules, seat)
        if second.mode != Settled.FIXED:
            ledger.players[seat].second_card = _deal_start_card(state, rules, seat)
    for seat in range(rules.players):
        for _ in range(rules.start.cards_dealt - state.players[seat].start_size):
            _deal_start_card(state, rules, seat)


@rule
def _deal_fixed(state: State, seat: int, plan: TraitPlan) -> int:
    if plan.mode == Settled.FIXED:
        state.players[seat].start_cards |= 1 << plan.fixed[seat]
        state.players[seat].start_size += 1
    return plan.fixed[seat]


@rule
def _deal_start_card(state: State, rules: Rules, seat: int) -> int:
    """Gives its place in the deck, or `NONE` if the deck has run out."""
    left = unseen_in(state, rules.decks[START_DECK])
    for holder in range(rules.players):
        left &= ~state.players[holder].start_cards
    if not left:
        return NONE
    number = draw_number(state, rules, START_DECK, left)
    state.players[seat].start_cards |= 1 << number
    state.players[seat].start_size += 1
    return number


@rule
def grant(state: State, rules: Rules, ledger: Ledger, granted: Grant) -> None:
    """Set the card aside for the seat. If it has been dealt, its deck gives another instead."""
    card, spot = granted.item.row, state.spots[granted.item.row]
    place, holder = spot.place, start_card_holder(state, rules, card)
    spot.place, spot.seat = Place.PROMISED, granted.seat
    state.promises += 1
    if place == Place.DISPLAY:
        for index in range(rules.table.columns):
            _replace_in_column(state, rules, state.display[index], card)
    elif place == Place.OFFER:
        remove(state.offer, card)
        spare = turn_up(state, rules, deck_number(Back.PERSONALITIES, 0), Place.OFFER)
        if spare != NONE:
            add(state.offer, spare)
    elif holder != NONE:
        _replace_in_hand(state, rules, ledger, holder, rules.cards[card].number)
    state.phase = Phase.OPENING
    run_on(state, rules, ledger)


@rule
def _replace_in_column(state: State, rules: Rules, column: Column, card: int) -> None:
    for level in range(column.height):
        if column.cards[level] == card:
            spare = turn_up(state, rules, deck_number(Back.TECHNOLOGIES, 0), Place.DISPLAY)
            column.cards[level] = column.cards[column.height - 1] if spare == NONE else spare
            if spare == NONE:
                take_lowest(column)
            return


@rule
def _replace_in_hand(state: State, rules: Rules, ledger: Ledger, seat: int, number: int) -> None:
    drop_start_card(state.players[seat], number)
    spare, record = _deal_start_card(state, rules, seat), ledger.players[seat]
    if spare != NONE and record.first_card == number:
        record.first_card = spare
    if spare != NONE and record.second_card == number:
        record.second_card = spare
