"""Which lines below a header are no rows of data: comments, headings and totals."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from statistics import fmean, median

from simkit.schema.errors import BadInput

from ..dataset import MOST_ROWS, DataSet
from ..files import NAME_COLUMN
from ..reading import Reading
from .grid import BLANK, MERGED, Row
from .headers import COPIES, KEY, SINGLES, VALUE, Layout, familiar_names
from .notation import read_text
from .text import fold, near_miss, slug

LONE_NAMES = "what has a name and no values"


def _words(text: str) -> set[str]:
    return set(slug(text).split("_")) - {""}


_Summary = Callable[[Sequence[float]], float]
_TOTAL = _words(
    "total totals subtotal subtotals sum sums totale totali totaal totalt totaux totales "
    "summe gesamt gesamtsumme insgesamt zwischensumme razem celkem yhteensä összesen toplam "
    "итого итог всего сумма разом σύνολο 合計 総計 小計 總計 合计 总计 小计 합계 총계"
)
_STATISTICS: dict[_Summary, set[str]] = {
    sum: _words("all overall deck count number somme somma soma suma summa"),
    len: _words("count number"),
    fmean: _words("average averages avg mean durchschnitt moyenne media promedio среднее 平均"),
    median: {"median"},
    min: {"min", "minimum"},
    max: {"max", "maximum"},
}
"""Each of these words could as well be a card's name."""
_STATISTIC = set().union(*_STATISTICS.values())
_IN_BRACKETS = re.compile(r"\([^()]*\)")
_FILLER = _words("grand sub sous general of in the per no qty quantity card cards size")


def data_rows(layout: Layout, dataset: DataSet, reading: Reading) -> list[Row]:
    """The account is told of every other row."""
    sheet, sorter = layout.sheet, _Sorter(layout, dataset)
    rows: list[Row] = []
    asides: dict[str, list[Row]] = {}
    for row in layout.below:
        if kind := sorter.kind_of_aside(row):
            asides.setdefault(kind, []).append(row)
        elif _is_filled(row):
            rows.append(row)
        if len(rows) > MOST_ROWS and layout.table != SINGLES:
            reading.problems.append(
                f"{sheet.place}: {layout.table} has more than the limit of {MOST_ROWS:,} rows."
            )
            return []
    for kind, found in asides.items():
        reading.ignored.append(f"in {sheet.called}, {kind}: {layout.rows_named(found)}")
    if doubtful := [row for row in sorter.doubtful if row in rows]:
        reading.notes.append(
            f"In {sheet.called}, what may be totals was taken for {layout.table}: "
            f"{layout.rows_named(doubtful)}. To have a row of totals ignored, call it Total."
        )
    return rows


def _is_filled(row: Row) -> bool:
    """Empty tick boxes are often copied far below a table."""
    return any(cell is not False and cell != MERGED for cell in row.cells.values())


class _Sorter:
    """Is given the rows in order, since a total is known by those above it."""

    def __init__(self, layout: Layout, dataset: DataSet) -> None:
        self._layout, self._known = layout, familiar_names(dataset, layout.table)
        self._declared = {} if layout.table == SINGLES else dataset.tables[layout.table].columns
        self._filler = _FILLER | _words(" ".join([layout.table, *self._declared]))
        self._filler |= {word.removesuffix("s") for word in self._filler}
        data = (self._declared.keys() - {NAME_COLUMN}) | {COPIES}
        self._places = [place for column, place in layout.columns.items() if column in data]
        self._above: list[dict[int, float]] = []
        self._since_total = 0
        self.doubtful: list[Row] = []

    def kind_of_aside(self, row: Row) -> str:
        """In words. It is empty for a row of data."""
        if not _is_filled(row):
            return ""
        if row.cells == self._layout.header.cells:
            return "the header again"
        if self._layout.is_comment(row):
            return "what starts with #"
        if not self._says_something(row):
            return "headings and notes"
        if self._layout.table == SINGLES:
            return ""
        numbers = self._numbers(row)
        if fold(self._layout.label(row)) not in self._known:
            if self._is_total(row, numbers):
                self._since_total = len(self._above)
                return "the totals"
            if self._is_heading(row):
                return LONE_NAMES
        self._above.append(numbers)
        return ""

    def _says_something(self, row: Row) -> bool:
        """Notes beside the table, merged headings and empty tick boxes make no row."""
        columns = self._layout.columns
        if self._layout.table == SINGLES:
            return not row[columns[KEY]] == row[columns.get(VALUE)] == BLANK
        filled = [row[at] for at in columns.values() if row[at] != BLANK and row[at] is not False]
        own = [cell for cell in filled if cell != MERGED]
        if len(own) == 1 and MERGED in filled:
            return fold(own[0]) in self._known
        return bool(own)

    def _is_heading(self, row: Row) -> bool:
        """A lone name that could make no row, and is no slip in the name of one."""
        label = self._layout.label(row)
        needed = (
            one.value is None or (one.value and not isinstance(one.value, str))
            for column, one in self._declared.items()
            if column in self._layout.columns and column != NAME_COLUMN
        )
        is_alone = len(row.cells) == 1 and row[self._layout.naming_column(row)] == label
        return is_alone and any(needed) and not near_miss(label, self._known)

    def _numbers(self, row: Row) -> dict[int, float]:
        numbers = {}
        for place in self._places:
            with suppress(ValueError, BadInput):
                if abs(number := float(read_text(row[place]).replace(",", "."))) < 1e18:
                    numbers[place] = number
        return numbers

    def _is_total(self, row: Row, numbers: dict[int, float]) -> bool:
        """`Total cards` always is. `Total Eclipse` and `Count` are only if their numbers agree."""
        columns = self._layout.naming_columns
        if any(fold(row[place]) in self._known for place in columns):
            return False
        labels = [self._layout.label(row), *(str(row[place]) for place in columns)]
        worded = (label for label in labels if not label.replace(".", "").isdecimal())
        words = _words(_IN_BRACKETS.sub(" ", " ".join(worded)))
        is_plain = words <= _TOTAL | _STATISTIC | self._filler
        if words & _TOTAL and is_plain:
            return True
        if words & _STATISTIC and is_plain:
            follows_total = self._since_total == len(self._above) > 0
            meant = (summary for summary, own in _STATISTICS.items() if words & own)
            if follows_total or any(self._agrees(numbers, summary) for summary in meant):
                return True
        is_unnamed = all(row[place] == BLANK for place in columns)
        is_suspect = bool(words & _TOTAL) or (bool(words & _STATISTIC) and is_plain)
        if is_suspect or is_unnamed or (row is self._layout.sheet.rows[-1] and len(numbers) > 1):
            adds_up = self._agrees(numbers, sum)
            if adds_up and (is_suspect or is_unnamed):
                return True
            self.doubtful += [row] * (adds_up or is_suspect)
        return False

    def _agrees(self, numbers: dict[int, float], summary: _Summary) -> bool:
        """Whether each number sums up its column: all of it, or since the last total."""
        return bool(numbers) and any(
            len(rows) > 1
            and all(
                abs(summary([one.get(place, 0) for one in rows]) - number) < 0.051
                for place, number in numbers.items()
            )
            for rows in (self._above, self._above[self._since_total :])
        )
