"""Many small panels of intervals, each on a scale of its own."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from .canvas import BAND, EVEN, GREY, canvas, in_percent, in_points, ticks
from .document import Drawn, Rows
from .figures import draw_rows
from .marks import row_panel

Unit = Literal["share", "change of share", "number"]
POINTS = "Percentage points"


@dataclass(frozen=True)
class Strip:
    title: str
    rows: Rows
    unit: Unit
    band: tuple[float, float] | None = None
    """Either end may be infinite."""
    line: float | None = None


def unit_of(is_share: bool, is_change: bool) -> Unit:
    return "number" if not is_share else "change of share" if is_change else "share"


def small_multiples(panels: Sequence[tuple[str, Rows, bool]]) -> Drawn:
    """A panel for each finding: its title, rows, and if it is a share."""
    drawn = []
    for title, rows, is_share in panels:
        judged = rows[0][1].judgment
        marks = (judged.limits, judged.reference) if judged else ()
        drawn.append(Strip(title, rows, unit_of(is_share, False), *marks))
    return strips(drawn, "tolerance", EVEN)


def ranges(panels: Mapping[str, Rows], band: str, unit: Unit) -> Drawn:
    """Each panel has the range that its findings were judged against, which `band` names."""
    each = ((title, rows, rows[0][1].judgment) for title, rows in panels.items())
    return strips(
        [Strip(title, rows, unit, one.limits if one else None) for title, rows, one in each], band
    )


def strips(panels: Sequence[Strip], band: str, line: str | None = None) -> Drawn:
    with canvas() as drawing:
        for strip in panels:
            panel = row_panel(drawing, strip.title, [name for name, _ in strip.rows], ruled=True)
            low, high = _scale(strip)
            if strip.band:
                ends = max(strip.band[0], low), min(strip.band[1], high)
                panel.axvspan(*ends, color=BAND, label=band, zorder=0)
            if strip.line is not None:
                panel.axvline(strip.line, color=GREY, linewidth=1, label=line)
            draw_rows(panel, [*enumerate(one for _, one in strip.rows)])
            panel.set_xlim(low, high)
            if strip.unit == "change of share":
                in_points(panel.xaxis)
                panel.set_xlabel(POINTS)
            else:
                in_percent(panel.xaxis) if strip.unit == "share" else ticks(panel.xaxis, 4, False)
    return drawing.of_rows((one.title, one.rows) for one in panels)


def _scale(strip: Strip) -> tuple[float, float]:
    ends = [end for _, one in strip.rows for end in (one.low, one.high)]
    shown = [one for one in (*ends, *(strip.band or ()), strip.line) if one is not None]
    low, high = (pick(filter(math.isfinite, shown), default=0) for pick in (min, max))
    room = (high - low or abs(high) or 1) / 20
    return low - room, high + room
