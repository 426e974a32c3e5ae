"""Reads an OpenDocument workbook by its stored values.

The format packs a run of equal rows or cells into one element, so sizes are checked before a run
is unpacked.
"""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from . import grid
from .grid import Cell, Row, Sheet
from .text import tidy

CONTENT = "content.xml"

_TABLE, _OFFICE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "text")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_SPACES = {f"{_TEXT}{name}" for name in ("s", "tab", "line-break")}


def read_ods(path: Path, archive: ZipFile) -> list[Sheet]:
    sheets: list[Sheet] = []
    rows: list[Row] = []
    number, row_count, cell_count = 1, 0, 0
    with archive.open(CONTENT) as source:
        for _, element in iterparse(source):
            if element.tag == f"{_TABLE}table-row":
                times = _repeats(element, "rows")
                runs = list(_runs(element))
                if any(cell != grid.MERGED for _, cell in runs):
                    row_count += times
                    cell_count += times * sum(len(columns) for columns, _ in runs)
                    grid.require_size(path, row_count, cell_count)
                    cells = {column: cell for columns, cell in runs for column in columns}
                    rows += [Row(number + again, cells) for again in range(times)]
                number += times
                element.clear()
            elif element.tag == f"{_TABLE}table":
                name = element.get(f"{_TABLE}name", "")
                sheets.append(Sheet(name, f"{path}, sheet '{name}'", rows))
                rows, number = [], 1
                element.clear()
    return sheets


def _repeats(element: Element, things: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{things}-repeated", 1)), 1)


def _runs(row: Element) -> Iterator[tuple[range, Cell]]:
    start = 0
    for element in row:
        columns = range(start, start + _repeats(element, "columns"))
        if (cell := _value(element)) != grid.BLANK:
            yield columns, cell
        start = columns.stop


def _value(cell: Element) -> Cell:
    kind = cell.get(f"{_OFFICE}value-type")
    if cell.tag == f"{_TABLE}covered-table-cell":
        return grid.MERGED
    if cell.get(f"{_CALC}value-type") == "error":
        return grid.FAILED_FORMULA
    if kind in ("date", "time"):
        return grid.DATE
    if kind == "boolean":
        return cell.get(f"{_OFFICE}boolean-value", "").lower() == "true"
    if (stored := cell.get(f"{_OFFICE}value")) and kind != "string":
        return grid.PERCENTAGE if kind == "percentage" and float(stored) else float(stored)
    paragraphs = cell.findall(f"{_TEXT}p")
    if cell.get(f"{_TABLE}formula") and kind != "string" and not paragraphs:
        return grid.NO_STORED_VALUE
    for part in cell.iter():
        if part.tag in _SPACES:
            part.text = " "
    shown = " ".join("".join(paragraph.itertext()) for paragraph in paragraphs)
    return tidy(shown or cell.get(f"{_OFFICE}string-value", ""))
