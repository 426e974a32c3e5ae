"""What a seat will hold once its turn is over, if it finishes the turn in the obvious way.

A bot that looks one decision ahead would see nothing in a vizier's move but the move. So the
features describe an `Outlook`, in which waiting rewards have arrived, the buildings and the action
have been used, and tuition is paid. These are guesses for bots; no rule reads them.
Worths are in tenths of a VP.
"""

from typing import Annotated

from simkit.kernel import (
    Amounts,
    Flag,
    Int8,
    Int32,
    Int64,
    Record,
    bit_count,
    fresh,
    pop_lowest,
    rule,
    upcoming,
)

from .components import SPACES, VISIBLE, Rules
from .holdings import (
    building_on_offer,
    favour_due,
    holds_artifact,
    line_at,
    open_pieces,
    quadrant_of,
    skill_for,
    tuition_due,
)
from .river import can_sail, moves_available
from .state import MOST_BUILDINGS, NONE, Player, State
from .vocabulary import GOODS, ICONS, SCORING_TILES, STOCKS, Gain, Icon, Line, Scored, Step, Tally

TENTHS = 10
GOOD_BITS = 8
WORTHS = (14, 14, 14, 14, 14, 10, 24, 10, 12, 10, 18, 60, 14, 12, 55, 70, 45, 55)
"""Of one of each `Gain`."""
_PACES = (17, 17, 16, 16, 18, 16, 16, 30)
"""How much each scoring tile's count grows in a turn, in hundredths, for one who wants it to."""
_MOST_GROWTH = 7
"""The tenths of a line's free spaces that are likely to be filled."""
_PALACE_REWARD = 16
_TURNS_A_VISIT = 4


class Outlook(Record):
    used: Int64
    unbuilt: Int64
    turns: Int32
    """The vizier moves that the seat has still to make."""
    plays: Int32
    stock: Annotated[list[Int32], Gain]
    """Beyond the player's own stock, effects that they have yet to choose for."""
    counts: Annotated[list[Int32], Tally]
    finals: Annotated[list[Int32], Scored]
    """In tenths, the counts likely at the end."""
    multipliers: Annotated[list[Int32], Scored]
    students: Annotated[list[Int32], Icon]
    points: Int32
    """Those that nothing multiplies and nothing can take away."""
    shame: Int32
    unchosen: Int32
    """The worth of library and palace rewards."""
    idle_moves: Int32
    """Boat moves that only a new boat could use."""
    buildings: Annotated[list[Int8], MOST_BUILDINGS]
    acts: Flag


@rule
def foresee(state: State, rules: Rules, seat: int, outlook: Outlook) -> None:
    player = state.players[seat]
    _start_from(state, rules, seat, outlook)
    if seat == state.seat:
        extra, discount = _expect_queue(state, rules, player, outlook)
        if state.step == Step.VISIT:
            _expect_buildings(state, rules, player, player.vizier, outlook)
        if extra != NONE:
            _expect_action(state, rules, player, extra, discount, outlook)
        if state.step == Step.VISIT and not state.acted and extra != player.vizier:
            _expect_action(state, rules, player, player.vizier, 0, outlook)
        if state.step == Step.CHECK:
            _expect_purchases(rules, rules.cards[player.row[rules.row_slots]].needs, outlook)
        _expect_dues(state, rules, player, outlook)
    outlook.counts[Tally.FAVOUR] = outlook.stock[Gain.FAVOUR]
    outlook.counts[Tally.COINS] = outlook.stock[Gain.COINS]
    outlook.counts[Tally.GOODS] = goods_in(outlook)
    if outlook.acts:
        _guess_finals(rules, player, outlook)


@rule
def could_act(state: State, rules: Rules, location: int) -> bool:
    """Whether the mover could pay for the action at a location, with favour if need be."""
    player, outlook, discount = state.players[state.seat], fresh(Outlook), 0
    _start_from(state, rules, state.seat, outlook)
    if state.pending.count == 0:
        _expect_buildings(state, rules, player, location, outlook)
    elif upcoming(state.pending).kind in (Gain.CHEAP_TILE, Gain.CHEAP_BUILDING):
        discount = rules.discount
    _expect_action(state, rules, player, location, discount, outlook)
    return outlook.acts


