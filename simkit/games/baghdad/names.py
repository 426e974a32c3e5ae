"""Components in words. Most have no known name, so each is told by what is printed on it."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from simkit.kernel import Data, Words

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


def spoken(word: str | Words) -> str:
    return (word if isinstance(word, str) else word.word).replace("_", " ")


def so_many(word: str | Words, amount: int) -> str:
    one = spoken(word).removesuffix("s")
    forms = _ONE_AND_MANY.get(spoken(word).replace(" ", "_"), (one, one + "s"))
    return f"{amount} {forms[abs(amount) != 1]}"


def listed(amounts: Any) -> str:
    """From a mapping or pairs, of words and numbers."""
    parts = [so_many(word, amount) for word, amount in dict(amounts).items() if amount]
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]])) or "nothing"


def _port_slot(row: Any) -> str:
    reward = f" with {listed(row.reward)}" if row.reward else ""
    return f"{spoken(row.id)} (worth {row.points}{reward})"


_BY_ID = ("tiles", "pieces", "locations", "river", "ports", "favour_track")
NAMES: dict[str, Callable[[Any], str]] = {
    "starting_cards": lambda row: f"{row.id.upper()} ({listed(row.reward)})",
    "day_cards": lambda row: f"{spoken(row.id)} ({listed(row.needs)}: {listed(row.reward)})",
    "night_cards": lambda row: f"{spoken(row.id)} ({listed(row.needs)}: {row.points} VP)",
    "buildings": lambda row: f"{row.name} (level {row.level})",
    "board_rewards": lambda row: f"{spoken(row.id).upper()} ({listed(row.reward)})",
    "library": lambda row: f"{row.books} books: {listed(row.reward)}",
    "skill_tiles": lambda row: f"the {spoken(row.icon)} skill tile",
    "port_slots": _port_slot,
    "palace_spaces": lambda row: f"{spoken(row.id)} ({listed(row.reward)})",
    **dict.fromkeys(_BY_ID, lambda row: spoken(row.id)),
}
"""By table. Moves and the ledger share them, so each takes a row in play or one of the data."""


def described(table: str) -> Callable[[Data], dict[str, str]]:
    return lambda data: {
        key: NAMES[table](SimpleNamespace(id=key, **row)) for key, row in data[table].items()
    }
