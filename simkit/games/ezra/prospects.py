"""Rough guesses at what a turn's banners could still buy, in tenths of a VP above the cost.

A bot that looks one decision ahead needs them to choose a card, an Elder, a colour or a site.
They are features, and no rule reads them.
"""

from simkit.kernel import Amounts, has, pop_lowest, rule

from .city import banners_to_build, connecting_gate, has_piece_for, is_gate, stone_needed
from .components import ROW_STARTS, ROWS, TOP_ROW, Rules
from .holdings import food_from_silver, side_up
from .state import NONE, Player, State
from .temple import has_levite_to_add, levite_cost
from .torah import affords_row
from .vocabulary import BASICS, Gain, Good, Job, TileType

VP = 10
CINDERS, MATERIAL, GOLD, SILVER, FOOD = 4, 7, 11, 3, 5
BLESSING, WORKER, ELDER, ALTAR_STEP = 14, 16, 12, 15
WALL, GATE, SCRIBE, LEVITE = 42, 5, 16, 25
"""What each brings beside its printed points and rewards."""
GOLD_SCROLL, ABILITY = 20, 1
"""An ability's worth is for each turn left."""
BANNER = 4
OUT_OF_REACH = 1000

_WORTH = {
    Gain.CINDERS: CINDERS,
    Gain.GOLD: GOLD,
    Gain.SILVER: SILVER,
    Gain.FOOD: FOOD,
    Gain.LOSE_FOOD: -FOOD,
    Gain.VP: VP,
    Gain.LOSE_VP: -VP,
    Gain.WORKER: WORKER,
    Gain.ALTAR: ALTAR_STEP,
    Gain.TENT: BLESSING,
    Gain.RETRIEVE: VP,
    Gain.FREE_FLIP: 3 * VP,
    **dict.fromkeys((Gain.WOOD, Gain.STONE, Gain.BASIC), MATERIAL),
    **dict.fromkeys((Gain.ORANGE_BLESSING, Gain.RED_BLESSING, Gain.PURPLE_BLESSING), BLESSING),
    Gain.WILD_BLESSING: BLESSING + 2,
}


def rate_rewards(rules: Rules) -> None:
    worths = rules.worths
    for row, levite in enumerate(rules.levites):
        worths.levites[row] = _worth(levite.reward)
    for space, bonus in enumerate(rules.tent.map):
        worths.map[space] = _worth(bonus)
    for space, bonus in enumerate(rules.altar.bonuses[: rules.altar.length]):
        worths.altar[space + 1] = worths.altar[space] + _worth(bonus)
    for row, gate in enumerate(rules.gates):
        worths.connections[row] = _worth(gate.connection)
        worths.gates[row] = GATE + VP * gate.points + _worth(gate.bonus)
    for row, card in enumerate(rules.wall_cards):
        worths.wall_cards[row] = VP * card.points + _worth(card.benefit)
    for row, judgment in enumerate(rules.judgments):
        effects = (judgment.behind, judgment.between, judgment.beyond)
        worths.judgments[row][:] = [_worth(effect) for effect in effects]


def _worth(reward: Amounts) -> int:
    parts = reward.parts[: reward.count]
    return sum(_WORTH.get(Gain(part.kind), BANNER) * part.amount for part in parts)


@rule
def elder_banners(state: State, rules: Rules, player: Player, colour: int) -> int:
    """The most that an Elder could still add to an action of this colour."""
    side, most = side_up(rules, player, TileType.ELDERS), 0
    if player.workers[Job.FREE] and not state.turn.elder_used:
        for space in range(side.size):
            if not has(player.staffed[TileType.ELDERS], space):
                most = max(most, side.banners[space][colour])
    return most


@rule
def red_prospect(state: State, rules: Rules, player: Player, banners: int) -> int:
    turn = state.turn
    idle = player.workers[Job.LEVITE] if turn.colour == NONE else turn.idle_levites
    best = _placements(state, rules, player, banners, idle)
    if not turn.levite_added and can_add_levite(rules, player):
        added = rules.worths.levites[player.workers[Job.LEVITE] - 1]
        added += LEVITE - FOOD * levite_cost(rules, player) + turns_left(rules, player)
        carried = best if turn.placements else _placements(state, rules, player, banners, idle + 1)
        best = max(best, added + carried)
    return best


@rule
def can_add_levite(rules: Rules, player: Player) -> bool:
    if not has_levite_to_add(rules, player):
        return False
    return levite_cost(rules, player) <= player.goods[Good.FOOD] + food_from_silver(rules, player)


@rule
def turns_left(rules: Rules, player: Player) -> int:
    """Cards still to be played."""
    return len(rules.tucks) * rules.days - player.cards_played


