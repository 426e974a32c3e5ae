"""The figures of studies that set variants side by side."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from simkit.schema.findings import Finding

from . import phrases
from .canvas import (
    BAND,
    EVEN,
    GREY,
    INK,
    NUMBERS,
    SERIES,
    canvas,
    in_percent,
    inches,
    numbers,
    short,
    ticks,
)
from .document import Drawn, Rows
from .strips import Strip, strips

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_TICKS = 10
_MOST_WRITTEN_CELLS = 49


def effects(rows: Rows, is_share: Callable[[Finding], bool]) -> Drawn:
    """Judged differences, each in its own units. Those of one size of tolerance share a panel."""
    groups = defaultdict(list)
    for name, one in rows:
        assert one.judgment
        alike = "" if is_share(one) else one.metric, one.judgment.limits
        groups[one.by["players"], *alike].append((name, one))
    panels = [
        Strip(
            phrases.count(int(players), "player"),
            own,
            "number" if metric else "change of share",
            limits,
            0,
        )
        for (players, metric, limits), own in groups.items()
    ]
    return strips(panels, "too small to matter")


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
    at = dict(zip(values, places or range(len(values)), strict=True))
    names = list(dict.fromkeys(name for one in panels for name in one.lines if name))
    with canvas() as drawing:
        for one in panels:
            panel = drawing.panel(one.title, 1.7, 0.6, below=_room_below(values, bool(places)))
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


def _room_below(values: Sequence[str], is_numeric: bool) -> float:
    labels = [*_tick_labels(values).values()]
    return 0.25 + 0.65 * max(map(inches, labels)) * (_are_slanted(labels) and not is_numeric)


def _tick_labels(values: Sequence[str]) -> dict[int, str]:
    step = math.ceil(len(values) / _MOST_TICKS)
    return {place: short(values[place], 18) for place in range(0, len(values), step)}


def _are_slanted(labels: Sequence[str]) -> bool:
    return len(labels) * max(map(len, labels)) > 30


def _label_across(panel: Axes, key: str, values: Sequence[str], is_numeric: bool) -> None:
    panel.set_xlabel(key)
    if is_numeric:
        ticks(panel.xaxis)
        return
    labels = _tick_labels(values)
    slanted = _are_slanted([*labels.values()])
    side = "right" if slanted else "center"
    panel.set_xticks([*labels], [*labels.values()], rotation=40 * slanted, ha=side)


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
    left = 0.15 + max(inches(short(one, 14)) for one in values[1])
    height, below = min(max(0.26 * len(values[1]), 1.3), 2.6), _room_below(values[0], False)
    with canvas() as drawing:
        for one in panels:
            panel = drawing.panel(one.title, height, left, 0.7, below)
            found = [[one.cells.get((x, y)) for x in values[0]] for y in values[1]]
            grid = np.array([[cell.estimate if cell else np.nan for cell in row] for row in found])
            low, high = np.nanmin(grid), np.nanmax(grid)
            if one.fair:
                reach = max(high - one.fair[0], one.fair[0] - low, 2 * one.fair[1])
                low, high = one.fair[0] - reach, one.fair[0] + reach
            colours = "PuOr_r" if one.fair else "Blues"
            image = panel.imshow(grid, colours, aspect="auto", origin="lower", interpolation="none")
            image.set_clim(low, high)
            scale = panel.figure.colorbar(image, panel.inset_axes((1.03, 0, 0.04, 1)))
            if one.is_share:
                in_percent(scale.ax.yaxis)
            for (y, x), value in np.ndenumerate(grid) if grid.size <= _MOST_WRITTEN_CELLS else ():
                if not np.isnan(value):
                    ink = "white" if sum(image.to_rgba(value)[:3]) < 1.5 else INK
                    text = f"{100 * value:.1f}" if one.is_share else f"{value:.3g}"
                    panel.text(x, y, text, ha="center", va="center", fontsize=8, color=ink)
            _label_across(panel, keys[0], values[0], is_numeric=False)
            step = math.ceil(len(values[1]) / _MOST_TICKS)
            labels = [short(y, 14) for y in values[1][::step]]
            panel.set_yticks(range(0, len(values[1]), step), labels)
            panel.set_ylabel(keys[1])
    cells = (
        [one.title, *point, *numbers(found)] for one in panels for point, found in one.cells.items()
    )
    return drawing.drawn(["panel", *keys, *NUMBERS], cells)
