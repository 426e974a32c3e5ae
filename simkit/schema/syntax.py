"""TOML and JSON, within limits that keep parsing quick and every value printable."""

import json
import re
import tomllib
from typing import Any

from .errors import BadInput

MAX_DEPTH, MAX_DIGITS = 32, 100
_MAX_PARTS = 200_000
TOO_DEEP = f"it nests keys, lists or tables deeper than the limit of {MAX_DEPTH}"
_TOO_LONG = f"it has a number longer than the limit of {MAX_DIGITS} digits"
_TOO_LARGE = 10**MAX_DIGITS

_TEXT_OR_COMMENT = re.compile(
    r'"""(?:\\.|"{1,2}+(?!")|[^"\\])*+"{0,5}|'
    r"'''(?:'{1,2}+(?!')|[^'])*+'{0,5}|"
    r""""(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{MAX_DEPTH}}}")
_ESCAPES = {"\b": "b", "\t": "t", "\n": "n", "\f": "f", "\r": "r"}
_BACKSLASH = (
    "Between double quotes, a backslash starts a special character. Write a path with forward "
    'slashes, as in "sheets/new.csv"'
)
_CURES = {
    r"\\": _BACKSLASH,
    "[\u2018-\u201e]": 'Write straight quotes ("), not curly ones',
    "^```": "Delete the lines of backticks that were copied with the text",
}
_SHOWN = 80


def load_toml(text: str) -> dict[str, Any]:
    """Text that is past a limit is bad input. Any other fault is tomllib's own error."""
    # tomllib's time and memory grow with the square of a dotted key's length.
    bare = _TEXT_OR_COMMENT.sub("", text)
    if _LONG_KEY.search(bare):
        raise BadInput(TOO_DEEP)
    if sum(map(bare.count, ".,=")) > _MAX_PARTS:
        raise BadInput(f"it has more keys and values than the limit of {_MAX_PARTS:,}")
    document: dict[str, Any] = _within_limits(tomllib.loads, text)
    return document


def parse_toml(text: str, place: str) -> dict[str, Any]:
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    try:
        return load_toml(text)
    except BadInput as error:
        raise BadInput(f"{place}: {error}.") from None
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{place} is not valid TOML: {error}.{_advice(text, error)}") from None


def _advice(text: str, error: tomllib.TOMLDecodeError) -> str:
    found = re.search(r"line (\d+)", str(error))
    line = text.split("\n")[int(found[1]) - 1] if found else text.rstrip().rpartition("\n")[2]
    advice = next((f"\n{cure}." for sign, cure in _CURES.items() if re.search(sign, line)), "")
    return f" The line is: {line.strip()[:_SHOWN]}" * bool(line.strip()) + advice


def require_plain_paths(key: str, value: Any) -> None:
    r"""TOML reads the `\n` of "sheets\new.csv" as a new line."""
    for path in value if isinstance(value, list) else [value]:
        if isinstance(path, str) and _ESCAPES.keys() & set(path):
            typed = "".join(f"\\{_ESCAPES[one]}" if one in _ESCAPES else one for one in path)
            raise BadInput(f'{key} has a backslash, in "{typed}". {_BACKSLASH}.')


def parse_json(text: str, refusal: str) -> Any:
    """`refusal` begins the message, and the cause follows it."""
    try:
        document = _within_limits(json.loads, text)
        if "\\u" in text:
            json.dumps(document, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise BadInput(f"{refusal}: it has an escape that stands for no character.") from None
    except (BadInput, json.JSONDecodeError) as error:
        raise BadInput(f"{refusal}: {error}.") from None
    return document


def _within_limits(parse: Any, text: str) -> Any:
    try:
        document = parse(text)
    except (tomllib.TOMLDecodeError, json.JSONDecodeError):
        raise
    except RecursionError:
        raise BadInput(TOO_DEEP) from None
    except ValueError:  # Python's own limit on an integer's digits.
        raise BadInput(_TOO_LONG) from None
    level = [document]
    for _ in range(MAX_DEPTH + 1):
        if any(type(one) is int and abs(one) >= _TOO_LARGE for one in level):
            raise BadInput(_TOO_LONG)
        holders = (one for one in level if isinstance(one, dict | list))
        level = [part for one in holders for part in (one.values() if type(one) is dict else one)]
    if level:
        raise BadInput(TOO_DEEP)
    return document
