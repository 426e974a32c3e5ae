"""The state of a game of Baghdad. Sets of spaces, locations, pieces and buildings are bits.

Nothing is secret: every card in a hand was dealt by a board's letter or drawn in the open.
"""

from enum import auto
from typing import Annotated

from simkit.kernel import Effect, Flag, GameState, Int8, Int16, Int32, Int64, Queue, Record, Words

from .components import (
    DAY_CARDS,
    FIRST_STARTING,
    LEVELS,
    LIBRARY,
    LOCATIONS,
    MOST_BOATS,
    MOST_IN_HAND,
    MOST_IN_ROW,
    MOST_ON_DISPLAY,
    NIGHT_CARDS,
    PIECES,
    PORT_SLOTS,
    PORTS,
    QUADRANTS,
    SEATS,
    SPACES,
    TILES,
    VISIBLE,
)
from .vocabulary import KINDS, SCORING_TILES, STOCKS, Icon, Kind, Scored, Tally

NONE = -1
"""No owner, card, tile, building or location."""
NEUTRAL = SEATS.capacity
"""The owner of the boats and architects that only block."""
PENDING = 32
MOST_GRANTS = 2
MOST_BUILDINGS = LEVELS + MOST_GRANTS
"""A player's buildings have a place for each level, then for any that an experiment gave them."""


class Source(Words):
    """Of chance. Each level's stack has one too, numbered after these."""

    LAYOUT = auto()
    BOARDS = auto()
    HANDS = auto()
    BAG = auto()
    DAY_DECK = auto()
    NIGHT_DECK = auto()


STACKS = len(Source)


class Pending(Queue):
    waiting: Annotated[list[Effect], PENDING]


class Player(Record):
    used: Int64
    """The spaces that hold a tile, or have given up their house or architect."""
    stock: Annotated[list[Int16], STOCKS]
    """By `Gain`. Favour counts from the start space, and is negative below it."""
    counts: Annotated[list[Int8], Tally]
    """Night cards are those discarded. `holdings.tally` reads the rest from the stock."""
    multipliers: Annotated[list[Int16], Scored]
    vp: Int16
    night_points: Int16
    artifact_points: Int16
    palace_points: Int16
    shame: Int16
    face_up: Int16
    """The artifact spaces that score."""
    hand: Annotated[list[Int16], MOST_IN_HAND]
    hand_size: Int8
    row: Annotated[list[Int16], MOST_IN_ROW + 1]
    """From the left. A card that has slid off lies after the last slot until it is discarded."""
    played: Int16
    board: Int8
    vizier: Int8
    skill_tile: Int8
    library_tokens: Int8
    students: Annotated[list[Int8], Icon]
    """The icons on those not yet flipped."""
    boats: Annotated[list[Int8], MOST_BOATS]
    """Where each one is that has left the board."""
    buildings: Annotated[list[Int8], MOST_BUILDINGS]
    uses: Annotated[list[Int16], MOST_BUILDINGS]
    """Of each building. Only the ledger reads these."""
    working: Annotated[list[Int8], QUADRANTS]
    """The places in `buildings` of those in each quadrant that have an effect."""
    tiles: Annotated[list[Int8], KINDS * SPACES]


class Level(Record):
    hidden: Int64
    visible: Annotated[list[Int8], VISIBLE]


class Granted(Record):
    """An extra item of an experiment."""

    seat: Int8
    group: Int8
    row: Int8


class State(GameState):
    draws: Annotated[list[Int32], STACKS + LEVELS]
    seat: Int8
    step: Int8
    """Of the turn. It goes on when the queue is empty."""
    round: Int16
    """From 0."""
    acted: Flag
    resolved: Int8
    """The places of the mover's buildings that can no longer be used this turn."""
    layout: Annotated[list[Int8], SCORING_TILES]
    """The scoring tile at each place."""
    undrawn: Int16
    """Cards on display and in both decks."""
    display: Annotated[list[Int16], MOST_ON_DISPLAY]
    day_deck: Annotated[list[Int8], DAY_CARDS]
    night_deck: Annotated[list[Int8], NIGHT_CARDS]
    discarded: Annotated[list[Int8], FIRST_STARTING]
    missed: Annotated[list[Int8], NIGHT_CARDS]
    bag: Annotated[list[Int8], TILES]
    second_set_used: Flag
    city: Annotated[list[Int8], LOCATIONS]
    """The tile on each slot, and the building on each site."""
    tiles_of: Annotated[list[Int64], Kind]
    """The slots that hold each kind."""
    empty_sites: Int64
    levels: Annotated[list[Level], LEVELS]
    covered: Annotated[list[Int8], LIBRARY]
    skill_tiles: Int16
    docked: Annotated[list[Int8], PORTS]
    """The players' boats in each port."""
    port_slots: Annotated[list[Int8], PORT_SLOTS]
    unbuilt: Int32
    free_spaces: Int32
    """Of the palace."""
    architects: Annotated[list[Int8], PIECES]
    granted: Annotated[list[Granted], MOST_GRANTS]
    granted_count: Int8
    players: Annotated[list[Player], SEATS]
    pending: Pending
