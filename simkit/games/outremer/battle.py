"""A battle's opening and its manoeuvres (OU-86 to OU-101, OU-G21, OU-G23, OU-G24)."""

from simkit.kernel import (
    Moves,
    bit_count,
    note,
    offer,
    pop_lowest,
    roll_member,
    rule,
    take_next,
    take_one,
    unpack,
)

from .cities import spare_units
from .components import FIRST_STARTER, Rules, Tactic
from .fights import add_units, destroy, has_stopped, marker, refuges, side_of, units_of, withdraw
from .gains import announce, give
from .ledger import Foe, Ledger
from .piles import show_tactic, tactics_of
from .state import ATTACKER, DEFENDER, NONE, SARACENS, Source, State, push
from .vocabulary import BY_ORDER, Act, Deed, Gain, Moment, Origin, Stage, Step

_FAR = 127


@rule
def foe(state: State) -> int:
    return Foe.SARACENS if state.fight.sides[DEFENDER].owner == SARACENS else Foe.PLAYER


@rule
def open_battle(state: State, rules: Rules, ledger: Ledger, attacker: int) -> None:
    fight, defenders = state.fight, state.fight.sides[DEFENDER]
    fight.stage = Stage.MANOEUVRES
    ledger.players[attacker].attacks[foe(state)] += 1
    note(ledger.battle_opened, attacker, foe(state), marker(state, rules))
    push(state, Step.MANOEUVRE, attacker)
    if defenders.owner == SARACENS:
        defenders.commander = _closest_rival(state, rules, attacker)
        push(state, Step.SARACEN_HAND, defenders.commander)
    else:
        ledger.players[defenders.owner].defences += 1
        push(state, Step.WINDOW, defenders.owner, Moment.BATTLE)
        announce(state, defenders.owner, Deed.DEFEND, BY_ORDER)
    push(state, Step.WINDOW, attacker, Moment.BATTLE)
    announce(state, attacker, Deed.ATTACK, BY_ORDER)
    fight.sides[ATTACKER].shown_to = 1 << attacker
    defenders.shown_to = 1 << defenders.commander


@rule
def _closest_rival(state: State, rules: Rules, attacker: int) -> int:
    closest, least = NONE, _FAR + 1
    for position in range(rules.players):
        seat = state.turn_order[position]
        distance, cities = _FAR, state.held[seat]
        while cities:
            city, cities = pop_lowest(cities)
            distance = min(distance, rules.distances[state.fight.city][city])
        if seat != attacker and distance < least:
            closest, least = seat, distance
    return closest


@rule
def draw_saracen_hand(state: State, rules: Rules) -> None:
    """Fill it from the whole deck, to as many cards as a player holds."""
    side, deck = state.fight.sides[DEFENDER], (1 << rules.saracen_tactics_count) - 1
    side.saracen_hand = side.played
    for _ in range(rules.starting_tactics_count - bit_count(side.played)):
        side.saracen_hand |= 1 << roll_member(
            state, Source.SARACEN_TACTICS, deck & ~side.saracen_hand
        )


@rule
def active_side(manoeuvre: int) -> int:
    return DEFENDER if manoeuvre % 2 == 0 else ATTACKER


@rule
def begin_manoeuvre(state: State) -> None:
    active = active_side(state.fight.count)
    seat = state.fight.sides[active].commander
    push(state, Step.MANOEUVRE, seat)
    push(state, Step.COVER, seat)
    push(state, Step.CANCEL, state.fight.sides[1 - active].commander)
    push(state, Step.PLAY_TACTIC, seat)


@rule
def playable(state: State, side: int) -> int:
    cards = state.fight.sides[side]
    hand = cards.saracen_hand if cards.owner == SARACENS else tactics_of(state.players[cards.owner])
    return hand & ~cards.played & ~cards.covers


@rule
def tactic(state: State, rules: Rules, side: int, card: int) -> Tactic:
    if state.fight.sides[side].owner == SARACENS:
        return rules.saracen_cards[card]
    return rules.cards[card]


