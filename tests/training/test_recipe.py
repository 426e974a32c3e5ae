import pytest

from simkit.schema.networks import Style
from simkit.training.recipe import BLUFFING, BY_POLICY, going_on


@pytest.mark.parametrize(("mixing", "first", "share"), [(0, BY_POLICY, 0.1), (1, BLUFFING, 1)])
def test_a_policy_that_goes_on_ends_by_exploring_less_unless_it_bluffs(mixing, first, share):
    recipe = going_on(Style(width=1, gap=4.5, trust=50, mixing=mixing, finish=0))
    for name in ("entropy", "barrier", "leaning"):
        assert getattr(recipe, name)[1] == pytest.approx(share * getattr(first, name)[1])
