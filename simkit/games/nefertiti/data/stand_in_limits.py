"""What is known of the printed components, which any stand-in set keeps to (G-18 to G-21)."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from math import comb
from typing import Any

from simkit.kernel import Data, Problem

from ..rules.components import PATTERN_STEPS, Condition, Power
from .playable import squares_of

ONE_HOLDER_RANGES = {
    "gold": (14, 14),
    "necklace": (12, 14),
    "statuette": (10, 12),
    "mirror": (10, 12),
    "chair": (8, 10),
    "harp": (8, 10),
    "senet": (6, 8),
}
CHARACTER_CARDS = 13
MOST_COPIES = 4
HIGHEST_BID = 12
CHEAP_BID = 2
DEAR_BID = 8
LOW_BID = 4

Square = dict[str, Any]


def check_stand_ins(data: Data) -> Iterator[Problem]:
    yield from gift_problems(data)
    yield from character_problems(data)
    conditions = Counter(stall["condition"] for stall in data["stalls"].values())
    for key, stall in data["stalls"].items():
        if conditions[stall["condition"]] > 1:
            yield Problem(f"stalls.{key}", "each stall has a condition of its own (G-20)")
        yield from stall_problems(data, key)


def gift_problems(data: Data) -> Iterator[Problem]:
    gifts = data["gifts"]
    for key, gift in gifts.items():
        first, second, last = gift["one_holder"], gift["two_holders"], gift["more_holders"]
        low, high = ONE_HOLDER_RANGES.get(key, (first, first))
        if not low <= first <= high:
            yield Problem(f"gifts.{key}", f"one holder scores {low} to {high} (G-18)")
        if not first > second > last or abs(2 * last - first) > 1:
            yield Problem(f"gifts.{key}", "values fall, to about half of the first (G-18)")
    if "gold" in gifts and gifts["gold"]["two_holders"] not in (10, 11):
        yield Problem("gifts.gold", "two holders score 10 or 11 (G-18)")
    counts: Counter[str] = Counter()
    for card in data["cards"].values():
        counts[card["gift"]] += card["copies"] * card["counts_as"]
    for rarer, commoner in combinations(sorted(counts, key=counts.__getitem__), 2):
        worth_less = gifts[rarer]["one_holder"] <= gifts[commoner]["one_holder"]
        if counts[rarer] < counts[commoner] and worth_less:
            yield Problem(f"gifts.{rarer}", f"it is rarer than {commoner}, so worth more (G-18)")


def character_problems(data: Data) -> Iterator[Problem]:
    copies: Counter[str] = Counter()
    scribes: Counter[int] = Counter()
    for character in data["characters"].values():
        copies[character["power"]] += character["copies"]
        if character["power"] == Power.SCRIBE.word:
            scribes[character["amount"]] += character["copies"]
    if copies.total() != CHARACTER_CARDS or len(+copies) != len(Power):
        yield Problem("characters", "there are 13 cards in 7 kinds (G-21)")
    if not scribes >= Counter({3: 1, 2: 2}):
        yield Problem("characters", "the Scribes include +3, +2 and +2 (G-21)")
    for key, character in data["characters"].items():
        if copies[character["power"]] > MOST_COPIES:
            yield Problem(f"characters.{key}", "no kind has more than 4 copies (G-21)")


def stall_problems(data: Data, key: str) -> Iterator[Problem]:
    squares = list(squares_of(data, key).values())
    bids = sorted(square["bid"] for square in squares)
    coins = [square["bid"] for square in squares if square["coin"]]
    extras = [square["bid"] for square in squares if square["symbol"] == "extra"]
    singles = sum(square["symbol"] == "single" for square in squares)
    demands = {
        "8 to 11 squares": 8 <= len(squares) <= 11,
        "different bids from 0 to 12": len(set(bids)) == len(bids) and bids[-1] <= HIGHEST_BID,
        "a bid of 2 or less and one of 8 or more": bids[0] <= CHEAP_BID and bids[-1] >= DEAR_BID,
        "1 to 3 coin squares": 1 <= len(coins) <= 3,
        "most coins on low bids": 2 * sum(bid <= LOW_BID for bid in coins) > len(coins),
        "two Single Card squares at most": singles <= 2,
        "one Extra Card at most, on a high bid": len(extras) <= 1
        and all(bid >= DEAR_BID for bid in extras),
    }
    for demand, met in demands.items():
        if not met:
            yield Problem(f"stalls.{key}", f"a stall has {demand} (G-19)")
    if demands["8 to 11 squares"] and usual_closing_chance(data["stalls"][key], squares) < 0.5:
        yield Problem(f"stalls.{key}", "a stall usually closes at 3 to 5 servants (G-20)")


def usual_closing_chance(stall: dict[str, Any], squares: list[Square]) -> float:
    """The chance of closing at 3 to 5 servants, when three players place in turn at random."""
    still_open: dict[tuple[int, ...], float] = {(): 1.0}
    totals = []
    for servants in range(1, 6):
        still_open = {
            places: _stays_open(stall, [squares[place] for place in places])
            * sum(still_open[before] for before in combinations(places, servants - 1))
            / servants
            for places in combinations(range(len(squares)), servants)
        }
        totals.append(sum(still_open.values()) / comb(len(squares), servants))
    return totals[1] - totals[4]


def _stays_open(stall: dict[str, Any], filled: list[Square]) -> float:
    if 0 < stall["or_servants"] <= len(filled):
        return 0
    bids = [square["bid"] for square in filled]
    condition = Condition[stall["condition"].upper()]
    if condition == Condition.DICE:
        return 1 - sum(max(6 - abs(bid - 7), 0) for bid in set(bids)) / 36
    counted = {
        Condition.TOTAL: sum(bids),
        Condition.COLOURS: min(len(bids), 3),
        Condition.SERVANTS: len(bids),
        Condition.ODD_BIDS: sum(bid % 2 for bid in bids),
    }
    if condition in counted:
        return float(counted[condition] < stall["target"])
    cells = {(square["row"], square["column"]) for square in filled}
    longest = max(_largest_group(cells, steps) for steps in PATTERN_STEPS[condition])
    return float(longest < stall["target"])


def _largest_group(cells: set[tuple[int, int]], steps: set[tuple[int, int]]) -> int:
    largest, unseen = 0, set(cells)
    while unseen:
        group = [unseen.pop()]
        for row, column in group:
            found = unseen & {(row + down, column + across) for down, across in steps}
            unseen -= found
            group += found
        largest = max(largest, len(group))
    return largest
