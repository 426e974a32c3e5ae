"""Finds which table a sheet holds, where its header is, and what each column means."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from ..dataset import DataSet
from ..files import NAME_COLUMN
from .grid import BLANK, MERGED, Cell, Row, Sheet, column_letters, rows_named
from .text import fold, near_miss

# simkit's own columns. A space or a hyphen keeps each apart from any column of a game.
ID, KEEP, REMOVE, CONFIRM = "row id", "keep row", "remove row", "confirm stand-ins"
STAND_INS, COPIES = "stand-ins", "copies of the row"
KEY, VALUE = "key", "value"
VALUE_NOTES = ("meaning", "allowed", "provenance", "plausible")

SINGLES = "single values"
"""Stands for a table's name, where a sheet has keys and values."""
READ_ME, COLUMN_GUIDE, VOCABULARY = GUIDES = ("read me", "column guide", "vocabulary")

QUANTITIES = ("copies", "qty", "quantity", "count")
_PLAINLY_NOTES = {"note", "notes", "game", "text", "date", "image", "art", "comment", "comments"}
SEARCHED_ROWS = 100
_NUMBERED = re.compile(r"# ?\d+\w?\.?")
_A_VALUE = re.compile(r"[-+]?\d[\d ,]*|true|false")


@dataclass(frozen=True, eq=False)
class Layout:
    sheet: Sheet
    """Where a sheet has several headers, only the rows that belong to this one."""
    table: str
    header: Row
    columns: Mapping[str, int]
    """Where each column that was recognised is."""
    ignored: Sequence[str]
    problems: Sequence[str]

    @property
    def called(self) -> str:
        return self.sheet.called

    @property
    def below(self) -> list[Row]:
        return [row for row in self.sheet.rows if row.number > self.header.number]

    @property
    def naming_columns(self) -> list[int]:
        names = (KEY,) if self.table == SINGLES else (ID, NAME_COLUMN)
        return [self.columns[column] for column in names if column in self.columns]

    @property
    def for_reading(self) -> Sequence[str]:
        """The columns that an export adds for people."""
        return VALUE_NOTES if self.table == SINGLES else (STAND_INS,)

    def naming_column(self, row: Row) -> int:
        places = self.naming_columns
        return next((place for place in places if row[place] != BLANK), places[0])

    def label(self, row: Row) -> str:
        return row.label(reversed(self.naming_columns))

    def rows_named(self, rows: Iterable[Row]) -> str:
        return rows_named(rows, self.naming_columns[::-1])

    def lacking(self, dataset: DataSet) -> list[str]:
        """The columns that a new row needs, and the sheet does not have."""
        declared = dataset.tables[self.table].columns
        return [key for key in declared if key not in self.columns and declared[key].value is None]

    def is_comment(self, row: Row) -> bool:
        """`# 1` numbers a row, and a whole row may follow a # in one of the designer's columns."""
        (place, first), *others = row.cells.items()
        if not others or not str(first).startswith("# "):
            return str(first).startswith("#") and not others
        places = self.columns.values()
        is_whole = all(row[one] != BLANK for one in places)
        if place not in places:
            return not (is_whole or _NUMBERED.fullmatch(str(first)))
        return not (_NUMBERED.fullmatch(str(first)) or (is_whole and str(first)[2].isdigit()))

    def says_the_same(self, other: "Layout") -> bool:
        """As a CSV file does, and the workbook that it was saved from."""
        is_alike = self.table == other.table and self.columns.keys() == other.columns.keys()
        return is_alike and self._contents() == other._contents()

    def _contents(self) -> list[list[str]]:
        places = [place for _, place in sorted(self.columns.items())]
        return [[_as_text(row[place]) for place in places] for row in self.below]


def _as_text(cell: Cell) -> str:
    return (f"{cell:.15g}" if isinstance(cell, float) else str(cell)).casefold()


def counting_column(dataset: DataSet, table: str) -> str:
    """The column that a quantity fills."""
    return next((word for word in QUANTITIES if word in dataset.tables[table].columns), COPIES)


