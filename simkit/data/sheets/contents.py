"""What a column holds, judged by its cells alone."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from simkit.schema.errors import BadInput

from .grid import BLANK, Cell, Row, column_letters
from .identifiers import word_identifier
from .notation import DASHES, read_flag, read_number, read_text
from .text import fold

Holds = Literal["numbers", "flags", "words", "name", "id", "text", "fractions", "nothing"]

_FEW_WORDS, _MOST_WORDS = 12, 30
_WORD = re.compile(r"(?=.{1,30}$)\S+( \S+){0,2}")
_PROSE = re.compile("[.,;:!?\u3001\u3002\uff01\uff0c\uff1f]( |$)|[\u3001\u3002\uff0c]")
_UNIT = re.compile(r"([$€£¥]) ?0|-?0 ?([^\d-]+)")
_FRACTION = re.compile(r"[+-]?(\d*[.,/]\d+(e[+-]?\d+)?|\d+([.,]\d+)? ?%)")
_LARGEST = 2**31 - 1


@dataclass(frozen=True, kw_only=True)
class Contents:
    holds: Holds
    has_blanks: bool = False
    words: Mapping[str, str] = field(default_factory=dict)
    """Each word as it is first written, by its upper-case identifier."""
    span: tuple[int, int] = (0, 0)
    """The least and the greatest of its numbers."""
    why_not: str = ""
    """Why rules cannot use it."""

    @property
    def is_field(self) -> bool:
        """Whether a field of the row's record can take it."""
        return self.holds in ("numbers", "flags", "words")


def contents(rows: Sequence[Row], place: int) -> Contents:
    filled = [row for row in rows if row[place] != BLANK]
    cells = {row.number: row[place] for row in filled if row[place] not in DASHES}
    if not cells:
        return Contents(holds="nothing", has_blanks=True, why_not="it is empty")
    has_blanks, no_numbers = len(filled) < len(rows), _refusals(cells, read_number)
    if not no_numbers:
        numbers = [*map(read_number, cells.values()), *[0] * (len(cells) < len(filled))]
        if max(map(abs, numbers)) > _LARGEST:
            return Contents(holds="text", has_blanks=has_blanks, why_not="its numbers are too long")
        return Contents(holds="numbers", has_blanks=has_blanks, span=(min(numbers), max(numbers)))
    if not _refusals(cells, read_flag):
        return Contents(holds="flags", has_blanks=has_blanks)
    units = {re.sub(r"\d+", "0", str(cells[number])) for number in no_numbers}
    if len(units) == 1 and len(no_numbers) > 1 and (unit := _UNIT.fullmatch(units.pop())):
        why_not = f"its numbers have the unit '{unit[1] or unit[2]}', which belongs in the heading"
        return Contents(holds="text", has_blanks=has_blanks, why_not=why_not)
    if words := _words(cells, no_numbers):
        return Contents(holds="words", has_blanks=len(cells) < len(rows), words=words)
    if all(_FRACTION.fullmatch(str(cells[number])) for number in no_numbers):
        why_not = "it holds fractions, and rules use whole numbers"
        return Contents(holds="fractions", has_blanks=has_blanks, why_not=why_not)
    why_not = "it holds free text"
    if odd := _refusals(cells, read_text) or (no_numbers if _mostly(cells, no_numbers) else {}):
        number, cause = next(iter(odd.items()))
        why_not = f"in cell {column_letters(place)}{number}, {cause}"
    return Contents(holds="text", has_blanks=has_blanks, why_not=why_not)


def _refusals(cells: Mapping[int, Cell], read: Callable[[Cell], object]) -> dict[int, str]:
    refused = {}
    for number, cell in cells.items():
        try:
            read(cell)
        except BadInput as error:
            refused[number] = str(error)[:200]
    return refused


def _mostly(cells: Mapping[int, Cell], exceptions: Mapping[int, str]) -> bool:
    return 2 * len(exceptions) <= len(cells)


def _words(cells: Mapping[int, Cell], no_numbers: Mapping[int, str]) -> dict[str, str] | None:
    """A few short ones. Those of several parts must repeat, or they are more likely notes."""
    if _mostly(cells, no_numbers) or _refusals(cells, read_text):
        return None
    written: dict[str, str] = {}
    every = [*map(read_text, cells.values())]
    spellings = set(map(fold, every))
    for text in every:
        if not (text.endswith(".") and fold(text[:-1]) in spellings):  # A stray full stop.
            written.setdefault(fold(text), text)
    texts = written.values()
    if len(texts) > min(max(_FEW_WORDS, len(cells) // 2), _MOST_WORDS):
        return None
    if any(_PROSE.search(one) or _FRACTION.fullmatch(one) for one in texts):
        return None
    if len(texts) == len(cells) and any(" " in one for one in texts):
        return None
    words = {word_identifier(text): text for text in texts if _WORD.fullmatch(text)}
    return words if len(words) == len(texts) else None
