"""The figures of a run's report, with a panel for each player count."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from simkit.schema.findings import Finding
from simkit.schema.spreadsheets import Cell

from .canvas import (
    BLUE,
    EVEN,
    GREY,
    INK,
    NUMBERS,
    SERIES,
    VERDICTS,
    canvas,
    even_line,
    in_percent,
    numbers,
    ticks,
)
from .document import Curves, Drawn, Rows, TrackRow
from .marks import draw_bars, row_panel

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Repeats = Callable[[Finding], Mapping[str, Sequence[float]]]
"""A finding's estimates with another "bot", and on another "stand-in set"."""

_REPEATS = {"bot": ("^", -0.25), "stand-in set": ("x", 0.25)}
_MOST_BARS = 60


def intervals(
    panels: Mapping[str, Rows],
    label: str,
    *,
    shares: bool = False,
    even: Mapping[str, float] | None = None,
    bars: bool = False,
    repeats: Repeats = lambda _finding: {},
) -> Drawn:
    """A row for each finding, with its 95% interval. `even` gives each panel's fair line."""
    fullest_first = sorted(panels.values(), key=len)[::-1]
    every = list(dict.fromkeys(name for rows in fullest_first for name, _ in rows))
    with canvas() as drawing:
        for title, rows in panels.items():
            names = sorted(dict(rows), key=every.index)
            panel = row_panel(drawing, title, names, ruled=bool(even))
            if even and title in even:
                tolerances = [one.judgment.tolerance for _, one in rows if one.judgment]
                even_line(panel, even[title], max(tolerances, default=None))
            draw_rows(panel, [(names.index(name), one) for name, one in rows], bars)
            _draw_repeats(panel, names, rows, repeats)
            panel.grid(not even, axis="x")
            panel.set_xlabel(label)
            in_percent(panel.xaxis) if shares else ticks(panel.xaxis, 4, whole=False)
        drawing.share_scales()
    cells: list[list[Cell]] = []
    for title, rows in panels.items():
        for name, one in rows:
            cells.append([title, name, *numbers(one)])
            cells += [
                [title, f"{name}, another {subject}", round(value, 6), *[None] * len(NUMBERS[1:])]
                for subject, values in repeats(one).items()
                for value in values
            ]
    return drawing.drawn(["panel", "row", *NUMBERS], cells)


def _draw_repeats(panel: Axes, names: list[str], rows: Rows, repeats: Repeats) -> None:
    for subject, (marker, shift) in _REPEATS.items():
        points = [
            (value, names.index(name) + shift)
            for name, one in rows
            for value in repeats(one).get(subject, ())
        ]
        if points:
            style: dict[str, Any] = {"color": INK, "markersize": 4, "fillstyle": "none", "mew": 0.7}
            panel.plot(*zip(*points, strict=True), marker, label=f"another {subject}", **style)


def draw_rows(panel: Axes, rows: Sequence[tuple[int, Finding]], bars: bool = False) -> None:
    """Each finding on the row of that number."""
    for verdict, (colour, marker, meaning) in VERDICTS.items():
        own = [row for row in rows if row[1].verdict == verdict]
        if not own:
            continue
        places, estimates = [place for place, _ in own], [one.estimate for _, one in own]
        lows, highs = [one.low for _, one in own], [one.high for _, one in own]
        if bars:
            draw_bars(panel, places, estimates, 0.65, colour, upright=False)
        else:
            panel.plot(estimates, places, marker, color=colour, markersize=5, label=meaning)
        panel.hlines(places, lows, highs, color=INK if bars else colour, linewidth=1.5)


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
            draw_bars(panel, middles, shares, 0.85 * step, BLUE, upright=True)
            panel.set_xlim(edges[0] - step, edges[-1] + step)
            ticks(panel.xaxis)
            panel.set_xlabel(label if step == 1 else f"{label} (in steps of {step})")
            panel.grid(axis="y")
            in_percent(panel.yaxis)
            panel.set_ylabel(f"Share of {of}")
        drawing.share_scales(upright=True)
    return drawing.drawn(
        ["panel", label, of],
        ([title, *pair] for title, counts in panels.items() for pair in sorted(counts.items())),
    )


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
        drawing.share_scales(upright=True)
    cells = (
        [title, name, place, *numbers(one)]
        for title, lines in panels.items()
        for name, points in lines.items()
        for place, one in points
    )
    return drawing.drawn(["panel", "line", across, *NUMBERS], cells)


def track_spaces(panels: Mapping[str, Sequence[TrackRow]], label: str) -> Drawn:
    """The track drawn as a strip for each round, shaded by where markers stand."""
    every = [row for rows in panels.values() for row in rows]
    spaces = [space for row in every for space in (*row.markers, *dict(row.landmarks).values())]
    edges = np.arange(min(spaces), max(spaces) + 2) - 0.5
    names = list(dict.fromkeys(name for row in every for name, _ in row.landmarks))
    darkest = max(max(row.markers.values()) / row.markers.total() for row in every)
    with canvas() as drawing:
        for title, rows in panels.items():
            panel = row_panel(drawing, title, [row.label for row in rows])
            shares = [
                [row.markers[round(edge + 0.5)] / row.markers.total() for edge in edges[:-1]]
                for row in rows
            ]
            heights = np.arange(len(rows) + 1) - 0.5
            panel.pcolormesh(edges, heights, shares, cmap="Blues", vmin=0, vmax=darkest)
            marked = defaultdict(list)
            for place, row in enumerate(rows):
                for name, space in row.landmarks:
                    marked[name].append((space, place))
            for name, points in marked.items():
                colour, marker = SERIES[1 + names.index(name) % (len(SERIES) - 1)]
                panel.plot(*zip(*points, strict=True), marker, color=colour, mec=INK, label=name)
            panel.set_ylim(len(rows) - 0.5, -0.5)
            ticks(panel.xaxis, 8)
            panel.set_xlabel(f"{label}. The darkest blue is {100 * darkest:.0f}% of markers")
    cells: Iterable[list[Cell]] = (
        [title, row.label, *pair]
        for title, rows in panels.items()
        for row in rows
        for pair in sorted(row.markers.items())
    )
    return drawing.drawn(["panel", "row", label, "markers"], cells)
