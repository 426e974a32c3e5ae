"""Reads the TOML files in a game's `data` folder. docs/data.md describes the format."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import filterfalse
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from simkit.schema.documents import Tell, checked, is_left_by_a_program, read_toml, require_format
from simkit.schema.errors import BadInput, unknown
from simkit.schema.values import Value

from .dataset import DataSet, Table

DATA_FORMAT = 1
NAME_COLUMN = "name"

_VALUE = TypeAdapter(Value)
_DECLARES = ("value", "about", "provenance", "range", "plausible", "source")


def is_row_id(text: str) -> bool:
    """Small letters of any script, digits and underscores, with a letter first."""
    return text.isidentifier() and text in (text.lower(), text.casefold()) and text[0] != "_"


def read_data(folder: Path, tell: Tell) -> DataSet:
    values: dict[str, Value] = {}
    tables: dict[str, Table] = {}
    for path in sorted(filterfalse(is_left_by_a_program, folder.glob("*.toml"))):
        for name, entry in read_document(path, path.name, tell).items():
            if name in tables or name in values:
                raise BadInput(f"{path.name}: {name} is declared twice.")
            if isinstance(entry, dict) and "rows" in entry:
                tables[name] = _table(name, entry, path.name)
                found = _cells(name, tables[name], entry["rows"], path.name)
            else:
                found = _group(name, entry, path.name)
            values.update((value.key, _complete(value, path.name)) for value in found)
    return DataSet(values, tables)


def read_document(path: Path, place: str, tell: Tell) -> dict[str, Any]:
    """All that a data file holds besides its format."""
    document = read_toml(path, tell, place)
    require_format(document, DATA_FORMAT, place)
    document.pop("format", None)
    return document


def _group(key: str, entry: Any, file: str) -> Iterator[Value]:
    if not isinstance(entry, dict):
        raise BadInput(f"{file}: {key} must be a section with value, about and provenance.")
    if "value" in entry:
        yield _declared(key, entry, file)
        return
    for name, inner in entry.items():
        yield from _group(f"{key}.{name}", inner, file)


def _table(name: str, entry: dict[str, Any], file: str) -> Table:
    columns = {
        column: _declared(f"{name}.*.{column}", {"value": None, **declaration}, file)
        for column, declaration in entry.get("columns", {}).items()
    }
    return Table(entry.get("about", ""), columns)


def _cells(name: str, table: Table, rows: dict[str, Any], file: str) -> Iterator[Value]:
    for row, cells in rows.items():
        if not is_row_id(row):
            raise BadInput(f"{file}: the id {name}.{row} must be small letters, digits and _.")
        for column in cells.keys() - table.columns.keys():
            raise BadInput(f"{file}: {name}.{row}: {unknown('column', column, table.columns)}")
        for column, declaration in table.columns.items():
            key, cell = f"{name}.{row}.{column}", cells.get(column, declaration.value)
            if cell is None:
                raise BadInput(f"{file}: {key} is missing, and its column has no default value.")
            if isinstance(cell, dict) and "value" in cell:
                inherited = {field: getattr(declaration, field) for field in _DECLARES}
                if cell.get("provenance", declaration.provenance) != declaration.provenance:
                    inherited.update(plausible=None, source=None)
                yield _declared(key, inherited | cell, file)
            else:
                yield replace(declaration, key=key, value=cell)


def _declared(key: str, entry: dict[str, Any], file: str) -> Value:
    for word in entry.keys() - set(_DECLARES):
        raise BadInput(f"{file}: {key}: {unknown('entry', word, _DECLARES)}")
    return checked(_VALUE, {"key": key, **entry}, f"{file}: {key}")


def _complete(entry: Value, file: str) -> Value:
    if entry.provenance == "published" and not entry.source:
        raise BadInput(f"{file}: {entry.key} is published, so it needs the address of its source.")
    if entry.provenance == "stand-in" and entry.range and not entry.plausible:
        raise BadInput(f"{file}: {entry.key} is a stand-in number, so it needs a plausible range.")
    return entry
