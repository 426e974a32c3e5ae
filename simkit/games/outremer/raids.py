"""The event phase (OU-28 to OU-41, OU-G2 to OU-G6)."""

from simkit.kernel import NO_SEAT, draw_from, note, pop_lowest, roll_member, rule

from .cities import adjacent, change_hands
from .components import Rules
from .fights import begin_fight, end_fight, marker, saracen_strength, symbols_uncovered
from .gains import announce, give
from .ledger import Ledger
from .state import DEFENDER, NONE, SARACENS, Source, State, push
from .vocabulary import Deed, Moment, Origin, Phase, Stage, Step


@rule
def reveal_event(state: State, rules: Rules, ledger: Ledger) -> None:
    state.phase = Phase.EVENT
    state.event = roll_member(state, Source.EVENTS, state.events_left)
    state.events_left ^= 1 << state.event
    note(ledger.event_revealed, NO_SEAT, state.event)
    event = rules.events[state.event]
    for boost in range(len(state.boosts)):
        state.boosts[boost] = event.all_round[boost]
    push(state, Step.PLANNING, 0)
    push(state, Step.RAID_TOKEN, 0)
    if state.raid_colour != NONE:
        push(state, Step.RAIDS, 0)
    for position in range(rules.players - 1, -1, -1):
        give(state, state.turn_order[position], event.at_once, Origin.EVENTS)


@rule
def turn_up_token(state: State, rules: Rules) -> None:
    state.tokens_discarded, state.raid_colour = state.tokens_turned, NONE
    if state.tokens_turned < rules.saracens.track_count:
        state.raid_colour = draw_from(state, Source.RAID_TOKENS, state.raid_tokens)
        state.tokens_turned += 1


@rule
def begin_raids(state: State, rules: Rules) -> None:
    for city in range(rules.cities_count):
        place = state.cities[city]
        if place.good == state.raid_colour:
            if place.owner == SARACENS:
                place.units += rules.saracens.reinforcement
            else:
                state.to_raid |= 1 << city
    for position in range(rules.players - 1, -1, -1):
        push(state, Step.NEXT_RAID, state.turn_order[position])


@rule
def _sent_by(state: State, rules: Rules, sender: int) -> int:
    return min(rules.saracens.sent[symbols_uncovered(state, rules)], state.cities[sender].units - 1)


@rule
def face_raid(state: State, rules: Rules, ledger: Ledger, city: int) -> None:
    """Raiders are only counted here. They leave home if they take the city."""
    seat, raiders = state.cities[city].owner, 0
    state.to_raid ^= 1 << city
    senders = adjacent(state, rules, SARACENS, city)
    while senders:
        sender, senders = pop_lowest(senders)
        raiders += _sent_by(state, rules, sender)
    if raiders == 0:
        return
    begin_fight(state, Stage.RAID, SARACENS, city)
    state.fight.attackers, state.fight.attack_bonus = raiders, saracen_strength(state, rules)
    ledger.players[seat].raids += 1
    push(state, Step.RAID_OUTCOME, seat)
    push(state, Step.WINDOW, seat, Moment.RAID)
    announce(state, seat, Deed.RAIDED, Origin.EVENTS)


@rule
def raid_outcome(state: State, rules: Rules, ledger: Ledger, seat: int) -> None:
    margin, event, city = -marker(state, rules), rules.events[state.event], state.fight.city
    note(ledger.city_raided, seat, city, margin)
    push(state, Step.RAID_ENDS, seat, int(margin <= 0))
    if margin <= 0:
        push(state, Step.WITHDRAW, seat, state.cities[city].units, DEFENDER)
    elif margin <= event.narrow_up_to:
        give(state, seat, event.narrow, Origin.EVENTS)
    else:
        give(state, seat, event.wide, Origin.EVENTS)


@rule
def end_raid(state: State, rules: Rules, ledger: Ledger, seat: int, is_captured: bool) -> None:
    city = state.fight.city
    if is_captured:
        senders = adjacent(state, rules, SARACENS, city)
        while senders:
            sender, senders = pop_lowest(senders)
            state.cities[sender].units -= _sent_by(state, rules, sender)
        change_hands(state, rules, city, SARACENS, state.fight.attackers)
        ledger.players[seat].cities_lost_to_raids += 1
        note(ledger.city_captured, seat, city)
    end_fight(state)
