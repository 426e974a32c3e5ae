"""The state of a game of Ezra and Nehemiah. Sets of cards, scrolls, tiles and sites are bits."""

from enum import auto
from typing import Annotated

from simkit.kernel import (
    Deck,
    Effect,
    Flag,
    GameState,
    Int8,
    Int16,
    Int32,
    Int64,
    Markers,
    Queue,
    Record,
    Words,
)

from .components import CHARACTERS, GATES, PILES, PLACES, ROWS, SEATS, SITES, TEMPLE_ROWS
from .vocabulary import COLOURS, RESOURCES, Blessing, Colour, Good, Job, Phase, Power, TileType

NONE = -1
"""No owner, card, site or colour."""
NEUTRAL = SEATS.capacity
"""The owner of pre-built walls and gates, and of the white workers."""


class Source(Words):
    """Of chance. Each type of tile and each seat's two decks have one too, numbered after these."""

    ALTAR_SIDE = auto()
    RUBBLE = auto()
    SCROLLS = auto()
    CORNERS = auto()


TILE_DEALS = len(Source)
CHARACTER_DECKS = TILE_DEALS + len(TileType)
WALL_DECKS = CHARACTER_DECKS + SEATS.capacity


class Pending(Queue):
    waiting: Annotated[list[Effect], 40]


class Site(Record):
    owner: Int8
    card: Int8
    """The wall card that lies here."""
    toil: Int8
    """The banners that clearing all its rubble would take."""
    rubble: Annotated[list[Int8], RESOURCES]


class Pile(Record):
    top: Int8
    height: Int8


class Player(Record):
    scrolls: Int64
    characters: Deck
    wall_cards: Deck
    board: Int32
    """The characters played this round, covered or not."""
    vp: Int16
    wall_points: Int16
    gate_points: Int16
    goods: Annotated[list[Int16], Good]
    exempt_jobs: Int16
    tent_steps: Int16
    """In this turn or prep."""
    tent_pushed: Flag
    tent: Int8
    workers: Annotated[list[Int8], Job]
    blessings: Annotated[list[Int8], Blessing]
    scribes: Annotated[list[Int8], ROWS]
    walls: Int8
    gates: Int8
    """Those built, so not the corners."""
    permanent: Annotated[list[Int8], Colour]
    powers: Annotated[list[Int8], Power]
    tiles: Annotated[list[Int8], TileType]
    developed: Int8
    staffed: Annotated[list[Int8], TileType]
    """The spaces of each tile that hold a worker."""
    piles: Annotated[list[Pile], PILES]
    tucked: Annotated[list[Int8], CHARACTERS]
    tucked_count: Int8
    granted_tucks: Int8
    actions: Annotated[list[Int8], Colour]
    offerings: Int16
    """Resources burned on the altar. Only the features and the ledger read this."""
    cards_played: Int8
    times_judged: Int8
    judged_at: Int8
    times_fed: Int8


class Turn(Record):
    """How far the turn in progress has come."""

    banners: Annotated[list[Int16], COLOURS + 1]
    """By colour, and last those of any colour."""
    card: Int8
    colour: Int8
    auxiliary_used: Flag
    trader_used: Flag
    elder_used: Flag
    levite_added: Flag
    idle_levites: Int8
    placements: Int8
    site: Int8
    scribe_placed: Flag
    tent_moved: Flag


class Prep(Record):
    """What the seat that is preparing has used so far."""

    scrolls: Int64
    tiles: Int8


class State(GameState):
    draws: Annotated[list[Int32], WALL_DECKS + SEATS.capacity]
    phase: Annotated[Int8, Phase]
    seat: Int8
    shofar: Int8
    round: Int8
    """From 0."""
    sabbaths_scored: Int8
    altar_side: Int8
    turn: Turn
    prep: Prep
    altar: Markers
    temple: Annotated[list[Int8], TEMPLE_ROWS]
    """The filled spaces of each row."""
    full_temple_rows: Int8
    scrolls: Annotated[list[Int8], PLACES]
    scribes: Annotated[list[Int8], PLACES]
    open_places: Int32
    """The scrolls that a Scribe could go on."""
    row_food: Annotated[list[Int8], ROWS]
    gate_silver: Annotated[list[Int16], GATES]
    open_sites: Int64
    sites: Annotated[list[Site], SITES]
    players: Annotated[list[Player], SEATS]
    pending: Pending
