"""What a seat's servants would bring if a market were resolved as it stands.

It is a player's rough reckoning, for bots to weigh: rivals are taken to want the same gifts, and
to buy whenever they can afford to and the gift is worth more than the money.
"""

from typing import Annotated

from simkit.kernel import Int16, Int32, Record, rule

from .closing import lower_gifts_due
from .money import lesser_share
from .scoring import gift_value
from .stalls import square_of
from .state import CARDS, EMPTY, FIRST_LOWER, SLOTS, UPPER, Market, Rules, State, Symbol

TO_COME_BITS = 7
"""The share of the pile still to come is counted in 128ths."""
SEAL_WORTH = 5
"""Points at which the reckoning takes a seal, when it chooses between gifts."""


class Prospects(Record):
    servants: Int16
    gifts: Int16
    """Points of the gifts that they would buy."""
    seals: Int16
    cost: Int16
    cash: Int16
    """Deben that they would take in place of a gift."""
    defaults: Int16
    top_bids: Int16
    exposed: Int16
    """Points that a top bid gains beyond its cost, times the share of squares that outbid it."""
    rival_gifts: Int16
    rival_cost: Int16


class Worths(Record):
    """Working space: what is left in one market, and what the seat has committed elsewhere."""

    cards: Annotated[list[Int16], CARDS.capacity - EMPTY]
    """The first entry is for an empty slot."""
    committed: Int32
    upper: Int32
    lower: Annotated[list[Int32], SLOTS - FIRST_LOWER]
    """Best first, with 0 for none."""


@rule
def add_prospects(
    state: State, rules: Rules, seat: int, index: int, left: Worths, prospects: Prospects
) -> None:
    market, closing = state.markets[index], index == state.closing.market
    ranks = market.servant_count if closing else _ranks_to_own_last(market, seat)
    if ranks == 0:
        return
    value_gifts(market, left)
    reserve, is_top = market.reserve, not closing or state.closing.top_bid_open
    for rank in range(ranks):
        owner, square = market.servants[rank].seat, square_of(rules, market, rank)
        own = owner == seat
        can_pay = state.players[owner].deben - own * left.committed >= square.bid
        cash = 0 if is_top else lesser_share(rules, reserve)
        buys = can_pay and (is_top or best_single(left, market) > square.bid + cash)
        prospects.servants += own
        if buys:
            had_upper = left.upper > 0
            points = take_top(left, market, square.symbol if is_top else Symbol.SINGLE)
            reserve += square.bid
            _count_purchase(prospects, own, points, square.bid)
            if own:
                left.committed += square.bid
                prospects.seals += market.has_seal and had_upper and left.upper == 0
                if is_top:
                    _count_top_bid(rules, market, points - square.bid, prospects)
        else:
            reserve -= cash
            prospects.cash += own * cash
            prospects.defaults += own and is_top
        is_top = is_top and not buys and rules.promote_after_default


@rule
def _ranks_to_own_last(market: Market, seat: int) -> int:
    ranks = 0
    for rank in range(market.servant_count):
        ranks = rank + 1 if market.servants[rank].seat == seat else ranks
    return ranks


@rule
def _count_purchase(prospects: Prospects, own: bool, points: int, bid: int) -> None:
    if own:
        prospects.gifts += points
        prospects.cost += bid
    else:
        prospects.rival_gifts += points
        prospects.rival_cost += bid


@rule
def _count_top_bid(rules: Rules, market: Market, gain: int, prospects: Prospects) -> None:
    stall, higher = rules.stalls[market.stall], square_of(rules, market, 0).higher_bids
    prospects.top_bids += 1
    prospects.exposed += max(gain, 0) * higher // stall.size


@rule
def value_gifts(market: Market, left: Worths) -> None:
    left.upper = left.cards[market.slots[UPPER] - EMPTY]
    first = left.cards[market.slots[FIRST_LOWER] - EMPTY]
    second = left.cards[market.slots[FIRST_LOWER + 1] - EMPTY]
    third = left.cards[market.slots[FIRST_LOWER + 2] - EMPTY]
    left.lower[0], left.lower[2] = max(first, second, third), min(first, second, third)
    left.lower[1] = first + second + third - left.lower[0] - left.lower[2]


@rule
def pile_to_come(state: State, rules: Rules) -> int:
    return 0 if state.akhenaton_seen else (state.pile_size << TO_COME_BITS) // rules.deck_size


@rule
def value_cards(state: State, rules: Rules, seat: int, worths: Worths) -> None:
    """Each card's points, with its premium discounted by the share of the pile still to come."""
    to_come = pile_to_come(state, rules)
    for card in range(rules.cards_count):
        gift = rules.cards[card].gift
        holders = state.holders[gift] + (state.players[seat].gifts[gift] == 0)
        likely = discounted(
            gift_value(rules, gift, holders), rules.gifts[gift].more_holders, to_come
        )
        worths.cards[card - EMPTY] = likely * rules.cards[card].counts_as


@rule
def discounted(now: int, lowest: int, to_come: int) -> int:
    return now - ((now - lowest) * to_come >> TO_COME_BITS)


@rule
def _upper_with_seal(left: Worths, market: Market) -> int:
    return left.upper + SEAL_WORTH * market.has_seal if left.upper else 0


@rule
def best_single(left: Worths, market: Market) -> int:
    return max(_upper_with_seal(left, market), left.lower[0])


@rule
def take_top(left: Worths, market: Market, symbol: int) -> int:
    beside_upper, instead = lower_gifts_due(symbol, True), lower_gifts_due(symbol, False)
    forgone = 0
    for place in range(beside_upper, instead):
        forgone += left.lower[place]
    with_upper = _upper_with_seal(left, market) > forgone
    return _take(left, with_upper, beside_upper if with_upper else instead)


@rule
def _take(left: Worths, with_upper: bool, lower_gifts: int) -> int:
    points = 0
    if with_upper:
        points, left.upper = left.upper, 0
    for _ in range(lower_gifts):
        points += left.lower[0]
        left.lower[0], left.lower[1], left.lower[2] = left.lower[1], left.lower[2], 0
    return points
