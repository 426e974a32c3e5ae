"""Setting up (BG-1 to BG-15, BG-104 to BG-107), and granting an item."""

from typing import Annotated

from simkit.kernel import (
    Grant,
    Int16,
    Record,
    draw_from,
    fresh,
    pop_lowest,
    roll_member,
    rule,
    seat_traits,
)

from .board import lay_tile
from .buildings import LOWER, TOP, own_building, reveal
from .components import FIRST_NIGHT, FIRST_STARTING, LEVELS, PORTS, SEATS, START, Rules
from .gains import gain_coins, receive
from .holdings import free_spaces
from .ledger import Ledger
from .state import NEUTRAL, NONE, Source, State
from .turn import begin_turn, fill_bag, refill_city
from .vocabulary import SCORING_TILES, Gain, Ground, Group, Origin, Placing, Tally

_RIVER_PLACES = (1 << PORTS) - 1
_ALL_PLACES = (1 << SCORING_TILES) - 1


class _Dealt(Record):
    boards: Annotated[list[Int16], SEATS]
    hands: Annotated[list[Int16], SEATS]


@rule
def set_up(state: State, rules: Rules, ledger: Ledger) -> None:
    """Whoever is drawn to go first is called seat 1."""
    _deal_layout(state, rules)
    _set_up_palace_and_ports(state, rules)
    _deal_cards(state, rules)
    _deal_players(state, rules, ledger)
    _set_up_city(state, rules)
    begin_turn(state, rules, 0)


@rule
def _clear(places: list[int]) -> None:
    for place in range(len(places)):
        places[place] = NONE


@rule
def _deal_layout(state: State, rules: Rules) -> None:
    """Tiles forced to a place go first, then those forced to an area, then the rest."""
    free = _ALL_PLACES
    for placing in range(Placing.COLUMN_4, -1, -1):
        for tile in range(SCORING_TILES):
            if rules.layout[tile] == placing:
                place = roll_member(state, Source.LAYOUT, free & _places_for(placing))
                state.layout[place] = tile
                free ^= 1 << place


@rule
def _places_for(placing: int) -> int:
    if placing >= Placing.PORT_1:
        return 1 << (placing - Placing.PORT_1)
    if placing == Placing.ANYWHERE:
        return _ALL_PLACES
    return _RIVER_PLACES if placing == Placing.RIVER else _ALL_PLACES ^ _RIVER_PLACES


@rule
def _set_up_palace_and_ports(state: State, rules: Rules) -> None:
    for pieces in rules.pieces_of:
        state.unbuilt |= pieces
    state.free_spaces = (1 << rules.palace_spaces_count) - 1
    for row in range(rules.pieces_count):
        state.architects[row] = NONE
    for slot in range(rules.port_slots_count):
        is_blocked = rules.port_slots[slot].neutral and rules.players <= rules.neutral_up_to
        state.port_slots[slot] = NEUTRAL if is_blocked else NONE


@rule
def _set_up_city(state: State, rules: Rules) -> None:
    for location in range(rules.locations_count):
        state.city[location] = NONE
    fill_bag(state, rules, 0)
    refill_city(state, rules)
    fill_bag(state, rules, 1)
    state.empty_sites = rules.grounds[Ground.SITE]
    state.skill_tiles = (1 << rules.skill_tiles_count) - 1
    for level in range(LEVELS):
        state.levels[level].hidden = rules.levels[level]
        reveal(state, level, LOWER)
        reveal(state, level, TOP)


@rule
def _deal_cards(state: State, rules: Rules) -> None:
    for row in range(FIRST_NIGHT):
        state.day_deck[row] = rules.cards[row].copies
        state.night_deck[row] = rules.cards[FIRST_NIGHT + row].copies
        state.undrawn += state.day_deck[row] + state.night_deck[row]
    for slot in range(rules.display_slots):
        state.display[slot] = draw_from(state, Source.DAY_DECK, state.day_deck)


@rule
def _deal_players(state: State, rules: Rules, ledger: Ledger) -> None:
    """By the rules a hand goes with the board of its letter."""
    dealt, left = fresh(_Dealt), (1 << rules.boards_count) - 1
    for seat in range(rules.players):
        dealt.boards[seat] = roll_member(state, Source.BOARDS, left)
        left ^= 1 << dealt.boards[seat]
    seat_traits(state, rules.traits.board, Source.BOARDS, rules.players, dealt.boards)
    for seat in range(rules.players):
        dealt.hands[seat] = dealt.boards[seat]
    seat_traits(state, rules.traits.hand, Source.HANDS, rules.players, dealt.hands)
    for seat in range(rules.players):
        state.seat = seat
        _set_up_player(state, rules, ledger, dealt.boards[seat], dealt.hands[seat])


@rule
def _set_up_player(state: State, rules: Rules, ledger: Ledger, board: int, hand: int) -> None:
    player, record = state.players[state.seat], ledger.players[state.seat]
    player.board, player.vizier, player.skill_tile = board, NONE, NONE
    record.board, record.hand = board, hand
    _clear(player.hand)
    _clear(player.row)
    _clear(player.buildings)
    _clear(player.tiles)
    for row in range(rules.starting_cards_count):
        if rules.starting_cards[row].hand == hand:
            player.hand[player.hand_size] = FIRST_STARTING + row
            player.hand_size += 1
    player.boats[0], player.counts[Tally.RIVER_BOATS] = START, 1
    gain_coins(state, ledger, rules.start.coins[state.seat], Origin.START)
    receive(state, ledger, Gain.FAVOUR, rules.start.favour[state.seat])


@rule
def grant(state: State, rules: Rules, ledger: Ledger, granted: Grant) -> None:
    """Each is an extra copy, so that the rest of the deal stays as it was."""
    group, row, player = granted.item.group, granted.item.row, state.players[granted.seat]
    item, earlier = state.granted[state.granted_count], state.granted_count
    item.seat, item.group, item.row = granted.seat, group, row
    state.granted_count += 1
    if group == Group.DAY_CARDS or group == Group.NIGHT_CARDS:
        place = player.hand_size - 1
        while place and player.hand[place] < FIRST_STARTING:
            place -= 1
        player.hand[place] = row if group == Group.DAY_CARDS else FIRST_NIGHT + row
    elif group == Group.BUILDINGS:
        own_building(rules, player, LEVELS + earlier, row, 0)
    elif group == Group.TILES:
        space = pop_lowest(free_spaces(rules, player, rules.tiles[row].kind))[0]
        player.used |= 1 << space
        lay_tile(rules, player, row, space)
    elif group == Group.SKILL_TILES:
        player.counts[Tally.ANVIL + rules.skill_tiles[row].icon] += 1
