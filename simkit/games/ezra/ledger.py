"""What Ezra and Nehemiah records for analysis."""

from collections.abc import Callable, Iterator
from typing import Annotated

from simkit.kernel import (
    Channel,
    Counter,
    Data,
    Events,
    GameLedger,
    Int8,
    Int32,
    Landmark,
    Record,
    Rows,
    Score,
    Seats,
    Track,
    Trait,
    Words,
)

from .rules.values import CHARACTERS, SEATS
from .rules.vocabulary import RESOURCES, Colour, Column, Gain, Good, Origin, TileType

_POINTS_AND_PENALTIES = (Gain.VP, Gain.LOSE_VP, Gain.LOSE_FOOD)


class AltarGift(Words):
    """What the altar's bonuses, judgments and lead give, beside points."""

    RESOURCES, SILVER, FOOD, BLESSINGS, TENT_STEPS, WORKERS, OTHER_EFFECTS = range(7)


ALTAR_GIFTS = {
    **{one: AltarGift.OTHER_EFFECTS for one in Gain if one not in _POINTS_AND_PENALTIES},
    **{Gain[one.name]: AltarGift.RESOURCES for one in (*RESOURCES, Gain.BASIC)},
    **{one: AltarGift.BLESSINGS for one in Gain if one.word.endswith("blessing")},
    Gain.SILVER: AltarGift.SILVER,
    Gain.FOOD: AltarGift.FOOD,
    Gain.TENT: AltarGift.TENT_STEPS,
    Gain.WORKER: AltarGift.WORKERS,
}
ALTAR_REWARDS = (
    *("points_altar_bonuses", "points_judgments", "points_altar_lead"),
    *(f"altar_gave_{gift}" for gift in AltarGift.words()),
)


def corners(data: Data) -> dict[str, str]:
    return {key: gate["name"] for key, gate in data["gates"].items() if gate["corner"]}


def second_corners(data: Data) -> dict[str, str]:
    return {"none": "None"} | corners(data)


def tiles_of(tile_type: TileType) -> Callable[[Data], dict[str, str]]:
    return lambda data: {
        key: tile["name"] for key, tile in data["tiles"].items() if tile["type"] == tile_type.word
    }


def sites(data: Data) -> dict[str, str]:
    """The gates, then the walls, each numbered clockwise from the gate that it follows."""
    names = data.names("gates")
    for gate, name in data.names("gates").items():
        walls = [key for key, wall in data["walls"].items() if wall["after"] == gate]
        names |= {key: f"wall {n} after the {name}" for n, key in enumerate(walls, start=1)}
    return {key: names[key] for key in [*data["gates"], *data["walls"]]}


def prophets(data: Data) -> Iterator[Landmark]:
    for row in data["judgments"].values():
        yield Landmark("Zechariah", row["first_prophet"], row["round"], row["side"])
        yield Landmark("Haggai", row["second_prophet"], row["round"], row["side"])


