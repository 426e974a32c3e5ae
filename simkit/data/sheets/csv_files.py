"""Reads CSV files as people save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from simkit.schema.documents import Tell
from simkit.schema.errors import BadInput
from simkit.schema.spreadsheets import unguarded

from .grid import BLANK, Row, Sheet, require_on_sheet, require_size, text_cell
from .quotes import with_stray_quotes_as_text
from .text import fold, tidy

ENDINGS = (".csv", ".tsv", ".txt")

_SEPARATORS = ",;\t|"
_DECLARED_SEPARATOR = re.compile(r'\A"?sep=([^"\n])"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_SAMPLE_LETTERS, _SAMPLE_ROWS = 50_000, 100


def read_csv(path: Path, text: str, headers: Collection[str], tell: Tell) -> Sheet:
    """`headers` are the folded words that a header may hold. They show which separator is used."""
    if declared := _DECLARED_SEPARATOR.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        sample = text[:_SAMPLE_LETTERS]
        separator = max(_SEPARATORS, key=lambda one: _fit(sample, one, headers))
    text, doubtful = with_stray_quotes_as_text(path, text, separator)
    if doubtful:
        tell(
            f"In {path.name}, the quote that opens on line {doubtful} makes one cell of lines "
            "that look like rows. If they are rows, close that quote on its own line."
        )
    cells = 0
    for rows, (_, line) in enumerate(_filled_lines(path, text, separator), start=1):
        cells += len(line) - line.count("")
        require_size(path, rows, cells)
    filled = [row for line in _filled_lines(path, text, separator) if (row := _row(*line)).cells]
    for row in filled:
        require_on_sheet(path, row.number, max(row.cells))
    return Sheet(path.stem, str(path), path.name, filled)


def _fit(sample: str, separator: str, headers: Collection[str]) -> tuple[int, ...]:
    """Where it finds no header, how many lines it cuts alike, and into how many fields."""
    most, (text, _) = 0, with_stray_quotes_as_text(Path(), sample, separator)
    widths = Counter[int]()
    with suppress(csv.Error):
        lines = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        for line in islice(lines, _SAMPLE_ROWS):
            most = max(most, sum(fold(tidy(field)) in headers for field in line))
            widths[len(line)] += len(line) > 1
    alike = max(((count, width) for width, count in widths.items()), default=())
    return (most,) if most else (0, *alike)


def _filled_lines(path: Path, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # Strict, since a quote that is left open would swallow the rows after it.
    source = (line + "\n" for line in text.split("\n"))
    lines = csv.reader(source, delimiter=separator, skipinitialspace=separator != " ", strict=True)
    number = 0
    try:
        for number, line in enumerate(lines, start=1):
            if any(line):
                yield number, line
    except csv.Error as error:
        raise BadInput(
            f"{path}, row {number + 1}: {error}. A cell that opens with a quote must close with "
            "one, and a quote inside it is written twice."
        ) from None


def _row(number: int, line: list[str]) -> Row:
    found = ((column, text_cell(field)) for column, field in enumerate(line) if field)
    cells = {
        column: unguarded(cell) if isinstance(cell, str) else cell
        for column, cell in found
        if cell != BLANK
    }
    return Row(number, cells, len(line))
