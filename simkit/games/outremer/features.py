"""Fills the features of `seen.py` for one seat. Nothing here reads what that seat cannot know."""

from simkit.kernel import bit_count, fresh, pop_lowest, rule, upcoming

from .bishops import contested, seniors
from .cities import frontier
from .components import Rules
from .effects import for_each_holy_land
from .fights import marker, saracen_strength, side_of, units_of
from .piles import rescripts_of
from .powers import Survey, is_raid_ahead, missionaries, survey
from .prospects import SURE, bishop_actions_within, clip, on_the_table, raid_margin, shift_due
from .scoring import bull_points
from .seen import Features
from .state import ATTACKER, DEFENDER, NONE, SARACENS, State
from .vocabulary import GAINS, GOODS, ORDERS, Deck, Gain, Order, Phase, Stage, Step

_RIVAL_BULL = 50
_NARROW = 3
_MOST_PAID = 4


@rule
def features(state: State, rules: Rules, seat: int, seen: Features) -> None:
    found = fresh(Survey)
    survey(state, rules, seat, found)
    seen.own = found.powers[seat]
    later = max(found.incomes_left - 1, 0)
    _clock(state, rules, found, seen)
    _rivals(state, rules, seat, found, seen)
    _purse(state, rules, seat, later, seen)
    _church(state, rules, seat, later, seen)
    _army(state, rules, seat, later, found, seen)
    _hand(state, rules, seat, later, seen)
    _due(state, rules, seat, later, seen)
    if state.fight.stage != Stage.PEACE:
        _fight(state, rules, seat, found, seen)


@rule
def _clock(state: State, rules: Rules, found: Survey, seen: Features) -> None:
    clock = seen.clock
    clock.incomes_left, clock.last_round = found.incomes_left, found.incomes_left <= 1
    clock.planning, clock.before_raids = state.phase == Phase.PLANNING, state.phase == Phase.EVENT
    clock.saracen_strength, clock.end_chance = saracen_strength(state, rules), found.end_chance
    for seat in range(rules.players):
        power = found.powers[seat]
        if power.near_supremacy == 2 or power.near_sanctity == 2 or power.cities == 0:
            clock.would_end = state.phase != Phase.SET_UP


