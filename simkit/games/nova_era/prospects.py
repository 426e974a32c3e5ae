"""Rough worths, in tenths of a VP, of cards and dice. They guide the bots and decide no rule."""

from typing import Annotated

from simkit.kernel import NO_ROW, Amounts, Int32, Record, fresh, has, rule

from .census import STOCK, Census, Holdings, is_active_for, objective_points, times_met
from .components import MOST_COLUMNS, Card, Rules, Yield
from .decks import Reach, gather
from .piles import PILE_CAPACITY
from .seen import Features
from .state import NONE, Player, State
from .turn import price, technologies_lacking, unrest_to_enlist
from .vocabulary import COLOURS, RESOURCES, Banner, Condition, DieColour, Flips, Gain, Place

TENTHS = 10
LARGEST = 30_000
_RESOURCE = 1
_UNREST = 2
_REPAIR = 8
_EVOLUTION = 4
_TAKEN = -LARGEST
_OUT_OF_REACH = 99

_EFFECTS = {
    **{Gain(resource): ("resources", 1, 2) for resource in range(RESOURCES)},
    Gain.ANY: ("resources", 1, 2),
    Gain.PAY: ("resources", -1, -2),
    Gain.VP: ("points", 1, 10),
    Gain.LESS_UNREST: ("calm", 1, 2),
    Gain.MORE_UNREST: ("calm", -1, -2),
    Gain.REPAIR: ("repairs", 1, 4),
    Gain.RIVALS_RETURN: ("attacks", 1, 1),
    Gain.RIVALS_DAMAGE: ("attacks", 5, 5),
    Gain.DAMAGE: ("losses", 1, -5),
    Gain.RETIRE: ("losses", 2, -8),
    Gain.COPY: ("points", 0, 8),
}
"""For one of each effect: the part of a `Yield` that it adds to, how much, and its worth."""


def rate_card(card: Card) -> None:
    _rate(card.instant, card.once)
    _rate(card.production, card.each_round)
    card.ongoing_worth = (card.flips != Flips.NONE) + (card.ignores != NO_ROW) + sum(card.discount)


def _rate(effects: Amounts, summary: Yield) -> None:
    for part in effects.parts[: effects.count]:
        field, size, worth = _EFFECTS[Gain(part.kind)]
        setattr(summary, field, getattr(summary, field) + size * part.amount)
        summary.worth += worth * part.amount


class Wants(Record):
    """What one more card of each colour would be worth to a seat."""

    of: Annotated[list[Int32], COLOURS]


class _Options(Record):
    worths: Annotated[list[Int32], MOST_COLUMNS + PILE_CAPACITY]
    personalities: Annotated[list[Int32], PILE_CAPACITY]
    resources: Annotated[list[Int32], RESOURCES]


@rule
def capped(number: int) -> int:
    return max(min(number, LARGEST), -LARGEST)


@rule
def objective_hope(state: State, census: Census, seat: int, card: Card, seen: Features) -> int:
    """The worth of an unmet objective, by the cards that it lacks and the actions left for them."""
    lacking = 0
    for colour in range(COLOURS):
        lacking += max(card.objective_needs[colour] - census.seats[seat].of[colour], 0)
    if card.objective_card != NO_ROW and not is_active_for(state, seat, card.objective_card):
        spot = state.spots[card.objective_card]
        is_own = spot.seat == seat and Place.HAND <= spot.place <= Place.DAMAGED
        lacking += 1 if is_own else 3 if spot.place == Place.DISPLAY else _OUT_OF_REACH
    if times_met(census, seat, card.objective_condition) == 0:
        colour = card.objective_condition - Condition.MOST_GREEN
        lacking += 1 - seen.tableau.leads[colour] if colour < COLOURS else 2
    spare = seen.clock.era_actions_left - lacking
    return card.objective_vp * min(2 + spare, 7) // max(lacking, 1) if spare >= 0 else 0


@rule
def want_for_objective(census: Census, seat: int, card: Card, hope: int, wants: Wants) -> None:
    for colour in range(COLOURS):
        if card.objective_needs[colour] > census.seats[seat].of[colour]:
            wants.of[colour] += hope
    if card.objective_condition >= Condition.PER_GREEN:
        wants.of[card.objective_condition - Condition.PER_GREEN] += TENTHS * card.objective_vp
    elif Condition.MOST_GREEN <= card.objective_condition <= Condition.MOST_PURPLE:
        wants.of[card.objective_condition - Condition.MOST_GREEN] += hope


@rule
def _effect_worth(census: Census, seat: int, card: Card, rounds: int, seen: Features) -> int:
    once = card.once.worth * _times_if_played(census, seat, card, card.instant_condition, seen)
    times = _times_if_played(census, seat, card, card.production_condition, seen)
    return once + (max(card.each_round.worth, 0) * times + card.ongoing_worth) * rounds


