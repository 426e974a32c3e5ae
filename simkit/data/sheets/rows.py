"""Which row of a table each line of a sheet stands for, and which rows come and go."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from simkit.schema.errors import BadInput, unknown

from ..dataset import DataSet
from ..files import NAME_COLUMN
from ..reading import Reading
from .grid import BLANK, MERGED, Cell, Row
from .headers import COPIES, ID, KEEP, REMOVE, Layout
from .notation import read_flag, read_number, read_text
from .text import fold, near_miss, slug

MOST_ROWS = 2000
"""Far above the room in any game's table."""
_MOST_COPIES = 100


@dataclass(frozen=True)
class Line:
    row: Row
    id: str
    name: str
    """What the row is to be called. It is empty where the sheet does not say."""
    has_id: bool
    is_new: bool
    removed: bool = False
    copy_of: str = ""


def identify(layout: Layout, dataset: DataSet, reading: Reading) -> list[Line]:
    """A line for each row that could be understood, and for each further copy of one."""
    finder = _Finder(layout, dataset, reading)
    lines: list[Line] = []
    rows = [row for row in layout.body if finder.says_something(row)]
    if rows and finder.is_total(rows[-1]):
        reading.ignored.append(f"in '{layout.sheet.name}', the totals in row {rows.pop().number}")
    if len(rows) > MOST_ROWS:
        reading.problems.append(
            f"{layout.sheet.place}: {len(rows):,} rows are more than {layout.table} can hold."
        )
        return []
    finder.reserve_ids(rows)
    for row in rows:
        with reading.at(layout.sheet.at(row, finder.naming_column(row))):
            lines += finder.lines(row)
    return lines


class _Finder:
    def __init__(self, layout: Layout, dataset: DataSet, reading: Reading) -> None:
        self._layout, self._reading = layout, reading
        self._columns = dataset.tables[layout.table].columns
        self._names = dataset.data.names(layout.table)
        self._taken = set(self._names)
        self._seen_ids: dict[str, Line] = {}
        self._seen_names: dict[str, Line] = {}

    def says_something(self, row: Row) -> bool:
        """Notes beside the table, merged headings and empty tick boxes make no row."""
        cells = [row[place] for place in self._layout.columns.values()]
        filled = [cell for cell in cells if cell != BLANK and cell is not False]
        own = [cell for cell in filled if cell != MERGED]
        if len(own) == 1 and MERGED in filled:
            return self._is_known(own[0])
        return bool(own)

    def is_total(self, row: Row) -> bool:
        label = row[self.naming_column(row)]
        return slug(str(label)) in ("total", "totals", "sum") and not self._is_known(label)

    def _is_known(self, cell: Cell) -> bool:
        return fold(cell) in map(fold, (*self._names, *self._names.values()))

    def reserve_ids(self, rows: list[Row]) -> None:
        self._taken.update(slug(str(row[self._layout.columns.get(ID)])) for row in rows)

    def naming_column(self, row: Row) -> int:
        columns = self._layout.columns
        places = [columns[column] for column in (ID, NAME_COLUMN) if column in columns]
        return next((place for place in places if row[place] != BLANK), places[0])

    def lines(self, row: Row) -> Iterator[Line]:
        columns = self._layout.columns
        typed_id, name = (read_text(row[columns.get(column)]) for column in (ID, NAME_COLUMN))
        if not typed_id and not name:
            raise BadInput("the row has values, but no id or name")
        known = self._known(typed_id, name)
        key = known or self._new_id(typed_id, name)
        copies = self._copies(row)
        line = Line(row, key, name, has_id=bool(typed_id), is_new=not known, removed=not copies)
        self._refuse_repeat(line)
        if line.is_new:
            self._require_addable(typed_id or name, line)
        yield line
        for number in range(2, copies + 1):
            copy, called = f"{key}_copy_{number}", f"{name or self._names.get(key, key)} ({number})"
            yield replace(line, id=copy, name=called, is_new=copy not in self._names, copy_of=key)

    def _known(self, typed_id: str, name: str) -> str | None:
        """By id where one is given. Otherwise by name, and then by an id in the name's place."""
        typed = fold(typed_id or name)
        by_id = [key for key in self._names if fold(key) == typed]
        by_name = [key for key, called in self._names.items() if fold(called) == typed]
        fitting = (by_id or by_name * (not name)) if typed_id else (by_name or by_id)
        if len(fitting) > 1:
            raise BadInput(f"'{typed_id or name}' could be {' or '.join(fitting)}. Give its id")
        return fitting[0] if fitting else None

    def _new_id(self, typed_id: str, name: str) -> str:
        stem = slug(typed_id or name)
        if not re.match("[a-z]", stem):
            stem = f"{self._layout.table.removesuffix('s')}_{stem}".rstrip("_")
        if typed_id and slug(typed_id):
            if stem in self._names and slug(typed_id) == stem:
                raise BadInput(f"the id '{typed_id}' is too like {stem}. Write that, or another")
            return stem
        key, number = stem, 1
        while key in self._taken:
            number += 1
            key = f"{stem}_{number}"
        self._taken.add(key)
        return key

    def _copies(self, row: Row) -> int:
        """How many rows of the table this one makes: 0 if it is to go."""
        sheet, columns, copies = self._layout.sheet, self._layout.columns, 1
        if COPIES in columns:
            with self._reading.at(sheet.at(row, columns[COPIES])):
                wanted = read_number(row[columns[COPIES]])
                if not 0 <= wanted <= _MOST_COPIES:
                    raise BadInput(f"there can be 0 to {_MOST_COPIES} copies, not {wanted}")
                copies = wanted
        for column, goes_if in ((KEEP, False), (REMOVE, True)):
            if row[columns.get(column)] != BLANK:
                with self._reading.at(sheet.at(row, columns[column])):
                    copies *= read_flag(row[columns[column]]) != goes_if
        return copies

    def _refuse_repeat(self, line: Line) -> None:
        first = self._seen_ids.setdefault(line.id, line)
        if first is not line:
            raise BadInput(f"{line.id} is in row {first.row.number} too. Give each row once")
        if not line.name or line.removed:
            return
        first = self._seen_names.setdefault(fold(line.name), line)
        as_before = all(fold(self._names.get(one.id)) == fold(one.name) for one in (first, line))
        if first is not line and not as_before:
            raise BadInput(
                f"the name '{line.name}' is in row {first.row.number} too. Give each row its own"
            )

    def _require_addable(self, typed: str, line: Line) -> None:
        """A slip in a name must not pass for a new row."""
        absent = [column for column in self._columns if column not in self._layout.columns]
        needed = [column for column in absent if self._columns[column].value is None]
        known = (*self._names, *self._names.values())
        if needed or (absent and (line.removed or near_miss(typed, known))):
            error = unknown(f"row of {self._layout.table}", typed, self._names)
            advice = f" To add it, give its {', '.join(needed or absent)} too"
            raise BadInput(f"{error}{advice * (not line.removed)}")
