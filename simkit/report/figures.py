"""The report's kinds of figure, with a panel for each player count."""

import io
import math
import textwrap
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib as mpl
import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import MaxNLocator

from simkit.schema.findings import Finding

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, VERMILION, ORANGE, GREEN, PURPLE = "#0072b2", "#d55e00", "#e69f00", "#009e73", "#cc79a7"
INK, GREY, BAND = "#22272e", "#6e7781", "#e6ebf0"

_VERDICTS = {
    "within": (GREEN, "o", "within tolerance"),
    "beyond": (VERMILION, "D", "beyond tolerance"),
    "unclear": (GREY, "s", "unclear"),
    None: (BLUE, "o", None),
}
_SERIES = [(BLUE, "o"), (ORANGE, "s"), (GREEN, "^"), (PURPLE, "D"), (GREY, "v"), (INK, "P")]
_EVEN = "even share"
_WIDTH = 8.4
_MOST_ACROSS = 4
_MOST_BARS = 60
_STYLE: dict[Any, Any] = {
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": 9,
    "text.parse_math": False,
    "text.color": INK,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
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

Rows = Sequence[tuple[str, Finding]]
Curves = Mapping[str, Sequence[tuple[int, Finding]]]


@dataclass
class _Drawing:
    figure: Figure
    panels: list[Axes]
    svg: bytes = b""


@contextmanager
def _drawing(
    titles: Sequence[str], height: float, stacked: bool = False, wrapped: bool = False
) -> Iterator[_Drawing]:
    with mpl.style.context(["default", _STYLE]), warnings.catch_warnings():
        # Text stays text, so the reader's own fonts supply any letter that ours lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((_WIDTH, height), layout=ConstrainedLayoutEngine(wspace=0.05))
        across = 1 if stacked else min(len(titles), _MOST_ACROSS if wrapped else len(titles))
        grid = figure.subplots(
            math.ceil(len(titles) / across),
            across,
            squeeze=False,
            sharex=not wrapped,
            sharey=not stacked,
        )
        panels = list(grid.flat)
        while len(panels) > len(titles):
            panels.pop().remove()
        for panel, title in zip(panels, titles, strict=True):
            panel.set_title(title)
        drawing = _Drawing(figure, panels)
        yield drawing
        legend: dict[str, Any] = {}
        for panel in panels:
            handles, labels = panel.get_legend_handles_labels()
            legend |= dict(zip(labels, handles, strict=True))
        if even := legend.pop(_EVEN, None):
            legend[_EVEN] = even
        if legend:
            figure.legend(
                [*legend.values()], [*legend], loc="outside lower center", ncols=min(len(legend), 5)
            )
        file = io.BytesIO()
        figure.savefig(
            file, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Type", "Format"))
        )
        drawing.svg = file.getvalue()


def _short(label: str, most: int = 40) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in label)
    return (
        printable
        if len(printable) <= most
        else f"{printable[: most // 2]}…{printable[1 - most // 2 :]}"
    )


def _axis_label(label: str, panels: int) -> str:
    return textwrap.fill(label, 100 // panels)


def _in_percent(axis: Any) -> None:
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10]))
    axis.set_major_formatter(lambda share, _place: f"{round(100 * share, 6):g}%")


def _even_line(panel: Axes, even: float, tolerance: float | None) -> None:
    if tolerance:
        panel.axvspan(even - tolerance, even + tolerance, color=BAND, label="tolerance", zorder=0)
    panel.axvline(even, color=GREY, linewidth=1, label=_EVEN)


def intervals(
    panels: Mapping[str, Rows],
    label: str,
    *,
    shares: bool = False,
    even: Mapping[str, float] | None = None,
    bars: bool = False,
) -> bytes:
    """A row for each finding, with its 95% interval. `even` gives each panel's fair line."""
    names = list(
        dict.fromkeys(name for rows in sorted(panels.values(), key=len)[::-1] for name, _ in rows)
    )
    with _drawing(list(panels), 1.25 + 0.24 * len(names) + 0.25 * bool(even)) as drawing:
        for panel, (title, rows) in zip(drawing.panels, panels.items(), strict=True):
            if even:
                tolerances = [one.judgment.tolerance for _, one in rows if one.judgment]
                _even_line(panel, even[title], max(tolerances, default=None))
            _draw_rows(panel, names, rows, bars)
            panel.grid(axis="y" if even else "x")
            panel.set_xlabel(_axis_label(label, len(panels)))
            if shares:
                _in_percent(panel.xaxis)
    return drawing.svg


def small_multiples(panels: Sequence[tuple[str, Rows, bool]]) -> bytes:
    """A panel for each finding, on a scale of its own: its title, rows, and if it is a share."""
    names = list(dict.fromkeys(name for _, rows, _ in panels for name, _ in rows))
    height = 0.4 + math.ceil(len(panels) / _MOST_ACROSS) * (0.9 + 0.2 * len(names))
    titles = ["\n".join(_short(line, 24) for line in title.split("\n")) for title, _, _ in panels]
    with _drawing(titles, height, wrapped=True) as drawing:
        for panel, (_, rows, shares) in zip(drawing.panels, panels, strict=True):
            if judged := rows[0][1].judgment:
                _even_line(panel, judged.reference, judged.tolerance)
            _draw_rows(panel, names, rows, bars=False)
            panel.grid(axis="y")
            panel.title.set_fontsize(9)
            if shares:
                _in_percent(panel.xaxis)
            panel.locator_params(axis="x", nbins=3)
    return drawing.svg


