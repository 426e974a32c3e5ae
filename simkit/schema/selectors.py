"""Naming findings, as in `win_share[seat=1]`, and ranges for them, as in `turns=50..60`."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

from .errors import BadInput, unknown
from .parsers import SHARES
from .sides import SEAT, TEAM

FAIR_SEATS, FAIR = "fair-seats", "fair:"
MOVES = ("rises", "falls", "changes")
SLOT = re.compile(r"\{([^{}]*)\}")
SLOTS = (
    *("value", "name", "top", "high", "bottom", "low", "each", "missed"),
    *("before", "after", "change"),
)
"""Those that a question's own sentence can have."""
_SELECTOR = re.compile(r"\s*(\w+)\s*(?:\[([^\[\]]*)\]\s*)?")
_NUMBER = r"\s*+(?:(-?\d+(?:\.\d+)?)\s*+(%?))?\s*+"
_RANGE = re.compile(rf"(.*)={_NUMBER}\.\.{_NUMBER}")


@dataclass(frozen=True)
class Selector:
    metric: str
    by: tuple[tuple[str, str], ...] = ()
    """Each slice with its value, which is empty where every value is meant."""

    @classmethod
    def parse(cls, text: str) -> "Selector":
        found = _SELECTOR.fullmatch(text)
        if not found:
            raise BadInput(f"'{text}' names no finding. Write it like turns or win_share[seat=1].")
        parts = [part.partition("=") for part in (found[2] or "").split(",") if part.strip()]
        by = tuple((key.strip(), value.strip()) for key, _, value in parts)
        if found[1] == SHARES and {key for key, _ in by} <= {"players"}:
            by += ((SEAT, ""),)
        return cls(found[1], by)

    @property
    def slices(self) -> frozenset[str]:
        return frozenset(key for key, _ in self.by) - {"players"}

    def selects(self, metric: str, by: Mapping[str, int | str]) -> bool:
        """Where there are teams, every seat's win share means every team's."""
        if metric == SHARES and (SEAT, "") in self.by and isinstance(by.get(TEAM), int):
            by = {SEAT if key == TEAM else key: value for key, value in by.items()}
        return (
            metric == self.metric
            and by.keys() - {"players"} == self.slices
            and all(value in ("", str(by.get(key, value))) for key, value in self.by)
        )


@dataclass(frozen=True)
class Bounds:
    """A range for the findings that a selector names. An end that is left out is infinite."""

    selector: Selector
    low: float
    high: float

    @classmethod
    def parse(cls, text: str) -> "Bounds":
        found = _RANGE.fullmatch(text)
        if not found or not (found[2] or found[4]):
            raise BadInput(
                f"'{text}' gives no range. Write it like turns=50..60 or win_share[seat]=..30%."
            )
        scale = 100 if found[3] or found[5] else 1
        low, high = float(found[2] or -math.inf) / scale, float(found[4] or math.inf) / scale
        if low >= high:
            raise BadInput(f"The range of '{text}' is empty. Give the lower end first.")
        return cls(Selector.parse(found[1]), low, high)


def selector_of(metric: str, by: Mapping[str, int | str]) -> str:
    """The text that selects just this finding."""
    slices = ",".join(f"{key}={value}" for key, value in by.items())
    return f"{metric}[{slices}]" if slices else metric


def is_fairness_goal(text: str) -> bool:
    return text == FAIR_SEATS or text.startswith(FAIR)


def parse_goal(text: str, sides: int, tolerance: float) -> Bounds:
    """`tolerance` is a share."""
    if is_fairness_goal(text):
        key = SEAT if text == FAIR_SEATS else text.removeprefix(FAIR).strip()
        even = 1 / sides
        return Bounds(Selector(SHARES, ((key, ""),)), even - tolerance, even + tolerance)
    if "=" not in text:
        raise unknown("goal", text, [FAIR_SEATS, f"{FAIR}TRAIT", "METRIC=LOW..HIGH"])
    return Bounds.parse(text)


@dataclass(frozen=True)
class Test:
    """What answers a question: a goal, a finding that moves, or a word that its kind knows."""

    text: str
    selector: Selector | None = None
    move: str = ""
    word: str = ""

    @classmethod
    def parse(cls, text: str) -> "Test":
        text = text.strip()
        finding, _, last = text.rpartition(" ")
        if last in MOVES and finding:
            return cls(text, Selector.parse(finding), last)
        if is_fairness_goal(text) or "=" in text:
            return cls(text, parse_goal(text, 2, 0.5).selector)
        return cls(text, word=text)
