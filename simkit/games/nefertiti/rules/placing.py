"""Placing a servant, and the conditions that close a stall (NF-19 to NF-27, G-20)."""

from collections.abc import Callable, Iterator
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from ..ledger import Ending
from .closing import close, resolve
from .components import (
    PATTERNS,
    STALL_SQUARES,
    Condition,
    Luck,
    Market,
    Nefertiti,
    Player,
    Square,
    Symbol,
)


def place_servant(game: Nefertiti, player: Player) -> None:
    move = f.choose(player, "{}", placements(game, player))
    player.placements -= 1
    game.bid_in = move.market
    move.make(game, player)


def placements(game: Nefertiti, player: Player) -> Iterator["Place | ForceClose"]:
    for market in game.markets:
        if market.is_open and player.servants:
            squares = enumerate(market.stall.squares)
            yield from (Place(market, place) for place, one in squares if one.servant is None)
        elif any(square.servant is player for square in market.bids):
            yield ForceClose(market)


class Place(f.Move):
    """Put a servant on a vacant square of an open market, as a bid."""

    market: Market
    place: Annotated[int, range(STALL_SQUARES)]

    def make(self, game: Nefertiti, player: Player) -> None:
        market, square = self.market, self.market.stall.squares[self.place]
        bonus = game.first_servant_bonus * (not market.bids) + game.coin_square_bonus * square.coin
        f.count(player, "Deben from placement bonuses", player.withdraw(market, bonus))
        player.servants -= 1
        square.servant = player
        # Of equal bids, the earlier ranks higher (G-5).
        market.bids.insert(sum(other.bid >= square.bid for other in market.bids), square)
        f.note(player, "Servant placed", square)
        if meets_condition(market, square) or is_full(market, player) or dice_close(market):
            close(game, player, market, Ending.LAST_MARKET_CLOSED_BY_A_BID)
            resolve(game, market)

    def words(self, game: Nefertiti, player: Player) -> str:
        squares = self.market.stall.squares
        square = squares[self.place]
        symbols = {Symbol.SINGLE: ["Single Card"], Symbol.EXTRA: ["Extra Card"]}
        notes = ["coin"] * square.coin + symbols.get(square.symbol, [])
        notes += [f"square {self.place + 1}"] * ([one.bid for one in squares].count(square.bid) > 1)
        noted = f" ({', '.join(notes)})" * bool(notes)
        return f"bid {square.bid}{noted} in {self.market}"


class ForceClose(f.Move, words="close {}"):
    """With no servant in hand, close a market that holds one of yours."""

    market: Market

    def make(self, game: Nefertiti, player: Player) -> None:
        close(game, player, self.market, Ending.LAST_MARKET_CLOSED_BY_FORCE)
        f.count(player, "Closings forced with an empty hand")
        f.note(player, "Closed with an empty hand", self.market.stall)
        resolve(game, self.market)


def meets_condition(market: Market, placed: Square) -> bool:
    stall = market.stall
    if 0 < stall.or_servants <= len(market.bids):
        return True
    return stall.condition != Condition.DICE and progress(market, placed) >= stall.target


def progress(market: Market, placed: Square) -> int:
    """The number that the stall compares with its target."""
    condition = market.stall.condition
    if condition == Condition.SERVANTS:
        return len(market.bids)
    if condition in PATTERNS:
        return max(linked(placed, lambda it: it.along), linked(placed, lambda it: it.across))
    total = odd_bids = colours = 0
    for square in market.bids:
        total, odd_bids = total + square.bid, odd_bids + (square.bid & 1)
        colours |= 1 << square.owner.seat
    if condition == Condition.COLOURS:
        return k.bit_count(colours)
    return odd_bids if condition == Condition.ODD_BIDS else total


def linked(start: Square, neighbours: Callable[[Square], list[Square]]) -> int:
    """How many occupied squares hang together with it."""
    found = [start]
    for square in found:
        found.extend(one for one in neighbours(square) if one.servant and one not in found)
    return len(found)


def is_full(market: Market, player: Player) -> bool:
    if len(market.bids) < len(market.stall.squares):
        return False
    f.note(player, "Closed for want of a square", market.stall)
    return True


def dice_close(market: Market) -> bool:
    if market.stall.condition != Condition.DICE:
        return False
    total = f.roll(6, Luck.DICE) + f.roll(6, Luck.DICE)
    return any(square.bid == total for square in market.bids)
