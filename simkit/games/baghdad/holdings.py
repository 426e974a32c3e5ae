"""Questions about a position that several areas of the rules ask. Nothing here changes it."""

from simkit.kernel import Amounts, bit_count, rule, upcoming

from .components import FIRST_NIGHT, FIRST_STARTING, LEVELS, QUADRANTS, START, Rules
from .state import NONE, Player, State
from .vocabulary import GOODS, Gain, Ground, Icon, Kind, Line, Part, Tally


@rule
def current_step(state: State) -> int:
    return upcoming(state.pending).kind if state.pending.count else state.step


@rule
def is_night(card: int) -> bool:
    return FIRST_NIGHT <= card < FIRST_STARTING


@rule
def goods_held(player: Player) -> int:
    goods = 0
    for good in range(GOODS):
        goods += player.stock[good]
    return goods


@rule
def tally(player: Player, kind: int) -> int:
    if kind == Tally.FAVOUR:
        return player.stock[Gain.FAVOUR]
    if kind == Tally.COINS:
        return player.stock[Gain.COINS]
    return goods_held(player) if kind == Tally.GOODS else player.counts[kind]


@rule
def meets(player: Player, needs: Amounts) -> bool:
    for index in range(needs.count):
        if tally(player, needs.parts[index].kind) < needs.parts[index].amount:
            return False
    return True


@rule
def skill_for(line: int) -> int:
    return min(line, Icon.BRICK)


@rule
def icons_for(player: Player, line: int) -> int:
    """In the row and on the skill tile."""
    return player.counts[Tally.ANVIL + skill_for(line)]


@rule
def free_spaces(rules: Rules, player: Player, line: int) -> int:
    return rules.boards[player.board].lines[line] & ~player.used


@rule
def has_boat_at_start(player: Player) -> bool:
    for boat in range(player.counts[Tally.RIVER_BOATS]):
        if player.boats[boat] == START:
            return True
    return False


@rule
def boat_price(rules: Rules, player: Player) -> int:
    """Of the cheapest boat on the board, or `NONE` if there is none."""
    board, bought = rules.boards[player.board], player.counts[Tally.RIVER_BOATS] - 1
    return board.boats[bought] if bought < board.boats_count else NONE


@rule
def can_buy_boat(rules: Rules, player: Player) -> bool:
    affords = NONE < boat_price(rules, player) <= player.stock[Gain.COINS]
    return affords and not has_boat_at_start(player)


@rule
def has_bonus_action(rules: Rules, player: Player) -> bool:
    return player.stock[Gain.FAVOUR] > 0 or can_buy_boat(rules, player)


@rule
def next_port_slot(state: State, rules: Rules, port: int) -> int:
    """The furthest that is free, or `NONE`."""
    docked = state.docked[port]
    return rules.ports[port].slots[docked] if docked < rules.ports[port].slots_count else NONE


@rule
def quadrant_of(rules: Rules, location: int) -> int:
    return rules.locations[location].quadrant - 1


@rule
def steps_to(rules: Rules, player: Player, location: int) -> int:
    """The step tokens that moving the vizier there takes."""
    if player.vizier == NONE:
        return 0
    return (quadrant_of(rules, location) - quadrant_of(rules, player.vizier) - 1) % QUADRANTS


@rule
def under_rivals(state: State, rules: Rules, seat: int) -> int:
    """The locations of the other viziers."""
    locations = 0
    for rival in range(rules.players):
        if rival != seat and state.players[rival].vizier != NONE:
            locations |= 1 << state.players[rival].vizier
    return locations


@rule
def line_at(state: State, rules: Rules, location: int) -> int:
    """The line that a location's action uses, or `NONE` for an empty slot or a built site."""
    ground, holds = rules.locations[location].ground, state.city[location]
    if ground == Ground.SLOT:
        return NONE if holds == NONE else rules.tiles[holds].kind
    if ground == Ground.SITE:
        return Line.HOUSES if holds == NONE else NONE
    return Line.ARCHITECTS


@rule
def connected(state: State, rules: Rules, location: int, kind: int) -> int:
    """How many tiles of a kind lie on the slots connected to a location."""
    return bit_count(rules.locations[location].neighbours & state.tiles_of[kind])


@rule
def favour_due(state: State, rules: Rules, location: int) -> int:
    return connected(state, rules, location, Kind.PATIENT) * rules.dues.favour_per_patient


@rule
def tuition_due(state: State, rules: Rules, location: int) -> int:
    return connected(state, rules, location, Kind.STUDENT) * rules.dues.coins_per_student


@rule
def buildings_ready(state: State, rules: Rules) -> int:
    """The places of the mover's buildings that can still be used where their vizier stands."""
    player = state.players[state.seat]
    return player.working[quadrant_of(rules, player.vizier)] & ~state.resolved


@rule
def building_on_offer(state: State, built: int, space: int) -> int:
    """A visible tile of the next level for one who has `built` so many, or `NONE`."""
    return state.levels[built].visible[space] if built < LEVELS else NONE


@rule
def open_pieces(rules: Rules, unbuilt: int) -> int:
    """Those that can be chosen: the base waits for the foundations, and the dome for the base."""
    pieces, of = unbuilt, rules.pieces_of
    if unbuilt & of[Part.FOUNDATION]:
        pieces &= ~(of[Part.BASE] | of[Part.BASE_AND_DOME])
    if unbuilt & of[Part.BASE]:
        pieces &= ~of[Part.DOME]
    return pieces


@rule
def holds_artifact(player: Player, tile: int) -> bool:
    face_up, space = player.face_up, 0
    while face_up >> space:
        if player.tiles[space] == tile:
            return True
        space += 1
    return False
