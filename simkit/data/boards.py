"""A board that is drawn as a picture, as the rows of a table."""

import math
import re
import textwrap
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

from simkit.schema.errors import BadInput

from .dataset import MOST_ROWS
from .sheets.grid import column_letters

COORDINATES = {"x": "Its place across the layout, from 0", "y": "Its line of the layout, from 0"}


def board_rows(
    table: str, layout: str, key: Mapping[str, Mapping[str, Any]], columns: Collection[str]
) -> dict[str, dict[str, Any]]:
    """`key` has each symbol's cells. Rows get those of x and y that are among the `columns`."""
    for symbol, cells in key.items():
        if not re.fullmatch(r"\S", _plain(symbol)):
            raise BadInput(f"{table}.key: a symbol is one character, and '{symbol}' is not.")
        if cells.keys() & COORDINATES:
            raise BadInput(f"{table}.key: '{symbol}' cannot give x or y, since the layout does.")
    key = {_plain(symbol): cells for symbol, cells in key.items()}
    lines = textwrap.dedent(_plain(layout)).strip("\n").split("\n")
    spots = [
        (y, number, found)
        for y, line in enumerate(lines)
        for number, found in enumerate(re.finditer(r"\S+", line), start=1)
    ]
    if not 0 < len(spots) <= MOST_ROWS:
        raise BadInput(f"{table}.layout must have 1 to {MOST_ROWS:,} symbols, not {len(spots):,}.")
    left = min(found.start() for _, _, found in spots)
    step = math.gcd(*(found.start() - left for _, _, found in spots)) or 1
    rows = {}
    for y, number, found in spots:
        if fault := _fault(found, key):
            raise BadInput(f"{table}.layout, line {y + 1} ({lines[y].strip()[:80]}): {fault}.")
        place = {"x": (found.start() - left) // step, "y": y}
        own = {column: place[column] for column in place if column in columns}
        rows[f"{column_letters(y).lower()}{number}"] = {**key[found[0]], **own}
    return rows


def _plain(text: str) -> str:
    """An accent, or the mark that asks for an emoji, is no character of its own."""
    return unicodedata.normalize("NFC", text).replace("\ufe0f", "").replace("\ufe0e", "")


def _fault(found: re.Match[str], key: Collection[str]) -> str | None:
    if "\t" in found.string[: found.start()]:
        return "a tab has no fixed width. Line the symbols up with spaces"
    if len(found[0]) > 1:
        return f"'{found[0][:20]}' is several characters. Put a space between symbols"
    if found[0] not in key:
        return f"the key lacks the symbol '{found[0]}'. It has: {' '.join(key) or 'none'}"
    return None
