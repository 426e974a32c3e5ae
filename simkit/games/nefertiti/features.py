"""What a player of Nefertiti looks at. `prospects.py` works out what standing bids would bring."""

from typing import Annotated

from simkit.kernel import Int16, Int32, Record, fresh, rule, total

from .detail import Detail
from .money import PERCENT
from .prospects import TO_COME_BITS, Prospects, Worths, add_prospects, pile_to_come, value_cards
from .scoring import gift_value, points_beside_gifts
from .state import GIFTS, MARKETS, SEATS, Rules, State, Step

COMFORTABLE_PURSE = 8
_LARGEST = 30_000


class Features(Record):
    score: Int16
    """If the game ended now."""
    best_rival: Int16
    rivals: Int16
    """All rivals' scores, added."""
    premium: Int16
    """The part of the score that further holders of the same types would take away."""
    premium_at_risk: Int16
    """That premium, times the share of the pile still to come."""
    types: Int16
    monopolies: Int16
    deben: Int16
    working_deben: Int16
    """Deben, times the share of the game still to come: money that can yet buy something."""
    shortfall: Int16
    """How far the purse is below 8, while markets are open."""
    rival_deben: Int16
    seals: Int16
    usable_seals: Int16
    """Seals that there is still a character and a turn for."""
    servants: Int16
    """In hand, or about to return from the market being resolved."""
    extra_placements: Int16
    time_left: Int16
    """A percentage."""
    largest_set: Int16
    closing: Prospects
    """From the market being resolved."""
    standing: Prospects
    """From the other markets, if they closed now."""
    gifts: Annotated[list[Int16], GIFTS]
    detail: Detail


class _Scores(Record):
    points: Annotated[list[Int32], SEATS]


@rule
def features(state: State, rules: Rules, seat: int, seen: Features) -> None:
    player = state.players[seat]
    to_come = pile_to_come(state, rules)
    seen.time_left = min((PERCENT * to_come >> TO_COME_BITS) + 10 * state.markets_open, PERCENT)
    _describe_scores(state, rules, seat, seen)
    seen.premium_at_risk = seen.premium * to_come >> TO_COME_BITS
    seen.deben, seen.working_deben = player.deben, player.deben * seen.time_left // PERCENT
    seen.seals, seen.servants = player.seals, player.servants
    if state.markets_open > 1 or not state.akhenaton_seen:
        seen.shortfall = max(COMFORTABLE_PURSE - player.deben, 0)
        seen.usable_seals = min(player.seals, total(state.characters), 1 + seen.time_left // 20)
    for waiting in range(state.pending.count):
        step = state.pending.waiting[waiting]
        seen.extra_placements += step.kind == Step.PLACEMENT and step.seat == seat
    seen.extra_placements = max(seen.extra_placements - 1, 0)

    worths = fresh(Worths)
    value_cards(state, rules, seat, worths)
    for index in range(MARKETS):
        prospects = seen.closing if index == state.closing.market else seen.standing
        add_prospects(state, rules, seat, index, worths, prospects)
    seen.servants += seen.closing.servants


@rule
def _describe_scores(state: State, rules: Rules, seat: int, seen: Features) -> None:
    scores, premium, types, monopolies, largest = fresh(_Scores).points, 0, 0, 0, 0
    for gift in range(rules.gifts_count):
        holders, held = state.holders[gift], state.players[seat].gifts[gift]
        value = gift_value(rules, gift, holders)
        for other in range(len(scores)):
            scores[other] += state.players[other].gifts[gift] * value
        premium += held * (value - rules.gifts[gift].more_holders)
        types, largest = types + (held > 0), max(largest, held)
        monopolies += (held > 0) & (holders == 1)
        seen.gifts[gift] = held
    seen.premium, seen.types, seen.monopolies, seen.largest_set = (
        premium,
        types,
        monopolies,
        largest,
    )
    best_rival, rivals = 0, 0
    for other in range(rules.players):
        scores[other] += points_beside_gifts(state, rules, other)
        if other != seat:
            best_rival, rivals = max(best_rival, scores[other]), rivals + scores[other]
            seen.rival_deben += state.players[other].deben
    seen.score = min(scores[seat], _LARGEST)
    seen.best_rival, seen.rivals = min(best_rival, _LARGEST), min(rivals, _LARGEST)
