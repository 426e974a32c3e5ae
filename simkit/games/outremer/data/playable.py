"""Why a data set cannot be played. Each fault is named by the value or row to blame."""

from collections.abc import Collection, Iterator, Mapping

from simkit.kernel import MAX_MOVES, Data, Problem

from ..rules.components import MOST_BISHOPS
from ..rules.vocabulary import Order
from .measures import distances_from, level, neighbours

_ANY_TIME = {
    *("coins", "influence", "steps", "coins_per_holy_land", "influence_per_holy_land", "restore"),
    *("recruit", "upgrade", "discard_spy", "bishop_action", "train_bishop", "move_bishop"),
    *("rescript", "spy", "lose_coins"),
}
_STRENGTH = {"strength", "strength_per_holy_land"}
_FIGHTING = {"strength", "destroy", "rout", "move_in", "reinforce"}
_IN_BATTLE = _ANY_TIME | _STRENGTH | _FIGHTING
_AFTER_BATTLE = {"destroy", "discard_tactic"}
_BETWEEN_ORDERS = _ANY_TIME | set(Order.words())
_AFTER_A_RAID = _ANY_TIME | {"lose_units", "lose_level", "lose_bishop"}
_BY_MOMENT = {"order": _BETWEEN_ORDERS, "battle": _IN_BATTLE, "raid": _ANY_TIME | _STRENGTH}
_BY_OWN_DEED = {
    **dict.fromkeys(Order.words(), _BETWEEN_ORDERS),
    **{"attack": _IN_BATTLE, "defend": _IN_BATTLE, "raided": _BY_MOMENT["raid"]},
}
_MOST_MOVEMENT_BOOST = 4


def check(data: Data, players: int) -> Iterator[Problem]:
    yield from _check_map(data)
    yield from _check_states(data, players)
    yield from _check_tracks(data)
    yield from _check_supplies(data, players)
    yield from _check_cards(data)
    yield from _check_tactics(data)


def _check_map(data: Data) -> Iterator[Problem]:
    adjacent, names = neighbours(data), data.names("cities")
    for key in adjacent:
        if key in adjacent[key]:
            yield Problem(f"cities.{key}.roads", f"{names[key]} cannot be adjacent to itself")
    mainland = max((distances_from(key, adjacent) for key in adjacent), key=len, default={})
    for key in adjacent:
        if key not in mainland:
            cause = f"no roads lead from {names[key]} to {names[next(iter(mainland))]}"
            yield Problem(f"cities.{key}.roads", f"the map is disconnected: {cause}")
    march = data["march"]
    movement = march["units"] + march["most_horses"] + march["enhanced_units"]
    if len(adjacent) * min(movement + _MOST_MOVEMENT_BOOST, data["units"]) >= MAX_MOVES:
        yield Problem("march.units", f"a march could have more than {MAX_MOVES} forms on this map")
    if sum(data["bishops"]) * (max(map(len, adjacent.values()), default=0) + 2) >= MAX_MOVES:
        yield Problem("bishops", f"a bishop action could have more than {MAX_MOVES} forms")


def _check_states(data: Data, players: int) -> Iterator[Problem]:
    states = data["states"]
    for column in ("capital", "sainthood", "governor"):
        first: dict[str, str] = {}
        for key, state in states.items():
            if first.setdefault(state[column], key) != key:
                yield Problem(f"states.{key}.{column}", f"{first[state[column]]} has the same")
    for key, state in states.items():
        if state["units"] > data["units"]:
            yield Problem(f"states.{key}.units", f"a player has only {data['units']} units")
        if state["sainthood"] > data["sainthood"]["length"]:
            yield Problem(f"states.{key}.sainthood", "that is beyond the end of the track")
    in_play = sum(state["plays_from"] <= players for state in states.values())
    if in_play < players and not isinstance(data["traits"]["state"], list):
        yield Problem("states.*.plays_from", f"only {in_play} states are in play for {players}")