@rule
def _play(state: State, rules: Rules, ledger: Ledger, seat: int, card: int) -> None:
    side = state.fight.sides[side_of(state, seat)]
    side.played |= 1 << card
    state.fight.manoeuvres[state.fight.count].card = card
    if side.owner == SARACENS:
        note(ledger.saracen_tactic_played, seat, card)
        return
    show_tactic(state, rules, seat, card)
    if card < FIRST_STARTER:
        note(ledger.tactic_played, seat, card)
    else:
        note(ledger.starting_tactic_played, seat, card - FIRST_STARTER)


@rule
def draw_cover(state: State, side: int) -> None:
    state.fight.sides[side].covers |= 1 << roll_member(state, Source.COVERS, playable(state, side))


@rule
def cover(state: State, rules: Rules, seat: int) -> None:
    """A random card hides the cancelled half, and the other half takes effect."""
    fight, side = state.fight, side_of(state, seat)
    draw_cover(state, side)
    fight.sides[side].cover_count += 1
    manoeuvre = fight.manoeuvres[fight.count]
    fight.count += 1
    half = tactic(state, rules, side, manoeuvre.card).halves[manoeuvre.half]
    give(state, seat, half.at_once, Origin.TACTICS)


@rule
def strike(state: State, ledger: Ledger, kind: int, seat: int, amount: int) -> None:
    """Strength, destroy or rout. After stage 3 the winner's last unit is safe (OU-G22)."""
    side = side_of(state, seat)
    if has_stopped(state):
        return
    if kind == Gain.DESTROY:
        spared = state.fight.stage == Stage.DECIDED and state.fight.winner != side
        destroy(state, ledger, 1 - side, min(amount, units_of(state, 1 - side) - spared))
    elif kind == Gain.ROUT:
        routed = min(amount, units_of(state, 1 - side))
        push(state, Step.WITHDRAW, state.fight.sides[1 - side].commander, routed, 1 - side)
    else:
        state.fight.card_strength += amount if side == ATTACKER else -amount


@rule
def _recruitable(state: State, side: int, most: int) -> int:
    owner = state.fight.sides[side].owner
    return most if owner == SARACENS else min(most, state.players[owner].reserve)


@rule
def can_join(state: State, rules: Rules, kind: int, seat: int) -> bool:
    """Whether a side has any unit to move in, or to recruit."""
    side = side_of(state, seat)
    if has_stopped(state):
        return False
    if kind == Gain.MOVE_IN:
        return spare_units(state, refuges(state, rules, side)) > 0
    return _recruitable(state, side, 1) > 0


@rule
def offer_joining(
    state: State, rules: Rules, kind: int, seat: int, most: int, moves: Moves
) -> None:
    side = side_of(state, seat)
    if kind == Gain.REINFORCE:
        for units in range(_recruitable(state, side, most)):
            offer(moves, Act.REINFORCE, units + 1)
    else:
        cities = refuges(state, rules, side)
        while cities:
            city, cities = pop_lowest(cities)
            if state.cities[city].units > 1:
                offer(moves, Act.MOVE_IN, city)
    offer(moves, Act.PASS)


@rule
def apply_battle(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    act, first, _, _ = unpack(action)
    if act == Act.MOVE_IN:
        _, chooser, _ = take_one(state.pending)
        withdraw(state, side_of(state, chooser), -1, first)
        return
    _, seat, amount, side = take_next(state.pending)
    if act == Act.PLAY_TACTIC:
        _play(state, rules, ledger, seat, first)
    elif act == Act.CANCEL:
        state.fight.manoeuvres[state.fight.count].half = 1 - first
    elif act == Act.WITHDRAW:
        withdraw(state, side, amount, first)
    else:
        add_units(state, side_of(state, seat), first)
        if state.fight.sides[side_of(state, seat)].owner != SARACENS:
            state.players[seat].reserve -= first
            ledger.players[seat].units_recruited += first
