"""A sheet that holds a table of the game's own data, and is read at every load."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from simkit.kernel import Data
from simkit.schema.errors import BadInput, unknown
from simkit.schema.values import Value, as_toml

from ..dataset import DataSet, Table
from ..fields import Wanted
from ..files import NAME_COLUMN, name_from_id
from ..reading import Reading, TooManyProblems, all_of, listed, remarks
from ..rules import check_text
from .accounting import note_layout
from .asides import LONE_NAMES, data_rows
from .contents import Contents, contents
from .grid import BLANK, Cell, Row, Sheet
from .headers import ID, KEEP, QUANTITIES, Layout
from .identifiers import column_identifiers, headings, identifier
from .notation import DASHES, read_cell
from .opening import REST_OF_FOLDER, open_sheets
from .own_layout import (
    NUMBERED,
    is_heading,
    known_headings,
    naming_headings,
    own_layout,
    require_one_header,
)
from .rows import identify
from .slots import Slot
from .text import fold, near_miss


def filled_pages(path: Path, known: Collection[str], reading: Reading) -> list[Sheet]:
    """`known` are the folded headings that they may have."""
    if not str(path).isprintable():
        raise BadInput(f"{str(path)!r} is no path. Write it with /, and not with a backslash.")
    pages = open_sheets(path, known, reading, "a table's sheet is .xlsx, .ods, .csv, .tsv")
    if not any(page.rows for page in pages):
        raise BadInput(f"{path} has no filled sheet.")
    return [page for page in pages if page.rows]


def is_named_after(page: Sheet, table: str) -> bool:
    return identifier(page.name).removesuffix("s") == table.removesuffix("s")


def table_rows(layout: Layout, needed: Collection[str], reading: Reading) -> list[Row]:
    """Without totals and the like. `needed` are the columns that have no default."""
    rows = data_rows(layout, _without_rows(layout.table, layout.columns, needed), reading)
    if found := [row for row in rows if is_heading(layout, row)]:
        reading.ignored.append(f"in {layout.called}, {LONE_NAMES}: {layout.rows_named(found)}")
    return [row for row in rows if not is_heading(layout, row)]


def _without_rows(table: str, columns: Collection[str], needed: Collection[str]) -> DataSet:
    """As the readers of `--data` see a game, to which each row of the sheet is then new."""
    own = {
        column: Value(column, None if column in needed else BLANK, "", "stated")
        for column in columns
        if column.isidentifier() or "." in column
    }
    return DataSet({}, {table: Table("", own)})


class OwnSheet:
    """It finds its rows first. Their cells wait, since one may name a row of another sheet."""

    def __init__(self, path: Path, page: str, table: str, columns: Mapping[str, Value]) -> None:
        self._path, self._table, self._columns = path, table, columns
        self._fields = [column for column in columns if column != NAME_COLUMN]
        self._reading, self._surprises = Reading(), list[str]()
        with self._all_problems():
            self.layout = self._chosen(page)
            self._find_rows()

    @property
    def names(self) -> dict[str, str]:
        return {line.id: line.name or name_from_id(line.id) for line in self._lines}

    def account(self) -> list[str]:
        """Everything that was taken, renamed and ignored."""
        reading = self._reading
        taken = (f"Took {what}." for what in reading.taken)
        return self._headed([*reading.encodings, *taken, *remarks(reading)])

    def surprises(self) -> list[str]:
        """Those lines of the account that may well be about a card or a number."""
        reading = self._reading
        lines = [*reading.encodings, *(f"Ignored {what}." for what in self._surprises)]
        return self._headed([*lines, *reading.notes]) if lines or reading.notes else []

    def _headed(self, lines: list[str]) -> list[str]:
        return [f"Read {self._table} from {self._path}.", *(f"  {line}" for line in lines)]

    @contextmanager
    def _all_problems(self) -> Iterator[None]:
        with suppress(TooManyProblems):
            yield
        if problems := list(dict.fromkeys(self._reading.problems)):
            raise BadInput("\n".join([str(all_of(problems)), *self._reading.encodings]))

    def _chosen(self, wanted: str) -> Layout:
        table, reading = self._table, self._reading
        pages = filled_pages(self._path, known_headings(table, self._fields), reading)
        self._surprises += [one for one in reading.left_out if not one.startswith(REST_OF_FOLDER)]
        asked = [page for page in pages if not wanted or fold(page.name) == fold(wanted)]
        if not asked:
            raise BadInput(f"{self._path}: {unknown('page', wanted, (one.name for one in pages))}")
        layouts = {id(page): own_layout(page, table, self._fields) for page in asked}

        def found(page: Sheet) -> set[str]:
            return layouts[id(page)].columns.keys() & self._fields if id(page) in layouts else set()

        def rank(page: Sheet) -> tuple[int, ...]:
            return not page.is_hidden, is_named_after(page, table), len(found(page)), len(page.rows)

        best = max(asked, key=rank)
        for page in (page for page in pages if page is not best):
            why = f"{page.called}, since {best.called} holds {table}"
            if found(best) and found(page) >= found(best) and not page.is_hidden:
                why += ". To choose, give the table a page"
                self._surprises.append(why)
            reading.left_out.append(why)
        return layouts[id(best)]

    def _find_rows(self) -> None:
        layout, reading = self.layout, self._reading
        needed = [column for column in self._fields if self._columns[column].value is None]
        self.rows = table_rows(layout, needed, reading)
        require_one_header(layout, self.rows)
        self._surprises += [what for what in reading.ignored if LONE_NAMES in what]
        note_layout(layout, self.rows, reading)
        # Repeated rows can stand in for a column of copies.
        counted = [one for one in self._fields if one in QUANTITIES and KEEP not in layout.columns]
        empty = _without_rows(self._table, [*layout.columns, *counted], ())
        lines = identify([(layout, row) for row in self.rows], empty, reading)
        self._lines = [line for line in lines if not line.removed]
        if gone := [line.row for line in lines if line.removed]:
            reading.ignored.append(f"the rows that are marked to go: {layout.rows_named(gone)}")
        self._note_rows()
        self._note_columns(lines[0].layout.columns if lines else layout.columns)
        if not self._lines and not reading.problems:
            raise BadInput(f"{layout.sheet.place} has no rows below row {layout.header.number}.")

    def _note_rows(self) -> None:
        layout = self.layout
        if layout.columns.get(NAME_COLUMN) == NUMBERED:
            self._reading.taken.append("the rows by their numbers, since no column names them")
        for line in (line for line in self._lines if line.name):
            with self._reading.at(line.place):
                check_text(Value(f"{self._table}.{line.id}.{NAME_COLUMN}", line.name, "", "stated"))
        lone = [row for row in self.rows if len(row.cells) == 1]
        if lone and len(layout.columns.keys() & self._fields) > 1:
            self._reading.notes.append(
                f"In {layout.called}, what has only a name was taken for {self._table}: "
                f"{layout.rows_named(lone)}. To have a heading ignored, start it with #."
            )

    def unused(self) -> dict[int, Contents]:
        """What is in each column that fills nothing."""
        names, naming = column_identifiers(self.layout.header), naming_headings(self._table)

        def held(place: int) -> Contents:
            if place not in names:
                return Contents(holds="text", why_not="its heading starts with #")
            if naming.get(names[place]) == ID:
                return Contents(holds="id", why_not="the rows have other ids")
            return contents(self.rows, place)

        used = self.layout.columns.values()
        return {place: held(place) for place in headings(self.layout.header) if place not in used}

    def _note_columns(self, found: Collection[str]) -> None:
        layout, reading, texts = self.layout, self._reading, headings(self.layout.header)
        absent = [column for column in self._fields if column not in found]
        taken = {fold(texts.get(place)) for place in layout.columns.values()}
        for place, held in self.unused().items():
            text, at = texts[place], layout.sheet.at(layout.header, place)
            why = held.why_not or "no field has its name. If it is only for you, start it with #"
            reading.ignored.append(f"in {layout.called}, the column '{text}': {why}")
            if text[0] != "#" and (meant := near_miss(text, absent)):
                absent.remove(meant)
                reading.problems.append(
                    f"{at}: the header '{text}' is nearly '{meant}'. Correct it, or start it with "
                    "# if the column is only for you."
                )
            elif held.is_field and fold(text) in taken:
                reading.problems.append(f"{at}: '{text}' repeats a header.")
            elif held.is_field:
                self._surprises.append(reading.ignored[-1])
        if lacking := [column for column in absent if self._columns[column].value is None]:
            reading.problems.append(
                f"{layout.sheet.at(layout.header)}: {self._table} needs the columns "
                f"{listed(lacking)}, and this header has {listed(texts.values())}."
            )

    def cells(self, wanted: Mapping[str, Wanted], data: Data) -> dict[str, dict[str, Any]]:
        """Each row as a data file would give it. `data` has the rows of every table."""
        rows: dict[str, dict[str, Any]] = {}
        names = self.names
        with self._all_problems():
            for line in self._lines:
                cells = rows[line.id] = {NAME_COLUMN: names[line.id]}
                for column, field in wanted.items():
                    place, declared = line.layout.columns.get(column), self._columns[column]
                    own = replace(declared, key=f"{self._table}.{line.id}.{column}")
                    slot, cell = Slot(own, field.shape, field.is_counted), line.row[place]
                    with self._reading.at(line.layout.sheet.at(line.row, place)):
                        if (value := self._value(cell, slot, data)) is not None:
                            cells[column] = value
                        else:
                            default = f"{declared.key} = {as_toml(declared.value)}"
                            self._reading.defaults.append(default)
        return rows

    def _value(self, cell: Cell, slot: Slot, data: Data) -> Any:
        """None, where the column's default applies."""
        words = slot.shape.choices if slot.shape and not slot.shape.record else ()
        if cell in DASHES and (slot.is_number or slot.is_flag):
            cell = 0
        elif cell in DASHES and words and "none" not in words:
            cell = BLANK
        if cell == BLANK and slot.declared.value is not None:
            return None
        if cell == BLANK and slot.is_number:
            raise BadInput("the cell is blank, and its column has no default. Write a number")
        try:
            value = read_cell(cell, slot, data)
        except BadInput as error:
            if not (words and cell != BLANK and slot.shape and slot.shape.words):
                raise
            cure = f"For a new word, add it to the class {slot.shape.words.__name__} in the rules"
            raise BadInput(f"{str(error).rstrip('.')}. {cure}") from None
        slot.meaning(value, data)
        return value
