"""Named rows over one scale, which is what most figures are.

A study has hundreds of these. They are written as SVG, since Matplotlib takes 25 ms for each.
"""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from .canvas import BAND, EVEN, FONT_SIZE, FONTS, GREY, INK, WIDTH, inches, percent, short
from .document import Panel
from .terminal import harmless

Unit = Literal["share", "change of share", "number", "whole number"]

# In points.
_WIDTH, _WIDEST_BESIDE, _LEFT, _RIGHT, _TOP = 72 * WIDTH, 115, 18, 14, 8
_GAP, _ROW, _LINE, _KEY = 4, 16, 12, 20
_LONGEST = 110
_TICKS: dict[Unit, int] = {"share": 4, "change of share": 5, "number": 4, "whole number": 8}
_SHAPES = {
    "o": "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
    "s": "M-1-1h2v2h-2z",
    "D": "M0-1.4l1.4 1.4-1.4 1.4-1.4-1.4z",
    "^": "M0-1l1 2h-2z",
    "v": "M0 1l1-2h-2z",
    "P": "M-.3-1h.6v.7h.7v.6h-.7v.7h-.6v-.7h-.7v-.6h.7z",
    "x": "M-1-1l2 2m0-2l-2 2",
    "|": "M0-1v2",
}
"""By Matplotlib's names, so that a series has one marker in every figure."""


class Marker(NamedTuple):
    shape: str
    colour: str
    radius: float = 2.5
    edge: str = ""
    edge_width: float = 1


class Scale(NamedTuple):
    low: float
    high: float
    unit: Unit
    label: str = ""

    @classmethod
    def around(
        cls, shown: Iterable[float | None], unit: Unit, label: str = "", from_0: bool = False
    ) -> "Scale":
        """With some room at each end, unless bars start there."""
        finite = [one for one in shown if one is not None and abs(one) < float("inf")]
        ends = [*finite, 0] if from_0 or not finite else finite
        low, high = min(ends), max(ends)
        room = (high - low or abs(high) or 1) / 20
        return cls(low - room * bool(low or not from_0), high + room, unit, label)

    def ticks(self) -> dict[float, str]:
        from matplotlib.ticker import MaxNLocator

        steps = (1, 2, 5, 10) if "number" in self.unit else (1, 2, 2.5, 5, 10)
        locator = MaxNLocator(_TICKS[self.unit], integer=self.unit == "whole number", steps=steps)
        found = locator.tick_values(self.low, self.high)
        return {one: self._text(one) for one in found if self.low <= one <= self.high}

    def _text(self, tick: float) -> str:
        if self.unit == "change of share":
            return f"{100 * tick:+.6g}" if round(tick, 10) else "0"
        return percent(tick) if self.unit == "share" else f"{round(tick, 12):z,.10g}"


