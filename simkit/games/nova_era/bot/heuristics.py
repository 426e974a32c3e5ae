"""Rough worths, in tenths of a VP, of cards and dice. They guide the bots and decide no rule."""

from ..rules.actions import unrest_to_enlist
from ..rules.components import Card, Die, NovaEra, Player
from ..rules.vocabulary import STOCK, Colour, Condition, DieColour, Resource
from .forecast import Forecast
from .seen import Features
from .worths import Yield

TENTHS, LARGEST = 10, 30_000
_RESOURCE, _UNREST, _REPAIR, _EVOLUTION = 1, 2, 8, 4
_TAKEN, _OUT_OF_REACH = -LARGEST, 99


def capped(number: int) -> int:
    return max(min(number, LARGEST), -LARGEST)


def hope(game: NovaEra, player: Player, card: Card, ahead: Forecast, seen: Features) -> int:
    """The worth of an unmet objective, by the cards that it lacks and the actions left for them."""
    lacking = sum(max(card.objective_needs[one] - ahead.held(player, one), 0) for one in Colour)
    if (named := card.objective_card) and not named.is_active_for(player):
        if named.owner is player or named in player.hand:
            lacking += 1
        else:
            lacking += 3 if any(named in column for column in game.display) else _OUT_OF_REACH
    if not ahead.times_met(player, condition := card.objective_condition):
        is_for_cards = not condition.is_per_card and condition.subject != STOCK
        lacking += 1 - seen.tableau.leads[condition.subject] if is_for_cards else 2
    spare = seen.clock.era_actions_left - lacking
    return card.objective_vp * min(2 + spare, 7) // max(lacking, 1) if spare >= 0 else 0


def want_for_objective(player: Player, card: Card, worth: int, ahead: Forecast) -> None:
    condition = card.objective_condition
    for colour in Colour:
        ahead.wants[colour] += worth * (card.objective_needs[colour] > ahead.held(player, colour))
    if condition not in (Condition.ALWAYS, Condition.MOST_RESOURCES):
        per_card = TENTHS * card.objective_vp
        ahead.wants[condition.subject] += per_card if condition.is_per_card else worth


def _effect_worth(player: Player, card: Card, rounds: int, ahead: Forecast, seen: Features) -> int:
    def times(condition: Condition) -> int:
        """A card counts towards its own condition."""
        if condition == Condition.ALWAYS or condition.subject != card.colour:
            return ahead.times_met(player, condition)
        if condition.is_per_card:
            return ahead.held(player, condition.subject) + 1
        return seen.tableau.leads[condition.subject] >= 0

    produced = max(card.each_round[Yield.WORTH], 0) * times(card.production_condition)
    once = card.once[Yield.WORTH] * times(card.instant_condition)
    return once + (produced + card.ongoing) * (rounds + 1)


def _hired_worth(game: NovaEra, player: Player, card: Card, ahead: Forecast, seen: Features) -> int:
    points = TENTHS * ahead.objective(player, card)
    if card.objective_vp and not points:
        points = hope(game, player, card, ahead, seen) // 2
    return points + _effect_worth(player, card, seen.clock.era_rounds_left, ahead, seen)


def copy_worth(game: NovaEra, player: Player, ahead: Forecast, seen: Features) -> int:
    cards = (card for rival in player.others for card in rival.abilities if card.is_personality)
    worths = (_hired_worth(game, player, it, ahead, seen) - it.once[Yield.WORTH] for it in cards)
    return capped(max(max(worths, default=0), 0))


