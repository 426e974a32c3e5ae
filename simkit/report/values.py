"""A game's values, and changes to them, in its own words."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from simkit.schema.changes import Change
from simkit.schema.values import Value, as_toml

from . import phrases

Values = Mapping[str, Value]

_A_REFERENCE = re.compile(r" *\([^()]*\)")
_LONGEST_NAME = 60


def name_of(key: str, values: Values) -> str:
    """A cell goes by its row and column. Any other value goes by what its data says it is."""
    path = key.removesuffix("+").strip().split(".")
    size = next((n for n in range(len(path), 0, -1) if ".".join(path[:n]) in values), len(path))
    own, entry = path[:size], values.get(".".join(path[:size]))
    if row := values.get(".".join([*own[:2], "name"])):
        name = ", ".join([str(row.value), *map(_spaced, own[2:])])
    else:
        about = _A_REFERENCE.sub("", entry.about if entry else "").partition(". ")[0]
        is_short = 0 < len(about) <= _LONGEST_NAME
        name = about.removesuffix(".") if is_short else " ".join(map(_spaced, own))
    is_by_seat = "seat" in name.lower()
    inside = (
        f"{'seat' if is_by_seat else 'no.'} {one}" if one.isdecimal() else _spaced(one)
        for one in path[size:]
    )
    return phrases.upper_first(", ".join([name, *inside]))


def _spaced(word: str) -> str:
    return "each" if word == "*" else word.replace("_", " ")


def plain(value: Any) -> str:
    if isinstance(value, dict):
        return " and ".join(f"{plain(one)} {_spaced(key)}" for key, one in value.items()) or "none"
    if isinstance(value, list | tuple):
        return "/".join(map(plain, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else as_toml(value)


def differences(before: Values, after: Values) -> Iterator[str]:
    """A sentence for each row that comes or goes, and for each other value that differs."""
    for own, other, verb in ((after, before, "added"), (before, after, "taken out")):
        rows = {
            key.removesuffix(".name") for key in own.keys() - other.keys() if key.endswith(".name")
        }
        yield from (f"{own[f'{row}.name'].value} is {verb}." for row in sorted(rows))
    for key, entry in after.items():
        if key in before and before[key].value != entry.value:
            old, new = plain(before[key].value), plain(entry.value)
            yield f"{name_of(key, before)}: {old} becomes {new}."


def made(change: Change, values: Values) -> str:
    """A change that these values already have."""
    name = name_of(change.key, values)
    if change.key.endswith(".name"):
        return f"A new name: {plain(change.value)}"
    if change.adds:
        return f"{name}: {plain(change.value)} more"
    return f"{name}: {plain(change.value)}"
