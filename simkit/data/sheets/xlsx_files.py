"""Reads an Excel workbook by its stored values."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.cell import range_boundaries

from . import grid
from .grid import Cell, Row, Sheet
from .text import tidy

_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_NOT_CALCULATED = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_ESCAPED_CONTROL = re.compile(r"_x00[01][0-9A-F]_")
_LITERAL_TEXT = re.compile(r'"[^"]*"|\\.')
_WIDEST_MERGE = 64


def read_xlsx(path: Path, content: bytes) -> list[Sheet]:
    with warnings.catch_warnings(), ZipFile(io.BytesIO(content)) as archive:
        warnings.simplefilter("ignore")  # Of styles and extensions, which do not matter here.
        book, sheets = _open(content, stored_values=True), []
        written = None
        # Libraries that cannot calculate store a 0 for each formula, and set this flag.
        stale = any(
            _NOT_CALCULATED.search(archive.read(name))
            for name in archive.namelist()
            if name.endswith("workbook.xml")
        )
        for sheet in book.worksheets:
            source = archive.read(sheet._worksheet_path)
            rows: dict[int, dict[int, Cell]] = {}
            for cell in _cells(sheet):
                if (value := _value(cell)) is not None:
                    rows.setdefault(cell.row, {})[cell.column - 1] = value
            if _FORMULA.search(source):
                written = written or _open(content, stored_values=False)
                _mark_uncalculated(rows, written[sheet.title], stale)
            _mark_merged(rows, source)
            sheets.append(Sheet(sheet.title, f"{path}, sheet '{sheet.title}'", _filled(rows)))
        return sheets


def _open(content: bytes, stored_values: bool) -> Any:
    file = io.BytesIO(content)
    return load_workbook(file, read_only=True, data_only=stored_values, keep_links=False)


def _cells(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # The size that a sheet declares is often wrong.
    return (cell for row in sheet.iter_rows() for cell in row)


def _value(cell: Any) -> Cell | None:
    value = cell.value
    if value is None:
        return grid.BLANK if cell.data_type == "str" else None  # A formula that gives "".
    if cell.data_type == "e":
        return grid.FAILED_FORMULA
    if isinstance(value, str):
        return tidy(_ESCAPED_CONTROL.sub(" ", value))
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return grid.DATE
    if value and "%" in _LITERAL_TEXT.sub("", cell.number_format or ""):
        return grid.PERCENTAGE
    return value if isinstance(value, int) else float(value)


def _mark_uncalculated(rows: dict[int, dict[int, Cell]], written: Any, stale: bool) -> None:
    for cell in _cells(written):
        if cell.data_type == "f":
            row = rows.setdefault(cell.row, {})
            stored = row.get(cell.column - 1)
            if stored is None or (stale and stored == 0):
                row[cell.column - 1] = grid.NO_STORED_VALUE


def _mark_merged(rows: dict[int, dict[int, Cell]], source: bytes) -> None:
    """A covered cell looks filled, so it must not pass for a blank."""
    for area in _MERGED.findall(source):
        left, top, right, bottom = (edge or 0 for edge in range_boundaries(area.decode()))
        if left - 1 not in rows.get(top, ()):
            continue
        for number in rows.keys() & range(top, min(bottom, grid.MAX_ROWS) + 1):
            for column in range(left - 1, min(right, left + _WIDEST_MERGE)):
                rows[number].setdefault(column, grid.MERGED)


def _filled(rows: dict[int, dict[int, Cell]]) -> list[Row]:
    found = (
        Row(number, {column: cell for column, cell in sorted(cells.items()) if cell != grid.BLANK})
        for number, cells in sorted(rows.items())
    )
    return [row for row in found if row.cells]
