"""Draws another set of stand-ins: cards, tracks, the altar cards, the ring and the tiles."""

from random import Random
from typing import Any

from simkit.kernel import Data, shuffled

from ..rules.vocabulary import Blessing, Colour
from .stand_in_limits import BLESSINGS, TEMPLE_COLUMNS, in_silver, ring_problems

Amounts = dict[str, int]

_SMALL = ["cinders", "wood", "stone", "silver", "food"]
_ITEMS = ["gold", "worker", "wild_blessing", "altar", "tent", "basic", "food", *BLESSINGS]
_ALTAR_BONUSES = [{"food": 1}, {"silver": 1}, {"gold": 1}, {"tent": 1}, {"vp": 2}]
_MAP_BONUSES = [{"food": 2}, {"silver": 2}, {"gold": 1}, {"worker": 1}, {"altar": 1}, {"vp": 2}]
_SET_BONUSES = [{"worker": 1}, {"gold": 1}, {"altar": 2}, {"tent": 1}]
_BEHIND = [{"lose_vp": 1}, {"lose_vp": 2}, {"lose_food": 1}, {"lose_food": 2}]
_BETWEEN = [{"food": 1}, {"basic": 1}, {"gold": 1}, {"vp": 1}, {"retrieve": 1}]
_BEYOND = [{"vp": 2}, {"vp": 3}, {"free_flip": 1}, {"wild_blessing": 1}, {"food": 2, "gold": 1}]
_FREE_OFFERS = [{"wood": 1}, {"gold": 1}, {"cinders": 2}, {"stone": 1, "cinders": 1}]
_WALL_BENEFITS = {
    1: [{"worker": 1}, {"wild_blessing": 1}, {"tent": 1}, {"food": 2}],
    2: [{"gold": 1}, {"altar": 1}, {"basic": 1}, {"food": 1}, {"silver": 2}],
    3: [{"silver": 1}, {"cinders": 1}],
}
_PROPHET_BANDS = {
    1: (range(2, 5), range(5, 10)),
    2: (range(6, 9), range(10, 13)),
    3: (range(10, 14), range(13, 18)),
}
_TOP_EDGE = ("sheep", "muster", "east")
_KNOWN = {
    *("a_1.prophets", "a_2.prophets", "c_2.prophets", "a_1.effects", "b_1.effects"),
    *("guards_3.cost", "farmers_1.cost", "farmers_1.flip_reward"),
    *("muster.connection", "east.connection", "horse.connection"),
}


def draw_stand_ins(data: Data, random: Random) -> None:
    _draw_characters(data, random)
    _draw_trades(data, random)
    _draw_temple(data, random)
    _draw_altar(data, random)
    _draw_judgments(data, random)
    _draw_tracks(data, random)
    _draw_gates(data, random)
    _draw_walls(data, random)
    _draw_tiles(data, random)
    _draw_tile_spaces(data, random)


def _one_of(random: Random, options: list[Amounts]) -> Amounts:
    return dict(random.choice(options))


def _items(random: Random, words: list[str], count: int) -> Amounts:
    drawn = random.choices(words, k=count)
    return {word: drawn.count(word) for word in drawn}


