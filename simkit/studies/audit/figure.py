"""The figure beside an audit's verdict."""

from collections.abc import Sequence
from typing import NamedTuple

from simkit.report.canvas import BAND, GREEN, GREY, NARROW, VERMILION, canvas, in_percent, short
from simkit.report.document import Drawn


class Row(NamedTuple):
    label: str
    now: float
    low: float
    high: float
    fair: float | None
    fixed: float | None = None


def shares(rows: Sequence[Row], is_wrong: bool = True, in_shares: bool = True) -> Drawn:
    """Each row's label stands above it, which leaves a phone's whole width for the scale."""
    with canvas([""], 0.75 + 0.46 * len(rows), width=NARROW) as drawing:
        (panel,), colour = drawing.panels, VERMILION if is_wrong else GREEN
        for place, row in enumerate(rows):
            panel.axhline(place, color=BAND, linewidth=4, zorder=0)
            across = panel.get_yaxis_transform()
            panel.text(0, place - 0.22, short(row.label, 46), transform=across, in_layout=False)
            if row.fair is not None:
                panel.plot(row.fair, place, "|", color=GREY, markersize=13, mew=2, label="fair")
            panel.hlines(place, row.low, row.high, color=colour)
            panel.plot(row.now, place, "D", color=colour, label="now", clip_on=False)
            if row.fixed is not None:
                panel.plot(row.fixed, place, "o", color=GREEN, label="with the fix", clip_on=False)
        panel.set_ylim(len(rows) - 0.6, -0.7)
        panel.set_xlim(left=min(0, *(row.low for row in rows)))
        panel.yaxis.set_visible(False)
        panel.spines["left"].set_visible(False)
        if in_shares:
            in_percent(panel.xaxis)
    cells = ([row.label, *(one and round(one, 6) for one in row[1:])] for row in rows)
    return drawing.drawn(["row", "now", "low", "high", "fair", "with the fix"], cells)
