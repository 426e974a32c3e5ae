"""Draws another set of stand-ins: cards, boards, the city, the river, the palace and buildings."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import cycle, islice, pairwise
from random import Random
from typing import Any

from simkit.kernel import Data, shuffled

from ..rules.components import LEVELS, QUADRANTS
from ..rules.vocabulary import Good, Icon, Kind, Line, Scored
from .stand_in_limits import SKILLS, USUAL_NEEDS, difficulty

Amounts = dict[str, int]

_NAMED_GOOD = "named good"
_SMALL = [
    *({word: 1} for word in ("wilds", "steps", "favour", "good", "boat_moves", _NAMED_GOOD)),
    *({word: 2} for word in ("coins", "favour")),
]
_MEDIUM = [
    *({word: 2} for word in ("favour", "boat_moves", "steps")),
    *({"coins": 3}, {"wilds": 1, "coins": 1}, {"good": 1, "coins": 1}, {"wilds": 1, "favour": 1}),
    *({_NAMED_GOOD: 1, "favour": 1}, {"steps": 1, "coins": 2}, {"boat_moves": 1, _NAMED_GOOD: 1}),
]
_LARGE = [
    *({"tile": 1}, {"building": 1, "coins": 1}, {"good": 2}, {"boat_moves": 3}),
    *({"wilds": 1, "favour": 2}, {"wilds": 1, "good": 1}),
    *({"favour": 2, "coins": 2}, {"trade": 1, "coins": 2}),
]
_EFFECTS = {1: _SMALL, 2: _SMALL + _MEDIUM, 3: _MEDIUM, 4: _LARGE}
_COLLECTED = [Scored(line).word for line in Line]
_DAY_NEEDS = [
    *({word: amount} for word in _COLLECTED for amount in (1, 2)),
    *({icon: 2} for icon in Icon.words()),
    *({"port_boats": 1}, {"favour": 1}, {"favour": 2}, {"coins": 3}, {"coins": 4}, {"goods": 2}),
]
_NIGHT_NEEDS = [
    *({word: amount} for word in _COLLECTED for amount in (2, 3, 4)),
    *({icon: 3} for icon in Icon.words()),
    *({first: 2, second: 2} for first, second in pairwise(_COLLECTED)),
    *({"port_boats": 2}, {"port_boats": 3}, {"river_boats": 4}, {"favour": 3}, {"favour": 4}),
    *({"coins": 5}, {"coins": 7}, {"goods": 3}, {"goods": 5}),
]
_BOAT_SHARE = 0.44
_RING = 6
"""The slots of a quadrant."""
_PORT_VALUES = [[3, 2, 1], [3, 2, 1, 1], [3, 3, 2, 1], [3, 3, 2], [2, 1, 1]]
_SITE_MARKS = [[2, 2, 3, 4], [2, 2, 3, 3], [2, 2, 2, 4]]
_COLUMN_SPOTS = [[1, 2, 3], [2, 2, 2], [1, 2, 2], [1, 3, 2]]


def draw_stand_ins(data: Data, random: Random) -> None:
    data["goods"] = random.randint(3, 5)
    _draw_cards(data, random, random.choice([12, 14, 15, 16, 18]))
    _draw_starting_cards(data, random)
    _draw_boards(data, random)
    _draw_city(data, random)
    _draw_tiles(data, random)
    _draw_river(data, random)
    _draw_ports(data, random)
    _draw_palace(data, random)
    _draw_buildings(data, random)
    _draw_library(data, random)
    _draw_favour(data, random)


def _evenly(random: Random, items: Iterable[Any]) -> Iterator[Any]:
    """Each in a random order, again and again."""
    return cycle(shuffled(random, items))


def _goods(data: Data) -> tuple[str, ...]:
    return Good.words()[: data["goods"]]


def _rewards(data: Data, random: Random, options: list[Amounts]) -> Iterator[Amounts]:
    goods = _evenly(random, _goods(data))
    for option in _evenly(random, options):
        yield {next(goods) if word == _NAMED_GOOD else word: n for word, n in option.items()}


def _counted(words: Iterable[str], order: Iterable[str]) -> Amounts:
    counts = Counter(words)
    return {word: counts[word] for word in order if counts[word]}


def _icon_sets(random: Random, cards: int, skills: Iterator[str]) -> Iterator[Amounts]:
    sizes = shuffled(random, islice(cycle([2, 3, 2, 2, 3, 1, 3]), cards))
    pool = shuffled(random, islice(skills, sum(sizes) - round(cards * _BOAT_SHARE)))
    boats = set(random.sample(range(cards), round(cards * _BOAT_SHARE)))
    for card, size in enumerate(sizes):
        first = "boat" if card in boats else pool.pop()
        yield _counted([first, *(pool.pop() for _ in range(size - 1))], Icon.words())


def _draw_cards(data: Data, random: Random, each: int) -> None:
    """So many for each player. The first day card and the first night card are partly known."""
    known_day, known_night = data["day_cards"]["day_1"], data["night_cards"]["night_1"]
    marks = [2] * 2 * each + [3] * each + [4] * each
    skills = cycle(["brick", *SKILLS[::-1] * 3])
    icons = [one for size in (2 * each, each, each) for one in _icon_sets(random, size, skills)]
    day_needs, night_needs = _evenly(random, _DAY_NEEDS), _evenly(random, _NIGHT_NEEDS)
    rewards = [_rewards(data, random, options) for options in (_SMALL, _MEDIUM, _MEDIUM + _LARGE)]
    data["day_cards"], data["night_cards"] = {}, {}
    for place, (players, shown) in enumerate(zip(marks, icons, strict=True)):
        number, card = place // 2 + 1, {"icons": shown, "players": players, "copies": 1}
        if place % 2:
            needs = dict(next(night_needs)) if number > 1 else known_night["needs"]
            points = min(max(difficulty(needs) + random.choice([-1, 0, 0, 1]), 3), 10)
            data["night_cards"][f"night_{number}"] = card | {"needs": needs, "points": points}
        else:
            needs = dict(next(day_needs)) if number > 1 else known_day["needs"]
            size = min(max(difficulty(needs) - 2, 0), 2)
            reward = next(rewards[size]) if number > 1 else known_day["reward"]
            data["day_cards"][f"day_{number}"] = card | {"needs": needs, "reward": reward}


def _draw_starting_cards(data: Data, random: Random) -> None:
    """Every hand has each icon once and one more skill, and the same three rewards."""
    extras = _evenly(random, SKILLS)
    for hand in data["boards"]:
        icons = shuffled(random, [*Icon.words(), next(extras)])
        rewards = [{"steps": 1}, {"coins": 2}, {random.choice(_goods(data)): 1}]
        for number, (start, stop) in enumerate(pairwise([0, 2, 4, 7]), start=1):
            card = data["starting_cards"][f"{hand}{number}"]
            card["icons"] = _counted(icons[start:stop], Icon.words())
            card["reward"] = rewards.pop(random.randrange(len(rewards)))


def _draw_boards(data: Data, random: Random) -> None:
    """The boards share their values, and differ in the order of their lines and their rewards."""
    shared = dict(USUAL_NEEDS)
    harder = random.choice(["patients", "books", "houses", "architects"])
    shared[harder] = [1, 2, *shared[harder][2:]]
    shared["artifact_points"] = sorted(random.randint(low, low + 2) for low in (1, 1, 3, 5, 6))
    shared["boats"] = sorted(random.randint(1, 5) for _ in range(4))
    columns = sorted(random.sample(range(1, 6), random.randint(2, 5)))
    rewards = list(islice(_rewards(data, random, _SMALL), 3 * len(columns)))
    data["board_rewards"] = {}
    for key, board in data["boards"].items():
        board.update({line: list(values) for line, values in shared.items()})
        gaps = pairwise(shuffled(random, Kind.words()))
        places = [(above, below, column) for above, below in gaps for column in columns]
        for number, reward in enumerate(shuffled(random, rewards), start=1):
            above, below, column = places[number - 1]
            data["board_rewards"][f"{key}_{number}"] = {
                **{"board": key, "above": above, "above_space": column},
                **{"below": below, "below_space": column, "reward": dict(reward)},
            }


def _draw_city(data: Data, random: Random) -> None:
    """The slots lie in a ring. Each location is connected to slots near it."""
    locations = data["locations"]
    ring = [key for key, location in locations.items() if location["ground"] == "slot"]
    links: dict[str, set[int]] = {key: set() for key in locations}
    for place, key in enumerate(ring):
        for distance, chance in ((1, 0.7), (2, 0.3)):
            other = (place + distance) % len(ring)
            if random.random() < chance or not links[key]:
                links[key].add(other)
                links[ring[other]].add(place)
    for key, location in locations.items():
        if location["ground"] != "slot":
            middle = (location["quadrant"] - 1) * _RING + random.randrange(1, _RING - 1)
            links[key] = set(random.sample(range(middle - 1, middle + 2), random.randint(1, 3)))
        location["connected"] = [ring[place] for place in sorted(links[key])]
    marks = shuffled(random, [_SITE_MARKS[0], *_SITE_MARKS[:2], random.choice(_SITE_MARKS)])
    for quadrant in range(1, QUADRANTS + 1):
        sites = [key for key in locations if key.startswith(f"site_{quadrant}")]
        for key, players in zip(sites, shuffled(random, marks[quadrant - 1]), strict=True):
            locations[key]["players"] = players


def _draw_tiles(data: Data, random: Random) -> None:
    artifacts = [key for key, tile in data["tiles"].items() if tile["kind"] == "artifact"]
    faces: dict[str, dict[str, dict[str, Any]]] = {
        "artifact": {key: {} for key in artifacts[: random.randint(5, 6)]},
        "patient": {f"{good}_patient": {"gives": {good: 1}} for good in _goods(data)},
        "student": {f"{icon}_student": {"icons": {icon: 1}} for icon in Icon.words()},
        "book": {"book": {}},
    }
    sizes, data["tiles"] = [6, random.randint(5, 8), random.randint(5, 8)], {}
    for kind, rows in faces.items():
        keys = _evenly(random, rows)
        sets = [Counter(islice(keys, size)) for size in sizes]
        for key, face in rows.items():
            copies = [tile_set[key] for tile_set in sets]
            data["tiles"][key] = {"kind": kind, "gives": {}, "icons": {}, "copies": copies} | face


def _draw_river(data: Data, random: Random) -> None:
    river: dict[str, dict[str, Any]] = {}

    def stretch(name: str, after: str, length: int) -> str:
        for number in range(1, length + 1):
            river[f"{name}_{number}"], after = {"after": after, "gives": {}}, f"{name}_{number}"
        return after

    ports = iter(data["ports"].values())
    for arm in ("left", "right"):
        fork = stretch(arm, "none", random.randint(2, 3))
        for branch in ("near", "far"):
            length = random.randint(1, 2) if branch == "near" else random.randint(2, 3)
            next(ports)["after"] = stretch(f"{arm}_{branch}", fork, length)
    goods = _evenly(random, _goods(data))
    for key in random.sample(list(river), len(river) // 2):
        river[key]["gives"] = {next(goods): 1}
    data["river"] = river


def _draw_ports(data: Data, random: Random) -> None:
    """Each port's slot worth 2 is known, but not how many are worth more or less."""
    known = {
        slot["port"]: (key, slot) for key, slot in data["port_slots"].items() if slot["neutral"]
    }
    rewards = _evenly(random, [{"wilds": 1}, {"favour": 1}, {"favour": 2}])
    data["port_slots"] = {}
    for port in data["ports"]:
        letters = iter("acde")
        for points in random.choice(_PORT_VALUES):
            reward = dict(next(rewards)) if points == 1 else {}
            slot = {"port": port, "points": points, "reward": reward, "neutral": False}
            key, slot = known[port] if points == 2 else (f"{port}_{next(letters)}", slot)
            data["port_slots"][key] = slot


def _spots(random: Random) -> list[tuple[int, int]]:
    """For one side of the palace, the column and value of each piece's spot."""
    columns = zip(shuffled(random, range(1, 5)), _COLUMN_SPOTS, strict=True)
    spots = shuffled(random, [(column, spot) for column, values in columns for spot in values])
    spots += [(column, random.randint(1, 2)) for column in random.sample(range(1, 5), 2)]
    return [*spots, spots[-2]]


def _draw_palace(data: Data, random: Random) -> None:
    """The first foundation's cost and the first space's reward are known."""
    goods, sides = _goods(data), zip(_spots(random), _spots(random), strict=True)
    for (key, piece), (small, large) in zip(data["pieces"].items(), sides, strict=True):
        piece["columns"], piece["spots"] = [small[0], large[0]], [small[1], large[1]]
        size = min(max(large[1] + random.choice([-1, 0, 0, 1]), 1), 3)
        if piece["points"]:
            piece["points"], size = random.randint(4, 10), random.randint(3, 4)
        if key != "foundation_1":
            piece["cost"] = _counted(random.choices(goods, k=size), goods)
    rewards = _rewards(data, random, _SMALL)
    for space in list(data["palace_spaces"].values())[1:]:
        space["reward"] = next(rewards)


def _draw_buildings(data: Data, random: Random) -> None:
    """The Stables' cost and the Architects' Guild's scoring are known."""
    effects = {level: _rewards(data, random, options) for level, options in _EFFECTS.items()}
    counts = _evenly(random, (word for word in Scored.words() if word != "architects"))
    for key, building in data["buildings"].items():
        level = building["level"]
        if key != "stables":
            building["cost"] = max(level + random.choice([-1, 0, 0, 1]), 1)
        if level < LEVELS:
            building["effect"] = next(effects[level])
        elif key != "architects_guild":
            building["counts"], building["each"] = next(counts), random.randint(2, 3)


def _draw_library(data: Data, random: Random) -> None:
    """The skill tiles and the extra actions are known, but not how many spaces offer them."""
    library, rewards = data["library"], _rewards(data, random, _MEDIUM)
    known = {"skill_tile", "tile", "building", "cheap_tile", "cheap_building"}
    for row in library.values():
        if known.isdisjoint(row["reward"]):
            row["reward"] = next(rewards)
    for first, second, most in (
        ("three_skill", "three_favour", 4),
        ("four_tile", "four_building", 3),
        ("five_tile", "five_building", 3),
    ):
        library[first]["spaces"] = spaces = random.randint(1, most)
        library[second]["spaces"] = max(4 - spaces, 1)
    for tile, skill in zip(data["skill_tiles"].values(), shuffled(random, SKILLS), strict=False):
        tile["icon"] = skill


def _draw_favour(data: Data, random: Random) -> None:
    """The bottom space is known, and so is the start."""
    losses, gains = sorted(random.sample(range(-7, 0), 3)), sorted(random.sample(range(1, 7), 4))
    spaces = list(data["favour_track"].values())
    for space, points in zip(spaces[1:], [*losses, 0, *gains], strict=True):
        space["points"] = points
