"""Reads an OpenDocument workbook by its stored values.

The format packs a run of equal rows or cells into one element, so sizes are checked before a run
is unpacked.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from . import grid
from .archive import Archive
from .grid import Cell, Row, Sheet

CONTENT, _MANIFEST = "content.xml", "META-INF/manifest.xml"

_TABLE, _OFFICE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("table", "office", "text", "style")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_SHOWN = f"{_TABLE}display"
_SPACES = {f"{_TEXT}{name}" for name in ("s", "tab", "line-break")}


def has_password(archive: Archive) -> bool:
    listed = archive.elements(_MANIFEST) if _MANIFEST in archive else ()
    return any(tag == "encryption-data" for tag, _ in listed)


def read_ods(archive: Archive) -> list[Sheet]:
    sheets: list[Sheet] = []
    rows: list[Row] = []
    hidden_columns: list[range] = []
    styles: dict[str | None, dict[str, str]] = {}
    path, number, column, row_count, cell_count = archive.path, 1, 0, 0, 0
    for tag, element in archive.elements(CONTENT, "table-row", "style"):
        if tag == "table-row":
            times, runs = _repeats(element, "rows"), list(_runs(element))
            if any(cell != grid.MERGED for _, cell in runs):
                row_count += times
                cell_count += times * sum(places.stop - places.start for places, _ in runs)
                grid.require_size(path, row_count, cell_count)
                grid.require_on_sheet(path, number + times - 1, runs[-1][0][-1])
                cells = {place: cell for places, cell in runs for place in places}
                looks = _is_hidden(element), any(_is_struck(cell, styles) for cell in element)
                rows += [Row(number + again, cells, None, *looks) for again in range(times)]
            number += times
        elif tag == "table-column":
            span = range(column, column := column + _repeats(element, "columns"))
            hidden_columns += [span] * _is_hidden(element)
        elif tag == "style":
            own = {key: value for part in element for key, value in part.items()}
            styles[element.get(f"{_STYLE}name", "")] = own
        elif tag == "table":
            style = styles.get(element.get(f"{_TABLE}style-name"), {})
            name, is_hidden = element.get(f"{_TABLE}name", ""), style.get(_SHOWN) == "false"
            sheets.append(Sheet.of_workbook(path, name, rows, is_hidden, hidden_columns))
            rows, hidden_columns, number, column = [], [], 1, 0
    return sheets


def _is_hidden(element: Element) -> bool:
    return element.get(f"{_TABLE}visibility") in ("collapse", "filter")


def _is_struck(cell: Element, styles: dict[str | None, dict[str, str]]) -> bool:
    style = styles.get(cell.get(f"{_TABLE}style-name"), {})
    return len(cell) > 0 and style.get(f"{_STYLE}text-line-through-style", "none") != "none"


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
    return grid.text_cell(shown or cell.get(f"{_OFFICE}string-value", ""))
