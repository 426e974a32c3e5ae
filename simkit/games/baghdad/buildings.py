"""Building on a site, and using buildings (BG-44, BG-45, BG-60 to BG-63)."""

from simkit.kernel import Moves, note, roll_member, rule

from .board import offer_spaces
from .components import VISIBLE, Rules
from .gains import gain, owe, pay_coins
from .holdings import building_on_offer, quadrant_of
from .ledger import Ledger
from .state import NONE, STACKS, Player, State
from .vocabulary import Gain, Line, Origin, Step, Tally, Use

TOP = 0
LOWER = 1


@rule
def offer_buildings(state: State, rules: Rules, discount: int, moves: Moves) -> None:
    player = state.players[state.seat]
    for space in range(VISIBLE):
        row = building_on_offer(state, player.counts[Tally.BUILDINGS], space)
        if row != NONE and rules.buildings[row].cost <= player.stock[Gain.COINS]:
            offer_spaces(rules, player, Line.HOUSES, discount, space, moves)


@rule
def build(state: State, rules: Rules, ledger: Ledger, site: int, space: int) -> None:
    player = state.players[state.seat]
    level = player.counts[Tally.BUILDINGS]
    visible = state.levels[level].visible
    row = visible[space]
    for offered in visible:
        if offered != NONE:
            note(ledger.building_offered, state.seat, offered)
    note(ledger.building_built, state.seat, row, state.round + 1)
    pay_coins(state, ledger, rules.buildings[row].cost, Use.BUILDINGS)
    state.city[site] = row
    state.empty_sites ^= 1 << site
    player.counts[Tally.BUILDINGS] += 1
    own_building(rules, player, level, row, quadrant_of(rules, site))
    if space == LOWER:
        visible[LOWER] = visible[TOP]
    visible[TOP] = NONE
    if state.levels[level].hidden:
        owe(state, Step.REVEAL, level)


@rule
def own_building(rules: Rules, player: Player, place: int, row: int, quadrant: int) -> None:
    player.buildings[place] = row
    if rules.buildings[row].effect.count:
        player.working[quadrant] |= 1 << place


@rule
def reveal(state: State, level: int, space: int) -> None:
    stack = state.levels[level]
    stack.visible[space] = NONE
    if stack.hidden:
        stack.visible[space] = roll_member(state, STACKS + level, stack.hidden)
        stack.hidden ^= 1 << stack.visible[space]


@rule
def use_building(state: State, rules: Rules, ledger: Ledger, place: int) -> None:
    player = state.players[state.seat]
    state.resolved |= 1 << place
    player.uses[place] += 1
    ledger.players[state.seat].activations += 1
    gain(state, ledger, rules.buildings[player.buildings[place]].effect, Origin.BUILDINGS)
