"""Setting up (EZ-1 to EZ-16, EZ-109 to EZ-113, EZ-117), and granting an item."""

from typing import Annotated

from simkit.kernel import (
    NO_SEAT,
    Grant,
    Int16,
    Int64,
    Record,
    TraitPlan,
    bit_count,
    draw_from,
    fresh,
    game_trait,
    note,
    pop_lowest,
    put_marker,
    queue,
    roll,
    roll_member,
    rule,
    seat_traits,
    shuffle_in,
)

from .auxiliary import flip
from .city import is_gate, keep_corner
from .components import PLACES, ROUNDS, ROW_BACKS, ROW_STARTS, ROWS, SEATS, Rules
from .flow import run_on
from .gains import add_points, gain, receive
from .ledger import Ledger
from .sabbath import tuck
from .state import NEUTRAL, NONE, TILE_DEALS, Source, State
from .torah import gain_scroll, seat_scribe, width
from .tracks import advance_altar
from .turn import draw_characters, queue_draw
from .vocabulary import RESOURCES, Back, Good, Group, Job, Origin, Phase, Step, TileType


class _Scratch(Record):
    by_seat: Annotated[list[Int16], SEATS]
    bag: Annotated[list[Int16], RESOURCES]
    scrolls: Annotated[list[Int64], Back]


