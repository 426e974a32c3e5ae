"""A report before it is given a format. All its text is plain, and is escaped on the way out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from simkit.schema.findings import Finding

Rows = Sequence[tuple[str, Finding]]
Curves = Mapping[str, Sequence[tuple[int, Finding]]]


@dataclass(frozen=True)
class TrackRow:
    """One round of a track: how many markers stood on each space, and the spaces that matter."""

    label: str
    markers: Counter[int]
    landmarks: Sequence[tuple[str, int]]


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Heading:
    """Inside a section."""

    text: str


@dataclass(frozen=True)
class Points:
    """Findings in sentences, as at the top of a report."""

    lines: Sequence[str]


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

    def without_intervals(self) -> "Table":
        first = self.text_columns
        rows = [[*row[:first], *(one.split(" (")[0] for one in row[first:])] for row in self.rows]
        return replace(self, rows=rows)


@dataclass(frozen=True)
class Drawn:
    svg: bytes
    csv: bytes
    """The numbers that it shows."""


@dataclass(frozen=True)
class Figure:
    caption: str
    drawn: Drawn
    finding: str = ""
    """Its title, where the caption does not state what it shows."""


@dataclass(frozen=True)
class Folded:
    """Small print, and a command."""

    title: str
    text: str
    command: str


@dataclass(frozen=True)
class Claim:
    """A conclusion in words."""

    headline: str
    evidence: str = ""
    aside: str = ""
    """Where it holds, and how sure it is."""
    remedy: str = ""
    players: tuple[int, ...] = ()
    """The counts that it is about, unless it is about all."""

    @property
    def text(self) -> str:
        return " ".join(filter(None, (self.headline, self.evidence, self.aside, self.remedy)))


@dataclass(frozen=True)
class Claims:
    claims: Sequence[Claim]


@dataclass(frozen=True)
class Verdict:
    """A report's first screen."""

    answer: str
    claims: Sequence[Claim] = ()
    """The most important first."""
    closing: Sequence[str] = ()

    @property
    def lines(self) -> list[str]:
        return [self.answer, *(one.text for one in self.claims), *self.closing]


Block = Claims | Folded | Heading | Points | Paragraph | Command | Table | Figure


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
    questions: Sequence[str] = ()
    """The question that each headline answers, if they answer several. Blank for the same one."""
    verdict: Verdict | None = None
    figure: Figure | None = None
    """With a verdict, these two stand in place of the headlines."""
