"""The rules record: every number, card and city. The files in `data` describe each field."""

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

from .vocabulary import Boost, Deck, Deed, Gain, Good, Moment, Symbol, Tally

SEATS = Seats(4)
STATES = Rows("states", 8)
CITIES = Rows("cities", 32)
EVENTS = Rows("events", 30)
BUILDINGS = Rows("buildings", MAX_BITS)
STARTING_TACTICS = Rows("starting_tactics", 8)
TACTICS = Rows("tactics", MAX_BITS - STARTING_TACTICS.capacity)
SARACEN_TACTICS = Rows("saracen_tactics", 30)
SPIES = Rows("spies", 40)
RESCRIPTS = Rows("rescripts", MAX_BITS)
GOVERNORS = Rows("governors", 48)
BULLS = Rows("bulls", 20)

FIRST_STARTER = TACTICS.capacity
"""In a hand, the starting tactics are numbered after those for sale."""
TOP_LEVEL = 3
GREAT = 4
"""The cost from which a building or tactic belongs to the level-4 deck."""
MOST_BISHOPS = 16
MOST_SPACES = 60
MOST_RAID_SPACES = 12
MOST_MANOEUVRES = 8
MOST_ROADS = 12
HALVES = 2

Reward = Annotated[Amounts, Gain]
ByGood = Annotated[list[Int8], Good]


class Realm(Record):
    """A state, as its board shows it."""

    capital: Annotated[Int8, RowOf("cities")]
    units: Int8
    coins: Int8
    sainthood: Int8
    governor: Annotated[Int8, RowOf("governors")]
    plays_from: Int8


class Site(Record):
    """A city, as the map shows it."""

    good: Annotated[Int8, Good]
    wall: Int8
    saracens: Int8
    central: Flag
    second_good: Flag
    roads: Annotated[list[Annotated[Int8, RowOf("cities")]], MOST_ROADS]
    roads_count: Int8
    x: Int16
    y: Int16


class Dials(Record):
    coins: Annotated[list[Int8], TOP_LEVEL]
    cost: Annotated[list[Int8], TOP_LEVEL - 1]


class Sainthood(Record):
    length: Int8
    bishop_spaces: Annotated[list[Int8], MOST_SPACES]
    bishop_spaces_count: Int8
    rescript_spaces: Annotated[list[Int8], MOST_SPACES]
    rescript_spaces_count: Int8
    jumps_are_free: Flag
    jumped_spaces_pay: Flag
    bishops: Annotated[Int64, DERIVED]
    rescripts: Annotated[Int64, DERIVED]
    """The spaces with each bonus, as bits."""


class Saracens(Record):
    tokens: ByGood
    track: Annotated[list[Annotated[Int8, Symbol]], MOST_RAID_SPACES]
    track_count: Int8
    reinforcement: Int8
    symbols_count_early: Flag
    strength: Annotated[list[Int8], MOST_RAID_SPACES + 1, DERIVED]
    sent: Annotated[list[Int8], MOST_RAID_SPACES + 1, DERIVED]
    """Both by the number of symbols uncovered."""


class Planning(Record):
    orders: Int8
    enhanced_orders: Int8
    fee: Int8
    spies: Int8
    top_first: Flag
    idle_orders_count: Flag


class Build(Record):
    discount: Int8
    limit: Int8


class Pray(Record):
    steps: Int8
    most_candles: Int8
    enhanced_bishop_actions: Int8
    rescript_limit: Int8


class Muster(Record):
    units: Int8
    most_steel: Int8
    tactics: Int8
    discount: Int8


class March(Record):
    units: Int8
    most_horses: Int8
    enhanced_units: Int8
    enhanced_strength: Int8


class Battle(Record):
    manoeuvres: Int8
    attacker_wins_ties: Flag
    retreat_loss: Int8
    devastation: Int8
    walls_fall: Flag
    conquest_gives_governor: Flag


class Markets(Record):
    buildings: Int8
    great_buildings: Int8
    tactics: Int8
    great_tactics: Int8
    governors: Int8


class Condition(Record):
    needs: Int8
    points: Int8


class Expert(Record):
    governors: Flag
    bulls: Flag


class Event(Record):
    at_once: Reward
    all_round: Annotated[list[Int8], Boost]
    narrow_up_to: Int8
    narrow: Reward
    wide: Reward


class Building(Record):
    cost: ByGood
    trigger: Annotated[Int8, Deed]
    by_rival: Flag
    reward: Reward
    deck: Annotated[Int8, DERIVED]


