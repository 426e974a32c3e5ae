"""A table's section in a data file: its columns, and its rows in whichever form it gives them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from simkit.kernel.records import Shape
from simkit.schema.errors import BadInput, unknown
from simkit.schema.values import Value, as_toml

from .boards import COORDINATES, board_rows
from .dataset import Table
from .declaring import declared, given, undeclared
from .fields import leaves
from .files import FROM_ID, NAME_COLUMN, is_row_id, name_from_id

ROWS, COLUMNS, ABOUT, LAYOUT, KEY, SHEET, PAGE = _ENTRIES = (
    *("rows", "columns", "about", "layout", "key", "sheet", "page"),
)
_GOES_WITH = {ROWS: (), LAYOUT: (KEY,), SHEET: (PAGE,)}


def has_only_names(section: Any) -> bool:
    """Such a table needs no field in the rules."""
    if not isinstance(section, dict):
        return False
    if _form(section) in (LAYOUT, SHEET):
        return _form(section) == SHEET
    rows = section.get(ROWS, _bare_rows(section))
    if not isinstance(rows, dict) or not (rows or ROWS in section):
        return False
    return all(isinstance(cells, dict) and cells.keys() <= {NAME_COLUMN} for cells in rows.values())


def _form(section: dict[str, Any]) -> str | None:
    """None, where the section's own entries are the rows. A row may well be called `sheet`."""
    if ROWS in section:
        return ROWS
    return next((one for one in (LAYOUT, SHEET) if isinstance(section.get(one), str)), None)


def _bare_rows(section: dict[str, Any]) -> dict[str, Any]:
    return {
        key: entry
        for key, entry in section.items()
        if key != COLUMNS and (key != ABOUT or isinstance(entry, dict))
    }


class TableSection:
    def __init__(self, name: str, section: Any, row: Shape | None) -> None:
        """`row` is the record of each row, if the rules have one."""
        self.name, self._section = name, _as_section(name, section, "walk = { cost = 1 }")
        self.wanted = dict(leaves(row)) if row else {}
        self._form = _form(section)
        self._declared = _as_section(
            f"{name}.{COLUMNS}", section.get(COLUMNS, {}), "cost = { range = [0, 9] }"
        )
        about = section.get(ABOUT, "")
        self.table = Table(about if isinstance(about, str) else "", self._columns())
        if self._form and not self._is_declared_in_full():
            self._refuse_other_entries(self._form)

    @property
    def sheet(self) -> tuple[str, str] | None:
        """The path and the page of the sheet that holds its rows."""
        if self._form != SHEET:
            return None
        return self._section[SHEET], str(self._section.get(PAGE, ""))

    def _is_declared_in_full(self) -> bool:
        """Such a table has just the columns that it lists, so its data keeps its hash."""
        declared = self._declared
        rows = self._section.get(ROWS)
        return (
            isinstance(rows, dict)
            and bool(declared)
            and self.wanted.keys() <= declared.keys()
            and all(map(_says_all, declared.values()))
            and all(
                NAME_COLUMN in declared or NAME_COLUMN not in cells
                for cells in rows.values()
                if isinstance(cells, dict)
            )
        )

    def _refuse_other_entries(self, form: str) -> None:
        known = (form, *_GOES_WITH[form], ABOUT, COLUMNS)
        for word in (word for word in self._section if word not in known):
            if word in _GOES_WITH:
                raise BadInput(f"{self.name} has both {form} and {word}. Give one of them.")
            raise BadInput(f"{self.name}: {unknown('entry', word, known)}")

    def _columns(self) -> dict[str, Value]:
        known = dict.fromkeys((NAME_COLUMN, *self.wanted))
        for column in (column for column in self._declared if column not in known):
            raise BadInput(f"{self.name}.{COLUMNS}: {unknown('column', column, known)}")
        columns = {}
        for column in self._declared if self._is_declared_in_full() else known:
            usual = undeclared(f"{self.name}.*.{column}", self.wanted.get(column))
            place = f"{self.name}.{COLUMNS}.{column}"
            said = _as_section(place, self._declared.get(column, {}), "range = [0, 9]")
            if column not in self.wanted and not _says_all(said):
                usual = replace(usual, value=FROM_ID)
            if self._form == LAYOUT and column in COORDINATES:
                usual = replace(usual, about=COORDINATES[column], provenance="derived")
            columns[column] = declared(usual, said)
        return columns

    def written_rows(self) -> dict[str, Any]:
        """The rows of any table but a sheet's."""
        if self._form == ROWS:
            return _as_section(f"{self.name}.{ROWS}", self._section[ROWS], "walk = { cost = 1 }")
        if self._form is None:
            return _bare_rows(self._section)
        place = f"{self.name}.{KEY}"
        key = _as_section(place, self._section.get(KEY), 'f = { terrain = "forest" }')
        cells = {
            symbol: self._by_column(f"{place}.{as_toml(symbol)}", key[symbol]) for symbol in key
        }
        return board_rows(self.name, self._section[LAYOUT], cells, self.wanted)

    def cells(self, rows: Mapping[str, Any]) -> Iterator[Value]:
        for row, entry in rows.items():
            place = f"{self.name}.{row}"
            if not isinstance(entry, dict) and self._form is None:
                self._refuse_as_entry(row)
            if not is_row_id(row):
                raise BadInput(f"the id {place} must be small letters, digits and _.")
            cells = self._by_column(place, entry)
            for column, declaration in self.table.columns.items():
                usual = replace(declaration, key=f"{place}.{column}")
                if column not in self.wanted and not usual.value:
                    usual = replace(usual, value=name_from_id(row))
                if column in cells:
                    yield given(usual, cells[column], self.wanted.get(column))
                elif usual.value is None:
                    raise BadInput(f"{usual.key} is missing, and its column has no default value.")
                else:
                    yield usual

    def _refuse_as_entry(self, word: str) -> None:
        """What is no row may be a slip for `sheet` or `layout`."""
        example = next(iter(self.wanted), NAME_COLUMN)
        raise BadInput(
            f"{self.name}.{word} is no row, which is written like {word} = {{ {example} = ... }}. "
            f"{unknown('entry', word, _ENTRIES) if word not in _ENTRIES else ''}".strip()
        )

    def _by_column(self, place: str, entry: Any, prefix: str = "") -> dict[str, Any]:
        """A record inside a row makes a column of each of its fields."""
        columns, cells = self.table.columns, {}
        example = f"{next(iter(self.wanted), NAME_COLUMN)} = ..."
        for name, cell in _as_section(f"{place}.{prefix}".rstrip("."), entry, example).items():
            column = prefix + name
            if column in columns:
                cells[column] = cell
            elif any(one.startswith(f"{column}.") for one in columns):
                cells |= self._by_column(place, cell, f"{column}.")
            else:
                raise BadInput(f"{place}: {unknown('column', column, columns)}")
        return cells


def _says_all(declaration: Any) -> bool:
    return isinstance(declaration, dict) and declaration.keys() >= {"about", "provenance"}


def _as_section(place: str, entry: Any, example: str) -> dict[str, Any]:
    if not isinstance(entry, dict):
        found = "and is missing" if entry is None else f"not {as_toml(entry)[:80]}"
        raise BadInput(f"{place} must be written like {{ {example} }}, {found}.")
    return entry
