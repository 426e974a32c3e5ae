"""Which row of a table each line of its sheets stands for, and which rows come and go."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from simkit.schema.errors import BadInput, unknown

from ..dataset import MOST_ROWS, DataSet
from ..files import FROM_ID, NAME_COLUMN, is_row_id
from ..reading import Reading, listed
from .grid import BLANK, UNWRITTEN, Row
from .headers import COPIES, ID, KEEP, REMOVE, Layout, counting_column
from .notation import read_flag, read_number, read_text
from .text import fold, near_miss, slug

_MOST_COPIES = 100
_DITTO = re.compile("[\"'\u201c\u201d\u201e\u3003]{1,2}")


@dataclass(frozen=True)
class Line:
    layout: Layout
    row: Row
    id: str
    name: str
    """What the row is to be called. It is empty where the sheet does not say."""
    typed_id: str
    is_new: bool
    removed: bool = False
    copy_of: str = ""

    @property
    def place(self) -> str:
        return self.layout.sheet.at(self.row, self.layout.naming_column(self.row))


def identify(rows: Sequence[tuple[Layout, Row]], dataset: DataSet, reading: Reading) -> list[Line]:
    """A line for each row of one table that could be understood, and for each further copy."""
    if not rows:
        return []
    finder, found = _Finder(rows, dataset, reading), []
    for layout, row in rows:
        with reading.at(layout.sheet.at(row, layout.naming_column(row))):
            found.append(finder.looked_up(layout, row))
    lines: list[Line] = []
    for line in _without_own_ids(_repeats_counted(found, dataset, reading), found, reading):
        with reading.at(line.place):
            lines += finder.lines(line)
        if len(lines) > MOST_ROWS:
            raise BadInput(f"{line.place}: the table passes the limit of {MOST_ROWS:,} rows here.")
    return lines


def _repeats_counted(lines: list[Line], dataset: DataSet, reading: Reading) -> list[Line]:
    """A sheet with a row for each copy, as if it had a row for each card and a quantity."""
    groups: dict[tuple[object, ...], list[Line]] = {}
    for line in lines:
        layout, counted = line.layout, counting_column(dataset, line.layout.table)
        # In a sheet that changes only some columns, a repeat is more likely a slip.
        may_repeat = counted not in layout.columns and set(layout.lacking(dataset)) <= {counted}
        cells = [fold(line.row[place]) for column, place in layout.columns.items() if column != ID]
        same = (layout, line.id or fold(line.name or line.typed_id), *cells)
        groups.setdefault(same if may_repeat else (layout, line.row.number), []).append(line)
    headed = {frozenset(own[0].layout.columns) for own in groups.values() if len(own) > 1}
    with_count: dict[Layout, Layout] = {}
    for layout in dict.fromkeys(line.layout for line in lines):
        if frozenset(layout.columns) in headed:
            counted = counting_column(dataset, layout.table)
            with_count[layout] = replace(layout, columns={**layout.columns, counted: UNWRITTEN})
            reading.notes.append(
                f"Each row of {layout.called} was counted as one copy, since rows are repeated "
                "and no column gives a quantity."
            )
    return [
        replace(
            first,
            layout=with_count.get(first.layout, first.layout),
            row=replace(first.row, cells=first.row.cells | {UNWRITTEN: 1 + len(others)}),
        )
        for first, *others in groups.values()
    ]


def _without_own_ids(lines: list[Line], every: list[Line], reading: Reading) -> list[Line]:
    """A designer's own numbering must not make a second row of a name that the game has."""
    named = [line for line in lines if line.typed_id and line.name]
    matched = [line for line in named if line.id and fold(line.id) != fold(line.typed_id)]
    is_irregular = len(lines) < len(every) or len({one.typed_id for one in named}) < len(named)
    if (matched or is_irregular) and all(fold(one.id) != fold(one.typed_id) for one in named):
        matched = named
    if matched:
        pairs = listed(f"{line.typed_id} ({line.name})" for line in matched)
        reading.notes.append(f"These ids are not the game's, so their rows go by name: {pairs}.")
    own = set(map(id, matched))
    return [replace(line, typed_id="") if id(line) in own else line for line in lines]


