"""A card, a tile or any other row, in words made from its data."""

from collections.abc import Iterator
from typing import Any

from simkit.data.files import NAME_COLUMN
from simkit.data.rules import Setting

_MOST_ROWS = 8


def look_at(setting: Setting, state: Any, typed: str) -> Iterator[str]:
    """The rows that have that name, or else those whose names contain it."""
    rows = list(_rows(setting, state))
    found = [row for row in rows if typed in (row[0].lower(), _spaced(row[2]), row[2])]
    found = found or [row for row in rows if typed in row[0].lower()]
    if not found:
        yield f"Nothing is called '{typed}'."
    for name, table, row_id, view in found[:_MOST_ROWS]:
        own = setting.translation.describe(view, state, setting.rules) if view is not None else ""
        said = own or _columns(setting, table, row_id)
        keys = (key for key in setting.dataset.values if key.startswith(f"{table}.{row_id}."))
        is_invented = any(setting.dataset.values[key].provenance == "stand-in" for key in keys)
        yield f"{name} ({_spaced(table)}): {said}" + " It has stand-in values." * is_invented
    if found[_MOST_ROWS:]:
        yield f"{len(found) - _MOST_ROWS} more have that in their names."


def _rows(setting: Setting, state: Any) -> Iterator[tuple[str, str, str, Any]]:
    game = setting.translation and setting.translation.table(state, setting.rules)
    for table in setting.dataset.tables:
        views = getattr(game, table, ()) if game else ()
        for place, (row_id, name) in enumerate(setting.dataset.data.names(table).items()):
            view = views[place] if isinstance(views, list) and views else None
            yield name if view is None else str(view), table, row_id, view


def _columns(setting: Setting, table: str, row_id: str) -> str:
    row = setting.dataset.data[table][row_id]
    said = (
        _spaced(column) if value is True else f"{_spaced(column)} {_plain(value)}"
        for column, value in row.items()
        if column != NAME_COLUMN and value and value != "none"
    )
    return f"{', '.join(said) or 'nothing but its name'}."


def _plain(value: Any) -> str:
    if isinstance(value, dict):
        return " and ".join(f"{_plain(one)} {_spaced(key)}" for key, one in value.items() if one)
    return "/".join(map(_plain, value)) if isinstance(value, list) else _spaced(str(value))


def _spaced(name: str) -> str:
    return name.replace("_", " ")
