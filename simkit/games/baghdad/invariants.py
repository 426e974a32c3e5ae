"""What holds in every position (BG-I1 to BG-I9). Anything cached is counted again from scratch."""

from typing import Annotated

from simkit.kernel import Int16, Record, bit_count, fresh, has, pop_lowest, rule, total

from .components import (
    CARDS,
    FIRST_NIGHT,
    FIRST_PORT,
    FIRST_STARTING,
    LEVELS,
    PORTS,
    SPACES,
    START,
    TILE_SETS,
    TILES,
    Rules,
)
from .holdings import current_step, under_rivals
from .state import NEUTRAL, NONE, Player, State
from .turn import slots_to_refill
from .vocabulary import (
    ICONS,
    KINDS,
    SCORING_TILES,
    Gain,
    Ground,
    Group,
    Icon,
    Kind,
    Line,
    Part,
    Scored,
    Step,
    Tally,
)


class _Census(Record):
    cards: Annotated[list[Int16], CARDS]
    tiles: Annotated[list[Int16], TILES]


class _Recount(Record):
    icons: Annotated[list[Int16], Icon]
    multipliers: Annotated[list[Int16], Scored]


@rule
def invariants(state: State, rules: Rules) -> None:
    census = fresh(_Census)
    for seat in range(rules.players):
        player = state.players[seat]
        _check_hand_and_row(state, rules, seat, census)
        _check_stock(rules, player)
        _check_board(rules, player, census)
        _check_pieces(state, rules, seat)
    _discount_grants(state, census)
    _check_cards(state, rules, census)
    _check_city(state, rules, census)
    _check_buildings(state, rules)
    _check_library(state, rules)
    _check_palace(state, rules)
    _check_ports(state, rules)


@rule
def _check_hand_and_row(state: State, rules: Rules, seat: int, census: _Census) -> None:
    player, icons, in_row = state.players[seat], fresh(_Recount).icons, 0
    for card in player.row:
        if card != NONE:
            in_row += 1
            for icon in range(ICONS):
                icons[icon] += rules.cards[card].icons[icon]
    is_own = seat == state.seat
    for slot in range(rules.row_slots + (1 if is_own and state.step == Step.CHECK else 0)):
        if player.row[slot] != NONE:
            census.cards[player.row[slot]] += 1
    for place in range(player.hand_size):
        census.cards[player.hand[place]] += 1
    if player.skill_tile != NONE:
        icons[rules.skill_tiles[player.skill_tile].icon] += 1
    for index in range(state.granted_count):
        if state.granted[index].seat == seat and state.granted[index].group == Group.SKILL_TILES:
            icons[rules.skill_tiles[state.granted[index].row].icon] += 1
    for icon in range(ICONS):
        assert icons[icon] == player.counts[Tally.ANVIL + icon], "BG-I2: icons are miscounted"
    room = rules.row_slots - (1 if is_own and state.step == Step.PLAY else 0)
    assert in_row == min(player.played, room), "BG-I2: the row has too many or too few cards"
    full = rules.starting_cards_count // rules.boards_count
    undrawn = 1 if is_own and Step.PLAY < state.step <= Step.DRAW else 0
    assert player.hand_size <= full - undrawn, "BG-I2: a hand is too large"
    assert player.hand_size == full - undrawn or not state.undrawn, "BG-I2: a hand is short"
    assert state.step != Step.OVER or not player.hand_size, "BG-I2: the game ended early"


@rule
def _check_stock(rules: Rules, player: Player) -> None:
    for kind in range(Gain.FAVOUR):
        assert player.stock[kind] >= 0, "BG-I8: a player owes coins, goods or tokens"
    assert abs(player.stock[Gain.FAVOUR]) <= rules.top_favour, "BG-I8: favour is off the track"
    for students in player.students:
        assert students >= 0, "BG-I8: a student was flipped twice"


