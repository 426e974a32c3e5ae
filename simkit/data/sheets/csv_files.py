"""Reads CSV files as people save them."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from simkit.schema.documents import decode
from simkit.schema.errors import BadInput
from simkit.schema.spreadsheets import unguarded

from .grid import Row, Sheet, require_size
from .text import fold, tidy

ENDINGS = (".csv", ".tsv", ".txt")

_SEPARATORS = ",;\t|"
_DECLARED_SEPARATOR = re.compile(r'\A"?sep=([^"\n])"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_SAMPLE_LETTERS, _SAMPLE_ROWS = 50_000, 100


def read_csv(path: Path, content: bytes, headers: Collection[str]) -> Sheet:
    """`headers` are the folded words that a header may hold. They show which separator is used."""
    text = decode(content, str(path), lambda _: None)
    if declared := _DECLARED_SEPARATOR.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        sample = text[:_SAMPLE_LETTERS]
        separator = max(_SEPARATORS, key=lambda one: _headers_found(sample, one, headers))
    cells = 0
    for rows, (_, line) in enumerate(_filled_lines(path, text, separator), start=1):
        cells += len(line) - line.count("")
        require_size(path, rows, cells)
    lines = _filled_lines(path, text, separator)
    return Sheet(path.stem, str(path), [row for line in lines if (row := _row(*line)).cells])


def _headers_found(sample: str, separator: str, headers: Collection[str]) -> int:
    most = 0
    with suppress(csv.Error):
        lines = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
        for line in islice(lines, _SAMPLE_ROWS):
            most = max(most, sum(fold(tidy(field)) in headers for field in line))
    return most


def _filled_lines(path: Path, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # Strict, since a stray quote would swallow the rows after it.
    source = (line + "\n" for line in text.split("\n"))
    lines = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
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
    texts = ((column, tidy(field)) for column, field in enumerate(line) if field)
    return Row(number, {column: unguarded(text) for column, text in texts if text}, len(line))
