"""The long simulations still run. tests/analysis proves their estimators on many cheap tallies."""

import numpy as np
import pytest

from simkit.analysis.findings import Precision
from simkit.schema.findings import Finding
from simkit.studies.rounds import FIRST_GAMES, next_size
from tests import proofs
from tests.analysis.synthetic import share_of
from tests.gate_proofs import the_gate
from tests.proofs import repeated, right_size


def means(proof, repeats):
    return [mean for mean, _ in repeated(proof, repeats).values()]


@pytest.mark.parametrize(
    ("share", "wanted", "most"), [(0.53, 0.05, 0.97), (0.25, 0.005, 0.97), (0.002, 0.001, 0.98)]
)
def test_until_stops_near_the_right_size_and_still_covers(share, wanted, most):
    random, sizes, covered = np.random.default_rng(0), [], []
    for _ in range(1000):
        games, wins, further = 0, 0, FIRST_GAMES
        while further:
            games, wins = games + further, wins + random.binomial(further, share)
            low, high = share_of(wins, games).interval()
            found = Precision("", wanted, [Finding("", "", {}, wins / games, low, high, games)])
            further = 0 if found.is_reached else next_size(games, found.shortfall) - games
        sizes.append(games)
        covered.append(low <= share <= high)
    assert np.mean(sizes) <= 1.1 * right_size(share, wanted)
    assert 0.93 <= np.mean(covered) <= most


def test_a_whole_run_stops_near_the_right_size():
    _, of_a_share, _, of_a_mean = means(proofs.stopping_early, 2)
    assert 0.9 < of_a_share <= 1.25 and 0.8 < of_a_mean <= 1.25


def test_a_game_is_not_found_to_differ_from_itself():
    assert means(proofs.a_game_against_itself, 2) == [0]


def test_planted_cards_and_handicaps_are_found():
    assert means(proofs.planted_cards, 2) == [1, 0, 1]
    assert means(proofs.planted_handicap, 1) == [1]


def test_the_gate_passes_an_unchanged_game_and_catches_a_shift():
    assert means(the_gate, 2) == [1, 0, 1]
