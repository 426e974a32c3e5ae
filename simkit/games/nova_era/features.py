"""Works out the features, which `seen.py` describes."""

from simkit.kernel import NO_ROW, fresh, rule, total

from .census import STOCK, Census, objective_points, times_met
from .components import Card, Rules
from .decks import Reach, gather
from .dice import pips
from .forecast import Forecast, forecast
from .prospects import (
    LARGEST,
    TENTHS,
    Wants,
    capped,
    copy_worth,
    describe_prospects,
    exposure,
    means_worth,
    objective_hope,
    want_for_objective,
)
from .scoring import all_objective_points, majority_points, resource_points, variety_points
from .seen import Clock, Detail, Engine, Features
from .state import FLIPPED, PRODUCED, Player, State, pick_place, round_in_era
from .tableau import is_used
from .turn import price
from .unrest import is_in_unrest
from .vocabulary import COLOURS, DIE_COLOURS, RESOURCES, Banner, Colour, DieColour, Flips, Phase

_LATER = 6
"""Tenths of a scoring that the same cards are expected to make in a later era."""
_USABLE = 8
_SMALL_CHANGE = 3
_WIDEST_LEAD = 3
_CLOSE = 40


@rule
def features(state: State, rules: Rules, seat: int, seen: Features) -> None:
    player, ahead, wants = state.players[seat], fresh(Forecast), fresh(Wants)
    census = ahead.census
    _describe_time(state, rules, player, seen.clock)
    forecast(state, rules, seat, ahead, seen)
    _describe_scores(state, rules, ahead, seat, seen)
    _describe_stock(rules, census, player, seat, seen)
    _describe_own_score(state, rules, seen)
    seen.dice.held, seen.dice.pips = player.dice.size, pips(player.dice)
    seen.dice.picked = player.picked
    seen.dice.excess = max(player.picked - rules.unrest.threshold, 0)
    _describe_colours(state, rules, census, seat, wants, seen)
    _describe_unrest(rules, player, ahead.unrest, seen)
    if state.phase == Phase.OVER:
        return
    _describe_abilities(state, rules, census, seat, wants, seen)
    if seen.owed.copy:
        seen.owed.copy = copy_worth(state, rules, census, seat, seen)
    if seen.clock.actions_left:
        describe_prospects(state, rules, census, seat, wants, seen)


@rule
def _waits_to_pick(state: State, player: Player) -> bool:
    return state.phase <= Phase.PICK and player.dice.size == 0


@rule
def _describe_time(state: State, rules: Rules, player: Player, clock: Clock) -> None:
    clock.rounds_left = rules.eras * rules.rounds_per_era - 1 - state.round
    clock.era_rounds_left = rules.rounds_per_era - 1 - round_in_era(state, rules)
    clock.eras_left = rules.eras - 1 - state.era
    dice = rules.dice.in_a_zone if _waits_to_pick(state, player) else player.dice.size
    clock.actions_left = dice + clock.rounds_left * rules.dice.in_a_zone
    clock.era_actions_left = dice + clock.era_rounds_left * rules.dice.in_a_zone


