"""Turning the text of a file that people write into checked values, or a clear error."""

import codecs
import tomllib
from functools import cache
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
    elif content[:2].count(0) == 1:  # UTF-16 without its mark.
        text = content.decode("utf-16-le" if content[0] else "utf-16-be", errors="replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = content.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_toml(content: bytes, place: str) -> dict[str, Any]:
    text = decode(content).replace("\N{NO-BREAK SPACE}", " ")
    try:
        return tomllib.loads(text)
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
