"""`--set`: changing values, and adding and removing rows, by their dotted keys."""

import copy
from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from simkit.schema.changes import Change, change_of
from simkit.schema.errors import BadInput, unknown
from simkit.schema.values import Value, as_toml

from .dataset import DataSet, Table
from .files import FROM_ID, is_row_id

EVERY = "*"
REMOVED = "remove"
"""As the value of a whole row, takes it out of its table."""


def apply_changes(dataset: DataSet, changes: Iterable[Change]) -> DataSet:
    """Types and ranges are checked afterwards, when the rules record is built."""
    values = dict(dataset.values)
    for change in changes:
        _apply(values, dataset, change)
    return dataset.with_values(values)


def present_value(dataset: DataSet, key: str) -> tuple[Value, Any]:
    """The entry that a key without `*` lies in, and the part of its value that the key names."""
    path = key.split(".")
    entry = next(
        (one for one in dataset.values.values() if f"{key}.".startswith(f"{one.key}.")), None
    )
    if entry is None:
        apply_changes(dataset, [Change(key, 0)])  # It says what is wrong with the key.
        raise BadInput(f"{key} is no single value.")
    inside, place = path[entry.key.count(".") + 1 :], entry.key
    value = _with_seats(dataset, entry, inside)
    for step in inside:
        (at,), place = _places(value, step, place), f"{place}.{step}"
        value = value.get(at, 0) if isinstance(value, dict) else value[at]
    return entry, value


def _edit_table(values: dict[str, Value], table: Table, change: Change) -> bool:
    """Makes the change if it is one to the table's list of rows."""
    name, _, row = change.key.partition(".")
    if change.adds or "." in row or row == EVERY:
        return False
    if not row and isinstance(change.value, list):
        order_rows(values, name, change.value)
    elif row and change.value == REMOVED:
        remove_row(values, name, row)
    elif row and isinstance(change.value, dict) and row not in row_ids(values, name):
        add_row(values, name, table, row, change.value)
    else:
        return False
    return True


def _apply(values: dict[str, Value], dataset: DataSet, change: Change) -> None:
    path, tables = change.key.split("."), dataset.tables
    if path[0] in tables and _edit_table(values, tables[path[0]], change):
        return
    if change.key in values:
        reached = [change.key]
    else:
        start = "" if path[0] == EVERY else path[0]
        near = (key for key in values if key.startswith(start))
        reached = [key for key in near if _starts_with(path, key.split("."))]
    for key in reached:
        entry, inside = values[key], path[key.count(".") + 1 :]
        value = _changed(_with_seats(dataset, entry, inside), inside, change, key)
        # The rest of a list is still invented when one entry of it has been set.
        partly = entry.provenance == "stand-in" and (change.adds or set(inside) - {EVERY})
        if not partly:
            entry = replace(entry, provenance="user", plausible=None, source=None)
        values[key] = replace(entry, value=value)
    if reached:
        return
    below = [key for key in values if _starts_with(key.split("."), path)]
    if not below:
        raise _unknown_key(values, path)
    if not isinstance(change.value, dict) or change.adds:
        raise BadInput(f"{change.key} is a group of values. Name one, such as {below[0]}.")
    for name, value in change.value.items():
        _apply(values, dataset, change_of(f"{change.key}.{name}", value))


def _with_seats(dataset: DataSet, entry: Value, inside: list[str]) -> Any:
    """A copy of the value. One value for every seat becomes a list once a seat is named."""
    value, seats = entry.value, dataset.seats.get(dataset.column_key(entry.key))
    if seats and inside and not isinstance(value, list):
        is_seat = inside[0].isdecimal() or (inside[0] == EVERY and not isinstance(value, dict))
        if is_seat:
            return [copy.deepcopy(value) for _ in range(seats)]
    return copy.deepcopy(value)


