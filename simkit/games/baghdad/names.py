"""Components in words. Most have no known name, so each is told by what is printed on it."""

from collections.abc import Callable, Mapping
from typing import Any

from simkit.kernel import Data

Row = Mapping[str, Any]

_ONE_AND_MANY = {
    "coins": ("coin", "coins"),
    "wilds": ("wild token", "wild tokens"),
    "steps": ("step token", "step tokens"),
    "vp": ("VP", "VP"),
    "good": ("good of choice", "goods of choice"),
    "medical": ("medical icon", "medical icons"),
    "abacus": ("abacus", "abacuses"),
    "boat": ("boat icon", "boat icons"),
    "port_boats": ("boat in port", "boats in port"),
    "river_boats": ("boat on the river", "boats on the river"),
    "trade": ("port action", "port actions"),
    "tile": ("extra tile", "extra tiles"),
    "cheap_tile": ("extra tile at a discount", "extra tiles at a discount"),
    "building": ("extra building", "extra buildings"),
    "cheap_building": ("extra building at a discount", "extra buildings at a discount"),
    **{word: (word, word) for word in ("leather", "paper", "silk", "spice", "glass", "favour")},
}


def spoken(word: str) -> str:
    return word.replace("_", " ")


def so_many(word: str, amount: int) -> str:
    one = spoken(word).removesuffix("s")
    return f"{amount} {_ONE_AND_MANY.get(word, (one, one + 's'))[abs(amount) != 1]}"


def listed(amounts: Mapping[str, int]) -> str:
    parts = [so_many(word, amount) for word, amount in amounts.items() if amount]
    return " and ".join(parts) or "nothing"


def icons(card: Row) -> str:
    return " ".join(icon for icon, count in card["icons"].items() for _ in range(count)) or "none"


def _building(_key: str, row: Row) -> str:
    scores = f"{row['each']} VP per {so_many(row['counts'], 1)[2:]}"
    return (
        f"{row['name']} (level {row['level']}: {scores if row['each'] else listed(row['effect'])})"
    )


def _port_slot(key: str, row: Row) -> str:
    reward = f" with {listed(row['reward'])}" if row["reward"] else ""
    return f"{spoken(key)} (worth {row['points']}{reward})"


_DESCRIPTIONS: dict[str, Callable[[str, Row], str]] = {
    "starting_cards": lambda key, row: f"{key.upper()} ({listed(row['reward'])})",
    "day_cards": lambda key, row: (
        f"{spoken(key)} ({listed(row['needs'])}: {listed(row['reward'])})"
    ),
    "night_cards": lambda key, row: f"{spoken(key)} ({listed(row['needs'])}: {row['points']} VP)",
    "buildings": _building,
    "board_rewards": lambda key, row: f"{spoken(key).upper()} ({listed(row['reward'])})",
    "library": lambda _key, row: f"{row['books']} books: {listed(row['reward'])}",
    "skill_tiles": lambda _key, row: f"the {row['icon']} skill tile",
    "port_slots": _port_slot,
    "pieces": lambda key, row: f"{spoken(key)} ({listed(row['cost'])})",
    "palace_spaces": lambda key, row: f"{spoken(key)} ({listed(row['reward'])})",
}


def describe(data: Data, table: str, row: int) -> str:
    key = data.ids(table)[row]
    return _DESCRIPTIONS[table](key, data[table][key]) if table in _DESCRIPTIONS else spoken(key)


def described(table: str) -> Callable[[Data], dict[str, str]]:
    """For the ledger. A figure has no room for what a building gives or a piece costs."""
    if table == "buildings":
        return lambda data: {
            key: f"{row['name']} (level {row['level']})" for key, row in data[table].items()
        }
    if table == "pieces":
        return lambda data: {key: spoken(key) for key in data[table]}
    return lambda data: {key: describe(data, table, row) for row, key in enumerate(data[table])}
