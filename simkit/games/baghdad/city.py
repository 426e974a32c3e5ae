"""The vizier's move, its action, extra actions, tuition and shame (BG-37 to BG-45, BG-71 to BG-74).

An extra action waits in the queue with its location, and as its detail the discount.
"""

from simkit.kernel import (
    Moves,
    bit_count,
    offer_each,
    rule,
    take_next,
    take_one,
    unpack,
)

from .board import offer_spaces, shortfall, take_tile, use_space
from .buildings import build, offer_buildings, use_building
from .components import QUADRANTS, SPACES, Rules
from .gains import lose_favour, owe, pay, pay_coins
from .holdings import (
    buildings_ready,
    favour_due,
    free_spaces,
    line_at,
    quadrant_of,
    steps_to,
    tuition_due,
    under_rivals,
)
from .ledger import EARLY_ROUNDS, Ledger
from .palace import build_piece, fill_space, offer_pieces
from .state import MOST_BUILDINGS, NONE, Player, State
from .vocabulary import Act, Gain, Ground, Kind, Line, Step, Use

_EVERY_BUILDING = (1 << MOST_BUILDINGS) - 1


@rule
def offer_locations(state: State, rules: Rules, moves: Moves) -> None:
    """The step tokens to spend follow from the quadrant."""
    player, within = state.players[state.seat], 0
    if player.vizier == NONE:
        first, quadrants = 0, QUADRANTS
    else:
        first = quadrant_of(rules, player.vizier) + 1
        quadrants = 1 + min(player.stock[Gain.STEPS], rules.most_steps)
    for further in range(quadrants):
        within |= rules.quadrants[(first + further) % QUADRANTS]
    built = rules.grounds[Ground.SITE] & ~state.empty_sites
    offer_each(moves, Act.VIZIER, within & ~built & ~under_rivals(state, rules, state.seat))


@rule
def _move_vizier(state: State, rules: Rules, ledger: Ledger, location: int) -> None:
    player = state.players[state.seat]
    pay(state, ledger, Gain.STEPS, steps_to(rules, player, location))
    player.vizier, state.step = location, Step.VISIT
    if ledger.kept:
        quadrant = rules.quadrants[quadrant_of(rules, location)]
        blocked = under_rivals(state, rules, state.seat) & quadrant
        ledger.players[state.seat].blocked += bit_count(blocked)


@rule
def offer_action(state: State, rules: Rules, location: int, discount: int, moves: Moves) -> None:
    line = line_at(state, rules, location)
    if line == Line.ARCHITECTS:
        offer_pieces(state, rules, moves)
    elif line == Line.HOUSES:
        offer_buildings(state, rules, discount, moves)
    elif line != NONE:
        offer_spaces(rules, state.players[state.seat], line, discount, 0, moves)


@rule
def offer_visit(state: State, rules: Rules, moves: Moves) -> bool:
    """The action and the buildings, which once begun are all used. Says if the player may go on."""
    player, ready = state.players[state.seat], buildings_ready(state, rules)
    if not (state.acted or (ready and state.resolved)):
        offer_action(state, rules, player.vizier, 0, moves)
    obliged = rules.must_act and _can_act_unaided(rules, player, moves)
    offer_each(moves, Act.USE_BUILDING, ready)
    return not (obliged or ready)


@rule
def _can_act_unaided(rules: Rules, player: Player, moves: Moves) -> bool:
    for index in range(moves.count):
        line, space, _, _ = unpack(moves.actions[index])
        if shortfall(rules, player, line * SPACES + space, 0) == 0:
            return True
    return False


@rule
def targets(state: State, rules: Rules, kind: int) -> int:
    """The locations where an extra action of a kind could be taken."""
    player, locations = state.players[state.seat], 0
    if kind >= Gain.BUILDING:
        locations = state.empty_sites if free_spaces(rules, player, Line.HOUSES) else 0
    else:
        for line in range(Kind.BOOK):
            locations |= state.tiles_of[line] if free_spaces(rules, player, line) else 0
    return locations & ~under_rivals(state, rules, state.seat)


@rule
def apply_city(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    act, first, students, choice = unpack(action)
    if act <= Act.PALACE:
        _act(state, rules, ledger, act * SPACES + first, students, choice)
    elif act == Act.VIZIER:
        _move_vizier(state, rules, ledger, first)
    elif act == Act.TARGET:
        kind, _, _ = take_one(state.pending)
        is_cheap = kind == Gain.CHEAP_TILE or kind == Gain.CHEAP_BUILDING
        owe(state, Step.EXTRA_ACTION, first, rules.discount if is_cheap else 0)
    elif act == Act.USE_BUILDING:
        use_building(state, rules, ledger, first)
    else:
        fill_space(state, rules, ledger, first)


@rule
def _act(
    state: State, rules: Rules, ledger: Ledger, space: int, students: int, choice: int
) -> None:
    """If the buildings came first, their part is over, also for one that is built now."""
    if state.pending.count:
        _, _, location, discount = take_next(state.pending)
        ledger.players[state.seat].extra_actions += 1
    else:
        location, discount = state.players[state.seat].vizier, 0
        state.acted, state.resolved = True, _EVERY_BUILDING if state.resolved else 0
    use_space(state, rules, ledger, space, students, discount)
    if space // SPACES == Line.ARCHITECTS:
        build_piece(state, rules, ledger, choice)
    elif space // SPACES == Line.HOUSES:
        build(state, rules, ledger, location, choice)
    else:
        take_tile(state, rules, ledger, location, space)


@rule
def end_visit(state: State, ledger: Ledger) -> None:
    if not state.acted:
        ledger.players[state.seat].idle_turns += 1
        ledger.players[state.seat].early_idle_turns += state.round < EARLY_ROUNDS


@rule
def neglect_patients(state: State, rules: Rules, ledger: Ledger) -> None:
    favour = favour_due(state, rules, state.players[state.seat].vizier)
    lose_favour(state, rules, ledger, favour)
    ledger.players[state.seat].favour_for_patients += favour


@rule
def pay_tuition(state: State, rules: Rules, ledger: Ledger) -> None:
    player = state.players[state.seat]
    due = tuition_due(state, rules, player.vizier)
    paid = min(due, player.stock[Gain.COINS])
    pay_coins(state, ledger, paid, Use.TUITION)
    lose_favour(state, rules, ledger, (due - paid) * rules.dues.favour_per_unpaid_coin)
    ledger.players[state.seat].unpaid_tuition += due - paid
