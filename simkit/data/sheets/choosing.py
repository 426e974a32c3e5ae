"""Which sheets hold which tables, and why each of the others is left out."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from simkit.schema.errors import BadInput

from ..dataset import DataSet
from ..files import NAME_COLUMN
from ..reading import Reading, listed
from . import headers
from .grid import Sheet, require_within
from .headers import CONFIRM, SINGLES, VALUE, Layout
from .text import fold

_MOST_BLOCKS = 500


@dataclass(frozen=True)
class _Fit:
    """A sheet, or the part of one below a header, with the tables that fit it best."""

    block: Sheet
    layouts: list[Layout]
    is_sure: bool
    is_named: bool = False

    @property
    def rank(self) -> tuple[bool, bool]:
        return not self.block.is_hidden, self.is_named


def choose_layouts(
    path: Path, sheets: list[Sheet], dataset: DataSet, reading: Reading
) -> list[Layout]:
    """A table may be spread over several. In a folder, each workbook chooses among its own."""
    split = [(sheet, headers.blocks(sheet, dataset)) for sheet in sheets if sheet.rows]
    count = sum(len(blocks) for _, blocks in split)
    require_within(path, count, _MOST_BLOCKS, "sheets and header rows")
    taken: list[Layout] = []
    for book, found in groupby(split, key=lambda one: one[0].book):
        own, fits = list(found), list[_Fit]()
        for sheet, blocks in own:
            if is_guide(sheet, dataset):
                reading.guides.append(sheet.called)
            else:
                with reading.at(sheet.place):
                    fits += _fits(sheet, blocks, dataset)
        is_alone = len(own) == 1 and (not book or len(split) == 1)
        for layout in _chosen(fits, is_alone, dataset, reading):
            if same := next((one for one in taken if one.says_the_same(layout)), None):
                reading.left_out.append(f"{layout.called}, which says the same as {same.called}")
            else:
                taken.append(layout)
    return taken


def is_guide(sheet: Sheet, dataset: DataSet) -> bool:
    return fold(sheet.name) in headers.GUIDES and not headers.named_table(sheet, dataset)


def _fits(sheet: Sheet, blocks: list[Sheet], dataset: DataSet) -> Iterator[_Fit]:
    table = headers.named_table(sheet, dataset)
    main = _named(blocks, dataset, table) if table else None
    for block in blocks:
        if main and main.sheet is block:
            yield _Fit(block, [main], is_sure=True, is_named=True)
            continue
        layouts, is_sure = headers.likely_layouts(block, dataset)
        own = [layout for layout in layouts if layout.table == table]
        yield _Fit(block, own or layouts, is_sure, is_named=bool(own))


def _named(blocks: list[Sheet], dataset: DataSet, table: str) -> Layout:
    found = filter(None, (headers.find_layout(block, dataset, table) for block in blocks))
    layout = max(found, key=lambda one: len(one.columns), default=None)
    if table == SINGLES and not (layout and layout.columns.keys() & {VALUE, CONFIRM}):
        raise BadInput("it needs a header row with the columns key and value")
    if layout is None:
        raise BadInput("it needs a header row with a column called id or name")
    return layout


def _chosen(
    fits: list[_Fit], is_alone: bool, dataset: DataSet, reading: Reading
) -> Iterator[Layout]:
    """Among other sheets, one that only shares a header or two with a table is notes.

    A visible sheet comes before a hidden one, and then one that is named after its table.
    """
    trusted = [fit for fit in fits if fit.is_sure] or [fit for fit in fits if is_alone]
    first: dict[str, _Fit] = {}
    for fit in sorted(trusted, key=lambda fit: fit.rank, reverse=True):
        if len(fit.layouts) == 1:
            first.setdefault(fit.layouts[0].table, fit)
    for fit in fits:
        is_trusted = any(fit is one for one in trusted)
        alike = [one for one in fit.layouts if _continues(one, first.get(one.table), dataset)]
        layouts = fit.layouts if is_trusted else alike
        if not layouts:
            reading.left_out.append(f"{fit.block.called}: {_why_not(fit, dataset)}")
        elif len(layouts) > 1:
            tables = " or ".join(layout.table for layout in layouts)
            reading.problems.append(
                f"{fit.block.place}: it could hold {tables}. Name it after its table."
            )
        elif fit.rank < (best := first[layouts[0].table]).rank:
            reading.left_out.append(_outranked(fit, best))
        else:
            yield layouts[0]


def _continues(layout: Layout, first: _Fit | None, dataset: DataSet) -> bool:
    """Whether it adds whole rows to a table that its sheet, or one headed alike, holds."""
    if first is None or layout.table == SINGLES or layout.lacking(dataset):
        return False
    same_headers = first.layouts[0].columns.keys() == layout.columns.keys()
    return same_headers or first.block.place == layout.sheet.place


def _outranked(fit: _Fit, best: _Fit) -> str:
    cure = "unhide this one" if fit.rank[0] < best.rank[0] else "rename that one"
    return (
        f"{fit.block.called}, since {best.block.called} holds {best.layouts[0].table}. "
        f"To have both read, {cure}"
    )


def _why_not(fit: _Fit, dataset: DataSet) -> str:
    for layout in fit.layouts:
        table = layout.table
        if table == SINGLES:
            return "it has keys and values, but none of the game's keys"
        if lacking := layout.lacking(dataset):
            return (
                f"it is like {table}, but names none of its rows, and lacks the columns that "
                f"new ones need: {listed(lacking)}"
            )
        return f"it is like {table}, but names none of its rows. To have it read, call it {table}"
    for table, declared in dataset.tables.items():
        own = {fold(column) for column in declared.columns if column != NAME_COLUMN}
        rows = fit.block.rows[: headers.SEARCHED_ROWS]
        if header := next((row for row in rows if own & set(map(fold, row.cells.values()))), None):
            return f"row {header.number} has columns of {table}, but none called id or name"
    for table, declared in dataset.tables.items():
        if layout_found := headers.find_layout(fit.block, dataset, table):
            columns = listed(column for column in declared.columns if column != NAME_COLUMN)
            return (
                f"its header, in row {layout_found.header.number}, lacks the columns of a table, "
                f"such as those of {table}: {columns}"
            )
    return "it has no header row with id or name, or with key and value"
