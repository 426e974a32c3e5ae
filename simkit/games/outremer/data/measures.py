"""Measures of the data: a card's level and rough worth, and the map's distances."""

from collections.abc import Mapping
from typing import TypeVar

from simkit.kernel import Data

T = TypeVar("T")

WORTH = {
    **dict.fromkeys(("coins", "steps", "strength", "rout", "restore", "recruit"), 10),
    **dict.fromkeys(("destroy", "reinforce"), 11),
    **dict.fromkeys(("upgrade", "move_bishop", "rescript", "spy"), 15),
    **dict.fromkeys(("coins_per_holy_land", "strength_per_holy_land", "train_bishop"), 20),
    **dict.fromkeys(("build", "pray", "muster", "march", "influence_per_holy_land"), 40),
    **{"influence": 20, "bishop_action": 25, "discard_spy": 10, "move_in": 8, "discard_tactic": 3},
    **{"lose_coins": -10, "lose_units": -10, "lose_level": -15, "lose_bishop": -30},
}
"""A rough worth for each effect, in tenths of a good. No rule depends on it."""

SHIFTS = {"strength": 10, "destroy": 10, "rout": 10, "reinforce": 10, "strength_per_holy_land": 20}
"""Roughly how far each effect moves a battle's marker, in tenths."""
CHANCES = {
    **{"build": 0.4, "pray": 0.55, "muster": 0.5, "march": 0.5, "upgrade": 0.3, "construct": 0.4},
    **{"gain_bishop": 0.4, "buy_tactic": 0.25, "win_battle": 0.35, "attack": 0.45},
    **{"defend": 0.1, "raided": 0.3},
}
"""A guess at how likely one player is to do each deed in a round."""


def worth(amounts: Mapping[str, int]) -> int:
    return sum(WORTH[word] * amount for word, amount in amounts.items())


def level(cost: Mapping[str, int]) -> int:
    return sum(cost.values())


def neighbours(data: Data) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {key: set() for key in data["cities"]}
    for key, city in data["cities"].items():
        for other in city["roads"]:
            found[key].add(other)
            found[other].add(key)
    return found


def distances_from(start: T, adjacent: Mapping[T, set[T]]) -> dict[T, int]:
    """To each city that can be reached."""
    distances, reached = {start: 0}, [start]
    for city in reached:
        for other in adjacent[city] - distances.keys():
            distances[other] = distances[city] + 1
            reached.append(other)
    return distances