@rule
def _times_if_played(census: Census, seat: int, card: Card, condition: int, seen: Features) -> int:
    """A card counts towards its own condition."""
    if card.colour != Banner.NONE and condition == Condition.MOST_GREEN + card.colour:
        return 1 if seen.tableau.leads[card.colour] >= 0 else 0
    return times_met(census, seat, condition) + (condition == Condition.PER_GREEN + card.colour)


@rule
def personality_worth(state: State, census: Census, seat: int, card: Card, seen: Features) -> int:
    points = TENTHS * objective_points(state, census, seat, card)
    if card.objective_vp and not points:
        points = objective_hope(state, census, seat, card, seen) // 2
    return points + _effect_worth(census, seat, card, seen.clock.era_rounds_left + 1, seen)


@rule
def means_worth(rules: Rules, player: Player, held: Holdings, seen: Features) -> int:
    """What anyone can see that a player has to work with, beyond their points."""
    rounds, cards = seen.clock.rounds_left, 0
    for colour in range(COLOURS):
        cards += held.of[colour]
    worth = (TENTHS + 2 * player.picked // rules.dice.in_a_zone) * player.dice.size
    if rounds:
        worth += (2 * cards + player.damaged) * (seen.clock.eras_left + 1)
        worth += _EVOLUTION * player.evolutions + 2 * min(held.of[STOCK], 2 * rounds + 6)
        worth += player.working.size * rounds - _UNREST * player.unrest
    return worth


@rule
def describe_prospects(
    state: State, rules: Rules, census: Census, seat: int, wants: Wants, seen: Features
) -> None:
    player, reach, options = state.players[seat], fresh(Reach), fresh(_Options)
    gather(state, rules, player, reach)
    for index in range(reach.size):
        card = rules.cards[reach.cards[index]]
        worth = _effect_worth(census, seat, card, seen.clock.rounds_left + 1, seen)
        options.worths[index] = worth + _EVOLUTION * card.evolutions[state.era]
    _describe_hand(state, rules, seat, reach, options, wants, seen)
    if seen.tableau.damaged:
        seen.tableau.repair_worth = _repair_worth(state, rules, player, wants, seen)
    if seen.clock.era_actions_left:
        _describe_table(state, rules, census, seat, reach, options, wants, seen)
        _describe_dice(state, rules, player, reach, options, wants, seen)


@rule
def _in_reach(player: Player, card: Card, worth: int, wants: Wants) -> tuple[int, bool]:
    """A card's worth, less for what the player lacks to play it, and whether that is nothing."""
    if card.colour == Banner.PURPLE:
        lacking = 4 * technologies_lacking(player, card)
    else:
        lacking = max(price(player, card, card.colour) - player.resources[card.colour], 0)
    return (worth + wants.of[card.colour]) * 8 // (8 + lacking), lacking == 0


@rule
def _describe_hand(
    state: State,
    rules: Rules,
    seat: int,
    reach: Reach,
    options: _Options,
    wants: Wants,
    seen: Features,
) -> None:
    hand, best, second, added = seen.hand, 0, 0, 0
    for index in range(reach.available, reach.size):
        card = rules.cards[reach.cards[index]]
        worth, is_ready = _in_reach(state.players[seat], card, options.worths[index], wants)
        best, second, added = max(best, worth), max(second, min(best, worth)), added + worth
        hand.ready += is_ready
        hand.territories += card.colour == Banner.PURPLE
        for link in range(card.makes_obsolete_count):
            hand.upgrades += is_active_for(state, seat, card.makes_obsolete[link])
    hand.cards, hand.total_worth = reach.size - reach.available, capped(added)
    hand.worth = capped(best + (second if seen.clock.actions_left > 1 else 0))


@rule
def _describe_table(
    state: State,
    rules: Rules,
    census: Census,
    seat: int,
    reach: Reach,
    options: _Options,
    wants: Wants,
    seen: Features,
) -> None:
    """Also rates each personality on offer."""
    table, best, second, gift, hired = seen.table, 0, 0, 0, 0
    for index in range(reach.available):
        card = rules.cards[reach.cards[index]]
        worth, is_ready = _in_reach(state.players[seat], card, options.worths[index], wants)
        best, second = max(best, worth), max(second, min(best, worth))
        gift = max(gift, options.worths[index] + TENTHS - _RESOURCE * card.cost)
        table.ready += is_ready
    for index in range(state.offer.size):
        card = rules.cards[state.offer.cards[index]]
        options.personalities[index] = personality_worth(state, census, seat, card, seen)
        hired = max(hired, options.personalities[index] - _UNREST * card.cost)
    table.worth = capped(best + (second if seen.clock.era_actions_left > 1 else 0))
    table.personality = capped(hired)
    for rival in range(rules.players):
        if rival != seat and state.players[rival].dice.size:
            table.gift = capped(gift)


@rule
def _repair_worth(state: State, rules: Rules, player: Player, wants: Wants, seen: Features) -> int:
    """A card whose damage is still to come counts as an average one."""
    coming = seen.tableau.damaged - player.damaged
    best, second = _REPAIR if coming > 0 else 0, _REPAIR if coming > 1 else 0
    for index in range(player.tableau.size):
        row = player.tableau.cards[index]
        spot, card = state.spots[row], rules.cards[row]
        if spot.place == Place.DAMAGED:
            is_personality = spot.colour == Banner.NONE
            rounds = seen.clock.era_rounds_left if is_personality else seen.clock.rounds_left
            worth = _REPAIR // 2 * card.objective_vp if is_personality else wants.of[spot.colour]
            worth += (max(card.each_round.worth, 0) + card.ongoing_worth) * rounds
            worth += _EVOLUTION * card.evolutions[state.era]
            best, second = max(best, worth), max(second, min(best, worth))
    return capped(best + (second if min(seen.tableau.damaged, rules.repairs) > 1 else 0))


@rule
def _describe_dice(
    state: State,
    rules: Rules,
    player: Player,
    reach: Reach,
    options: _Options,
    wants: Wants,
    seen: Features,
) -> None:
    """Give each die in turn the best use that the earlier ones leave it."""
    for resource in range(RESOURCES):
        options.resources[resource] = player.resources[resource]
    prospect, repair = 0, seen.tableau.repair_worth if rules.repairs else 0
    for slot in range(player.dice.size):
        die = player.dice.dice[slot]
        plain = _UNREST if die.colour == DieColour.BLACK else _RESOURCE * die.value
        worth, index, colour = _best_card(rules, player, slot, reach, options, wants)
        hired, place = _best_personality(state, rules, player, slot, options)
        best = max(plain, repair, worth, hired)
        prospect += best
        if best == worth:
            options.worths[index] = _TAKEN
            wants.of[colour] //= 3
            seen.dice.plays += 1
            if colour < RESOURCES:
                card = rules.cards[reach.cards[index]]
                options.resources[colour] -= _shortfall(player, card, colour, slot)
        elif best == hired:
            options.personalities[place] = _TAKEN
            seen.dice.plays += 1
        elif best == repair:
            repair = repair // 3 if seen.tableau.damaged > rules.repairs else 0
    seen.dice.prospect = capped(prospect)


@rule
def _shortfall(player: Player, card: Card, colour: int, slot: int) -> int:
    die = player.dice.dice[slot]
    return max(price(player, card, colour) - (die.value if die.colour == colour else 0), 0)


@rule
def _best_card(
    rules: Rules, player: Player, slot: int, reach: Reach, options: _Options, wants: Wants
) -> tuple[int, int, int]:
    """Its worth, its place in the reach, and the colour that it would have."""
    best, best_index, best_colour = -1, NONE, NONE
    for index in range(reach.size):
        card, worth = rules.cards[reach.cards[index]], options.worths[index]
        colour = card.colour
        if colour == Banner.PURPLE:
            if technologies_lacking(player, card):
                continue
        else:
            if card.or_colour != Banner.NONE and card.or_colour == player.dice.dice[slot].colour:
                colour = card.or_colour
            shortfall = _shortfall(player, card, colour, slot)
            if shortfall > options.resources[colour]:
                continue
            worth -= _RESOURCE * shortfall
        if worth + wants.of[colour] > best:
            best, best_index, best_colour = worth + wants.of[colour], index, colour
    return best, best_index, best_colour


@rule
def _best_personality(
    state: State, rules: Rules, player: Player, slot: int, options: _Options
) -> tuple[int, int]:
    """Its worth and its place in the offer. One that would bring Civil War is left out."""
    best, best_place, die = -1, NONE, player.dice.dice[slot]
    for place in range(state.offer.size):
        rise = unrest_to_enlist(rules.cards[state.offer.cards[place]], die.colour, die.value)
        worth = options.personalities[place] - _UNREST * max(rise, -player.unrest)
        if worth > best and player.unrest + rise < rules.unrest.last_space:
            best, best_place = worth, place
    return best, best_place


@rule
def copy_worth(state: State, rules: Rules, census: Census, seat: int, seen: Features) -> int:
    best = 0
    for rival in range(rules.players):
        working = state.players[rival].working
        for index in range(0 if rival == seat else working.size):
            card = rules.cards[working.cards[index]]
            if card.colour == Banner.NONE:
                worth = personality_worth(state, census, seat, card, seen) - card.once.worth
                best = max(best, worth)
    return capped(best)


@rule
def exposure(state: State, rules: Rules, player: Player, colour: int) -> int:
    """How far along a disaster is, in tenths, unless it is due already or will be ignored."""
    space, last = state.tracks[colour], rules.last_spaces[colour]
    return 0 if space == last or has(player.immunities, colour) else TENTHS * space // last
