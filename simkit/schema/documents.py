"""Turning the text of a file that people write into checked values, or a clear error."""

import codecs
import tomllib
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from .errors import BadInput

T = TypeVar("T")

MAX_TOML_BYTES = 2_000_000
_MOST_PROBLEMS = 10


def read_limited(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > limit:
        raise BadInput(f"{path} is larger than the limit of {limit:,} bytes.")
    return content


def decode(content: bytes) -> str:
    """Text as editors save it: UTF-8 with or without a mark, UTF-16 or Windows-1252."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", errors="replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = content.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_toml(content: bytes, place: str) -> dict[str, Any]:
    try:
        return tomllib.loads(decode(content))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{place} is not valid TOML: {error}.") from None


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
    if type(found) is not int or not 1 <= found <= newest:
        raise BadInput(
            f"{place} has format {found!r}, and this simkit reads formats up to {newest}. "
            "Upgrade simkit to open it."
        )
