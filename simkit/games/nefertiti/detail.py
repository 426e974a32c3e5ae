"""What a practised player also looks at: how safe each top bid is, and each rival in turn."""

from enum import auto
from typing import Annotated

from simkit.kernel import Int16, Record, Words, bit_count, fresh, rule

from .money import lesser_share
from .prospects import Worths, best_single, take_top, value_cards, value_gifts
from .scoring import gift_value, score
from .stalls import PATTERNS, progress, square_of
from .state import (
    CHARACTERS,
    EMPTY,
    MARKETS,
    SEATS,
    SLOTS,
    Condition,
    Market,
    Rules,
    State,
    Step,
    Symbol,
)

_LARGEST = 30_000
_USUAL_HIGH_BID = 8


class Stage(Words):
    YOUNG = auto()
    RIPE = auto()
    """One more servant could close it."""
    CLOSING = auto()


class Contest(Record):
    """Totals over the open markets of one kind."""

    markets: Int16
    surplus: Int16
    """What the top bid would buy, less its cost."""
    safe_surplus: Int16
    """That surplus, where nobody else can afford a higher square."""
    opening: Int16
    """What outbidding would gain the best placed of the others."""
    unpaid: Int16
    reserve: Int16
    servants: Int16


class Outlook(Record):
    """One seat, with what its servants would bring from the markets at each stage."""

    score: Int16
    deben: Int16
    seals: Int16
    servants: Int16
    committed: Int16
    paying: Int16
    """Of that, in the market being resolved."""
    gain: Annotated[list[Int16], Stage]
    """Points bought, less their cost."""
    cash: Annotated[list[Int16], Stage]


class Timing(Record):
    next_to_place: Annotated[list[Int16], SEATS.capacity]
    """A 1 for that seat, counting from this one."""
    may_recruit: Int16
    rival_may_recruit: Int16
    resolving: Int16
    refilling: Int16
    dice_odds: Int16
    """In 36ths, that the roll which is due closes its market."""
    dice_gain: Int16
    """What this seat's top bid there would gain, times those odds."""
    markets_open: Int16
    near_akhenaton: Int16


class Detail(Record):
    timing: Timing
    leading: Annotated[list[Contest], Stage]
    outbid: Annotated[list[Contest], Stage]
    """Markets where a rival has the top bid."""
    untouched: Contest
    seats: Annotated[list[Outlook], SEATS.capacity]
    """From this seat clockwise."""
    contested_premium: Int16
    """Premium on the types that can still be bought."""
    characters: Annotated[list[Int16], CHARACTERS]


@rule
def detail(state: State, rules: Rules, seat: int, seen: Detail) -> None:
    for other in range(rules.players):
        player, outlook = state.players[other], seen.seats[_clockwise(rules, seat, other)]
        outlook.score = min(score(state, rules, other), _LARGEST)
        outlook.deben, outlook.seals, outlook.servants = player.deben, player.seals, player.servants
    for row in range(rules.characters_count):
        seen.characters[row] = state.characters[row]
    for card in range(rules.cards_count):
        gift = rules.cards[card].gift
        premium = gift_value(rules, gift, state.holders[gift]) - rules.gifts[gift].more_holders
        held = state.players[seat].cards[card] * rules.cards[card].counts_as
        seen.contested_premium += held * premium * min(state.pile[card], 3) // 3
    worths = fresh(Worths)
    value_cards(state, rules, seat, worths)
    _describe_timing(state, rules, seat, seen.timing)
    for index in range(MARKETS):
        market = state.markets[index]
        if not market.is_open:
            continue
        value_gifts(market, worths)
        if market.servant_count:
            _describe_market(state, rules, seat, index, worths, seen)
        else:
            seen.untouched.markets += 1
            seen.untouched.reserve += market.reserve
            seen.untouched.opening += take_top(worths, market, Symbol.PLAIN)


@rule
def _clockwise(rules: Rules, seat: int, other: int) -> int:
    return other - seat + rules.players * (other < seat)


