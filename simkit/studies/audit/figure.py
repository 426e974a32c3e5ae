"""The figure beside an audit's verdict."""

from collections.abc import Sequence
from typing import NamedTuple

from simkit.report.canvas import GREEN, GREY, VERMILION, canvas, in_percent
from simkit.report.document import Drawn
from simkit.report.marks import row_panel


class Row(NamedTuple):
    label: str
    now: float
    low: float
    high: float
    fair: float | None
    fixed: float | None = None


def shares(rows: Sequence[Row], is_wrong: bool = True, in_shares: bool = True) -> Drawn:
    with canvas() as drawing:
        panel = row_panel(drawing, "", [row.label for row in rows], ruled=True)
        colour = VERMILION if is_wrong else GREEN
        for place, row in enumerate(rows):
            if row.fair is not None:
                panel.plot(row.fair, place, "|", color=GREY, markersize=13, mew=2, label="fair")
            panel.hlines(place, row.low, row.high, color=colour)
            panel.plot(row.now, place, "D", color=colour, label="now", clip_on=False)
            if row.fixed is not None:
                panel.plot(row.fixed, place, "o", color=GREEN, label="with the fix", clip_on=False)
        panel.set_xlim(left=min(0, *(row.low for row in rows)))
        if in_shares:
            in_percent(panel.xaxis)
    cells = ([row.label, *(one and round(one, 6) for one in row[1:])] for row in rows)
    return drawing.drawn(["row", "now", "low", "high", "fair", "with the fix"], cells)
