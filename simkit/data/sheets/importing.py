"""From the sheets of one file to the changes that they ask for."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from simkit.kernel import Data, Game
from simkit.schema.changes import Change
from simkit.schema.documents import require_format
from simkit.schema.errors import BadInput, unknown
from simkit.schema.values import Value, as_toml

from ..changes import REMOVED
from ..dataset import DataSet
from ..files import FROM_ID, NAME_COLUMN
from ..reading import Reading, listed
from . import headers
from .accounting import note_layout
from .asides import data_rows
from .choosing import choose_layouts
from .grid import BLANK, Cell, Row, Sheet
from .headers import CONFIRM, KEEP, KEY, SINGLES, VALUE, Layout
from .notation import OR_BLANK_0, parts, read_cell, read_flag, read_number, read_text
from .opening import open_sheets
from .rows import Line, identify
from .slots import Slot, Slots
from .text import fold

SHEETS_FORMAT = 1


def read_sheets(
    path: Path, game: Game, shipped: DataSet, dataset: DataSet, reading: Reading
) -> None:
    """`dataset` is the `shipped` data as earlier files have left it."""
    sheets = open_sheets(path, headers.all_spellings(dataset), reading)
    for sheet in sheets:
        if fold(sheet.name) == headers.READ_ME:
            _require_ours(sheet, game)
    layouts = choose_layouts(path, sheets, dataset, reading)
    if not layouts and not reading.problems:
        raise _no_data(path, game, dataset, reading)
    rows: dict[str, list[tuple[Layout, Row]]] = {}
    for layout in layouts:
        own = data_rows(layout, dataset, reading)
        note_layout(layout, own, reading)
        rows.setdefault(layout.table, []).extend((layout, row) for row in own)
    # Rows come first, since a cell may name a row that another sheet adds.
    lines = {table: identify(rows[table], dataset, reading) for table in rows if table != SINGLES}
    importer = _Importer(game, shipped, dataset, lines, reading)
    for table in rows:
        if table == SINGLES:
            importer.read_values(rows[table])
        else:
            importer.read_table([layout for layout in layouts if layout.table == table])


def _no_data(path: Path, game: Game, dataset: DataSet, reading: Reading) -> BadInput:
    causes = " ".join(f"It ignored {what}." for what in reading.left_out)
    return BadInput(
        f"{path} has none of the data of {game.title}"
        + (f" that simkit can find. {causes}" if causes else ": it has no filled sheet.")
        + " A sheet needs the columns key and value, or else id or name with columns of a table "
        f"({listed(dataset.tables) or 'none'}). `simkit export` writes sheets to start from."
    )


def _require_ours(read_me: Sheet, game: Game) -> None:
    facts = {fold(row[0]): row[1] for row in read_me.rows}
    if "simkit format" not in facts:
        return
    try:
        version: object = read_number(facts["simkit format"])
    except BadInput:
        version = facts["simkit format"]
    require_format({"format": version}, SHEETS_FORMAT, read_me.place)
    if fold(facts.get("game", game.id)) != fold(game.id):
        raise BadInput(f"{read_me.place}: this data is for {facts['game']}, not for {game.id}.")


class _Importer:
    def __init__(
        self,
        game: Game,
        shipped: DataSet,
        dataset: DataSet,
        lines: dict[str, list[Line]],
        reading: Reading,
    ) -> None:
        self._shipped, self._dataset, self._lines = shipped, dataset, lines
        self._slots, self._reading = Slots(game, shipped), reading
        self._given: dict[str, str] = {}

    @cached_property
    def _data(self) -> Data:
        """Every row that a cell may name, with its name."""
        data = Data(self._dataset.data)
        for table, lines in self._lines.items():
            named = (line for line in lines if line.is_new or (line.typed_id and line.name))
            data[table] = data[table] | {one.id: {NAME_COLUMN: one.name or one.id} for one in named}
        return data

    def read_values(self, rows: list[tuple[Layout, Row]]) -> None:
        keys = {fold(key): key for key in self._dataset.values}
        for layout, row in rows:
            sheet, columns = layout.sheet, layout.columns
            with self._reading.at(sheet.at(row, columns[KEY])):
                slot = self._slot_of(read_text(row[columns[KEY]]), keys)
                confirmed = False
                with self._reading.at(sheet.at(row, columns.get(CONFIRM))):
                    confirmed = read_flag(row[columns.get(CONFIRM)])
                self._update(slot, layout, row, columns.get(VALUE), confirmed)

    def _slot_of(self, typed: str, keys: dict[str, str]) -> Slot:
        """A value by its key, or one entry of a list by its position."""
        if not typed:
            raise BadInput("the row has a value, but no key")
        if fold(typed) in keys:
            return self._slots.of(self._dataset.values[keys[fold(typed)]])
        whole, _, position = fold(typed).rpartition(" ")
        if whole in keys and position.isdecimal() and len(position) < 9:
            slot = self._slots.of(self._dataset.values[keys[whole]])
            entries = slot.declared.value
            if slot.shape and slot.shape.element and isinstance(entries, list):
                if not 1 <= int(position) <= len(entries):
                    raise BadInput(f"{keys[whole]} has positions 1 to {len(entries)}")
                key, value = f"{keys[whole]}.{int(position)}", entries[int(position) - 1]
                return Slot(replace(slot.declared, key=key, value=value), slot.shape.element)
        singles_first = sorted(keys.values(), key=lambda key: self._dataset.column_key(key) != key)
        raise unknown("key", typed, singles_first)

    def read_table(self, layouts: list[Layout]) -> None:
        table, reading = layouts[0].table, self._reading
        reading.places[table] = layouts[0].sheet.place
        for line in self._lines[table]:
            layout = line.layout
            reading.places[f"{table}.{line.id}"] = layout.sheet.at(line.row)
            if line.is_new and not line.removed:
                self._add(layout, line)
            elif not line.removed:
                confirmed = self._confirmed(layout, line.row)
                for column in self._dataset.tables[table].columns:
                    slot = self._slots.of(self._dataset.values[f"{table}.{line.id}.{column}"])
                    place = layout.columns.get(column)
                    if column == NAME_COLUMN and (line.copy_of or not line.typed_id):
                        place = None  # The name only served to find the row.
                    self._update(slot, layout, line.row, place, column in confirmed)
        reading.changes += self._membership(table, any(KEEP in one.columns for one in layouts))

    def _confirmed(self, layout: Layout, row: Row) -> set[str]:
        """The columns that a row confirms: all that the sheet has for a tick, or those listed."""
        columns = {fold(name): name for name in self._dataset.tables[layout.table].columns}
        place = layout.columns.get(CONFIRM)
        with self._reading.at(layout.sheet.at(row, place)):
            named = [fold(part) for part in parts(read_text(row[place]))]
            if len(named) < 2 and not columns.keys() & named:
                shown = set(columns.values()) & layout.columns.keys()
                everything = shown if shown - {NAME_COLUMN} else set(columns.values())
                return everything if read_flag(row[place]) else set()
            for name in set(named) - columns.keys():
                raise unknown("column", name, columns.values())
            return {columns[name] for name in named}
        return set()

    def _update(
        self, slot: Slot, layout: Layout, row: Row, column: int | None, confirmed: bool
    ) -> None:
        before, reading = slot.declared, self._reading
        key, value = before.key, before.value
        if column is not None:
            place = reading.places[key] = layout.sheet.at(row, column)
            with reading.at(place):
                if self._given.setdefault(key, place) != place:
                    raise BadInput(f"{key} is given in {self._given[key]} too")
                value = self._value(row[column], slot, place)
        if not self._same(slot, value, before.value):
            reading.changes.append(Change(key, value))
            shipped = self._shipped.values.get(key)
            if shipped and not confirmed and self._same(slot, value, shipped.value):
                reading.restored.add(key)
        elif before.provenance == "stand-in" and confirmed:
            reading.changes.append(Change(key, before.value))

    def _value(self, cell: Cell, slot: Slot, place: str) -> Any:
        cell = self._reading.number_or_blank(cell, place) if slot.is_number else cell
        value = read_cell(cell, slot, self._data)
        slot.meaning(value, self._data)
        return value

    def _same(self, slot: Slot, one: Any, other: Any) -> bool:
        if one == other and not isinstance(one, dict | list):
            return True
        if slot.shape is None:
            return fold(one) == fold(other)
        try:
            return bool(slot.meaning(one, self._data) == slot.meaning(other, self._data))
        except BadInput:  # An earlier file left a value that names a row which it removed.
            return False

    def _add(self, layout: Layout, line: Line) -> None:
        key, cells = f"{layout.table}.{line.id}", {}
        columns = self._dataset.tables[layout.table].columns
        original = self._dataset.data[layout.table].get(line.copy_of, {})
        for column, declared in columns.items():
            place = layout.columns.get(column)
            where = self._reading.places[f"{key}.{column}"] = layout.sheet.at(line.row, place)
            cell = line.name if column == NAME_COLUMN and line.name else line.row[place]
            with self._reading.at(where):
                if cell == BLANK and place is None:
                    cells[column] = original.get(column, declared.value)
                else:
                    own = replace(declared, key=f"{key}.{column}")
                    cells[column] = self._new_value(cell, own, where)
                is_default = not original and cells.get(column) == declared.value != FROM_ID
                if cell == BLANK and is_default:
                    default = f"{layout.table}.*.{column} = {as_toml(declared.value)}"
                    self._reading.defaults.append(default)
        if len(cells) == len(columns) and None not in cells.values():
            self._reading.changes.append(Change(key, cells))

    def _new_value(self, cell: Cell, declared: Value, place: str) -> Any:
        """A blank takes its column's default, unless it could as well mean nothing at all."""
        slot = self._slots.of(declared)
        if cell == BLANK and declared.value is not None:
            if not declared.value or isinstance(declared.value, str):
                return declared.value
            if not (slot.is_number and self._reading.blank_is_zero):
                raise BadInput(
                    f"the cell is blank. Fill it in: the usual value is {declared.value}"
                    + f". Write 0 for none, {OR_BLANK_0}" * slot.is_number
                )
        return self._value(cell, slot, place)

    def _membership(self, table: str, lists_all: bool) -> Iterator[Change]:
        """Removes rows, and puts a new one where it was inserted."""
        lines = list({line.id: line for line in self._lines[table]}.values())
        if unwanted := [line.name or line.id for line in lines if line.removed and line.is_new]:
            self._reading.ignored.append(
                f"new rows of {table} that have no copies or are marked to go: {listed(unwanted)}"
            )
        before = self._dataset.data.ids(table)
        known = [line.id for line in lines if not line.is_new]
        gone = [line.id for line in lines if line.removed and not line.is_new]
        unlisted = [key for key in before if key not in known]
        if lists_all:
            gone += [key for key in unlisted if key in self._shipped.data[table]]
        elif unlisted:
            self._reading.notes.append(
                f"Kept {len(unlisted)} of the {len(before)} rows of {table}, which the sheet does "
                f"not list. To remove such rows, add a column called '{KEEP}'."
            )
        yield from (Change(f"{table}.{key}", REMOVED) for key in gone)
        staying = [key for key in before if key not in gone]
        order = [line.id for line in lines if not line.removed]
        if known != [key for key in before if key in known]:
            self._reading.ignored.append(f"the order of the rows of {table}")
        elif set(order) > set(staying) and order[: len(staying)] != staying:
            yield Change(table, order)
