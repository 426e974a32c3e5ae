"""What is known of the printed components, which any stand-in set keeps to (EZ-R25)."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from simkit.kernel import Data, Problem, within

from ..rules.vocabulary import RESOURCES

BLESSINGS = ("orange_blessing", "red_blessing", "purple_blessing")
ALTAR_KINDS = {"food", "silver", "gold", "tent", "vp", *BLESSINGS}
MAP_KINDS = {"food", "silver", "gold", "worker", "altar", "vp", *BLESSINGS}
TEMPLE_COLUMNS = {"two": 6, "three": 8, "four": 9}

_SILVER = {
    **{"cinders": 1, "silver": 1, "wood": 2, "stone": 2, "basic": 2, "food": 2, "gold": 3},
    **{"vp": 4, "lose_vp": -4, "lose_food": -2, "altar": 3, "tent": 4, "worker": 4},
    **{"retrieve": 3, "free_flip": 9, "wild_blessing": 5, **dict.fromkeys(BLESSINGS, 4)},
}


def in_silver(amounts: Mapping[str, int]) -> int:
    """Goods at their closing rates, and other effects at a like guess. Banners count 1."""
    return sum(_SILVER.get(word, 1) * amount for word, amount in amounts.items())


def check_stand_ins(data: Data) -> Iterator[Problem]:
    yield from _characters(data)
    yield from _trades(data)
    yield from _temple(data)
    yield from _altar(data)
    yield from _judgments(data)
    yield from _tracks(data)
    yield from ring_problems(data)
    yield from _wall_cards(data)
    yield from _tiles(data)


def _unless(holds: bool, key: str, cause: str) -> Iterator[Problem]:
    if not holds:
        yield Problem(key, cause)


def _characters(data: Data) -> Iterator[Problem]:
    cards = data["characters"]
    mixes = Counter(frozenset(card["banners"].items()) for card in cards.values())
    for name, card in cards.items():
        key, banners = f"characters.{name}", card["banners"]
        has_own_mix = sum(banners.values()) == 3 and mixes[frozenset(banners.items())] == 1
        yield from _unless(has_own_mix, key, "3 banners, in its own mix")
        is_majority = banners.get(card["permanent"]) == max(banners.values(), default=0)
        yield from _unless(is_majority, key, "the permanent banner is of its main colour")
        is_paired = (card["scoring"] == "s8") == (card["trade"] == "east")
        yield from _unless(is_paired, key, "the card that scores Scribes offers 2 stone and 2 wood")
    for column in ("scoring", "trade"):
        has_all = sorted(card[column] for card in cards.values()) == sorted(data[f"{column}s"])
        yield from _unless(has_all, "characters", f"one of each {column}")


def _trades(data: Data) -> Iterator[Problem]:
    at_gates = {key: trade for key, trade in data["trades"].items() if trade["gate"] != "none"}
    yield from within("trades", ("sales", len(data["trades"]) - len(at_gates), 2, 4))
    named = Counter(trade["gate"] for trade in at_gates.values())
    for name, trade in at_gates.items():
        key, is_corner = f"trades.{name}", data["gates"][trade["gate"]]["corner"]
        is_own = named[trade["gate"]] == 1 and not is_corner
        yield from _unless(is_own, key, "it names a buildable gate of its own")
        offered = {*trade["offer"], *trade["dearer_offer"]}
        yield from _unless(offered <= {one.word for one in RESOURCES}, key, "it offers resources")
        worth = ("the free offer in silver", in_silver(trade["offer"]), 2, 3)
        yield from within(key, worth, ("the price", trade["price"], 2, 5))


def _temple(data: Data) -> Iterator[Problem]:
    for count, widths in data["temple"]["sectors"].items():
        about = TEMPLE_COLUMNS[count]
        limits = ("sectors", len(widths), 3, 3), ("columns", sum(widths), about - 3, about + 3)
        yield from within(f"temple.sectors.{count}", *limits)
    for (_, lower), (key, levite) in pairwise(data["levites"].items()):
        rises = lower["food"] <= levite["food"]
        rises &= in_silver(lower["reward"]) <= in_silver(levite["reward"])
        yield from _unless(rises, f"levites.{key}", "cost and reward rise up the column")


def _altar(data: Data) -> Iterator[Problem]:
    altar = data["altar"]
    length, bonuses = altar["length"], altar["bonuses"][: altar["length"]]
    golden = {space for space in altar["golden"] if space <= length}
    yield from within("altar.length", ("the length", length, 18, 24))
    yield from within("altar.golden", ("golden spaces", len(golden), 4, 6))
    filled = ("spaces with a bonus", sum(map(bool, bonuses)), (length + 1) // 2, length)
    yield from within("altar.bonuses", filled)
    has_all = {word for bonus in bonuses for word in bonus} == ALTAR_KINDS
    yield from _unless(has_all, "altar.bonuses", "each known kind occurs, and no other")


def _judgments(data: Data) -> Iterator[Problem]:
    earlier: Mapping[str, Any] = {}
    for name, row in data["judgments"].items():
        key, first, second = f"judgments.{name}", row["first_prophet"], row["second_prophet"]
        apart = ("the prophets' distance", second - first, 3, 6)
        yield from within(key, apart, ("Haggai's space", second, 1, data["altar"]["length"] - 1))
        if row["round"] > 1 and earlier:
            rises = first > earlier["first_prophet"] and second > earlier["second_prophet"]
            yield from _unless(rises, key, "the prophets move on each round")
        left, middle, right = (in_silver(row[one]) for one in ("behind", "between", "beyond"))
        yield from _unless(left < middle < right, key, "the columns improve from left to right")
        earlier = row


def _tracks(data: Data) -> Iterator[Problem]:
    lap = data["tent"]["map"]
    yield from within("blessing_sets", ("their number", len(data["blessing_sets"]), 5, 7))
    yield from within("tent.map", ("its steps", len(lap), 8, 12))
    has_all = {word for bonus in lap for word in bonus} == MAP_KINDS and {"food": 2} in lap
    is_single = all(len(bonus) == 1 for bonus in lap)
    yield from _unless(has_all and is_single, "tent.map", "one bonus a step, of each known kind")
    colours = {hero["banner"] for hero in data["heroes"].values()}
    yield from _unless(len(colours) == len(data["heroes"]), "heroes", "each has its own colour")


def ring_problems(data: Data) -> Iterator[Problem]:
    walls = data["walls"]
    gates = {key: gate for key, gate in data["gates"].items() if not gate["corner"]}
    rubble = sum(site["rubble"] for site in [*walls.values(), *gates.values()])
    blessings = Counter(wall["blessing"] for wall in walls.values()).values()
    spread = ("the spread of blessing colours", max(blessings) - min(blessings), 0, 1)
    number = ("their number", len(walls), 20, 24)
    yield from within("walls", number, ("rubble", rubble, 0, 64), spread)
    for key, wall in walls.items():
        cubes = ("wood and stone", wall["wood"] + wall["stone"], 2, 4)
        banners = ("banners", wall["banners"], 3, 5)
        yield from within(f"walls.{key}", cubes, banners, ("rubble", wall["rubble"], 1, 3))
    for key, gate in gates.items():
        points, bonus = ("VP", gate["points"], 2, 4), ("kinds of bonus", len(gate["bonus"]), 1, 1)
        yield from within(f"gates.{key}", points, bonus, ("rubble", gate["rubble"], 1, 3))
    for key, gate in data["gates"].items():
        yield from within(f"gates.{key}", ("items", sum(gate["connection"].values()), 2, 2))


def _wall_cards(data: Data) -> Iterator[Problem]:
    for key, card in data["wall_cards"].items():
        most = {1: 5, 2: 4, 3: 2}.get(card["points"], 0)
        benefit = ("the benefit in silver", in_silver(card["benefit"]), 1, most)
        yield from within(f"wall_cards.{key}", ("VP", card["points"], 1, 3), benefit)


def _tiles(data: Data) -> Iterator[Problem]:
    for key, tile in data["tiles"].items():
        yield from within(f"tiles.{key}", ("the cost in silver", in_silver(tile["cost"]), 5, 8))
        if tile["type"] == "guards":
            start = ("starting resources", sum(tile["starts_with"].values()), 2, 2)
            yield from within(f"tiles.{key}", ("storage", tile["storage"], 4, 7), start)
    fronts = {"farmers": (4, 5), "labourers": (4, 4), "traders": (3, 4), "elders": (2, 2)}
    for key, space in data["tile_spaces"].items():
        front, back = in_silver(space["front"]), in_silver(space["back"])
        low, high = fronts.get(data["tiles"][space["tile"]]["type"], (0, 0))
        if front:
            yield from within(f"tile_spaces.{key}", ("the front in silver", front, low, high))
        yield from _unless(back >= front, f"tile_spaces.{key}", "the back gives no less")