class PrintedTactic(Record):
    upper: Reward
    upper_hourglass: Reward
    lower: Reward
    lower_hourglass: Reward


class TacticForSale(PrintedTactic):
    cost: ByGood


class Half(Record):
    at_once: Reward
    hourglass: Reward
    shift: Int16
    """Roughly how far it moves the marker, in tenths, without the units that it moves in."""
    moves_in: Int16
    worth: Int16


class Tactic(Record):
    """A tactic of any kind, as a battle sees it."""

    halves: Annotated[list[Half], HALVES]
    power: Int16
    """The worth of the weaker half, which is what an opponent leaves."""
    deck: Int8


class Spy(Record):
    trigger: Annotated[Int8, Deed]
    reward: Reward


class Rescript(Record):
    level: Int8
    good: Annotated[Int8, Good]
    moment: Annotated[Int8, Moment]
    reward: Reward


class Governor(Record):
    counts: Annotated[Int8, Tally]
    per: Int8
    influence: Int8


class Bull(Record):
    upper_counts: Annotated[Int8, Tally]
    upper_per: Int8
    upper_influence: Int8
    lower_counts: Annotated[Int8, Tally]
    lower_per: Int8
    lower_influence: Int8
    most: Int8


class Traits(Record):
    state: TraitPlan
    capital: TraitPlan
    good: TraitPlan
    starting_units: TraitPlan
    starting_coins: TraitPlan
    sainthood_start: TraitPlan
    bull: TraitPlan


class Worths(Record):
    """What cards are roughly worth, in tenths of a good. Only the features read these."""

    gains: Annotated[list[Int16], Gain]
    buildings: Annotated[list[Int16], BUILDINGS]
    """For each round, as are the spies."""
    spies: Annotated[list[Int16], SPIES]
    rescripts: Annotated[list[Int16], RESCRIPTS]
    decks: Annotated[list[Int16], Deck]
    """The mean card of each."""
    saracen_power: Int16


class Rules(GameRules):
    rounds: Int8
    units: Int8
    bishops: Annotated[list[Int8], 2]
    coins_per_good: Int8
    coins_per_point: Int8
    capital_wall: Int8
    capital_coins: Int8
    holy_land_influence: Int8
    supremacy: Condition
    sanctity: Condition
    planning: Planning
    build: Build
    pray: Pray
    muster: Muster
    march: March
    battle: Battle
    markets: Markets
    expert: Expert
    dials: Dials
    sainthood: Sainthood
    saracens: Saracens
    traits: Traits
    states: Annotated[list[Realm], STATES]
    states_count: Int8
    cities: Annotated[list[Site], CITIES]
    cities_count: Int8
    events: Annotated[list[Event], EVENTS]
    events_count: Int8
    buildings: Annotated[list[Building], BUILDINGS]
    buildings_count: Int8
    starting_tactics: Annotated[list[PrintedTactic], STARTING_TACTICS]
    starting_tactics_count: Int8
    tactics: Annotated[list[TacticForSale], TACTICS]
    tactics_count: Int8
    saracen_tactics: Annotated[list[PrintedTactic], SARACEN_TACTICS]
    saracen_tactics_count: Int8
    spies: Annotated[list[Spy], SPIES]
    spies_count: Int8
    rescripts: Annotated[list[Rescript], RESCRIPTS]
    rescripts_count: Int8
    governors: Annotated[list[Governor], GOVERNORS]
    governors_count: Int8
    bulls: Annotated[list[Bull], BULLS]
    bulls_count: Int8

    neighbours: Annotated[list[Int64], CITIES, DERIVED]
    distances: Annotated[list[Annotated[list[Int8], CITIES]], CITIES, DERIVED]
    central: Annotated[Int64, DERIVED]
    decks: Annotated[list[Int64], Deck, DERIVED]
    """The cards of each. The governors are those that belong to no state."""
    market_sizes: Annotated[list[Int8], Deck, DERIVED]
    highest_costs: Annotated[list[Int8], Deck, DERIVED]
    cards: Annotated[list[Tactic], MAX_BITS, DERIVED]
    saracen_cards: Annotated[list[Tactic], SARACEN_TACTICS, DERIVED]
    own_buildings: Annotated[list[Int64], Deed, DERIVED]
    rival_buildings: Annotated[list[Int64], Deed, DERIVED]
    """Those that a deed of their owner sets off, and those that a rival's does."""
    plain_buildings: Annotated[Int64, DERIVED]
    """Those that give only coins and influence, which nobody would decline."""
    rescripts_of_good: Annotated[list[Int64], Good, DERIVED]
    worths: Annotated[Worths, DERIVED]