def _goods_worth(random: Random, words: list[str], silver: int) -> Amounts:
    goods = _items(random, words, random.randint(1, silver // 3))
    return goods | ({"silver": rest} if (rest := silver - in_silver(goods)) else {})


def _draw_characters(data: Data, random: Random) -> None:
    trades = shuffled(random, (key for key in data["trades"] if key != "east"))
    scorings = shuffled(random, data["scorings"])
    for card, scoring in zip(data["characters"].values(), scorings, strict=True):
        most = max(card["banners"].values())
        colours = [colour for colour, count in card["banners"].items() if count == most]
        trade = "east" if scoring == "s8" else trades.pop()
        card.update(scoring=scoring, trade=trade, permanent=random.choice(colours))
    heroes = data["heroes"]
    for (key, hero), colour in zip(heroes.items(), shuffled(random, Colour.words()), strict=True):
        first = hero["round_1"] if key == "ezra" else _items(random, _SMALL, 1)
        second, third = ({word: 1} for word in random.sample(_ITEMS, 2))
        hero.update(banner=colour, round_1=first, round_2=second, round_3=third)
    for card in list(data["wall_cards"].values())[1:]:
        card["points"] = random.randint(1, 3)
        card["benefit"] = _one_of(random, _WALL_BENEFITS[card["points"]])


def _draw_trades(data: Data, random: Random) -> None:
    trades = data["trades"]
    at_gates = [key for key, trade in trades.items() if trade["gate"] not in ("none", "valley")]
    gates = shuffled(random, (trades[key]["gate"] for key in at_gates))
    for key, gate in zip(at_gates, gates, strict=True):
        trade = trades[key]
        trade.update(gate=gate, offer=_one_of(random, _FREE_OFFERS), price=random.randint(4, 5))
        if key != "east":
            times = random.randint(2, 3)
            trade["dearer_offer"] = {word: times * n for word, n in trade["offer"].items()}
            trade["price"] = min(in_silver(trade["offer"]) * (times - 1), 5)
    rates = {"cinders": 1, "wood": 2, "stone": 2, "gold": random.randint(3, 4)}
    for key, trade in trades.items():
        if trade["gate"] == "none" and key != "sale_of_fuel":
            trade["rates"] = dict(random.sample(list(rates.items()), 2))


def _draw_temple(data: Data, random: Random) -> None:
    change = random.randint(-3, 3)
    for count, about in TEMPLE_COLUMNS.items():
        widths = [(about + change + sector) // 3 for sector in range(3)]
        data["temple"]["sectors"][count] = shuffled(random, widths)
    fourth = _one_of(random, [{"gold": 1}, {"tent": 1}, {"altar": 1}, {"basic": 1, "vp": 1}])
    data["levites"]["levite_4"].update(food=random.randint(3, 5), reward=fourth)
    data["levites"]["levite_6"]["food"] = random.randint(5, 7)


def _draw_altar(data: Data, random: Random) -> None:
    altar, length = data["altar"], random.randint(18, 24)
    bonuses = [*_ALTAR_BONUSES, *({word: 1} for word in BLESSINGS)]
    bonuses += random.choices(bonuses, k=random.randint((length + 1) // 2, length - 4) - 8)
    spaces = shuffled(random, [*bonuses, *[{}] * (length - len(bonuses))])
    spaces += [{}] * (len(altar["bonuses"]) - length)
    golden = random.randint(4, 6)
    altar.update(length=length, bonuses=[dict(bonus) for bonus in spaces])
    altar["golden"] = [length * n // golden - random.randint(0, 1) for n in range(1, golden + 1)]


def _draw_judgments(data: Data, random: Random) -> None:
    """Each round has its own band of spaces, which holds the known prophets too."""
    for key, row in data["judgments"].items():
        if f"{key}.prophets" not in _KNOWN:
            firsts, seconds = _PROPHET_BANDS[row["round"]]
            pairs = [(one, other) for one in firsts for other in seconds if 3 <= other - one <= 6]
            first, second = random.choice(pairs)
            row.update(first_prophet=first, second_prophet=second)
        if f"{key}.effects" not in _KNOWN:
            row["behind"], row["beyond"] = _one_of(random, _BEHIND), _one_of(random, _BEYOND)
            row["between"] = _one_of(random, [*_BETWEEN, {random.choice(BLESSINGS): 1}])


def _draw_tracks(data: Data, random: Random) -> None:
    lap = [*_MAP_BONUSES, *({word: 1} for word in BLESSINGS)]
    lap += random.choices([{"food": 1}, {"silver": 1}, {"altar": 1}], k=random.randint(0, 3))
    data["tent"]["map"] = [dict(bonus) for bonus in shuffled(random, lap)]
    sets = data["blessing_sets"]
    for key in list(sets)[2:]:
        del sets[key]
    for number in range(3, random.randint(5, 7) + 1):
        options = [*_SET_BONUSES, {"vp": min(number - 1, 4)}]
        sets[f"set_{number}"] = {"bonus": _one_of(random, options)}


def _draw_gates(data: Data, random: Random) -> None:
    for key, gate in data["gates"].items():
        if f"{key}.connection" not in _KNOWN:
            gate["connection"] = _items(random, _SMALL, 2)
        if not gate["corner"]:
            bonus = _items(random, _ITEMS, 1)
            gate.update(bonus=bonus, points=random.randint(2, 4), rubble=random.randint(1, 3))


def _draw_walls(data: Data, random: Random) -> None:
    """The top edge keeps its shape. Each other gate is followed by one to three walls."""
    top = {key: wall for key, wall in data["walls"].items() if wall["after"] in _TOP_EDGE}
    while True:
        data["walls"] = walls = dict(top)
        for gate in data["gates"]:
            for number in range(0 if gate in _TOP_EDGE else random.randint(1, 3)):
                walls[f"{gate}_{number + 1}"] = {"after": gate, "neutral_up_to": 0}
        colours = shuffled(random, (Blessing.words()[n % 3] for n in range(len(walls))))
        for (key, wall), colour in zip(walls.items(), colours, strict=True):
            _draw_wall(key, wall, colour, random)
        if walls["east_2"]["blessing"] == "purple" and not any(ring_problems(data)):
            return


def _draw_wall(key: str, wall: dict[str, Any], colour: str, random: Random) -> None:
    """Two walls are partly known. The one by the Horse Gate can hold rubble that costs 5."""
    wall.update(blessing=colour, rubble=random.randint(2 if key == "east_2" else 1, 3))
    if key != "east_1":
        cubes = random.randint(2, 4)
        wood = random.randint(0, cubes // 2)
        banners = wall["banners"] if key == "east_2" else random.randint(3, 5)
        wall.update(banners=banners, wood=wood, stone=cubes - wood)


def _draw_tiles(data: Data, random: Random) -> None:
    """Guards with less room are cheaper. All Labourers cost alike, and so do all Traders."""
    resources = ["cinders", "wood", "stone", "gold"]
    alike = {
        kind: _goods_worth(random, resources, random.randint(5, 8))
        for kind in ("labourers", "traders")
    }
    for key, tile in data["tiles"].items():
        kind = tile["type"]
        cost = alike.get(kind) or _goods_worth(random, resources, random.randint(5, 8))
        if kind == "guards":
            cost = tile["cost"] if f"{key}.cost" in _KNOWN else {"silver": random.randint(5, 8)}
            tile.update(storage=cost["silver"] - 1, starts_with=_items(random, resources, 2))
        if f"{key}.cost" not in _KNOWN:
            tile["cost"] = dict(cost)
        if kind == "farmers":
            tile["prep_bonus"] = {"food": random.randint(1, 2)}
        if kind in ("farmers", "labourers") and f"{key}.flip_reward" not in _KNOWN:
            tile["flip_reward"] = _items(random, _ITEMS, 1)


def _draw_tile_spaces(data: Data, random: Random) -> None:
    spaces = data["tile_spaces"]
    traders = random.sample([{"silver": 3}, {"silver": 4}, {"food": 2}, {"basic": 2}], 2)
    labourers = [
        _one_of(random, [{"basic": 3}, {"basic": 2, "silver": 2}]),
        _one_of(random, [{"gold": 1, "silver": 2}, {"gold": 1, "basic": 1}]),
    ]
    for key, space in spaces.items():
        kind, number = data["tiles"][space["tile"]]["type"], int(key.rpartition("_")[2]) - 1
        if kind == "farmers":
            space["front"] = _one_of(random, [{"food": 2}, {"food": 2, "silver": 1}])
            if key != "farmers_2_1":
                space["back"] = _one_of(random, [{"food": 3}, {"food": 2, "silver": 2}])
        elif kind == "labourers":
            space["back"] = dict(labourers[number])
        elif kind == "traders" and space["front"]:
            space.update(front=dict(traders[number]), back=dict(traders[number]))
        elif kind == "elders" and space["front"] and key != "elders_1_2":
            banner = f"{random.choice(Colour.words())}_banner"
            extra = _items(random, ["cinders", "food", "silver"], 1)
            space.update(front={banner: 2}, back={banner: random.randint(2, 3), **extra})
