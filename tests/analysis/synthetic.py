"""Estimates from made-up deals, which are cheap enough to repeat thousands of times."""

import numpy as np

from simkit.analysis.estimate import GROUPS, Estimate, Kind, Sums


def share_of(wins, games):
    wins = int(wins)
    return Estimate(Sums(games, games, games, wins, wins, wins), Kind.SHARE)


def grouped(values, kind=Kind.MEAN, **fields):
    """From a whole number for each deal."""
    values = np.asarray(values, np.int64)
    count, total, places = len(values), int(values.sum()), np.arange(len(values)) % GROUPS
    groups = np.array([np.bincount(places, one, GROUPS) for one in (values, np.ones(count))])
    sums = Sums(count, count, count, total, total, int(values @ values))
    return Estimate(sums, kind, groups=groups, **fields)


def rate(happens, repeats):
    """How often it happens, of the repeats in which it is not None."""
    random = np.random.default_rng(0)
    seen = [one for one in (happens(random) for _ in range(repeats)) if one is not None]
    assert len(seen) > repeats / 10
    return sum(seen) / len(seen)


def covers(estimate, exact):
    low, high = estimate.interval()
    return low <= exact <= high
