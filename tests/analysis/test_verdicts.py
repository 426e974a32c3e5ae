"""How often verdicts are wrong, and whether the games that they ask for settle them."""

import math
from dataclasses import replace

import pytest

from simkit.analysis.contrast import Contrast
from simkit.analysis.verdicts import Band, Case, judge, judge_all
from tests.analysis.synthetic import grouped, rate, share_of

EVEN = Band.around(0.25, 0.02)


def seat(wins, games, together=None):
    return Case(share_of(wins, games), EVEN, games, together)


def verdicts(cases):
    return [one.verdict for one in judge_all(cases)]


@pytest.mark.parametrize(
    ("wins", "verdict"), [(2500, "within"), (2690, "unclear"), (2900, "beyond"), (2100, "beyond")]
)
def test_verdicts(wins, verdict):
    judged = judge(seat(wins, 10_000), 4)
    assert judged.verdict == verdict
    assert (judged.games_needed is None) == (verdict != "unclear")


@pytest.mark.parametrize(
    "shares", [(0.27, 0.27, 0.23, 0.23), (0.27, 0.245, 0.245, 0.24), (0.25, 0.26, 0.26, 0.23)]
)
def test_seats_right_on_the_tolerance_are_rarely_given_any_verdict(shares):
    def is_wrong(random):
        found = verdicts([seat(wins, 40_000) for wins in random.multinomial(40_000, shares)])
        edges = (place for place, share in enumerate(shares) if share in (0.23, 0.27))
        return any(found[place] != "unclear" for place in edges)

    assert 0.015 < rate(is_wrong, 1500) < 0.06


def test_all_are_within_as_soon_as_each_plain_interval_is():
    # Each is 25% give or take 1.9 points, or 2.4 if it is widened for four.
    assert verdicts([seat(500, 2000)] * 4) == ["within"] * 4
    assert verdicts([seat(500, 2000)] * 3 + [seat(520, 2000)]) == ["unclear"] * 4


def test_one_count_of_players_can_be_even_while_another_is_not():
    even, uneven = [seat(625, 2500, "a")] * 4, [seat(900, 2500, "b")] * 4
    assert verdicts(even + uneven) == ["within"] * 4 + ["beyond"] * 4


def test_many_differences_of_nothing_rarely_raise_any_alarm():
    def is_alarm(random):
        sides = random.integers(0, 50, (5, 2, 200))
        contrasts = (Contrast.of([(1, grouped(a)), (-1, grouped(b))]) for a, b in sides)
        return "beyond" in verdicts([Case(one, Band.around(0, 1e-9), 200) for one in contrasts])

    assert 0.02 < rate(is_alarm, 600) < 0.065


@pytest.mark.parametrize("games", [20, 2000, 30_000])
@pytest.mark.parametrize("truth", [(0.25, 0.25), (0.275, 0.275), (0.2, 0.3)])
def test_the_games_needed_settle_it_nine_times_in_ten(games, truth):
    def is_settled(random):
        share = random.uniform(*truth)
        wins = random.binomial(games, share)
        if needed := judge(seat(wins, games), 4).games_needed:
            later = seat(wins + random.binomial(needed, share), games + needed)
            return judge(later, 4).verdict != "unclear"
        return None

    if (games, truth) != (30_000, (0.25, 0.25)):  # That is settled already.
        assert rate(is_settled, 600) >= 0.89


@pytest.mark.parametrize(("wins", "games"), [(1, 3), (270_000, 1_000_000)])
def test_no_figure_is_given_where_none_could_be_right(wins, games):
    judged = judge(seat(wins, games))
    assert (judged.verdict, judged.games_needed) == ("unclear", None)


@pytest.mark.parametrize(
    ("doubt", "expected"),
    [
        ("mostly capped", ["unclear", "unclear"]),
        ("capped", ["unclear", "beyond"]),
        ("skill", ["unclear", "beyond"]),
    ],
)
def test_a_doubt_holds_back_the_verdicts_that_it_could_make_wrong(doubt, expected):
    each = (replace(share_of(wins, 10**5), doubt=doubt) for wins in (25_000, 40_000))
    assert verdicts([Case(one, EVEN, 10**5) for one in each]) == expected


@pytest.mark.parametrize(
    ("least", "most", "verdict"),
    [(5, math.inf, "within"), (-math.inf, 5, "beyond"), (-1e12, 1e9, "within")],
)
def test_an_open_range_has_no_end_however_large_the_value(least, most, verdict):
    estimate = grouped([10**8, 10**8 + 5] * 50)
    assert judge(Case(estimate, Band.between(least, most), 100)).verdict == verdict
