"""Finds which table a sheet holds, where its header is, and what each column means."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ..dataset import DataSet
from ..files import NAME_COLUMN
from .grid import Row, Sheet
from .text import fold, near_miss

# simkit's own columns. A space or a hyphen keeps each apart from any column of a game.
ID, KEEP, REMOVE, CONFIRM = "row id", "keep row", "remove row", "confirm stand-ins"
STAND_INS, COPIES = "stand-ins", "copies of the row"
KEY, VALUE = "key", "value"
VALUE_NOTES = ("meaning", "allowed", "provenance", "plausible")

SINGLES = "single values"
"""Stands for a table's name, where a sheet has keys and values."""
READ_ME, COLUMN_GUIDE, VOCABULARY = GUIDES = ("read me", "column guide", "vocabulary")

_QUANTITIES = ("copies", "qty", "quantity", "count")
_PLAINLY_NOTES = {"note", "notes", "game", "text", "date", "image", "art", "comment", "comments"}
_SEARCHED_ROWS = 100


@dataclass(frozen=True)
class Layout:
    sheet: Sheet
    table: str
    header: Row
    columns: Mapping[str, int]
    """Where each column that was recognised is."""
    ignored: Sequence[str]
    problems: Sequence[str]

    @property
    def body(self) -> list[Row]:
        """Without repeats of the header, and lines that are only a # comment."""
        return [
            row
            for row in self.sheet.rows
            if row.number > self.header.number
            and row.cells != self.header.cells
            and not _is_comment(row)
        ]


def _is_comment(row: Row) -> bool:
    first, *others = row.cells.values()
    return str(first).startswith("# ") or (str(first).startswith("#") and not others)


def spellings(dataset: DataSet, table: str) -> dict[str, str]:
    """Each folded header that a table's sheet may have, with the column that it means."""
    confirming = dict.fromkeys(("confirm", "confirmed", fold(CONFIRM)), CONFIRM)
    if table == SINGLES:
        keys = dict.fromkeys((KEY, "name", "id", "setting", "parameter"), KEY)
        return keys | confirming | {word: word for word in (VALUE, *VALUE_NOTES)}
    columns = dataset.tables[table].columns
    one = fold(table).removesuffix("s")
    named = NAME_COLUMN if NAME_COLUMN in columns else ID
    counted = next((word for word in _QUANTITIES if word in columns), COPIES)
    return {
        **dict.fromkeys(("id", ID, f"{one} id", "card id"), ID),
        **dict.fromkeys(("name", f"{one} name", "card name"), named),
        **dict.fromkeys(("remove", "delete", REMOVE), REMOVE),
        **dict.fromkeys(_QUANTITIES, counted),
        **confirming,
        **{fold(own): own for own in (KEEP, STAND_INS)},
        **{fold(column): column for column in columns},
    }


def all_spellings(dataset: DataSet) -> set[str]:
    return {word for table in (SINGLES, *dataset.tables) for word in spellings(dataset, table)}


def named_table(sheet: Sheet, dataset: DataSet) -> str | None:
    """The table that a sheet is called after."""
    names = {"value": SINGLES, "single value": SINGLES}
    names |= {fold(table).removesuffix("s"): table for table in dataset.tables}
    return names.get(fold(sheet.name).removesuffix("s"))


def find_layout(sheet: Sheet, dataset: DataSet, table: str) -> Layout | None:
    """The header is the first of the rows that name most columns, one of which identifies rows."""
    known = spellings(dataset, table)
    identifying = {KEY} if table == SINGLES else {ID, NAME_COLUMN}
    # A table's own name, or Title, heads the names only where nothing else does.
    last_resort = dict.fromkeys((fold(table).removesuffix("s"), "title", "card"), known["name"])
    for words in (known, last_resort | known):
        found = [
            (len(meant), row)
            for row in sheet.rows[:_SEARCHED_ROWS]
            if (meant := {words.get(fold(cell)) for cell in row.cells.values()} - {None})
            & identifying
        ]
        if found:
            return _layout(sheet, table, max(found, key=lambda one: one[0])[1], words)
    return None


def likely_layouts(sheet: Sheet, dataset: DataSet) -> list[tuple[Layout, bool]]:
    """For a sheet of another name, the tables that fit it best, and whether its rows agree."""
    scored = []
    for table in (SINGLES, *dataset.tables):
        layout = find_layout(sheet, dataset, table)
        if layout is None or (table == SINGLES and VALUE not in layout.columns):
            continue
        own = {VALUE} if table == SINGLES else set(dataset.tables[table].columns) - {NAME_COLUMN}
        fitting, familiar = len(own & layout.columns.keys()), _familiar_rows(layout, dataset)
        hinted = f" {fold(table)} " in f" {fold(sheet.name)} "
        if fitting or (familiar and _says_more(layout)):
            sure = bool(familiar) or hinted or (fitting == len(own) > 1)
            scored.append(((sure, fitting, hinted, familiar), layout))
    best = max((score for score, _ in scored), default=None)
    return [(layout, score[0]) for score, layout in scored if score == best]


def _says_more(layout: Layout) -> bool:
    """Whether a sheet without a data column still asks for something, or seems to."""
    columns = layout.columns.keys()
    renames = columns >= {ID, NAME_COLUMN}
    return bool(columns & {KEEP, REMOVE, CONFIRM, COPIES} or layout.problems or renames)


def _familiar_rows(layout: Layout, dataset: DataSet) -> int:
    names: Iterable[str] = dataset.values
    if layout.table != SINGLES:
        rows = dataset.data.names(layout.table)
        names = (*rows, *rows.values())
    known = set(map(fold, names))
    places = [layout.columns.get(column) for column in (KEY, ID, NAME_COLUMN)]
    sample = layout.body[:_SEARCHED_ROWS]
    return sum(any(fold(row[place]) in known for place in places) for row in sample)


def _layout(sheet: Sheet, table: str, header: Row, words: Mapping[str, str]) -> Layout:
    columns: dict[str, int] = {}
    ignored, problems = [], []
    present = {words.get(fold(cell)) for cell in header.cells.values()}
    left_out = set(words.values()) - present - {NAME_COLUMN, STAND_INS, *VALUE_NOTES}
    absent = [word for word, column in words.items() if word == fold(column) and column in left_out]
    for place, cell in header.cells.items():
        if not isinstance(cell, str):
            continue
        column = words.get(fold(cell))
        if column == COPIES and near_miss(cell, absent):
            column = None
        if column in columns:
            first = sheet.at(header, columns[column]).rpartition(" ")[2]
            problems.append(f"{sheet.at(header, place)}: '{cell}' repeats the header in {first}.")
        elif column:
            columns[column] = place
        elif meant := _meant(cell, words, absent):
            problems.append(
                f"{sheet.at(header, place)}: the header '{cell}' is nearly '{meant}'. Correct it, "
                "or start it with # if the column is only for you."
            )
        else:
            ignored.append(cell)
    return Layout(sheet, table, header, columns, ignored, problems)


def _meant(header: str, words: Mapping[str, str], absent: Sequence[str]) -> str | None:
    """The column that an unknown header is too like to be ignored: `cots`, or `cost (gold)`."""
    typed = fold(header)
    if header.startswith("#") or typed in _PLAINLY_NOTES:
        return None
    real = [word for word, column in words.items() if column not in (STAND_INS, *VALUE_NOTES)]
    if slip := near_miss(typed, real):
        return slip
    spaced = " " + " ".join(re.findall(r"\w+", typed)) + " "
    return next((word for word in absent if f" {word} " in spaced), None)
