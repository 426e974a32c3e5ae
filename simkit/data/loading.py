"""Reads a game's `data` folder against its rules record. docs/data.md describes the format."""

import os
from collections.abc import Iterator
from itertools import filterfalse
from pathlib import Path
from typing import Any

from simkit.kernel import Data, GameRules
from simkit.kernel.records import Shape, shape_of
from simkit.schema.documents import Tell, is_left_by_a_program
from simkit.schema.errors import BadInput, naming, unknown
from simkit.schema.values import Value

from .dataset import DataSet
from .declaring import complete, given, undeclared
from .fields import Wanted, is_for_each_seat, is_single_value, is_table, leaves, wanted_by
from .files import NAME_COLUMN, read_document
from .sheets.own_sheet import OwnSheet
from .tables import TableSection, has_only_names

_DEFAULTS = "A default of the rules"


def read_data(folder: Path, rules_type: type[GameRules], tell: Tell) -> DataSet:
    loader = _Loader(folder, shape_of(rules_type))
    for path in sorted(filterfalse(is_left_by_a_program, folder.glob("*.toml"))):
        document = read_document(path, path.name, tell)
        with naming(path.name):
            for name, entry in document.items():
                loader.add(name, entry)
    with naming(_DEFAULTS):
        loader.add_defaults()
    return loader.dataset(tell)


class _Loader:
    def __init__(self, folder: Path, rules: Shape) -> None:
        self._folder, self._rules, self._leaves = folder, rules, dict(leaves(rules))
        self._sheets: dict[str, OwnSheet] = {}
        self._values: dict[str, Value] = {}
        self._tables: dict[str, TableSection] = {}

    def add(self, name: str, entry: Any) -> None:
        if name in self._tables or name in self._values:
            raise BadInput(f"{name} is declared twice.")
        wanted = _field(self._rules, name)
        if is_table(wanted.shape) if wanted else has_only_names(entry):
            row = wanted.shape.element if wanted else None
            table = self._tables[name] = TableSection(name, entry, row)
            if table.sheet:
                file, page = table.sheet
                path = Path(os.path.normpath(self._folder / os.path.expanduser(file)))  # noqa: PTH111
                self._sheets[name] = OwnSheet(path, page, name, table.table.columns)
            found = table.cells({} if table.sheet else table.written_rows())
        else:
            found = _values(name, entry, self._rules, "")
        self._values.update((value.key, complete(value)) for value in found)

    def add_defaults(self) -> None:
        for key, wanted in self._leaves.items():
            if wanted.default is None or key in self._values or key in self._tables:
                continue
            if is_table(wanted.shape):
                self.add(key, wanted.default or {})
            else:
                self._values[key] = undeclared(key, wanted)

    def _read_sheets(self, dataset: DataSet) -> None:
        data = Data(dataset.data)
        for name, sheet in self._sheets.items():
            data[name] = {row: {NAME_COLUMN: called} for row, called in sheet.names.items()}
        for name, sheet in self._sheets.items():
            cells = self._tables[name].cells(sheet.cells(self._tables[name].wanted, data))
            self._values.update((value.key, complete(value)) for value in cells)

    def dataset(self, tell: Tell) -> DataSet:
        tables = {name: one.table for name, one in self._tables.items()}
        if self._sheets:
            self._read_sheets(DataSet(self._values, tables))
        for sheet in self._sheets.values():
            if lines := sheet.surprises():
                tell("\n".join(lines))
        account = [line for sheet in self._sheets.values() for line in sheet.account()]
        fields = self._leaves | {
            f"{name}.*.{column}": wanted
            for name, table in self._tables.items()
            for column, wanted in table.wanted.items()
        }
        seats = {
            key: one.shape.length
            for key, one in fields.items()
            if is_for_each_seat(one.shape, one.is_counted)
        }
        return DataSet(self._values, tables, seats, tuple(account))


def _field(record: Shape, path: str) -> Wanted | None:
    first, _, rest = path.partition(".")
    wanted = wanted_by(record).get(first)
    return _field(wanted.shape, rest) if wanted and rest else wanted


def _values(name: str, entry: Any, record: Shape, prefix: str) -> Iterator[Value]:
    """A single value, or those of a group."""
    key, wanted = prefix + name, _field(record, name)
    if wanted is None:
        yield from _lone_name(key, entry, [prefix + one for one in wanted_by(record)])
    elif is_single_value(wanted.shape):
        yield given(undeclared(key, wanted), entry, wanted)
    elif isinstance(entry, dict):
        for inner, part in entry.items():
            yield from _values(inner, part, wanted.shape, f"{key}.")
    else:
        parts = ", ".join(wanted_by(wanted.shape))
        raise BadInput(f"{key} is a group of values. Write a section [{key}] with {parts}.")


def _lone_name(key: str, entry: Any, known: list[str]) -> Iterator[Value]:
    """A group's `name` is for wording, so it needs no field."""
    if key.endswith(f".{NAME_COLUMN}"):
        yield given(undeclared(key, None), entry, None)
    elif isinstance(entry, dict) and entry.keys() == {NAME_COLUMN}:
        yield from _lone_name(f"{key}.{NAME_COLUMN}", entry[NAME_COLUMN], known)
    else:
        raise unknown("key", key, known)
