"""The features that one seat can work out for any player: `Power` in `seen.py`."""

from typing import Annotated

from simkit.kernel import Int16, Record, bit_count, has, pop_lowest, rule

from .bishops import contested
from .cities import adjacent, frontier, spare_units
from .components import SEATS, Rules
from .fights import defence
from .income import taxes
from .march import attack_bonus, free_movement
from .muster import free_recruits
from .piles import rescript_count
from .pray import turn_position
from .prospects import (
    SURE,
    battle_outlook,
    bishop_actions_within,
    chance_of,
    clip,
    hand_power,
    likely_holder,
    raid_margin,
)
from .scoring import governor_pays, governors_of
from .seen import Power
from .state import ATTACKER, DEFENDER, NONE, SARACENS, State
from .vocabulary import ORDERS, Gain, Good, Order, Phase, Stage, Step

_LARGEST = 30_000
_LIKELY = 80
_CITY_INFLUENCE = 25
"""What a city that changes hands is taken to give in a round, in tenths."""


class Survey(Record):
    """Working space: every player as one seat sees them."""

    powers: Annotated[list[Power], SEATS]
    margins: Annotated[list[Int16], SEATS]
    incomes_left: Int16
    outlook: Int16
    chance: Int16
    """These two are the attacker's, in a battle."""
    end_chance: Int16


@rule
def survey(state: State, rules: Rules, viewer: int, found: Survey) -> None:
    found.incomes_left = 0 if state.phase == Phase.OVER else rules.rounds - state.round + 1
    if state.fight.stage >= Stage.GATHERING:
        found.outlook, found.chance = battle_outlook(state, rules, viewer)
    _count_holy_lands(state, rules, viewer, found)
    _count_orders(state, rules, found)
    for seat in range(rules.players):
        _count_holdings(state, rules, seat, found.powers[seat])
        found.powers[seat].tactic_power = hand_power(state, rules, seat, viewer)
    for seat in range(rules.players):
        _find_attacks(state, rules, seat, viewer, found)
        _project(state, rules, seat, found)
        _expect(state, rules, seat, found)
    _look_beyond_the_round(rules, found)


@rule
def _count_holy_lands(state: State, rules: Rules, viewer: int, found: Survey) -> None:
    cities = contested(state, rules)
    for seat in range(rules.players):
        found.powers[seat].holy_lands = 10 * bit_count(state.players[seat].bishops.cities & ~cities)
    while cities:
        city, cities = pop_lowest(cities)
        holder, tenths = likely_holder(state, rules, viewer, city)
        found.powers[holder].holy_lands += tenths


@rule
def _count_orders(state: State, rules: Rules, found: Survey) -> None:
    """An order counts as to come until its first choice is made."""
    for seat in range(rules.players):
        player, power = state.players[seat], found.powers[seat]
        now, later = player.tokens_in, player.tokens_out
        if state.phase == Phase.INCOME:
            now, later = 0, now
        if found.incomes_left <= 1:
            later = 0
        for order in range(ORDERS):
            power.orders[order] = now >> order & 1
            power.enhanced[order] = (now & player.enhanced) >> order & 1
            power.next_round[order] = later >> order & 1
    for index in range(state.pending.count):
        step = state.pending.waiting[index]
        if step.kind == Step.BEGIN_ORDER:
            found.powers[step.seat].orders[step.amount] += 1
            found.powers[step.seat].enhanced[step.amount] += step.detail
        elif step.kind == Step.ORDER and not state.order.begun:
            found.powers[step.seat].orders[state.order.kind] += 1
            found.powers[step.seat].enhanced[state.order.kind] += state.order.enhanced
        elif Gain.BISHOP_ACTION <= step.kind <= Gain.MOVE_BISHOP:
            found.powers[step.seat].bishop_actions += step.amount


