"""The game as it will stand after what is already due. Only the features use this.

A bot compares positions that stop at different points: before a disaster or after it, or with a
card's reward still waiting behind its price. Counting ahead makes them alike. Where a player will
choose, this guesses the usual choice.
"""

from simkit.kernel import Int32, Record, has, rule

from .census import STOCK, Census, Holdings, count_holdings, find_leaders
from .components import Rules
from .seen import Features, Owed
from .state import State
from .vocabulary import COLOURS, RESOURCES, Banner, Gain, Place, Step


class Forecast(Record):
    census: Census
    points: Int32
    unrest: Int32
    """These two are the seat's own."""


@rule
def forecast(state: State, rules: Rules, seat: int, ahead: Forecast, seen: Features) -> None:
    """Also fills what the seat is owed, and its damaged cards."""
    player, census, owed = state.players[seat], ahead.census, seen.owed
    count_holdings(state, rules, census)
    ahead.points, ahead.unrest = player.vp, player.unrest
    for index in range(state.pending.count - 1, -1, -1):
        step = state.pending.waiting[index]
        if step.seat != seat:
            _harm(census.seats[step.seat], step.kind, step.amount, step.detail)
        elif step.kind == Step.INSTANT:
            instant = rules.cards[step.detail].instant
            for place in range(instant.count):
                part = instant.parts[place]
                _own_effect(rules, seat, part.kind, part.amount, 0, ahead, owed)
        else:
            _own_effect(rules, seat, step.kind, step.amount, step.detail, ahead, owed)
    owed.repairs = min(owed.repairs, player.damaged)
    if owed.repairs:
        _repair(state, seat, census.seats[seat], owed.repairs)
    for colour in range(RESOURCES):
        if state.tracks[colour] == rules.last_spaces[colour]:
            _strike(state, rules, seat, colour, census, seen)
    seen.tableau.damaged = player.damaged + owed.losses - owed.ruins - owed.repairs
    find_leaders(rules, census)


@rule
def _own_effect(
    rules: Rules, seat: int, kind: int, amount: int, colour: int, ahead: Forecast, owed: Owed
) -> None:
    held = ahead.census.seats[seat]
    if kind <= Gain.KNOWLEDGE or kind == Gain.ANY or kind == Gain.PAY:
        change = -min(amount, held.of[STOCK]) if kind == Gain.PAY else amount
        held.of[STOCK] += change
        owed.resources += change
    elif kind == Gain.VP:
        ahead.points += amount
    elif kind == Gain.LESS_UNREST:
        ahead.unrest = max(ahead.unrest - amount, 0)
    elif kind == Gain.MORE_UNREST:
        owed.losses += _raise_unrest(rules, held, amount, ahead)
    elif kind == Gain.RIVALS_RETURN or kind == Gain.RIVALS_DAMAGE:
        harm = Gain.PAY if kind == Gain.RIVALS_RETURN else Gain.DAMAGE
        for rival in range(rules.players):
            _harm(ahead.census.seats[rival], harm, 0 if rival == seat else amount, 0)
    elif kind == Gain.REPAIR:
        owed.repairs += amount
    elif kind == Gain.COPY:
        owed.copy = 1
    else:
        lost = _harm(held, kind, amount, colour)
        owed.losses += lost
        owed.ruins += lost if kind == Step.RUIN or kind == Gain.RETIRE else 0


@rule
def _raise_unrest(rules: Rules, held: Holdings, amount: int, ahead: Forecast) -> int:
    """Gives the cards that a Civil War would damage."""
    lost = 0
    ahead.unrest += amount
    if ahead.unrest >= rules.unrest.last_space:
        ahead.unrest = 0
        for colour in range(COLOURS):
            lost += _harm(held, Step.CIVIL_WAR, rules.unrest.civil_war_damage, colour)
    return lost


@rule
def _harm(held: Holdings, kind: int, amount: int, colour: int) -> int:
    """Gives the cards lost. An entry of the queue that does no harm changes nothing."""
    if kind == Step.STRIKE or kind == Step.CIVIL_WAR:
        lost = min(amount, held.of[colour])
        held.of[colour] -= lost
        return lost
    if kind == Gain.PAY:
        held.of[STOCK] = max(held.of[STOCK] - amount, 0)
    takes_any = kind == Step.RUIN or kind == Gain.RETIRE or kind == Gain.DAMAGE
    return _lose_spares(held, amount) if takes_any else 0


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
