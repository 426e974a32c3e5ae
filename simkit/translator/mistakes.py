"""A fault in a game's rules, with the designer's own line."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches


@dataclass(frozen=True)
class Line:
    file: str
    number: int


class Mistake(Exception):
    def __init__(self, line: Line | None, cause: str, cure: str) -> None:
        super().__init__(cause, cure)
        self.line, self.cause, self.cure = line, cause, cure
        self.callers: list[Line] = []
        """The calls that led there, innermost first."""


def nearest(name: str, known: Iterable[str], otherwise: str) -> str:
    close = get_close_matches(name, [one for one in known if not one.startswith("_")], n=1)
    return f"Did you mean {close[0]}?" if close else otherwise
