"""What Baghdad records for analysis."""

from collections.abc import Callable
from typing import Annotated, Literal

from simkit.kernel import (
    Channel,
    Counter,
    Data,
    Events,
    GameLedger,
    Int8,
    Int32,
    Record,
    Score,
    Seats,
    Track,
    Trait,
    Words,
)

from .names import described, spoken
from .rules.vocabulary import Kind, Line, Placing, Scored

PERCENT = 100
EARLY_ROUNDS = 3


class Area(Words):
    RIVER, PALACE = range(2)


class Focus(Words):
    """The area whose scoring tiles gave more than twice what the other's did."""

    RIVER, PALACE, BOTH = range(3)


class Points(Words):
    """The sources beside the scoring tiles."""

    BUILDINGS, BASE_AND_DOME, NIGHT_CARDS, ARTIFACTS, FAVOUR, SHAME, REWARDS = range(7)


class Supply(Words):
    GOODS, COINS, WILDS, STEPS, FAVOUR = range(5)


class Origin(Words):
    """Where coins came from."""

    START, CARDS, RIVER, SALES, BOARD, LIBRARY, BUILDINGS, PALACE, FAVOUR = range(9)


class Use(Words):
    """What coins were paid for."""

    BOATS, GOODS, BUILDINGS, TUITION = range(4)


class Result(Words):
    MET, MISSED = range(2)


class PortAction(Words):
    SELL, BUY_ONE, BUY_TWO = range(3)


class FavourTrade(Words):
    COIN, GOOD, WILD = range(3)


Labels = Callable[[Data], dict[str, str]]
Role = Literal["offered", "taken", "other"]


def hands(data: Data) -> dict[str, str]:
    return {key: f"Hand {key.upper()}" for key in data["boards"]}


def skill_tiles(data: Data) -> dict[str, str]:
    return {"none": "no skill tile"} | described("skill_tiles")(data)


def main_kinds(_data: Data) -> dict[str, str]:
    return {kind: f"{kind}s" for kind in Kind.words()} | {"none": "no one kind"}


def tiles_by(places: tuple[str, ...]) -> Labels:
    """Each scoring tile in each of some places."""
    return lambda _data: {
        f"{tile}_{place}": f"{spoken(tile)}, {spoken(place)}"
        for tile in Scored.words()
        for place in places
    }


def about(table: str, label: str, role: Role = "other", amount: str | None = None) -> Events:
    return Events(label, described(table), role, amount, table)


_BY_AREA = tiles_by(Area.words())
_BY_PLACE = tiles_by(Placing.words()[Placing.PORT_1 :])
_AREAS = "scoring_tiles_by_area"
_PLACES = "scoring_tiles_by_place"
_MET = "Percentage met"


