"""CSV that a spreadsheet opens as it was written."""

import csv
import io
from collections.abc import Iterable

Cell = str | int | float | None


def csv_bytes(rows: Iterable[Iterable[Cell]]) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows([_as_text(cell) for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig", errors="replace")


def _as_text(cell: Cell) -> Cell:
    """A leading apostrophe keeps text from being run as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell
