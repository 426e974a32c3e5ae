"""Histograms, curves and tracks, with a panel for each player count."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from simkit.schema.spreadsheets import Cell

from .canvas import BLUE, EVEN, GREY, INK, NUMBERS, SERIES, canvas, in_percent, numbers, ticks
from .document import Curves, Drawn, TrackRow
from .row_panel import Marker, RowPanel, Scale

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS = 60


def histograms(panels: Mapping[str, Counter[int]], label: str, of: str = "games") -> Drawn:
    values = [value for counts in panels.values() for value in counts]
    low, step = min(values), math.ceil((max(values) - min(values) + 1) / _MOST_BARS)
    edges = np.arange(low, max(values) + step + 1, step) - 0.5
    with canvas() as drawing:
        for title, counts in panels.items():
            panel = drawing.panel(title, 1.6)
            heights = np.histogram(list(counts), edges, weights=list(counts.values()))[0]
            middles = edges[:-1] + step / 2
            shares = heights / max(counts.total(), 1)
            _draw_bars(panel, middles, shares, 0.85 * step)
            panel.set_xlim(edges[0] - step, edges[-1] + step)
            ticks(panel.xaxis)
            panel.set_xlabel(label if step == 1 else f"{label} (in steps of {step})")
            panel.grid(axis="y")
            in_percent(panel.yaxis)
            panel.set_ylabel(f"Share of {of}")
        drawing.share_scales()
    return drawing.drawn(
        ["panel", label, of],
        ([title, *pair] for title, counts in panels.items() for pair in sorted(counts.items())),
    )


def _draw_bars(panel: Axes, places: ArrayLike, heights: ArrayLike, width: float) -> None:
    """As one object, since Matplotlib's own bars are one each, which is slow."""
    from matplotlib.collections import PolyCollection

    sides = np.add.outer(places, np.array([-1, -1, 1, 1]) * width / 2)
    corners = np.stack((sides, np.multiply.outer(heights, [0, 1, 1, 0])), axis=2)
    bars = PolyCollection(list(corners), facecolors=BLUE, linewidths=0)
    bars.sticky_edges.y.append(0)
    panel.add_collection(bars)
    panel.autoscale_view()


def curves(
    panels: Mapping[str, Curves],
    across: str,
    label: str,
    *,
    shares: bool = False,
    even: Mapping[str, float] | None = None,
) -> Drawn:
    """Lines with 95% bands."""
    names = list(dict.fromkeys(name for lines in panels.values() for name in lines))
    with canvas() as drawing:
        for title, lines in panels.items():
            panel = drawing.panel(title, 2)
            for name, points in lines.items():
                colour, marker = SERIES[names.index(name) % len(SERIES)]
                places, found = [place for place, _ in points], [one for _, one in points]
                lows, highs = [one.low for one in found], [one.high for one in found]
                panel.fill_between(places, lows, highs, color=colour, alpha=0.18, linewidth=0)
                estimates = [one.estimate for one in found]
                panel.plot(places, estimates, color=colour, marker=marker, markersize=3, label=name)
            if even and title in even:
                panel.axhline(even[title], color=GREY, linewidth=1, label=EVEN)
            ticks(panel.xaxis, 4)
            panel.set(xlabel=across, ylabel=label)
            panel.grid(axis="y")
            if shares:
                in_percent(panel.yaxis)
        drawing.share_scales()
    cells = (
        [title, name, place, *numbers(one)]
        for title, lines in panels.items()
        for name, points in lines.items()
        for place, one in points
    )
    return drawing.drawn(["panel", "line", across, *NUMBERS], cells)


def track_spaces(panels: Mapping[str, Sequence[TrackRow]], label: str) -> Drawn:
    """The track drawn as a strip for each round, shaded by where markers stand."""
    from matplotlib import colormaps, colors

    every = [row for rows in panels.values() for row in rows]
    spaces = [space for row in every for space in (*row.markers, *dict(row.landmarks).values())]
    names = list(dict.fromkeys(name for row in every for name, _ in row.landmarks))
    darkest = max(max(row.markers.values()) / row.markers.total() for row in every)
    about = f"{label}. The darkest blue is {100 * darkest:.0f}% of markers"
    scale, drawn = Scale(min(spaces) - 0.5, max(spaces) + 0.5, "whole number", about), []
    for title, rows in panels.items():
        panel = RowPanel([row.label for row in rows], scale)
        for place, row in enumerate(rows):
            counts = np.array([*row.markers.values()])
            shades = colormaps["Blues"](counts / counts.sum() / darkest)
            for space, shade in zip(row.markers, shades, strict=True):
                panel.bar(place, space - 0.5, space + 0.5, colors.to_hex(shade), 1)
            for name, space in row.landmarks:
                colour, shape = SERIES[1 + names.index(name) % (len(SERIES) - 1)]
                panel.mark(place, space, Marker(shape, colour, 3, INK), name)
        drawn.append(panel.finished(title))
    cells: Iterable[list[Cell]] = (
        [title, row.label, *pair]
        for title, rows in panels.items()
        for row in rows
        for pair in sorted(row.markers.items())
    )
    return Drawn.of(drawn, ["panel", "row", label, "markers"], cells)