def _draw_rows(panel: Axes, names: list[str], named: Rows, bars: bool) -> None:
    rows = [(names.index(name), finding) for name, finding in named]
    panel.set_yticks(range(len(names)), map(_short, names))
    panel.set_ylim(len(names) - 0.4, -0.6)
    panel.tick_params(axis="y", length=0)
    for verdict, (colour, marker, meaning) in _VERDICTS.items():
        own = [row for row in rows if (row[1].judgment and row[1].judgment.verdict) == verdict]
        if not own:
            continue
        places, estimates = [place for place, _ in own], [one.estimate for _, one in own]
        lows, highs = [one.low for _, one in own], [one.high for _, one in own]
        if bars:
            panel.barh(places, estimates, height=0.65, color=colour)
        else:
            panel.plot(estimates, places, marker, color=colour, markersize=5, label=meaning)
        panel.hlines(places, lows, highs, color=INK if bars else colour, linewidth=1.5)


def histograms(panels: Mapping[str, Counter[int]], label: str, of: str = "games") -> bytes:
    values = [value for counts in panels.values() for value in counts]
    low, step = min(values), math.ceil((max(values) - min(values) + 1) / _MOST_BARS)
    edges = np.arange(low, max(values) + step + 1, step) - 0.5
    with _drawing(list(panels), 2.5) as drawing:
        for panel, counts in zip(drawing.panels, panels.values(), strict=True):
            heights = np.histogram(list(counts), edges, weights=list(counts.values()))[0]
            middles = edges[:-1] + step / 2
            panel.bar(middles, heights / max(counts.total(), 1), 0.85 * step, color=BLUE)
            panel.set_xlim(edges[0] - step, edges[-1] + step)
            panel.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
            panel.set_xlabel(label if step == 1 else f"{label} (in steps of {step})")
            panel.grid(axis="y")
            _in_percent(panel.yaxis)
        drawing.panels[0].set_ylabel(f"Share of {of}")
    return drawing.svg


def curves(
    panels: Mapping[str, Curves],
    across: str,
    label: str,
    *,
    shares: bool = False,
    even: Mapping[str, float] | None = None,
) -> bytes:
    """Lines with 95% bands."""
    names = list(dict.fromkeys(name for lines in panels.values() for name in lines))
    with _drawing(list(panels), 3.1) as drawing:
        for panel, (title, lines) in zip(drawing.panels, panels.items(), strict=True):
            for name, points in lines.items():
                colour, marker = _SERIES[names.index(name) % len(_SERIES)]
                places, found = [place for place, _ in points], [one for _, one in points]
                lows, highs = [one.low for one in found], [one.high for one in found]
                panel.fill_between(places, lows, highs, color=colour, alpha=0.18, linewidth=0)
                estimates = [one.estimate for one in found]
                panel.plot(places, estimates, color=colour, marker=marker, markersize=3, label=name)
            if even:
                panel.axhline(even[title], color=GREY, linewidth=1, label=_EVEN)
            panel.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
            panel.set_xlabel(across)
            panel.grid(axis="y")
            if shares:
                _in_percent(panel.yaxis)
        drawing.panels[0].set_ylabel(textwrap.fill(label, 34))
    return drawing.svg


@dataclass(frozen=True)
class TrackRow:
    """One round of a track: how many markers stood on each space, and the spaces that matter."""

    label: str
    markers: Counter[int]
    landmarks: Sequence[tuple[str, int]]


def track_spaces(panels: Mapping[str, Sequence[TrackRow]], label: str) -> bytes:
    """The track drawn as a strip for each round, shaded by where markers stand."""
    every = [row for rows in panels.values() for row in rows]
    spaces = [space for row in every for space in (*row.markers, *dict(row.landmarks).values())]
    edges = np.arange(min(spaces), max(spaces) + 2) - 0.5
    names = list(dict.fromkeys(name for row in every for name, _ in row.landmarks))
    darkest = max(max(row.markers.values()) / row.markers.total() for row in every)
    with _drawing(list(panels), 0.9 + 0.35 * len(panels) + 0.3 * len(every), True) as drawing:
        for panel, rows in zip(drawing.panels, panels.values(), strict=True):
            shares = [
                [row.markers[round(edge + 0.5)] / row.markers.total() for edge in edges[:-1]]
                for row in rows
            ]
            heights = np.arange(len(rows) + 1) - 0.5
            colours = mpl.colormaps["Blues"]
            mesh = panel.pcolormesh(
                edges, heights, shares, cmap=colours, vmin=0, vmax=darkest, edgecolors="white"
            )
            for place, row in enumerate(rows):
                for name, space in row.landmarks:
                    colour, marker = _SERIES[1 + names.index(name) % (len(_SERIES) - 1)]
                    panel.plot(space, place, marker, color=colour, markeredgecolor=INK, label=name)
            panel.set_yticks(range(len(rows)), [row.label for row in rows])
            panel.set_ylim(len(rows) - 0.5, -0.5)
            panel.xaxis.set_major_locator(MaxNLocator(26, integer=True))
        drawing.panels[-1].set_xlabel(label)
        scale = drawing.figure.colorbar(
            mesh, ax=drawing.panels, label="Share of markers", aspect=30
        )
        _in_percent(scale.ax.yaxis)
    return drawing.svg
