"""The figure beside an audit's verdict."""

from collections.abc import Sequence
from typing import NamedTuple

from simkit.report.canvas import GREEN, GREY, VERMILION
from simkit.report.document import Drawn
from simkit.report.row_panel import Marker, RowPanel, Scale


class Row(NamedTuple):
    label: str
    now: float
    low: float
    high: float
    fair: float | None
    fixed: float | None = None


def shares(rows: Sequence[Row], is_wrong: bool = True, in_shares: bool = True) -> Drawn:
    shown = (one for row in rows for one in row[1:])
    scale = Scale.around((0, *shown), "share" if in_shares else "number")
    panel = RowPanel([row.label for row in rows], scale, ruled=True)
    colour = VERMILION if is_wrong else GREEN
    for place, row in enumerate(rows):
        if row.fair is not None:
            panel.mark(place, row.fair, Marker("|", GREY, 6, edge_width=2), "fair")
        panel.span(place, row.low, row.high, colour)
        panel.mark(place, row.now, Marker("D", colour, 3), "now")
        if row.fixed is not None:
            panel.mark(place, row.fixed, Marker("o", GREEN, 3), "with the fix")
    cells = ([row.label, *(one and round(one, 6) for one in row[1:])] for row in rows)
    header = ["row", "now", "low", "high", "fair", "with the fix"]
    return Drawn.of([panel.finished()], header, cells)
