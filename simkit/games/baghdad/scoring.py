"""Final scoring and the tie-breaks (BG-91 to BG-103, BG-110 to BG-112)."""

from simkit.kernel import NO_SEAT, Standing, bit_count, is_recorded, note, rule, sample

from .components import FIRST_NIGHT, PORTS, Rules
from .gains import supply_of
from .holdings import is_night, meets
from .ledger import PERCENT, Area, Focus, Ledger, Points
from .state import NEUTRAL, NONE, Player, State
from .vocabulary import KINDS, SCORING_TILES, STOCKS, Gain, Part, Scored, Tally

_LOWEST = -(2**30)


@rule
def nights_in_row(rules: Rules, player: Player) -> tuple[int, int]:
    """How many night cards there are met, and their points."""
    cards, points = 0, 0
    for slot in range(rules.row_slots):
        card = player.row[slot]
        if is_night(card) and meets(player, rules.cards[card].needs):
            cards, points = cards + 1, points + rules.cards[card].points
    return cards, points


@rule
def counted(player: Player, tile: int, in_row: int) -> int:
    """What a scoring tile counts, given the night cards met in the row."""
    return player.counts[tile] + (in_row if tile == Scored.NIGHT_CARDS else 0)


@rule
def building_points(rules: Rules, player: Player, row: int, in_row: int) -> int:
    if row == NONE:
        return 0
    return rules.buildings[row].each * counted(player, rules.buildings[row].counts, in_row)


@rule
def favour_points(rules: Rules, favour: int) -> int:
    return rules.favour_track[rules.top_favour + favour].points


@rule
def score(state: State, rules: Rules, seat: int) -> int:
    """The seat's score if final scoring came now."""
    player = state.players[seat]
    in_row, points = nights_in_row(rules, player)
    for tile in range(SCORING_TILES):
        points += player.multipliers[tile] * counted(player, tile, in_row)
    for row in player.buildings:
        points += building_points(rules, player, row, in_row)
    points += player.palace_points + player.night_points + player.artifact_points + player.vp
    points += favour_points(rules, player.stock[Gain.FAVOUR])
    return points - player.shame * rules.shame_points


@rule
def standing(state: State, rules: Rules, seat: int, result: Standing) -> None:
    player = state.players[seat]
    result.score = score(state, rules, seat)
    result.tie_breaks[0] = player.night_points + nights_in_row(rules, player)[1]
    result.tie_breaks[1] = player.stock[Gain.FAVOUR]


@rule
def record_round(state: State, rules: Rules, ledger: Ledger) -> None:
    if is_recorded(ledger.score):
        for seat in range(rules.players):
            sample(ledger.score, seat, state.round, score(state, rules, seat))
            sample(ledger.favour, seat, state.round, state.players[seat].stock[Gain.FAVOUR])


@rule
def record_end(state: State, rules: Rules, ledger: Ledger) -> None:
    best, second = _LOWEST, _LOWEST
    for seat in range(rules.players):
        _record_tiles(state, rules, ledger, seat)
        _record_other_points(state, rules, ledger, seat)
        _record_row(state, rules, ledger, seat)
        _record_holdings(state, rules, ledger, seat)
        points = score(state, rules, seat)
        best, second = max(best, points), max(second, min(best, points))
    for place in range(SCORING_TILES):
        note(ledger.area_margin, NO_SEAT, 2 * state.layout[place] + place // PORTS, best - second)
    for row in range(rules.pieces_count):
        if NONE < state.architects[row] < NEUTRAL:
            ledger.pieces_built += 1
            ledger.dome_built |= rules.pieces[row].part >= Part.DOME


@rule
def _record_tiles(state: State, rules: Rules, ledger: Ledger, seat: int) -> None:
    player, record = state.players[seat], ledger.players[seat]
    in_row, river, palace = nights_in_row(rules, player)[0], 0, 0
    for place in range(SCORING_TILES):
        tile = state.layout[place]
        multiplier, count = player.multipliers[tile], counted(player, tile, in_row)
        (record.river if place < PORTS else record.palace)[tile] = multiplier * count
        record.count[tile] = count
        note(ledger.area_points, seat, 2 * tile + place // PORTS, multiplier * count)
        note(ledger.place_points, seat, SCORING_TILES * tile + place, multiplier * count)
        note(ledger.place_multiplier, seat, SCORING_TILES * tile + place, multiplier)
        river += multiplier * count if place < PORTS else 0
        palace += 0 if place < PORTS else multiplier * count
    record.tiles_in[Area.RIVER], record.tiles_in[Area.PALACE] = river, palace
    record.focus = Focus.BOTH
    if river > 2 * palace or palace > 2 * river:
        record.focus = Focus.RIVER if river > palace else Focus.PALACE


@rule
def _record_other_points(state: State, rules: Rules, ledger: Ledger, seat: int) -> None:
    player, points = state.players[seat], ledger.players[seat].points
    in_row, row_points = nights_in_row(rules, player)
    for place in range(len(player.buildings)):
        row = player.buildings[place]
        if row != NONE and rules.buildings[row].effect.count:
            note(ledger.building_used, seat, row, player.uses[place])
        if row != NONE and rules.buildings[row].each:
            points[Points.BUILDINGS] += building_points(rules, player, row, in_row)
            note(ledger.building_scored, seat, row, building_points(rules, player, row, in_row))
    points[Points.BASE_AND_DOME] = player.palace_points
    points[Points.NIGHT_CARDS] = player.night_points + row_points
    points[Points.ARTIFACTS] = player.artifact_points
    points[Points.FAVOUR] = favour_points(rules, player.stock[Gain.FAVOUR])
    points[Points.SHAME] = -player.shame * rules.shame_points
    points[Points.REWARDS] = player.vp


@rule
def _record_row(state: State, rules: Rules, ledger: Ledger, seat: int) -> None:
    player = state.players[seat]
    for card in player.row:
        if is_night(card):
            is_met = meets(player, rules.cards[card].needs)
            note(ledger.night_checked, seat, card - FIRST_NIGHT, PERCENT if is_met else 0)
            ledger.players[seat].night_cards[0 if is_met else 1] += 1


@rule
def _record_holdings(state: State, rules: Rules, ledger: Ledger, seat: int) -> None:
    player, record = state.players[seat], ledger.players[seat]
    record.shame, record.skill_tile = player.shame, player.skill_tile + 1
    record.turns_taken, record.boats_bought = player.played, player.counts[Tally.RIVER_BOATS] - 1
    for kind in range(STOCKS):
        record.left[supply_of(kind)] += max(player.stock[kind], 0)
    most = NONE
    for kind in range(KINDS):
        tiles = bit_count(player.used & rules.boards[player.board].lines[kind])
        if tiles >= most:
            record.main_kind, most = kind if tiles > most else KINDS, tiles
