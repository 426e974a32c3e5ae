"""What a practised player also looks at: how safe each top bid is, and each rival in turn."""

from typing import Annotated

import simkit.flow as f
from simkit.kernel import Int16, Record, Rows, bit_count, fresh

from ..rules.characters import card_to_give, recruit
from ..rules.closing import reopen
from ..rules.components import PATTERNS, SLOTS, Condition, Market, Nefertiti, Player, Symbol
from ..rules.placing import dice_close, progress
from .heuristics import (
    Worths,
    best_single,
    pile_to_come,
    quick_score,
    take_top,
    value_cards,
    value_gifts,
)

LARGEST = 30_000
_USUAL_HIGH_BID = 8


class Stage(f.Words):
    YOUNG, RIPE, CLOSING = range(3)


class Contest(Record):
    markets: Int16
    """How many there are."""
    surplus: Int16
    """What the top bid would buy, less its cost."""
    safe_surplus: Int16
    """That surplus, where nobody else can afford a higher square."""
    opening: Int16
    """What outbidding would gain the best placed of the others."""
    unpaid: Int16
    """Top bids that could not be paid."""
    reserve: Int16
    """Deben in their Reserves."""
    servants: Int16
    """Servants there, of any seat."""


class Outlook(Record):
    score: Int16
    """The score if the game ended now."""
    deben: Int16
    """Money in the purse."""
    seals: Int16
    """Seals held."""
    servants: Int16
    """Servants in hand."""
    committed: Int16
    """Deben that its bids would cost."""
    paying: Int16
    """Of that, in the market being resolved."""
    gain: Annotated[list[Int16], Stage]
    """Points that it would buy in the markets at each stage, less their cost."""
    cash: Annotated[list[Int16], Stage]
    """Deben that it would take there."""


class Timing(Record):
    next_to_place: Annotated[list[Int16], 4]
    """A 1 for the seat that places next, counting from this one."""
    may_recruit: Int16
    """1 while this seat may recruit."""
    rival_may_recruit: Int16
    """1 while a rival may."""
    resolving: Int16
    """1 while a market is being resolved."""
    refilling: Int16
    """1 when gifts are about to be drawn."""
    dice_odds: Int16
    """In 36ths, the chance that the roll which is due closes its market."""
    dice_gain: Int16
    """What this seat's top bid there would gain, times those odds."""
    markets_open: Int16
    """Markets that are open."""
    near_akhenaton: Int16
    """How far the pile is into its last two refills before the bottom packet."""


class Detail(Record):
    timing: Timing
    leading: Annotated[list[Contest], Stage]
    """Markets where this seat has the top bid. One more servant could close a ripe one."""
    outbid: Annotated[list[Contest], Stage]
    """Markets where a rival has the top bid."""
    untouched: Contest
    """Open markets with no servant."""
    seats: Annotated[list[Outlook], 4]
    """Each seat, clockwise from this one."""
    contested_premium: Int16
    """Premium on the types that can still be bought."""
    characters: Annotated[list[Int16], Rows("characters", 16)]
    """Copies of each character that are left."""


@f.trusted
def detail(game: Nefertiti, player: Player, seen: Detail) -> None:
    for other in game.players:
        outlook = seen.seats[_clockwise(game, player, other.seat)]
        outlook.score = min(quick_score(game, other), LARGEST)
        outlook.deben, outlook.seals, outlook.servants = other.deben, other.seals, other.servants
    for place, character in enumerate(game.characters):
        seen.characters[place] = game.display.count(character)
    for card in game.cards:
        premium = player.cards.count(card) * (card.gift.value - card.gift.more_holders)
        seen.contested_premium += premium * card.counts_as * min(game.pile.count(card), 3) // 3
    worths = fresh(Worths)
    value_cards(game, player, pile_to_come(game), worths)
    _describe_timing(game, player, seen.timing)
    for market in (one for one in game.markets if one.is_open):
        value_gifts(market, worths)
        if market.bids:
            _describe_market(game, player, market, worths, seen)
        else:
            seen.untouched.markets += 1
            seen.untouched.reserve += market.reserve
            seen.untouched.opening += take_top(worths, market, Symbol.PLAIN)


