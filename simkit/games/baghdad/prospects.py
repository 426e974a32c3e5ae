"""Guesses, in tenths of a VP, at what cards, boats and icons will bring. No rule reads them."""

from typing import Annotated

from simkit.kernel import NO_ROW, Int32, Record, bit_count, has, pop_lowest, rule

from .components import (
    FIRST_PORT,
    LONGEST_WAIT,
    MOST_EFFORT,
    PORTS,
    QUADRANTS,
    SPACES,
    START,
    VISIBLE,
    WATERS,
    Rules,
)
from .foresight import TENTHS, Outlook, building_worth, goods_as_bits, piece_worth
from .holdings import (
    boat_price,
    building_on_offer,
    is_night,
    open_pieces,
    quadrant_of,
    skill_for,
)
from .seen import Boats, Cards, Features, Palace
from .state import NONE, Player, State
from .vocabulary import ICONS, KINDS, LINES, Gain, Icon, Line, Scored, Step, Tally

PERCENT = 100
_EFFORTS = (13, 12, 12, 12, 14, 18, 24, 25, 13, 13, 13, 13, 12, 12, 10, 12, 6, 9)
"""Tenths of a turn that one more of each `Tally` takes."""
_EFFORT_FROM_HAND = 3
_TILE_WORTHS = (25, 14, 12, 25)
"""Of each kind of city tile, apart from the scoring tiles."""
_HELPER = 22
"""A wild token or a student."""
_NO_SPACE = 6
_DETOUR = 5
"""The moves that a boat needs after a full port has turned it away."""


class Plans(Record):
    """Working space that one guess leaves for the next."""

    pull: Annotated[list[Int32], Tally]
    """What one more of each would add to the cards' prospects."""
    in_hand: Annotated[list[Int32], Icon]
    best_card: Annotated[list[Int32], Icon]
    openings: Annotated[list[Int32], Scored]
    ports: Annotated[list[Int32], PORTS]
    runners_up: Annotated[list[Int32], PORTS]
    """The worth of each port's next slot, and of the one after it."""
    rival_distances: Annotated[list[Int32], PORTS]
    worths: Annotated[list[Int32], Line]
    """Of one more placement on each line, or 0 if it could not be paid for."""


@rule
def weigh_cards(
    state: State, rules: Rules, seat: int, outlook: Outlook, plans: Plans, seen: Features
) -> None:
    """A day card counts only if it has time to slide off."""
    player = state.players[seat]
    for place in range(player.hand_size):
        icons = rules.cards[player.hand[place]].icons
        for icon in range(ICONS):
            plans.in_hand[icon] += icons[icon]
            plans.best_card[icon] = max(plans.best_card[icon], icons[icon])
    is_own, last = seat == state.seat, rules.row_slots - 1
    unplayed = 1 if is_own and state.step <= Step.PLAY else 0
    unmoved = 1 if is_own and state.step <= Step.VIZIER else 0
    for slot in range(rules.row_slots + (1 if is_own and state.step == Step.CHECK else 0)):
        card, plays = player.row[slot], last - slot + unplayed
        if is_night(card) or (card != NONE and plays < outlook.plays):
            plays, turns = min(plays, outlook.plays), min(last - slot + unmoved, outlook.turns)
            kept = rules.row_slots - plays + unplayed
            _weigh_card(rules, player, card, kept, plays, turns, outlook, plans, seen)
    plays, turns = min(last, outlook.plays - 1), min(outlook.turns, rules.row_slots + 2)
    for place in range(player.hand_size):
        card = player.hand[place]
        if is_night(card) or outlook.plays > rules.row_slots:
            _weigh_card(rules, player, card, NONE, plays, turns, outlook, plans, seen)


@rule
def _weigh_card(
    rules: Rules,
    player: Player,
    card: int,
    kept: int,
    plays: int,
    turns: int,
    outlook: Outlook,
    plans: Plans,
    seen: Features,
) -> None:
    """It is checked after so many `plays` and `turns`, beside the cards of the first `kept` slots.

    `kept` is `NONE` for a card in hand.
    """
    needs, effort, lacking = rules.cards[card].needs, 0, NONE
    for index in range(needs.count):
        kind, amount = needs.parts[index].kind, needs.parts[index].amount
        if Tally.ANVIL <= kind <= Tally.BOAT:
            gap = amount - _icons_kept(rules, player, card, kept, kind - Tally.ANVIL)
            effort += _icon_effort(rules, card, kept, kind, gap, plays, plans)
        elif amount > outlook.counts[kind]:
            effort, lacking = effort + (amount - outlook.counts[kind]) * _EFFORTS[kind], kind
    chances, worth = rules.worths.chances[min(turns, LONGEST_WAIT)], rules.worths.cards[card]
    chance = chances[min(effort, MOST_EFFORT)]
    if lacking != NONE:
        nearer = chances[min(effort - _EFFORTS[lacking], MOST_EFFORT)]
        plans.pull[lacking] += worth * (nearer - chance) // PERCENT
    _add_card(seen.night if is_night(card) else seen.day, worth, chance, kept != NONE, turns)


