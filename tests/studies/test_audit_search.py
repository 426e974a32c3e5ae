"""What a search for a fix tries next, where the right answer is known by construction."""

import numpy as np

from simkit.schema.changes import Change
from simkit.studies.audit.levers import Lever
from simkit.studies.audit.trials import Search, Trial

SEATS, NEEDED = "abcd", np.array([0, 1, 3, 3])
LEVERS = [Lever(key, 0, {n: Change(key, n) for n in range(1, 9)}) for key in SEATS]


def trial(coins, luck=0.0, error=0.2):
    """Each coin beyond what a seat needs is worth two limits, and costs its rivals as much."""
    beyond = np.array(coins) - NEEDED
    misses = dict(zip(SEATS, 2 * (beyond - beyond.mean()) + luck, strict=True))
    settings = {key: one for key, one in zip(SEATS, coins, strict=True) if one}
    return Trial(str(coins), settings, sum(coins) / 8, misses, error, True, True)


def test_unlucky_trials_do_not_keep_it_from_the_even_split():
    luck = np.random.default_rng(0).normal
    ends = [trial(coins) for coins in (8 * np.eye(4, dtype=int)).tolist()]
    alone = (n * np.eye(4, dtype=int)[seat] for seat in range(4) for n in (1, 2, 3))
    unsure = [trial(coins.tolist(), luck(0, 1.5, 4), 1.5) for coins in alone]
    together = [trial([0, 0, 2, 3]), trial([0, 2, 2, 2])]
    search = Search(LEVERS, [trial([0, 0, 0, 0]), *ends, *unsure, *together], 0.6)
    assert {"b": 1, "c": 3, "d": 3} in search.next_settings()
