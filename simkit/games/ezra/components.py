"""The rules record: every number, card, tile and space. The files in `data` describe each field."""

from typing import Annotated

from simkit.kernel import (
    DERIVED,
    MAX_BITS,
    MAX_CARDS,
    Amounts,
    Flag,
    GameRules,
    Int8,
    Int16,
    Int32,
    Int64,
    Record,
    RowOf,
    Rows,
    Seats,
    TraitPlan,
)

from .vocabulary import (
    Back,
    Blessing,
    Colour,
    Column,
    Gain,
    Good,
    Job,
    OnProphet,
    Power,
    Tally,
    TileType,
    Trigger,
)

SEATS = Seats(4)
CHARACTERS = Rows("characters", 20)
SCORINGS = Rows("scorings", 20)
TRADES = Rows("trades", 20)
WALL_CARDS = Rows("wall_cards", MAX_CARDS)
GATES = Rows("gates", 16)
WALLS = Rows("walls", MAX_BITS - GATES.capacity)
SCROLLS = Rows("scrolls", MAX_BITS)
HEROES = Rows("heroes", 6)
TILES = Rows("tiles", 40)
TILE_SPACES = Rows("tile_spaces", 100)
TEMPLE_ROWS = Rows("temple_rows", 10)
LEVITES = Rows("levites", 11)
TENT_MOVES = Rows("tent_moves", 8)
BLESSING_SETS = Rows("blessing_sets", 14)
JUDGMENTS = Rows("judgments", 24)

SITES = GATES.capacity + WALLS.capacity
ALTAR_SPACES = 48
MAP_SPACES = 24
SPACES_ON_A_TILE = 7
MOST_SECTORS = 6
ROUNDS = 3
PILES = 3
CORNERS = 4

ROWS = 4
TOP_ROW = ROWS - 1
ROW_STARTS = (0, 3, 7, 12, 18)
"""Scroll places count from the left of the bottom row, and each row is one wider than the last."""
PLACES = ROW_STARTS[ROWS]
ROW_BACKS = (0, 1, 1, 2)
"""The `Back` of the scrolls in each row."""

Reward = Annotated[Amounts, Gain]
ByGood = Annotated[list[Int8], Good]


class Start(Record):
    vp: Int16
    food: Int8
    silver: Annotated[list[Int8], SEATS]
    altar: Annotated[list[Int8], SEATS]
    free_workers: Int8


class Scoring(Record):
    counts: Annotated[Int8, Tally]
    each: Int8
    base: Int8


class Trade(Record):
    """A sale if it names no gate."""

    gate: Annotated[Int8, RowOf("gates", optional=True)]
    rates: ByGood
    offer: Reward
    dearer_offer: Reward
    price: Int8


class Character(Record):
    banners: Annotated[list[Int8], Colour]
    permanent: Annotated[Int8, Colour]
    trade: Annotated[Int8, RowOf("trades")]
    scoring: Annotated[Int8, RowOf("scorings")]


class TempleRow(Record):
    banners: Int8
    reward: Reward


class Sectors(Record):
    two: Annotated[list[Int8], MOST_SECTORS]
    two_count: Int8
    three: Annotated[list[Int8], MOST_SECTORS]
    three_count: Int8
    four: Annotated[list[Int8], MOST_SECTORS]
    four_count: Int8


class Temple(Record):
    points: ByGood
    sectors: Sectors
    sector_reward: Reward
    most_levites: Int8
    fewest_levites: Int8
    silver_per_levite: Int8
    width: Annotated[Int8, DERIVED]
    sector_ends: Annotated[Int64, DERIVED]
    """As bits, the numbers of full columns that complete a sector."""


class Levite(Record):
    food: Int8
    reward: Reward


class Offering(Record):
    banners: Int8
    steps: Int8


class Altar(Record):
    length: Int8
    bonuses: Annotated[list[Reward], ALTAR_SPACES]
    """The first is that of space 1."""
    bonuses_count: Int8
    golden: Annotated[list[Int8], ALTAR_SPACES]
    golden_count: Int8
    wood: Offering
    cinders: Offering
    beyond_the_end: Int8
    leader_reward: Reward
    leader_points: Int8
    last_seat_leads: Flag
    on_prophet: Annotated[Int8, OnProphet]
    golden_reached: Annotated[list[Int8], ALTAR_SPACES + 1, DERIVED]


class Judgment(Record):
    side: Annotated[Int8, RowOf("altar_sides")]
    round: Int8
    first_prophet: Int8
    second_prophet: Int8
    behind: Reward
    between: Reward
    beyond: Reward
    middle_from: Annotated[Int8, DERIVED]
    right_from: Annotated[Int8, DERIVED]


class BlessingSet(Record):
    bonus: Reward


class TentMove(Record):
    spaces: Int8
    banners: Int8
    costs_basic: Flag


class Tent(Record):
    map: Annotated[list[Reward], MAP_SPACES]
    map_count: Int8


class City(Record):
    bag: ByGood
    clearing: ByGood
    gate_banners: Int8
    gate_wood: Int8
    gate_stone: Int8
    banners_per_material: Int8
    toll: Int8
    gate_silver: Annotated[list[Int8], 3]


class Gate(Record):
    corner: Flag
    rubble: Int8
    connection: Reward
    bonus: Reward
    points: Int8
    neutral_up_to: Int8


class Wall(Record):
    after: Annotated[Int8, RowOf("gates")]
    rubble: Int8
    banners: Int8
    wood: Int8
    stone: Int8
    blessing: Annotated[Int8, Blessing]
    neutral_up_to: Int8


