"""A census of the cards as they will stand after what is already due. Only features use it.

A bot compares positions that stop at different points of a round, some before a disaster and some
after. Counting ahead makes them alike. Where a player will choose, it guesses the usual choice.
"""

from simkit.kernel import has, rule

from .census import STOCK, Census, Holdings, count_holdings, find_leaders
from .components import Rules
from .seen import Features
from .state import State
from .vocabulary import COLOURS, RESOURCES, Banner, Gain, Place, Step


@rule
def forecast(state: State, rules: Rules, seat: int, census: Census, seen: Features) -> None:
    """Also fills what the seat is owed, and its damaged cards."""
    count_holdings(state, rules, census)
    owed, repairs = seen.owed, 0
    for index in range(state.pending.count):
        step = state.pending.waiting[index]
        held, is_own = census.seats[step.seat], step.seat == seat
        if step.kind == Step.STRIKE or step.kind == Step.CIVIL_WAR:
            lost = min(step.amount, held.of[step.detail])
            held.of[step.detail] -= lost
            owed.losses += lost if is_own else 0
        elif step.kind == Step.RUIN or step.kind == Gain.RETIRE or step.kind == Gain.DAMAGE:
            lost = _lose_spares(held, step.amount)
            owed.losses += lost if is_own else 0
            owed.ruins += lost if is_own and step.kind != Gain.DAMAGE else 0
        elif is_own and step.kind == Gain.REPAIR:
            repairs += step.amount
        elif is_own and step.kind == Gain.COPY:
            owed.copy = 1
        elif is_own and (step.kind <= Gain.KNOWLEDGE or Gain.ANY <= step.kind <= Gain.PAY):
            owed.resources += -step.amount if step.kind == Gain.PAY else step.amount
    own = census.seats[seat].of
    own[STOCK] = max(own[STOCK] + owed.resources, 0)
    owed.repairs = min(repairs, state.players[seat].damaged)
    if owed.repairs:
        _repair(state, seat, census.seats[seat], owed.repairs)
    for colour in range(RESOURCES):
        if state.tracks[colour] == rules.last_spaces[colour]:
            _strike(state, rules, seat, colour, census, seen)
    seen.tableau.damaged = state.players[seat].damaged + owed.losses - owed.ruins - owed.repairs
    find_leaders(rules, census)


@rule
def _lose_spares(held: Holdings, cards: int) -> int:
    """From the largest colour. Gives how many there were to lose."""
    for lost in range(cards):
        largest = 0
        for colour in range(1, COLOURS):
            largest = colour if held.of[colour] > held.of[largest] else largest
        if held.of[largest] == 0:
            return lost
        held.of[largest] -= 1
    return cards


@rule
def _repair(state: State, seat: int, held: Holdings, cards: int) -> None:
    """The smallest colours first."""
    tableau, done = state.players[seat].tableau, 0
    for _ in range(cards):
        best, smallest = -1, 0
        for index in range(tableau.size):
            spot = state.spots[tableau.cards[index]]
            is_open = spot.place == Place.DAMAGED and not has(done, index)
            if is_open and spot.colour != Banner.NONE:
                is_better = best < 0 or held.of[spot.colour] < held.of[smallest]
                best, smallest = (index, spot.colour) if is_better else (best, smallest)
        if best >= 0:
            done |= 1 << best
            held.of[smallest] += 1


@rule
def _strike(
    state: State, rules: Rules, seat: int, colour: int, census: Census, seen: Features
) -> None:
    for victim in range(rules.players):
        held, lost, ruined = census.seats[victim], 0, 0
        if has(state.players[victim].immunities, colour):
            continue
        if held.of[colour]:
            held.of[colour] -= 1
            lost = 1
        elif rules.disasters_retire:
            ruined = _lose_spares(held, 1)
        if victim == seat:
            seen.owed.losses += lost + ruined
            seen.owed.ruins += ruined
