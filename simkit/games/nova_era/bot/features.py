"""Works out the features, which `seen.py` describes."""

import simkit.flow as f
import simkit.kernel as k

from ..rules.components import Card, NovaEra, Player, pips
from ..rules.vocabulary import STOCK, Colour, Gain, Resource
from .forecast import Forecast, forecast
from .heuristics import (
    TENTHS,
    capped,
    copy_worth,
    describe_prospects,
    hope,
    means_worth,
    want_for_objective,
)
from .seen import Engine, Features
from .worths import Yield

LATER = 6
"""Tenths of a scoring that the same cards are expected to make in a later era."""
USABLE, SMALL_CHANGE, WIDEST_LEAD, CLOSE = 8, 3, 3, 40


def settled(game: NovaEra, player: Player) -> bool:
    """A move is unfinished while its player has cards to choose. Features count resources owed."""
    return game.answering is not player or (
        player.owed > 0 and player.owing in (Gain.ANY, Gain.PAY)
    )


def waits_to_pick(game: NovaEra, player: Player) -> bool:
    return not (game.have_picked or player.dice)


@f.trusted
def features(game: NovaEra, player: Player, seen: Features) -> None:
    ahead, clock, owed, each = k.fresh(Forecast), seen.clock, seen.owed, game.dice.in_a_zone
    clock.rounds_left, clock.era_rounds_left = game.rounds_left, game.era_rounds_left
    clock.eras_left = game.eras - game.era
    dice = each if waits_to_pick(game, player) else len(player.dice)
    clock.actions_left = dice + clock.rounds_left * each
    clock.era_actions_left = dice + clock.era_rounds_left * each
    seen.dice.held, seen.dice.pips = len(player.dice), pips(player.dice)
    seen.dice.picked = player.picked
    seen.dice.excess = max(player.picked - game.unrest.threshold, 0)
    forecast(game, player, ahead, owed)
    seen.tableau.damaged = player.damaged + owed.losses - owed.ruins - owed.repairs
    _describe_stock(game, player, ahead, seen)
    _describe_scores(game, player, ahead, seen)
    _describe_colours(game, player, ahead, seen)
    _describe_unrest(game, player, ahead.unrest, seen)
    if not game.is_over:
        _describe_abilities(game, player, ahead, seen)
    if owed.copy:
        owed.copy = copy_worth(game, player, ahead, seen)
    if clock.actions_left:
        describe_prospects(game, player, ahead, seen)


