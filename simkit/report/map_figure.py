"""A map of places: who holds each, as a pie, and how often things happen there, as a shade."""

from collections.abc import Mapping, Sequence

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Wedge

from simkit.schema.ledger import Place

from .canvas import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, VERMILION, WIDTH, canvas, short
from .document import Drawn

Holders = Sequence[tuple[str, Mapping[str, float]]]

_COLOURS = (BLUE, ORANGE, GREEN, PURPLE, VERMILION, "#56b4e9", "#f0e442", INK)
_TALLEST = 6
_NOBODY = "#d0d7de"
_RADIUS = 0.045
"""The largest, as a share of the map's longer side."""


class _Layout:
    """Positions scaled into a unit square, with a radius that keeps near places apart."""

    def __init__(self, places: Sequence[Place]) -> None:
        points = np.array([(place.x, place.y) for place in places], float)
        points -= points.min(axis=0)
        points /= max(points.max(), 1)
        gaps = np.linalg.norm(points[:, None] - points, axis=2)
        self.radius = float(np.clip(0.4 * gaps[gaps > 0].min(initial=1), _RADIUS / 3, _RADIUS))
        self.at = {one.item: (x, y) for one, (x, y) in zip(places, points.tolist(), strict=True)}
        self.edges = [(place.item, other) for place in places for other in place.neighbours]
        self.corner = points.max(axis=0).tolist()

    def draw(self, panel: Axes, names: Mapping[str, str]) -> None:
        for ends in self.edges:
            xs, ys = zip(*(self.at[end] for end in ends), strict=True)
            panel.plot(xs, ys, color=GREY, linewidth=0.7, zorder=0)
        plate = {"facecolor": "white", "edgecolor": "none", "pad": 0.5, "alpha": 0.55}
        for item, (x, y) in self.at.items():
            below = y - 1.15 * self.radius
            name = short(names[item], 16)
            panel.text(x, below, name, ha="center", va="top", fontsize=7.5, bbox=plate, zorder=0.5)
        margin = 2 * _RADIUS
        panel.set_xlim(-margin, self.corner[0] + margin)
        panel.set_ylim(-margin, self.corner[1] + margin)
        panel.set_aspect("equal")
        panel.set_axis_off()


def map_of_places(
    places: Sequence[Place],
    names: Mapping[str, str],
    title: str,
    holders: Holders,
    rates: Mapping[str, Mapping[str, float]],
) -> Drawn:
    """`holders` has each holder's share of each place, nobody's last. `rates` adds a panel each."""
    layout = _Layout(places)
    wide, high = (side + 4 * _RADIUS for side in layout.corner)
    height = min((WIDTH - 0.6) * high / wide, _TALLEST)
    with canvas() as drawing:
        pies, *others = panels = [
            drawing.panel(one, height, 0.3, 0.3, 0.1) for one in (title, *rates)
        ]
        for panel in panels:
            layout.draw(panel, names)
        _draw_pies(pies, layout, holders)
        for panel, rate in zip(others, rates.values(), strict=True):
            _draw_shades(panel, layout, rate)
    columns = [*holders, *rates.items()]
    return drawing.drawn(
        ["place", *(name for name, _ in columns)],
        ([names[item], *(round(own.get(item, 0), 6) for _, own in columns)] for item in layout.at),
    )


def _draw_pies(panel: Axes, layout: _Layout, holders: Holders) -> None:
    angles = dict.fromkeys(layout.at, 90.0)
    for number, (holder, shares) in enumerate(holders):
        colour = _NOBODY if number == len(holders) - 1 else _COLOURS[number % len(_COLOURS)]
        for item, share in shares.items():
            end, angles[item] = angles[item], angles[item] - 360 * share
            wedge = Wedge(layout.at[item], layout.radius, angles[item], end)
            wedge.set(facecolor=colour, linewidth=0, label=short(holder))
            panel.add_patch(wedge)


def _draw_shades(panel: Axes, layout: _Layout, rates: Mapping[str, float]) -> None:
    highest = max(rates.values(), default=0) or 1
    for item, (x, y) in layout.at.items():
        rate = rates.get(item, 0)
        shade = mpl.colormaps["Oranges"](0.9 * rate / highest)
        panel.add_patch(Circle((x, y), layout.radius, facecolor=shade, edgecolor=GREY, lw=0.5))
        ink = "white" if rate > 0.65 * highest else INK
        figure = f"{rate:.2f}" if rate < 10 else f"{rate:.0f}"
        panel.text(x, y, figure, ha="center", va="center", fontsize=7.5, color=ink)
