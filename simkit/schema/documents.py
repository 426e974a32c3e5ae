"""Turning the text of a file that people write into checked values, or a clear error."""

import codecs
import math
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from charset_normalizer import from_bytes
from pydantic import TypeAdapter, ValidationError

from .errors import BadInput
from .syntax import parse_toml

T = TypeVar("T")
Tell = Callable[[str], None]
"""Is given a sentence for the owner of a file."""

MAX_TOML_BYTES = 2_000_000
_MOST_PROBLEMS = 10
_LEFT_BY_A_PROGRAM = re.compile(
    r"(\._|~\$|\.~lock\.|\.#).*|\.DS_Store|\.localized|Icon\r|__MACOSX|(?i:thumbs\.db|desktop\.ini)"
)
# Without its mark, UTF-16 is considered only where there are zero bytes, as its commas have.
_NARROW, _WIDE = ["utf_8", "utf_16", "cp1252"], ["utf_16", "utf_16_le", "utf_16_be"]
_SAVE_AS_UTF_8 = (
    "save it as UTF-8: under Save As, choose 'CSV UTF-8' in Excel, or the encoding UTF-8 in "
    "another program"
)


def is_left_by_a_program(path: Path) -> bool:
    """As macOS, Windows, and an editor that has a file open leave beside people's files."""
    return bool(_LEFT_BY_A_PROGRAM.fullmatch(path.name))


def read_limited(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        is_foreign = any("\\" in part for part in path.parts[bool(path.anchor) :])
        advice = " A backslash parts folders only on Windows, and / does everywhere." * is_foreign
        raise BadInput(f"Cannot read {path}: {error.strerror}.{advice}") from None
    if len(content) > limit:
        raise BadInput(f"{path} is larger than the limit of {limit:,} bytes.")
    return content


def decode(content: bytes, place: str, tell: Tell) -> str:
    """The text of a file that a person may have edited."""
    # Short files mislead the library's scores: it takes some UTF-8 and Windows-1252 for UTF-16,
    # and some accented words for noise. So no score rules a reading out, and valid UTF-8 wins.
    readings = from_bytes(
        content.removeprefix(codecs.BOM_UTF8),
        cp_isolation=_WIDE if content.count(0) > 1 else _NARROW,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    found = min(readings, key=lambda one: one.encoding != "utf_8", default=None)
    if found is None or "\0" in str(found):
        raise BadInput(
            f"{place} is not a text file in UTF-8, UTF-16 or Windows-1252. If it is text, "
            f"{_SAVE_AS_UTF_8}."
        )
    if found.encoding != "utf_8":
        name = "UTF-16" if found.encoding in _WIDE else "Windows-1252 (Western European)"
        tell(
            f"{place} is not UTF-8, and was read as {name}. If any letters look wrong, "
            f"{_SAVE_AS_UTF_8}."
        )
    return str(found).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int, tell: Tell) -> str:
    return decode(read_limited(path, limit), str(path), tell)


def read_toml(path: Path, tell: Tell, place: str = "") -> dict[str, Any]:
    return parse_toml(read_text(path, MAX_TOML_BYTES, tell), place or str(path))


def checked(adapter: TypeAdapter[T], document: Any, place: str) -> T:
    try:
        return adapter.validate_python(document)
    except ValidationError as error:
        problems = [
            f"{'.'.join(map(str, problem['loc'])) or 'the file'}: {problem['msg']}"
            for problem in error.errors()[:_MOST_PROBLEMS]
        ]
        raise BadInput(f"{place}: {'; '.join(problems)}.") from None


def require_format(document: Any, newest: int, place: str) -> None:
    """Refuse a file that a later simkit wrote, before misreading it."""
    found = document.get("format", newest) if isinstance(document, dict) else newest
    if type(found) is not int or found < 1:
        raise BadInput(f"{place}: format must be a whole number such as {newest}, not {found!r}.")
    if found > newest:
        raise BadInput(
            f"{place} has format {found!r}, and this simkit reads formats up to {newest}. "
            "Upgrade simkit to open it."
        )


def fits(kind: Any, value: Any) -> bool:
    try:
        adapter_of(kind).validate_python(value, strict=True)
    except ValidationError:
        return False
    return True


@cache
def adapter_of(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
