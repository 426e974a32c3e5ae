"""Rough guesses for the features, made only from what the seat that is looking knows."""

from simkit.kernel import bit_count, has, pop_lowest, rule, upcoming

from .battle import active_side, playable, tactic
from .bishops import pieces_in, seniors
from .cities import adjacent, spare_units
from .components import Half, Rules
from .fights import both_stand, marker, refuges, saracen_strength, symbols_uncovered
from .piles import tactics_of
from .state import ATTACKER, DEFENDER, NONE, SARACENS, Bishops, State
from .vocabulary import Boost, Deck, Gain, Stage, Step

SURE = 100


@rule
def clip(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


@rule
def _half_levels(bishops: Bishops, city: int, is_own: bool) -> int:
    """Twice the levels in a city. A level that is not known counts as one and a half."""
    pieces = pieces_in(bishops, city)
    if is_own:
        return 2 * (bit_count(pieces) + bit_count(pieces & seniors(bishops)))
    known = bit_count(pieces) + bit_count(pieces & bishops.known_seniors)
    return 2 * known + bit_count(pieces & ~bishops.revealed)


@rule
def likely_holder(state: State, rules: Rules, viewer: int, city: int) -> tuple[int, int]:
    """Whose holy land a contested city seems to be, and how surely, in tenths."""
    holder, best, second = 0, 0, 0
    for seat in range(rules.players):
        bishops = state.players[seat].bishops
        if has(bishops.cities, city):
            levels = _half_levels(bishops, city, seat == viewer)
            second = max(second, min(levels, best))
            if levels > best:
                holder, best = seat, levels
    return holder, min(5 * (best - second), 10)


@rule
def mean_power(rules: Rules, cards: int) -> int:
    total, count = 0, bit_count(cards)
    while cards:
        card, cards = pop_lowest(cards)
        total += rules.cards[card].power
    return total // max(count, 1)


@rule
def hand_power(state: State, rules: Rules, seat: int, viewer: int) -> int:
    """The mean power of a hand. A rival's secret card counts as the mean of its deck."""
    player = state.players[seat]
    cards = tactics_of(player) if seat == viewer else player.shown_tactics
    total, count, weakest = 0, bit_count(cards), SURE
    while cards:
        card, cards = pop_lowest(cards)
        total += rules.cards[card].power
        weakest = min(weakest, rules.cards[card].power)
    if seat != viewer:
        for deck in (Deck.TACTICS, Deck.GREAT_TACTICS, Deck.STARTING_TACTICS):
            total += player.secret_count[deck] * rules.worths.decks[deck]
            count += player.secret_count[deck]
    elif count > rules.starting_tactics_count:
        total, count = total - weakest, count - 1
    return 10 * total // max(count, 1)


@rule
def chance_of(outlook: int, manoeuvres: int) -> int:
    """That an attacker wins with this expected marker, in tenths. Cards to come blur it."""
    return clip(SURE // 2 + (outlook + 5) * SURE // (10 + 9 * manoeuvres), 0, SURE)


@rule
def raid_margin(state: State, rules: Rules, city: int, reinforced: int) -> int:
    """The city's, if it were raided once the Saracen cities of a colour are reinforced."""
    senders, raiders = adjacent(state, rules, SARACENS, city), 0
    most = rules.saracens.sent[symbols_uncovered(state, rules)]
    while senders:
        sender, senders = pop_lowest(senders)
        added = rules.saracens.reinforcement * (state.cities[sender].good == reinforced)
        raiders += min(most, state.cities[sender].units + added - 1)
    if raiders == 0:
        return SURE
    return (
        state.cities[city].units
        + state.cities[city].wall
        - raiders
        - saracen_strength(state, rules)
    )


@rule
def bishop_actions_within(state: State, rules: Rules, seat: int, candles: int) -> int:
    """Leaving jumps aside."""
    track, steps = rules.sainthood, rules.pray.steps + state.boosts[Boost.STEPS] + candles
    space = state.players[seat].space
    ahead = bit_count(track.bishops >> space + 1 & (1 << steps) - 1)
    return ahead + bit_count(track.bishops & (2 << max(space + steps - track.length, 0)) - 1)


@rule
def _shift(state: State, rules: Rules, side: int, half: Half) -> int:
    if half.moves_in == 0:
        return half.shift
    return half.shift + 10 * min(half.moves_in, spare_units(state, refuges(state, rules, side)))


@rule
def on_the_table(state: State, rules: Rules) -> tuple[int, int]:
    """The shift and worth, to the attacker, of a tactic that is played and not yet resolved."""
    fight = state.fight
    if fight.count == len(fight.manoeuvres) or fight.manoeuvres[fight.count].card == NONE:
        return 0, 0
    side, manoeuvre = active_side(fight.count), fight.manoeuvres[fight.count]
    halves = tactic(state, rules, side, manoeuvre.card).halves
    upper, lower = _shift(state, rules, side, halves[0]), _shift(state, rules, side, halves[1])
    left = int(lower < upper) if manoeuvre.half == NONE else int(manoeuvre.half)
    sign = 1 if side == ATTACKER else -1
    return sign * (lower if left else upper), sign * halves[left].worth


@rule
def _power_to_come(state: State, rules: Rules, side: int, viewer: int) -> int:
    cards = state.fight.sides[side]
    left = rules.battle.manoeuvres - bit_count(cards.played)
    if cards.owner == SARACENS:
        return left * rules.worths.saracen_power
    if cards.owner == viewer and state.fight.stage == Stage.MANOEUVRES:
        return left * mean_power(rules, playable(state, side))
    return left * hand_power(state, rules, cards.owner, viewer) // 10


@rule
def shift_due(state: State, rules: Rules) -> int:
    """From units on their way, and from effects that wait for a choice."""
    shift = 0
    for index in range(state.pending.count):
        step = state.pending.waiting[index]
        sign = 10 if step.seat == state.fight.sides[ATTACKER].commander else -10
        if step.kind == Step.WITHDRAW:
            shift -= sign * step.amount
        elif step.kind == Gain.STRENGTH_PER_HOLY_LAND:
            shift += sign * step.amount * state.players[step.seat].holy_lands
        elif step.kind == Gain.MOVE_IN:
            spare = spare_units(state, refuges(state, rules, ATTACKER if sign > 0 else DEFENDER))
            shift += sign * min(step.amount, spare)
        elif Gain.STRENGTH <= step.kind <= Gain.ROUT or step.kind in (Step.SEND, Gain.REINFORCE):
            shift += sign * step.amount
    return shift


@rule
def battle_outlook(state: State, rules: Rules, viewer: int) -> tuple[int, int]:
    """The marker that the attacker can expect at the end, in tenths, and their chance."""
    fight = state.fight
    if fight.stage == Stage.DECIDED:
        return (30, SURE) if fight.winner == ATTACKER else (-30, 0)
    if fight.stage == Stage.MANOEUVRES and not both_stand(state):
        return (30, SURE) if fight.attackers else (-30, 0)
    outlook = 10 * marker(state, rules) + shift_due(state, rules) + on_the_table(state, rules)[0]
    outlook += _power_to_come(state, rules, ATTACKER, viewer)
    outlook -= _power_to_come(state, rules, DEFENDER, viewer)
    chance = chance_of(outlook, 2 * rules.battle.manoeuvres - fight.count)
    if fight.stage == Stage.GATHERING or fight.count == 0:
        # So few that the defender's first card may remove them all.
        force = fight.attackers + _unsent(state)
        chance = chance * clip(force - 1, 0, 2) // 2 if rules.battle.manoeuvres else chance
    return outlook, chance


@rule
def _unsent(state: State) -> int:
    step = upcoming(state.pending)
    return step.amount if step.kind == Step.SEND else 0
