"""How a seat stands when the game is over."""

from typing import Annotated

from .records import Int32, Record

__all__ = ["Standing"]


class Standing(Record):
    """Higher is better: the score first, then each tie-break in order."""

    score: Int32
    tie_breaks: Annotated[list[Int32], 5]