@rule
def _add_card(cards: Cards, worth: int, chance: int, is_in_row: bool, turns: int) -> None:
    cards.likely += chance // TENTHS
    if not is_in_row:
        cards.in_hand += worth * chance // PERCENT
        cards.held += 1
        return
    cards.in_row += worth * chance // PERCENT
    cards.secure += worth if chance == PERCENT else 0
    cards.at_stake += 0 if chance == PERCENT else worth
    cards.due_next += worth if chance < PERCENT and turns == 1 else 0


@rule
def _icons_kept(rules: Rules, player: Player, card: int, kept: int, icon: int) -> int:
    """Those now in sight that will still count when a card is checked."""
    icons = player.counts[Tally.ANVIL + icon] + (
        rules.cards[card].icons[icon] if kept == NONE else 0
    )
    for slot in range(max(kept, 0), rules.row_slots + 1):
        if player.row[slot] != NONE:
            icons -= rules.cards[player.row[slot]].icons[icon]
    return icons


@rule
def _icon_effort(
    rules: Rules, card: int, kept: int, kind: int, gap: int, plays: int, plans: Plans
) -> int:
    if gap <= 0 or plays <= 0:
        return MOST_EFFORT if gap > 0 else 0
    icon = kind - Tally.ANVIL
    in_hand = plans.in_hand[icon] - (rules.cards[card].icons[icon] if kept == NONE else 0)
    from_hand = min(gap, in_hand, plays * plans.best_card[icon])
    return from_hand * _EFFORT_FROM_HAND + (gap - from_hand) * _EFFORTS[kind]


@rule
def weigh_palace(state: State, rules: Rules, outlook: Outlook, plans: Plans, view: Palace) -> None:
    pieces, held = open_pieces(rules, outlook.unbuilt), goods_as_bits(outlook)
    affordable, one_short = 0, 0
    view.pieces_left = bit_count(outlook.unbuilt)
    while pieces:
        row, pieces = pop_lowest(pieces)
        tile = state.layout[rules.pieces[row].place]
        plans.openings[tile] = max(plans.openings[tile], rules.pieces[row].spot)
        lacking = bit_count(rules.worths.piece_costs[row] & ~held) - outlook.stock[Gain.GOOD]
        if lacking <= 1:
            worth = piece_worth(state, rules, row, outlook)
            one_short = max(one_short, worth)
            affordable = max(affordable, worth if lacking <= 0 else 0)
    view.affordable, view.one_short = affordable, one_short


@rule
def _weigh_ports(state: State, rules: Rules, outlook: Outlook, plans: Plans) -> int:
    """Gives the worth of the best."""
    docking = TENTHS * (outlook.multipliers[Scored.PORT_BOATS] + 1) + plans.pull[Tally.PORT_BOATS]
    best = 0
    for port in range(PORTS):
        slots, tile, docked = rules.ports[port], state.layout[port], state.docked[port]
        for place in range(docked, min(docked + 2, slots.slots_count)):
            points = rules.port_slots[slots.slots[place]].points
            worth = points * outlook.finals[tile] + rules.worths.port_slots[slots.slots[place]]
            if place == docked:
                plans.openings[tile], plans.ports[port] = points, worth + docking
            else:
                plans.runners_up[port] = worth + docking
        best = max(best, plans.ports[port])
    return best


@rule
def _find_rival_boats(state: State, rules: Rules, seat: int, plans: Plans) -> None:
    """How near to each port the nearest is, of those that have set off."""
    waters = 0
    for rival in range(rules.players):
        player = state.players[rival]
        for boat in range(0 if rival == seat else player.counts[Tally.RIVER_BOATS]):
            waters |= 1 << player.boats[boat]
    for port in range(PORTS):
        water, distance = rules.ports[port].after, 1
        while water != NO_ROW and not has(waters, water):
            water, distance = rules.river[water].after, distance + 1
        plans.rival_distances[port] = WATERS if water == NO_ROW else distance


@rule
def weigh_boats(
    state: State, rules: Rules, seat: int, outlook: Outlook, plans: Plans, view: Boats
) -> None:
    player, best = state.players[seat], _weigh_ports(state, rules, outlook, plans)
    _find_rival_boats(state, rules, seat, plans)
    moves = outlook.stock[Gain.BOAT_MOVES] + outlook.students[Icon.BOAT] + outlook.plays
    for boat in range(player.counts[Tally.RIVER_BOATS]):
        if not FIRST_PORT <= player.boats[boat] < START:
            worth, safe, distance = _best_voyage(rules, player.boats[boat], moves, best, plans)
            view.prospect += worth
            view.at_risk += max(worth - safe, 0)
            view.under_way += 1
            view.distance += distance
            moves = max(moves - distance, 0)
    if NONE < boat_price(rules, player) <= outlook.stock[Gain.COINS]:
        view.spare = _best_voyage(rules, START, moves, best, plans)[0]


