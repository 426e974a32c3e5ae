"""The intervals, against exact values and by simulation."""

import numpy as np
import pytest
from scipy import stats

from simkit.analysis.estimate import Estimate, Kind, Reach, Sums
from tests.analysis.synthetic import covers, grouped, rate

REPEATS = 2000


def estimate(kind, y, x=None, unit=1):
    x = np.ones_like(y) if x is None else x
    y, x = y[x > 0], x[x > 0]
    totals = (len(y), x.sum(), x @ x, y.sum(), x @ y, y @ y)
    return Estimate(Sums(*map(int, totals)), kind, unit)


def coverage(draw, exact):
    return rate(lambda random: covers(draw(random), exact), REPEATS)


def test_a_mean_has_students_interval():
    scores = np.array([3, -4, 10, 7, 7, 1])
    exact = stats.ttest_1samp(scores, 0).confidence_interval()
    assert estimate(Kind.MEAN, scores).interval() == pytest.approx(tuple(exact))


@pytest.mark.parametrize("hits", [0, 3, 500, 1000])
def test_a_plain_share_has_nearly_the_exact_binomial_interval(hits):
    exact = stats.binomtest(hits, 1000).proportion_ci()
    found = estimate(Kind.SHARE, (np.arange(1000) < hits).astype(int)).interval()
    assert found == pytest.approx(tuple(exact), rel=0.01)


def test_what_never_happened_is_not_declared_impossible():
    assert estimate(Kind.COUNT, np.zeros(100, int)).interval() == pytest.approx(
        (0, 0.0369), abs=1e-4
    )


def seatings_that_agree(random):
    """Six seatings of a deal whose luck is shared, so they are far from six samples."""
    return estimate(Kind.SHARE, random.binomial(6, random.beta(0.3, 0.9, 300)), np.full(300, 6))


def uneven_slices(random):
    rows = random.poisson(1.5, 400)
    return estimate(Kind.MEAN, rows * random.integers(0, 21, 400), rows)


@pytest.mark.parametrize(
    ("draw", "exact", "most"),
    [
        (lambda random: estimate(Kind.SHARE, random.binomial(1, 0.25, 1000)), 0.25, 0.975),
        (seatings_that_agree, 0.25, 0.975),
        (uneven_slices, 10, 0.975),
        (lambda random: estimate(Kind.COUNT, random.geometric(0.1, 500)), 10, 0.975),
        (lambda random: estimate(Kind.COUNT, random.poisson(0.01, 200)), 0.01, 1),
        (lambda random: estimate(Kind.SHARE, random.binomial(1, 0.01, 200)), 0.01, 1),
        (lambda random: estimate(Kind.SHARE, random.binomial(1, 0.3, 5)), 0.3, 1),
    ],
)
def test_intervals_cover_the_truth(draw, exact, most):
    assert 0.935 <= coverage(draw, exact) <= most


@pytest.mark.parametrize(
    ("kind", "usual", "jump"), [(Kind.MEAN, 0, 1), (Kind.MEAN, 5, -1), (Kind.COUNT, 12, -1)]
)
@pytest.mark.parametrize("events", [0.3, 1.5, 4, 12])
def test_a_mean_that_rarely_moves_is_covered(kind, usual, jump, events):
    def is_covered(random):
        values = usual + jump * random.binomial(1, events / 400, 400)
        return covers(estimate(kind, values), usual + jump * events / 400)

    assert rate(is_covered, 500) >= 0.94


@pytest.mark.parametrize(("luck", "most"), [(0, 0.99), (3, 0.975), (30, 0.97)])
def test_the_luck_of_training_is_in_the_interval(luck, most):
    def is_covered(random):
        values = random.normal(0, 40, 640) + np.tile(random.normal(0, luck, 8), 80)
        return covers(grouped(np.rint(values), trainings=8), 0)

    assert 0.935 <= rate(is_covered, REPEATS) <= most


def test_an_interval_stays_inside_what_is_possible():
    assert grouped([1, 4], reach=Reach(1, 4)).interval() == (1, 4)
    assert grouped([0, 1, 1, 1], Kind.SHARE, trainings=2).interval() == (0, 1)
