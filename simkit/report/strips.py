"""Many small panels of intervals, each on a scale of its own.

All are laid out by hand on one set of axes, since Matplotlib is slow to make and measure a set.
"""

from __future__ import annotations

import math
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from .canvas import BAND, EVEN, GREY, VERDICTS, WIDTH, Canvas, canvas, percent, short
from .document import Drawn, Rows
from .marks import inches

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_ACROSS = 4
# In inches.
_ROW, _TITLE_LINE, _TICK, _UNDER, _BETWEEN, _LEGEND = 0.22, 0.16, 0.05, 0.36, 0.3, 0.35


@dataclass(frozen=True)
class _Strip:
    title: str
    rows: Rows
    is_share: bool
    band: tuple[float, float] | None = None
    """Either end may be infinite."""
    even: float | None = None

    def scale(self) -> tuple[float, float]:
        ends = [end for _, one in self.rows for end in (one.low, one.high)]
        shown = [one for one in (*ends, *(self.band or ()), self.even) if one is not None]
        low, high = (pick(filter(math.isfinite, shown), default=0) for pick in (min, max))
        room = (high - low or abs(high) or 1) / 20
        return low - room, high + room

    def ticks(self, most: int) -> Iterator[tuple[float, str]]:
        from matplotlib.ticker import MaxNLocator

        low, high = self.scale()
        for value in MaxNLocator(most, steps=(1, 2, 2.5, 5, 10)).tick_values(low, high):
            if low <= value <= high:
                words = percent(value) if self.is_share else f"{round(value, 10) + 0:,.10g}"
                yield value, words.replace("-", "\N{MINUS SIGN}")


def small_multiples(panels: Sequence[tuple[str, Rows, bool]]) -> Drawn:
    """A panel for each finding: its title, rows, and if it is a share."""
    strips = []
    for title, rows, is_share in panels:
        lines, judged = (short(line, 24) for line in title.split("\n")), rows[0][1].judgment
        strip = _Strip("\n".join(lines), rows, is_share)
        if judged:
            even, room = judged.reference, judged.tolerance
            strip = replace(strip, even=even, band=(even - room, even + room) if room else None)
        strips.append(strip)
    return _draw(strips, "tolerance").of_rows((title, rows) for title, rows, _ in panels)


def ranges(panels: Mapping[str, Rows], label: str, shares: bool) -> Drawn:
    """Each panel has the range that its findings were judged against, which `label` names."""
    strips, letters = [], 70 // min(len(panels), _MOST_ACROSS)
    for title, rows in panels.items():
        band = judged.limits if (judged := rows[0][1].judgment) else None
        strips.append(_Strip(textwrap.fill(title, letters), rows, shares, band))
    return _draw(strips, label).of_rows(panels.items())


def _draw(panels: Sequence[_Strip], band: str) -> Canvas:
    names = list(dict.fromkeys(name for one in panels for name, _ in one.rows))
    across, margin = min(len(panels), _MOST_ACROSS), max(map(inches, map(short, names))) + 0.1
    wide, height, corners = (WIDTH - margin) / across, 0.0, []
    for first in range(0, len(panels), across):
        height += _TITLE_LINE * max(1.5 + one.title.count("\n") for one in panels[first:][:across])
        corners += [(margin + column * wide, height) for column in range(across)]
        height += _ROW * len(names) + _UNDER
    with canvas([""], height + _LEGEND) as drawing:
        sheet = _Sheet(drawing.panels[0], names, wide - _BETWEEN, max(10 // across, 3))
        sheet.axes.set(xlim=(0, WIDTH), ylim=(height, 0))
        sheet.axes.set_axis_off()
        for strip, (left, top) in zip(panels, corners, strict=False):
            sheet.add(strip, left, top, is_first=left == margin)
        sheet.finish(band)
    return drawing


class _Sheet:
    """Gathers the marks of all the panels, to draw those of a kind together."""

    def __init__(self, axes: Axes, names: list[str], wide: float, most_ticks: int) -> None:
        self.axes, self._names, self._wide, self._most_ticks = axes, names, wide, most_ticks
        self._marks: dict[str | None, list[Any]] = defaultdict(list)

    def add(self, strip: _Strip, left: float, top: float, is_first: bool) -> None:
        right, bottom, marks = left + self._wide, top + _ROW * len(self._names), self._marks
        heights = {name: top + _ROW * (row + 0.5) for row, name in enumerate(self._names)}
        placed: Any = partial(np.interp, xp=strip.scale(), fp=(left, right))
        write = partial(self.axes.text, in_layout=False)
        write(left, top - _TITLE_LINE / 2, strip.title)
        marks["frame"].append([(left, top), (left, bottom), (right, bottom)])
        for value, words in strip.ticks(self._most_ticks):
            x = float(placed(value))
            marks["frame"].append([(x, bottom), (x, bottom + _TICK)])
            write(x, bottom + 2 * _TICK, words, ha="center", va="top")
        for name, y in heights.items():
            marks["rule"].append([(left, y), (right, y)])
            if is_first:
                write(left - _TICK, y, short(name), ha="right", va="center_baseline")
        if strip.band:
            start, end = placed(strip.band)
            marks["band"].append([(start, top), (end, top), (end, bottom), (start, bottom)])
        if strip.even is not None:
            marks["even"].append([(placed(strip.even), y) for y in (top, bottom)])
        for name, one in strip.rows:
            marks[one.verdict].append((heights[name], *placed((one.estimate, one.low, one.high))))

    def finish(self, band: str) -> None:
        from matplotlib.collections import LineCollection, PolyCollection

        kinds: list[tuple[str, Any, dict[str, Any]]] = [
            ("band", PolyCollection, {"color": BAND, "lw": 0, "label": band}),
            ("rule", LineCollection, {"color": BAND, "lw": 0.8}),
            ("frame", LineCollection, {"color": GREY, "lw": 0.8}),
            ("even", LineCollection, {"color": GREY, "lw": 1, "label": EVEN}),
        ]
        for kind, collection, style in kinds:
            if kind in self._marks:
                self.axes.add_collection(collection(self._marks[kind], **style))
        for verdict, (colour, marker, meaning) in VERDICTS.items():
            if verdict in self._marks:
                heights, estimates, lows, highs = zip(*self._marks[verdict], strict=True)
                self.axes.hlines(heights, lows, highs, color=colour, linewidth=1.5)
                self.axes.plot(estimates, heights, marker, color=colour, ms=5, label=meaning)