def spellings(dataset: DataSet, table: str) -> dict[str, str]:
    """Each folded header that a table's sheet may have, with the column that it means."""
    confirming = dict.fromkeys(("confirm", "confirmed", fold(CONFIRM)), CONFIRM)
    if table == SINGLES:
        keys = dict.fromkeys((KEY, "name", "id", "setting", "parameter"), KEY)
        return keys | confirming | {word: word for word in (VALUE, *VALUE_NOTES)}
    columns = dataset.tables[table].columns
    one = fold(table).removesuffix("s")
    named = NAME_COLUMN if NAME_COLUMN in columns else ID
    return {
        **dict.fromkeys(("id", ID, f"{one} id", "card id"), ID),
        **dict.fromkeys(("name", f"{one} name", "card name"), named),
        **dict.fromkeys(("remove", "delete", REMOVE), REMOVE),
        **dict.fromkeys(QUANTITIES, counting_column(dataset, table)),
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


def _with_last_resorts(known: dict[str, str], table: str) -> dict[str, str]:
    """A table's own name, or Title, heads the names only where nothing else does."""
    return dict.fromkeys((fold(table).removesuffix("s"), "title", "card"), known["name"]) | known


def blocks(sheet: Sheet, dataset: DataSet) -> list[Sheet]:
    """The sheet, cut above each header that has rows and differs from the header before it."""
    tables = (SINGLES, *dataset.tables)
    words = [_with_last_resorts(spellings(dataset, table), table) for table in tables]
    every = {word for own in words for word in own}
    starts: list[int] = []
    for place, row in enumerate(sheet.rows):
        if not _is_header(row, words, every):
            continue
        if not starts or (row.cells != sheet.rows[starts[-1]].cells and starts[-1] < place - 1):
            starts.append(place)
    if len(starts) < 2:
        return [sheet]
    parts = (sheet.rows[start:end] for start, end in pairwise([0, *starts[1:], None]))
    return [
        replace(sheet, rows=rows, called=f"{sheet.called} from row {rows[0].number}")
        for rows in parts
    ]


def _is_header(row: Row, words: Sequence[Mapping[str, str]], every: set[str]) -> bool:
    """A row of data may have a word such as `name` too, but hardly without any number."""
    cells = set(map(fold, row.cells.values()))
    known = cells & every
    if len(known) < 2 or any(map(_A_VALUE.fullmatch, cells)) or row.label().startswith("# "):
        return False
    for own in words:
        meant = {own[cell] for cell in known if cell in own}
        if len(meant) > 1 and (meant >= {KEY, VALUE} or meant & {ID, NAME_COLUMN}):
            return True
    return False


def find_layout(sheet: Sheet, dataset: DataSet, table: str) -> Layout | None:
    """The header is the first of the rows that name most columns, one of which identifies rows."""
    known = spellings(dataset, table)
    identifying = {KEY} if table == SINGLES else {ID, NAME_COLUMN}
    for words in (known, _with_last_resorts(known, table)):
        found = [
            (len(meant), row)
            for row in sheet.rows[:SEARCHED_ROWS]
            if (meant := {words.get(fold(cell)) for cell in row.cells.values()} - {None})
            & identifying
        ]
        if found:
            return _layout(sheet, table, max(found, key=lambda one: one[0])[1], words)
    return None


def likely_layouts(sheet: Sheet, dataset: DataSet) -> tuple[list[Layout], bool]:
    """For a sheet of another name, the tables that fit it best, and whether they surely do."""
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
    return [layout for score, layout in scored if score == best], bool(best and best[0])


def _says_more(layout: Layout) -> bool:
    """Whether a sheet without a data column still asks for something, or seems to."""
    columns = layout.columns.keys()
    renames = columns >= {ID, NAME_COLUMN}
    return bool(columns & {KEEP, REMOVE, CONFIRM, COPIES} or layout.problems or renames)


def familiar_names(dataset: DataSet, table: str) -> set[str]:
    """The folded keys, or ids and names, that the game has already."""
    if table == SINGLES:
        return set(map(fold, dataset.values))
    rows = dataset.data.names(table)
    return set(map(fold, (*rows, *rows.values())))


def _familiar_rows(layout: Layout, dataset: DataSet) -> int:
    known, places = familiar_names(dataset, layout.table), layout.naming_columns
    sample = (row for row in layout.below[:SEARCHED_ROWS] if not layout.is_comment(row))
    return sum(any(fold(row[place]) in known for place in places) for row in sample)


def _layout(sheet: Sheet, table: str, header: Row, words: Mapping[str, str]) -> Layout:
    columns: dict[str, int] = {}
    ignored, problems = [], []
    present = {words.get(fold(cell)) for cell in header.cells.values()}
    # Beside the real column, or beside names, a header that is like another is no slip.
    settled = present | {STAND_INS, *VALUE_NOTES} | ({ID} if NAME_COLUMN in present else set())
    missed = [word for word, column in words.items() if column not in settled]
    absent = [word for word in missed if word == fold(words[word]) and word != NAME_COLUMN]
    for place, cell in header.cells.items():
        if not isinstance(cell, str):
            ignored += [column_letters(place)] * (cell != MERGED)
            continue
        column = words.get(fold(cell))
        if column == COPIES and near_miss(cell, absent):
            column = None
        if column in columns:
            first = sheet.at(header, columns[column]).rpartition(" ")[2]
            problems.append(f"{sheet.at(header, place)}: '{cell}' repeats the header in {first}.")
        elif column:
            columns[column] = place
        elif meant := _meant(cell, missed, absent):
            problems.append(
                f"{sheet.at(header, place)}: the header '{cell}' is nearly '{meant}'. Correct it, "
                "or start it with # if the column is only for you."
            )
        else:
            ignored.append(cell)
    return Layout(sheet, table, header, columns, ignored, problems)


def _meant(header: str, missed: Sequence[str], absent: Sequence[str]) -> str | None:
    """The column that an unknown header is too like to be ignored: `cots`, or `cost (gold)`."""
    typed = fold(header)
    if header.startswith("#") or typed in _PLAINLY_NOTES:
        return None
    if slip := near_miss(typed, missed):
        return slip
    spaced = " " + " ".join(re.findall(r"\w+", typed)) + " "
    return next((word for word in absent if f" {word} " in spaced), None)
