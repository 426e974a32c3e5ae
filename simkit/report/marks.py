"""Rows and bars. Matplotlib makes an object or five of each tick and bar, which is slow."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from .canvas import BAND, FONT_SIZE

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_GAP_IN_INCHES = 0.05


def lay_rows(panel: Axes, names: Sequence[str], ruled: bool = False) -> None:
    """From the top down. A panel on the left names them."""
    from matplotlib.collections import LineCollection
    from matplotlib.transforms import ScaledTranslation

    panel.yaxis.set_visible(False)
    panel.set_ylim(len(names) - 0.4, -0.6)
    across, place = panel.get_yaxis_transform(), panel.get_subplotspec()
    if ruled:
        lines = [[(0, row), (1, row)] for row in range(len(names))]
        rules = LineCollection(lines, colors=BAND, linewidths=0.8, zorder=0.5, transform=across)
        panel.add_collection(rules, autolim=False)
    if place and place.is_first_col():
        beside = across + ScaledTranslation(-_GAP_IN_INCHES, 0, panel.figure.dpi_scale_trans)
        widest = max(names, key=inches, default="")
        for row, name in enumerate(names):
            label = panel.text(0, row, name, ha="right", va="center_baseline", transform=beside)
            label.set_in_layout(name == widest)


def inches(label: str) -> float:
    return sum(map(_width, label)) / 72


@cache
def _width(letter: str) -> float:
    """With the room on either side, which a letter alone does not show."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    size = text_to_path.get_text_width_height_descent
    font = FontProperties(family="DejaVu Sans", size=FONT_SIZE)
    return size(f"|{letter}|", font, False)[0] - size("||", font, False)[0]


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