def _check_tracks(data: Data) -> Iterator[Problem]:
    track, saracens = data["sainthood"], data["saracens"]
    for spaces in ("bishop_spaces", "rescript_spaces"):
        if max(track[spaces], default=0) > track["length"]:
            yield Problem(f"sainthood.{spaces}", f"the track has only {track['length']} spaces")
    for space in sorted(set(track["bishop_spaces"]) & set(track["rescript_spaces"])):
        yield Problem("sainthood.rescript_spaces", f"space {space} gives a bishop action already")
    if sum(saracens["tokens"].values()) < len(saracens["track"]):
        yield Problem("saracens.tokens", "there are too few to fill the Saracen track")


def _check_supplies(data: Data, players: int) -> Iterator[Problem]:
    planning, hand, expert = data["planning"], len(data["starting_tactics"]), data["expert"]
    if planning["orders"] + min(planning["enhanced_orders"], planning["orders"]) > len(Order):
        yield Problem("planning.orders", "with the enhanced tokens carried over, too few are left")
    if not data["bishops"][0] or sum(data["bishops"]) > MOST_BISHOPS:
        yield Problem(
            "bishops", f"a player needs one of level 1, and at most {MOST_BISHOPS} in all"
        )
    if len(data["events"]) < data["rounds"]:
        yield Problem("events", f"{data['rounds']} rounds need as many events")
    if hand < max(2 * data["battle"]["manoeuvres"], 1):
        yield Problem("battle.manoeuvres", f"each takes two cards, and a hand has {hand}")
    if len(data["saracen_tactics"]) < hand:
        yield Problem("saracen_tactics", f"the Saracens need a hand of {hand}")
    if len(data["bulls"]) < players * (1 + expert["bulls"]):
        yield Problem("bulls", f"there are too few to deal to {players} players")
    if expert["governors"] and len(data["governors"]) - len(data["states"]) < players:
        yield Problem("governors", f"there are too few to deal two each to {players} players")


def _misplaced(key: str, effects: Mapping[str, int], allowed: Collection[str]) -> Iterator[Problem]:
    for word, amount in effects.items():
        if amount and word not in allowed:
            yield Problem(
                key, f"{word} cannot happen there. These can: {', '.join(sorted(allowed))}"
            )


def _check_cards(data: Data) -> Iterator[Problem]:
    for key, event in data["events"].items():
        yield from _misplaced(f"events.{key}.at_once", event["at_once"], _ANY_TIME)
        for outcome in ("narrow", "wide"):
            yield from _misplaced(f"events.{key}.{outcome}", event[outcome], _AFTER_A_RAID)
    for key, card in data["buildings"].items():
        allowed = _ANY_TIME if card["by_rival"] else _BY_OWN_DEED.get(card["trigger"], _ANY_TIME)
        yield from _misplaced(f"buildings.{key}.reward", card["reward"], allowed)
    for key, card in data["spies"].items():
        yield from _misplaced(f"spies.{key}.reward", card["reward"], _ANY_TIME)
    for key, card in data["rescripts"].items():
        allowed = _BY_MOMENT[card["moment"]] - {"rescript"}
        yield from _misplaced(f"rescripts.{key}.reward", card["reward"], allowed)


def _check_tactics(data: Data) -> Iterator[Problem]:
    for key, card in data["tactics"].items():
        if not level(card["cost"]):
            yield Problem(f"tactics.{key}.cost", "only a starting tactic costs nothing")
    for table in ("starting_tactics", "tactics", "saracen_tactics"):
        is_saracen = table == "saracen_tactics"
        now = _FIGHTING if is_saracen else _IN_BATTLE
        later = _AFTER_BATTLE if is_saracen else _AFTER_BATTLE | _ANY_TIME
        for key, card in data[table].items():
            for half in ("upper", "lower"):
                yield from _misplaced(f"{table}.{key}.{half}", card[half], now)
                hourglass = f"{half}_hourglass"
                yield from _misplaced(f"{table}.{key}.{hourglass}", card[hourglass], later)
