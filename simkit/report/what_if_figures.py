"""The figures of studies that set variants side by side."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from simkit.schema.findings import Finding

from .canvas import (
    BAND,
    BLUE,
    EVEN,
    GREY,
    INK,
    NUMBERS,
    SERIES,
    canvas,
    in_percent,
    numbers,
    short,
    small_panels,
    ticks,
)
from .document import Drawn, Rows
from .figures import draw_rows
from .marks import draw_bars, lay_rows

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_TICKS = 12
_MOST_WRITTEN_CELLS = 64
_UNSEEN = "\u200b"


def effects(rows: Rows, label: str) -> Drawn:
    """Judged differences of any metrics on one scale, each in its own tolerances."""
    scaled, cells = [], []
    for place, (name, one) in enumerate(rows):
        assert one.judgment
        unit = one.judgment.tolerance
        shown = replace(one, estimate=one.estimate / unit, low=one.low / unit, high=one.high / unit)
        scaled.append((name + _UNSEEN * place, shown))  # Names may repeat.
        cells.append([name, *numbers(one), unit])
    with canvas([""], 1.3 + 0.24 * len(rows)) as drawing:
        (panel,) = drawing.panels
        panel.axvspan(-1, 1, color=BAND, label="tolerance", zorder=0)
        panel.axvline(0, color=GREY, linewidth=1)
        names = [name for name, _ in scaled]
        draw_rows(
            panel, names, scaled, ruled=True, label=lambda one: short(one.rstrip(_UNSEEN), 60)
        )
        panel.set_xlabel(label)
    return drawing.drawn(["finding", *NUMBERS, "tolerance"], cells)


@dataclass(frozen=True)
class Lines:
    """One panel: for each line, its finding at each value."""

    title: str
    lines: Mapping[str, Mapping[str, Finding]]
    is_share: bool
    fair: tuple[float, float] | None = None
    """A level to mark, and the tolerance around it."""


def along(
    panels: Sequence[Lines],
    key: str,
    values: Sequence[str],
    places: Sequence[float] | None,
    mark: str = EVEN,
) -> Drawn:
    """Curves with 95% bands along one varied value. Without `places` the values are not numbers."""
    across = min(len(panels), 2 if len(panels) in (2, 4) else 3)
    at = dict(zip(values, places or range(len(values)), strict=True))
    names = list(dict.fromkeys(name for one in panels for name in one.lines if name))
    titles = [textwrap.fill(one.title, 96 // across) for one in panels]
    with small_panels(titles, across, 2.3 if places else 2.8) as drawing:
        for panel, one in zip(drawing.panels, panels, strict=True):
            if one.fair:
                level, reach = one.fair
                panel.axhspan(level - reach, level + reach, color=BAND, label="tolerance", zorder=0)
                panel.axhline(level, color=GREY, linewidth=1, label=mark)
            for name, found in one.lines.items():
                colour, marker = SERIES[names.index(name) % len(SERIES)] if name else (INK, "o")
                shift = 0 if places or not name else 0.08 * (names.index(name) - len(names) / 2)
                xs = [at[value] + shift for value in found]
                estimates, lows, highs = np.array([numbers(f)[:3] for f in found.values()], float).T
                if places:
                    panel.fill_between(xs, lows, highs, color=colour, alpha=0.18, linewidth=0)
                else:
                    panel.vlines(xs, lows, highs, color=colour)
                style = marker + ("-" if places else "")
                panel.plot(xs, estimates, style, color=colour, markersize=3, label=name or None)
            _label_across(panel, key, values, is_numeric=bool(places))
            if one.is_share:
                in_percent(panel.yaxis)
    cells = (
        [one.title, name, value, *numbers(finding)]
        for one in panels
        for name, found in one.lines.items()
        for value, finding in found.items()
    )
    return drawing.drawn(["panel", "line", key, *NUMBERS], cells)


def _label_across(panel: Axes, key: str, values: Sequence[str], is_numeric: bool) -> None:
    panel.set_xlabel(short(key, 36))
    if is_numeric:
        ticks(panel.xaxis)
        return
    step = math.ceil(len(values) / _MOST_TICKS)
    labels = [short(value, 18) for value in values[::step]]
    slanted = sum(map(len, labels)) > 24
    side = "right" if slanted else "center"
    panel.set_xticks(range(0, len(values), step), labels, rotation=40 * slanted, ha=side)


@dataclass(frozen=True)
class Grid:
    title: str
    cells: Mapping[tuple[str, ...], Finding]
    is_share: bool
    fair: tuple[float, float] | None = None


def heat_maps(
    panels: Sequence[Grid], keys: Sequence[str], values: Sequence[Sequence[str]]
) -> Drawn:
    """The first key runs across. A win share is coloured by its distance from even."""
    titles = [textwrap.fill(one.title, 48) for one in panels]
    with small_panels(titles, 2, 1.2 + min(0.26 * len(values[1]), 2.6), margin=0) as drawing:
        for panel, one in zip(drawing.panels, panels, strict=True):
            found = [[one.cells.get((x, y)) for x in values[0]] for y in values[1]]
            grid = np.array([[cell.estimate if cell else np.nan for cell in row] for row in found])
            low, high = np.nanmin(grid), np.nanmax(grid)
            if one.fair:
                reach = max(high - one.fair[0], one.fair[0] - low, 2 * one.fair[1])
                low, high = one.fair[0] - reach, one.fair[0] + reach
            colours = "PuOr_r" if one.fair else "Blues"
            image = panel.imshow(grid, colours, aspect="auto", origin="lower", interpolation="none")
            image.set_clim(low, high)
            scale = drawing.figure.colorbar(image, ax=panel, aspect=25)
            if one.is_share:
                in_percent(scale.ax.yaxis)
            for (y, x), value in np.ndenumerate(grid) if grid.size <= _MOST_WRITTEN_CELLS else ():
                if not np.isnan(value):
                    ink = "white" if sum(image.to_rgba(value)[:3]) < 1.5 else INK
                    text = f"{100 * value:.1f}" if one.is_share else f"{value:.3g}"
                    panel.text(x, y, text, ha="center", va="center", fontsize=7, color=ink)
            _label_across(panel, keys[0], values[0], is_numeric=False)
            step = math.ceil(len(values[1]) / _MOST_TICKS)
            labels = [short(y, 14) for y in values[1][::step]]
            panel.set_yticks(range(0, len(values[1]), step), labels)
            panel.set_ylabel(short(keys[1], 26))
    cells = (
        [one.title, *point, *numbers(found)] for one in panels for point, found in one.cells.items()
    )
    return drawing.drawn(["panel", *keys, *NUMBERS], cells)


def ranking(rows: Sequence[tuple[str, float]], label: str) -> Drawn:
    """Bars in tolerances, with a line at one."""
    with canvas([""], 1.2 + 0.24 * len(rows)) as drawing:
        (panel,) = drawing.panels
        lay_rows(panel, [short(name, 56) for name, _ in rows])
        draw_bars(panel, range(len(rows)), [size for _, size in rows], 0.65, BLUE, upright=False)
        panel.axvline(1, color=INK, linewidth=1, label="tolerance")
        panel.set_xlabel(label)
    return drawing.drawn(["row", label], ([name, round(size, 4)] for name, size in rows))
