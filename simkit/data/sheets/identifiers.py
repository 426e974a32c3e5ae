"""What a sheet's headings and words are called in a game's Python."""

import keyword
import re
import unicodedata

from ..fields import COUNT_SUFFIX
from ..files import is_row_id
from .grid import Row, Unreadable
from .text import slug

_RESERVED = ("id", "self", "int", "bool", "list")
"""A field called `int` would hide that type from the fields below it."""
_SIGNS = {r"\+": " plus ", r"(?<!\w)[-\N{MINUS SIGN}](?=\d)": " minus ", "%": " percent "}
_LONGEST = 60


def _plain(text: str) -> str:
    for sign, word in _SIGNS.items():
        text = re.sub(sign, word, text)
    pictures = (unicodedata.name(letter, "") for letter in text[:_LONGEST])
    plain = (slug(text) or slug(" ".join(pictures)))[:_LONGEST].rstrip("_")
    return plain if is_row_id(plain) else f"n_{plain}".rstrip("_")


def identifier(heading: str) -> str:
    plain = unicodedata.normalize("NFKC", _plain(heading))
    return plain + "_" * (keyword.iskeyword(plain) or plain in _RESERVED)


def word_identifier(word: str) -> str:
    return unicodedata.normalize("NFKC", _plain(word).upper())


def headings(header: Row) -> dict[int, str]:
    """By column. A number heads a column too, such as that for 2 players."""
    return {
        place: f"{cell:.15g}" if isinstance(cell, float) else str(cell)
        for place, cell in header.cells.items()
        if not isinstance(cell, Unreadable)
    }


def column_identifiers(header: Row) -> dict[int, str]:
    """Each is unique, and none passes for the length of another. A # marks a private column."""
    plain = {place: identifier(text) for place, text in headings(header).items() if text[:1] != "#"}
    taken, used, unique = set(plain.values()), dict[str, int](), {}
    for place, stem in plain.items():
        name = stem
        while stem in used and name in taken:
            used[stem] += 1
            name = f"{stem.rstrip('_')}_{used[stem]}"
        used.setdefault(stem, 1)
        taken.add(name)
        unique[place] = name
    counts = {name + COUNT_SUFFIX for name in taken}
    return {place: name + "_" * (name in counts) for place, name in unique.items()}