@rule
def _describe_scores(
    state: State, rules: Rules, ahead: Forecast, seat: int, seen: Features
) -> None:
    own, best, added, later = 0, 0, 0, seen.clock.eras_left
    census, own_strength, strongest = ahead.census, 0, 0
    for other in range(rules.players):
        points = ahead.points if other == seat else state.players[other].vp
        variety, majority, objectives, stock = 0, 0, 0, 0
        if state.phase != Phase.OVER:
            variety = variety_points(rules, census, other)
            majority = majority_points(rules, census, other)
            objectives = all_objective_points(state, rules, census, other)
            stock = resource_points(rules, census, other)
        outlook = TENTHS * (points + variety + majority + objectives + stock)
        outlook += _LATER * later * (variety + majority)
        strength = outlook + means_worth(rules, state.players[other], census.seats[other], seen)
        if other == seat:
            own_strength = strength
            seen.points, seen.stock.points, own = capped(points), capped(stock), outlook
            seen.now.variety, seen.now.majority = variety, majority
            seen.now.objectives = capped(objectives)
            seen.later_variety, seen.later_majority = variety * later, majority * later
        else:
            best, added, strongest = max(best, outlook), added + outlook, max(strongest, strength)
    seen.rivals.best, seen.rivals.mean = capped(best), capped(added // (rules.players - 1))
    seen.rivals.strongest, lead = capped(strongest), own_strength - strongest
    seen.margin, seen.strength_margin = capped(own - best), capped(lead)
    seen.closing_margin = max(min(lead, _CLOSE), -_CLOSE) // (1 + seen.clock.rounds_left)


@rule
def _describe_own_score(state: State, rules: Rules, seen: Features) -> None:
    score = TENTHS * (seen.points + seen.now.variety + seen.now.majority + seen.now.objectives)
    if state.phase != Phase.OVER:
        score += TENTHS * seen.stock.total // rules.scoring.resources_per_vp
    seen.score = capped(score)


@rule
def _describe_stock(
    rules: Rules, census: Census, player: Player, seat: int, seen: Features
) -> None:
    stock, clock = seen.stock, seen.clock
    usable, small, largest = max(seen.owed.resources, -_USABLE), 0, 0
    for resource in range(RESOURCES):
        usable += min(player.resources[resource], _USABLE)
        small += min(player.resources[resource], _SMALL_CHANGE)
        largest = max(largest, player.resources[resource])
    stock.total = capped(census.seats[seat].of[STOCK])
    stock.total_rounds = min(stock.total, RESOURCES * _USABLE) * clock.rounds_left
    stock.spare = 0 if clock.rounds_left else stock.total % rules.scoring.resources_per_vp
    if clock.actions_left:
        stock.usable = min(usable, _USABLE // 2 * clock.actions_left)
        stock.small_change, stock.largest = small, min(largest, _USABLE + 2)


@rule
def _describe_unrest(rules: Rules, player: Player, space: int, seen: Features) -> None:
    view, rounds = seen.unrest, seen.clock.rounds_left
    view.space, view.space_rounds = space, space * min(rounds, 3)
    if seen.clock.actions_left > player.dice.size:
        view.danger = space * space * TENTHS // rules.unrest.last_space
        view.coming_drop = 1 if is_in_unrest(rules, space) else 0
        nearness = space + 2 + 2 * min(rounds, 2) - rules.unrest.last_space
        for colour in range(COLOURS):
            view.war_risk += max(nearness, 0) if seen.tableau.cards[colour] else 0


@rule
def _describe_colours(
    state: State, rules: Rules, census: Census, seat: int, wants: Wants, seen: Features
) -> None:
    player, view, clock = state.players[seat], seen.tableau, seen.clock
    eras = clock.eras_left + (1 if clock.era_actions_left else 0)
    weight = TENTHS + _LATER * clock.eras_left
    for colour in range(COLOURS):
        held, most = census.seats[seat].of[colour], 0
        for rival in range(rules.players):
            most = most if rival == seat else max(most, census.seats[rival].of[colour])
        lead = max(min(held - most, _WIDEST_LEAD), -_WIDEST_LEAD)
        view.cards[colour], view.leads[colour] = held, lead
        view.card_eras += held * eras
        view.spare_eras += eras if held > 1 else 0
        view.safe_lead_eras += eras if lead > 1 else 0
        view.tie_eras += eras if lead == 0 and held else 0
        threat = exposure(state, rules, player, colour) if colour < RESOURCES else 0
        view.threat += threat if clock.rounds_left else 0
        view.exposure += threat if clock.rounds_left and held == 1 else 0
        fifths = 1 + (5 * rules.scoring.variety if held == 0 else 0)
        fifths += rules.scoring.majority * (4 if lead == 0 else 1 if abs(lead) == 1 else 0)
        wants.of[colour] = weight * fifths // 5
    view.territory_eras = view.cards[Colour.PURPLE] * eras
    view.damaged_eras = view.damaged * eras
    view.variety_rounds = seen.now.variety * clock.era_rounds_left
    view.majority_rounds = seen.now.majority * clock.era_rounds_left
    view.personalities, view.evolutions = player.personalities, player.evolutions


@rule
def _describe_abilities(
    state: State, rules: Rules, census: Census, seat: int, wants: Wants, seen: Features
) -> None:
    """A personality works until its era ends, and any other card until the game does."""
    player, clock, engine, view = state.players[seat], seen.clock, seen.engine, seen.tableau
    has_produced = state.phase > Phase.PRODUCTION or (
        state.phase == Phase.PRODUCTION
        and pick_place(state, rules, seat) < pick_place(state, rules, state.seat)
    )
    can_act = clock.actions_left > clock.rounds_left * rules.dice.in_a_zone
    for index in range(player.working.size):
        row = player.working.cards[index]
        card = rules.cards[row]
        rounds = clock.era_rounds_left if card.colour == Banner.NONE else clock.rounds_left
        if card.production.count:
            uses = rounds + (0 if has_produced or is_used(state, seat, row, PRODUCED) else 1)
            _add_production(card, uses, times_met(census, seat, card.production_condition), engine)
        if card.ongoing_worth:
            can_flip = can_act and not is_used(state, seat, row, FLIPPED)
            engine.flip_rounds += (rounds + can_flip) if card.flips != Flips.NONE else 0
            engine.immunity_rounds += rounds if card.ignores != NO_ROW else 0
            engine.discount_rounds += rounds * total(card.discount)
        if card.objective_vp:
            points = objective_points(state, census, seat, card)
            hope = 0 if points else objective_hope(state, census, seat, card, seen)
            want_for_objective(census, seat, card, hope, wants)
            view.near_objectives += hope
            view.objective_cover = capped(view.objective_cover + points * rounds)


@rule
def _add_production(card: Card, uses: int, times: int, engine: Engine) -> None:
    made = card.each_round
    if times == 0:
        engine.idle_worth = capped(engine.idle_worth + max(made.worth, 0) * max(uses - 1, 0))
        return
    uses *= times
    engine.resources = capped(engine.resources + made.resources * uses)
    engine.points = capped(engine.points + made.points * uses)
    engine.calm = capped(engine.calm + made.calm * uses)
    engine.repairs = capped(engine.repairs + made.repairs * uses)
    engine.attacks = capped(engine.attacks + made.attacks * uses)
    engine.losses = capped(engine.losses + made.losses * uses)


@rule
def detail(state: State, rules: Rules, seat: int, seen: Detail) -> None:
    player, place = state.players[seat], pick_place(state, rules, seat)
    seen.pick_place, seen.next_pick_place = place, place - 1 if place else rules.players - 1
    seen.waits_to_pick = 1 if _waits_to_pick(state, player) else 0
    seen.is_moving = 1 if state.phase == Phase.SPEND and state.seat == seat else 0
    seen.is_producing = 1 if state.phase >= Phase.DISASTERS else 0
    for colour in range(DIE_COLOURS):
        seen.tracks[colour] = TENTHS * state.tracks[colour] // rules.last_spaces[colour]
    era_rounds_left = rules.rounds_per_era - 1 - round_in_era(state, rules)
    seen.dark_age_ahead = seen.tracks[DieColour.BLACK] * era_rounds_left
    for slot in range(player.dice.size):
        seen.pips[player.dice.dice[slot].colour] += player.dice.dice[slot].value
    _describe_prices(state, rules, player, seen)
    for other in range(rules.players):
        rival = state.players[other]
        if other != seat:
            seen.rival_dice += rival.dice.size
            seen.rival_pips += pips(rival.dice)
            seen.rival_cards += rival.tableau.size - rival.damaged - rival.personalities
            seen.rival_damaged += rival.damaged
            seen.rival_hands += rival.hand.size + rival.start_size
            seen.rival_abilities += rival.working.size
            seen.rival_resources += min(total(rival.resources), LARGEST // rules.players)
            seen.rival_unrest += rival.unrest


@rule
def _describe_prices(state: State, rules: Rules, player: Player, seen: Detail) -> None:
    reach = fresh(Reach)
    gather(state, rules, player, reach)
    for colour in range(RESOURCES):
        seen.resources[colour], seen.cheapest[colour] = capped(player.resources[colour]), _USABLE
    for index in range(reach.size):
        card = rules.cards[reach.cards[index]]
        for colour in (card.colour, card.or_colour):
            if colour < RESOURCES:
                lacking = max(price(player, card, colour) - player.resources[colour], 0)
                seen.cheapest[colour] = min(seen.cheapest[colour], lacking)
