"""What raids and battles share: the sides, their strength, and units that fall or withdraw."""

from simkit.kernel import fresh, rule

from .components import Rules
from .ledger import Ledger
from .state import ATTACKER, DEFENDER, NONE, SARACENS, Fight, State
from .vocabulary import Boost, Stage


@rule
def begin_fight(state: State, stage: int, attacker: int, city: int) -> None:
    fight = state.fight
    fight.stage, fight.city = stage, city
    for side in range(len(fight.sides)):
        owner = attacker if side == ATTACKER else state.cities[city].owner
        fight.sides[side].owner = owner
        fight.sides[side].commander = NONE if owner == SARACENS else owner
    for index in range(len(fight.manoeuvres)):
        fight.manoeuvres[index].card, fight.manoeuvres[index].half = NONE, NONE


@rule
def end_fight(state: State) -> None:
    state.fight = fresh(Fight)


@rule
def side_of(state: State, seat: int) -> int:
    """The side that a seat chooses for."""
    return ATTACKER if state.fight.sides[ATTACKER].commander == seat else DEFENDER


@rule
def symbols_uncovered(state: State, rules: Rules) -> int:
    return state.tokens_turned if rules.saracens.symbols_count_early else state.tokens_discarded


@rule
def saracen_strength(state: State, rules: Rules) -> int:
    return rules.saracens.strength[symbols_uncovered(state, rules)]


@rule
def defence(state: State, rules: Rules, city: int) -> int:
    """A city's strength (OU-35, OU-88)."""
    place = state.cities[city]
    bonus = saracen_strength(state, rules) if place.owner == SARACENS else state.boosts[Boost.WALLS]
    return place.units + place.wall + bonus


@rule
def marker(state: State, rules: Rules) -> int:
    """The attacker's lead. It is worked out afresh, so it follows every unit (OU-89, OU-101)."""
    fight = state.fight
    attack = fight.attackers + fight.attack_bonus + fight.card_strength
    return attack - defence(state, rules, fight.city)


@rule
def units_of(state: State, side: int) -> int:
    return state.fight.attackers if side == ATTACKER else state.cities[state.fight.city].units


@rule
def both_stand(state: State) -> bool:
    return state.fight.attackers > 0 and state.cities[state.fight.city].units > 0


@rule
def has_stopped(state: State) -> bool:
    """Once a side is gone, only hourglass effects are left to act (OU-95)."""
    return state.fight.stage == Stage.MANOEUVRES and not both_stand(state)


@rule
def barracks(state: State, seat: int) -> int:
    """The cities that a recruit can go to. Only a battle's own effects add to a battle."""
    in_battle = 1 << state.fight.city if state.fight.stage >= Stage.GATHERING else 0
    return state.held[seat] & ~in_battle


@rule
def add_units(state: State, side: int, units: int) -> None:
    if side == ATTACKER:
        state.fight.attackers += units
    else:
        state.cities[state.fight.city].units += units


@rule
def destroy(state: State, ledger: Ledger, side: int, most: int) -> None:
    """A player's units go back to the reserve."""
    units, owner = min(most, units_of(state, side)), state.fight.sides[side].owner
    add_units(state, side, -units)
    if owner != SARACENS:
        state.players[owner].reserve += units
        ledger.players[owner].units_lost += units


@rule
def refuges(state: State, rules: Rules, side: int) -> int:
    """The cities that a side can withdraw to, or move units in from."""
    return state.held[state.fight.sides[side].owner] & rules.neighbours[state.fight.city]


@rule
def withdraw(state: State, side: int, units: int, city: int) -> None:
    add_units(state, side, -units)
    state.cities[city].units += units
