"""The rules record: every number, card, tile and space. The files in `data` describe each field."""

from typing import Annotated

from simkit.kernel import (
    DERIVED,
    MAX_BITS,
    Amounts,
    Flag,
    GameRules,
    Int8,
    Int16,
    Int64,
    Record,
    RowOf,
    Rows,
    Seats,
    TraitPlan,
)

from .vocabulary import LINES, Gain, Good, Ground, Icon, Kind, Line, Part, Placing, Scored, Tally

SEATS = Seats(4)
DAY_CARDS = Rows("day_cards", 60)
NIGHT_CARDS = Rows("night_cards", 60)
STARTING_CARDS = Rows("starting_cards", 24)
BOARDS = Rows("boards", 8)
BOARD_REWARDS = Rows("board_rewards", 120)
LOCATIONS = Rows("locations", MAX_BITS)
TILES = Rows("tiles", 40)
BUILDINGS = Rows("buildings", 60)
LIBRARY = Rows("library", 30)
SKILL_TILES = Rows("skill_tiles", 8)
RIVER = Rows("river", 40)
PORT_SLOTS = Rows("port_slots", 32)
PIECES = Rows("pieces", 30)
PALACE_SPACES = Rows("palace_spaces", 24)
FAVOUR_TRACK = Rows("favour_track", 19)

FIRST_NIGHT = DAY_CARDS.capacity
FIRST_STARTING = FIRST_NIGHT + NIGHT_CARDS.capacity
CARDS = FIRST_STARTING + STARTING_CARDS.capacity
"""A card's number is its row, counted on from the first number of its table."""
MOST_IN_HAND = 6
MOST_IN_ROW = 6
MOST_ON_DISPLAY = 12

SPACES = 10
"""On each line of a board. A space's number counts on from the lines before it."""
MOST_BOATS = 10
MOST_ICONS_NEEDED = 9
MOST_REWARDS_ON_A_BOARD = 30
MOST_CONNECTIONS = 8

QUADRANTS = 4
TILE_SETS = 3
LEVELS = 5
VISIBLE = 2
"""The top of a level's stack, then its lower space."""
MOST_BOOKS = SPACES

PORTS = 4
"""The places of the scoring tiles are the ports, then as many palace columns."""
MOST_IN_PORT = 8
FIRST_PORT = RIVER.capacity
START = FIRST_PORT + PORTS
WATERS = START + 1
"""A boat is on a row of the river, in a port, or on the start space."""

LONGEST_WAIT = 6
MOST_EFFORT = 80

Reward = Annotated[Amounts, Gain]
Needs = Annotated[Amounts, Tally]
Icons = Annotated[list[Int8], Icon]
Spaces = Annotated[list[Int8], SPACES]
BySide = Annotated[list[Int8], 2]
"""On the palace's side for 1-2 players, then on that for 3 or more."""


class Start(Record):
    coins: Annotated[list[Int8], SEATS]
    favour: Annotated[list[Int8], SEATS]


class Rates(Record):
    coin: Int8
    good: Int8
    wild: Int8


class Dues(Record):
    favour_per_patient: Int8
    coins_per_student: Int8
    favour_per_unpaid_coin: Int8


class Trade(Record):
    sale_bonus: Int8
    empty_sale: Flag
    prices: Annotated[list[Int8], 2]


class FavourSpace(Record):
    points: Int8


class StartingCard(Record):
    hand: Annotated[Int8, RowOf("boards")]
    icons: Icons
    reward: Reward


class DayCard(Record):
    icons: Icons
    needs: Needs
    reward: Reward
    players: Int8
    copies: Int8


class NightCard(Record):
    icons: Icons
    needs: Needs
    points: Int8
    players: Int8
    copies: Int8


class Card(Record):
    """Any of the three kinds. `copies` is the number in the deck at this player count."""

    icons: Icons
    needs: Needs
    reward: Reward
    points: Int8
    copies: Int8


class Board(Record):
    artifacts: Spaces
    artifacts_count: Int8
    artifact_points: Spaces
    artifact_points_count: Int8
    patients: Spaces
    patients_count: Int8
    students: Spaces
    students_count: Int8
    books: Spaces
    books_count: Int8
    houses: Annotated[list[Int8], LEVELS]
    architects: Spaces
    architects_count: Int8
    boats: Annotated[list[Int8], MOST_BOATS - 1]
    """`prepare` puts the cheapest first."""
    boats_count: Int8
    lines: Annotated[list[Int64], Line, DERIVED]
    needs: Annotated[list[Int8], LINES * SPACES, DERIVED]
    rewards: Annotated[list[Int8], MOST_REWARDS_ON_A_BOARD, DERIVED]
    rewards_count: Int8


class BoardReward(Record):
    board: Annotated[Int8, RowOf("boards")]
    above: Annotated[Int8, Kind]
    above_space: Int8
    below: Annotated[Int8, Kind]
    below_space: Int8
    reward: Reward
    spaces: Annotated[Int64, DERIVED]


