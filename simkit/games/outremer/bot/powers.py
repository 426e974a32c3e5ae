"""The features that one player can work out for any other: `Power` in `seen.py`."""

from typing import Annotated

import simkit.kernel as k

from ..rules.bishops import contested
from ..rules.cities import frontier, spare_units
from ..rules.components import Player
from ..rules.fights import defence
from ..rules.game import Outremer
from ..rules.income import taxes
from ..rules.march import attack_bonus, free_movement
from ..rules.muster import free_recruits
from ..rules.orders import GRANTED
from ..rules.pray import turn_position
from ..rules.scoring import governor_pays
from ..rules.sets import among
from ..rules.vocabulary import Gain, Good, Order, Phase, Side
from .heuristics import (
    SURE,
    battle_outlook,
    bishop_actions_within,
    chance_of,
    clip,
    hand_power,
    likely_holder,
    raid_margin,
)
from .seen import Power

BISHOP_ACTIONS = Gain.BISHOP_ACTION, Gain.TRAIN_BISHOP, Gain.MOVE_BISHOP
ORDER_GAINS = tuple(GRANTED)
_LARGEST, _LIKELY = 30_000, 80
_CITY_INFLUENCE = 25
"""What a city that changes hands is taken to give in a round, in tenths."""


class Survey(k.Record):
    """Working space: every player as one of them sees it."""

    powers: Annotated[list[Power], 4]
    margins: Annotated[list[k.Int16], 4]
    incomes_left: k.Int16
    outlook: k.Int16
    chance: k.Int16
    """These two are the attacker's, in a battle."""
    end_chance: k.Int16


def survey(game: Outremer, viewer: Player, found: Survey) -> None:
    found.incomes_left = 0 if game.phase == Phase.OVER else game.rounds - game.round + 1
    if game.fight.is_battle:
        found.outlook, found.chance = battle_outlook(game, viewer)
    disputed = contested(game)
    for city in among(game.cities, disputed):
        holder, tenths = likely_holder(game, viewer, city)
        found.powers[holder.seat].holy_lands += tenths
    _count_orders(game, found)
    for player in game.players:
        power = found.powers[player.seat]
        power.holy_lands += 10 * k.bit_count(player.bishops.cities & ~disputed)
        power.tactic_power = hand_power(game, player, viewer)
        _count_holdings(game, player, power)
    for player in game.players:
        _find_attacks(game, player, viewer, found)
        _project(game, player, found)
        _expect(game, player, found)
    _look_beyond_the_round(game, found)


def _count_orders(game: Outremer, found: Survey) -> None:
    """An order counts as to come until its first choice is made."""
    powers, order = found.powers, game.order
    for kind, quadrant in game.quadrants.items():
        later = quadrant.enhanced if game.phase == Phase.INCOME else quadrant.outer
        if later and found.incomes_left > 1:
            powers[later.seat].next_round[kind] = 1
        for player in quadrant.stack if game.phase != Phase.INCOME else ():
            powers[player.seat].orders[kind] = 1
            powers[player.seat].enhanced[kind] = quadrant.enhanced is player
    if order.player and not order.is_begun:
        powers[order.player.seat].orders[order.kind] += 1
        powers[order.player.seat].enhanced[order.kind] += order.is_enhanced
    for effect in game.effects_due():
        if effect.gain in BISHOP_ACTIONS:
            powers[effect.player.seat].bishop_actions += effect.amount
        elif effect.is_begun and effect.gain in ORDER_GAINS:
            powers[effect.player.seat].orders[GRANTED[effect.gain]] += effect.amount


