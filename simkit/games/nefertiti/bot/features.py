"""What a player of Nefertiti looks at. `heuristics.py` works out what standing bids would bring."""

from typing import Annotated

import simkit.flow as f
from simkit.kernel import Int16, Int32, Record, Rows, fresh

from ..rules.characters import card_to_give
from ..rules.components import Nefertiti, Player
from .detail import LARGEST, Detail
from .heuristics import TO_COME_BITS, Prospects, Worths, add_prospects, pile_to_come, value_cards

COMFORTABLE_PURSE = 8


class Features(Record):
    score: Int16
    """The score if the game ended now."""
    best_rival: Int16
    """The highest such score among the rivals."""
    rivals: Int16
    """All rivals' scores, added."""
    premium: Int16
    """The part of the score that further holders of the same types would take away."""
    premium_at_risk: Int16
    """That premium, times the share of the pile still to come."""
    types: Int16
    """Types of gift held."""
    monopolies: Int16
    """Types that nobody else holds."""
    deben: Int16
    """Money in the purse."""
    working_deben: Int16
    """Deben, times the share of the game still to come: money that can yet buy something."""
    shortfall: Int16
    """How far the purse is below 8, while markets are open."""
    rival_deben: Int16
    """All rivals' purses, added."""
    seals: Int16
    """Seals held."""
    usable_seals: Int16
    """Seals that there is still a character and a turn for."""
    servants: Int16
    """Servants in hand, or about to return from the market being resolved."""
    extra_placements: Int16
    """1 while the Foreman's extra placement is still to come."""
    time_left: Int16
    """The share of the game still to come, in per cent."""
    largest_set: Int16
    """The most gifts held of one type."""
    closing: Prospects
    """What the market being resolved will bring."""
    standing: Prospects
    """What the other markets would bring, if they closed now."""
    gifts: Annotated[list[Int16], Rows("gifts", 14)]
    """Gifts held of each type."""
    detail: Detail


class _Scores(Record):
    points: Annotated[list[Int32], 4]


@f.trusted
def features(game: Nefertiti, player: Player, seen: Features) -> None:
    to_come = pile_to_come(game)
    seen.time_left = time_left = min((100 * to_come >> TO_COME_BITS) + 10 * game.markets_open, 100)
    _describe_scores(game, player, seen)
    seen.premium_at_risk = seen.premium * to_come >> TO_COME_BITS
    seen.deben, seen.working_deben = player.deben, player.deben * time_left // 100
    seen.seals, seen.extra_placements = player.seals, max(player.placements - 1, 0)
    if game.markets_open > 1 or game.next_to_open:
        seen.shortfall = max(COMFORTABLE_PURSE - player.deben, 0)
        seen.usable_seals = min(player.seals, len(game.display), 1 + time_left // 20)
    worths = fresh(Worths)
    value_cards(game, player, to_come, worths)
    for market in game.markets:
        is_closing = game.is_closing and market is game.bid_in
        add_prospects(game, player, market, worths, seen.closing if is_closing else seen.standing)
    seen.servants = player.servants + seen.closing.servants


@f.trusted
def _describe_scores(game: Nefertiti, player: Player, seen: Features) -> None:
    scores, premium, types, monopolies, largest = fresh(_Scores).points, 0, 0, 0, 0
    for place, gift in enumerate(game.gifts):
        if not gift.holders:
            continue
        held, value = player.gifts[gift], gift.value
        for other in game.players:
            scores[other.seat] += other.gifts[gift] * value
        premium += held * (value - gift.more_holders)
        types, largest = types + (held > 0), max(largest, held)
        monopolies += (held > 0) & (gift.holders == 1)
        seen.gifts[place] = held
    seen.premium, seen.types = premium, types
    seen.monopolies, seen.largest_set = monopolies, largest
    best_rival = rivals = 0
    for other in game.players:
        points = scores[other.seat] + other.score + other.seals * game.seal_points
        points += other.deben // game.deben_per_point
        if other is player:
            seen.score = min(points, LARGEST)
        else:
            best_rival, rivals = max(best_rival, points), rivals + points
            seen.rival_deben += other.deben
    seen.best_rival, seen.rivals = min(best_rival, LARGEST), min(rivals, LARGEST)


def settled(game: Nefertiti, player: Player) -> bool:
    return not f.is_under_way(card_to_give)
