import numpy as np
import pytest

from simkit.analysis.contrast import Contrast
from simkit.analysis.estimate import Kind
from tests.analysis.synthetic import covers, grouped, rate

REPEATS = 1000


def difference(first, second, **fields):
    return Contrast.of([(1, grouped(first, **fields)), (-1, grouped(second, **fields))])


def shared_deals(random):
    luck = random.normal(0, 100, 800)
    return [np.rint(luck + random.normal(mean, 40, 800)) for mean in (5, 0)]


def other_deals(random):
    return random.binomial(1, 0.3, 700), random.binomial(1, 0.25, 2000)


def one_run_longer(random):
    luck = random.normal(0, 100, 3000)
    return np.rint(luck[:300] + 5), np.rint(luck)


def rarely_different(random):
    scores = random.integers(0, 60, 400)
    return scores + 30 * (random.random(400) < 0.004), scores


def rare_events(random):
    return random.binomial(1, 0.004, 500), random.binomial(1, 0.001, 500)


@pytest.mark.parametrize(
    ("draw", "exact", "most"),
    [
        (shared_deals, 5, 0.98),
        (other_deals, 0.05, 0.98),
        (one_run_longer, 5, 0.98),
        (rarely_different, 0.12, 1),
        (rare_events, 0.003, 1),
        (lambda random: random.integers(0, 50, (2, 6)), 0, 1),
    ],
)
def test_differences_are_covered(draw, exact, most):
    found = rate(lambda random: covers(difference(*draw(random)), exact), REPEATS)
    assert 0.935 <= found <= most


@pytest.mark.parametrize("luck", [0, 3, 30])
def test_the_luck_of_training_is_in_a_difference(luck):
    def is_covered(random):
        trained = (np.tile(random.normal(0, luck, 8), 100) for _ in range(2))
        sides = map(np.add, shared_deals(random), trained)
        return covers(difference(*map(np.rint, sides), trainings=8), 5)

    assert 0.935 <= rate(is_covered, REPEATS) <= 0.985


def test_a_difference_of_shares_is_inside_what_is_possible():
    assert difference([1, 1, 1], [0, 1, 0], kind=Kind.SHARE).interval() == (-1, 1)
    assert Contrast.of([(1, grouped([1, 0, 1], Kind.SHARE))], -0.25).interval() == (-0.25, 0.75)


def test_shared_luck_cancels():
    found = difference(*shared_deals(np.random.default_rng(0)))
    assert found.variance == pytest.approx(2 * 40**2 / 800, rel=0.5)


def test_one_deal_gives_no_difference():
    assert difference([3], [1, 2]) is None
