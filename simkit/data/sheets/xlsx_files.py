"""Reads an Excel workbook by its stored values.

openpyxl's reader is not used: it refuses the Strict format and oddities of style that Excel
opens, does not say what is hidden, and pads a sparse sheet out to its full size.
"""

import posixpath
import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.cell import column_index_from_string, range_boundaries

from . import grid
from .archive import Archive, local
from .grid import Cell, Row, Sheet, Unreadable

_ESCAPED_CONTROL = re.compile(r"_x00[01][0-9A-F]_")
_LITERAL_TEXT = re.compile(r'"[^"]*"|\\.')
_AREA = re.compile(r"[A-Z]+\d+:[A-Z]+\d+")
_ASIAN_DATES = dict.fromkeys((*range(27, 37), *range(50, 59)), "yyyy")
_WIDEST_MERGE, _LONGEST_FORMAT = 64, 255
_YES = ("1", "true")


@dataclass(frozen=True)
class _Style:
    shown_as: Unreadable | None = None
    is_struck: bool = False


_PLAIN = _Style()


def read_xlsx(archive: Archive) -> list[Sheet]:
    main = _of_kind(_links(archive, ""), "officeDocument", "xl/workbook.xml")
    if main.endswith(".bin"):
        raise ValueError("it is a binary .xlsb workbook")
    links, listed = _links(archive, main), list(archive.elements(main))
    reader = _Reader(
        archive,
        _shared_texts(archive, _of_kind(links, "sharedStrings", "xl/sharedStrings.xml")),
        _styles(archive, _of_kind(links, "styles", "xl/styles.xml")),
        is_stale=any(one.get("fullCalcOnLoad") in _YES for _, one in listed),
    )
    sheets = []
    for entry in (one for tag, one in listed if tag == "sheet"):
        link = next((value for key, value in entry.items() if local(key) == "id"), "")
        kind, part = links.get(link, ("", ""))
        if kind == "worksheet":
            is_hidden = entry.get("state", "visible") != "visible"
            sheets.append(reader.sheet(entry.get("name", ""), part, is_hidden))
    if not sheets:
        raise ValueError("it has no sheets")
    return sheets


def _links(archive: Archive, part: str) -> dict[str, tuple[str, str]]:
    """The kind and name of each part to which this one refers."""
    folder, name = posixpath.split(part)
    listing = f"{folder}/_rels/{name}.rels"
    return {
        one.get("Id", ""): (
            one.get("Type", "").rpartition("/")[2],
            posixpath.normpath(posixpath.join(folder, one.get("Target", "").replace("\\", "/"))),
        )
        for _, one in (archive.elements(listing) if listing in archive else ())
    }


def _of_kind(links: dict[str, tuple[str, str]], kind: str, usual: str) -> str:
    return next((part for own, part in links.values() if own == kind), usual)


def _shared_texts(archive: Archive, part: str) -> list[Cell]:
    found = archive.elements(part, "si") if part in archive else ()
    return [_rich_text(one) for tag, one in found if tag == "si"]


def _rich_text(holder: Element) -> Cell:
    """Without the guides to pronunciation that Japanese text has."""
    runs = (one for child in holder for one in (child if local(child.tag) == "r" else [child]))
    return _text("".join(one.text or "" for one in runs if local(one.tag) == "t"))


def _text(written: str) -> Cell:
    return grid.text_cell(_ESCAPED_CONTROL.sub(" ", written.replace("x005F_", "")))


def _styles(archive: Archive, part: str) -> dict[str, _Style]:
    """By the number that cells give."""
    found = archive.elements(part, "numFmts", "fonts", "cellXfs") if part in archive else ()
    lists = {tag: list(one) for tag, one in found}
    formats = {str(key): code for key, code in (BUILTIN_FORMATS | _ASIAN_DATES).items()}
    for one in lists.get("numFmts", ()):
        formats[one.get("numFmtId", "")] = one.get("formatCode", "")[:_LONGEST_FORMAT]
    shown = {key: _shown_as(code) for key, code in formats.items()}
    struck = {
        str(number)
        for number, font in enumerate(lists.get("fonts", ()))
        if any(local(one.tag) == "strike" and one.get("val", "1") in _YES for one in font)
    }
    return {
        str(number): _Style(shown.get(one.get("numFmtId", "")), one.get("fontId") in struck)
        for number, one in enumerate(lists.get("cellXfs", ()))
    }


