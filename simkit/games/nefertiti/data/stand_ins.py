"""Draws another set of stand-ins: gift values, characters, conditions and the stalls' layouts."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from simkit.kernel import Data, Problem, draw_until_valid

from .playable import squares_of
from .stand_in_limits import (
    CHARACTER_CARDS,
    DEAR_BID,
    HIGHEST_BID,
    ONE_HOLDER_RANGES,
    character_problems,
    gift_problems,
    stall_problems,
)

_LOCATED = ("gizeh_right", "abou_simbel_left")
_TARGETS = {
    "consecutive": [3],
    "chain": [4],
    "diagonal": [3],
    "dice": [0],
    "servants": [4, 5],
    "odd_bids": [2, 3],
}
# A square grid stood on its corner, whose every diagonal is three squares long.
_DIAMOND = [(1 + down + across, 3 - down + across) for down in range(3) for across in range(3)]


def draw_stand_ins(data: Data, random: Random) -> None:
    draw_until_valid(partial(_draw_gifts, data, random))
    data["characters"]["treasurer"]["amount"] = random.choice([50, 75, 100])
    draw_until_valid(partial(_draw_characters, data, random))
    _draw_sides(data, data["markets"]["abou_simbel"], random)
    unlocated = [key for key in data["stalls"] if key not in _LOCATED]
    for key, condition in zip(unlocated, random.sample(list(_TARGETS), len(_TARGETS)), strict=True):
        data["stalls"][key]["condition"] = condition
    for key in data["stalls"]:
        draw_until_valid(partial(_draw_stall, data, key, random))


def _draw_gifts(data: Data, random: Random) -> Iterator[Problem]:
    """A type that the printed game lacks keeps its values."""
    for key, gift in data["gifts"].items():
        if key in ONE_HOLDER_RANGES:
            first = random.randint(*ONE_HOLDER_RANGES[key])
            last = (first + random.randint(0, 1)) // 2
            second = (first + last + random.randint(0, 1)) // 2
            gift.update(one_holder=first, two_holders=second, more_holders=last)
    return gift_problems(data)


def _draw_characters(data: Data, random: Random) -> Iterator[Problem]:
    characters = data["characters"]
    for key, character in characters.items():
        character["copies"] = 2 if key == "scribe_2" else 1
    while sum(character["copies"] for character in characters.values()) < CHARACTER_CARDS:
        random.choice(list(characters.values()))["copies"] += 1
    return character_problems(data)


def _draw_sides(data: Data, market: dict[str, Any], random: Random) -> None:
    stalls = random.sample([market["left"], market["right"]], 2)
    for side, key in zip(("left", "right"), stalls, strict=True):
        market[side], data["stalls"][key]["name"] = key, f"{market['name']} {side}"


def _draw_stall(data: Data, key: str, random: Random) -> Iterator[Problem]:
    stall = data["stalls"][key]
    if key not in _LOCATED:
        stall["target"] = random.choice(_TARGETS[stall["condition"]])
        stall["or_servants"] = random.choice([0, 5]) if stall["condition"] == "odd_bids" else 0
    for old in squares_of(data, key):
        del data["squares"][old]
    for number, square in enumerate(_squares(stall["condition"], random), start=1):
        data["squares"][f"{key}_{number}"] = {"stall": key, **square}
    return stall_problems(data, key)


def _squares(condition: str, random: Random) -> list[dict[str, Any]]:
    size = random.randint(8, 11)
    width = size if condition == "consecutive" else random.randint(3, 5)
    grid = [(1 + place // width, 1 + place % width) for place in range(size)]
    cells = _DIAMOND if condition == "diagonal" else grid
    bids = random.sample(range(HIGHEST_BID + 1), len(cells))
    rising = sorted(bids)
    coins = random.sample(rising[:4], random.randint(1, 3))
    symbols = dict.fromkeys(random.sample(rising[2:-2], random.randint(0, 2)), "single")
    if random.random() < 0.75:
        symbols[random.choice([bid for bid in bids if bid >= DEAR_BID] or rising[-1:])] = "extra"
    return [
        {
            "row": row,
            "column": column,
            "bid": bid,
            "coin": bid in coins,
            "symbol": symbols.get(bid, "plain"),
        }
        for (row, column), bid in zip(cells, bids, strict=True)
    ]
