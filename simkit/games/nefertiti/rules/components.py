"""What is in the box, and what lies on the table."""

from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from ..ledger import Ledger

MARKETS, SLOTS, STALL_SQUARES = 4, 4, 22
UPPER, FIRST_LOWER = 0, 1
"""A market's slots are the upper one, then the lower row from the left."""


class Luck(f.Words):
    PILE, AKHENATON, DICE, LAYOUT, FIRST_CLOSED = range(5)


class Condition(f.Words):
    TOTAL, COLOURS, SERVANTS, ODD_BIDS, CONSECUTIVE, CHAIN, DIAGONAL, DICE = range(8)


class Symbol(f.Words):
    PLAIN, SINGLE, EXTRA = range(3)


class Power(f.Words):
    SCRIBE, VIZIER, ROYAL_SERVANT, TREASURER, THIEF, MERCHANT, FOREMAN = range(7)


# For each pattern and each of its directions, the steps in rows and columns to a neighbour.
PATTERN_STEPS: dict[int, list[set[tuple[int, int]]]] = {
    Condition.CONSECUTIVE: [{(0, 1), (0, -1)}],
    Condition.CHAIN: [{(0, 1), (0, -1), (1, 0), (-1, 0)}],
    Condition.DIAGONAL: [{(1, 1), (-1, -1)}, {(1, -1), (-1, 1)}],
}
PATTERNS = tuple(PATTERN_STEPS)
Neighbours = Annotated[list["Square"], f.Room(4)]


class Gift(f.Row, room=14):
    one_holder: k.Int16
    two_holders: k.Int16
    more_holders: k.Int16
    holders: f.Changing[f.Quiet[k.Int8]]

    @f.derived
    def by_holders(self) -> Annotated[list[k.Int16], 5]:
        return [0, self.one_holder, self.two_holders, self.more_holders, self.more_holders]

    @property
    def value(self) -> int:
        return self.by_holders[self.holders]

    def describe(self, game: "Nefertiti") -> str:
        return (
            f"Each {self} scores {self.one_holder} if one player holds any, {self.two_holders} if "
            f"two do, and {self.more_holders} if more do."
        )


class Card(f.Row, room=16):
    gift: Gift
    counts_as: k.Int8
    copies: k.Int8
    with_three: bool

    def describe(self, game: "Nefertiti") -> str:
        return f"It counts as {self.counts_as}. {self.gift.describe(game)}"


class Character(f.Row, room=16):
    """`characters.py` has a class for each power."""

    power: Power
    amount: k.Int8
    copies: k.Int8
    out_with_three: k.Int8
    effect = ""

    def targets(self, game: "Nefertiti", player: "Player") -> Iterator[tuple[int, int]]:
        """Each is a gift, a card or a market by its position, and then a slot or a seat."""
        yield 0, 0

    def use(self, game: "Nefertiti", player: "Player", target: int, detail: int) -> None:
        pass

    def aim(self, game: "Nefertiti", target: int, detail: int) -> str:
        return ""

    def describe(self, game: "Nefertiti") -> str:
        return f"For a seal: {self.effect.format(self.amount)}"


class Stall(f.Row, room=2 * MARKETS):
    condition: Condition
    target: k.Int16
    or_servants: k.Int8
    squares: f.Referring["Square"]


class Square(f.Row, room=2 * MARKETS * STALL_SQUARES):
    stall: Stall
    bid: k.Int8
    coin: bool
    symbol: Symbol
    row: k.Int8
    column: k.Int8
    servant: f.Changing[f.Quiet["Player | None"]]

    def _beside(self, direction: int) -> list["Square"]:
        steps = [*PATTERN_STEPS.get(self.stall.condition, []), set(), set()][direction]
        squares = self.stall.squares if steps else []
        return [one for one in squares if (one.row - self.row, one.column - self.column) in steps]

    @f.derived
    def along(self) -> Neighbours:
        return self._beside(0)

    @f.derived
    def across(self) -> Neighbours:
        """Only a diagonal has a second direction."""
        return self._beside(1)

    @f.derived
    def bit(self) -> int:
        """For its place in the stall."""
        return 1 << self.stall.squares.index(self)

    @f.derived
    def neighbours(self) -> int:
        return sum(one.bit for one in self.along + self.across)

    @f.derived
    def higher_bids(self) -> k.Int8:
        return sum(one.bid > self.bid for one in self.stall.squares)

    @f.derived
    def next_bid(self) -> k.Int8:
        """The lowest of its stall's higher bids, or 0."""
        return min((one.bid for one in self.stall.squares if one.bid > self.bid), default=0)

    @property
    def owner(self) -> "Player":
        assert self.servant
        return self.servant


