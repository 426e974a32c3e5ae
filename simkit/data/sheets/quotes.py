"""Tells the quotes that enclose a cell of a CSV file from those that are part of its text.

Google Sheets and people write tab-separated files with no quoting at all, and Excel with it.
"""

import re
from itertools import count
from pathlib import Path

from .grid import require_size


def with_stray_quotes_as_text(path: Path, text: str, separator: str) -> tuple[str, int | None]:
    """The text as strict CSV, and the first line whose quoted cell may have swallowed rows."""
    ends = re.escape(separator) + r"\n"
    spaces = " *+" * (separator != " ")
    opening = re.compile(rf'(?<![^{ends}]){spaces}(?=")')
    enclosed = re.compile(rf'("(?:[^"]++|"")*+"){spaces}(?![^{ends}])')
    # Among commas, only a ditto mark, or a quotation that closes on its line, is plainly text.
    among_commas = rf'"(?![^{ends}])|"[^"\n]*+"[^{ends}]*+'
    stray = re.compile(r"[^\t\n]*+" if separator == "\t" else among_commas)
    pieces, place, doubtful = [], 0, None
    for cells in count():
        if not (found := opening.search(text, place)):
            break
        require_size(path, 0, cells)
        start = found.end()
        pieces.append(text[place:start])
        cell = enclosed.match(text, start)
        holds_rows = bool(cell and _holds_rows(text, cell, separator))
        if cell and not _is_dittos(cell[1], separator) and not (holds_rows and separator == "\t"):
            pieces.append(cell[1])
            if not doubtful and (holds_rows or (separator == "\t" and "\t" in cell[1])):
                doubtful = text.count("\n", 0, start) + 1 if "\n" in cell[1] else None
        elif cell := stray.match(text, start):
            pieces.append('"' + cell[0].replace('"', '""') + '"')
        else:
            place = start
            break  # The strict reader says what is wrong.
        place = cell.end()
    return "".join([*pieces, text[place:]]), doubtful


def _is_dittos(cell: str, separator: str) -> bool:
    """Whether each of its two quotes is a cell by itself."""
    inside = cell[1:-1]
    edges = {inside[:1], inside[-1:]}
    is_apart = "\n" in inside or separator == "\t"
    return is_apart and separator in edges and edges <= {separator, "\n"}


def _holds_rows(text: str, cell: re.Match[str], separator: str) -> bool:
    """Whether a cell runs over lines of which the first and the last are equally wide."""
    if "\n" not in cell[1] or separator not in cell[1]:
        return False
    end = text.find("\n", cell.end())
    lines = text[text.rfind("\n", 0, cell.start()) + 1 : None if end < 0 else end].split("\n")
    return lines[0].count(separator) == lines[-1].count(separator) > 0
