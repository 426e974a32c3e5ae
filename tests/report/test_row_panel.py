"""A row's marks are read back against the scale that is printed under them."""

import math
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from simkit.report.row_panel import Marker, RowPanel, Scale

DOT = Marker("o", "red")


def parts(panel, tag):
    return ElementTree.fromstring(panel.finished().svg).findall(f"{{*}}{tag}")


def read_off(svg):
    """Each dot's value, and the name that is nearest above its middle or level with it."""
    texts = {one.text: one for one in svg.findall("{*}text")}
    ticks = {
        float(one.get("x")): float(text.strip("%").replace(",", ""))
        for text, one in texts.items()
        if re.fullmatch(r"[-+\d.,%]+", text)
    }
    slope, start = np.polyfit([*ticks], [*ticks.values()], 1)
    names = {float(one.get("y")): text for text, one in texts.items() if text[0].isalpha()}
    for dot in svg.findall("{*}path[@fill='red']"):
        x, y = map(float, re.findall(r"[\d.]+", dot.get("transform"))[:2])
        yield names[max(one for one in names if one < y + 5)], start + slope * x


@pytest.mark.parametrize("name", ["seat", "a name that is too long to stand beside its row"])
@pytest.mark.parametrize(
    ("unit", "values", "printed"),
    [
        ("share", [0.21, 0.43], [21, 43]),
        ("change of share", [-0.031, 0.012], [-3.1, 1.2]),
        ("number", [-1500, 42_000], [-1500, 42_000]),
        ("number", [0.002, 0.0034], [0.002, 0.0034]),
    ],
)
def test_a_dot_stands_on_its_row_and_over_its_value(name, unit, values, printed):
    panel = RowPanel([f"{name} A", f"{name} B"], Scale.around(values, unit))
    for row, value in enumerate(values):
        panel.mark(row, value, DOT)
    found = dict(read_off(ElementTree.fromstring(panel.finished().svg)))
    wanted = dict(zip((f"{name} A", f"{name} B"), printed, strict=True))
    assert found == pytest.approx(wanted, abs=(printed[1] - printed[0]) / 500)


def test_a_band_with_no_end_stops_at_the_edge():
    panel = RowPanel(["seat 1"], Scale.around([3, 3, math.inf, None], "number"))
    panel.band(3, math.inf, "goal")
    band = parts(panel, "rect")[1]
    assert 140 < float(band.get("x")) < float(band.get("x")) + float(band.get("width")) < 281


def test_a_name_stays_text():
    name = "<b>Ur</b> & Kish"
    assert name in [one.text for one in parts(RowPanel([name], Scale(0, 1, "share")), "text")]
