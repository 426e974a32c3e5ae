"""Options that mean the same in every command, read from text or from Python values."""

import operator
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal, InvalidOperation
from os import PathLike
from typing import Any, Literal

from .errors import BadInput, unknown

MAX_GAMES = 10**12
MAX_SEED = 2**64 - 1
MAX_JOBS = 1024
SHARES = "win_share"
"""The key under which the tolerance of all shares is kept, in percentage points."""

Recording = Literal["full", "summary"]
Number = int | float | str
Bots = str | PathLike[str] | Iterable[str | PathLike[str]]
Players = int | str | Iterable[int]
Tolerances = Number | Iterable[str] | Mapping[str, float]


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


def parse_games(given: Number) -> int:
    return whole_number("--games", given, 1, MAX_GAMES)


def parse_seed(given: Number) -> int:
    return whole_number("--seed", given, 0, MAX_SEED)


def parse_jobs(given: Number) -> int:
    return whole_number("--jobs", given, 1, MAX_JOBS)


def parse_players(given: Players) -> list[int]:
    """`3`, `2-4` or `2,4`, in rising order."""
    refusal = BadInput(
        f"--players must be a count, a range or a list (4, 2-4, 2,4), not '{given}'."
    )
    if not isinstance(given, str):
        try:
            counts = list(map(operator.index, given if isinstance(given, Iterable) else [given]))
        except TypeError:
            raise refusal from None
    else:
        counts = []
        for part in given.split(","):
            found = re.fullmatch(r"\s*([0-9]{1,3})\s*(?:(?:-|\.\.)\s*([0-9]{1,3})\s*)?", part)
            if not found or int(found[2] or found[1]) < int(found[1]):
                raise refusal
            counts += range(int(found[1]), int(found[2] or found[1]) + 1)
    if not counts:
        raise refusal
    return sorted(set(counts))


def parse_bots(given: Bots) -> list[str]:
    parts = str(given).split(",") if isinstance(given, str | PathLike) else given
    names = [str(name).strip() for name in parts]
    if not names or not all(names):
        raise BadInput(f"--bots needs a name for each bot, such as greedy,random, not '{given}'.")
    return names


def parse_recording(given: str) -> Recording:
    if given not in ("full", "summary"):
        raise unknown("--record", str(given), ("full", "summary"))
    return "full" if given == "full" else "summary"


def parse_tolerances(
    given: Tolerances, base: Mapping[str, float] | None = None
) -> dict[str, float]:
    """By metric. A bare number is the tolerance of shares."""
    if isinstance(given, Mapping):
        pairs = [(str(metric), str(size)) for metric, size in given.items()]
    else:
        texts = [str(given)] if isinstance(given, Number) else map(str, given)
        pairs = [(metric, size) for metric, _, size in (text.rpartition("=") for text in texts)]
    tolerances = {SHARES: 2.0} if base is None else dict(base)
    for metric, written in pairs:
        name = metric.strip() or SHARES
        limit = 100 if name == SHARES else 10**9
        try:
            size = float(written)
        except ValueError:
            size = 0
        if not 0 < size < limit:
            raise BadInput(
                f"--tolerance must be a number above 0 and below {limit:,}, such as 2 (percentage "
                f"points of a share) or turns=1.5, not '{written}'."
            )
        tolerances[name] = size
    return tolerances