@rule
def _placements(state: State, rules: Rules, player: Player, banners: int, levites: int) -> int:
    """Wood and cinders burn while the altar has room. The rest goes to the temple, gold first."""
    altar, goods = rules.altar, player.goods
    steps = altar.length - state.altar.spaces[state.seat]
    budget = banners + levites  # Each placement takes its banners, and the Levite that carries.
    wood = _fitting(min(goods[Good.WOOD], levites, (steps + 1) // 2), budget, altar.wood.banners)
    budget -= wood * (altar.wood.banners + 1)
    steps -= wood * altar.wood.steps
    cinders = _fitting(
        min(goods[Good.CINDERS], levites - wood, steps), budget, altar.cinders.banners
    )
    budget -= cinders * (altar.cinders.banners + 1)
    worth = wood * (ALTAR_STEP * altar.wood.steps - MATERIAL)
    worth += cinders * (ALTAR_STEP * altar.cinders.steps - CINDERS)
    blocks = goods[Good.GOLD] + goods[Good.STONE] + goods[Good.WOOD] - wood
    return worth + _in_temple(state, rules, player, min(blocks, levites - wood - cinders), budget)


@rule
def _fitting(wanted: int, budget: int, banners: int) -> int:
    placed = 0
    while placed < wanted and (placed + 1) * (banners + 1) <= budget:
        placed += 1
    return placed


@rule
def _in_temple(state: State, rules: Rules, player: Player, blocks: int, budget: int) -> int:
    """Banners beyond the cheapest open row buy the better rows."""
    cheapest, dearest = OUT_OF_REACH, 0
    for row in range(rules.temple_rows_count):
        if state.temple[row] < rules.temple.width:
            banners = rules.temple_rows[row].banners
            cheapest, dearest = min(cheapest, banners), max(dearest, banners)
    best, worth = 0, 0
    for placed in range(1, _fitting(blocks, budget, cheapest) + 1):
        if placed <= player.goods[Good.GOLD]:
            worth += VP * rules.temple.points[Good.GOLD] - GOLD
        else:
            worth += VP * rules.temple.points[Good.STONE] - MATERIAL
        best = max(best, worth + BANNER * (min(budget - placed, placed * dearest) - placed))
    return best


@rule
def grey_prospect(
    state: State, rules: Rules, player: Player, banners: int, more: int
) -> tuple[int, int, bool]:
    """The best site's worth, the same with `more` banners, and whether anything can be built."""
    sites = state.open_sites
    if state.turn.site != NONE:
        sites &= 1 << state.turn.site
    best, best_with_more, can_build = 0, 0, False
    while sites:
        site, sites = pop_lowest(sites)
        toil, needed, built = state.sites[site].toil, OUT_OF_REACH, 0
        if toil + rules.plots[site].banners <= banners + more:
            needed, built = _building(state, rules, player, site)
        cleared = CINDERS * toil + (BLESSING if toil and not is_gate(rules, site) else 0)
        best = max(best, _site_worth(banners, toil, cleared, needed, built))
        with_more = _site_worth(banners + more, toil, cleared, needed, built)
        best_with_more = max(best_with_more, with_more)
        can_build = can_build or toil + needed <= banners
    return best, best_with_more, can_build


@rule
def _site_worth(banners: int, toil: int, cleared: int, needed: int, built: int) -> int:
    if banners < toil:
        return CINDERS * max(banners - 1, 0)
    return cleared + (built if banners >= toil + needed else 0)


@rule
def _building(state: State, rules: Rules, player: Player, site: int) -> tuple[int, int]:
    """The fewest banners that build there once its own rubble is in hand, and what that adds."""
    if not has_piece_for(rules, player, site):
        return OUT_OF_REACH, 0
    rubble, goods = state.sites[site].rubble, player.goods
    woods, stones = rules.plots[site].wood, stone_needed(rules, player, site)
    materials = min(woods, goods[Good.WOOD] + rubble[Good.WOOD])
    materials += min(stones, goods[Good.STONE] + rubble[Good.STONE])
    gold = min(woods + stones - materials, goods[Good.GOLD] + rubble[Good.GOLD])
    worth = WALL
    if is_gate(rules, site):
        worth = rules.worths.gates[site] + SILVER * state.gate_silver[site]
    worth += connections(state, rules, site) - MATERIAL * materials - GOLD * gold
    return banners_to_build(rules, player, site, materials + gold), max(worth, 0)


@rule
def connections(state: State, rules: Rules, site: int) -> int:
    worth = 0
    for neighbour in rules.plots[site].neighbours:
        gate = connecting_gate(state, rules, site, neighbour)
        worth += 0 if gate == NONE else rules.worths.connections[gate]
    return worth


@rule
def blue_prospect(state: State, rules: Rules, player: Player, banners: int) -> tuple[int, int]:
    """The best worth, and the highest row, from 1, that a Scribe could go in. Fees are ignored."""
    best, highest = _tent_move(state, rules, player, banners), 0
    if state.turn.scribe_placed or player.workers[Job.FREE] == 0:
        return best, highest
    for row in range(ROWS):
        places = (1 << ROW_STARTS[row + 1]) - (1 << ROW_STARTS[row])
        if state.open_places & places and affords_row(rules, player, row, banners):
            cost = rules.scribe_rows[row]
            ability = GOLD_SCROLL if row == TOP_ROW else ABILITY * turns_left(rules, player)
            worth = SCRIBE + ability + VP * cost.points + FOOD * state.row_food[row]
            worth -= SILVER * cost.silver + GOLD * cost.gold + WORKER
            best = max(best, worth + _tent_move(state, rules, player, banners - cost.banners))
            highest = row + 1
    return best, highest


@rule
def _tent_move(state: State, rules: Rules, player: Player, banners: int) -> int:
    best, basics = 0, 0
    for basic in range(BASICS):
        basics += player.goods[basic]
    for option in range(0 if state.turn.tent_moved else rules.tent_moves_count):
        move = rules.tent_moves[option]
        if move.banners <= banners and (basics or not move.costs_basic):
            best = max(best, map_ahead(rules, player, move.spaces) - CINDERS * move.costs_basic)
    return best


@rule
def map_ahead(rules: Rules, player: Player, steps: int) -> int:
    worth, space = 0, player.tent
    for _ in range(steps):
        worth += rules.worths.map[space]
        space = space + 1 if space + 1 < rules.tent.map_count else 0
    return worth
