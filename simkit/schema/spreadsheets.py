"""CSV that a spreadsheet opens as it was written."""

import csv
import io
import re
from collections.abc import Iterable

Cell = str | int | float | None

# Apostrophes ahead of the sign count too, so that a name which has its own reads back whole.
_STARTS_A_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def csv_bytes(rows: Iterable[Iterable[Cell]]) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    file = io.StringIO()
    csv.writer(file).writerows(map(_guarded, row) for row in rows)
    return file.getvalue().encode("utf-8-sig", errors="replace")


def unguarded(text: str) -> str:
    return text.removeprefix("'") if _STARTS_A_FORMULA.match(text) else text


def _guarded(cell: Cell) -> Cell:
    """A leading apostrophe keeps text from being run as a formula."""
    if isinstance(cell, bool):
        return str(cell).upper()
    return f"'{cell}" if isinstance(cell, str) and _STARTS_A_FORMULA.match(cell) else cell
