"""A small game whose rules record has one field of each kind, and data that declares nothing."""

import shutil

from simkit.data.changes import apply_changes
from simkit.data.rules import build_setting
from simkit.registry.games import load_game
from simkit.schema.changes import parse_changes
from tests.support import LUCKY_ROLL

_RECORDS = """
from simkit.kernel import RowOf, records

Default = records.Default
Deck = Annotated[list[Int8], CHARMS]


class Terrain(Words):
    PLAIN = auto()
    FOREST = auto()


class Charm(Record):
    points: Int16
    cost: Annotated[Int16, Default(1)]
    on_offer: Annotated[Flag, Default(True)]
    beats: Annotated[list[Annotated[Int16, RowOf("charms")]], 4, Default([])]
    beats_count: Int8


class Faction(Record):
    bonus: Annotated[Int16, Default(0)]
    deck: Annotated[Deck, Default({})]
    emblem: Annotated[Int8, RowOf("charms", optional=True), Default("none")]


class Space(Record):
    terrain: Annotated[Int8, Terrain, Default("plain")]
    x: Int8
    y: Int8


class Traits(Record):
    faction: Annotated[TraitPlan, Default("dealt")]


class Prices(Record):
    value: Annotated[Int8, Default(1)]
    rows: Annotated[Int8, Default(2)]


class Rules(GameRules):
    sides: Int16
    pair_bonus: Annotated[Int8, Default(3)]
    hard: Annotated[Flag, Default(False)]
    head_start: Annotated[list[Int16], SEATS, Default(0), records.EACH_SEAT]
    head_start_count: Int8
    bids: Annotated[list[Int16], SEATS, Default([])]
    bids_count: Int8
    supply: Annotated[Deck, Default({})]
    prices: Prices
    charms: Annotated[list[Charm], CHARMS]
    charms_count: Int8
    factions: Annotated[list[Faction], Rows("factions", 3)]
    spaces: Annotated[list[Space], Rows("spaces", 40), Default({})]
    spaces_count: Int8
    traits: Traits


"""
CHARMS = """
[charms]
rock = { points = 4, cost = 2, beats = ["old_key"] }
old_key = { points = 1 }
"""
FACTIONS = """
[factions]
red = { bonus = 1, deck = { rock = 4 } }
blue = {}
green = { name = "The Greens" }
"""


def bare_game(folder, top="sides = 6", charms=CHARMS, more="", charm=""):
    """`charm` replaces the fields of a charm."""
    game = shutil.copytree(LUCKY_ROLL, folder / "bare", dirs_exist_ok=True)
    source = (LUCKY_ROLL / "__init__.py").read_text(encoding="utf-8")
    start, end = source.index("class Charm("), source.index("class State(")
    records = _RECORDS
    if charm:
        first, last = records.index("class Charm("), records.index("class Faction(")
        records = f"{records[:first]}{charm}\n\n{records[last:]}"
    (game / "__init__.py").write_text(source[:start] + records + source[end:], encoding="utf-8")
    shutil.rmtree(game / "data")
    (game / "data").mkdir()
    text = "\n".join([top, charms, FACTIONS, more])
    (game / "data" / "rules.toml").write_text(text, encoding="utf-8")
    return game


def setting(game, *changes, players=3):
    loaded = load_game(game)
    dataset = apply_changes(loaded.dataset, parse_changes(changes))
    return build_setting(loaded.game, dataset, players)
