"""Instant and production effects (NE-34, NE-35, NE-70 to NE-76)."""

from simkit.kernel import Amounts, Moves, fresh, interrupt, note, offer, rule, total

from .census import STOCK, Census, take_census, times_met
from .components import Rules
from .gains import add_points, pay, receive
from .ledger import Ledger
from .moves import offer_card
from .state import PRODUCED, State, in_order, pick_place
from .tableau import damageable, is_used, make_obsolete, mark_used, source_of
from .unrest import lower_unrest, raise_unrest
from .vocabulary import RESOURCES, Act, Gain, Origin, Phase, Step


@rule
def trigger(
    state: State,
    rules: Rules,
    ledger: Ledger,
    seat: int,
    card: int,
    effects: Amounts,
    condition: int,
) -> None:
    """Put a card's effects at the head of the queue, in the order written."""
    census = fresh(Census)
    take_census(state, rules, census)
    times = times_met(census, seat, condition)
    for index in range(effects.count - 1 if times else -1, -1, -1):
        part = effects.parts[index]
        interrupt(state.pending, part.kind, seat, part.amount * times, card)
        note(ledger.effect, seat, part.kind, part.amount * times)


@rule
def resolve(
    state: State, rules: Rules, ledger: Ledger, kind: int, seat: int, amount: int, card: int
) -> None:
    """An entry of the queue that leaves nothing to choose. Without a target, it does nothing."""
    if kind <= Gain.KNOWLEDGE:
        receive(state, ledger, seat, kind, amount)
    elif kind == Gain.VP:
        add_points(state, ledger, seat, amount, Origin.CARD_EFFECTS)
    elif kind == Gain.LESS_UNREST:
        lower_unrest(state, ledger, seat, amount)
    elif kind == Gain.MORE_UNREST:
        raise_unrest(state, rules, ledger, seat, amount)
    elif kind == Gain.RIVALS_RETURN:
        _hit_rivals(state, rules, seat, Gain.PAY, amount)
    elif kind == Gain.RIVALS_DAMAGE:
        _hit_rivals(state, rules, seat, Gain.DAMAGE, amount)
    elif kind == Gain.PAY:
        for resource in range(RESOURCES):
            pay(state, ledger, seat, resource, state.players[seat].resources[resource])
    elif kind >= Step.OBSOLESCENCE:
        _after_playing(state, rules, ledger, kind, seat, card)


@rule
def _after_playing(
    state: State, rules: Rules, ledger: Ledger, kind: int, seat: int, card: int
) -> None:
    printed = rules.cards[card]
    if kind == Step.INSTANT:
        trigger(state, rules, ledger, seat, card, printed.instant, printed.instant_condition)
        return
    for index in range(printed.makes_obsolete_count):
        make_obsolete(state, rules, ledger, seat, printed.makes_obsolete[index])


@rule
def _hit_rivals(state: State, rules: Rules, seat: int, kind: int, amount: int) -> None:
    for place in range(rules.players - 1, -1, -1):
        rival = in_order(state, rules, place)
        if rival != seat:
            interrupt(state.pending, kind, rival, amount)


@rule
def next_producer(state: State, rules: Rules, start: int) -> int:
    """From a place in the mover's working cards, that of the next which can produce now."""
    seat, census = state.seat, fresh(Census)
    working = state.players[seat].working
    for index in range(start, working.size):
        card = working.cards[index]
        if rules.cards[card].production.count and not is_used(state, seat, card, PRODUCED):
            take_census(state, rules, census)
            times = times_met(census, seat, rules.cards[card].production_condition)
            if times and _has_input(state, rules, census, rules.cards[card].production, times):
                return index
    return working.size


@rule
def _has_input(state: State, rules: Rules, census: Census, effects: Amounts, times: int) -> bool:
    """A swap needs its whole input (NE-G15)."""
    player = state.players[state.seat]
    resources, to_damage, to_retire = census.seats[state.seat].of[STOCK], 0, 0
    for index in range(effects.count):
        kind, amount = effects.parts[index].kind, effects.parts[index].amount * times
        resources -= amount if kind == Gain.PAY else 0
        to_damage += amount if kind == Gain.DAMAGE else 0
        to_retire += amount if kind == Gain.RETIRE else 0
    has_cards = to_retire <= total(player.counts)
    return resources >= 0 and has_cards and to_damage + to_retire <= damageable(rules, player)


@rule
def can_produce(state: State, rules: Rules) -> bool:
    return next_producer(state, rules, 0) < state.players[state.seat].working.size


@rule
def offer_production(state: State, rules: Rules, moves: Moves) -> None:
    working, index = state.players[state.seat].working, next_producer(state, rules, 0)
    while index < working.size:
        offer_card(moves, Act.PRODUCE, working.cards[index])
        index = next_producer(state, rules, index + 1)
    offer(moves, Act.END_PRODUCTION)


@rule
def produce(state: State, rules: Rules, ledger: Ledger, card: int) -> None:
    mark_used(state, state.seat, card, PRODUCED)
    note(ledger.card_produced, state.seat, source_of(state.players[state.seat], card))
    effects, condition = rules.cards[card].production, rules.cards[card].production_condition
    trigger(state, rules, ledger, state.seat, card, effects, condition)


@rule
def end_production(state: State, rules: Rules) -> None:
    place = pick_place(state, rules, state.seat) + 1
    if place < rules.players:
        state.seat = in_order(state, rules, place)
    else:
        state.phase = Phase.CLEANUP
