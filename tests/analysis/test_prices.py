"""Whether a table prices its items by a formula."""

import pytest

from simkit.analysis.prices import CostCurve
from simkit.schema.values import Value

COSTS = [1, 2, 3, 4, 6]


def curve(**columns):
    cells = {
        f"cards.{item}.{column}": cell
        for column, own in {"name": "ABCDE", "cost": COSTS, **columns}.items()
        for item, cell in zip("abcde", own, strict=True)
    }
    return CostCurve.of("cards", {key: Value(key, one, "", "stated") for key, one in cells.items()})


def test_one_card_is_seen_to_stray_from_two_points_a_coin_and_one_more():
    found = curve(copies=[4] * 5, points=[3, 5, 13, 9, 13])
    assert (found.column, found.is_all) == ("points", True)
    assert [found.shortfall(f"cards.{one}") for one in "abcde"] == [0, 0, 3, 0, 0]
    assert found.number_for(3) == 7


def test_cards_that_differ_in_another_way_may_differ_in_strength():
    assert not curve(points=COSTS, suit=["red", "red", "red", "red", "blue"]).is_all


@pytest.mark.parametrize("points", [[1, 5, 2, 9, 4], [3] * 5, [1, 2, 3, 9, 1], [6, 5, 4, 3, 1]])
def test_there_is_no_formula(points):
    assert curve(points=points) is None