def _starts_with(path: list[str], start: list[str]) -> bool:
    pairs = zip(path, start, strict=False)
    return len(path) >= len(start) and all(
        one == other or EVERY in (one, other) for one, other in pairs
    )


def _unknown_key(values: dict[str, Value], path: list[str]) -> BadInput:
    """Names the first part that is wrong, and offers what could stand there."""
    keys = [key.split(".") for key in values]
    depth = max(n for n in range(len(path)) if any(_starts_with(key, path[:n]) for key in keys))
    options = (key[depth] for key in keys if _starts_with(key, path[:depth]))
    known = [".".join([*path[:depth], option]) for option in dict.fromkeys(options)]
    return unknown("key", ".".join(path[: depth + 1]), known)


def _changed(value: Any, path: list[str], change: Change, key: str) -> Any:
    if not path:
        return _added(value, change, key) if change.adds else copy.deepcopy(change.value)
    step, *rest = path
    for place in _places(value, step, key):
        inner = value.get(place, 0) if isinstance(value, dict) else value[place]
        value[place] = _changed(inner, rest, change, f"{key}.{step}")
    return value


def _places(value: Any, step: str, key: str) -> list[Any]:
    if isinstance(value, dict):
        return list(value) if step == EVERY else [step]
    if not isinstance(value, list):
        raise BadInput(f"{key} is a single value, so it has no part '{step}'.")
    if step == EVERY:
        return list(range(len(value)))
    if not (step.isdecimal() and 1 <= float(step) <= len(value)):
        raise BadInput(f"{key} has positions 1 to {len(value)}, not '{step}'.")
    return [int(step) - 1]


def _added(value: Any, change: Change, key: str) -> Any:
    if type(change.value) not in (int, float):
        raise BadInput(f"{change}: += takes a number.")
    if isinstance(value, list):
        return [_added(part, change, key) for part in value]
    if type(value) not in (int, float):
        raise BadInput(f"{key} is {as_toml(value)}, not a number, so += cannot change it.")
    return value + change.value


def row_ids(values: Mapping[str, Value], table: str) -> list[str]:
    return list(dict.fromkeys(key.split(".")[1] for key in values if key.startswith(f"{table}.")))


def add_row(
    values: dict[str, Value], name: str, table: Table, row: str, cells: Mapping[str, Any]
) -> None:
    """A row that leaves columns out must not look like a slip in the id of another."""
    absent = [
        key for key, one in table.columns.items() if key not in cells and one.value != FROM_ID
    ]
    needed = [column for column in absent if table.columns[column].value is None]
    for column in cells.keys() - table.columns.keys():
        raise BadInput(f"{name}.{row}: {unknown('column', column, table.columns)}")
    if needed or (absent and get_close_matches(row, row_ids(values, name), cutoff=0.8)):
        known = [f"{name}.{other}" for other in row_ids(values, name)]
        raise BadInput(
            f"{unknown('key', f'{name}.{row}', known)} "
            f"To add the row, give its {', '.join(needed or absent)} too."
        )
    if not is_row_id(row):
        raise BadInput(f"The id {name}.{row} must be small letters, digits and _.")
    for column, declared in table.columns.items():
        key, value = f"{name}.{row}.{column}", table.cell(row, column, cells)
        values[key] = replace(
            declared, key=key, value=value, provenance="user", plausible=None, source=None
        )


def remove_row(values: dict[str, Value], table: str, row: str) -> dict[str, Value]:
    """Gives the cells that it took out."""
    keys = [key for key in values if key.startswith(f"{table}.{row}.")]
    if not keys:
        raise unknown(f"row of {table}", row, row_ids(values, table))
    return {key: values.pop(key) for key in keys}


def order_rows(values: dict[str, Value], table: str, order: list[Any]) -> None:
    known = row_ids(values, table)
    if sorted(map(str, order)) != sorted(known):
        raise BadInput(f"To put {table} in order, list each id once: {', '.join(known)}.")
    for row in order:
        values.update(remove_row(values, table, row))
