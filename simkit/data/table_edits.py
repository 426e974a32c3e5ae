"""Adding, removing and ordering the rows of a table, among values by key."""

from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from simkit.schema.errors import BadInput, unknown
from simkit.schema.values import Value

from .dataset import Table
from .files import ROW_ID


def row_ids(values: Mapping[str, Value], table: str) -> list[str]:
    return list(dict.fromkeys(key.split(".")[1] for key in values if key.startswith(f"{table}.")))


def add_row(
    values: dict[str, Value], name: str, table: Table, row: str, cells: Mapping[str, Any]
) -> None:
    """A row that leaves columns out must not look like a slip in the id of another."""
    absent = [column for column in table.columns if column not in cells]
    needed = [column for column in absent if table.columns[column].value is None]
    for column in cells.keys() - table.columns.keys():
        raise BadInput(f"{name}.{row}: {unknown('column', column, table.columns)}")
    if needed or (absent and get_close_matches(row, row_ids(values, name), cutoff=0.8)):
        known = [f"{name}.{other}" for other in row_ids(values, name)]
        raise BadInput(
            f"{unknown('key', f'{name}.{row}', known)} "
            f"To add the row, give its {', '.join(needed or absent)} too."
        )
    if not ROW_ID.fullmatch(row):
        raise BadInput(f"The id {name}.{row} must be small letters, digits and _.")
    for column, declared in table.columns.items():
        key, value = f"{name}.{row}.{column}", cells.get(column, declared.value)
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
