"""Fills the features of `seen.py` for one player. Nothing here reads what they cannot know."""

import simkit.flow as f
import simkit.kernel as k

from ..rules.bishops import contested
from ..rules.cards import limit_rescripts
from ..rules.cities import fill_post, frontier
from ..rules.components import Player
from ..rules.fights import marker, saracen_strength
from ..rules.game import Outremer
from ..rules.march import march_to
from ..rules.paying import pay
from ..rules.progress import Effect
from ..rules.scoring import bull_points
from ..rules.sets import among, bit, members
from ..rules.shopping import limit_tactics, make_room_for
from ..rules.vocabulary import BUILDING_DECKS, Deck, Gain, Good, Order, Phase, Side, Stage
from .heuristics import SURE, bishop_actions_within, clip, on_the_table, raid_margin, shift_due
from .powers import BISHOP_ACTIONS, ORDER_GAINS, Survey, is_raid_ahead, survey
from .seen import Features

_RIVAL_BULL, _NARROW, _MOST_PAID = 50, 3, 4
_IN_THE_OUTLOOK = (
    *(Gain.STRENGTH, Gain.STRENGTH_PER_HOLY_LAND),
    *(Gain.DESTROY, Gain.ROUT, Gain.MOVE_IN, Gain.REINFORCE),
)
_PAID_IN = dict(zip(Order, (Good.WOOD, Good.CANDLE, Good.STEEL, Good.HORSE), strict=True))


@f.trusted
def features(game: Outremer, player: Player, seen: Features) -> None:
    found = k.fresh(Survey)
    survey(game, player, found)
    seen.own = found.powers[player.seat]
    later = max(found.incomes_left - 1, 0)
    _clock(game, player, found, seen)
    _rivals(game, player, found, seen)
    _purse(game, player, later, seen)
    _church(game, player, later, seen)
    seen.army.best_margin = found.margins[player.seat]
    _army(game, player, later, seen)
    _hand(game, player, later, seen)
    _due(game, player, later, seen)
    if game.fight.stage != Stage.PEACE:
        _fight(game, player, found, seen)


def settled(game: Outremer, player: Player) -> bool:
    """A move is unfinished while it awaits its payment, its units' origins, or a discard."""
    return not player.is_to_move or not (
        f.is_under_way(pay)
        or f.is_under_way(march_to)
        or f.is_under_way(make_room_for)
        or f.is_under_way(limit_tactics)
        or f.is_under_way(limit_rescripts)
    )


def _clock(game: Outremer, player: Player, found: Survey, seen: Features) -> None:
    clock = seen.clock
    clock.incomes_left, clock.last_round = found.incomes_left, found.incomes_left <= 1
    clock.planning, clock.before_raids = game.phase == Phase.PLANNING, game.phase == Phase.EVENT
    clock.saracen_strength, clock.end_chance = saracen_strength(game), found.end_chance
    clock.tokens_to_place = player.tokens_to_place
    for power in (found.powers[one.seat] for one in game.players):
        if power.near_supremacy == 2 or power.near_sanctity == 2 or power.cities == 0:
            clock.would_end = game.phase != Phase.SET_UP