@rule
def _count_holdings(state: State, rules: Rules, seat: int, power: Power) -> None:
    player = state.players[seat]
    power.cities, power.units = bit_count(state.held[seat]), rules.units - player.reserve
    power.coins, power.taxes = player.coins, taxes(state, rules, seat)
    power.bishops = bit_count(player.bishops.placed)
    power.spare_bishops = power.bishops - bit_count(player.bishops.cities)
    power.turn_position, power.rescripts = turn_position(state, rules, seat), rescript_count(player)
    governors = governors_of(state, seat)
    for cards in (governors, player.extra_governors):
        while cards:
            card, cards = pop_lowest(cards)
            power.governors += governor_pays(state, rules, seat, card, power.holy_lands // 10)
    cards = player.buildings
    while cards:
        card, cards = pop_lowest(cards)
        power.building_worth += rules.worths.buildings[card]
    cities = state.held[seat] if state.raid_colour != NONE else 0
    while cities:
        city, cities = pop_lowest(cities)
        if state.cities[city].good == state.raid_colour and is_raid_ahead(state, rules):
            power.raid_losses += raid_margin(state, rules, city, state.raid_colour) <= 0


@rule
def is_raid_ahead(state: State, rules: Rules) -> bool:
    return state.round < rules.rounds or state.phase == Phase.EVENT


@rule
def payable(state: State, rules: Rules, seat: int, good: int) -> int:
    """In ready goods and coins."""
    player = state.players[seat]
    return player.goods[good] - player.spent[good] + player.coins // rules.coins_per_good


@rule
def _find_attacks(state: State, rules: Rules, seat: int, viewer: int, found: Survey) -> None:
    power, targets = found.powers[seat], frontier(state, rules, seat) & ~state.held[seat]
    is_due = power.orders[Order.MARCH] > 0
    enhanced = (power.enhanced if is_due else power.next_round)[Order.MARCH] > 0
    horses = min(rules.march.most_horses, payable(state, rules, seat, Good.HORSE))
    most = free_movement(state, rules, enhanced) + horses
    recruits = _recruits_due(state, rules, seat, power)
    best, threat = -SURE, -SURE
    while targets:
        city, targets = pop_lowest(targets)
        owner = state.cities[city].owner
        force = min(spare_units(state, adjacent(state, rules, seat, city)) + recruits, most)
        cards = 10 * rules.worths.saracen_power
        if owner != SARACENS:
            cards = found.powers[owner].tactic_power
        margin = 10 * (force + attack_bonus(state, rules, enhanced) - defence(state, rules, city))
        margin += (power.tactic_power - cards) * rules.battle.manoeuvres // 10
        if force > 1:
            best = max(best, margin)
            threat = max(threat, margin if owner == viewer else -SURE)
    found.margins[seat] = clip(best, -50, 50)
    power.attack_chance = chance_of(best, 2 * rules.battle.manoeuvres)
    power.attack_due = power.attack_chance * is_due
    power.threat = chance_of(threat, 2 * rules.battle.manoeuvres)


@rule
def _recruits_due(state: State, rules: Rules, seat: int, power: Power) -> int:
    recruits = 0
    if power.orders[Order.MUSTER]:
        steel = payable(state, rules, seat, Good.STEEL)
        steel += power.enhanced[Order.MUSTER] * rules.muster.discount
        recruits = free_recruits(state, rules) + min(steel, rules.muster.most_steel)
    return min(recruits, state.players[seat].reserve)


@rule
def _project(state: State, rules: Rules, seat: int, found: Survey) -> None:
    player, power, fight = state.players[seat], found.powers[seat], state.fight
    rate = 10 * power.governors + power.holy_lands * rules.holy_land_influence
    power.near_supremacy = clip(power.cities - rules.supremacy.needs + 2, 0, 2)
    power.near_sanctity = clip((power.holy_lands + 5) // 10 - rules.sanctity.needs + 2, 0, 2)
    supremacy = SURE * (power.near_supremacy == 2)
    if fight.stage >= Stage.GATHERING and fight.sides[ATTACKER].owner == seat:
        rate += _CITY_INFLUENCE * found.chance // SURE
        supremacy = max(supremacy, found.chance * (power.near_supremacy == 1))
    elif fight.stage >= Stage.GATHERING and fight.sides[DEFENDER].owner == seat:
        rate -= _CITY_INFLUENCE * found.chance // SURE
        supremacy -= found.chance * (power.cities == rules.supremacy.needs)
    banked = 10 * player.influence + supremacy * rules.supremacy.points // 10
    banked += 10 * rules.sanctity.points * (power.near_sanctity == 2)
    power.projection = min(banked + rate * found.incomes_left, _LARGEST)
    coins = player.coins + power.taxes * (found.incomes_left > 0)
    closing = banked + rate * (found.incomes_left > 0) + 10 * (coins // rules.coins_per_point)
    power.closing_score = min(closing, _LARGEST)


@rule
def _expect(state: State, rules: Rules, seat: int, found: Survey) -> None:
    """A new holy land takes a move, and a training too unless a bishop is spare."""
    power, fight = found.powers[seat], state.fight
    if power.orders[Order.PRAY]:
        candles = min(payable(state, rules, seat, Good.CANDLE), rules.pray.most_candles)
        power.bishop_actions += bishop_actions_within(state, rules, seat, candles)
        power.bishop_actions += power.enhanced[Order.PRAY] * rules.pray.enhanced_bishop_actions
    new_lands = min(power.bishop_actions, (power.bishop_actions + power.spare_bishops) // 2)
    if power.near_sanctity == 2:
        power.sanctity_chance = SURE
    elif power.holy_lands // 10 + new_lands >= rules.sanctity.needs:
        power.sanctity_chance = _LIKELY
    conquest = power.attack_due * _LIKELY // SURE
    closing = power.closing_score + new_lands * 10 * rules.holy_land_influence
    closing += _CITY_INFLUENCE * conquest // SURE
    if power.near_supremacy == 2:
        power.supremacy_chance = SURE
    elif power.near_supremacy == 1:
        is_attacking = fight.stage >= Stage.GATHERING and fight.sides[ATTACKER].owner == seat
        power.supremacy_chance = found.chance if is_attacking else conquest
        closing += conquest * rules.supremacy.points // 10
    if power.near_sanctity < 2:
        closing += power.sanctity_chance * rules.sanctity.points // 10
    power.closing_outlook = min(closing, _LARGEST)


@rule
def _look_beyond_the_round(rules: Rules, found: Survey) -> None:
    """A game that goes on is taken to last for up to two more rounds."""
    goes_on = SURE * (found.incomes_left > 1)
    for seat in range(rules.players):
        power = found.powers[seat]
        ends = max(power.supremacy_chance, power.sanctity_chance, SURE * (power.cities == 0))
        goes_on = goes_on * (SURE - ends) // SURE
    found.end_chance = SURE - goes_on
    for seat in range(rules.players):
        power = found.powers[seat]
        rate = 10 * power.governors + power.holy_lands * rules.holy_land_influence
        later = rate * min(found.incomes_left - 1, 2) * goes_on // SURE
        power.outlook = min(power.closing_outlook + later, _LARGEST)


@rule
def missionaries(state: State, rules: Rules, seat: int) -> int:
    taken, bishops = 0, state.players[seat].bishops
    for rival in range(rules.players):
        taken |= state.players[rival].bishops.cities
    found, seen, pieces = 0, 0, bishops.placed
    while pieces:
        piece, pieces = pop_lowest(pieces)
        city = bishops.at[piece]
        found += has(seen, city) and rules.neighbours[city] & ~taken != 0
        seen |= 1 << city
    return found