def _describe_stock(game: NovaEra, player: Player, ahead: Forecast, seen: Features) -> None:
    stock, clock, held = seen.stock, seen.clock, player.resources
    stock.total = capped(ahead.held(player, STOCK))
    stock.total_rounds = min(stock.total, len(Resource) * USABLE) * clock.rounds_left
    stock.spare = 0 if clock.rounds_left else stock.total % game.scoring.resources_per_vp
    if clock.actions_left:
        usable = max(seen.owed.resources, -USABLE) + sum(min(one, USABLE) for one in held.values())
        stock.usable = min(usable, USABLE // 2 * clock.actions_left)
        stock.small_change = sum(min(one, SMALL_CHANGE) for one in held.values())
        stock.largest = min(max(held.values()), USABLE + 2)


def _describe_scores(game: NovaEra, player: Player, ahead: Forecast, seen: Features) -> None:
    own = best = added = own_strength = strongest = 0
    later, now = seen.clock.eras_left, seen.now
    for one in game.players:
        points = ahead.points if one is player else one.score
        variety = majority = objectives = stock = 0
        if not game.is_over:
            variety, majority = ahead.variety(game, one), ahead.majority(game, one)
            objectives, stock = ahead.objectives(one), ahead.for_resources(game, one)
        outlook = TENTHS * (points + variety + majority + objectives + stock)
        outlook += LATER * later * (variety + majority)
        strength = outlook + means_worth(game, one, ahead, seen)
        if one is player:
            own, own_strength = outlook, strength
            seen.points, seen.stock.points = capped(points), capped(stock)
            now.variety, now.majority, now.objectives = variety, majority, capped(objectives)
            seen.later_variety, seen.later_majority = variety * later, majority * later
        else:
            best, added, strongest = max(best, outlook), added + outlook, max(strongest, strength)
    seen.rivals.best, seen.rivals.mean = capped(best), capped(added // (len(game.players) - 1))
    seen.rivals.strongest, lead = capped(strongest), own_strength - strongest
    seen.margin, seen.strength_margin = capped(own - best), capped(lead)
    seen.closing_margin = max(min(lead, CLOSE), -CLOSE) // (1 + seen.clock.rounds_left)
    stock = 0 if game.is_over else TENTHS * seen.stock.total // game.scoring.resources_per_vp
    seen.score = capped(
        TENTHS * (seen.points + now.variety + now.majority + now.objectives) + stock
    )


def _describe_colours(game: NovaEra, player: Player, ahead: Forecast, seen: Features) -> None:
    view, clock, scoring = seen.tableau, seen.clock, game.scoring
    eras = clock.eras_left + (clock.era_actions_left > 0)
    for colour in Colour:
        held, most = ahead.held(player, colour), 0
        for one in game.players:
            most = max(most, ahead.held(one, colour) * (one is not player))
        lead = max(min(held - most, WIDEST_LEAD), -WIDEST_LEAD)
        view.cards[colour], view.leads[colour] = held, lead
        view.card_eras += held * eras
        view.spare_eras += eras * (held > 1)
        view.safe_lead_eras += eras * (lead > 1)
        view.tie_eras += eras * (lead == 0) * (held > 0)
        fifths = 1 + 5 * scoring.variety * (held == 0)
        fifths += scoring.majority * (4 * (lead == 0) + (abs(lead) == 1))
        ahead.wants[colour] = (TENTHS + LATER * clock.eras_left) * fifths // 5
    for resource in Resource if clock.rounds_left else ():
        space, last = game.track[resource.die], game.last_spaces[resource.die]
        threat = 0 if space == last or player.is_immune[resource.die] else TENTHS * space // last
        view.threat += threat
        view.exposure += threat * (view.cards[resource.colour] == 1)
    view.territory_eras, view.damaged_eras = view.cards[Colour.PURPLE] * eras, view.damaged * eras
    view.variety_rounds = seen.now.variety * clock.era_rounds_left
    view.majority_rounds = seen.now.majority * clock.era_rounds_left
    view.personalities, view.evolutions = player.personalities, player.evolutions


def _describe_unrest(game: NovaEra, player: Player, space: int, seen: Features) -> None:
    view, rounds = seen.unrest, seen.clock.rounds_left
    view.space, view.space_rounds = space, space * min(rounds, 3)
    if seen.clock.actions_left > len(player.dice):
        view.danger = space * space * TENTHS // game.unrest.last_space
        view.coming_drop = space >= game.unrest.zone_start
        nearness = max(space + 2 + 2 * min(rounds, 2) - game.unrest.last_space, 0)
        view.war_risk = nearness * sum(cards > 0 for cards in seen.tableau.cards)


def _describe_abilities(game: NovaEra, player: Player, ahead: Forecast, seen: Features) -> None:
    """A personality works until its era ends, and any other card until the game does."""
    clock, engine, view = seen.clock, seen.engine, seen.tableau
    can_act = clock.actions_left > clock.rounds_left * game.dice.in_a_zone
    for card in player.abilities:
        rounds = clock.era_rounds_left if card.is_personality else clock.rounds_left
        if card.production:
            uses = rounds + (not player.has_produced and card not in player.produced_with)
            _add_production(card, uses, ahead.times_met(player, card.production_condition), engine)
        if card.ongoing:
            if card.flips is not None:
                engine.flip_rounds += rounds + (can_act and card not in player.flipped_with)
            engine.immunity_rounds += rounds * bool(card.ignores)
            engine.discount_rounds += rounds * sum(card.discount.values())
        if card.objective_vp:
            points = ahead.objective(player, card)
            worth = 0 if points else hope(game, player, card, ahead, seen)
            want_for_objective(player, card, worth, ahead)
            view.near_objectives += worth
            view.objective_cover = capped(view.objective_cover + points * rounds)


def _add_production(card: Card, uses: int, times: int, engine: Engine) -> None:
    made = card.each_round
    if not times:
        engine.idle_worth = capped(engine.idle_worth + max(made[Yield.WORTH], 0) * max(uses - 1, 0))
    engine.resources = capped(engine.resources + made[Yield.RESOURCES] * uses * times)
    engine.points = capped(engine.points + made[Yield.POINTS] * uses * times)
    engine.calm = capped(engine.calm + made[Yield.CALM] * uses * times)
    engine.repairs = capped(engine.repairs + made[Yield.REPAIRS] * uses * times)
    engine.attacks = capped(engine.attacks + made[Yield.ATTACKS] * uses * times)
    engine.losses = capped(engine.losses + made[Yield.LOSSES] * uses * times)