class PlayerLedger(Record):
    board: Annotated[Int8, Trait("Board", "boards")]
    hand: Annotated[Int8, Trait("Starting hand", hands)]
    focus: Annotated[Int8, Trait("Main area for scoring tiles", Focus, outcome=True)]
    main_kind: Annotated[Int8, Trait("Commonest kind of city tile", main_kinds, outcome=True)]
    skill_tile: Annotated[Int8, Trait("Skill tile", skill_tiles, outcome=True)]

    river: Annotated[list[Int32], Scored, Score("At a port: {}")]
    palace: Annotated[list[Int32], Scored, Score("In the palace: {}")]
    points: Annotated[list[Int32], Points, Score("Points: {}")]

    tiles_in: Annotated[list[Int32], Area, Counter("Points from the {}'s scoring tiles")]
    count: Annotated[list[Int32], Scored, Counter("Final count: {}")]
    turns_taken: Annotated[Int32, Counter("Turns")]
    actions: Annotated[list[Int32], Line, Counter("Placed: {}")]
    extra_actions: Annotated[Int32, Counter("Of those, by extra actions")]
    idle_turns: Annotated[Int32, Counter("Idle turns")]
    early_idle_turns: Annotated[Int32, Counter("Idle turns among the first three")]
    blocked: Annotated[Int32, Counter("Rival viziers in the quadrants entered")]
    day_cards: Annotated[list[Int32], Result, Counter("Day cards {}")]
    night_cards: Annotated[list[Int32], Result, Counter("Night cards {}")]
    boats_bought: Annotated[Int32, Counter("Boats bought")]
    boat_moves: Annotated[Int32, Counter("Boat moves")]
    bounces: Annotated[Int32, Counter("Boats turned away by a full port")]
    port_actions: Annotated[list[Int32], PortAction, Counter("Port actions: {}")]
    activations: Annotated[Int32, Counter("Buildings used")]
    gained: Annotated[list[Int32], Supply, Counter("Gained, with the start: {}")]
    spent: Annotated[list[Int32], Supply, Counter("Spent or lost: {}")]
    left: Annotated[list[Int32], Supply, Counter("Left at the end: {}")]
    coins_from: Annotated[list[Int32], Origin, Counter("Coins from {}")]
    coins_for: Annotated[list[Int32], Use, Counter("Coins for {}")]
    students_flipped: Annotated[Int32, Counter("Students flipped")]
    favour_trades: Annotated[list[Int32], FavourTrade, Counter("Trades of favour for a {}")]
    favour_wasted: Annotated[Int32, Counter("Favour wasted at the top of the track")]
    favour_for_patients: Annotated[Int32, Counter("Favour owed for patients")]
    unpaid_tuition: Annotated[Int32, Counter("Coins of tuition not paid")]
    shame: Annotated[Int32, Counter("Shame tokens")]


class Ledger(GameLedger):
    pieces_built: Annotated[Int32, Counter("Palace pieces built by players")]
    dome_built: Annotated[Int32, Counter("Domes built")]
    players: Annotated[list[PlayerLedger], Seats(4)]

    area_points: Annotated[Channel, Events("Scored", _BY_AREA, amount="Points", group=_AREAS)]
    area_margin: Annotated[
        Channel, Events("Dealt", _BY_AREA, amount="Winning margin", group=_AREAS)
    ]
    place_points: Annotated[Channel, Events("Scored", _BY_PLACE, amount="Points", group=_PLACES)]
    place_multiplier: Annotated[
        Channel, Events("Invested in", _BY_PLACE, amount="Multiplier", group=_PLACES)
    ]
    night_offered: Annotated[Channel, about("night_cards", "On display at a draw", "offered")]
    night_drafted: Annotated[Channel, about("night_cards", "Drafted", "taken", "Round")]
    night_checked: Annotated[Channel, about("night_cards", "Checked", amount=_MET)]
    day_offered: Annotated[Channel, about("day_cards", "On display at a draw", "offered")]
    day_drafted: Annotated[Channel, about("day_cards", "Drafted", "taken", "Round")]
    day_checked: Annotated[Channel, about("day_cards", "Checked", amount=_MET)]
    starting_resolved: Annotated[Channel, about("starting_cards", "Resolved")]
    building_offered: Annotated[Channel, about("buildings", "Visible to a builder", "offered")]
    building_built: Annotated[Channel, about("buildings", "Built", "taken", "Round")]
    building_used: Annotated[Channel, about("buildings", "Owned", amount="Times used")]
    building_scored: Annotated[Channel, about("buildings", "Scored", amount="Points")]
    tile_taken: Annotated[Channel, about("tiles", "Taken", "taken", "Icons that its space needs")]
    board_rewarded: Annotated[Channel, about("board_rewards", "Gained")]
    library_offered: Annotated[Channel, about("library", "Open to a reader", "offered")]
    library_taken: Annotated[Channel, about("library", "Covered", "taken", "Round")]
    skill_offered: Annotated[Channel, about("skill_tiles", "Available", "offered")]
    skill_taken: Annotated[Channel, about("skill_tiles", "Taken", "taken", "Round")]
    docked: Annotated[Channel, about("port_slots", "Docked in", "taken")]
    piece_built: Annotated[Channel, about("pieces", "Built", "taken", "Round")]
    space_filled: Annotated[Channel, about("palace_spaces", "Filled", "taken")]

    score: Annotated[Channel, Track("Score if the game ended", shows_lead=True)]
    favour: Annotated[Channel, Track("Favour")]