class Location(Record):
    quadrant: Int8
    ground: Annotated[Int8, Ground]
    players: Int8
    connected: Annotated[list[Annotated[Int8, RowOf("locations")]], MOST_CONNECTIONS]
    connected_count: Int8
    neighbours: Annotated[Int64, DERIVED]


class Tile(Record):
    kind: Annotated[Int8, Kind]
    gives: Reward
    icons: Icons
    copies: Annotated[list[Int8], TILE_SETS]


class Building(Record):
    level: Int8
    cost: Int8
    effect: Reward
    counts: Annotated[Int8, Scored]
    each: Int8
    banned: Flag


class LibraryReward(Record):
    books: Int8
    reward: Reward
    spaces: Int8


class SkillTile(Record):
    icon: Annotated[Int8, Icon]


class RiverSpace(Record):
    after: Annotated[Int8, RowOf("river", optional=True)]
    gives: Reward


class Port(Record):
    after: Annotated[Int8, RowOf("river")]
    slots: Annotated[list[Int8], MOST_IN_PORT, DERIVED]
    """From the furthest, without any that a neutral boat blocks."""
    slots_count: Int8


class PortSlot(Record):
    port: Annotated[Int8, RowOf("ports")]
    points: Int8
    reward: Reward
    neutral: Flag


class Piece(Record):
    part: Annotated[Int8, Part]
    cost: Annotated[list[Int8], Good]
    columns: BySide
    spots: BySide
    points: Int8
    place: Annotated[Int8, DERIVED]
    spot: Annotated[Int8, DERIVED]
    """These two are for the side in use."""


class PalaceSpace(Record):
    part: Annotated[Int8, Part]
    reward: Reward


class Traits(Record):
    board: TraitPlan
    hand: TraitPlan


class Worths(Record):
    """What rewards are roughly worth, in tenths of a VP, and other tables for the features."""

    cards: Annotated[list[Int16], CARDS]
    buildings: Annotated[list[Int16], BUILDINGS]
    board_rewards: Annotated[list[Int16], BOARD_REWARDS]
    port_slots: Annotated[list[Int16], PORT_SLOTS]
    library: Annotated[list[Int16], MOST_BOOKS + 1]
    """The mean of an area, by the books that open it."""
    piece_costs: Annotated[list[Int64], PIECES]
    """A byte for each good, with as many bits set as the piece costs."""
    chances: Annotated[list[Annotated[list[Int8], MOST_EFFORT + 1]], LONGEST_WAIT + 1]
    """The percentage of requirements that get met, by the turns left and the effort needed."""


class Rules(GameRules):
    start: Start
    row_slots: Int8
    display_slots: Int8
    goods: Int8
    most_steps: Int8
    must_act: Flag
    discount: Int8
    shame_points: Int8
    neutral_up_to: Int8
    rates: Rates
    dues: Dues
    trade: Trade
    layout: Annotated[list[Annotated[Int8, Placing]], Scored]
    traits: Traits
    favour_track: Annotated[list[FavourSpace], FAVOUR_TRACK]
    favour_track_count: Int8
    starting_cards: Annotated[list[StartingCard], STARTING_CARDS]
    starting_cards_count: Int8
    day_cards: Annotated[list[DayCard], DAY_CARDS]
    day_cards_count: Int8
    night_cards: Annotated[list[NightCard], NIGHT_CARDS]
    night_cards_count: Int8
    boards: Annotated[list[Board], BOARDS]
    boards_count: Int8
    board_rewards: Annotated[list[BoardReward], BOARD_REWARDS]
    board_rewards_count: Int8
    locations: Annotated[list[Location], LOCATIONS]
    locations_count: Int8
    tiles: Annotated[list[Tile], TILES]
    tiles_count: Int8
    buildings: Annotated[list[Building], BUILDINGS]
    buildings_count: Int8
    library: Annotated[list[LibraryReward], LIBRARY]
    library_count: Int8
    skill_tiles: Annotated[list[SkillTile], SKILL_TILES]
    skill_tiles_count: Int8
    river: Annotated[list[RiverSpace], RIVER]
    river_count: Int8
    ports: Annotated[list[Port], PORTS]
    port_slots: Annotated[list[PortSlot], PORT_SLOTS]
    port_slots_count: Int8
    pieces: Annotated[list[Piece], PIECES]
    pieces_count: Int8
    palace_spaces: Annotated[list[PalaceSpace], PALACE_SPACES]
    palace_spaces_count: Int8

    cards: Annotated[list[Card], CARDS, DERIVED]
    top_favour: Annotated[Int8, DERIVED]
    """The bottom of the track is as far below the start."""
    quadrants: Annotated[list[Int64], QUADRANTS, DERIVED]
    grounds: Annotated[list[Int64], Ground, DERIVED]
    """These two hold only the locations that are open at this player count."""
    levels: Annotated[list[Int64], LEVELS, DERIVED]
    downstream: Annotated[list[Int64], WATERS, DERIVED]
    distances: Annotated[list[Int8], WATERS, DERIVED]
    """From the start space."""
    pieces_of: Annotated[list[Int64], Part, DERIVED]
    """Those on the side in use."""
    spaces_for: Annotated[list[Int64], Part, DERIVED]
    worths: Annotated[Worths, DERIVED]
