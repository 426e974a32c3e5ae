"""The rulebook's numbers and switches, in the groups that the files in `data` describe."""

from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from .vocabulary import Good, Symbol

TOP_LEVEL, MOST_RAID_SPACES = 3, 12
Spaces = Annotated[list[k.Int8], f.Room(60)]


class Dials(f.Part):
    coins: Annotated[list[k.Int8], TOP_LEVEL]
    cost: Annotated[list[k.Int8], TOP_LEVEL - 1]


class Sainthood(f.Part):
    length: k.Int8
    bishop_spaces: Spaces
    rescript_spaces: Spaces
    jumps_are_free: bool
    jumped_spaces_pay: bool


class Saracens(f.Part):
    tokens: dict[Good, k.Int8]
    track: Annotated[list[Symbol], f.Room(MOST_RAID_SPACES)]
    reinforcement: k.Int8
    symbols_count_early: bool


class Planning(f.Part):
    orders: k.Int8
    enhanced_orders: k.Int8
    fee: k.Int8
    spies: k.Int8
    top_first: bool
    idle_orders_count: bool


class Build(f.Part):
    discount: k.Int8
    limit: k.Int8


class Pray(f.Part):
    steps: k.Int8
    most_candles: k.Int8
    enhanced_bishop_actions: k.Int8
    rescript_limit: k.Int8


class Muster(f.Part):
    units: k.Int8
    most_steel: k.Int8
    tactics: k.Int8
    discount: k.Int8


class March(f.Part):
    units: k.Int8
    most_horses: k.Int8
    enhanced_units: k.Int8
    enhanced_strength: k.Int8


class Battle(f.Part):
    manoeuvres: k.Int8
    attacker_wins_ties: bool
    retreat_loss: k.Int8
    devastation: k.Int8
    walls_fall: bool
    conquest_gives_governor: bool


class Markets(f.Part):
    buildings: k.Int8
    great_buildings: k.Int8
    tactics: k.Int8
    great_tactics: k.Int8
    governors: k.Int8


class Condition(f.Part):
    needs: k.Int8
    points: k.Int8


class Expert(f.Part):
    governors: bool
    bulls: bool


class Traits(k.Record):
    state: k.TraitPlan
    capital: k.TraitPlan
    good: k.TraitPlan
    starting_units: k.TraitPlan
    starting_coins: k.TraitPlan
    sainthood_start: k.TraitPlan
    bull: k.TraitPlan
