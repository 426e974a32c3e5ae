"""The look that all figures share, and the frame in which each is drawn.

Matplotlib takes a while to import, so that waits until something is drawn.
"""

from __future__ import annotations

import io
import math
import re
import textwrap
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from typing import TYPE_CHECKING, Any, cast

from simkit.schema.findings import Finding
from simkit.schema.spreadsheets import Cell

from .document import Drawn, Panel
from .terminal import harmless

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, VERMILION, ORANGE, GREEN, PURPLE = "#0072b2", "#d55e00", "#e69f00", "#009e73", "#cc79a7"
INK, GREY, BAND = "#22272e", "#6e7781", "#e6ebf0"

SERIES = [(BLUE, "o"), (ORANGE, "s"), (GREEN, "^"), (PURPLE, "D"), (GREY, "v"), (INK, "P")]
EVEN = "fair share"
NUMBERS = ("estimate", "low", "high", "games", "verdict")
WIDTH, FONT_SIZE = 3.9, 9
"""In inches and points. On a phone, the letters are then 11 pixels high."""
FONTS = ["DejaVu Sans", "Verdana", "Arial"]
_LETTER, _LINE, _LEGEND_LINE = 0.072, 0.17, 0.18
_STYLE: dict[Any, Any] = {
    "font.family": "sans-serif",
    "font.sans-serif": FONTS,
    "font.size": FONT_SIZE,
    "text.parse_math": False,
    "text.color": INK,
    "axes.titley": 1,  # Or Matplotlib measures every label again, to find it a place.
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": BAND,
    "legend.frameon": False,
    "legend.borderaxespad": 0,
    "legend.borderpad": 0.1,
    "legend.columnspacing": 0.9,
    "legend.handlelength": 1.3,
    "legend.handletextpad": 0.4,
    "legend.labelspacing": 0.35,
    "svg.fonttype": "none",
    "svg.hashsalt": "simkit",
}


@dataclass
class _Frame:
    """In inches."""

    title: str
    axes: Axes
    height: float
    left: float
    right: float
    below: float


@dataclass
class Canvas:
    """Each panel is a picture of its own. Margins are set by hand, as measuring them is slow."""

    _frames: list[_Frame] = field(default_factory=list)
    _panels: list[Panel] = field(default_factory=list)

    def panel(
        self, title: str, height: float, left: float = 0.5, right: float = 0.2, below: float = 0.25
    ) -> Axes:
        """Room is added for the labels of its axes, and for its legend."""
        from matplotlib.figure import Figure

        axes = Figure().add_axes((0, 0, 1, 1))
        self._frames.append(_Frame(title, axes, height, left, right, below))
        return axes

    def share_scales(self) -> None:
        for name in ("xlim", "ylim"):
            ends = [end for one in self._frames for end in getattr(one.axes, f"get_{name}")()]
            for one in self._frames:
                one.axes.set(**{name: (min(ends), max(ends))})

    def finish(self) -> None:
        self._panels = [Panel(one.title, _as_svg(one)) for one in self._frames]

    def drawn(self, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Drawn:
        """The finished figure, with the numbers that it shows."""
        return Drawn.of(self._panels, header, rows)


@contextmanager
def canvas() -> Iterator[Canvas]:
    from matplotlib import style

    with style.context(["default", _STYLE]), _any_letter():
        yield (drawing := Canvas())
        drawing.finish()


@contextmanager
def _any_letter() -> Iterator[None]:
    """Text stays text, so the reader's own fonts supply any letter that ours lacks."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def _as_svg(frame: _Frame) -> bytes:
    from matplotlib.backends.backend_svg import FigureCanvasSVG

    axes, figure = frame.axes, cast("Figure", frame.axes.figure)
    up = textwrap.wrap(axes.get_ylabel(), int(frame.height / _LETTER))
    left = frame.left + _LINE * len(up)
    across = textwrap.wrap(axes.get_xlabel(), int((WIDTH - 0.2) / _LETTER))
    axes.set(xlabel="", ylabel="")
    legend = dict(zip(*axes.get_legend_handles_labels()[::-1], strict=True))
    columns = max(int(WIDTH / (0.45 + max(map(inches, legend), default=0))), 1)
    foot = _LEGEND_LINE * math.ceil(len(legend) / columns) + 0.05
    bottom = foot + _LINE * len(across) + frame.below
    height = bottom + frame.height + 0.12
    figure.set_size_inches(WIDTH, height)
    wide = WIDTH - left - frame.right
    axes.set_position((left / WIDTH, bottom / height, wide / WIDTH, frame.height / height))
    reach = max(map(inches, across), default=0) / 2
    middle, write = min(left + wide / 2, WIDTH - reach - 0.05), partial(figure.text, ha="center")
    write(middle / WIDTH, foot / height, "\n".join(across), va="bottom")
    write(
        0.004,
        (bottom + frame.height / 2) / height,
        "\n".join(up),
        ha="left",
        va="center",
        ma="center",
        rotation=90,
    )
    if legend:
        labels = sorted(legend, key=lambda one: one == EVEN)
        figure.legend([legend[one] for one in labels], labels, loc="lower center", ncols=columns)
    file, no_metadata = io.BytesIO(), dict.fromkeys(("Date", "Creator", "Type", "Format"))
    svg: Any = FigureCanvasSVG(figure)
    svg.print_svg(file, metadata=no_metadata)  # `savefig` draws twice.
    return _compact(harmless(file.getvalue().decode()).encode())


def inches(label: str) -> float:
    return sum(map(_width, label)) / 72


@cache
@_any_letter()
def _width(letter: str) -> float:
    """With the room on either side, which a letter alone does not show."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    size = text_to_path.get_text_width_height_descent
    font = FontProperties(family="DejaVu Sans", size=FONT_SIZE)
    return size(f"|{letter}|", font, False)[0] - size("||", font, False)[0]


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


def ticks(axis: Any, most: int = 6, whole: bool = True, steps: Any = (1, 2, 5, 10)) -> None:
    from matplotlib.ticker import MaxNLocator

    axis.set_major_locator(MaxNLocator(most, integer=whole, steps=steps))


def in_percent(axis: Any) -> None:
    ticks(axis, 4, False, (1, 2, 2.5, 5, 10))
    axis.set_major_formatter(lambda share, _place: percent(share))


def percent(share: float) -> str:
    return f"{round(100 * share, 6) + 0:g}%"


def numbers(finding: Finding) -> list[Cell]:
    """A finding's cells under `NUMBERS`."""
    figures = (float(f"{one:.6g}") for one in (finding.estimate, finding.low, finding.high))
    return [*figures, finding.games, finding.verdict]
