"""Reading an option's value, from text or from what Python or a study file gives."""

import operator
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from itertools import islice
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from .changes import Change, parse_changes
from .errors import BadInput, unknown
from .values import as_toml

MAX_GAMES = 10**12
MAX_SEED = 2**64 - 1
MAX_VARIANTS = 10_000
MIN_TOLERANCE, MAX_TOLERANCE = 1e-40, 10**9
MAX_NAME = 255
"""Of a file or folder, on every usual system."""
SHARES = "win_share"
"""The key under which the tolerance of all shares is kept, in percentage points."""

Recording = Literal["full", "summary"]
Number = int | float | str
Place = str | os.PathLike[str]
Places = Place | Iterable[Place]
Players = int | str | Iterable[int]
Tolerances = Number | Iterable[str] | Mapping[str, float]

_Parsed = TypeVar("_Parsed")

_MOST_COUNTS = 1000
_ONE_OR_MORE = (str | list[str], "text, or a list of texts")
_IN_QUOTES = (str, "text in quotes")


@dataclass(frozen=True)
class Parser(Generic[_Parsed]):
    read: Callable[[Any, str], _Parsed]
    """From what was given, and the flag to name in a refusal."""
    blank: _Parsed
    in_file: tuple[Any, str] = (int | float | str | list[Any] | dict[str, Any], "a number or text")
    """The type that a study file must give, and that in words."""
    repeatable: bool = False
    commas: bool = False
    """Whether the command line lists its values with commas."""

    def typed(self, key: str, value: Any) -> Any:
        """A value from a file, which is held to its type more strictly than a keyword is."""
        from .documents import fits

        if not fits(self.in_file[0], value):
            raise BadInput(f"{key} must be {self.in_file[1]}, not {as_toml(value)[:80]}.")
        return value


def whole_number(option: str, given: Any, low: int, high: int) -> int:
    """Takes `1e6`, `1_000_000` and NumPy's numbers too."""
    found = _between(given, low, high)
    if found is None or found != int(found):
        raise BadInput(f"{option} must be a whole number from {low} to {high:,}, not '{given}'.")
    return int(found)


def number(option: str, given: Any, low: float, high: float) -> float:
    found = _between(given, low, high)
    if found is None:
        raise BadInput(f"{option} must be a number from {low} to {high:,}, not '{given}'.")
    return float(found)


def _between(given: Any, low: float, high: float) -> Decimal | None:
    try:
        found = Decimal(str(given).strip())
    except InvalidOperation:
        return None
    return found if found.is_finite() and Decimal(str(low)) <= found <= high else None


def parse_seed(given: Number) -> int:
    return whole_number("--seed", given, 0, MAX_SEED)


def whole(low: int, high: int) -> Parser[int]:
    return Parser(lambda given, flag: whole_number(flag, given, low, high), 0)


def fraction(low: float, high: float) -> Parser[float]:
    return Parser(lambda given, flag: number(flag, given, low, high), 0)


def choice(words: Sequence[Any], blank: _Parsed) -> Parser[_Parsed]:
    def read(given: Any, flag: str) -> Any:
        if given not in words:
            raise unknown(flag, str(given), words)
        return given

    return Parser(read, blank, _IN_QUOTES)


def _text(given: Any, flag: str) -> str:
    if not isinstance(given, str):
        raise BadInput(f"{flag} takes text, not {as_toml(given)}.")
    return given


def texts(given: Any, flag: str) -> tuple[str, ...]:
    listed = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    if isinstance(given, Mapping) or not all(
        isinstance(one, str) and one.strip() for one in listed
    ):
        raise BadInput(f"{flag} takes text, or a list of texts, not {as_toml(given)}.")
    return tuple(dict.fromkeys(text.strip() for text in listed))


def _named_texts(given: Any, flag: str) -> dict[str, str]:
    if isinstance(given, Mapping):
        return {str(name): texts([text], flag)[0] for name, text in given.items()}
    parts = [text.partition("=") for text in texts(given, flag)]
    if not all(name and text for name, _, text in parts):
        raise BadInput(f'{flag} takes NAME=EXPRESSION, such as "long=turns > 60".')
    return {name.strip(): text.strip() for name, _, text in parts}


