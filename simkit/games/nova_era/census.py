"""Who has how many of what: the counts that conditions, objectives and majorities read."""

from typing import Annotated

from simkit.kernel import NO_ROW, Int32, Record, rule, total

from .components import SEATS, Card, Rules
from .state import NONE, State
from .vocabulary import COLOURS, Condition, Place

STOCK = COLOURS
"""After the active cards of each colour, a census counts resources."""


class Holdings(Record):
    of: Annotated[list[Int32], STOCK + 1]


class Census(Record):
    seats: Annotated[list[Holdings], SEATS]
    leaders: Annotated[list[Int32], STOCK + 1]
    """The seat with strictly the most of each, and at least one (NE-77, NE-G19)."""


@rule
def take_census(state: State, rules: Rules, census: Census) -> None:
    count_holdings(state, rules, census)
    find_leaders(rules, census)


@rule
def count_holdings(state: State, rules: Rules, census: Census) -> None:
    for seat in range(rules.players):
        player, held = state.players[seat], census.seats[seat].of
        for colour in range(COLOURS):
            held[colour] = player.counts[colour]
        held[STOCK] = total(player.resources)


@rule
def find_leaders(rules: Rules, census: Census) -> None:
    for subject in range(STOCK + 1):
        leader, most = NONE, 0
        for seat in range(rules.players):
            held = census.seats[seat].of[subject]
            leader = seat if held > most else NONE if held == most else leader
            most = max(most, held)
        census.leaders[subject] = leader


@rule
def times_met(census: Census, seat: int, condition: int) -> int:
    if condition == Condition.ALWAYS:
        return 1
    if condition >= Condition.PER_GREEN:
        return census.seats[seat].of[condition - Condition.PER_GREEN]
    return 1 if census.leaders[condition - Condition.MOST_GREEN] == seat else 0


@rule
def is_active_for(state: State, seat: int, card: int) -> bool:
    spot = state.spots[card]
    return spot.place == Place.ACTIVE and spot.seat == seat


@rule
def objective_points(state: State, census: Census, seat: int, card: Card) -> int:
    """What a personality would score for a seat (NE-84, NE-85)."""
    for colour in range(COLOURS):
        if census.seats[seat].of[colour] < card.objective_needs[colour]:
            return 0
    if card.objective_card != NO_ROW and not is_active_for(state, seat, card.objective_card):
        return 0
    return card.objective_vp * times_met(census, seat, card.objective_condition)
