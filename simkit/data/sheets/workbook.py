"""Writes an export's pages as an Excel workbook."""

import io
from collections.abc import Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.comments import Comment
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation

from ..fields import number_limits
from . import headers
from .grid import BLANK, column_letters
from .pages import Entry, Page

_HEADER_FILL = PatternFill("solid", fgColor="FF2F4858")
_HEADER_FONT = Font("Calibri", 11, b=True, color="FFFFFFFF")
_STAND_IN_FILL = PatternFill("solid", fgColor="FFFFF2B3")
_WRAPPED = Alignment(wrap_text=True, vertical="top", horizontal="left")
_NARROWEST, _WIDEST = 9, 60
_LINE_HEIGHT = 15
_SPARE_ROWS = 200
_LONGEST_TITLE, _LONGEST_TEXT = 31, 255  # Excel's limits on a sheet's name and a validation.


def write_workbook(pages: Sequence[Page]) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    for page in pages:
        sheet = book.create_sheet(page.name[:_LONGEST_TITLE])
        _fill(sheet, page)
        _validate(sheet, page, pages)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _fill(sheet: Any, page: Page) -> None:
    rows = page.plain_rows()
    for number, row in enumerate(rows, start=1):
        for column, value in enumerate(row, start=1):
            cell = sheet.cell(number, column, None if value == BLANK else value)
            cell.alignment = _WRAPPED
            if isinstance(value, str):
                # As text, and to stay so when edited: not a formula, an error or a date.
                cell.data_type, cell.number_format = "s" if value else "n", "@"
        lines = max(len(str(value)) for value in row) // (_WIDEST - 8) + 1
        sheet.row_dimensions[number].height = _LINE_HEIGHT * lines
    for number, entries in enumerate(page.rows, start=2):
        for column, entry in enumerate(entries, start=1):
            if isinstance(entry, Entry) and entry.slot.declared.provenance == "stand-in":
                sheet.cell(number, column).fill = _STAND_IN_FILL
    for column, cell in enumerate(sheet[1]):
        cell.fill, cell.font = _HEADER_FILL, _HEADER_FONT
        if explanation := page.explanations.get(cell.value):
            cell.comment = Comment(explanation, "simkit", height=130, width=320)
        longest = max(len(str(row[column])) for row in rows) + 3
        width = min(max(longest, _NARROWEST), _WIDEST)
        sheet.column_dimensions[column_letters(column)].width = width
    sheet.freeze_panes = "B2"


def _validate(sheet: Any, page: Page, pages: Sequence[Page]) -> None:
    """A table's rules reach below its last row, for new ones."""
    for number, row in enumerate(page.rows[:1] if page.is_table else page.rows, start=2):
        last = len(page.rows) + _SPARE_ROWS if page.is_table else number
        for column, entry in enumerate(row):
            if isinstance(entry, Entry):
                letters = column_letters(column)
                validation = _validation(entry, pages)
                validation.add(f"{letters}{number}:{letters}{last}")
                sheet.add_data_validation(validation)


def _validation(entry: Entry, pages: Sequence[Page]) -> DataValidation:
    slot = entry.slot
    validation = DataValidation(
        allow_blank=True,
        showInputMessage=True,
        prompt=slot.explained(" ")[:_LONGEST_TEXT],
        error=f"Allowed: {slot.allowed()}."[:_LONGEST_TEXT],
        showErrorMessage=not slot.is_trait and not (entry.rows and entry.rows.optional),
    )
    if source := _drop_down(entry, pages):
        validation.type, validation.formula1 = "list", source
        validation.errorStyle = "warning"  # Other spellings are understood too.
    elif slot.shape and slot.is_number and (fits := number_limits(slot.shape)):
        validation.type, validation.operator = "whole", "between"
        validation.formula1, validation.formula2 = map(str, slot.declared.range or fits)
    return validation


def _drop_down(entry: Entry, pages: Sequence[Page]) -> str | None:
    by_name = {page.name: page for page in pages}
    if entry.rows:
        table = entry.rows.table
        return f"'{table[:_LONGEST_TITLE]}'!$A$2:$A${len(by_name[table].rows) + _SPARE_ROWS}"
    choices = ["TRUE", "FALSE"] if entry.slot.is_flag else list(entry.choices)
    if len(spelled := ",".join(choices)) < _LONGEST_TEXT - 2:
        return f'"{spelled}"' if choices else None
    words = [row[1] for row in by_name[headers.VOCABULARY].rows]
    first = next(at for at in range(len(words)) if words[at : at + len(choices)] == choices) + 2
    return f"'{headers.VOCABULARY}'!$B${first}:$B${first + len(choices) - 1}"