def means_worth(game: NovaEra, player: Player, ahead: Forecast, seen: Features) -> int:
    """What anyone can see that a player has to work with, beyond their points."""
    worth = (TENTHS + 2 * player.picked // game.dice.in_a_zone) * len(player.dice)
    if rounds := seen.clock.rounds_left:
        cards = sum(ahead.held(player, colour) for colour in Colour)
        worth += (2 * cards + player.damaged) * (seen.clock.eras_left + 1)
        worth += _EVOLUTION * player.evolutions + 2 * min(ahead.held(player, STOCK), 2 * rounds + 6)
        worth += len(player.abilities) * rounds - _UNREST * player.unrest
    return worth


def describe_prospects(game: NovaEra, player: Player, ahead: Forecast, seen: Features) -> None:
    reach, clock = game.in_reach(player), seen.clock
    worths = [
        _effect_worth(player, card, clock.rounds_left, ahead, seen)
        + _EVOLUTION * card.evolutions[game.era]
        for card in reach
    ]
    available = len(reach) - player.hand_size
    hand, table, best, second, added, gift = seen.hand, seen.table, 0, 0, 0, 0
    for place in range(available, len(reach)):
        worth, is_ready = _less_what_lacks(player, card := reach[place], worths[place], ahead)
        best, second, added = max(best, worth), max(second, min(best, worth)), added + worth
        hand.ready += is_ready
        hand.territories += card.is_territory
        hand.upgrades += sum(named.is_active_for(player) for named in card.makes_obsolete)
    hand.cards, hand.total_worth = player.hand_size, capped(added)
    hand.worth = capped(best + second * (clock.actions_left > 1))
    if seen.tableau.damaged:
        seen.tableau.repair_worth = _repair_worth(game, player, ahead, seen)
    if not clock.era_actions_left:
        return
    best = second = hired = 0
    for place in range(available):
        worth, is_ready = _less_what_lacks(player, card := reach[place], worths[place], ahead)
        best, second = max(best, worth), max(second, min(best, worth))
        gift = max(gift, worths[place] + TENTHS - _RESOURCE * card.cost)
        table.ready += is_ready
    for card in game.offer:
        worths.append(worth := _hired_worth(game, player, card, ahead, seen))
        hired = max(hired, worth - _UNREST * card.cost)
    table.worth = capped(best + second * (clock.era_actions_left > 1))
    table.personality = capped(hired)
    table.gift = capped(gift) * any(rival.dice for rival in player.others)
    _describe_dice(game, player, reach, worths, ahead, seen)


def _less_what_lacks(player: Player, card: Card, worth: int, ahead: Forecast) -> tuple[int, bool]:
    """A card's worth, less for what the player lacks to play it, and whether that is nothing."""
    assert card.colour is not None
    if card.is_territory:
        lacking = 4 * player.lacks(card)
    else:
        paid_in = Resource(card.colour)
        lacking = max(player.price(card, paid_in) - player.resources[paid_in], 0)
    return (worth + ahead.wants[card.colour]) * 8 // (8 + lacking), lacking == 0


def _repair_worth(game: NovaEra, player: Player, ahead: Forecast, seen: Features) -> int:
    """A card whose damage is still to come counts as an average one."""
    coming = seen.tableau.damaged - player.damaged
    best, second = _REPAIR * (coming > 0), _REPAIR * (coming > 1)
    for card in (one for one in player.tableau if one.is_damaged):
        if card.played_as is None:
            worth, rounds = _REPAIR // 2 * card.objective_vp, seen.clock.era_rounds_left
        else:
            worth, rounds = ahead.wants[card.played_as], seen.clock.rounds_left
        worth += (max(card.each_round[Yield.WORTH], 0) + card.ongoing) * rounds
        worth += _EVOLUTION * card.evolutions[game.era]
        best, second = max(best, worth), max(second, min(best, worth))
    return capped(best + second * (min(seen.tableau.damaged, game.repairs) > 1))


def _describe_dice(
    game: NovaEra,
    player: Player,
    reach: list[Card],
    worths: list[int],
    ahead: Forecast,
    seen: Features,
) -> None:
    """Give each die in turn the best use that the earlier ones leave it.

    `worths` are those of the cards in reach, and then of the offer.
    """
    left = list(player.resources.values())
    prospect, repair = 0, seen.tableau.repair_worth if game.repairs else 0
    for die in player.dice:
        plain = _UNREST if die[0] == DieColour.BLACK else _RESOURCE * die[1]
        worth, place, colour, shortfall = _best_card(player, die, reach, worths, left, ahead)
        hired, hired_place = _best_personality(game, player, die, worths, len(reach))
        prospect += (best := max(plain, repair, worth, hired))
        if best in (worth, hired):
            worths[place if best == worth else hired_place] = _TAKEN
            seen.dice.plays += 1
        elif best == repair:
            repair = repair // 3 if seen.tableau.damaged > game.repairs else 0
        if best == worth:
            ahead.wants[colour] //= 3
            if shortfall:
                left[colour] -= shortfall
    seen.dice.prospect = capped(prospect)


def _best_card(
    player: Player, die: Die, reach: list[Card], worths: list[int], left: list[int], ahead: Forecast
) -> tuple[int, int, Colour, int]:
    """Its worth, its place, the colour that it would have, and the resources that it would take."""
    best = -1, 0, Colour.PURPLE, 0
    for place, card in enumerate(reach):
        colour, shortfall = card.colour, 0
        assert colour is not None
        if not card.is_territory:
            if card.or_colour is not None and DieColour(card.or_colour) == die[0]:
                colour = card.or_colour
            shortfall = player.shortfall(card, Resource(colour), die)
        if not (player.lacks(card) if card.is_territory else shortfall > left[colour]):
            worth = worths[place] - _RESOURCE * shortfall + ahead.wants[colour]
            best = (worth, place, colour, shortfall) if worth > best[0] else best
    return best


def _best_personality(
    game: NovaEra, player: Player, die: Die, worths: list[int], first: int
) -> tuple[int, int]:
    """Its worth and its place. One that would bring Civil War is left out."""
    best, best_place = -1, 0
    for place, card in enumerate(game.offer, first):
        rise = unrest_to_enlist(card, die)
        worth = worths[place] - _UNREST * max(rise, -player.unrest)
        if worth > best and player.unrest + rise < game.unrest.last_space:
            best, best_place = worth, place
    return best, best_place
