"""Rows and bars. Matplotlib makes an object or five of each tick and bar, which is slow."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from .canvas import BAND, WIDTH, Canvas, inches, short

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# In inches.
_GAP, _WIDEST_BESIDE, _ROW, _LINE, _MARGIN = 0.05, 1.6, 0.22, 0.16, 0.25
_LONGEST = 110


def row_panel(drawing: Canvas, title: str, names: Sequence[str], ruled: bool = False) -> Axes:
    """From the top down. Long names stand above their rows, which leaves the width to the scale."""
    from matplotlib.collections import LineCollection
    from matplotlib.transforms import ScaledTranslation

    names = [short(name, _LONGEST) for name in names]
    widest = max(map(inches, names), default=0)
    if is_beside := widest <= _WIDEST_BESIDE:
        lines, left, shift = 0, max(widest + 2 * _GAP, _MARGIN), (-_GAP, 0.0)
    else:
        names = [_wrapped(name, WIDTH - _MARGIN - _GAP) for name in names]
        lines, left, shift = 1 + max(name.count("\n") for name in names), _MARGIN, (0, 1.6 * _GAP)
    pitch = _ROW + _LINE * lines
    panel = drawing.panel(title, pitch * len(names) + _GAP, left)
    panel.yaxis.set_visible(False)
    panel.spines["left"].set_visible(is_beside)
    panel.set_ylim(len(names) - 1 + (_ROW / 2 + _GAP) / pitch, _ROW / 2 / pitch - 1)
    across = panel.get_yaxis_transform()
    if ruled or not is_beside:
        rules = [[(0, row), (1, row)] for row in range(len(names))]
        drawn = LineCollection(rules, colors=BAND, linewidths=0.8, zorder=0.5, transform=across)
        panel.add_collection(drawn, autolim=False)
    placed = across + ScaledTranslation(*shift, panel.figure.dpi_scale_trans)
    ha, va = ("right", "center_baseline") if is_beside else ("left", "bottom")
    for row, name in enumerate(names):
        panel.text(0, row, name, ha=ha, va=va, transform=placed)
    return panel


def _wrapped(name: str, room: float) -> str:
    fitting = (textwrap.wrap(name, letters) for letters in range(len(name) or 1, 0, -3))
    return "\n".join(next(one for one in fitting if all(inches(line) <= room for line in one)))


def draw_bars(
    panel: Axes, places: ArrayLike, lengths: ArrayLike, width: float, colour: str, upright: bool
) -> None:
    from matplotlib.collections import PolyCollection

    sides = np.add.outer(places, np.array([-1, -1, 1, 1]) * width / 2)
    ends = np.multiply.outer(lengths, [0, 1, 1, 0])
    corners = np.stack((sides, ends) if upright else (ends, sides), axis=2)
    bars = PolyCollection(list(corners), facecolors=colour, linewidths=0)
    (bars.sticky_edges.y if upright else bars.sticky_edges.x).append(0)
    panel.add_collection(bars)
    panel.autoscale_view()
