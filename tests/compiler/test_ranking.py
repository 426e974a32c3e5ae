from dataclasses import replace

import pytest

from simkit.compiler.ranking import Ranking, Rivalry, fill_rivalry, rank_seats
from simkit.kernel import fresh
from tests.support import shipped

PAIRS = {4: [(1, 3), (2, 4)]}


def ranked(keys, placings=(), lost=(), **fields):
    """`keys` has each seat's score and tie-breaks, and `lost` lists seats from 1."""
    ranking, rivalry = fresh(Ranking), fresh(Rivalry)
    for standing, (score, *tie_breaks) in zip(ranking.standings, keys, strict=False):
        standing.score, standing.tie_breaks[: len(tie_breaks)] = score, tie_breaks
    for seat, placing in enumerate(placings):
        ranking.standings[seat].placing = placing
    for seat in lost:
        ranking.standings[seat - 1].lost = True
    fill_rivalry(rivalry, replace(shipped("pig").game, **fields), len(keys))
    rank_seats(ranking, rivalry)
    ranks, leads = ranking.ranks[: len(keys)], ranking.leads[: len(keys)]
    return ranks, ranking.winners, ranking.margin, ranking.tie_break, leads


@pytest.mark.parametrize(
    ("keys", "ranks", "margin", "tie_break"),
    [
        ([(5,), (9,), (7,)], [3, 1, 2], 2, False),
        ([(9,), (9,), (7,), (7,)], [1, 1, 3, 3], 0, False),
        ([(4,), (4,), (4,), (-1,)], [1, 1, 1, 4], 0, False),
        ([(9, 1), (9, 2), (8, 5)], [2, 1, 3], 0, True),
        ([(9, 2, 0), (9, 2, 1), (9, 2, 1)], [3, 1, 1], 0, True),
        ([(9, 0), (7, 1), (7, 2)], [1, 3, 2], 2, False),
        ([(-3,), (-8,)], [1, 2], 5, False),
        ([(6,)], [1], 0, False),
    ],
)
def test_ranks_shared_wins_and_margins(keys, ranks, margin, tie_break):
    assert ranked(keys)[:4] == (ranks, ranks.count(1), margin, tie_break)


def test_the_lowest_score_wins_and_the_highest_tie_break():
    assert ranked([(5,), (9,), (2,)], lowest_wins=True) == ([2, 3, 1], 1, 3, False, [-3, -7, 3])
    assert ranked([(5, 1), (5, 2)], lowest_wins=True) == ([2, 1], 1, 0, True, [0, 0])


def test_a_placing_comes_before_the_score_and_is_no_tie_break():
    assert ranked([(9,), (1,), (0,)], [-2, 0, -1]) == ([3, 1, 2], 1, 1, False, [0, 1, -1])
    assert ranked([(4,), (4,)], [1, 0]) == ([1, 2], 1, 0, False, [0, 0])
    assert ranked([(1,), (4,)], [1, 0]) == ([1, 2], 1, 0, False, [0, 0])


def test_a_seat_that_has_lost_is_behind_whatever_else():
    assert ranked([(9,), (1,), (5,)], [7, 0, 0], lost=[1])[:2] == ([3, 2, 1], 1)


def test_where_all_have_lost_no_rank_is_1():
    assert ranked([(9, 1), (9, 0), (1,)], lost=[1, 2, 3])[:4] == ([2, 3, 4], 0, 0, False)
    assert ranked([(9,)], lost=[1]) == ([2], 0, 0, False, [9])


def test_a_team_adds_up_its_scores_and_tie_breaks():
    found = ranked([(9,), (6,), (0,), (5,)], teams=PAIRS)
    assert found == ([2, 1, 2, 1], 1, 2, False, [-2, 2, -2, 2])
    assert ranked([(3, 2), (1, 3), (1, 2), (3, 0)], teams=PAIRS)[:4] == ([1, 2, 1, 2], 1, 0, True)
    assert ranked([(3,), (1,), (1,), (3,)], teams=PAIRS)[:2] == ([1, 1, 1, 1], 2)
    assert ranked([(3,), (1,), (2,)], teams=PAIRS)[0] == [1, 3, 2]


def test_a_team_has_its_best_placing_and_loses_only_with_its_last_member():
    keys = [(0,), (5,), (0,), (5,)]
    assert ranked(keys, [-3, -2, -1, -2], teams=PAIRS)[0] == [1, 2, 1, 2]
    assert ranked(keys, lost=[2], teams=PAIRS)[0] == [2, 1, 2, 1]
    assert ranked(keys, lost=[1, 2, 4], teams=PAIRS)[0] == [1, 2, 1, 2]


def test_a_cooperative_table_is_one_side():
    assert ranked([(1,), (5,)], lost=[2], cooperative=True) == ([1, 1], 1, 0, False, [6, 6])
    assert ranked([(1,), (5,)], lost=[1, 2], cooperative=True)[:2] == ([2, 2], 0)


def test_sums_do_not_wrap():
    most = 2**31 - 1
    assert ranked([(most,), (-most,)] * 2, teams=PAIRS)[:3] == ([1, 2, 1, 2], 1, most)
