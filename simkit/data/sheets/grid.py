"""A sheet as every kind of file gives it, and the limits on its size."""

from dataclasses import dataclass
from pathlib import Path

from simkit.schema.errors import BadInput

MAX_FILE_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_ROWS = 100_000
MAX_CELLS = 2_000_000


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

Cell = str | int | float | bool | Unreadable
BLANK = ""


@dataclass(frozen=True)
class Row:
    number: int
    cells: dict[int, Cell]
    """Those that are not blank, by column from 0."""
    width: int | None = None
    """In a CSV file, how many fields the line has."""

    def __getitem__(self, column: int | None) -> Cell:
        return BLANK if column is None else self.cells.get(column, BLANK)


@dataclass(frozen=True)
class Sheet:
    name: str
    place: str
    """The file, and in a workbook the sheet, for messages."""
    rows: list[Row]
    """Those that are not blank."""

    def at(self, row: Row, column: int | None = None) -> str:
        if column is None:
            return f"{self.place}, row {row.number}"
        return f"{self.place}, cell {column_letters(column)}{row.number}"


def column_letters(column: int) -> str:
    ahead, last = divmod(column, 26)
    return (column_letters(ahead - 1) if ahead else "") + chr(ord("A") + last)


def require_size(path: Path, rows: int, cells: int) -> None:
    for count, limit, things in ((rows, MAX_ROWS, "rows"), (cells, MAX_CELLS, "cells")):
        if count > limit:
            raise BadInput(f"{path} has more than the limit of {limit:,} {things}.")