@rule
def turns_left(state: State, rules: Rules, seat: int) -> tuple[int, int]:
    """The cards that a seat has still to play, and the vizier moves that it has still to make."""
    drawers_before = seat - state.seat - (1 if state.step > Step.DRAW else 0)
    drawers_before += rules.players if drawers_before < 0 else 0
    draws = (state.undrawn + rules.players - 1 - drawers_before) // rules.players
    plays = state.players[seat].hand_size + draws
    return plays, plays + (1 if seat == state.seat and state.step == Step.VIZIER else 0)


@rule
def _start_from(state: State, rules: Rules, seat: int, outlook: Outlook) -> None:
    player = state.players[seat]
    outlook.plays, outlook.turns = turns_left(state, rules, seat)
    outlook.used, outlook.unbuilt, outlook.shame = player.used, state.unbuilt, player.shame
    outlook.points = player.night_points + player.artifact_points + player.palace_points + player.vp
    for kind in range(STOCKS):
        outlook.stock[kind] = player.stock[kind]
    for kind in range(len(player.counts)):
        outlook.counts[kind] = player.counts[kind]
    for tile in range(SCORING_TILES):
        outlook.multipliers[tile] = player.multipliers[tile]
    for icon in range(ICONS):
        outlook.students[icon] = player.students[icon]
    for place in range(MOST_BUILDINGS):
        outlook.buildings[place] = player.buildings[place]
    _guess_finals(rules, player, outlook)


