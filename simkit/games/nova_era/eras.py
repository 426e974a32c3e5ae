"""Cleanup, and the passage from one era to the next (NE-36, NE-37, NE-86 to NE-92)."""

from simkit.kernel import note, rule

from .components import Rules
from .decks import clear_table, deal_era, deck_number, put_in_hand
from .ledger import Ledger
from .scoring import record_end, record_round, score_era
from .state import NONE, State, in_order, round_in_era
from .tableau import recount, refresh_abilities, send_to_past
from .vocabulary import Back, Banner, DieColour, Phase, Place, Reset


@rule
def clean_up(state: State, rules: Rules, ledger: Ledger) -> None:
    record_round(state, rules, ledger)
    if round_in_era(state, rules) + 1 < rules.rounds_per_era:
        _next_round(state, rules, rules.order.passes_each_round)
    elif state.era + 1 < rules.eras:
        state.phase = Phase.NEW_ERA
    else:
        score_era(state, rules, ledger)
        record_end(state, rules, ledger)
        state.phase = Phase.OVER


@rule
def _next_round(state: State, rules: Rules, seats_passed: int) -> None:
    state.round += 1
    state.phase, state.first = Phase.OPENING, (state.first + seats_passed) % rules.players
    for seat in range(rules.players):
        refresh_abilities(state, state.players[seat])


@rule
def begin_new_era(state: State, rules: Rules, ledger: Ledger) -> None:
    """The old era's scoring and the new one's deal are one step, since nobody chooses between."""
    score_era(state, rules, ledger)
    clear_table(state, rules)
    state.era += 1
    for place in range(rules.players):
        _take_evolutions(state, rules, ledger, in_order(state, rules, place))
    _box_evolutions(state, rules)
    for seat in range(rules.players):
        _retire_personalities(state, rules, seat)
    if rules.dark_age.resets != Reset.NEVER:
        state.tracks[DieColour.BLACK] = 0
    deal_era(state, rules)
    _next_round(state, rules, rules.order.passes_each_era)


@rule
def _take_evolutions(state: State, rules: Rules, ledger: Ledger, seat: int) -> None:
    tableau = state.players[seat].tableau
    for index in range(tableau.size):
        if state.spots[tableau.cards[index]].place != Place.ACTIVE:
            continue
        parent = rules.cards[tableau.cards[index]]
        for link in range(parent.evolves_into_count):
            card = parent.evolves_into[link]
            in_deck = rules.cards[card].deck == Back.EVOLUTIONS
            in_deck = in_deck and rules.cards[card].era == state.era + 1
            if in_deck and state.spots[card].place == Place.UNSEEN:
                put_in_hand(state, seat, card)
                ledger.players[seat].evolutions_taken += 1
                note(ledger.card_offered, seat, card)


@rule
def _box_evolutions(state: State, rules: Rules) -> None:
    deck = rules.decks[deck_number(Back.EVOLUTIONS, state.era)]
    for number in range(deck.size):
        spot = state.spots[deck.cards[number]]
        if spot.place == Place.UNSEEN:
            spot.place = Place.BOX


@rule
def _retire_personalities(state: State, rules: Rules, seat: int) -> None:
    player = state.players[seat]
    player.token.holder, player.token.target = NONE, NONE
    for index in range(player.tableau.size - 1, -1, -1):
        if state.spots[player.tableau.cards[index]].colour == Banner.NONE:
            send_to_past(state, rules, player.tableau.cards[index])
    recount(state, rules, seat)
