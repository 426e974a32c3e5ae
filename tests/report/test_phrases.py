import pytest

from simkit.report import phrases
from simkit.schema.findings import Finding


@pytest.mark.parametrize(
    ("figures", "said"),
    [
        ((2.963, 2.957, 2.969), "2.96 (2.96 to 2.97)"),
        ((0.98462, 0.98441, 0.98483), "0.985 (0.984 to 0.985)"),
        ((0.000125, 0.0000127, 0.00048), "0.0001 (0.0000 to 0.0005)"),
        ((2e-9, 1e-9, 3e-9), "2e-09 (1e-09 to 3e-09)"),
    ],
)
def test_a_number_has_the_places_that_show_it(figures, said):
    assert phrases.number(Finding("built", "base", {}, *figures, 100)) == said
