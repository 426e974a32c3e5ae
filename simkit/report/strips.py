"""Findings as rows, each with its 95% interval."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from simkit.schema.findings import Finding
from simkit.schema.spreadsheets import Cell

from .canvas import BLUE, EVEN, GREEN, GREY, INK, NUMBERS, VERMILION, numbers
from .document import Drawn, Rows
from .row_panel import Marker, RowPanel, Scale, Unit

Repeats = Callable[[Finding], Mapping[str, Sequence[float]]]
"""A finding's estimates with another "bot", and on another "stand-in set"."""

_REPEATS = {"bot": ("^", -0.25), "stand-in set": ("x", 0.25)}
_VERDICTS = {
    "within": (Marker("o", GREEN), "inside"),
    "beyond": (Marker("D", VERMILION), "outside"),
    "unclear": (Marker("s", GREY), "unclear"),
    None: (Marker("o", BLUE), None),
}
_HEADER = ("panel", "row", *NUMBERS)


def intervals(
    panels: Mapping[str, Rows],
    label: str,
    *,
    shares: bool = False,
    even: Mapping[str, float] | None = None,
    bars: bool = False,
    repeats: Repeats = lambda _finding: {},
) -> Drawn:
    """The panels share their scale and order. `even` gives each one's fair line."""
    fullest_first = sorted(panels.values(), key=len)[::-1]
    every = list(dict.fromkeys(name for rows in fullest_first for name, _ in rows))
    fair = {one: _fair(at, panels[one]) for one, at in (even or {}).items() if one in panels}
    shown = [end for ends in fair.values() for end in ends]
    for _, one in (row for rows in panels.values() for row in rows):
        shown += [one.low, one.high, *(it for own in repeats(one).values() for it in own)]
    scale, drawn = Scale.around(shown, unit_of(shares, False), label, from_0=bars), []
    for title, rows in panels.items():
        names = sorted(dict(rows), key=every.index)
        panel = RowPanel(names, scale, ruled=bool(even))
        if title in fair:
            low, at, high = fair[title]
            if low < high:
                panel.band(low, high, "tolerance")
            panel.line(at, EVEN)
        for name, one in rows:
            _draw(panel, names.index(name), one, bars)
            _draw_repeats(panel, names.index(name), repeats(one))
        drawn.append(panel.finished(title))
    return Drawn.of(drawn, _HEADER, _cells(panels.items(), repeats))


def _fair(even: float, rows: Rows) -> tuple[float, float, float]:
    reach = max((one.judgment.tolerance or 0 for _, one in rows if one.judgment), default=0)
    return even - reach, even, even + reach


def _draw(panel: RowPanel, row: int, finding: Finding, as_bar: bool = False) -> None:
    marker, meaning = _VERDICTS[finding.verdict]
    if as_bar:
        panel.bar(row, 0, finding.estimate, marker.colour, 0.65)
    else:
        panel.mark(row, finding.estimate, marker, meaning)
    panel.span(row, finding.low, finding.high, INK if as_bar else marker.colour)


def _draw_repeats(panel: RowPanel, row: int, repeats: Mapping[str, Sequence[float]]) -> None:
    for subject, (shape, shift) in _REPEATS.items():
        for value in repeats.get(subject, ()):
            panel.mark(row + shift, value, Marker(shape, "none", 2, INK, 0.7), f"another {subject}")


def _cells(
    panels: Iterable[tuple[str, Rows]], repeats: Repeats = lambda _finding: {}
) -> Iterator[list[Cell]]:
    for title, rows in panels:
        for name, one in rows:
            yield [title, name, *numbers(one)]
            for subject, values in repeats(one).items():
                blanks, other = [None] * len(NUMBERS[1:]), f"{name}, another {subject}"
                yield from ([title, other, round(value, 6), *blanks] for value in values)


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
    """Each panel has a scale of its own."""
    drawn = []
    for strip in panels:
        ends = (end for _, one in strip.rows for end in (one.low, one.high))
        label = "Percentage points" * (strip.unit == "change of share")
        scale = Scale.around((*ends, *(strip.band or ()), strip.line), strip.unit, label)
        panel = RowPanel([name for name, _ in strip.rows], scale, ruled=True)
        if strip.band:
            panel.band(*strip.band, band)
        if strip.line is not None:
            panel.line(strip.line, line)
        for row, (_, one) in enumerate(strip.rows):
            _draw(panel, row, one)
        drawn.append(panel.finished(strip.title))
    return Drawn.of(drawn, _HEADER, _cells((one.title, one.rows) for one in panels))