@rule
def _rivals(state: State, rules: Rules, seat: int, found: Survey, seen: Features) -> None:
    total, closing, best = 0, 0, 0
    for rival in range(rules.players):
        if rival == seat:
            continue
        power, place = found.powers[rival], 0
        for other in range(rules.players):
            if other != seat:
                key = 8 * (found.powers[other].outlook - power.outlook)
                place += key + power.turn_position - found.powers[other].turn_position > 0
        seen.rivals[place] = power
        total, closing = total + power.projection, max(closing, power.closing_score)
        best = max(best, power.projection)
        if power.orders[Order.MARCH]:
            seen.army.danger = max(seen.army.danger, power.threat)
    seen.bull = bull_points(state, rules, seat, seen.own.holy_lands // 10)
    seen.lead = seen.own.projection - best
    seen.outlook_lead = seen.own.outlook + 10 * seen.bull - seen.rivals[0].outlook - _RIVAL_BULL
    seen.rival_projections = total // (rules.players - 1)
    seen.closing_lead = seen.own.closing_score + 10 * seen.bull - closing - _RIVAL_BULL
    if seen.clock.would_end or seen.clock.last_round:
        seen.winning = clip(seen.closing_lead, -50, 50)


@rule
def _purse(state: State, rules: Rules, seat: int, later: int, seen: Features) -> None:
    """A debt is taken to be paid in ready goods, then by the discount, and then in coins."""
    player, purse, order = state.players[seat], seen.purse, state.order
    short, is_ordering = 0, False
    for index in range(state.pending.count):
        step = state.pending.waiting[index]
        is_ordering |= step.seat == seat and (step.kind == Step.ORDER or step.kind == Step.PAY)
    for good in range(GOODS):
        ready = player.goods[good] - player.spent[good] - is_ordering * order.owed[good]
        purse.goods[good], purse.ready[good] = player.goods[good], max(ready, 0)
        purse.goods_rounds += player.goods[good] * later
        short += max(-ready, 0)
    discounted = min(short, order.discount) if order.discountable else 0
    purse.discount = is_ordering * (order.discount - discounted)
    purse.coins = player.coins - (short - discounted) * rules.coins_per_good
    seen.own.coins = purse.coins
    purse.coins_rounds = min(purse.coins, 12) * min(later, 2)
    purse.taxes_rounds = seen.own.taxes * max(later - 1, 0)
    for kind in range(ORDERS):  # Each order's own good has its number.
        if seen.own.orders[kind]:
            funds = purse.ready[kind] + purse.coins // rules.coins_per_good
            purse.funded[kind] = clip(funds, 0, _MOST_PAID)


@rule
def _church(state: State, rules: Rules, seat: int, later: int, seen: Features) -> None:
    church, bishops = seen.church, state.players[seat].bishops
    church.seniors, church.space = bit_count(seniors(bishops)), state.players[seat].space
    church.bishops_rounds = seen.own.bishops * later
    church.missionaries = missionaries(state, rules, seat)
    church.contested = bit_count(bishops.cities & contested(state, rules))
    church.free_actions = bishop_actions_within(state, rules, seat, 0)
    church.paid_actions = bishop_actions_within(state, rules, seat, rules.pray.most_candles)
    if seen.own.orders[Order.PRAY]:
        church.actions_due = bishop_actions_within(
            state, rules, seat, seen.purse.funded[Order.PRAY]
        )


@rule
def _army(state: State, rules: Rules, seat: int, later: int, found: Survey, seen: Features) -> None:
    army, cities = seen.army, state.held[seat]
    army.units_rounds, army.reserve = seen.own.units * min(later, 2), state.players[seat].reserve
    army.tactic_rounds = seen.own.tactic_power * (later + seen.own.orders[Order.MARCH]) // 10
    army.best_margin = found.margins[seat]
    army.attack_next_round = seen.own.attack_chance * seen.own.next_round[Order.MARCH]
    army.open_cities = bit_count(frontier(state, rules, seat) & ~cities)
    while cities and is_raid_ahead(state, rules):
        city, cities = pop_lowest(cities)
        good = state.cities[city].good
        margin = raid_margin(state, rules, city, good)
        army.weak_cities += margin <= 0
        if good == state.raid_colour:
            army.narrow_raids += 0 < margin <= _NARROW
            army.raid_shortfall += max(1 - margin, 0)


@rule
def _hand(state: State, rules: Rules, seat: int, later: int, seen: Features) -> None:
    player, hand, worths = state.players[seat], seen.hand, rules.worths
    hand.buildings, hand.spies = bit_count(player.buildings), player.secret_count[Deck.SPIES]
    cards, weakest = player.buildings, 10 * SURE
    while cards:
        card, cards = pop_lowest(cards)
        weakest = min(weakest, worths.buildings[card])
        hand.buildings_ready += worths.buildings[card] * (~player.spent_buildings >> card & 1)
    surplus = weakest if hand.buildings > rules.build.limit else 0
    hand.building_rounds = (seen.own.building_worth - surplus) * later
    cards = rescripts_of(player)
    while cards:
        card, cards = pop_lowest(cards)
        hand.rescript_worth += worths.rescripts[card]
    for rival in range(rules.players):
        if player.spy_on[rival] != NONE:
            unspent = ~player.spent_spies >> rival & 1
            hand.spy_rounds += worths.spies[player.spy_on[rival]] * (later + unspent)
        if state.players[rival].spy_on[seat] != NONE:
            hand.rival_spy_rounds += worths.spies[state.players[rival].spy_on[seat]] * later


@rule
def _due(state: State, rules: Rules, seat: int, later: int, seen: Features) -> None:
    due = seen.due
    due.to_move = state.pending.count > 0 and upcoming(state.pending).seat == seat
    for index in range(state.pending.count):
        step = state.pending.waiting[index]
        if step.seat != seat:
            continue
        if step.kind < GAINS:
            _gain_due(state, rules, seat, step.kind, step.amount, seen)
        elif step.kind == Step.PLACE:
            seen.clock.tokens_to_place += 1
        elif step.kind == Step.GREAT_RESCRIPT or step.kind == Step.OFFER_RESCRIPT:
            due.rescripts += 2
            due.worth += rules.worths.decks[Deck.GREAT_RESCRIPTS]
        elif step.kind == Step.GOVERNOR and state.cities[step.amount].governor == NONE:
            due.governor = later + 1
        elif step.kind == Step.UNSEEN_CARD:
            _unseen_due(rules, step.amount, later, seen)
        elif step.kind == Step.ORDER:
            due.purchases = state.order.purchases + state.order.extra_purchase
            due.may_raise = state.order.may_raise
        elif step.kind == Step.SEND:
            due.unsent = step.amount


@rule
def _gain_due(
    state: State, rules: Rules, seat: int, kind: int, amount: int, seen: Features
) -> None:
    """What a fight will take is in its outlook."""
    due = seen.due
    if kind >= Gain.COINS_PER_HOLY_LAND:
        kind, amount = for_each_holy_land(kind), amount * (seen.own.holy_lands // 10)
    if kind == Gain.RECRUIT:
        due.recruits += min(amount, state.players[seat].reserve)
    elif Gain.BISHOP_ACTION <= kind <= Gain.MOVE_BISHOP:
        due.bishop_actions += amount
    elif kind == Gain.RESCRIPT:
        due.rescripts += amount
        due.worth += rules.worths.decks[Deck.RESCRIPTS] * amount
    elif not (Gain.STRENGTH <= kind <= Gain.ROUT or kind in (Gain.MOVE_IN, Gain.REINFORCE)):
        due.worth += rules.worths.gains[kind] * amount


@rule
def _unseen_due(rules: Rules, deck: int, later: int, seen: Features) -> None:
    """A card about to be drawn counts as its deck's mean."""
    mean = rules.worths.decks[deck]
    seen.due.unseen_cost = rules.highest_costs[deck]
    if deck == Deck.GOVERNORS:
        seen.due.governor = later + 1
    elif deck <= Deck.GREAT_BUILDINGS:
        seen.hand.building_rounds += mean * later * (seen.hand.buildings < rules.build.limit)
    else:
        gained = max(mean - seen.own.tactic_power // 10, 0)
        seen.army.tactic_rounds += gained * later // rules.starting_tactics_count


@rule
def _fight(state: State, rules: Rules, seat: int, found: Survey, seen: Features) -> None:
    fight, view = state.fight, seen.fight
    if seat != fight.sides[ATTACKER].commander and seat != fight.sides[DEFENDER].commander:
        return
    side = side_of(state, seat)
    view.commanding = fight.sides[side].owner == SARACENS
    view.attacking, view.defending = side == ATTACKER, fight.sides[DEFENDER].owner == seat
    view.units = units_of(state, side)
    if fight.stage == Stage.RAID:
        margin = -marker(state, rules) - shift_due(state, rules) // 10
        view.outlook, view.chance = 10 * clip(margin, -5, _NARROW + 1), SURE * (margin > 0)
        seen.own.raid_losses += margin <= 0
        seen.own.raid_losses -= raid_margin(state, rules, fight.city, state.raid_colour) <= 0
        return
    sign = 1 if side == ATTACKER else -1
    view.outlook = clip(sign * found.outlook, -50, 50)
    view.chance = found.chance if side == ATTACKER else SURE - found.chance
    view.half_worth = sign * on_the_table(state, rules)[1]