class Plot(Record):
    """A gate or wall space as a builder sees it. Gates keep their rows, and walls follow."""

    banners: Int8
    wood: Int8
    stone: Int8
    rubble: Int8
    neutral: Flag
    neighbours: Annotated[list[Int8], 2]


class WallCard(Record):
    benefit: Reward
    points: Int8


class ScribeRow(Record):
    banners: Int8
    silver: Int8
    gold: Int8
    food: Int8
    points: Int8


class Hero(Record):
    banner: Annotated[Int8, Colour]
    round_1: Reward
    round_2: Reward
    round_3: Reward


class Scroll(Record):
    back: Annotated[Int8, Back]
    hero: Annotated[Int8, RowOf("heroes", optional=True)]
    when_taken: Reward
    trigger: Annotated[Int8, Trigger]
    reward: Reward
    counts: Annotated[Int8, Tally]
    per: Int8
    power: Annotated[Int8, Power]
    amount: Int8
    exempts: Annotated[list[Annotated[Int8, Job]], len(Job)]
    exempts_count: Int8
    banned: Flag
    place: Int8


class TileSpace(Record):
    tile: Annotated[Int8, RowOf("tiles")]
    front: Reward
    back: Reward


class Side(Record):
    """One face of a tile: its Trader or Elder spaces, or what a Farmer or Labourer may yield."""

    size: Int8
    food: Int8
    """The most that one space gives."""
    banners: Annotated[list[Annotated[list[Int8], Colour]], SPACES_ON_A_TILE]
    """What each space would add to an action of each colour."""
    rows: Annotated[list[Int8], SPACES_ON_A_TILE]
    spaces: Annotated[list[Reward], SPACES_ON_A_TILE]


class Tile(Record):
    type: Annotated[Int8, TileType]
    cost: ByGood
    flip_reward: Reward
    prep_bonus: Reward
    storage: Int8
    starts_with: Reward
    silver_for_food: Int8
    sides: Annotated[list[Side], 2, DERIVED]


class FinalScoring(Record):
    silver_values: ByGood
    silver_per_point: Int8
    tile_points: Int8


class Traits(Record):
    altar_side: TraitPlan
    corner: TraitPlan
    guards: TraitPlan
    farmers: TraitPlan
    labourers: TraitPlan
    traders: TraitPlan
    elders: TraitPlan


class Worths(Record):
    """What rewards are roughly worth, in tenths of a VP. Only the features read these."""

    levites: Annotated[list[Int16], LEVITES]
    map: Annotated[list[Int16], MAP_SPACES]
    altar: Annotated[list[Int16], ALTAR_SPACES + 1]
    """All the bonuses up to each space, added."""
    connections: Annotated[list[Int16], GATES]
    gates: Annotated[list[Int16], GATES]
    wall_cards: Annotated[list[Int16], WALL_CARDS]
    judgments: Annotated[list[Annotated[list[Int16], Column]], JUDGMENTS]


class Rules(GameRules):
    start: Start
    workers: Int8
    days: Int8
    hand_size: Int8
    pile_height: Int8
    tucks: Annotated[list[Int8], ROUNDS]
    hunger_penalty: Int8
    shofar_passes: Int8
    link_fee: Int8
    temple: Temple
    altar: Altar
    tent: Tent
    city: City
    final: FinalScoring
    traits: Traits
    characters: Annotated[list[Character], CHARACTERS]
    characters_count: Int8
    scorings: Annotated[list[Scoring], SCORINGS]
    scorings_count: Int8
    trades: Annotated[list[Trade], TRADES]
    trades_count: Int8
    temple_rows: Annotated[list[TempleRow], TEMPLE_ROWS]
    temple_rows_count: Int8
    levites: Annotated[list[Levite], LEVITES]
    """The first is a player's second Levite."""
    levites_count: Int8
    judgments: Annotated[list[Judgment], JUDGMENTS]
    """Side by side, and within a side round by round."""
    judgments_count: Int8
    blessing_sets: Annotated[list[BlessingSet], BLESSING_SETS]
    blessing_sets_count: Int8
    tent_moves: Annotated[list[TentMove], TENT_MOVES]
    tent_moves_count: Int8
    gates: Annotated[list[Gate], GATES]
    gates_count: Int8
    walls: Annotated[list[Wall], WALLS]
    walls_count: Int8
    wall_cards: Annotated[list[WallCard], WALL_CARDS]
    wall_cards_count: Int8
    scribe_rows: Annotated[list[ScribeRow], ROWS]
    scrolls: Annotated[list[Scroll], SCROLLS]
    scrolls_count: Int8
    heroes: Annotated[list[Hero], HEROES]
    heroes_count: Int8
    tiles: Annotated[list[Tile], TILES]
    tiles_count: Int8
    tile_spaces: Annotated[list[TileSpace], TILE_SPACES]
    tile_spaces_count: Int8

    plots: Annotated[list[Plot], SITES, DERIVED]
    corners: Annotated[list[Int8], CORNERS, DERIVED]
    tiles_of_type: Annotated[list[Int64], TileType, DERIVED]
    scrolls_to_deal: Annotated[list[Int64], Back, DERIVED]
    scrolls_with_trigger: Annotated[list[Int64], Trigger, DERIVED]
    all_characters: Annotated[Int32, DERIVED]
    worths: Annotated[Worths, DERIVED]