class _Finder:
    def __init__(
        self, rows: Sequence[tuple[Layout, Row]], dataset: DataSet, reading: Reading
    ) -> None:
        self._table, self._reading = rows[0][0].table, reading
        self._columns = dataset.tables[self._table].columns
        self._names = dataset.data.names(self._table)
        ids = [str(row[layout.columns.get(ID)]) for layout, row in rows]
        self._taken = {*self._names, *map(slug, ids)}
        typed = set(map(fold, ids))
        self._unclaimed = {key for key in self._names if fold(key) not in typed}
        if len(self._unclaimed) < len(self._names) and any(KEEP in one.columns for one, _ in rows):
            self._unclaimed.clear()  # In an export, a new id replaces a row that is left out.
        self._seen_ids: dict[str, list[Line]] = {}
        self._seen_names: dict[str, Line] = {}

    def looked_up(self, layout: Layout, row: Row) -> Line:
        """Its id is empty if the table does not have it yet."""
        typed_id, name = (read_text(row[layout.columns.get(one)]) for one in (ID, NAME_COLUMN))
        if not typed_id and not name:
            raise BadInput("the row has values, but no id or name")
        known = self._known(typed_id, name)
        if not known and _DITTO.fullmatch(name or typed_id):
            raise BadInput("this is a ditto mark. Write the name in full")
        return Line(layout, row, known, name, typed_id, is_new=not known)

    def lines(self, line: Line) -> Iterator[Line]:
        key, copies = line.id or self._new_id(line.typed_id, line.name), self._copies(line)
        line = replace(line, id=key, removed=not copies)
        self._refuse_repeat(line)
        if line.is_new:
            self._require_addable(line)
        yield line
        for number in range(2, copies + 1):
            copy = f"{key}_copy_{number}"
            called = f"{line.name or self._names.get(key, key)} ({number})"
            yield replace(line, id=copy, name=called, is_new=copy not in self._names, copy_of=key)

    def _known(self, typed_id: str, name: str) -> str:
        """By id where one is given. Otherwise by name, and then by an id in the name's place."""
        typed = fold(typed_id or name)
        by_id = [key for key in self._names if fold(key) == typed]
        by_name = [key for key, one in self._names.items() if fold(one) == fold(name or typed_id)]
        if typed_id and name:
            by_name = [key for key in by_name if key in self._unclaimed]
        fitting = (by_id or by_name) if typed_id else (by_name or by_id)
        if len(fitting) > 1:
            raise BadInput(f"'{name or typed_id}' could be {' or '.join(fitting)}. Give its id")
        return fitting[0] if fitting else ""

    def _new_id(self, typed_id: str, name: str) -> str:
        typed = typed_id or name
        pictures = (unicodedata.name(one) for one in typed[:3] if unicodedata.category(one) == "So")
        stem = slug(typed) or slug(" ".join(pictures))
        if not is_row_id(stem):
            stem = f"{self._table.removesuffix('s')}_{stem}".rstrip("_")
        if typed_id and slug(typed_id):
            if stem in self._names and slug(typed_id) == stem:
                raise BadInput(f"the id '{typed_id}' is too like {stem}. Write that, or another")
            if fold(stem) != fold(typed_id):
                self._reading.new_ids.append(f"'{typed_id}' is {stem}")
            return stem
        key, number = stem, 1
        while key in self._taken:
            number += 1
            key = f"{stem}_{number}"
        self._taken.add(key)
        if fold(key) != fold(typed):
            self._reading.new_ids.append(f"'{typed}' is {key}")
        return key

    def _copies(self, line: Line) -> int:
        """How many rows of the table this one makes: 0 if it is to go."""
        sheet, columns, row, copies = line.layout.sheet, line.layout.columns, line.row, 1
        if COPIES in columns:
            with self._reading.at(place := sheet.at(row, columns[COPIES])):
                wanted = read_number(self._reading.number_or_blank(row[columns[COPIES]], place))
                if not 0 <= wanted <= _MOST_COPIES:
                    raise BadInput(f"there can be 0 to {_MOST_COPIES} copies, not {wanted}")
                copies = wanted
        for column, goes_if in ((KEEP, False), (REMOVE, True)):
            if row[columns.get(column)] != BLANK:
                with self._reading.at(sheet.at(row, columns[column])):
                    copies *= read_flag(row[columns[column]]) != goes_if
        return copies

    def _refuse_repeat(self, line: Line) -> None:
        """Two sheets may each give other columns of a row."""
        earlier = self._seen_ids.setdefault(line.id, [])
        for first in earlier:
            shared = first.layout.columns.keys() & line.layout.columns.keys() - {ID, NAME_COLUMN}
            if first.layout is line.layout or shared or line.is_new or line.removed:
                raise BadInput(f"{line.id} is in {_where(first, line)} too. Give each row once")
        earlier.append(line)
        if not line.name or line.removed:
            return
        first = self._seen_names.setdefault(fold(line.name), line)
        as_before = all(fold(self._names.get(one.id)) == fold(one.name) for one in (first, line))
        if first.id != line.id and not as_before:
            raise BadInput(
                f"the name '{line.name}' is in {_where(first, line)} too. Give each row its own, "
                "or list it once with its quantity"
            )

    def _require_addable(self, line: Line) -> None:
        """A slip in a name must not pass for a new row."""
        typed = line.typed_id or line.name
        absent = [column for column in self._columns if column not in line.layout.columns]
        absent = [column for column in absent if self._columns[column].value != FROM_ID]
        needed = [column for column in absent if self._columns[column].value is None]
        known = (*self._names, *self._names.values())
        if needed or (absent and (line.removed or near_miss(typed, known))):
            error = unknown(f"row of {self._table}", typed, self._names)
            advice = f" To add it, give its {', '.join(needed or absent)} too"
            raise BadInput(f"{error}{advice * (not line.removed)}")


def _where(first: Line, later: Line) -> str:
    is_same = first.layout.sheet.place == later.layout.sheet.place
    return f"row {first.row.number}" + f" of {first.layout.sheet.called}" * (not is_same)