class PlayerLedger(Record):
    corner: Annotated[Int8, Trait("Corner gate", corners)]
    second_corner: Annotated[Int8, Trait("Second corner gate", second_corners, outcome=True)]
    guards: Annotated[Int8, Trait("Guards tile", tiles_of(TileType.GUARDS))]
    farmers: Annotated[Int8, Trait("Farmers tile", tiles_of(TileType.FARMERS))]
    labourers: Annotated[Int8, Trait("Labourers tile", tiles_of(TileType.LABOURERS))]
    traders: Annotated[Int8, Trait("Traders tile", tiles_of(TileType.TRADERS))]
    elders: Annotated[Int8, Trait("Elders tile", tiles_of(TileType.ELDERS))]

    points: Annotated[list[Int32], Origin, Score("Points: {}")]
    tuck_points: Annotated[list[Int32], Rows("characters", CHARACTERS), Score("Tucked: {}")]

    altar_gave: Annotated[list[Int32], AltarGift, Counter("From the altar: {}")]
    actions: Annotated[list[Int32], Colour, Counter("Main actions: {}")]
    banners_spent: Annotated[list[Int32], Colour, Counter("Banners spent: {}")]
    banners_wasted: Annotated[list[Int32], Colour, Counter("Banners wasted: {}")]
    gained: Annotated[list[Int32], Good, Counter("Gained, with the start: {}")]
    paid: Annotated[list[Int32], Good, Counter("Paid or discarded: {}")]
    levites: Annotated[Int32, Counter("Levites")]
    scribes: Annotated[Int32, Counter("Scribes")]
    walls: Annotated[Int32, Counter("Walls built")]
    gates: Annotated[Int32, Counter("Gates built")]
    connections: Annotated[Int32, Counter("Connection rewards")]
    flips: Annotated[Int32, Counter("Tiles flipped")]
    trades: Annotated[Int32, Counter("Trades")]
    traders_used: Annotated[Int32, Counter("Traders used")]
    elders_used: Annotated[Int32, Counter("Elders used")]
    temple_placements: Annotated[Int32, Counter("Temple placements")]
    altar_placements: Annotated[Int32, Counter("Altar placements")]
    altar_space: Annotated[Int32, Counter("Final altar space")]
    tent_steps: Annotated[Int32, Counter("Tent steps")]
    blessings: Annotated[Int32, Counter("Blessings")]
    workers_gained: Annotated[Int32, Counter("Workers gained")]
    unfed: Annotated[Int32, Counter("Unfed workers")]
    tolls_paid: Annotated[Int32, Counter("Tolls paid")]
    tolls_received: Annotated[Int32, Counter("Tolls received")]
    link_fees_paid: Annotated[Int32, Counter("Link fees paid")]
    link_fees_received: Annotated[Int32, Counter("Link fees received")]
    discards: Annotated[Int32, Counter("Resources discarded")]


class Ledger(GameLedger):
    altar_side: Annotated[Int8, Trait("Altar card side", "altar_sides")]
    temple_fill: Annotated[Int32, Counter("Percentage of the temple filled")]
    ring_fill: Annotated[Int32, Counter("Percentage of open walls and gates built")]
    sectors: Annotated[Int32, Counter("Temple sectors completed")]
    players: Annotated[list[PlayerLedger], Seats(SEATS)]

    scroll_dealt: Annotated[Channel, Events("Dealt", "scrolls", "offered", "Place, from 1 to 18")]
    scroll_taken: Annotated[Channel, Events("Scribe placed", "scrolls", "taken", "Row")]
    scroll_paid: Annotated[Channel, Events("Gave its reward", "scrolls", amount="Times over")]
    character_played: Annotated[Channel, Events("Played", "characters")]
    character_traded: Annotated[Channel, Events("Traded with", "characters")]
    character_offered: Annotated[Channel, Events("Could be tucked", "characters", "offered")]
    character_tucked: Annotated[Channel, Events("Tucked", "characters", "taken", "Round")]
    tile_dealt: Annotated[Channel, Events("Dealt", "tiles", "offered")]
    tile_flipped: Annotated[Channel, Events("Flipped", "tiles", "taken", "Round")]
    front_used: Annotated[Channel, Events("Used undeveloped", "tile_spaces")]
    back_used: Annotated[Channel, Events("Used developed", "tile_spaces")]
    wall_card_drawn: Annotated[Channel, Events("Drawn", "wall_cards", "offered")]
    wall_card_laid: Annotated[Channel, Events("Laid", "wall_cards", "taken")]
    built: Annotated[Channel, Events("Built", sites, amount="Round", group="sites")]
    action_taken: Annotated[
        Channel, Events("Main action", Colour, amount="Banners at its start", group="colours")
    ]

    score: Annotated[Channel, Track("Score if the game ended", "day", shows_lead=True)]
    vp: Annotated[Channel, Track("VP after the Sabbath")]
    altar: Annotated[
        Channel,
        Track("Altar", zones=Column, by="altar_side", landmarks=prophets, rewards=ALTAR_REWARDS),
    ]