def _players(given: Players, flag: str) -> tuple[int, ...]:
    """`3`, `2-4` or `2,4`, in rising order."""
    refusal = BadInput(f"{flag} must be a count, a range or a list (4, 2-4, 2,4), not '{given}'.")
    if not isinstance(given, str):
        try:
            listed = given if isinstance(given, Iterable) else [given]
            counts = list(map(operator.index, islice(listed, _MOST_COUNTS + 1)))
        except TypeError:
            raise refusal from None
    else:
        counts = []
        for part in given.split(",")[: _MOST_COUNTS + 1]:
            found = re.fullmatch(r"\s*([0-9]{1,3})\s*(?:(?:-|\.\.)\s*([0-9]{1,3})\s*)?", part)
            if not found or int(found[2] or found[1]) < int(found[1]):
                raise refusal
            counts += range(int(found[1]), int(found[2] or found[1]) + 1)
    if not 0 < len(counts) <= _MOST_COUNTS:
        raise refusal
    return tuple(sorted(set(counts)))


def _bots(given: Places, flag: str) -> tuple[str, ...]:
    parts = str(given).split(",") if isinstance(given, str | os.PathLike) else given
    names = tuple(str(name).strip() for name in parts)
    if not all(names):
        raise BadInput(f"{flag} needs a name for each bot, such as greedy,random, not '{given}'.")
    return names


def _place(given: Place, flag: str) -> Place:
    """As it was given, if it could be the path of anything."""
    text = os.fspath(given)
    if "\0" in text or any(len(part) > MAX_NAME for part in Path(text).parts):
        raise BadInput(
            f"{flag} names no file or folder: a name has at most {MAX_NAME} characters, and none "
            "of them is null."
        )
    try:
        Path(text).expanduser()
    except (RuntimeError, UnicodeError):
        raise BadInput(f"{text} names a home folder that is not there. Try ./{text}") from None
    return given


def _path(given: Place, flag: str) -> Path:
    return Path(_place(given, flag)).expanduser()


def _files(given: Places, flag: str) -> tuple[str, ...]:
    listed = [given] if isinstance(given, str | os.PathLike) else given
    return tuple(os.fspath(_place(one, flag)) for one in listed)


def _tolerances(given: Tolerances, flag: str) -> dict[str, float]:
    """By metric. A bare number is for shares."""
    if isinstance(given, Mapping):
        pairs = [(str(metric), str(size)) for metric, size in given.items()]
    else:
        listed = [str(given)] if isinstance(given, Number) else map(str, given)
        pairs = [(metric, size) for metric, _, size in (text.rpartition("=") for text in listed)]
    tolerances = {}
    for metric, written in pairs:
        name = metric.strip() or SHARES
        limit = 100 if name == SHARES else MAX_TOLERANCE
        try:
            size = float(written)
        except ValueError:
            size = 0
        if not 0 < size < limit:
            raise BadInput(
                f"{flag} must be a number above 0 and below {limit:,}, such as 2 (percentage "
                f"points of a share) or turns=1.5, not '{written}'."
            )
        if size < MIN_TOLERANCE:
            raise BadInput(f"{flag} must be {MIN_TOLERANCE} or more, not '{written[:40]}'.")
        tolerances[name] = size
    return tolerances


SWITCH = Parser(lambda given, _flag: bool(given), False, (bool, "true or false"))
AS_GIVEN: Parser[Any] = Parser(lambda given, _flag: given, None, _IN_QUOTES)
TEXT = Parser(_text, "", _IN_QUOTES)
TEXTS: Parser[tuple[str, ...]] = Parser(texts, (), repeatable=True)
NAMED_TEXTS: Parser[dict[str, str]] = Parser(_named_texts, {}, repeatable=True)
PLAYERS: Parser[tuple[int, ...]] = Parser(_players, (), commas=True)
BOTS: Parser[tuple[str, ...]] = Parser(_bots, (), _ONE_OR_MORE, commas=True)
TOLERANCES: Parser[dict[str, float]] = Parser(_tolerances, {}, repeatable=True)
PATH: Parser[Any] = Parser(_path, None, _IN_QUOTES)
PLACE: Parser[Any] = Parser(_place, None, _IN_QUOTES)
FILES: Parser[tuple[str, ...]] = Parser(_files, (), _ONE_OR_MORE, repeatable=True)
CHANGES: Parser[tuple[Change, ...]] = Parser(
    lambda given, _flag: tuple(parse_changes(given)),
    (),
    (str | list[str] | dict[str, Any], _ONE_OR_MORE[1]),
    repeatable=True,
)