@rule
def _describe_timing(state: State, rules: Rules, seat: int, timing: Timing) -> None:
    placer = state.seat + 1 if state.seat + 1 < rules.players else 0
    for waiting in range(state.pending.count):
        step = state.pending.waiting[waiting]
        if step.kind == Step.PLACEMENT:
            placer = step.seat
        timing.may_recruit += step.kind == Step.CHARACTER and step.seat == seat
        timing.rival_may_recruit += step.kind == Step.CHARACTER and step.seat != seat
        timing.refilling += step.kind == Step.REFILL
        if step.kind == Step.ROLL:
            market = state.markets[step.amount]
            for rank in range(market.servant_count):
                timing.dice_odds += max(6 - abs(square_of(rules, market, rank).bid - 7), 0)
    timing.next_to_place[_clockwise(rules, seat, placer)] = 1
    timing.resolving, timing.markets_open = state.closing.market != EMPTY, state.markets_open
    timing.near_akhenaton = max(rules.bottom_packet + 2 * SLOTS - state.pile_size, 0)


@rule
def _describe_market(
    state: State, rules: Rules, seat: int, index: int, left: Worths, seen: Detail
) -> None:
    market, closing = state.markets[index], index == state.closing.market
    stage = Stage.CLOSING if closing else Stage.RIPE if _is_ripe(rules, market) else Stage.YOUNG
    reserve, has_top = market.reserve, not closing or state.closing.top_bid_open
    if has_top:
        reserve += _describe_top_bid(state, rules, seat, market, stage, left, seen)
    for rank in range(has_top, market.servant_count):
        owner, bid = market.servants[rank].seat, square_of(rules, market, rank).bid
        outlook, cash = seen.seats[_clockwise(rules, seat, owner)], lesser_share(rules, reserve)
        can_pay = state.players[owner].deben - closing * outlook.paying >= bid
        if can_pay and best_single(left, market) > bid + cash:
            _credit(outlook, stage, take_top(left, market, Symbol.SINGLE), bid)
            reserve += bid
        else:
            outlook.cash[stage] += cash
            reserve -= cash


@rule
def _describe_top_bid(
    state: State, rules: Rules, seat: int, market: Market, stage: int, left: Worths, seen: Detail
) -> int:
    """Gives what it would pay into the Reserve."""
    top, square = market.servants[0].seat, square_of(rules, market, 0)
    can_pay = state.players[top].deben >= square.bid
    lot, paid, richest = (
        take_top(left, market, square.symbol) if can_pay else 0,
        square.bid * can_pay,
        0,
    )
    for other in range(rules.players):
        richest = max(richest, state.players[other].deben * (other != top))
    can_be_outbid = stage != Stage.CLOSING and 0 < square.next_bid <= richest + 1
    contest = seen.leading[stage] if top == seat else seen.outbid[stage]
    contest.markets += 1
    contest.surplus += lot - paid
    contest.safe_surplus += (lot - paid) * (not can_be_outbid)
    contest.opening += max(lot - square.next_bid, 0) * can_be_outbid
    contest.unpaid += not can_pay
    contest.reserve += market.reserve
    contest.servants += market.servant_count
    if top == seat and rules.stalls[market.stall].condition == Condition.DICE:
        seen.timing.dice_gain = (lot - paid) * seen.timing.dice_odds // 6
    _credit(seen.seats[_clockwise(rules, seat, top)], stage, lot, paid)
    return paid


@rule
def _credit(outlook: Outlook, stage: int, points: int, paid: int) -> None:
    outlook.gain[stage] += points - paid
    outlook.committed += paid
    outlook.paying += paid * (stage == Stage.CLOSING)


@rule
def _is_ripe(rules: Rules, market: Market) -> bool:
    """A player's glance, not an exact count: a pattern is ripe when most of it is together."""
    stall = rules.stalls[market.stall]
    if 0 < stall.or_servants <= market.servant_count + 1:
        return True
    if stall.condition == Condition.DICE:
        return market.servant_count >= 2
    if stall.condition not in PATTERNS:
        step = _USUAL_HIGH_BID if stall.condition == Condition.TOTAL else 1
        return progress(rules, market, 0) + step >= stall.target
    beside = 0
    for rank in range(market.servant_count):
        links = square_of(rules, market, rank).links
        beside |= links[0] | links[1]
    return bit_count(beside & market.occupied) >= stall.target - 1
