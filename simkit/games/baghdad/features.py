"""Works out the features, which `seen.py` describes."""

from simkit.kernel import bit_count, fresh, pop_lowest, rule

from .components import PORTS, QUADRANTS, Rules
from .foresight import TENTHS, Outlook, foresee, growth
from .holdings import goods_held, quadrant_of
from .prospects import (
    Plans,
    weigh_boats,
    weigh_cards,
    weigh_extra_actions,
    weigh_lines,
    weigh_palace,
    weigh_reach,
)
from .scoring import favour_points, score
from .seen import Clock, Features, Income, Owed, Rivals
from .state import NONE, Player, State
from .vocabulary import GOODS, SCORING_TILES, Gain, Icon, Line, Scored, Step

_LARGEST = 30_000
_LAST_TURNS = 4
_USUAL_ROOM = 5
_TIME_TO_INVEST = 8
"""With fewer turns left than this, a free slot or spot is less and less likely to be taken."""


@rule
def features(state: State, rules: Rules, seat: int, seen: Features) -> None:
    player, outlook, plans = state.players[seat], fresh(Outlook), fresh(Plans)
    foresee(state, rules, seat, outlook)
    weigh_cards(state, rules, seat, outlook, plans, seen)
    weigh_palace(state, rules, outlook, plans, seen.palace)
    if not (outlook.turns and rules.boards[player.board].lines[Line.ARCHITECTS] & ~outlook.used):
        seen.palace.affordable, seen.palace.one_short = 0, 0
    weigh_boats(state, rules, seat, outlook, plans, seen.boats)
    weigh_lines(state, rules, player, outlook, plans, seen)
    weigh_reach(state, rules, seat, outlook, plans, seen)
    if seen.boats.under_way and outlook.plays and plans.best_card[Icon.BOAT]:
        seen.boats.icons_next = seen.next_icons[Icon.BOAT]
    _describe_time(state, rules, seat, outlook, seen.clock)
    _describe_points(state, rules, outlook, plans, seen)
    _describe_favour(rules, outlook, seen)
    _describe_stock(outlook, seen)
    _describe_owed(player, outlook, seen.owed)
    weigh_extra_actions(outlook, plans, seen)
    _describe_income(rules, player, outlook, seen.income)
    _describe_board(rules, player, outlook, seen)


@rule
def _describe_time(state: State, rules: Rules, seat: int, outlook: Outlook, clock: Clock) -> None:
    clock.turns_left, clock.late = outlook.turns, max(_LAST_TURNS - outlook.turns, 0)
    clock.turns_ahead = seat - state.seat + (rules.players if seat < state.seat else 0)
    if seat == state.seat:
        clock.turns_ahead = rules.players if state.step > Step.VIZIER else 0
        clock.card_to_play = 1 if state.step <= Step.PLAY else 0
        clock.vizier_to_move = 1 if state.step == Step.VIZIER else 0
        clock.card_to_draw = 1 if state.step <= Step.DRAW and state.undrawn else 0


@rule
def _describe_points(
    state: State, rules: Rules, outlook: Outlook, plans: Plans, seen: Features
) -> None:
    outlook.finals[Scored.NIGHT_CARDS] = (
        TENTHS * outlook.counts[Scored.NIGHT_CARDS]
        + seen.night.likely
        + growth(Scored.NIGHT_CARDS, max(outlook.plays - rules.row_slots, 0), outlook.plays)
    )
    points, grown, potential = outlook.points + outlook.stock[Gain.VP], 0, 0
    for place in range(SCORING_TILES):
        tile = state.layout[place]
        count, multiplier = outlook.counts[tile], outlook.multipliers[tile]
        seen.counts[tile], seen.multipliers[tile] = count, multiplier
        seen.openings[tile] = plans.openings[tile]
        if place < PORTS:
            seen.at_port[tile] = 1
            seen.river_points += multiplier * count
            seen.river_multipliers += multiplier
        else:
            seen.palace_points += multiplier * count
            seen.palace_multipliers += multiplier
        grown += multiplier * (outlook.finals[tile] - TENTHS * count)
        potential += plans.openings[tile] * count
    for row in outlook.buildings:
        if row != NONE:
            building = rules.buildings[row]
            count = outlook.counts[building.counts]
            points += building.each * count
            grown += building.each * (outlook.finals[building.counts] - TENTHS * count)
    seen.points, seen.growth = points + seen.river_points + seen.palace_points, min(grown, _LARGEST)
    potential = TENTHS * potential * min(outlook.turns, _TIME_TO_INVEST) // _TIME_TO_INVEST
    seen.potential = min(potential, _LARGEST)


