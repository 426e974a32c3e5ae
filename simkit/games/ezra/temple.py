"""The red action: Levites, the temple and the altar (EZ-27 to EZ-39)."""

from simkit.kernel import Moves, has, offer, progress, queue, rule, unpack

from .components import Offering, Rules
from .gains import add_points, gain, move_workers, pay, pay_food, receive, spend_banners
from .holdings import banners_for, food_from_silver
from .ledger import Ledger
from .state import Player, State
from .tracks import advance_altar
from .vocabulary import RESOURCES, Act, Colour, Good, Job, Origin, Power, Step


@rule
def has_levite_to_add(rules: Rules, player: Player) -> bool:
    return player.workers[Job.FREE] > 0 and player.workers[Job.LEVITE] <= rules.levites_count


@rule
def levite_cost(rules: Rules, player: Player) -> int:
    printed = rules.levites[player.workers[Job.LEVITE] - 1].food
    return max(printed - player.powers[Power.LEVITE_DISCOUNT], 0)


@rule
def offering(rules: Rules, resource: int) -> Offering:
    return rules.altar.wood if resource == Good.WOOD else rules.altar.cinders


@rule
def offer_red(state: State, rules: Rules, moves: Moves) -> None:
    player, turn = state.players[state.seat], state.turn
    if not turn.levite_added and has_levite_to_add(rules, player):
        cost = levite_cost(rules, player)
        most = min(cost, food_from_silver(rules, player))
        for bought in range(max(cost - player.goods[Good.FOOD], 0), most + 1):
            offer(moves, Act.LEVITE, bought)
    if turn.idle_levites == 0:
        return
    # One Levite carries the resource. Each of the others could give a banner instead.
    banners = banners_for(state, Colour.RED) + turn.idle_levites - 1
    for row in range(rules.temple_rows_count):
        if state.temple[row] < rules.temple.width and rules.temple_rows[row].banners <= banners:
            for resource in range(Good.WOOD, RESOURCES):
                if player.goods[resource]:
                    offer(moves, Act.TEMPLE, row, resource)
    for resource in range(Good.WOOD + 1):
        if player.goods[resource] and offering(rules, resource).banners <= banners:
            offer(moves, Act.ALTAR, resource)


@rule
def apply_red(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    act, first, second, _ = unpack(action)
    if act == Act.LEVITE:
        _add_levite(state, rules, ledger, first)
    elif act == Act.TEMPLE:
        _place_in_temple(state, rules, ledger, first, second)
    else:
        _carry(state, ledger, first, offering(rules, first).banners)
        state.players[state.seat].offerings += 1
        advance_altar(state, rules, ledger, state.seat, offering(rules, first).steps)


@rule
def _add_levite(state: State, rules: Rules, ledger: Ledger, bought: int) -> None:
    """One added first can carry. One added after a placement ends the placing."""
    player, turn = state.players[state.seat], state.turn
    reward = rules.levites[player.workers[Job.LEVITE] - 1].reward
    pay_food(state, rules, ledger, state.seat, levite_cost(rules, player), bought)
    move_workers(player, Job.FREE, Job.LEVITE, 1)
    turn.levite_added = True
    turn.idle_levites = 0 if turn.placements else turn.idle_levites + 1
    gain(state, ledger, state.seat, reward, Origin.LEVITES)


@rule
def _carry(state: State, ledger: Ledger, resource: int, banners: int) -> None:
    """A Levite takes the resource, and as few others as will do make up the banners."""
    turn = state.turn
    lacking = max(banners - banners_for(state, Colour.RED), 0)
    turn.banners[Colour.RED] += lacking
    turn.idle_levites -= 1 + lacking
    turn.placements += 1
    spend_banners(state, ledger, banners)
    pay(state, ledger, state.seat, resource, 1)


@rule
def _place_in_temple(state: State, rules: Rules, ledger: Ledger, row: int, resource: int) -> None:
    _carry(state, ledger, resource, rules.temple_rows[row].banners)
    state.temple[row] += 1
    state.full_temple_rows += state.temple[row] == rules.temple.width
    ledger.players[state.seat].temple_placements += 1
    add_points(state, ledger, state.seat, rules.temple.points[resource], Origin.TEMPLE)
    gain(state, ledger, state.seat, rules.temple_rows[row].reward, Origin.TEMPLE)
    column = state.temple[row]
    if has(rules.temple.sector_ends, column) and full_columns(state, rules) == column:
        queue(state.pending, Step.SECTOR, state.seat)


@rule
def full_columns(state: State, rules: Rules) -> int:
    columns = rules.temple.width
    for row in range(rules.temple_rows_count):
        columns = min(columns, state.temple[row])
    return columns


@rule
def complete_sector(state: State, rules: Rules, ledger: Ledger, seat: int) -> None:
    """It waits for all that the row's reward leads to, which may change the altar order."""
    if state.pending.count:
        queue(state.pending, Step.SECTOR, seat)
        return
    temple, most, fewest = rules.temple, 0, 0
    for other in range(1, rules.players):
        most = other if outranks_in_levites(state, other, most) else most
        fewest = other if outranks_in_levites(state, fewest, other) else fewest
    ledger.sectors += 1
    gain(state, ledger, seat, temple.sector_reward, Origin.SECTORS)
    add_points(state, ledger, most, temple.most_levites, Origin.SECTORS)
    if rules.players > 2:
        add_points(state, ledger, fewest, -temple.fewest_levites, Origin.SECTORS)
    for other in range(rules.players):
        levites = state.players[other].workers[Job.LEVITE]
        receive(state, ledger, other, Good.SILVER, levites * temple.silver_per_levite)


@rule
def outranks_in_levites(state: State, seat: int, rival: int) -> bool:
    more = state.players[seat].workers[Job.LEVITE] - state.players[rival].workers[Job.LEVITE]
    return more > 0 if more else progress(state.altar, seat) > progress(state.altar, rival)
