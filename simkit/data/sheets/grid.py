"""A sheet as every kind of file gives it, and the limits on its size."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from simkit.schema.errors import BadInput

from ..reading import listed
from .text import tidy

MAX_FILE_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_ROWS = 100_000
MAX_CELLS = 2_000_000
_LAST_ROW, _LAST_COLUMN, _LONGEST_TEXT = 2**24, 2**14, 32_767
_SHOWN_LETTERS = 40


@dataclass(frozen=True)
class Unreadable:
    """A cell with no value to trust. It is a problem only where its value is needed."""

    cause: str


DATE = Unreadable(
    "the spreadsheet has turned this into a date or a time. Format the cell as a number or as "
    "text, and type it again"
)
NO_STORED_VALUE = Unreadable(
    "this formula has no stored value. Type the value, or have a spreadsheet program work it "
    "out and save the file"
)
PERCENTAGE = Unreadable("this is a percentage. Write a plain number, such as 50 for 50%")
MERGED = Unreadable("this cell is merged with another. Unmerge them, and fill in each")
FAILED_FORMULA = Unreadable("this cell shows an error, not a value. Mend its formula")
TOO_LONG = Unreadable(f"this cell is longer than the limit of {_LONGEST_TEXT:,} letters")

Cell = str | int | float | bool | Unreadable
BLANK = ""
UNWRITTEN = -1
"""The column of a cell that simkit works out, and the sheet does not have."""


def text_cell(text: str) -> Cell:
    return tidy(text) if len(text) <= _LONGEST_TEXT else TOO_LONG


@dataclass(frozen=True)
class Row:
    number: int
    cells: dict[int, Cell]
    """Those that are not blank, by column from 0."""
    width: int | None = None
    """In a CSV file, how many fields the line has."""
    is_hidden: bool = False
    is_struck: bool = False

    def __getitem__(self, column: int | None) -> Cell:
        return BLANK if column is None else self.cells.get(column, BLANK)

    def in_order(self) -> Self:
        return replace(self, cells=dict(sorted(self.cells.items())))

    def label(self, places: Iterable[int] = ()) -> str:
        """The first text in these columns, or else in any."""
        cells = [*(self[place] for place in places), *self.cells.values()]
        return next((cell for cell in cells if cell and isinstance(cell, str)), "")


@dataclass(frozen=True)
class Sheet:
    name: str
    place: str
    """The file, and in a workbook the sheet, for messages."""
    called: str
    """In the account of its file or folder."""
    rows: list[Row]
    """Those that are not blank."""
    is_hidden: bool = False
    hidden_columns: Sequence[range] = ()
    book: str = ""
    """In a folder, the workbook that it is from."""

    @classmethod
    def of_workbook(
        cls, path: Path, name: str, rows: list[Row], is_hidden: bool, columns: Sequence[range]
    ) -> Self:
        called = f"the {'hidden ' * is_hidden}sheet '{name}'"
        return cls(name, f"{path}, sheet '{name}'", called, rows, is_hidden, columns)

    def at(self, row: Row, column: int | None = None) -> str:
        if column is None or column <= UNWRITTEN:
            return f"{self.place}, row {row.number}"
        return f"{self.place}, cell {column_letters(column)}{row.number}"


def column_letters(column: int) -> str:
    ahead, last = divmod(column, 26)
    return (column_letters(ahead - 1) if ahead else "") + chr(ord("A") + last)


def rows_named(rows: Iterable[Row], places: Sequence[int] = ()) -> str:
    labels = ((row.number, row.label(places)) for row in rows)
    return listed(
        f"row {number}"
        + f" ({label[:_SHOWN_LETTERS]}{'...' * (len(label) > _SHOWN_LETTERS)})" * bool(label)
        for number, label in labels
    )


def require_size(path: Path, rows: int, cells: int) -> None:
    require_within(path, rows, MAX_ROWS, "rows")
    require_within(path, cells, MAX_CELLS, "cells")


def require_on_sheet(path: Path, row: int, column: int) -> None:
    """The limits are the widest of any spreadsheet program."""
    require_within(path, row, _LAST_ROW, "rows", "spans")
    require_within(path, column + 1, _LAST_COLUMN, "columns", "spans")


def require_within(path: Path, count: int, limit: int, things: str, verb: str = "has") -> None:
    if count > limit:
        raise BadInput(f"{path} {verb} more than the limit of {limit:,} {things}.")
