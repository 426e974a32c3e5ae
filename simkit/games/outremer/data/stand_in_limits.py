"""What is known of the printed components, which any stand-in set keeps to (OU-G33)."""

from collections import Counter
from collections.abc import Iterator

from simkit.kernel import Data, Problem

from ..rules.vocabulary import Good
from .measures import level, neighbours, worth

BUILDING_WORTHS = {0: (10, 15), 1: (10, 20), 2: (15, 25), 4: (35, 50)}
HALF_WORTHS = {0: (8, 16), 1: (16, 26), 2: (22, 38), 4: (40, 55)}
SARACEN_WORTHS = (8, 22)
RESCRIPT_WORTHS = {1: (10, 20), 2: (30, 40)}
"""The worth of one use, in tenths of a good, by level."""

_LEAST = {"cities": 10, "events": 7, "saracen_tactics": 5, "governors": 13, "bulls": 8}
_CENTRAL, _HAND, _SANCTITY_ACTIONS, _SANCTITY_ROUNDS = 5, 5, 8, 5


def check_stand_ins(data: Data) -> Iterator[Problem]:
    for table, least in _LEAST.items():
        if len(data[table]) < least:
            yield Problem(table, f"the printed game has at least {least}")
    yield from map_problems(data)
    yield from _states(data)
    yield from track_problems(data)
    yield from _events(data)
    yield from _buildings(data)
    yield from _tactics(data)
    yield from _rescripts(data)


def map_problems(data: Data) -> Iterator[Problem]:
    cities, adjacent = data["cities"], neighbours(data)
    capitals = {state["capital"] for state in data["states"].values()}
    if sum(city["central"] for city in cities.values()) != _CENTRAL:
        yield Problem("cities.*.central", f"{_CENTRAL} cities are central")
    if {city["good"] for city in cities.values()} != set(Good.words()):
        yield Problem("cities.*.good", "every good has a city")
    if len(adjacent.get("edessa", ())) < 4:
        yield Problem("cities.edessa.roads", "Edessa has at least 4 neighbours")
    for key, city in cities.items():
        if key not in capitals and city["saracens"] != 1 + city["central"]:
            yield Problem(f"cities.{key}.saracens", "a central city has 2, and any other 1")
        if key in capitals and adjacent[key] & capitals:
            yield Problem(f"cities.{key}.roads", "capitals are not adjacent")


def _states(data: Data) -> Iterator[Problem]:
    states = data["states"]
    if max(states, key=lambda key: states[key]["sainthood"]) != "jerusalem":
        yield Problem("states.jerusalem.sainthood", "Jerusalem starts furthest along")
    for key, state in states.items():
        if not (3 <= state["units"] <= 5 and 2 <= state["coins"] <= 6):
            yield Problem(f"states.{key}", "a state starts with 3 to 5 units and 2 to 6 coins")
    if sum(data["bishops"]) < data["sanctity"]["needs"] or not all(data["bishops"]):
        yield Problem("bishops", "there are bishops of both levels, and enough for sanctity")
    if 1 not in data["dials"]["cost"]:
        yield Problem("dials.cost", "one upgrade costs 1 wood")


def track_problems(data: Data) -> Iterator[Problem]:
    track, saracens = data["sainthood"], data["saracens"]
    steps = _SANCTITY_ROUNDS * (data["pray"]["steps"] + data["pray"]["most_candles"])
    for key, state in data["states"].items():
        passed = [(state["sainthood"] + step) % track["length"] + 1 for step in range(steps)]
        if sum(space in track["bishop_spaces"] for space in passed) < _SANCTITY_ACTIONS:
            yield Problem("sainthood.bishop_spaces", f"{key} could not reach sanctity by round 5")
    if not track["rescript_spaces"]:
        yield Problem("sainthood.rescript_spaces", "some spaces give a rescript")
    if not 5 <= len(saracens["track"]) < sum(saracens["tokens"].values()):
        yield Problem("saracens.track", "it has at least 5 spaces, and fewer than there are tokens")
    if not {"strength", "send_two", "send_three"} <= set(saracens["track"][: data["rounds"] - 2]):
        yield Problem("saracens.track", "strength, send two and send three all come into a raid")


def _events(data: Data) -> Iterator[Problem]:
    events = data["events"].values()
    if not any((one["narrow"], one["narrow_up_to"]) == ({"lose_bishop": 1}, 3) for one in events):
        yield Problem("events.*.narrow", "on one card a margin of 1 to 3 loses a bishop")
    for key, event in data["events"].items():
        if bool(event["at_once"]) == any(event["all_round"].values()):
            yield Problem(f"events.{key}", "an event acts either at once or all round")
        if "restore" in event["at_once"]:
            yield Problem(f"events.{key}.at_once", "every good is ready when an event acts")
        if worth(event["narrow"]) >= 0 or worth(event["wide"]) < 0:
            yield Problem(f"events.{key}.narrow", "a narrow margin costs something, a wide one not")


def _outside(key: str, found: int, limits: tuple[int, int] | None) -> Iterator[Problem]:
    if limits is None:
        yield Problem(key, "a card costs 0, 1, 2 or 4 goods")
    elif not limits[0] <= found <= limits[1]:
        low, high = (limit / 10 for limit in limits)
        yield Problem(key, f"it is worth about {found / 10:g} goods, not {low:g} to {high:g}")


def _buildings(data: Data) -> Iterator[Problem]:
    for key, card in data["buildings"].items():
        limits = BUILDING_WORTHS.get(level(card["cost"]))
        yield from _outside(f"buildings.{key}", worth(card["reward"]), limits)
    for table in ("buildings", "tactics"):
        used = sum((Counter(card["cost"]) for card in data[table].values()), Counter[str]())
        if len(used) < len(Good) or max(used.values()) > 1.5 * min(used.values()):
            yield Problem(f"{table}.*.cost", "the goods are used about evenly")


def _tactics(data: Data) -> Iterator[Problem]:
    if len(data["starting_tactics"]) != _HAND:
        yield Problem("starting_tactics", f"a player starts with {_HAND}")
    for table in ("starting_tactics", "tactics", "saracen_tactics"):
        for key, card in data[table].items():
            limits = HALF_WORTHS.get(level(card.get("cost", {})))
            for half in ("upper", "lower"):
                found = worth(card[half]) + worth(card[f"{half}_hourglass"]) // 2
                own = SARACEN_WORTHS if table == "saracen_tactics" else limits
                yield from _outside(f"{table}.{key}.{half}", found, own)
            if all(card[f"upper{when}"] == card[f"lower{when}"] for when in ("", "_hourglass")):
                yield Problem(f"{table}.{key}", "the halves of a tactic differ")


def _rescripts(data: Data) -> Iterator[Problem]:
    for key, card in data["rescripts"].items():
        limits = RESCRIPT_WORTHS[card["level"]]
        yield from _outside(f"rescripts.{key}", worth(card["reward"]), limits)
    if {card["good"] for card in data["rescripts"].values()} != set(Good.words()):
        yield Problem("rescripts.*.good", "every good has a rescript")