def _shown_as(code: str) -> Unreadable | None:
    if is_date_format(code):
        return grid.DATE
    return grid.PERCENTAGE if "%" in _LITERAL_TEXT.sub("", code) else None


@dataclass
class _Reader:
    archive: Archive
    texts: list[Cell]
    styles: dict[str, _Style]
    is_stale: bool
    """Libraries that cannot calculate store a 0 for each formula, and say so."""
    row_count: int = 0
    cell_count: int = 0

    def sheet(self, name: str, part: str, is_hidden: bool) -> Sheet:
        rows: dict[int, Row] = {}
        number, hidden_columns, merged = 0, [], []
        for tag, element in self.archive.elements(part, "row"):
            if tag == "row":
                number = int(float(element.get("r", number + 1)))
                if (row := self._row(number, element)).cells:
                    self._count(1, len(row.cells))
                    grid.require_on_sheet(self.archive.path, number, max(row.cells))
                    rows.setdefault(number, row).cells.update(row.cells)
            elif tag == "col" and _is_hidden(element, "width"):
                first, last = (int(element.get(end, 0)) for end in ("min", "max"))
                hidden_columns.append(range(first - 1, last))
            elif tag == "mergeCell" and _AREA.fullmatch(area := element.get("ref", "")):
                merged.append(area)
        self._mark_merged(rows, merged)
        filled = [row.in_order() for _, row in sorted(rows.items())]
        return Sheet.of_workbook(self.archive.path, name, filled, is_hidden, hidden_columns)

    def _count(self, rows: int, cells: int) -> None:
        self.row_count, self.cell_count = self.row_count + rows, self.cell_count + cells
        grid.require_size(self.archive.path, self.row_count, self.cell_count)

    def _row(self, number: int, element: Element) -> Row:
        cells, column, is_struck = {}, -1, False
        for cell in element:
            letters = cell.get("r", "").rstrip("0123456789").strip("$")
            column = column_index_from_string(letters) - 1 if letters else column + 1
            style = self.styles.get(cell.get("s", "0"), _PLAIN)
            if (value := self._value(cell, style)) != grid.BLANK:
                cells[column], is_struck = value, is_struck or style.is_struck
        return Row(number, cells, is_hidden=_is_hidden(element, "ht"), is_struck=is_struck)

    def _value(self, cell: Element, style: _Style) -> Cell:
        parts, kind = {local(one.tag): one for one in cell}, cell.get("t", "n")
        if kind == "inlineStr" and "is" in parts:
            return _rich_text(parts["is"])
        stored = (parts["v"].text or "").strip() if "v" in parts else ""
        if not stored:
            return grid.NO_STORED_VALUE if "f" in parts and kind != "str" else grid.BLANK
        value = self._stored(stored, kind, style)
        return grid.NO_STORED_VALUE if self.is_stale and "f" in parts and value == 0 else value

    def _stored(self, stored: str, kind: str, style: _Style) -> Cell:
        match kind:
            case "s":
                return self.texts[int(stored)]
            case "b":
                return stored.lower() in _YES
            case "e":
                return grid.FAILED_FORMULA
            case "d":
                return grid.DATE
            case "n":
                number = int(stored) if stored.isdecimal() and len(stored) < 20 else float(stored)
                is_plain = not style.shown_as or (style.shown_as == grid.PERCENTAGE and not number)
                return number if is_plain else style.shown_as or number
        return _text(stored)

    def _mark_merged(self, rows: dict[int, Row], areas: list[str]) -> None:
        """A covered cell looks filled, so it must not pass for a blank."""
        numbers = sorted(rows)
        for area in areas:
            left, top, right, bottom = (edge or 0 for edge in range_boundaries(area))
            if top not in rows or left - 1 not in rows[top].cells:
                continue
            covered = numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
            columns = range(left - 1, min(right, left + _WIDEST_MERGE))
            self._count(0, len(covered) * max(len(columns), 1))
            for number in covered:
                for column in columns:
                    rows[number].cells.setdefault(column, grid.MERGED)


def _is_hidden(element: Element, size: str) -> bool:
    """A filter hides its rows in the same way."""
    return element.get("hidden") in _YES or element.get(size) in ("0", "0.0")
