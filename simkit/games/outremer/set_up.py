"""Setting up (OU-1 to OU-20, OU-G1)."""

from typing import Annotated

from simkit.kernel import (
    Int16,
    Record,
    Settled,
    TraitPlan,
    fresh,
    note,
    roll_member,
    rule,
    seat_traits,
)

from .components import SEATS, Rules
from .flow import run_on
from .founding import found, keep_bull
from .ledger import Ledger
from .piles import draw_secretly, hide, refill
from .pray import set_turn_order
from .starters import deal_starters
from .state import ASPECT_DEALS, NONE, SARACENS, Source, State, push
from .vocabulary import DECKS, GOODS, MARKETS, ORDERS, Aspect, Deck, Group, Step

EXPERT_DRAW = 2


class _BySeat(Record):
    values: Annotated[list[Int16], SEATS]


@rule
def set_up(state: State, rules: Rules, ledger: Ledger) -> None:
    _set_up_board(state, rules)
    push(state, Step.EVENT, 0)
    realms = fresh(_BySeat).values
    state.free_realms = _realms_in_play(rules)
    _settle(state, rules, rules.traits.state, Source.STATES, realms)
    _deal_starts(state, rules)
    if rules.expert.governors:
        _shuffle_in_starting_governors(state, rules)
    for seat in range(rules.players - 1, -1, -1):
        _deal_cards(state, rules, ledger, seat)
    for deck in range(MARKETS):
        refill(state, rules, ledger, deck)
    set_turn_order(state, rules)
    for seat in range(rules.players - 1, -1, -1):
        if realms[seat] == NONE:
            push(state, Step.STATE, seat)
        else:
            found(state, rules, ledger, seat, realms[seat])
    run_on(state, rules, ledger)


@rule
def _set_up_board(state: State, rules: Rules) -> None:
    """Every city starts Saracen, and a capital is then cleared for its player."""
    state.round, state.event, state.raid_colour = 1, NONE, NONE
    state.events_left = (1 << rules.events_count) - 1
    state.held[SARACENS] = (1 << rules.cities_count) - 1
    for city in range(rules.cities_count):
        place, site = state.cities[city], rules.cities[city]
        place.owner, place.units, place.governor = SARACENS, site.saracens, NONE
        place.good, place.level, place.wall = site.good, 1, site.wall
    for good in range(GOODS):
        state.raid_tokens[good] = rules.saracens.tokens[good]
    for order in range(ORDERS):
        state.stacks[order].outer = NONE
    for deck in range(DECKS):
        if deck != Deck.STARTING_TACTICS:
            state.piles[deck].unseen = rules.decks[deck]


@rule
def _realms_in_play(rules: Rules) -> int:
    realms = 0
    if rules.traits.state.mode == Settled.FIXED:
        for seat in range(rules.players):
            realms |= 1 << rules.traits.state.fixed[seat]
        return realms
    for realm in range(rules.states_count):
        if rules.states[realm].plays_from <= rules.players:
            realms |= 1 << realm
    return realms


@rule
def _settle(state: State, rules: Rules, plan: TraitPlan, source: int, realms: list[int]) -> None:
    """A state for each seat, or `NONE` where the rules decide. Only those in play are dealt."""
    left = state.free_realms
    for seat in range(rules.players):
        realms[seat] = NONE
        if plan.mode == Settled.DEALT:
            realms[seat] = roll_member(state, source, left)
            left ^= 1 << realms[seat]
    if plan.mode == Settled.FIXED:
        seat_traits(state, plan, source, rules.players, realms)


@rule
def _deal_starts(state: State, rules: Rules) -> None:
    _deal_aspect(state, rules, Aspect.CAPITAL, rules.traits.capital)
    _deal_aspect(state, rules, Aspect.GOOD, rules.traits.good)
    _deal_aspect(state, rules, Aspect.UNITS, rules.traits.starting_units)
    _deal_aspect(state, rules, Aspect.COINS, rules.traits.starting_coins)
    _deal_aspect(state, rules, Aspect.SAINTHOOD, rules.traits.sainthood_start)


@rule
def _deal_aspect(state: State, rules: Rules, aspect: int, plan: TraitPlan) -> None:
    realms = fresh(_BySeat).values
    _settle(state, rules, plan, ASPECT_DEALS + aspect, realms)
    for seat in range(rules.players):
        state.players[seat].start[aspect] = realms[seat]


@rule
def _shuffle_in_starting_governors(state: State, rules: Rules) -> None:
    for realm in range(rules.states_count):
        if state.free_realms >> realm & 1:
            state.piles[Deck.GOVERNORS].unseen |= 1 << rules.states[realm].governor


@rule
def _deal_cards(state: State, rules: Rules, ledger: Ledger, seat: int) -> None:
    player = state.players[seat]
    player.realm, player.capital, player.reserve = NONE, NONE, rules.units
    deal_starters(rules, player)
    for target in range(len(player.spy_on)):
        player.spy_on[target] = NONE
    _deal_bulls(state, rules, ledger, seat)
    if rules.expert.governors:
        for _ in range(EXPERT_DRAW):
            note(ledger.governor_offered, seat, draw_secretly(state, seat, Deck.GOVERNORS))
        push(state, Step.KEEP, seat, Group.GOVERNORS)


@rule
def _deal_bulls(state: State, rules: Rules, ledger: Ledger, seat: int) -> None:
    """A seat whose bull is fixed draws none, even under the expert option."""
    is_fixed = rules.traits.bull.mode == Settled.FIXED
    if is_fixed:
        first = rules.traits.bull.fixed[seat]
        hide(state.players[seat], Deck.BULLS, first)
    else:
        first = draw_secretly(state, seat, Deck.BULLS)
    ledger.players[seat].bull = first
    note(ledger.bull_drawn, seat, first)
    if rules.expert.bulls and not is_fixed:
        note(ledger.bull_drawn, seat, draw_secretly(state, seat, Deck.BULLS))
        push(state, Step.KEEP, seat, Group.BULLS)
    else:
        keep_bull(state, ledger, seat, first)