def _clockwise(game: Nefertiti, player: Player, seat: int) -> int:
    return seat - player.seat + len(game.players) * (seat < player.seat)


def _describe_timing(game: Nefertiti, player: Player, timing: Timing) -> None:
    active = game.players[game.turns % len(game.players)]
    placer = active if active.placements else active.left
    timing.next_to_place[_clockwise(game, player, placer.seat)] = 1
    if f.is_under_way(recruit) and not f.is_under_way(card_to_give):
        timing.may_recruit, timing.rival_may_recruit = active is player, active is not player
    if f.is_under_way(dice_close):
        timing.dice_odds = sum(max(6 - abs(square.bid - 7), 0) for square in game.bid_in.bids)
    timing.refilling, timing.resolving = f.is_under_way(reopen), game.is_closing
    timing.markets_open = game.markets_open
    timing.near_akhenaton = max(game.bottom_packet + 2 * SLOTS - len(game.pile), 0)


@f.trusted
def _describe_market(
    game: Nefertiti, player: Player, market: Market, left: Worths, seen: Detail
) -> None:
    is_closing = game.is_closing and market is game.bid_in
    stage = Stage.CLOSING if is_closing else Stage.RIPE if _is_ripe(market) else Stage.YOUNG
    reserve, has_top = market.reserve, not is_closing or game.is_top_bid_open
    if has_top:
        reserve += _describe_top_bid(game, player, market, stage, left, seen)
    for rank in range(has_top, len(market.bids)):
        owner, bid = market.bids[rank].owner, market.bids[rank].bid
        outlook, cash = seen.seats[_clockwise(game, player, owner.seat)], game.lesser_share(reserve)
        can_pay = owner.deben - is_closing * outlook.paying >= bid
        if can_pay and best_single(left, market) > bid + cash:
            _credit(outlook, stage, take_top(left, market, Symbol.SINGLE), bid)
            reserve += bid
        else:
            outlook.cash[stage] += cash
            reserve -= cash


@f.trusted
def _describe_top_bid(
    game: Nefertiti, player: Player, market: Market, stage: Stage, left: Worths, seen: Detail
) -> int:
    """Gives what it would pay into the Reserve."""
    square = market.bids[0]
    top, next_bid = square.owner, square.next_bid
    can_pay = top.deben >= square.bid
    lot, paid = take_top(left, market, square.symbol) if can_pay else 0, square.bid * can_pay
    richest = max(other.deben * (other is not top) for other in game.players)
    can_be_outbid = stage != Stage.CLOSING and 0 < next_bid <= richest + 1
    contest = seen.leading[stage] if top is player else seen.outbid[stage]
    contest.markets += 1
    contest.surplus += lot - paid
    contest.safe_surplus += (lot - paid) * (not can_be_outbid)
    contest.opening += max(lot - next_bid, 0) * can_be_outbid
    contest.unpaid += not can_pay
    contest.reserve += market.reserve
    contest.servants += len(market.bids)
    if top is player and market.stall.condition == Condition.DICE:
        seen.timing.dice_gain = (lot - paid) * seen.timing.dice_odds // 6
    _credit(seen.seats[_clockwise(game, player, top.seat)], stage, lot, paid)
    return paid


def _credit(outlook: Outlook, stage: Stage, points: int, paid: int) -> None:
    outlook.gain[stage] += points - paid
    outlook.committed += paid
    outlook.paying += paid * (stage == Stage.CLOSING)


def _is_ripe(market: Market) -> bool:
    """A player's glance, not an exact count: a pattern is ripe when most of it is together."""
    stall = market.stall
    if 0 < stall.or_servants <= len(market.bids) + 1:
        return True
    if stall.condition == Condition.DICE:
        return len(market.bids) >= 2
    if stall.condition not in PATTERNS:
        step = _USUAL_HIGH_BID if stall.condition == Condition.TOTAL else 1
        return progress(market, market.bids[0]) + step >= stall.target
    beside = occupied = 0
    for square in market.bids:
        beside |= square.neighbours
        occupied |= square.bit
    return bit_count(beside & occupied) >= stall.target - 1