@rule
def growth(tile: int, turns: int, room: int) -> int:
    """In tenths, how much more a scoring tile is likely to count, with room for so many."""
    return min(turns * _PACES[tile] // TENTHS, _MOST_GROWTH * room)


@rule
def _guess_finals(rules: Rules, player: Player, outlook: Outlook) -> None:
    board = rules.boards[player.board]
    for tile in range(SCORING_TILES):
        if tile == Scored.NIGHT_CARDS:
            room = outlook.turns
        elif tile == Scored.PORT_BOATS:
            room = board.boats_count + 1 - outlook.counts[tile]
        else:
            room = bit_count(board.lines[tile] & ~outlook.used)
        outlook.finals[tile] = TENTHS * outlook.counts[tile] + growth(tile, outlook.turns, room)


@rule
def goods_in(outlook: Outlook) -> int:
    goods = outlook.stock[Gain.GOOD]
    for good in range(GOODS):
        goods += outlook.stock[good]
    return goods


@rule
def _expect(reward: Amounts, outlook: Outlook) -> None:
    for index in range(reward.count):
        outlook.stock[reward.parts[index].kind] += reward.parts[index].amount


@rule
def _expect_queue(state: State, rules: Rules, player: Player, outlook: Outlook) -> tuple[int, int]:
    """Gives the location and discount of an extra action that waits, or `NONE`."""
    extra, discount = NONE, 0
    for index in range(state.pending.count):
        effect = state.pending.waiting[index]
        if effect.kind == Step.BOATS or effect.kind == Gain.BOAT_MOVES:
            has_boat = False
            for boat in range(player.counts[Tally.RIVER_BOATS]):
                has_boat |= can_sail(player, effect, boat)
            outlook.stock[Gain.BOAT_MOVES] += effect.amount if has_boat else 0
            outlook.idle_moves += 0 if has_boat else moves_available(player, effect)
        elif effect.kind < Step.CHECK:
            outlook.stock[effect.kind] += effect.amount
        elif effect.kind == Step.EXTRA_ACTION:
            extra, discount = effect.amount, effect.detail
        elif effect.kind == Step.LIBRARY:
            outlook.unchosen += rules.worths.library[player.counts[Tally.BOOKS]]
        elif effect.kind == Step.PALACE_SPACE:
            outlook.unchosen += _PALACE_REWARD
        elif effect.kind == Step.TILE_GIFT:
            _expect(rules.tiles[effect.amount].gives, outlook)
        elif effect.kind == Step.BOARD_REWARD:
            _expect(rules.board_rewards[effect.amount].reward, outlook)
    return extra, discount


@rule
def _expect_buildings(
    state: State, rules: Rules, player: Player, location: int, outlook: Outlook
) -> None:
    places = player.working[quadrant_of(rules, location)] & ~state.resolved
    while places:
        place, places = pop_lowest(places)
        _expect(rules.buildings[player.buildings[place]].effect, outlook)


@rule
def _expect_action(
    state: State, rules: Rules, player: Player, location: int, discount: int, outlook: Outlook
) -> None:
    """On the best space, with students before wild tokens, and with favour for whatever lacks."""
    line = line_at(state, rules, location)
    space, lacking = _best_space(rules, player, line, discount, outlook)
    if space == NONE:
        return
    students = min(lacking, outlook.students[skill_for(line)])
    bought = max(lacking - students - outlook.stock[Gain.WILDS], 0)
    budget = _favour_budget(rules, bought, outlook)
    if budget < 0:
        return
    if line == Line.ARCHITECTS:
        acts = _expect_piece(state, rules, budget, outlook)
    elif line == Line.HOUSES:
        acts = _expect_building(state, rules, player, location, budget, outlook)
    else:
        acts = True
        _expect_tile(rules, player, state.city[location], space, outlook)
    if acts:
        outlook.acts = True
        outlook.used |= 1 << space
        outlook.students[skill_for(line)] -= students
        outlook.stock[Gain.WILDS] -= lacking - students - bought
        outlook.stock[Gain.FAVOUR] -= bought * rules.rates.wild


@rule
def _favour_budget(rules: Rules, wilds: int, outlook: Outlook) -> int:
    """The favour free for other trades if wild tokens are bought last, or -1 if they cannot be."""
    favour = outlook.stock[Gain.FAVOUR]
    return max(favour - (wilds - 1) * rules.rates.wild - 1, -1) if wilds else max(favour, 0)


@rule
def _favour_buys(budget: int, amount: int, rate: int) -> bool:
    return amount == 0 or (amount - 1) * rate < budget


@rule
def _best_space(
    rules: Rules, player: Player, line: int, discount: int, outlook: Outlook
) -> tuple[int, int]:
    """The hardest that needs no help, or else the easiest, and the icons that it lacks."""
    if line == NONE:
        return NONE, 0
    board, icons = rules.boards[player.board], outlook.counts[Tally.ANVIL + skill_for(line)]
    spaces, best, best_rank, best_lacking = board.lines[line] & ~outlook.used, NONE, 0, 0
    while spaces:
        space, spaces = pop_lowest(spaces)
        lacking = max(board.needs[space] - discount - icons, 0)
        rank = board.needs[space] - SPACES * lacking
        if best == NONE or rank > best_rank:
            best, best_rank, best_lacking = space, rank, lacking
    return best, best_lacking


@rule
def _expect_tile(rules: Rules, player: Player, row: int, space: int, outlook: Outlook) -> None:
    tile, board = rules.tiles[row], rules.boards[player.board]
    if tile.kind != Line.ARTIFACTS:
        outlook.counts[tile.kind] += 1
    elif not holds_artifact(player, row):
        outlook.counts[Tally.ARTIFACT_TYPES] += 1
        outlook.points += board.artifact_points[space]
    if tile.kind == Line.BOOKS:
        outlook.unchosen += rules.worths.library[outlook.counts[Tally.BOOKS]]
    for icon in range(ICONS):
        outlook.students[icon] += tile.icons[icon]
    _expect(tile.gives, outlook)
    for index in range(board.rewards_count):
        between = rules.board_rewards[board.rewards[index]]
        if between.spaces & ~outlook.used == 1 << space:
            _expect(between.reward, outlook)


@rule
def building_worth(rules: Rules, row: int, outlook: Outlook) -> int:
    """Of its uses in the turns left and its points at the end, less its cost."""
    building = rules.buildings[row]
    worth = rules.worths.buildings[row] * (outlook.turns + 2) // _TURNS_A_VISIT
    return worth + building.each * outlook.finals[building.counts] - TENTHS * building.cost


@rule
def _expect_building(
    state: State, rules: Rules, player: Player, site: int, budget: int, outlook: Outlook
) -> bool:
    best, best_worth, best_bought = NONE, 0, 0
    for space in range(VISIBLE):
        row = building_on_offer(state, player.counts[Tally.BUILDINGS], space)
        if row == NONE:
            continue
        bought = max(rules.buildings[row].cost - outlook.stock[Gain.COINS], 0)
        worth = building_worth(rules, row, outlook)
        if _favour_buys(budget, bought, rules.rates.coin) and (best == NONE or worth > best_worth):
            best, best_worth, best_bought = row, worth, bought
    if best == NONE:
        return False
    outlook.stock[Gain.COINS] -= rules.buildings[best].cost - best_bought
    outlook.stock[Gain.FAVOUR] -= best_bought * rules.rates.coin
    outlook.buildings[player.counts[Tally.BUILDINGS]] = best
    outlook.counts[Tally.BUILDINGS] += 1
    may_use = state.step == Step.VISIT and not state.resolved
    if may_use and quadrant_of(rules, player.vizier) == quadrant_of(rules, site):
        _expect(rules.buildings[best].effect, outlook)
    return True


@rule
def goods_as_bits(outlook: Outlook) -> int:
    """Laid out like `Worths.piece_costs`, so that what a piece lacks is one count of bits."""
    bits = 0
    for good in range(GOODS):
        bits |= (1 << min(outlook.stock[good], GOOD_BITS)) - 1 << GOOD_BITS * good
    return bits


@rule
def piece_worth(state: State, rules: Rules, row: int, outlook: Outlook) -> int:
    piece = rules.pieces[row]
    worth = piece.spot * outlook.finals[state.layout[piece.place]] + TENTHS * piece.points
    return worth + _PALACE_REWARD - TENTHS * bit_count(rules.worths.piece_costs[row])


@rule
def _expect_piece(state: State, rules: Rules, budget: int, outlook: Outlook) -> bool:
    pieces, held = open_pieces(rules, outlook.unbuilt), goods_as_bits(outlook)
    best, best_worth, best_bought = NONE, 0, 0
    while pieces:
        row, pieces = pop_lowest(pieces)
        lacking = bit_count(rules.worths.piece_costs[row] & ~held)
        bought = max(lacking - outlook.stock[Gain.GOOD], 0)
        worth = piece_worth(state, rules, row, outlook) - TENTHS * bought
        if _favour_buys(budget, bought, rules.rates.good) and (best == NONE or worth > best_worth):
            best, best_worth, best_bought = row, worth, bought
    if best == NONE:
        return False
    piece = rules.pieces[best]
    outlook.stock[Gain.GOOD] += best_bought
    outlook.stock[Gain.FAVOUR] -= best_bought * rules.rates.good
    for good in range(GOODS):
        outlook.stock[Gain.GOOD] -= max(piece.cost[good] - outlook.stock[good], 0)
        outlook.stock[good] = max(outlook.stock[good] - piece.cost[good], 0)
    outlook.unbuilt ^= 1 << best
    outlook.counts[Tally.ARCHITECTS] += 1
    outlook.multipliers[state.layout[piece.place]] += piece.spot
    outlook.points += piece.points
    outlook.unchosen += 0 if piece.points else _PALACE_REWARD
    return True


@rule
def _expect_purchases(rules: Rules, needs: Amounts, outlook: Outlook) -> None:
    """The coins or goods that the departing card lacks, if favour can buy them all."""
    for index in range(needs.count):
        kind, amount = needs.parts[index].kind, needs.parts[index].amount
        if kind >= Tally.COINS:
            is_coins = kind == Tally.COINS
            lacking = max(
                amount - (outlook.stock[Gain.COINS] if is_coins else goods_in(outlook)), 0
            )
            rate = rules.rates.coin if is_coins else rules.rates.good
            if _favour_buys(outlook.stock[Gain.FAVOUR], lacking, rate):
                outlook.stock[Gain.FAVOUR] -= lacking * rate
                outlook.stock[Gain.COINS if is_coins else Gain.GOOD] += lacking


@rule
def _expect_dues(state: State, rules: Rules, player: Player, outlook: Outlook) -> None:
    """Favour beyond the top becomes coins, and so does any that tuition needs."""
    favour, coins = outlook.stock[Gain.FAVOUR], outlook.stock[Gain.COINS]
    if favour > rules.top_favour:
        favour, coins = rules.top_favour, coins + (favour - rules.top_favour) // rules.rates.coin
    if Step.VISIT <= state.step <= Step.TUITION:
        coins -= tuition_due(state, rules, player.vizier)
        while coins < 0 < favour:
            favour, coins = favour - rules.rates.coin, coins + 1
        favour += min(coins, 0) * rules.dues.favour_per_unpaid_coin
        favour -= favour_due(state, rules, player.vizier) if state.step <= Step.SHAME else 0
    outlook.shame += max(-rules.top_favour - favour, 0)
    outlook.stock[Gain.FAVOUR] = max(favour, -rules.top_favour)
    outlook.stock[Gain.COINS] = max(coins, 0)