def _count_holdings(game: Outremer, player: Player, power: Power) -> None:
    power.cities, power.units = k.bit_count(player.cities), game.units - player.reserve
    power.coins, power.taxes = player.coins, taxes(game, player)
    power.bishops = k.bit_count(player.bishops.placed)
    power.spare_bishops = power.bishops - k.bit_count(player.bishops.cities)
    power.turn_position, power.rescripts = turn_position(game, player), player.hand.rescript_count
    power.building_worth = sum(one.worth for one in among(game.buildings, player.buildings))
    for governor in among(game.governors, player.granted_governors):
        power.governors += governor_pays(game, player, governor, power.holy_lands // 10)
    for city in game.cities_of(player):
        if city.governor:
            power.governors += governor_pays(game, player, city.governor, power.holy_lands // 10)
        if city.colour == game.raid_colour and is_raid_ahead(game):
            power.raid_losses += raid_margin(game, city, city.colour) <= 0


def is_raid_ahead(game: Outremer) -> bool:
    return game.round < game.rounds or game.phase == Phase.EVENT


def _payable(game: Outremer, player: Player, good: Good) -> int:
    """In ready goods and coins."""
    return player.ready(good) + player.coins // game.coins_per_good


def _find_attacks(game: Outremer, player: Player, viewer: Player, found: Survey) -> None:
    power, recruits = found.powers[player.seat], 0
    is_due = power.orders[Order.MARCH] > 0
    is_enhanced = (power.enhanced if is_due else power.next_round)[Order.MARCH] > 0
    horses = min(game.march.most_horses, _payable(game, player, Good.HORSE))
    most, bonus = free_movement(game, is_enhanced) + horses, attack_bonus(game, is_enhanced)
    if power.orders[Order.MUSTER]:
        steel = _payable(game, player, Good.STEEL)
        steel += power.enhanced[Order.MUSTER] * game.muster.discount
        recruits = min(free_recruits(game) + min(steel, game.muster.most_steel), player.reserve)
    best = threat = -SURE
    for city in among(game.cities, frontier(game, player) & ~player.cities):
        force = min(spare_units(game, city, player) + recruits, most)
        owner = city.owner
        cards = found.powers[owner.seat].tactic_power if owner else 10 * game.saracen_worth
        margin = 10 * (force + bonus - defence(game, city))
        margin += (power.tactic_power - cards) * game.battle.manoeuvres // 10
        if force > 1:
            best = max(best, margin)
            threat = max(threat, margin if owner is viewer else -SURE)
    found.margins[player.seat] = clip(best, -50, 50)
    power.attack_chance = chance_of(best, 2 * game.battle.manoeuvres)
    power.attack_due = power.attack_chance * is_due
    power.threat = chance_of(threat, 2 * game.battle.manoeuvres)


def _fights(game: Outremer, player: Player, side: Side) -> bool:
    return game.fight.is_battle and game.fight.armies[side].owner is player


def _project(game: Outremer, player: Player, found: Survey) -> None:
    power = found.powers[player.seat]
    rate = 10 * power.governors + power.holy_lands * game.holy_land_influence
    power.near_supremacy = clip(power.cities - game.supremacy.needs + 2, 0, 2)
    power.near_sanctity = clip((power.holy_lands + 5) // 10 - game.sanctity.needs + 2, 0, 2)
    supremacy = SURE * (power.near_supremacy == 2)
    if _fights(game, player, Side.ATTACKER):
        rate += _CITY_INFLUENCE * found.chance // SURE
        supremacy = max(supremacy, found.chance * (power.near_supremacy == 1))
    elif _fights(game, player, Side.DEFENDER):
        rate -= _CITY_INFLUENCE * found.chance // SURE
        supremacy -= found.chance * (power.cities == game.supremacy.needs)
    banked = 10 * player.score + supremacy * game.supremacy.points // 10
    banked += 10 * game.sanctity.points * (power.near_sanctity == 2)
    power.projection = min(banked + rate * found.incomes_left, _LARGEST)
    coins = player.coins + power.taxes * (found.incomes_left > 0)
    closing = banked + rate * (found.incomes_left > 0) + 10 * (coins // game.coins_per_point)
    power.closing_score = min(closing, _LARGEST)


def _expect(game: Outremer, player: Player, found: Survey) -> None:
    """A new holy land takes a move, and a training too unless a bishop is spare."""
    power = found.powers[player.seat]
    if power.orders[Order.PRAY]:
        candles = min(_payable(game, player, Good.CANDLE), game.pray.most_candles)
        power.bishop_actions += bishop_actions_within(game, player, candles)
        power.bishop_actions += power.enhanced[Order.PRAY] * game.pray.enhanced_bishop_actions
    new_lands = min(power.bishop_actions, (power.bishop_actions + power.spare_bishops) // 2)
    if power.near_sanctity == 2:
        power.sanctity_chance = SURE
    elif power.holy_lands // 10 + new_lands >= game.sanctity.needs:
        power.sanctity_chance = _LIKELY
    conquest = power.attack_due * _LIKELY // SURE
    closing = power.closing_score + new_lands * 10 * game.holy_land_influence
    closing += _CITY_INFLUENCE * conquest // SURE
    if power.near_supremacy == 2:
        power.supremacy_chance = SURE
    elif power.near_supremacy == 1:
        power.supremacy_chance = found.chance if _fights(game, player, Side.ATTACKER) else conquest
        closing += conquest * game.supremacy.points // 10
    if power.near_sanctity < 2:
        closing += power.sanctity_chance * game.sanctity.points // 10
    power.closing_outlook = min(closing, _LARGEST)


def _look_beyond_the_round(game: Outremer, found: Survey) -> None:
    """A game that goes on is taken to last for up to two more rounds."""
    goes_on = SURE * (found.incomes_left > 1)
    for power in (found.powers[player.seat] for player in game.players):
        ends = max(power.supremacy_chance, power.sanctity_chance, SURE * (power.cities == 0))
        goes_on = goes_on * (SURE - ends) // SURE
    found.end_chance = SURE - goes_on
    for power in (found.powers[player.seat] for player in game.players):
        rate = 10 * power.governors + power.holy_lands * game.holy_land_influence
        later = rate * min(found.incomes_left - 1, 2) * goes_on // SURE
        power.outlook = min(power.closing_outlook + later, _LARGEST)
