"""A report before it is given a format. All its text is plain, and is escaped on the way out."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from simkit.schema.findings import Finding
from simkit.schema.spreadsheets import Cell, csv_bytes

Rows = Sequence[tuple[str, Finding]]
Counts = tuple[int, ...]
"""Those that a part is about. With none, it is about all."""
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
    players: Counts = ()


@dataclass(frozen=True)
class Heading:
    """Inside a section."""

    text: str


@dataclass(frozen=True)
class Command:
    text: str
    players: Counts = ()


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
class Panel:
    """It is as narrow as a phone, and stands beside the next where there is room."""

    title: str
    svg: bytes


@dataclass(frozen=True)
class Drawn:
    panels: Sequence[Panel]
    csv: bytes
    """The numbers that it shows."""

    @classmethod
    def of(
        cls, panels: Sequence[Panel], header: Sequence[str], rows: Iterable[Sequence[Cell]]
    ) -> "Drawn":
        return cls(panels, csv_bytes([header, *rows]))

    def untitled(self) -> "Drawn":
        return replace(self, panels=[replace(one, title="") for one in self.panels])


@dataclass(frozen=True)
class Figure:
    caption: str
    drawn: Drawn
    finding: str | Mapping[str, str] = ""
    """What it shows, where the caption does not say. Or that of each panel, by its title."""
    players: Counts = ()

    @property
    def headline(self) -> str:
        return self.finding if isinstance(self.finding, str) else ""

    def title_of(self, panel: Panel) -> str:
        return panel.title if isinstance(self.finding, str) else self.finding[panel.title]


@dataclass(frozen=True)
class Picker:
    """A control shows one row of a table at a time."""

    table: Table
    first: int = 0


@dataclass(frozen=True)
class Fold:
    """Only the HTML page has it."""

    title: str
    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Claim:
    """A conclusion in words."""

    headline: str
    evidence: str = ""
    aside: str = ""
    """Where it holds, and how sure it is."""
    remedy: str = ""
    players: Counts = ()
    type: str = ""
    rows: Rows = ()
    """The findings that a figure of it would show."""
    subject: str = ""
    """Of that figure, where it is not their metric."""
    band: str = ""
    """What to call the range that those were judged against, unless it is that of a fair share."""
    is_of_changes: bool = False
    is_detail: bool = False
    """It stays off the first screen."""
    section: int = 0
    """The one that it leads to, from 1."""
    stated: Sequence[Finding] = ()
    """Those that it quotes. The first matters most."""
    slots: Mapping[str, str] = field(default_factory=dict)
    """For a study's own sentence, whatever does not follow from those findings."""
    test: str = ""
    """What a Yes or a No means."""
    is_worded: bool = False
    """Whether its headline is such a sentence."""

    @property
    def text(self) -> str:
        return " ".join(filter(None, (self.headline, self.evidence, self.aside, self.remedy)))


@dataclass(frozen=True)
class Claims:
    claims: Sequence[Claim]

    @classmethod
    def of(cls, sentences: Sequence[str]) -> "Claims":
        return cls([Claim("", one) for one in sentences])


@dataclass(frozen=True)
class Verdict:
    """A report's first screen."""

    answer: str
    claims: Sequence[Claim] = ()
    """The most important first."""
    closing: Sequence[str] = ()
    about: str = ""
    """What was changed, or aimed at."""
    figure: Figure | None = None
    is_ranked: bool = False

    @property
    def lines(self) -> list[str]:
        said = [self.answer, *(one.text for one in self.claims), self.about, *self.closing]
        return [*filter(None, said)]

    def within(self, words: int) -> "Verdict":
        """It keeps its first claim in any case."""
        if self.claims[1:] and sum(len(one.split()) for one in self.lines) > words:
            return replace(self, claims=self.claims[:-1]).within(words)
        return self


Block = Verdict | Claims | Fold | Heading | Paragraph | Command | Table | Picker | Figure


def only_count(title: str) -> Counts:
    """The player count that a title names, if it names just one."""
    counts = set(re.findall(r"\b(\d) players?\b", title))
    return (int(counts.pop()),) if len(counts) == 1 else ()


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
    players: Counts = ()
    """Those at which it was played, where it answers a question of its own."""

    @property
    def is_shown(self) -> bool:
        return not all(isinstance(one, Fold) for one in self.blocks)

    @property
    def only_count(self) -> Counts:
        return () if self.players else only_count(self.title)


@dataclass(frozen=True)
class Document:
    title: str
    verdict: Verdict
    basis: Sequence[str]
    """What the findings describe: the bots, the games played and the data."""
    sections: Sequence[Section]

    def panels(self) -> Iterator[Panel]:
        """Those that are shown before anything is unfolded."""
        for block in (self.verdict, *(one for part in self.sections for one in part.blocks)):
            figure = block.figure if isinstance(block, Verdict) else block
            if isinstance(figure, Figure):
                yield from figure.drawn.panels