def _rivals(game: Outremer, player: Player, found: Survey, seen: Features) -> None:
    total = closing = best = 0
    for power in (found.powers[one.seat] for one in game.players if one is not player):
        place = 0
        for other in (found.powers[one.seat] for one in game.players if one is not player):
            place += 8 * (other.outlook - power.outlook) > other.turn_position - power.turn_position
        seen.rivals[place] = power
        total, closing = total + power.projection, max(closing, power.closing_score)
        best = max(best, power.projection)
        if power.orders[Order.MARCH]:
            seen.army.danger = max(seen.army.danger, power.threat)
    seen.bull = bull_points(game, player, seen.own.holy_lands // 10)
    seen.lead = seen.own.projection - best
    seen.outlook_lead = seen.own.outlook + 10 * seen.bull - seen.rivals[0].outlook - _RIVAL_BULL
    seen.rival_projections = total // (len(game.players) - 1)
    seen.closing_lead = seen.own.closing_score + 10 * seen.bull - closing - _RIVAL_BULL
    if seen.clock.would_end or seen.clock.last_round:
        seen.winning = clip(seen.closing_lead, -50, 50)


def _purse(game: Outremer, player: Player, later: int, seen: Features) -> None:
    """A debt is taken to be paid in ready goods, then by the discount, and then in coins."""
    purse, order, short = seen.purse, game.order, 0
    is_ordering = order.player is player
    for good, held in player.goods.items():
        ready = player.ready(good) - is_ordering * order.owed[good]
        purse.goods[good], purse.ready[good] = held, max(ready, 0)
        purse.goods_rounds += held * later
        short += max(-ready, 0)
    discounted = min(short, order.discount) * order.is_discounted
    purse.discount = is_ordering * (order.discount - discounted)
    seen.own.coins = purse.coins = player.coins - (short - discounted) * game.coins_per_good
    purse.coins_rounds = min(purse.coins, 12) * min(later, 2)
    purse.taxes_rounds = seen.own.taxes * max(later - 1, 0)
    for kind, good in _PAID_IN.items():
        if seen.own.orders[kind]:
            funds = purse.ready[good] + purse.coins // game.coins_per_good
            purse.funded[kind] = clip(funds, 0, _MOST_PAID)


def _church(game: Outremer, player: Player, later: int, seen: Features) -> None:
    church, bishops, taken, met = seen.church, player.bishops, 0, 0
    church.seniors, church.space = k.bit_count(bishops.seniors), player.sainthood
    church.bishops_rounds = seen.own.bishops * later
    for one in game.players:
        taken |= one.bishops.cities
    for city in (bishops.at[piece] for piece in members(bishops.placed)):
        church.missionaries += met & bit(city) != 0 and city.neighbours & ~taken != 0
        met |= bit(city)
    church.contested = k.bit_count(bishops.cities & contested(game))
    church.free_actions = bishop_actions_within(game, player, 0)
    church.paid_actions = bishop_actions_within(game, player, game.pray.most_candles)
    if seen.own.orders[Order.PRAY]:
        church.actions_due = bishop_actions_within(game, player, seen.purse.funded[Order.PRAY])


def _army(game: Outremer, player: Player, later: int, seen: Features) -> None:
    army = seen.army
    army.units_rounds, army.reserve = seen.own.units * min(later, 2), player.reserve
    army.tactic_rounds = seen.own.tactic_power * (later + seen.own.orders[Order.MARCH]) // 10
    army.attack_next_round = seen.own.attack_chance * seen.own.next_round[Order.MARCH]
    army.open_cities = k.bit_count(frontier(game, player) & ~player.cities)
    for city in game.cities_of(player) if is_raid_ahead(game) else ():
        margin = raid_margin(game, city, city.colour)
        army.weak_cities += margin <= 0
        if city.colour == game.raid_colour:
            army.narrow_raids += 0 < margin <= _NARROW
            army.raid_shortfall += max(1 - margin, 0)


def _hand(game: Outremer, player: Player, later: int, seen: Features) -> None:
    hand, ready, surplus = seen.hand, player.buildings & ~player.spent_buildings, 0
    hand.buildings, hand.spies = k.bit_count(player.buildings), player.hand.sizes[Deck.SPIES]
    hand.buildings_ready = sum(one.worth for one in among(game.buildings, ready))
    if hand.buildings > game.build.limit:
        surplus = min(10 * SURE, min(one.worth for one in among(game.buildings, player.buildings)))
    hand.building_rounds = (seen.own.building_worth - surplus) * later
    hand.rescript_worth = sum(one.worth for one in among(game.rescripts, player.hand.rescripts))
    hand.rival_spy_rounds = later * sum(spy.worth for spy in among(game.spies, player.watchers))
    for spy in filter(None, player.spies_on.values()):
        hand.spy_rounds += spy.worth * (later + (not game.spent_spies & bit(spy)))


def _due(game: Outremer, player: Player, later: int, seen: Features) -> None:
    due, order = seen.due, game.order
    due.to_move = player.is_to_move or game.drawer is player
    if player.seat == 0 and not game.drawer and game.phase != Phase.OVER:
        # The table's own steps of chance count as the first seat's.
        due.to_move = not any(one.is_to_move and one is not player for one in game.players)
    for effect in game.effects_due():
        if effect.player is player:
            _effect_due(game, effect, seen)
    if order.player is player:
        due.unsent = order.unsent
        if order.kind in (Order.BUILD, Order.MUSTER) or not order.is_begun:
            due.purchases, due.may_raise = order.purchases + order.has_extra, order.may_raise
        elif order.kind == Order.PRAY and order.has_extra:
            due.rescripts += 2
            due.worth += game.mean_worths[Deck.GREAT_RESCRIPTS]
        if f.is_under_way(fill_post):
            due.governor = later + 1
        elif game.drawn_unseen is not None:
            _unseen_due(game, game.drawn_unseen, later, seen)


def _effect_due(game: Outremer, effect: Effect, seen: Features) -> None:
    """What a fight will take is in its outlook, and an order that has been granted is an order."""
    due, gain, amount, lands = seen.due, effect.gain, effect.amount, seen.own.holy_lands // 10
    if gain == Gain.RECRUIT:
        due.recruits += min(amount, effect.player.reserve)
    elif gain in BISHOP_ACTIONS:
        due.bishop_actions += amount
    elif gain == Gain.RESCRIPT:
        due.rescripts += amount
        due.worth += game.mean_worths[Deck.RESCRIPTS] * amount
    elif gain == Gain.COINS_PER_HOLY_LAND:
        due.worth += game.gain_worths[Gain.COINS] * amount * lands
    elif gain == Gain.INFLUENCE_PER_HOLY_LAND:
        due.worth += game.gain_worths[Gain.INFLUENCE] * amount * lands
    elif gain not in _IN_THE_OUTLOOK and not (effect.is_begun and gain in ORDER_GAINS):
        due.worth += game.gain_worths[gain] * amount


def _unseen_due(game: Outremer, deck: Deck, later: int, seen: Features) -> None:
    """A card about to be drawn counts as its deck's mean."""
    mean, seen.due.unseen_cost = game.mean_worths[deck], game.highest_costs[deck]
    if deck == Deck.GOVERNORS:
        seen.due.governor = later + 1
    elif deck in BUILDING_DECKS:
        seen.hand.building_rounds += mean * later * (seen.hand.buildings < game.build.limit)
    else:
        gained = max(mean - seen.own.tactic_power // 10, 0)
        seen.army.tactic_rounds += gained * later // len(game.starting_tactics)


def _fight(game: Outremer, player: Player, found: Survey, seen: Features) -> None:
    fight, view, side = game.fight, seen.fight, game.fight.side_of(player)
    if fight.armies[side].commander is not player:
        return
    view.commanding, view.units = fight.armies[side].owner is None, fight.units(side)
    view.attacking = side == Side.ATTACKER
    view.defending = fight.armies[Side.DEFENDER].owner is player
    if fight.stage == Stage.RAID:
        margin = -marker(game) - shift_due(game) // 10
        view.outlook, view.chance = 10 * clip(margin, -5, _NARROW + 1), SURE * (margin > 0)
        was_counted = raid_margin(game, fight.city, game.raid_colour) <= 0
        seen.own.raid_losses += (margin <= 0) - was_counted
    else:
        view.outlook = clip(side.sign * found.outlook, -50, 50)
        view.chance = found.chance if side == Side.ATTACKER else SURE - found.chance
        view.half_worth = side.sign * on_the_table(game)[1]