@rule
def _check_board(rules: Rules, player: Player, census: _Census) -> None:
    board, types, points, spaces = rules.boards[player.board], 0, 0, player.used
    while spaces:
        space, spaces = pop_lowest(spaces)
        assert has(board.lines[space // SPACES], space), "BG-I5: no such space"
        if space >= KINDS * SPACES:
            continue
        tile = player.tiles[space]
        assert rules.tiles[tile].kind == space // SPACES, "BG-I5: a tile is on the wrong line"
        census.tiles[tile] += 1
        if has(player.face_up, space):
            assert not has(types, tile), "BG-I9: two face-up artifacts are alike"
            types, points = types | 1 << tile, points + board.artifact_points[space]
    for space in range(SPACES):
        assert not has(player.used, space) or has(types, player.tiles[space]), (
            "BG-I9: the only artifact of its type is face down"
        )
    assert bit_count(types) == player.counts[Tally.ARTIFACT_TYPES], "BG-I9: types are miscounted"
    assert points == player.artifact_points, "BG-I9: artifact points are miscounted"
    for line in range(Line.PATIENTS, Line.ARCHITECTS + 1):
        used = bit_count(player.used & board.lines[line])
        assert used == player.counts[line], "BG-I4: a line is miscounted"


@rule
def _check_pieces(state: State, rules: Rules, seat: int) -> None:
    player, multipliers = state.players[seat], fresh(_Recount).multipliers
    architects, points, docked = 0, 0, 0
    for row in range(rules.pieces_count):
        if state.architects[row] == seat:
            multipliers[state.layout[rules.pieces[row].place]] += rules.pieces[row].spot
            architects, points = architects + 1, points + rules.pieces[row].points
    assert architects == player.counts[Tally.ARCHITECTS], "BG-I6: architects are miscounted"
    for row in range(rules.port_slots_count):
        if state.port_slots[row] == seat:
            multipliers[state.layout[rules.port_slots[row].port]] += rules.port_slots[row].points
            docked += 1
    assert docked == player.counts[Tally.PORT_BOATS], "BG-I4: boats in port are miscounted"
    launched = player.counts[Tally.RIVER_BOATS]
    assert 0 < launched <= rules.boards[player.board].boats_count + 1, "BG-I4: too many boats"
    for boat in range(launched):
        docked -= FIRST_PORT <= player.boats[boat] < START
    assert docked == 0, "BG-I4: a boat is in port without a slot"
    assert points == player.palace_points, "BG-I9: palace points are miscounted"
    for tile in range(SCORING_TILES):
        assert multipliers[tile] == player.multipliers[tile], "BG-I9: a multiplier is miscounted"


@rule
def _discount_grants(state: State, census: _Census) -> None:
    for index in range(state.granted_count):
        item = state.granted[index]
        if item.group == Group.TILES:
            census.tiles[item.row] -= 1
        elif item.group <= Group.NIGHT_CARDS:
            census.cards[item.row + (FIRST_NIGHT if item.group == Group.NIGHT_CARDS else 0)] -= 1


@rule
def _check_cards(state: State, rules: Rules, census: _Census) -> None:
    shown, hidden = 0, total(state.day_deck) + total(state.night_deck)
    for slot in range(rules.display_slots):
        if state.display[slot] != NONE:
            census.cards[state.display[slot]] += 1
            shown += 1
    assert shown + hidden == state.undrawn, "BG-I2: the cards to draw are miscounted"
    is_full = shown == rules.display_slots or current_step(state) == Step.REFILL
    assert is_full or not hidden, "BG-I2: the display was not refilled"
    faults, nights, points = 0, 0, 0
    for day in range(FIRST_NIGHT):
        night = FIRST_NIGHT + day
        found = census.cards[day] + state.day_deck[day] + state.discarded[day]
        faults |= found ^ rules.cards[day].copies
        found = census.cards[night] + state.night_deck[day] + state.discarded[night]
        faults |= found + state.missed[day] ^ rules.cards[night].copies
        nights += state.discarded[night]
        points += state.discarded[night] * rules.cards[night].points
    for card in range(FIRST_STARTING, CARDS):
        faults |= census.cards[card] >> 1
    assert not faults, "BG-I1: a card is lost, or lies in two places"
    for seat in range(rules.players):
        nights -= state.players[seat].counts[Tally.NIGHT_CARDS]
        points -= state.players[seat].night_points
    assert nights == 0 and points == 0, "BG-I9: discarded night cards are miscounted"


@rule
def _check_city(state: State, rules: Rules, census: _Census) -> None:
    slots, filled = rules.grounds[Ground.SLOT], 0
    while slots:
        slot, slots = pop_lowest(slots)
        if state.city[slot] != NONE:
            census.tiles[state.city[slot]] += 1
            filled += 1
            assert has(state.tiles_of[rules.tiles[state.city[slot]].kind], slot), (
                "BG-I3: a stray tile"
            )
    for kind in range(Kind.BOOK + 1):
        filled -= bit_count(state.tiles_of[kind])
    assert filled == 0, "BG-I3: the city's tiles are miscounted"
    for tile in range(rules.tiles_count):
        copies = rules.tiles[tile].copies
        in_play = total(copies) - (0 if state.second_set_used else copies[TILE_SETS - 1])
        assert census.tiles[tile] + state.bag[tile] == in_play, "BG-I3: a tile was made or lost"
    is_new_turn = state.step == Step.PLAY and state.players[state.seat].played < rules.row_slots
    if is_new_turn or state.step == Step.CHECK or state.step == Step.OVER:
        is_exhausted = state.second_set_used and not total(state.bag)
        assert is_exhausted or not slots_to_refill(state, rules), "BG-I3: a slot was not refilled"
    viziers, placed = under_rivals(state, rules, NONE), 0
    for seat in range(rules.players):
        placed += state.players[seat].vizier != NONE
    assert bit_count(viziers) == placed, "BG-I5: two viziers share a location"
    for locations in rules.quadrants:
        viziers &= ~locations
    assert viziers == 0, "BG-I5: a vizier stands on a closed site"


@rule
def _check_buildings(state: State, rules: Rules) -> None:
    on_sites, owned = 0, 0
    for site in range(rules.locations_count):
        if rules.locations[site].ground == Ground.SITE and state.city[site] != NONE:
            assert has(rules.grounds[Ground.SITE] ^ state.empty_sites, site), "BG-I5: a closed site"
            on_sites += 1 << state.city[site]
    for level in range(LEVELS):
        found = state.levels[level].hidden
        for row in state.levels[level].visible:
            found += 0 if row == NONE else 1 << row
        for seat in range(rules.players):
            player = state.players[seat]
            row = player.buildings[level]
            assert (row != NONE) == (level < player.counts[Tally.BUILDINGS]), "BG-I5: levels skip"
            if row != NONE:
                found, owned = found + (1 << row), owned + (1 << row)
        assert found == rules.levels[level], "BG-I5: a building was made or lost"
    assert on_sites == owned, "BG-I5: a building has no site"


@rule
def _check_library(state: State, rules: Rules) -> None:
    covered, tiles = 0, state.skill_tiles
    for row in range(rules.library_count):
        assert state.covered[row] <= rules.library[row].spaces, "BG-I5: a reward is covered twice"
        covered += state.covered[row]
    for seat in range(rules.players):
        player = state.players[seat]
        assert player.library_tokens <= max(player.counts[Tally.BOOKS] - 1, 0), (
            "BG-I4: a library token came too soon"
        )
        covered -= player.library_tokens
        tiles += 0 if player.skill_tile == NONE else 1 << player.skill_tile
    assert covered == 0, "BG-I4: library tokens are miscounted"
    assert tiles == (1 << rules.skill_tiles_count) - 1, "BG-I4: a skill tile was made or lost"


@rule
def _check_palace(state: State, rules: Rules) -> None:
    built, in_use = 0, 0
    for row in range(rules.pieces_count):
        built |= 0 if state.architects[row] == NONE else 1 << row
        assert state.architects[row] != NEUTRAL or rules.players <= rules.neutral_up_to, (
            "BG-I6: a neutral architect is in play"
        )
    for pieces in rules.pieces_of:
        in_use |= pieces
    assert built == in_use ^ state.unbuilt, "BG-I6: a piece and its architect are apart"
    of = rules.pieces_of
    has_base = built & (of[Part.BASE] | of[Part.BASE_AND_DOME])
    assert not (has_base and state.unbuilt & of[Part.FOUNDATION]), "BG-I6: the base came too soon"
    assert has_base or not built & of[Part.DOME], "BG-I6: the dome came too soon"
    if current_step(state) != Step.PALACE_SPACE:
        for part in range(Part.BASE):
            left = bit_count(state.unbuilt & rules.pieces_of[part])
            assert left == bit_count(state.free_spaces & rules.spaces_for[part]), (
                "BG-I6: a piece has no space"
            )
            assert left != 1 or rules.players > rules.neutral_up_to, "BG-I6: no neutral came"


@rule
def _check_ports(state: State, rules: Rules) -> None:
    tiles = 0
    for port in range(PORTS):
        for place in range(rules.ports[port].slots_count):
            is_taken = state.port_slots[rules.ports[port].slots[place]] != NONE
            assert is_taken == (place < state.docked[port]), "BG-I7: a port has a gap"
    for tile in state.layout:
        tiles |= 1 << tile
    assert bit_count(tiles) == SCORING_TILES, "BG-I9: a scoring tile lies in two places"
