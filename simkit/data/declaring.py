"""One value as a data file gives it: bare, or in a section that says more about it."""

from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from simkit.schema.documents import checked
from simkit.schema.errors import BadInput, unknown
from simkit.schema.values import Value

from .fields import Wanted, amount_words, is_written_by_name

_VALUE = TypeAdapter(Value)
_DECLARES = ("value", "about", "provenance", "range", "plausible", "source")


def undeclared(key: str, wanted: Wanted | None) -> Value:
    """What holds where the data says nothing. Its value is None if there is no default."""
    return Value(key, wanted and wanted.default, "", "stated")


def given(usual: Value, entry: Any, wanted: Wanted | None) -> Value:
    """`usual`, with whatever the file says in its place."""
    if _is_section(entry, wanted):
        return declared(usual, entry)
    return replace(usual, value=entry)


def declared(usual: Value, section: dict[str, Any]) -> Value:
    for word in section:
        if word not in _DECLARES:
            raise BadInput(f"{usual.key}: {unknown('entry', word, _DECLARES)}")
    if section.get("provenance", usual.provenance) != usual.provenance:
        usual = replace(usual, plausible=None, source=None)
    return checked(_VALUE, vars(usual) | section, usual.key)


def _is_section(entry: Any, wanted: Wanted | None) -> bool:
    """In `{ value = 2, source = 1 }`, the words may as well be a game's own."""
    if not isinstance(entry, dict):
        return False
    if not (wanted and is_written_by_name(wanted.shape)):
        return True
    if "value" in entry:
        return isinstance(entry["value"], dict | list)
    words = amount_words(wanted.shape)
    own = words.words() if words else ()
    return bool(entry) and all(
        word in _DECLARES and word not in own and not isinstance(part, int)
        for word, part in entry.items()
    )


def complete(entry: Value) -> Value:
    if entry.value is None:
        raise BadInput(f"{entry.key} is missing its value, and has no default.")
    if entry.provenance == "published" and not entry.source:
        raise BadInput(f"{entry.key} is published, so it needs the address of its source.")
    return entry
