"""Quick forms of the simulations. Each bound leaves room for binomial noise at its repeats."""

from tests import proofs
from tests.gate_proofs import the_gate
from tests.proofs import repeated


def test_intervals_cover_pigs_exact_values():
    # A sound interval covers fewer than 15 of 20 less than once in a thousand.
    for proof in (proofs.levels_and_differences, proofs.rotated_bots, proofs.stopping_early):
        assert min(repeated(proof, 20).values()) >= 15 / 20


def test_a_game_is_rarely_found_to_differ_from_itself():
    assert max(repeated(proofs.a_game_against_itself, 6).values()) <= 2 / 6


def test_planted_cards_and_handicaps_are_found():
    assert list(repeated(proofs.planted_cards, 2).values()) == [1, 0, 1]
    assert list(repeated(proofs.planted_handicap, 1).values()) == [1]


def test_the_gate_passes_an_unchanged_game_and_catches_a_shift():
    passes, false_alarms, caught = repeated(the_gate, 5).values()
    assert passes >= 3 / 5 and false_alarms == 0 and caught >= 4 / 5
