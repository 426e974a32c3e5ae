"""Where the header is in a sheet that is a table's only source, and what each column fills.

Such a sheet has no rows that the game knows, and may be headed in any language.
"""

from collections.abc import Collection
from dataclasses import replace

from simkit.schema.errors import BadInput

from ..files import LONGEST_NAME, NAME_COLUMN
from .contents import contents
from .grid import BLANK, UNWRITTEN, Row, Sheet
from .headers import ID, KEEP, QUANTITIES, SEARCHED_ROWS, Layout
from .identifiers import column_identifiers, headings, identifier
from .text import fold

NUMBERED = UNWRITTEN - 1
"""The column of the names that rows are given in a sheet that has none."""


def naming_headings(table: str) -> dict[str, str]:
    """The identifiers of the headings that say which row is which, the surest first."""
    one = table.removesuffix("s")
    names = dict.fromkeys(("name", f"{one}_name", "card_name"), NAME_COLUMN)
    return names | dict.fromkeys((identifier("id"), "row_id", f"{one}_id", "card_id"), ID)


def known_headings(table: str, fields: Collection[str]) -> set[str]:
    return {fold(word) for word in (*naming_headings(table), *fields)}


def own_layout(sheet: Sheet, table: str, fields: Collection[str]) -> Layout:
    header = _header(sheet, table, fields)
    free = column_identifiers(header)
    rows = [row for row in sheet.rows if row.number > header.number and row.cells != header.cells]
    columns = _fields(header, free, fields, rows)
    free = {place: name for place, name in free.items() if place not in columns.values()}
    columns |= _own_columns(table, free, rows)
    layout = Layout(sheet, table, header, columns, (), ())
    return layout if layout.naming_columns else _numbered(layout)


def _header(sheet: Sheet, table: str, fields: Collection[str]) -> Row:
    """The first of the rows that name most columns, or else the first that is no title."""
    rows, wanted = sheet.rows[:SEARCHED_ROWS], {*fields, *naming_headings(table)}
    widest, folded = max(len(row.cells) for row in rows), known_headings(table, fields)

    def fit(row: Row) -> tuple[int, bool]:
        texts = headings(row).values()
        named = {fold(text) for text in texts if fold(text) in folded or identifier(text) in wanted}
        is_lone = len(row.cells) == 1 < widest
        return len(named) * (not is_lone), 2 * len(row.cells) > widest

    return max(rows, key=fit)


def _fields(
    header: Row, free: dict[int, str], fields: Collection[str], rows: list[Row]
) -> dict[str, int]:
    columns = {name: place for place, name in free.items() if name in fields}
    texts = headings(header)
    spelled = {fold(name): name for name in fields}
    for place in free:
        if place not in columns.values() and (name := spelled.get(fold(texts[place]))):
            columns.setdefault(name, place)
    counted = next((word for word in QUANTITIES if word in fields), None)
    quantities = [
        place for place in free if free[place] in QUANTITIES and free[place] not in fields
    ]
    if counted and quantities:
        numbers = (place for place in quantities if contents(rows, place).holds == "numbers")
        columns.setdefault(counted, next(numbers, quantities[0]))
    return columns


def _own_columns(table: str, free: dict[int, str], rows: list[Row]) -> dict[str, int]:
    places, columns = {name: place for place, name in free.items()}, dict[str, int]()
    for name, meant in (naming_headings(table) | {identifier(KEEP): KEEP}).items():
        if name in places:
            columns.setdefault(meant, places[name])
    if NAME_COLUMN not in columns:
        likely = [
            places[one] for one in (table.removesuffix("s"), "title", "card") if one in places
        ]
        others = [] if ID in columns else [one for one in free if one not in columns.values()]
        names = (place for place in (*likely, *others) if _could_be_names(rows, place))
        if (place := next(names, None)) is not None:
            columns[NAME_COLUMN] = place
    if columns.keys() >= {ID, NAME_COLUMN} and not _has_letters(rows, columns[ID]):
        del columns[ID]  # A name makes a better id than a number does.
    return columns


def _has_letters(rows: list[Row], place: int) -> bool:
    """In most of its filled cells."""
    texts = [str(row[place]) for row in rows if row[place] != BLANK]
    return 2 * sum(any(map(str.isalpha, text)) for text in texts) > len(texts)


def _could_be_names(rows: list[Row], place: int) -> bool:
    """Text in most rows, and the same text only in rows that are the same throughout."""
    whole = [row for row in rows if len(row.cells) > 1] or rows
    named = [row for row in whole if row[place] != BLANK]
    is_short = all(len(str(row[place])) <= LONGEST_NAME for row in named)
    different = {tuple(row.cells.items()) for row in named}
    return (
        2 * len(named) > len(whole)
        and is_short
        and len({fold(row[place]) for row in named}) == len(different)
        and _has_letters(named, place)
        and contents(named, place).holds != "flags"
    )


def is_heading(layout: Layout, row: Row) -> bool:
    """Lone text where no name belongs, as in the first column of a sheet that starts with ids."""
    (place, cell), *others = row.cells.items()
    is_text = isinstance(cell, str) and any(map(str.isalpha, cell))
    is_wide = len(layout.header.cells.keys() - {NUMBERED}) > 1
    return is_text and is_wide and not others and place not in layout.naming_columns


def _numbered(layout: Layout) -> Layout:
    """Each row gets a name such as Card 3."""
    stem = layout.table.removesuffix("s").replace("_", " ").capitalize()
    header = replace(layout.header, cells=layout.header.cells | {NUMBERED: NAME_COLUMN})
    rows, count = [row for row in layout.sheet.rows if row.number <= header.number], 0
    for row in layout.below:
        if row.cells == layout.header.cells:
            rows.append(replace(row, cells=header.cells))
        elif layout.is_comment(row) or is_heading(layout, row):
            rows.append(row)
        else:
            count += 1
            rows.append(replace(row, cells=row.cells | {NUMBERED: f"{stem} {count}"}))
    columns = {**layout.columns, NAME_COLUMN: NUMBERED}
    return replace(layout, sheet=replace(layout.sheet, rows=rows), header=header, columns=columns)


def require_one_header(layout: Layout, rows: list[Row]) -> None:
    own = {fold(text) for text in headings(layout.header).values() if not text.isdecimal()}
    named = {fold(layout.header[place]) for place in layout.naming_columns}
    for row in rows:
        cells = set(map(fold, row.cells.values()))
        if cells & named and len(cells & own) > 1:
            raise BadInput(
                f"{layout.sheet.at(row)}: this is a second header, unlike the one in row "
                f"{layout.header.number}. Give the table one header, and other tables other pages."
            )
