"""The groups of values in the data, which describes each of them."""

from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from .vocabulary import Good, OnProphet, Reward

SEATS, ROUNDS, PILES, CORNERS = 4, 3, 3, 4
CHARACTERS, SCROLLS, GATES, WALLS = 20, 62, 16, 46
ALTAR_SPACES, MAP_SPACES, SPACES_ON_A_TILE, MOST_WORKERS = 48, 24, 7, 32

ByGood = dict[Good, k.Int8]
SectorWidths = Annotated[list[k.Int8], f.Room(6)]


class Start(k.Record):
    vp: k.Int16
    food: k.Int8
    silver: Annotated[list[k.Int8], k.Seats(SEATS)]
    altar: Annotated[list[k.Int8], k.Seats(SEATS)]
    free_workers: k.Int8


class Sectors(f.Part):
    two: SectorWidths
    three: SectorWidths
    four: SectorWidths


class Temple(f.Part):
    points: ByGood
    sectors: Sectors
    sector_reward: Reward
    most_levites: k.Int8
    fewest_levites: k.Int8
    silver_per_levite: k.Int8


class Offering(f.Part):
    banners: k.Int8
    steps: k.Int8


class Altar(f.Part):
    length: k.Int8
    bonuses: Annotated[list[Reward], f.Room(ALTAR_SPACES)]
    """The first is that of space 1."""
    golden: Annotated[list[k.Int8], f.Room(ALTAR_SPACES)]
    wood: Offering
    cinders: Offering
    beyond_the_end: k.Int8
    leader_reward: Reward
    leader_points: k.Int8
    last_seat_leads: bool
    on_prophet: OnProphet

    def offering(self, fuel: Good) -> Offering:
        return self.wood if fuel == Good.WOOD else self.cinders


class Tent(f.Part):
    map: Annotated[list[Reward], f.Room(MAP_SPACES)]

    def after(self, space: int) -> int:
        return space + 1 if space + 1 < len(self.map) else 0


class City(f.Part):
    bag: ByGood
    clearing: ByGood
    gate_banners: k.Int8
    gate_wood: k.Int8
    gate_stone: k.Int8
    banners_per_material: k.Int8
    toll: k.Int8
    gate_silver: Annotated[list[k.Int8], 3]


class FinalScoring(f.Part):
    silver_values: ByGood
    silver_per_point: k.Int8
    tile_points: k.Int8


class Traits(k.Record):
    altar_side: k.TraitPlan
    corner: k.TraitPlan
    guards: k.TraitPlan
    farmers: k.TraitPlan
    labourers: k.TraitPlan
    traders: k.TraitPlan
    elders: k.TraitPlan
