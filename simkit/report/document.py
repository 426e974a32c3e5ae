"""A report before it is given a format. All its text is plain, and is escaped on the way out."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Command:
    text: str


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    folded: bool = False
    text_columns: int = 1
    """How many columns from the left hold words. The others hold numbers."""


@dataclass(frozen=True)
class Figure:
    caption: str
    svg: bytes


Block = Paragraph | Command | Table | Figure


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Document:
    title: str
    headlines: Sequence[str]
    basis: Sequence[str]
    """What the findings describe: the bots, the games played and the data."""
    sections: Sequence[Section]
