"""The look that all figures share, and the frame in which each is drawn.

Matplotlib takes a while to import, so that waits until something is drawn.
"""

from __future__ import annotations

import io
import math
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from simkit.schema.findings import Finding
from simkit.schema.spreadsheets import Cell, csv_bytes

from .document import Drawn, Rows
from .terminal import harmless

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, VERMILION, ORANGE, GREEN, PURPLE = "#0072b2", "#d55e00", "#e69f00", "#009e73", "#cc79a7"
INK, GREY, BAND = "#22272e", "#6e7781", "#e6ebf0"

VERDICTS = {
    "within": (GREEN, "o", "within tolerance"),
    "beyond": (VERMILION, "D", "beyond tolerance"),
    "unclear": (GREY, "s", "unclear"),
    None: (BLUE, "o", None),
}
SERIES = [(BLUE, "o"), (ORANGE, "s"), (GREEN, "^"), (PURPLE, "D"), (GREY, "v"), (INK, "P")]
EVEN = "even share"
NUMBERS = ("estimate", "low", "high", "games", "verdict")
WIDTH, NARROW, FONT_SIZE = 8.4, 3.6, 9
_STYLE: dict[Any, Any] = {
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": FONT_SIZE,
    "text.parse_math": False,
    "text.color": INK,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.titley": 1,  # Or Matplotlib measures every label again, to find it a place.
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": BAND,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "simkit",
}


@dataclass
class Canvas:
    figure: Figure
    panels: list[Axes]
    svg: bytes = b""

    def drawn(self, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Drawn:
        """The finished figure, with the numbers that it shows."""
        return Drawn(self.svg, csv_bytes([header, *rows]))

    def of_rows(self, panels: Iterable[tuple[str, Rows]]) -> Drawn:
        cells = ([title, name, *numbers(one)] for title, rows in panels for name, one in rows)
        return self.drawn(["panel", "row", *NUMBERS], cells)


@contextmanager
def canvas(
    titles: Sequence[str],
    height: float,
    stacked: bool = False,
    wrapped: int = 0,
    width: float = WIDTH,
) -> Iterator[Canvas]:
    """Panels lie side by side, or `stacked`, or `wrapped` that many across on their own scales."""
    from matplotlib import style
    from matplotlib.backends.backend_svg import FigureCanvasSVG
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    with style.context(["default", _STYLE]), warnings.catch_warnings():
        # Text stays text, so the reader's own fonts supply any letter that ours lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((width, height), layout=ConstrainedLayoutEngine(wspace=0.05))
        across = 1 if stacked else min(len(titles), wrapped or len(titles))
        grid = figure.subplots(
            math.ceil(len(titles) / across),
            across,
            squeeze=False,
            sharex=not wrapped,
            sharey=not (stacked or wrapped),
        )
        panels = list(grid.flat)
        while len(panels) > len(titles):
            panels.pop().remove()
        for panel, title in zip(panels, titles, strict=True):
            panel.set_title(title)
            panel.spines[:].set_in_layout(False)
        drawing = Canvas(figure, panels)
        yield drawing
        legend: dict[str, Any] = {}
        for panel in panels:
            handles, labels = panel.get_legend_handles_labels()
            legend |= dict(zip(labels, handles, strict=True))
        if even := legend.pop(EVEN, None):
            legend[EVEN] = even
        if legend:
            figure.legend(
                [*legend.values()], [*legend], loc="outside lower center", ncols=min(len(legend), 6)
            )
        file, no_metadata = io.BytesIO(), dict.fromkeys(("Date", "Creator", "Type", "Format"))
        svg: Any = FigureCanvasSVG(figure)
        svg.print_svg(file, metadata=no_metadata)  # `savefig` draws twice.
        drawing.svg = _compact(harmless(file.getvalue().decode()).encode())


@contextmanager
def small_panels(
    titles: Sequence[str], across: int, row_height: float, margin: float = 0.4
) -> Iterator[Canvas]:
    """Rows of panels on their own scales, as many rows as the titles need."""
    height = margin + math.ceil(len(titles) / across) * row_height
    with canvas(titles, height, wrapped=across) as drawing:
        for panel in drawing.panels:
            panel.title.set_fontsize(9)
        yield drawing


def _compact(svg: bytes) -> bytes:
    """Without indents, or places that no screen shows. Text is left alone."""

    def tag(found: re.Match[bytes]) -> bytes:
        rounded = re.sub(rb"(\d\d\.\d\d)\d+", rb"\1", found[0])
        return re.sub(rb"\s+", b" ", rounded)

    return re.sub(rb"<[^<>]*>", tag, re.sub(rb"\n\s*<", b"<", svg))


def short(label: str, most: int = 40) -> str:
    printable = harmless(label).replace("\n", " ")
    if len(printable) <= most:
        return printable
    return f"{printable[: most // 2]}…{printable[1 - most // 2 :]}"


def ticks(axis: Any, most: int = 7, whole: bool = True, steps: Any = (1, 2, 5, 10)) -> None:
    from matplotlib.ticker import MaxNLocator

    axis.set_major_locator(MaxNLocator(most, integer=whole, steps=steps))


def in_percent(axis: Any) -> None:
    ticks(axis, 5, False, (1, 2, 2.5, 5, 10))
    axis.set_major_formatter(lambda share, _place: percent(share))


def percent(share: float) -> str:
    return f"{round(100 * share, 6) + 0:g}%"


def even_line(panel: Axes, even: float, tolerance: float | None) -> None:
    if tolerance:
        panel.axvspan(even - tolerance, even + tolerance, color=BAND, label="tolerance", zorder=0)
    panel.axvline(even, color=GREY, linewidth=1, label=EVEN)


def numbers(finding: Finding) -> list[Cell]:
    """A finding's cells under `NUMBERS`."""
    figures = (float(f"{one:.6g}") for one in (finding.estimate, finding.low, finding.high))
    return [*figures, finding.games, finding.verdict]
