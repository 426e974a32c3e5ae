"""What a sheet that no game describes yet would give a game: a table, and its columns."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from simkit.schema.errors import BadInput
from simkit.schema.values import Value

from ..fields import COUNT_SUFFIX
from ..files import FROM_ID, NAME_COLUMN
from ..reading import Reading
from .contents import Contents, contents
from .grid import Sheet
from .headers import GUIDES, ID, QUANTITIES
from .identifiers import column_identifiers, headings, identifier
from .own_layout import NUMBERED, known_headings, naming_headings, own_layout
from .own_sheet import OwnSheet, filled_pages, is_named_after, table_rows
from .text import fold

_USUAL_TABLE = "cards"
_SAYS_NOTHING = re.compile(
    r"(sheet|table|tabelle|feuille|feuil|hoja|foglio|blad|planilha|arkusz|лист|シート|工作表|시트"
    rf"|data|untitled|n)[\d_]*|players|traits|format|.*{COUNT_SUFFIX}|.*_"
)
"""What a spreadsheet program calls a page, and what a game's rules need for themselves."""


@dataclass(frozen=True, kw_only=True)
class ColumnPlan(Contents):
    heading: str
    identifier: str


@dataclass(frozen=True)
class SheetPlan:
    table: str
    page: str
    """For the table's `page`."""
    rows: int
    columns: Sequence[ColumnPlan]
    """In the sheet's order. Those that are a field's need a default if they have blanks."""
    account: Sequence[str]
    """Lines that say what was taken and ignored."""


def sheet_columns(path: Path) -> SheetPlan:
    """It ends by reading the sheet as the game will, so it refuses what the game would."""
    pages = filled_pages(path, known_headings(_USUAL_TABLE, ()), Reading())
    page = max(pages, key=_promise)
    table = identifier(page.name.rpartition(" - ")[2])  # A download is "Book - Page.csv".
    table = _USUAL_TABLE if _SAYS_NOTHING.fullmatch(table) else table
    fields = _with_copies(_fields(page, table))
    declared = {NAME_COLUMN: Value(NAME_COLUMN, FROM_ID, "", "stated")} | {
        name: Value(name, 0 if held.has_blanks else None, "", "stated")
        for name, held in fields.items()
    }
    sheet = OwnSheet(path, page.name, table, declared)
    layout, unused = sheet.layout, sheet.unused()
    texts = {place: text for place, text in headings(layout.header).items() if place != NUMBERED}
    if all(text.lstrip("-").isdecimal() for text in texts.values()):
        raise BadInput(f"{page.place} needs a row of headings above its rows.")
    meant = {place: column for column, place in layout.columns.items()}
    names, columns = column_identifiers(layout.header), []
    for place, heading in texts.items():
        column = meant.get(place, "")
        if column in fields:
            held, name = contents(sheet.rows, place), column
        elif column == NAME_COLUMN:
            held, name = Contents(holds="name"), column
        else:
            held = unused.get(place) or Contents(holds="id" if column == ID else "text")
            name = names.get(place, f"column_{place + 1}")
            if held.is_field:  # It is so only in the rows that are left without it.
                held = Contents(holds="text", why_not="its cells are not all of one kind")
        columns.append(ColumnPlan(heading=heading, identifier=name, **vars(held)))
    return SheetPlan(table, page.name, len(sheet.names), columns, sheet.account())


def _promise(page: Sheet) -> tuple[int, ...]:
    is_table = any(len(row.cells) > 1 for row in page.rows) and fold(page.name) not in GUIDES
    return not page.is_hidden, is_named_after(page, _USUAL_TABLE), is_table, len(page.rows)


def _fields(page: Sheet, table: str) -> dict[str, Contents]:
    """Which lines are rows depends on the columns, and what a column holds on the rows."""
    layout = own_layout(page, table, ())
    free = column_identifiers(layout.header).items()
    others = (name for place, name in free if place not in layout.columns.values())
    fields = [name for name in others if name not in naming_headings(table)]
    needed = fields
    while True:
        layout = own_layout(page, table, fields)
        rows = table_rows(layout, needed, Reading())
        held = {name: contents(rows, layout.columns.get(name, -1)) for name in fields}
        usable = [name for name in fields if held[name].is_field]
        still_needed = [name for name in usable if name in needed and not held[name].has_blanks]
        if (usable, still_needed) == (fields, needed):
            return held
        fields, needed = usable, still_needed


def _with_copies(fields: Mapping[str, Contents]) -> dict[str, Contents]:
    """A quantity is called `copies`, whatever its heading."""
    quantities = (one for one in fields if one in QUANTITIES and fields[one].holds == "numbers")
    counted = None if QUANTITIES[0] in fields else next(quantities, None)
    return {QUANTITIES[0] if name == counted else name: held for name, held in fields.items()}