class RowPanel:
    """From the top down. Long names stand above their rows, which leaves the width to the scale."""

    def __init__(self, names: Sequence[str], scale: Scale, ruled: bool = False) -> None:
        self._svg, self._scale = Element("svg", xmlns="http://www.w3.org/2000/svg"), scale
        self._legend: dict[str, Marker] = {}
        self._add("rect", width="100%", height="100%", fill="white")
        names = [short(name, _LONGEST) for name in names]
        widest = max(map(_length, names), default=0)
        self._is_beside = widest <= _WIDEST_BESIDE
        self._left = max(widest + 2 * _GAP, _LEFT) if self._is_beside else _LEFT
        above = [] if self._is_beside else [_wrapped(one, _WIDTH - _LEFT - _GAP) for one in names]
        self._pitch = _ROW + _LINE * max(map(len, above), default=0)
        self._bottom = _TOP + self._pitch * len(names) + _GAP
        for at in () if ruled else scale.ticks():
            self._stroke(self._x(at), _TOP, self._x(at), self._bottom, BAND)
        for row in range(len(names)) if ruled or above else ():
            self._stroke(self._left, self._y(row), _WIDTH - _RIGHT, self._y(row), BAND)
        self._names = above or [[name] for name in names]

    def band(self, low: float, high: float, label: str) -> None:
        self._box(low, high, _TOP, self._bottom - _TOP, BAND)
        self._legend[label] = Marker("s", BAND, 4)

    def line(self, at: float, label: str | None = None) -> None:
        self._stroke(self._x(at), _TOP, self._x(at), self._bottom, GREY, 1)
        if label:
            self._legend[label] = Marker("|", GREY, 4)

    def span(self, row: float, low: float, high: float, colour: str) -> None:
        self._stroke(self._x(low), self._y(row), self._x(high), self._y(row), colour, 1.5)

    def bar(self, row: int, start: float, end: float, colour: str, thickness: float) -> None:
        """The thickness is a share of the row's."""
        height = _ROW * thickness
        self._box(min(start, end), max(start, end), self._y(row) - height / 2, height, colour)

    def mark(self, row: float, at: float, marker: Marker, label: str | None = None) -> None:
        self._marker(self._x(at), self._y(row), marker)
        if label:
            self._legend[label] = marker

    def finished(self, title: str = "") -> Panel:
        self._write_names()
        height = self._write_legend(self._write_scale()) + 2 * _GAP
        self._svg.attrib |= {
            "width": f"{_WIDTH:g}pt",
            "height": f"{height:g}pt",
            "viewBox": f"0 0 {_WIDTH:g} {height:g}",
            "style": f"font:{FONT_SIZE}px {','.join(FONTS)},sans-serif;fill:{INK}",
        }
        return Panel(title, harmless(tostring(self._svg, "unicode")).encode())

    def _write_names(self) -> None:
        if self._is_beside:
            self._stroke(self._left, _TOP, self._left, self._bottom, GREY)
        for row, lines in enumerate(self._names):
            for up, line in enumerate(lines[::-1]):
                if self._is_beside:
                    self._write(self._left - _GAP, self._y(row) + 3, line, "end")
                else:
                    self._write(self._left, self._y(row) - 2 * _GAP - up * _LINE, line, "start")

    def _write_scale(self) -> float:
        """Gives the height of its last line."""
        self._stroke(self._left, self._bottom, _WIDTH - _RIGHT, self._bottom, GREY)
        y, taken = self._bottom + _LINE + 2, 0.0
        for at, text in self._scale.ticks().items():
            x, reach = self._x(at), _length(text) / 2
            self._stroke(x, self._bottom, x, self._bottom + 3, GREY)
            if taken <= x - reach and x + reach <= _WIDTH:
                self._write(x, y, text)
                taken = x + reach + _GAP
        for line in _wrapped(self._scale.label, _WIDTH - _RIGHT):
            y += _LINE + 2
            middle = (self._left + _WIDTH - _RIGHT) / 2
            self._write(min(middle, _WIDTH - _GAP - _length(line) / 2), y, line)
        return y

    def _write_legend(self, y: float) -> float:
        lines: list[dict[str, float]] = []
        for label in sorted(self._legend, key=lambda one: one == EVEN):
            width = _KEY + _length(short(label))
            if not lines or sum(lines[-1].values()) + width > _WIDTH:
                lines.append({})
            lines[-1][label] = width
        for line in lines:
            x, y = (_WIDTH - sum(line.values())) / 2, y + _LINE + 2
            for label, width in line.items():
                self._marker(x + _KEY / 3, y - 3, self._legend[label])
                self._write(x + _KEY * 3 / 4, y, short(label), "start")
                x += width
        return y

    def _x(self, at: float) -> float:
        low, high = self._scale[:2]
        along = min(max((at - low) / (high - low), 0), 1)
        return self._left + along * (_WIDTH - _RIGHT - self._left)

    def _y(self, row: float) -> float:
        whole = round(row)
        return _TOP + (whole + 1) * self._pitch + (row - whole - 0.5) * _ROW

    def _box(self, low: float, high: float, y: float, height: float, colour: str) -> None:
        x = self._x(low)
        self._add("rect", x=x, y=y, width=self._x(high) - x, height=height, fill=colour)

    def _stroke(
        self, x1: float, y1: float, x2: float, y2: float, colour: str, width: float = 0.8
    ) -> None:
        self._add("path", d=f"M{x1:.1f} {y1:g}L{x2:.1f} {y2:g}", stroke=colour, stroke_width=width)

    def _marker(self, x: float, y: float, marker: Marker) -> None:
        self._add(
            "path",
            d=_SHAPES[marker.shape],
            transform=f"translate({x:.1f} {y:g})scale({marker.radius:g})",
            fill=marker.colour,
            stroke=marker.edge or marker.colour,
            stroke_width=marker.edge_width / marker.radius,
        )

    def _write(self, x: float, y: float, text: str, anchor: str = "middle") -> None:
        self._add("text", x=x, y=y, text_anchor=anchor).text = text

    def _add(self, tag: str, **attributes: str | float) -> Element:
        texts = {
            name.replace("_", "-"): one if isinstance(one, str) else f"{round(one, 2):g}"
            for name, one in attributes.items()
        }
        return SubElement(self._svg, tag, texts)


def _length(text: str) -> float:
    return 72 * inches(text)


def _wrapped(text: str, room: float) -> list[str]:
    fitting = (textwrap.wrap(text, letters) for letters in range(len(text) or 1, 0, -3))
    return next(one for one in fitting if all(_length(line) <= room for line in one))
