"""Tells the account what a sheet was taken for, and what in it was not taken."""

from ..reading import Reading, listed
from .grid import Row, column_letters, rows_named
from .headers import COPIES, ID, Layout
from .text import fold

_MEANINGS = {ID: "id", COPIES: "the number of such rows"}


def note_layout(layout: Layout, rows: list[Row], reading: Reading) -> None:
    """`rows` are those that were taken."""
    reading.problems += layout.problems
    header = layout.header
    renamed = [
        f"'{header[place]}' as {meant}"
        for column, place in layout.columns.items()
        if fold(meant := _MEANINGS.get(column, column)) != fold(header[place])
        and not fold(column).startswith(f"{fold(header[place])} ")
    ]
    reading.taken.append(
        f"{layout.called} for {layout.table}: {len(rows):,} row{'s' * (len(rows) != 1)}"
        + f", with {listed(renamed)}" * bool(renamed)
    )
    reading.guide_columns += [column for column in layout.columns if column in layout.for_reading]
    _note_ignored(layout, rows, reading)
    _note_unseen(layout, rows, reading)


def _note_ignored(layout: Layout, rows: list[Row], reading: Reading) -> None:
    sheet, header = layout.sheet, layout.header
    if above := [row for row in sheet.rows if row.number < header.number]:
        named = rows_named(above)
        reading.ignored.append(f"in {sheet.called}, what is above the header: {named}")
    if layout.ignored:
        columns = listed(f"'{column}'" for column in layout.ignored)
        reading.ignored.append(f"in {sheet.called}, the columns {columns}")
    if unheaded := {place for row in rows for place in row.cells} - header.cells.keys():
        letters = listed(map(column_letters, sorted(unheaded)))
        reading.ignored.append(f"in {sheet.called}, the columns with no header: {letters}")
    reading.problems += [
        f"{sheet.at(row)}: it has more cells than the header. Put quotes round a cell that "
        "holds the separator."
        for row in rows
        if header.width is not None and max(row.cells) >= header.width
    ]


def _note_unseen(layout: Layout, rows: list[Row], reading: Reading) -> None:
    """What looks left out to whoever opens the workbook is read all the same."""
    sheet = layout.sheet
    for how, found in (
        ("hidden or filtered out", [row for row in rows if row.is_hidden]),
        ("struck through", [row for row in rows if row.is_struck]),
    ):
        if found:
            reading.notes.append(
                f"In {sheet.called}, rows that are {how} were read like the others: "
                f"{layout.rows_named(found)}."
            )
    if hidden := [
        str(layout.header[place])
        for place in layout.columns.values()
        if any(place in span for span in sheet.hidden_columns)
    ]:
        reading.notes.append(
            f"In {sheet.called}, hidden columns were read like the others: {listed(hidden)}."
        )
