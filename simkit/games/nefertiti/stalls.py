"""Bid squares, and the conditions that close a stall (NF-26, NF-27, G-20)."""

from simkit.kernel import bit_count, rule

from .state import Condition, Market, Rules, Square, Stall

# For each pattern and each of its directions, the steps in rows and columns to a neighbour.
PATTERN_STEPS: dict[int, list[set[tuple[int, int]]]] = {
    Condition.CONSECUTIVE: [{(0, 1), (0, -1)}],
    Condition.CHAIN: [{(0, 1), (0, -1), (1, 0), (-1, 0)}],
    Condition.DIAGONAL: [{(1, 1), (-1, -1)}, {(1, -1), (-1, 1)}],
}
PATTERNS = tuple(map(int, PATTERN_STEPS))


@rule
def square_at(rules: Rules, market: Market, place: int) -> Square:
    return rules.squares[rules.stalls[market.stall].squares[place]]


@rule
def square_of(rules: Rules, market: Market, rank: int) -> Square:
    """The square under a market's servant, counting from the highest bid."""
    return square_at(rules, market, market.servants[rank].place)


@rule
def is_full(rules: Rules, market: Market) -> bool:
    return market.servant_count == rules.stalls[market.stall].size


@rule
def meets_condition(rules: Rules, market: Market, placed: int) -> bool:
    """Whether the servant on place `placed` closes the market. Dice are rolled apart from this."""
    stall = rules.stalls[market.stall]
    if 0 < stall.or_servants <= market.servant_count:
        return True
    if stall.condition == Condition.DICE:
        return False
    return progress(rules, market, placed) >= stall.target


@rule
def progress(rules: Rules, market: Market, placed: int) -> int:
    """The number that the stall compares with its target."""
    stall = rules.stalls[market.stall]
    if stall.condition == Condition.SERVANTS:
        return market.servant_count
    if stall.condition in PATTERNS:
        one_way = _linked(rules, stall, market.occupied, placed, 0)
        return max(one_way, _linked(rules, stall, market.occupied, placed, 1))
    bids, odd_bids, colours = 0, 0, 0
    for rank in range(market.servant_count):
        bid = square_of(rules, market, rank).bid
        bids += bid
        odd_bids += bid & 1
        colours |= 1 << market.servants[rank].seat
    if stall.condition == Condition.COLOURS:
        return bit_count(colours)
    return odd_bids if stall.condition == Condition.ODD_BIDS else bids


@rule
def _linked(rules: Rules, stall: Stall, occupied: int, start: int, direction: int) -> int:
    """How many occupied squares hang together with `start`."""
    reached = unvisited = 1 << start
    while unvisited:
        place = bit_count((unvisited & -unvisited) - 1)
        found = rules.squares[stall.squares[place]].links[direction] & occupied & ~reached
        reached |= found
        unvisited = unvisited & (unvisited - 1) | found
    return bit_count(reached)


@rule
def has_bid(rules: Rules, market: Market, bid: int) -> bool:
    for rank in range(market.servant_count):
        if square_of(rules, market, rank).bid == bid:
            return True
    return False
