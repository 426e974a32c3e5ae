"""Nefertiti's vocabulary, its rules record and its state."""

from enum import auto
from typing import Annotated

from simkit.kernel import (
    DERIVED,
    Flag,
    GameRules,
    GameState,
    Int8,
    Int16,
    Int32,
    Queue,
    Record,
    RowOf,
    Rows,
    Seats,
    TraitPlan,
    Words,
)

SEATS = Seats(4)
MARKETS = 4
STALL_SQUARES = 22
GIFTS = Rows("gifts", 14)
CARDS = Rows("cards", 16)
CHARACTERS = Rows("characters", 16)
SQUARES = Rows("squares", 2 * MARKETS * STALL_SQUARES)

SLOTS = 4
UPPER = 0
"""A market's slots are the upper one, then the lower row from the left."""
FIRST_LOWER = 1
EMPTY = -1


class Source(Words):
    PILE = auto()
    AKHENATON = auto()
    DICE = auto()
    LAYOUT = auto()
    FIRST_CLOSED = auto()


class Group(Words):
    CARDS = auto()
    CHARACTERS = auto()


class Act(Words):
    NO_CHARACTER = auto()
    RECRUIT = auto()
    GIVE = auto()
    PLACE = auto()
    FORCE_CLOSE = auto()
    TAKE_GIFTS = auto()
    LOSE_CARD = auto()
    BUY = auto()
    TAKE_MONEY = auto()


class Step(Words):
    """What waits in the queue: choices, then chance from `ROLL`, then what runs by itself."""

    CHARACTER = auto()
    MERCHANT_GIFT = auto()
    PLACEMENT = auto()
    TOP_BID = auto()
    DEFAULT = auto()
    LESSER_BID = auto()
    ROLL = auto()
    REFILL = auto()
    NEXT_SERVANT = auto()
    RETURN_SERVANT = auto()
    END_TURN = auto()


class Condition(Words):
    TOTAL = auto()
    COLOURS = auto()
    SERVANTS = auto()
    ODD_BIDS = auto()
    CONSECUTIVE = auto()
    CHAIN = auto()
    DIAGONAL = auto()
    DICE = auto()


class Symbol(Words):
    PLAIN = auto()
    SINGLE = auto()
    EXTRA = auto()


class Power(Words):
    SCRIBE = auto()
    VIZIER = auto()
    ROYAL_SERVANT = auto()
    TREASURER = auto()
    THIEF = auto()
    MERCHANT = auto()
    FOREMAN = auto()


class Gift(Record):
    one_holder: Int16
    two_holders: Int16
    more_holders: Int16
    by_holders: Annotated[list[Int16], SEATS.capacity + 1, DERIVED]


class Card(Record):
    gift: Annotated[Int8, RowOf("gifts")]
    counts_as: Int8
    copies: Int8
    with_three: Flag
    in_play: Annotated[Int8, DERIVED]


class Character(Record):
    power: Annotated[Int8, Power]
    amount: Int8
    copies: Int8
    out_with_three: Int8
    in_play: Annotated[Int8, DERIVED]


class Square(Record):
    stall: Annotated[Int8, RowOf("stalls")]
    bid: Int8
    coin: Flag
    symbol: Annotated[Int8, Symbol]
    row: Int8
    column: Int8
    higher_bids: Annotated[Int8, DERIVED]
    next_bid: Annotated[Int8, DERIVED]
    """The lowest of the stall's higher bids, or 0."""
    links: Annotated[list[Int32], 2, DERIVED]
    """Its neighbours in a pattern, as bits by place in the stall. A diagonal has two directions."""


class Stall(Record):
    condition: Annotated[Int8, Condition]
    target: Int16
    or_servants: Int8
    size: Annotated[Int8, DERIVED]
    squares: Annotated[list[Int16], STALL_SQUARES, DERIVED]


class MarketBoard(Record):
    left: Annotated[Int8, RowOf("stalls")]
    right: Annotated[Int8, RowOf("stalls")]


class Purses(Record):
    three: Annotated[list[Int16], 3]
    four: Annotated[list[Int16], 4]


class Traits(Record):
    layout: TraitPlan
    first_closed: TraitPlan


class Rules(GameRules):
    purses: Purses
    starting_reserve: Int16
    servants: Int16
    seals: Int16
    bottom_packet: Int16
    first_servant_bonus: Int16
    coin_square_bonus: Int16
    reserve_share: Int16
    round_share_up: Flag
    default_penalty: Int16
    promote_after_default: Flag
    deben_per_point: Int16
    seal_points: Int16
    turn_cap: Int16
    traits: Traits
    gifts: Annotated[list[Gift], GIFTS]
    gifts_count: Int16
    cards: Annotated[list[Card], CARDS]
    cards_count: Int16
    characters: Annotated[list[Character], CHARACTERS]
    characters_count: Int16
    markets: Annotated[list[MarketBoard], MARKETS]
    stalls: Annotated[list[Stall], 2 * MARKETS]
    squares: Annotated[list[Square], SQUARES]
    squares_count: Int16
    deck_size: Annotated[Int16, DERIVED]


class Servant(Record):
    seat: Int8
    place: Int8


class Market(Record):
    is_open: Flag
    stall: Int8
    has_seal: Flag
    times_resolved: Int16
    reserve: Int16
    slots: Annotated[list[Int8], SLOTS]
    occupied: Int32
    """A bit for each place in the stall."""
    servant_count: Int8
    servants: Annotated[list[Servant], STALL_SQUARES]
    """From the highest bid to the lowest."""


class Player(Record):
    deben: Int16
    defaults: Int16
    """Top bids left unpaid. No rule reads it: replays do, as a default may need no choice."""
    prestige: Int32
    seals: Int8
    servants: Int8
    free_characters: Int32
    """A bit for each granted character that is still to be played, for no seal."""
    cards: Annotated[list[Int8], CARDS]
    gifts: Annotated[list[Int8], GIFTS]
    """By type, with a double card counted twice."""


class Closing(Record):
    """The market being resolved."""

    market: Int8
    top_bid_open: Flag
    gifts_sold: Int8


class State(GameState):
    draws: Annotated[list[Int32], Source]
    seat: Int8
    layout: Int8
    closed_market: Int8
    markets_open: Int8
    akhenaton_seen: Flag
    seal_supply: Int8
    seals_spent: Int8
    granted_cards: Int32
    granted_characters: Int32
    """A bit for each row."""
    last_roll: Int8
    swap: Int32
    """The Merchant's RECRUIT action, while the card to give is being chosen."""
    pile_size: Int16
    closing: Closing
    pending: Queue
    pile: Annotated[list[Int8], CARDS]
    discards: Annotated[list[Int8], CARDS]
    holders: Annotated[list[Int8], GIFTS]
    characters: Annotated[list[Int8], CHARACTERS]
    markets: Annotated[list[Market], MARKETS]
    players: Annotated[list[Player], SEATS]
