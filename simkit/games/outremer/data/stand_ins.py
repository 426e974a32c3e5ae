"""Draws another set of stand-ins: the map, the starts, both tracks and every deck."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import dist
from random import Random
from typing import Any

from simkit.kernel import Data, Problem, draw_until_valid

from ..rules.vocabulary import Boost, Good, Order, Symbol, Tally
from .measures import WORTH, distances_from, level, neighbours, worth
from .stand_in_limits import (
    BUILDING_WORTHS,
    HALF_WORTHS,
    RESCRIPT_WORTHS,
    SARACEN_WORTHS,
    map_problems,
    track_problems,
)

Row = dict[str, Any]

_KNOWN_GOODS = ("edessa", "tripoli", "tortosa", "damascus")
_KNOWN_CARDS = ("leper_house", "deacon", "writ_of_exile", "master_of_arms", "constable")
_PEACEFUL = (
    *("coins", "influence", "steps", "restore", "recruit", "upgrade", "bishop_action"),
    *("train_bishop", "move_bishop", "spy", "coins_per_holy_land"),
)
_BEFORE_SPENDING = tuple(word for word in _PEACEFUL if word != "restore")
"""In the event phase every good is ready."""
_FIGHTING = ("strength", "destroy", "rout", "move_in", "reinforce")
_BY_DEED = {
    **dict.fromkeys(Order.words(), (*_PEACEFUL, "rescript", *Order.words())),
    **dict.fromkeys(("upgrade", "construct", "gain_bishop", "buy_tactic", "win_battle"), _PEACEFUL),
    **{"attack": _FIGHTING, "defend": _FIGHTING, "raided": ("strength", "coins")},
}
_BY_MOMENT = {
    "order": (*_PEACEFUL, *Order.words(), "influence_per_holy_land", "discard_spy"),
    "battle": (*_FIGHTING, "strength_per_holy_land"),
    "raid": ("strength", "strength_per_holy_land"),
}
_LOSSES = (
    *({"lose_bishop": 1}, {"lose_units": 1}, {"lose_coins": 1}),
    *({"lose_coins": 2}, {"lose_level": 1}),
)
_TYPICAL = {
    **dict.fromkeys((*Good.words(), "central_cities"), 1),
    **dict.fromkeys(("kinds_of_goods", "buildings", "bought_tactics", "rescripts"), 2),
    **{"active_spies": 2, "cities": 3, "holy_lands": 3, "city_levels": 4, "bishops": 4},
    **{"units": 10, "coins": 8, "sainthood": 12},
}
"""A guess at what each tally comes to late in a game."""


def draw_stand_ins(data: Data, random: Random) -> None:
    draw_until_valid(lambda: _draw_map(data, random))
    _draw_states(data, random)
    draw_until_valid(lambda: _draw_tracks(data, random))
    _draw_events(data, random)
    _draw_buildings(data, random)
    _draw_tactics(data, random)
    _draw_intrigue(data, random)
    _draw_influence(data, random)


def _invented(data: Data, table: str) -> list[Row]:
    return [row for key, row in data[table].items() if key not in _KNOWN_CARDS]


def _shuffle_column(rows: Sequence[Row], column: str, random: Random) -> None:
    values = [row[column] for row in rows]
    for row, value in zip(rows, random.sample(values, len(values)), strict=True):
        row[column] = value


def _draw_map(data: Data, random: Random) -> Iterable[Problem]:
    """Cities stay where they are drawn, and roads join near ones."""
    cities = data["cities"]
    capitals = {state["capital"] for state in data["states"].values()}
    _shuffle_column([cities[key] for key in cities if key not in _KNOWN_GOODS], "good", random)
    others = [key for key in cities if key not in capitals]
    central = random.sample(others, min(5, len(others)))
    for key, city in cities.items():
        city["roads"], city["second_good"] = [], key in capitals or random.random() < 0.4
        if key not in capitals:
            city["central"], city["saracens"] = key in central, 1 + (key in central)
    at = {key: (city["x"], city["y"]) for key, city in cities.items()}
    pairs = [pair for pair in combinations(cities, 2) if not capitals.issuperset(pair)]
    pairs.sort(key=lambda pair: dist(at[pair[0]], at[pair[1]]) * random.uniform(1, 2.2))
    for one, other in pairs[: round(len(cities) * random.uniform(1.6, 2.0))]:
        cities[one]["roads"].append(other)
    return _map_faults(data)


def _map_faults(data: Data) -> Iterable[Problem]:
    adjacent = neighbours(data)
    if len(distances_from(next(iter(adjacent)), adjacent)) < len(adjacent):
        yield Problem("cities", "the map is disconnected")
    for key, state in data["states"].items():
        if len(adjacent[state["capital"]]) < 3:
            yield Problem(f"states.{key}.capital", "a capital has 3 neighbours or more")
    yield from map_problems(data)


def _draw_states(data: Data, random: Random) -> None:
    others = [state for key, state in data["states"].items() if key != "jerusalem"]
    _shuffle_column(others, "sainthood", random)
    for state in others:
        state["units"] = random.randint(3, 5)
    for state in data["states"].values():
        state["coins"] = random.randint(2, 6)
    data["units"], data["bishops"] = (
        random.randint(15, 25),
        [random.randint(4, 6), random.randint(2, 4)],
    )
    first = random.randint(1, 3)
    data["dials"].update(coins=[first, first + 1, first + 2], cost=[1, random.randint(1, 3)])


def _draw_tracks(data: Data, random: Random) -> Iterable[Problem]:
    length = random.randint(16, 26)
    bishops, rescripts = round(length * random.uniform(0.3, 0.4)), random.randint(2, 4)
    spaces = random.sample(range(5, length + 1), bishops + rescripts)
    data["sainthood"].update(
        length=length,
        bishop_spaces=sorted(spaces[:bishops]),
        rescript_spaces=sorted(spaces[bishops:]),
    )
    track = random.choices(("nothing", "strength"), k=random.randint(5, 6))
    two, three = sorted(random.sample(range(1, 4), 2))
    track[two], track[three] = Symbol.SEND_TWO.word, Symbol.SEND_THREE.word
    tokens = {good: random.randint(1, 3) for good in Good.words()}
    data["saracens"].update(track=track, tokens=tokens)
    return track_problems(data)


def _reward(words: Sequence[str], limits: tuple[int, int], random: Random) -> dict[str, int]:
    """One or two of these effects, worth between the limits."""
    cheap = [word for word in words if WORTH[word] <= limits[1]]
    while True:
        chosen = random.sample(cheap, min(random.randint(1, 2), len(cheap)))
        reward = {word: random.randint(1, min(limits[1] // WORTH[word], 5)) for word in chosen}
        if limits[0] <= worth(reward) <= limits[1]:
            return reward


def _peaceful(trigger: str) -> Sequence[str]:
    return _BEFORE_SPENDING if trigger == "raided" else _PEACEFUL


def _draw_events(data: Data, random: Random) -> None:
    for index, event in enumerate(data["events"].values()):
        if event["at_once"]:
            event["at_once"] = _reward((*_BEFORE_SPENDING, "rescript"), (10, 20), random)
        else:
            event["all_round"] = dict.fromkeys(
                random.sample(Boost.words(), random.randint(1, 2)), 1
            )
        event["narrow"] = dict(random.choice(_LOSSES) if index else _LOSSES[0])
        event["narrow_up_to"] = random.choice((2, 3, 3, 4)) if index else 3
        event["wide"] = dict(random.choice(({}, {}, {"coins": 1}, {"influence": 1})))


def _draw_buildings(data: Data, random: Random) -> None:
    for card in _invented(data, "buildings"):
        card["trigger"] = random.choice([*_BY_DEED, *Order.words()])
        card["by_rival"] = random.random() < 0.15
        words = _peaceful(card["trigger"]) if card["by_rival"] else _BY_DEED[card["trigger"]]
        card["reward"] = _reward(words, BUILDING_WORTHS[level(card["cost"])], random)


def _draw_tactics(data: Data, random: Random) -> None:
    for table in ("starting_tactics", "tactics", "saracen_tactics"):
        for card in data[table].values():
            is_saracen = table == "saracen_tactics"
            low, high = SARACEN_WORTHS if is_saracen else HALF_WORTHS[level(card.get("cost", {}))]
            words = _FIGHTING if is_saracen else _BY_MOMENT["battle"]
            card["upper"] = card["lower"] = _reward(words, (low, high - 1), random)
            while card["lower"] == card["upper"]:
                card["lower"] = _reward(words, (low, high - 1), random)
            for half in ("upper_hourglass", "lower_hourglass"):
                card[half] = {"discard_tactic": 1} if random.random() < 0.12 else {}


def _draw_intrigue(data: Data, random: Random) -> None:
    for card in _invented(data, "spies"):
        card["trigger"] = random.choice([*_BY_DEED, *Order.words()])
        card["reward"] = _reward((*_peaceful(card["trigger"]), "rescript"), (10, 20), random)
    _shuffle_column(list(data["rescripts"].values()), "good", random)
    for card in _invented(data, "rescripts"):
        card["moment"] = random.choices(list(_BY_MOMENT), (6, 2, 1))[0]
        card["reward"] = _reward(_BY_MOMENT[card["moment"]], RESCRIPT_WORTHS[card["level"]], random)


def _rate(counts: str, aim: float) -> tuple[int, int]:
    """How many make a payment, and of how much, for a typical holding to give about `aim`."""
    each = aim / _TYPICAL[counts]
    return (1, min(round(each), 3)) if each >= 1 else (round(1 / each), 1)


def _draw_influence(data: Data, random: Random) -> None:
    starters = [data["governors"][state["governor"]] for state in data["states"].values()]
    shared = random.choice(("cities", "city_levels", "kinds_of_goods", "units"))
    for card in _invented(data, "governors"):
        is_starter = any(card is starter for starter in starters)
        card["counts"] = shared if is_starter else random.choice(Tally.words())
        aim = 2.5 if is_starter else random.uniform(1.7, 2.4)
        card["per"], card["influence"] = _rate(card["counts"], aim)
    for card in data["bulls"].values():
        card["most"] = random.randint(8, 10)
        for half, counts in zip(("upper", "lower"), random.sample(Tally.words(), 2), strict=True):
            card[f"{half}_counts"] = counts
            card[f"{half}_per"], card[f"{half}_influence"] = _rate(counts, random.uniform(4, 6))