@rule
def _best_voyage(
    rules: Rules, here: int, moves: int, best: int, plans: Plans
) -> tuple[int, int, int]:
    """With so many moves likely to come: its worth, its worth if races are lost, and its length."""
    most, safe, length = -1, 0, 0
    for port in range(PORTS):
        if has(rules.downstream[here], FIRST_PORT + port):
            distance = rules.distances[FIRST_PORT + port] - rules.distances[here]
            distance += 0 if plans.ports[port] else _DETOUR
            nearness = max(90 - 9 * distance, 10)
            in_time = min(max(60 + 15 * (moves - distance), 0), 30 * moves, PERCENT)
            worth = (plans.ports[port] or best) * nearness * in_time
            is_raced = plans.rival_distances[port] <= distance
            safe = max(safe, plans.runners_up[port] * nearness * in_time if is_raced else worth)
            if worth > most:
                most, length = worth, distance
    return max(most, 0) // (PERCENT * PERCENT), safe // (PERCENT * PERCENT), length


@rule
def weigh_lines(
    state: State, rules: Rules, player: Player, outlook: Outlook, plans: Plans, seen: Features
) -> None:
    plans.worths[Line.ARCHITECTS] = seen.palace.affordable
    for space in range(VISIBLE):
        row = building_on_offer(state, outlook.counts[Tally.BUILDINGS], space)
        if row != NONE and rules.buildings[row].cost <= outlook.stock[Gain.COINS]:
            worth = max(building_worth(rules, row, outlook), 1)
            plans.worths[Line.HOUSES] = max(plans.worths[Line.HOUSES], worth)
    board, hope, easy = rules.boards[player.board], min(outlook.turns, TENTHS) // 2, 0
    for line in range(LINES):
        spaces, easiest = board.lines[line] & ~outlook.used, _NO_SPACE + SPACES
        worth = _TILE_WORTHS[line] if line < KINDS else plans.worths[line]
        if worth:
            worth += TENTHS * outlook.multipliers[line] + hope * plans.openings[line]
        plans.worths[line] = worth + plans.pull[line] if worth and spaces else 0
        while spaces:
            space, spaces = pop_lowest(spaces)
            easiest, easy = min(easiest, board.needs[space]), easy + (board.needs[space] <= 1)
        seen.easiest[line] = min(easiest, _NO_SPACE)
    seen.easy_turns = easy * outlook.turns


@rule
def weigh_reach(
    state: State, rules: Rules, seat: int, outlook: Outlook, plans: Plans, seen: Features
) -> None:
    player, reach = state.players[seat], seen.reach
    unmoved = seat == state.seat and state.step == Step.VIZIER
    unplayed = seat == state.seat and state.step <= Step.PLAY
    leaving = player.row[rules.row_slots - (0 if unplayed else 1)]
    for icon in range(ICONS):
        icons = outlook.counts[Tally.ANVIL + icon]
        stay = icons - (0 if leaving == NONE else rules.cards[leaving].icons[icon])
        seen.next_icons[icon] = icons if unmoved else stay + plans.best_card[icon]
        seen.hand_icons[icon] = plans.in_hand[icon]
        if outlook.turns > 1 and icon <= Icon.BRICK:
            for line in range(icon, LINES if icon == Icon.BRICK else icon + 1):
                if stay + plans.in_hand[icon] >= seen.easiest[line]:
                    reach.later += plans.worths[line]
    quadrant = -1
    if player.vizier != NONE:
        quadrant = rules.quadrants[(quadrant_of(rules, player.vizier) + 1) % QUADRANTS]
    for line in range(LINES if outlook.turns else 0):
        lacking = seen.easiest[line] - seen.next_icons[skill_for(line)]
        worth = _worth_with(line, lacking, outlook, plans)
        reach.anywhere += worth
        places = state.tiles_of[line] if line < KINDS else state.empty_sites
        if line == Line.ARCHITECTS or places & quadrant:
            reach.second = max(reach.second, min(reach.best, worth))
            reach.best = max(reach.best, worth)


@rule
def weigh_extra_actions(outlook: Outlook, plans: Plans, seen: Features) -> None:
    """Needs `seen.owed` to be counted first."""
    owed, best_tile = seen.owed, 0
    if not (owed.tiles or owed.buildings):
        return
    for line in range(Line.BOOKS):
        best_tile = max(best_tile, _worth_now(line, seen.easiest[line], outlook, plans))
    building = _worth_now(Line.HOUSES, seen.easiest[Line.HOUSES], outlook, plans)
    owed.action_worth = owed.tiles * best_tile + owed.buildings * building


@rule
def _worth_now(line: int, needs: int, outlook: Outlook, plans: Plans) -> int:
    return _worth_with(line, needs - outlook.counts[Tally.ANVIL + skill_for(line)], outlook, plans)


@rule
def _worth_with(line: int, lacking: int, outlook: Outlook, plans: Plans) -> int:
    """Of a placement on a line, less the wild tokens and students for the icons that it lacks."""
    if lacking > outlook.stock[Gain.WILDS] + outlook.students[skill_for(line)]:
        return 0
    return max(plans.worths[line] - _HELPER * max(lacking, 0), 0)
