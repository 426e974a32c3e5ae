"""The intervals and verdicts, against exact values and by simulation."""

import numpy as np
import pytest
from scipy import stats

from simkit.analysis.estimate import Estimate, Kind, Sums
from simkit.analysis.verdicts import judge

REPEATS = 2000


def estimate(kind, y, x=None, unit=1):
    x = np.ones_like(y) if x is None else x
    y, x = y[x > 0], x[x > 0]
    totals = (len(y), x.sum(), x @ x, y.sum(), x @ y, y @ y)
    return Estimate(Sums(*map(int, totals)), kind, unit)


def coverage(draw, exact):
    random = np.random.default_rng(0)
    intervals = (draw(random).interval() for _ in range(REPEATS))
    return sum(low <= exact <= high for low, high in intervals) / REPEATS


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


def share_of(wins, games):
    return Estimate(Sums(games, games, games, wins, wins, wins), Kind.SHARE)


@pytest.mark.parametrize(
    ("wins", "verdict"), [(2500, "within"), (2690, "unclear"), (2900, "beyond"), (2100, "beyond")]
)
def test_verdicts(wins, verdict):
    judged = judge(share_of(wins, 10_000), 0.25, 0.02, 4, 10_000)
    assert judged.verdict == verdict
    assert (judged.games_needed is None) == (verdict != "unclear")


@pytest.mark.parametrize("share", [0.26, 0.24, 0.285, 0.22])
def test_the_games_needed_are_enough_and_not_far_too_many(share):
    def verdict(games):
        return judge(share_of(round(share * games), games), 0.25, 0.02, 4, games)

    total = 1000 + verdict(1000).games_needed
    assert verdict(round(1.08 * total)).verdict != "unclear"
    assert verdict(round(0.8 * total)).verdict == "unclear"


def test_a_family_right_on_the_tolerance_is_rarely_given_any_verdict():
    random = np.random.default_rng(0)
    wrong = sum(
        any(
            judge(share_of(int(wins), 20_000), 0.25, 0.02, 4, 20_000).verdict != "unclear"
            for wins in random.multinomial(20_000, [0.27, 0.27, 0.23, 0.23])
        )
        for _ in range(REPEATS)
    )
    assert 0.02 < wrong / REPEATS < 0.065
