"""What a seat's servants would bring if a market were resolved as it stands.

It is a player's rough reckoning, for bots to weigh: rivals are taken to want the same gifts, and
to buy whenever they can afford to and the gift is worth more than the money.
"""

from typing import Annotated, Any

import simkit.flow as f
from simkit.kernel import Int16, Int32, Record, rule

from ..rules.closing import lower_gifts_due
from ..rules.components import FIRST_LOWER, SLOTS, UPPER, Market, Nefertiti, Player, Symbol
from ..rules.scoring import points

TO_COME_BITS = 7
"""The share of the pile still to come is counted in 128ths."""
SEAL_WORTH = 5
"""Points at which the reckoning takes a seal, when it chooses between gifts."""


class Prospects(Record):
    servants: Int16
    """Own servants there."""
    gifts: Int16
    """Points of the gifts that they would buy."""
    seals: Int16
    """Seals that they would win."""
    cost: Int16
    """Deben that they would pay."""
    cash: Int16
    """Deben that they would take in place of a gift."""
    defaults: Int16
    """Top bids that could not be paid."""
    top_bids: Int16
    """Top bids that would be paid."""
    exposed: Int16
    """Points that a top bid gains beyond its cost, times the share of squares that outbid it."""
    rival_gifts: Int16
    """Points of the gifts that rivals would buy."""
    rival_cost: Int16
    """Deben that rivals would pay."""


class Worths(Record):
    """Working space: what is left in one market, and what the seat has committed elsewhere."""

    cards: Annotated[list[Int16], 17]
    """The first entry is for an empty slot."""
    committed: Int32
    upper: Int32
    lower: Annotated[list[Int32], SLOTS - FIRST_LOWER]
    """Best first, with 0 for none."""


@f.trusted
def add_prospects(
    game: Nefertiti, player: Player, market: Market, left: Worths, prospects: Prospects
) -> None:
    is_closing, ranks = game.is_closing and market is game.bid_in, len(market.bids)
    while ranks and not is_closing and market.bids[ranks - 1].servant is not player:
        ranks -= 1
    if not ranks:
        return
    value_gifts(market, left)
    reserve, is_top = market.reserve, not is_closing or game.is_top_bid_open
    for rank in range(ranks):
        square = market.bids[rank]
        is_own = square.servant is player
        can_pay = square.owner.deben - is_own * left.committed >= square.bid
        cash = 0 if is_top else game.lesser_share(reserve)
        buys = can_pay and (is_top or best_single(left, market) > square.bid + cash)
        prospects.servants += is_own
        if buys:
            had_upper = left.upper > 0
            points = take_top(left, market, square.symbol if is_top else Symbol.SINGLE)
            reserve += square.bid
            _count_purchase(prospects, is_own, points, square.bid)
            if is_own:
                left.committed += square.bid
                prospects.seals += market.has_seal and had_upper and left.upper == 0
            if is_own and is_top:
                higher, gain = market.bids[0].higher_bids, max(points - square.bid, 0)
                prospects.top_bids += 1
                prospects.exposed += gain * higher // len(market.stall.squares)
        else:
            reserve -= cash
            prospects.cash += is_own * cash
            prospects.defaults += is_own and is_top
        is_top = is_top and not buys and game.promote_after_default


def _count_purchase(prospects: Prospects, is_own: bool, points: int, bid: int) -> None:
    if is_own:
        prospects.gifts += points
        prospects.cost += bid
    else:
        prospects.rival_gifts += points
        prospects.rival_cost += bid


@rule
def _worth(left: Worths, card: Any) -> int:
    """In a `@rule` a card is its position and None is -1, which saves a branch."""
    worth: int = left.cards[card + 1]
    return worth


@f.trusted
def value_gifts(market: Market, left: Worths) -> None:
    first, second = _worth(left, market.slots[FIRST_LOWER]), _worth(left, market.slots[2])
    third, left.upper = _worth(left, market.slots[3]), _worth(left, market.slots[UPPER])
    best, least = max(first, second, third), min(first, second, third)
    left.lower[0], left.lower[2] = best, least
    left.lower[1] = first + second + third - best - least


@f.trusted
def quick_score(game: Nefertiti, player: Player) -> int:
    total = player.score
    for source in points(game, player):
        total += source[1]
    return total


def pile_to_come(game: Nefertiti) -> int:
    return (len(game.pile) << TO_COME_BITS) // game.deck_size if game.next_to_open else 0


@f.trusted
def value_cards(game: Nefertiti, player: Player, to_come: int, worths: Worths) -> None:
    """Each card's points, with its premium discounted by the share of the pile still to come."""
    for place, card in enumerate(game.cards):
        gift = card.gift
        now = gift.by_holders[gift.holders + (player.gifts[gift] == 0)]
        likely = now - ((now - gift.more_holders) * to_come >> TO_COME_BITS)
        worths.cards[place + 1] = likely * card.counts_as


def _upper_with_seal(left: Worths, market: Market) -> int:
    return left.upper + SEAL_WORTH * market.has_seal if left.upper else 0


def best_single(left: Worths, market: Market) -> int:
    return max(_upper_with_seal(left, market), left.lower[0])


@f.trusted
def take_top(left: Worths, market: Market, symbol: Symbol) -> int:
    beside_upper, instead = lower_gifts_due(symbol, True), lower_gifts_due(symbol, False)
    forgone, points = sum(left.lower[place] for place in range(beside_upper, instead)), 0
    if with_upper := _upper_with_seal(left, market) > forgone:
        points, left.upper = left.upper, 0
    for _ in range(beside_upper if with_upper else instead):
        points += left.lower[0]
        left.lower[0], left.lower[1], left.lower[2] = left.lower[1], left.lower[2], 0
    return points
