import numpy as np
import pytest

from simkit.analysis.contrast import Contrast
from simkit.analysis.estimate import GROUPS, Estimate, Kind, Sums

REPEATS = 1000


def estimate(values):
    values = np.asarray(values, np.int64)
    count, total, places = len(values), int(values.sum()), np.arange(len(values)) % GROUPS
    groups = np.array([np.bincount(places, one, GROUPS) for one in (values, np.ones(count))])
    sums = Sums(count, count, count, total, total, int(values @ values))
    return Estimate(sums, Kind.MEAN, groups=groups)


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
    random, covered = np.random.default_rng(0), 0
    for _ in range(REPEATS):
        first, second = draw(random)
        low, high = Contrast.of([(1, estimate(first)), (-1, estimate(second))]).interval()
        covered += low <= exact <= high
    assert 0.93 <= covered / REPEATS <= most


def test_shared_luck_cancels():
    first, second = shared_deals(np.random.default_rng(0))
    found = Contrast.of([(1, estimate(first)), (-1, estimate(second))])
    assert found.variance == pytest.approx(2 * 40**2 / 800, rel=0.5)


def test_one_deal_gives_no_difference():
    assert Contrast.of([(1, estimate([3])), (-1, estimate([1, 2]))]) is None
