import pytest

from simkit.compiler.ranking import Ranking, rank_seats
from simkit.kernel import fresh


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
    ranking = fresh(Ranking)
    for standing, (score, *tie_breaks) in zip(ranking.standings, keys, strict=False):
        standing.score, standing.tie_breaks[: len(tie_breaks)] = score, tie_breaks
    rank_seats(ranking, len(keys))
    assert ranking.ranks[: len(keys)] == ranks
    assert (ranking.winners, ranking.margin, ranking.tie_break) == (
        ranks.count(1),
        margin,
        tie_break,
    )