@rule
def set_up(state: State, rules: Rules, ledger: Ledger) -> None:
    """Whoever is drawn to take the shofar is called seat 1."""
    by_lot = roll(state, Source.ALTAR_SIDE, rules.judgments_count // ROUNDS)
    state.altar_side = game_trait(state, rules.traits.altar_side, Source.ALTAR_SIDE, by_lot)
    ledger.altar_side = state.altar_side
    state.turn.card, state.turn.colour, state.turn.site = NONE, NONE, NONE
    _set_up_ring(state, rules)
    _deal_scrolls(state, rules, ledger)
    _deal_all_tiles(state, rules, ledger)
    for seat in range(rules.players):
        _set_up_player(state, rules, ledger, seat)
        put_marker(
            state.altar, rules.players - 1 - seat if rules.altar.last_seat_leads else seat, 0
        )
    _claim_corners(state, rules, ledger)
    for seat in range(rules.players):
        advance_altar(state, rules, ledger, seat, rules.start.altar[seat])
    queue(state.pending, Step.FIRST_TURN, state.shofar)
    run_on(state, rules, ledger)


@rule
def _set_up_ring(state: State, rules: Rules) -> None:
    bag = fresh(_Scratch).bag
    for resource in range(RESOURCES):
        bag[resource] = rules.city.bag[resource]
    for index in range(rules.gates_count + rules.walls_count):
        site, plot = state.sites[index], rules.plots[index]
        site.owner, site.card = NEUTRAL if plot.neutral else NONE, NONE
        if plot.neutral or (is_gate(rules, index) and rules.gates[index].corner):
            continue
        state.open_sites |= 1 << index
        if is_gate(rules, index):
            state.gate_silver[index] = rules.city.gate_silver[rules.players - 2]
        for _ in range(plot.rubble):
            cube = draw_from(state, Source.RUBBLE, bag)
            site.rubble[cube] += 1
            site.toil += rules.city.clearing[cube]


@rule
def _deal_scrolls(state: State, rules: Rules, ledger: Ledger) -> None:
    left = fresh(_Scratch).scrolls
    for back in range(len(left)):
        left[back] = rules.scrolls_to_deal[back]
    for place in range(PLACES):
        state.scrolls[place], state.scribes[place] = NONE, NONE
    for scroll in range(rules.scrolls_count):
        if rules.scrolls[scroll].place:
            state.scrolls[rules.scrolls[scroll].place - 1] = scroll
    for row in range(ROWS):
        state.row_food[row] = rules.scribe_rows[row].food
        for place in range(ROW_STARTS[row], ROW_STARTS[row + 1]):
            if state.scrolls[place] == NONE:
                state.scrolls[place] = roll_member(state, Source.SCROLLS, left[ROW_BACKS[row]])
                left[ROW_BACKS[row]] ^= 1 << state.scrolls[place]
            note(ledger.scroll_dealt, NO_SEAT, state.scrolls[place], place + 1)
    state.open_places = (1 << width(0)) - 1
    if rules.players == 2:
        seat_scribe(state, NEUTRAL, 0, 0)
        seat_scribe(state, NEUTRAL, 0, width(0) - 1)


@rule
def _deal_all_tiles(state: State, rules: Rules, ledger: Ledger) -> None:
    _deal_tiles(state, rules, ledger, TileType.GUARDS, rules.traits.guards)
    _deal_tiles(state, rules, ledger, TileType.FARMERS, rules.traits.farmers)
    _deal_tiles(state, rules, ledger, TileType.LABOURERS, rules.traits.labourers)
    _deal_tiles(state, rules, ledger, TileType.TRADERS, rules.traits.traders)
    _deal_tiles(state, rules, ledger, TileType.ELDERS, rules.traits.elders)
    for seat in range(rules.players):
        _record_tiles(state, rules, ledger, seat)


@rule
def _deal_tiles(state: State, rules: Rules, ledger: Ledger, kind: int, plan: TraitPlan) -> None:
    """A trait counts only among the tiles of its own type."""
    dealt, left = fresh(_Scratch).by_seat, (1 << plan.choices) - 1
    for seat in range(rules.players):
        dealt[seat] = roll_member(state, TILE_DEALS + kind, left)
        left ^= 1 << dealt[seat]
    seat_traits(state, plan, TILE_DEALS + kind, rules.players, dealt)
    for seat in range(rules.players):
        tile, tiles = 0, rules.tiles_of_type[kind]
        for _ in range(dealt[seat] + 1):
            tile, tiles = pop_lowest(tiles)
        state.players[seat].tiles[kind] = tile
        note(ledger.tile_dealt, seat, tile)


@rule
def _record_tiles(state: State, rules: Rules, ledger: Ledger, seat: int) -> None:
    record, tiles = ledger.players[seat], state.players[seat].tiles
    record.guards = _among_its_type(rules, tiles[TileType.GUARDS])
    record.farmers = _among_its_type(rules, tiles[TileType.FARMERS])
    record.labourers = _among_its_type(rules, tiles[TileType.LABOURERS])
    record.traders = _among_its_type(rules, tiles[TileType.TRADERS])
    record.elders = _among_its_type(rules, tiles[TileType.ELDERS])


@rule
def _among_its_type(rules: Rules, tile: int) -> int:
    return bit_count(rules.tiles_of_type[rules.tiles[tile].type] & ((1 << tile) - 1))


@rule
def _set_up_player(state: State, rules: Rules, ledger: Ledger, seat: int) -> None:
    player, start = state.players[seat], rules.start
    player.workers[Job.FREE], player.workers[Job.LEVITE] = start.free_workers, 1
    player.workers[Job.RESERVE] = rules.workers - start.free_workers - 1
    add_points(state, ledger, seat, start.vp, Origin.START)
    receive(state, ledger, seat, Good.FOOD, start.food)
    receive(state, ledger, seat, Good.SILVER, start.silver[seat])
    gain(state, ledger, seat, rules.tiles[player.tiles[TileType.GUARDS]].starts_with, Origin.START)
    shuffle_in(player.wall_cards, (1 << rules.wall_cards_count) - 1)
    shuffle_in(player.characters, rules.all_characters)
    draw_characters(state, rules, seat)


@rule
def _claim_corners(state: State, rules: Rules, ledger: Ledger) -> None:
    """In reverse turn order, and twice with 2 players. The trait settles only the first."""
    dealt = fresh(_Scratch).by_seat
    for seat in range(rules.players):
        dealt[seat] = NONE
    seat_traits(state, rules.traits.corner, Source.CORNERS, rules.players, dealt)
    for seat in range(rules.players - 1, -1, -1):
        if dealt[seat] == NONE:
            queue(state.pending, Step.CORNER, seat)
        else:
            keep_corner(state, rules, ledger, seat, dealt[seat])
    if rules.players == 2:
        queue(state.pending, Step.CORNER, 1)
        queue(state.pending, Step.CORNER, 0)


@rule
def grant(state: State, rules: Rules, ledger: Ledger, granted: Grant) -> None:
    """Each is an extra copy, so that the rest of the deal stays as it was."""
    seat, row, player = granted.seat, granted.item.row, state.players[granted.seat]
    # With the corners dealt, the first turn has begun already. It begins again after the grant.
    state.phase = Phase.SET_UP
    if state.pending.count == 0:
        queue(state.pending, Step.FIRST_TURN, state.shofar)
    if granted.item.group == Group.SCROLLS:
        gain_scroll(state, rules, ledger, seat, row)
        queue_draw(state, rules, seat)
    elif granted.item.group == Group.CHARACTERS:
        tuck(rules, player, row)
        player.granted_tucks += 1
    else:
        player.tiles[rules.tiles[row].type] = row
        _record_tiles(state, rules, ledger, seat)
        flip(state, rules, ledger, seat, rules.tiles[row].type, True)
    run_on(state, rules, ledger)