class Market(f.Row, room=MARKETS):
    left: Stall
    right: Stall
    stall: f.Changing[f.Quiet[Stall]]
    is_open: f.Changing[f.Quiet[bool]]
    has_seal: f.Changing[f.Quiet[bool]]
    reserve: f.Changing[k.Int16]
    gifts: f.Pile[Card]
    slots: f.Changing[f.Quiet[Annotated[list[Card | None], SLOTS]]]
    bids: f.Changing[f.Quiet[Annotated[list[Square], f.Room(STALL_SQUARES)]]]
    """From the highest to the lowest."""

    def gift_in(self, slot: int) -> str:
        seal = " with its seal" if slot == UPPER and self.has_seal else ""
        return f"the {('upper', 'left', 'middle', 'right')[slot]} {self.slots[slot]}{seal}"


class Player(f.Seat):
    deben: k.Int16
    seals: k.Int8
    servants: f.Quiet[k.Int8]
    placements: f.Quiet[k.Int8]
    """Still to make in this turn."""
    cards: f.Pile[Card]
    gifts: f.Quiet[dict[Gift, k.Int8]]
    """A double card counts twice."""
    free_characters: f.Pile[Character]

    def tally(self, card: Card, copies: int) -> None:
        held = self.gifts[card.gift]
        self.gifts[card.gift] = now = held + copies * card.counts_as
        card.gift.holders += (now > 0) - (held > 0)

    def discard(self, card: Card) -> None:
        f.remove(card, self.cards, "the discards")
        self.tally(card, -1)

    def withdraw(self, market: Market, deben: int) -> int:
        """As far as the Reserve has money. It gives how much that was."""
        taken = min(deben, market.reserve)
        market.reserve -= taken
        self.deben += taken
        return taken

    def take_gift(self, market: Market, slot: int, paid: int) -> None:
        """The upper gift brings its seal."""
        card = market.slots[slot]
        assert card
        market.slots[slot] = None
        f.move(card, market.gifts, self.cards)
        self.tally(card, 1)
        f.count(self, "Gift cards gained from markets")
        f.note(self, "Bought or stolen", card, paid)
        if slot == UPPER and market.has_seal:
            market.has_seal = False
            self.seals += 1
            f.count(self, "Seals won")


class Purses(f.Part):
    three: Annotated[list[k.Int16], 3]
    four: Annotated[list[k.Int16], 4]


class Traits(k.Record):
    layout: k.TraitPlan
    first_closed: k.TraitPlan


class Dice(k.GameState):
    draws: Annotated[list[k.Int32], Luck]


class Nefertiti(f.Game[Player]):
    """Bid with servants in four markets, for gifts that are worth most when few hold them."""

    purses: f.Given[Purses]
    starting_reserve: f.Given[k.Int16]
    servants: f.Given[k.Int16]
    seals: f.Given[k.Int16]
    bottom_packet: f.Given[k.Int16]
    first_servant_bonus: f.Given[k.Int16]
    coin_square_bonus: f.Given[k.Int16]
    reserve_share: f.Given[k.Int16]
    round_share_up: f.Given[bool]
    default_penalty: f.Given[k.Int16]
    promote_after_default: f.Given[bool]
    deben_per_point: f.Given[k.Int16]
    seal_points: f.Given[k.Int16]
    turn_cap: f.Given[k.Int16]
    traits: f.Given[Traits]
    gifts: f.Rows[Gift]
    cards: f.Rows[Card]
    characters: f.Rows[Character]
    markets: f.Rows[Market]
    stalls: f.Rows[Stall]
    squares: f.Rows[Square]

    dice: Dice
    ledger: Ledger
    pile: Annotated[f.Pile[Card], f.Stream(Luck.PILE)]
    """It is drawn from at random, and anyone could work out what is in it."""
    display: f.Pile[Character]
    seal_supply: f.Quiet[k.Int8]
    markets_open: f.Quiet[k.Int8]
    next_to_open: f.Quiet[Market | None]
    """None, once Akhenaton has appeared."""
    bid_in: f.Quiet[Market]
    """Where the latest servant went, or the market that was closed without one."""
    is_closing: f.Quiet[bool]
    is_top_bid_open: f.Quiet[bool]

    def copies_of(self, card: Card) -> int:
        return card.copies if len(self.players) == 4 or card.with_three else 0

    @f.derived
    def deck_size(self) -> int:
        return sum(map(self.copies_of, self.cards))

    def lesser_share(self, reserve: int) -> int:
        """What a lesser bidder may take in place of a gift (NF-37)."""
        return share(reserve, self.reserve_share, self.round_share_up)


def share(deben: int, percent: int, round_up: bool) -> int:
    return (deben * percent + 99 * round_up) // 100
