"""The march order (OU-80 to OU-85, OU-G18, OU-G19)."""

from simkit.kernel import Moves, has, offer, pop_lowest, rule, take_next

from .cities import adjacent, frontier, spare_units
from .components import Rules
from .fights import begin_fight
from .paying import charge_in, most_payable
from .state import State, push
from .vocabulary import Act, Boost, Good, Stage, Step


@rule
def free_movement(state: State, rules: Rules, enhanced: bool) -> int:
    return rules.march.units + state.boosts[Boost.MOVEMENT] + enhanced * rules.march.enhanced_units


@rule
def attack_bonus(state: State, rules: Rules, enhanced: bool) -> int:
    return state.boosts[Boost.ATTACK] + enhanced * rules.march.enhanced_strength


@rule
def offer_marches(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    horses = min(rules.march.most_horses, most_payable(state, rules, seat, Good.HORSE))
    most = free_movement(state, rules, state.order.enhanced) + horses
    targets = frontier(state, rules, seat)
    while targets:
        target, targets = pop_lowest(targets)
        act = Act.TRANSFER if has(state.held[seat], target) else Act.ATTACK
        for units in range(min(most, spare_units(state, adjacent(state, rules, seat, target)))):
            offer(moves, act, target, units + 1)
    offer(moves, Act.PASS)


@rule
def march(state: State, rules: Rules, target: int, units: int) -> None:
    """The units are sent, the horses are paid, and then any battle is fought."""
    seat, enhanced = take_next(state.pending)[1], state.order.enhanced
    state.order.target = target
    if state.cities[target].owner != seat:
        begin_fight(state, Stage.GATHERING, seat, target)
        state.fight.attack_bonus = attack_bonus(state, rules, enhanced)
        push(state, Step.BATTLE, seat)
    charge_in(state, seat, Good.HORSE, max(units - free_movement(state, rules, enhanced), 0))
    push(state, Step.SEND, seat, units, 0)


@rule
def next_origin(
    state: State, rules: Rules, seat: int, due: int, first: int
) -> tuple[int, int, int]:
    """The next origin numbered `first` or more, with the fewest and most units it can send."""
    origin, later = pop_lowest(adjacent(state, rules, seat, state.order.target) >> first << first)
    fewest = max(due - spare_units(state, later), 0)
    return origin, fewest, min(due, state.cities[origin].units - 1)


@rule
def offer_sendings(
    state: State, rules: Rules, seat: int, due: int, first: int, moves: Moves
) -> None:
    origin, fewest, most = next_origin(state, rules, seat, due, first)
    for units in range(fewest, most + 1):
        offer(moves, Act.SEND, origin, units)


@rule
def send(state: State, seat: int, due: int, origin: int, units: int) -> None:
    state.cities[origin].units -= units
    if state.fight.stage == Stage.GATHERING:
        state.fight.attackers += units
    else:
        state.cities[state.order.target].units += units
    if due > units:
        push(state, Step.SEND, seat, due - units, origin + 1)