@rule
def _describe_favour(rules: Rules, outlook: Outlook, seen: Features) -> None:
    favour = outlook.stock[Gain.FAVOUR]
    seen.favour, seen.favour_points = favour, favour_points(rules, favour)
    seen.spendable_favour = min(max(favour, 0), 2 * outlook.turns)
    seen.deep_disfavour = min(max(-favour - rules.top_favour // 2, 0), outlook.turns)
    seen.shame_points = outlook.shame * rules.shame_points


@rule
def _describe_stock(outlook: Outlook, seen: Features) -> None:
    stock, usable, turns = seen.stock, seen.usable, outlook.turns
    stock.coins, stock.goods = outlook.stock[Gain.COINS], outlook.stock[Gain.GOOD]
    stock.wilds, stock.steps = outlook.stock[Gain.WILDS], outlook.stock[Gain.STEPS]
    for good in range(GOODS):
        stock.goods += outlook.stock[good]
        seen.good_types += outlook.stock[good] > 0
    seen.good_types = min(seen.good_types + outlook.stock[Gain.GOOD], GOODS, 2 * turns)
    for icon in range(Icon.BOAT):
        stock.students += outlook.students[icon]
    stock.boat_students = outlook.students[Icon.BOAT]
    usable.coins, usable.goods = min(stock.coins, 7, 3 * turns), min(stock.goods, 5, 2 * turns)
    usable.wilds, usable.steps = min(stock.wilds, 3, turns), min(stock.steps, 3, turns)
    usable.students = min(stock.students, 3, turns)
    usable.boat_students = min(stock.boat_students, outlook.plays)


@rule
def _describe_owed(player: Player, outlook: Outlook, owed: Owed) -> None:
    stock = outlook.stock
    owed.boat_moves, owed.idle_moves = stock[Gain.BOAT_MOVES], outlook.idle_moves
    owed.chosen_goods, owed.trades = stock[Gain.GOOD], stock[Gain.TRADE]
    owed.tiles = stock[Gain.TILE] + stock[Gain.CHEAP_TILE]
    owed.buildings = stock[Gain.BUILDING] + stock[Gain.CHEAP_BUILDING]
    if stock[Gain.SKILL_TILE] and player.skill_tile == NONE:
        owed.skill_tile = outlook.turns
    owed.other_worth = outlook.unchosen


@rule
def _describe_income(rules: Rules, player: Player, outlook: Outlook, income: Income) -> None:
    """Amounts are in quarters."""
    turns, worth = outlook.turns, 0
    for row in outlook.buildings:
        if row == NONE:
            continue
        worth += rules.worths.buildings[row]
        effect = rules.buildings[row].effect
        for index in range(effect.count):
            kind, amount = effect.parts[index].kind, effect.parts[index].amount * turns
            income.coins += amount if kind == Gain.COINS else 0
            income.goods += amount if kind < GOODS or kind == Gain.GOOD else 0
            income.wilds += amount if kind == Gain.WILDS else 0
            income.steps += amount if kind == Gain.STEPS else 0
            income.favour += amount if kind == Gain.FAVOUR else 0
            income.boat_moves += amount if kind == Gain.BOAT_MOVES else 0
            income.actions += amount if kind >= Gain.TILE else 0
    income.worth = min(worth * max(2 * turns - 3, 0) // (2 * QUADRANTS), _LARGEST)
    if player.vizier != NONE and turns:
        places = player.working[(quadrant_of(rules, player.vizier) + 1) % QUADRANTS]
        while places:
            place, places = pop_lowest(places)
            income.next_quadrant += rules.worths.buildings[player.buildings[place]]


@rule
def _describe_board(rules: Rules, player: Player, outlook: Outlook, seen: Features) -> None:
    board, half = rules.boards[player.board], 0
    for index in range(board.rewards_count):
        row = board.rewards[index]
        if bit_count(rules.board_rewards[row].spaces & outlook.used) == 1:
            half += rules.worths.board_rewards[row]
    seen.half_rewards = min(half * min(outlook.turns, _TIME_TO_INVEST) // _TIME_TO_INVEST, _LARGEST)
    seen.skill_turns = 0 if player.skill_tile == NONE else outlook.turns


@rule
def detail(state: State, rules: Rules, seat: int, rivals: Rivals) -> None:
    turns = state.undrawn // rules.players + state.players[seat].hand_size
    own, best, added, stock = 0, -_LARGEST, 0, 0
    for other in range(rules.players):
        player, grown = state.players[other], 0
        for tile in range(SCORING_TILES):
            room = turns if tile == Scored.NIGHT_CARDS else _USUAL_ROOM - player.counts[tile]
            grown += player.multipliers[tile] * growth(tile, turns, max(room, 0))
        points = score(state, rules, other) + grown // TENTHS
        if other == seat:
            own = points
        else:
            best, added = max(best, points), added + points
            stock += player.stock[Gain.COINS] + goods_held(player)
    rivals.best, rivals.mean, rivals.margin = best, added // (rules.players - 1), own - best
    rivals.stock = min(TENTHS * stock // (rules.players - 1), _LARGEST)
