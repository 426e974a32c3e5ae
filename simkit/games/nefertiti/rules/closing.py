"""Resolving a closed market a servant at a time, and opening the next (NF-28 to NF-52)."""

from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from ..ledger import Ending
from .components import FIRST_LOWER, SLOTS, UPPER, Card, Luck, Market, Nefertiti, Player, Symbol
from .scoring import record_closing


def close(game: Nefertiti, closer: Player, market: Market, how: Ending) -> None:
    f.say("{} closes.", market)
    game.ledger.ending = how
    f.count(closer, "Closings caused")
    f.note(closer, "Closed", market.stall, len(market.bids))


def resolve(game: Nefertiti, market: Market) -> None:
    game.is_closing = game.is_top_bid_open = True
    gifts = len(market.gifts)
    while market.bids:
        square = market.bids[0]
        player = square.owner
        if game.is_top_bid_open:
            top_bid(game, player, market)
        else:
            f.choose(player, "{}", lesser_choices(player, market)).make(game, player)
        player.servants += 1
        square.servant = None
        market.bids.pop(0)
    f.note(None, "Resolved", market.stall, gifts - len(market.gifts))
    record_closing(game)
    market.stall = market.right if market.stall is market.left else market.left
    market.is_open = game.is_closing = game.is_top_bid_open = False
    game.markets_open -= 1
    if opening := game.next_to_open:
        game.next_to_open = market
        reopen(game, opening)


def top_bid(game: Nefertiti, player: Player, market: Market) -> None:
    f.count(player, "Top bids")
    f.note(player, "Top bid resolved", market.stall, market.bids[0].bid)
    if player.deben >= market.bids[0].bid:
        f.choose(player, "{}", top_choices(market)).make(game, player)
        return
    f.say("{} cannot pay the top bid.", player)
    f.count(player, "Top bids that could not be paid")
    game.is_top_bid_open = game.promote_after_default
    for _ in range(min(game.default_penalty, len(player.cards))):
        player.discard(f.choose(player, "{}", map(LoseCard, player.cards.kinds)).card)


class LoseCard(f.Move, words="lose a {}"):
    """Give up a gift card, for a top bid that you cannot pay."""

    card: Card


def lower_gifts_due(symbol: Symbol, with_upper: bool) -> int:
    """How many lower gifts the top servant takes (NF-30 to NF-33)."""
    if symbol == Symbol.SINGLE:
        return 0 if with_upper else 1
    return (0 if with_upper else 2) + (symbol == Symbol.EXTRA)


def top_choices(market: Market) -> Iterator["TakeGifts"]:
    """With too few lower gifts, the servant takes those that there are (G-7)."""
    filled = sum((card is not None) << slot for slot, card in enumerate(market.slots))
    symbol, lower = market.bids[0].symbol, k.bit_count(filled >> FIRST_LOWER)
    for slots in range(1, 1 << SLOTS):
        due = min(lower_gifts_due(symbol, k.has(slots, UPPER)), lower)
        if (k.bit_count(slots >> FIRST_LOWER) == due) & (slots & filled == slots):
            yield TakeGifts(slots)


class TakeGifts(f.Move):
    """Pay the top bid, for the upper gift and its seal or for lower gifts."""

    slots: Annotated[int, range(1 << SLOTS)]
    """A bit for each."""

    def make(self, game: Nefertiti, player: Player) -> None:
        market, record = game.bid_in, game.ledger.players[player.seat]
        bid = market.bids[0].bid
        player.deben -= bid
        market.reserve += bid
        game.is_top_bid_open = False
        f.count(player, "Deben paid", bid)
        record.deben_lowest = min(record.deben_lowest, player.deben)
        for slot in self._slots():
            player.take_gift(market, slot, bid)

    def _slots(self) -> Iterator[int]:
        return (slot for slot in range(SLOTS) if self.slots >> slot & 1)

    def involves(self, game: Nefertiti, player: Player) -> Iterator[Card | None]:
        return (game.bid_in.slots[slot] for slot in self._slots())

    def words(self, game: Nefertiti, player: Player) -> str:
        gifts = " and ".join(map(game.bid_in.gift_in, self._slots()))
        return f"pay {game.bid_in.bids[0].bid} for {gifts}"


def lesser_choices(player: Player, market: Market) -> Iterator["Buy | TakeMoney"]:
    yield TakeMoney()
    if player.deben >= market.bids[0].bid:
        yield from (Buy(slot) for slot in range(SLOTS) if market.slots[slot])


class Buy(f.Move):
    """Pay a lesser bid, for any one gift."""

    slot: Annotated[int, range(SLOTS)]

    def make(self, game: Nefertiti, player: Player) -> None:
        TakeGifts(1 << self.slot).make(game, player)

    def involves(self, game: Nefertiti, player: Player) -> Iterator[Card | None]:
        yield game.bid_in.slots[self.slot]

    def words(self, game: Nefertiti, player: Player) -> str:
        return TakeGifts(1 << self.slot).words(game, player)


class TakeMoney(f.Move):
    """For a lesser bid, take a share of the Reserve in place of a gift."""

    def make(self, game: Nefertiti, player: Player) -> None:
        taken = player.withdraw(game.bid_in, game.lesser_share(game.bid_in.reserve))
        f.count(player, "Deben taken from Reserves", taken)

    def words(self, game: Nefertiti, player: Player) -> str:
        return f"take {game.lesser_share(game.bid_in.reserve)} Deben"


def reopen(game: Nefertiti, market: Market) -> None:
    """The gifts slide up and left, and are made up to four."""
    left = [card for card in market.slots if card]
    for slot in range(SLOTS):
        market.slots[slot] = left[slot] if slot < len(left) else None
    f.chance()
    refill(game, market)


def refill(game: Nefertiti, market: Market) -> None:
    """If Akhenaton is drawn for a market, it stays closed for good."""
    for slot in range(len(market.gifts), SLOTS):
        # Once only the bottom packet is left, he is as likely to be on top as any of its gifts.
        if len(game.pile) <= game.bottom_packet and f.roll(len(game.pile) + 1, Luck.AKHENATON) == 1:
            f.say("Akhenaton appears: {} stays closed for good.", market)
            game.next_to_open, game.ledger.akhenaton_turn = None, game.turns + 1
            return
        market.slots[slot] = card = f.turn_up(game.pile, market.gifts)
        f.note(None, "Dealt to a market", card)
    if not market.has_seal and game.seal_supply:
        market.has_seal = True
        game.seal_supply -= 1
    market.is_open = True
    game.markets_open += 1
    f.say("{} opens.", market.stall)
