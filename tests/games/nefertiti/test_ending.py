import pytest

from simkit.kernel import NOBODY
from tests.games.nefertiti.table import (
    AKHET_ATON,
    GIZEH,
    LOUQSOR,
    A,
    B,
    C,
    D,
    after_akhenaton,
    known_table,
)


@pytest.mark.rules("NF-49", "NF-50", "G-10", "G-9")
def test_akhenaton_stops_the_refill():
    table = after_akhenaton()
    assert table.open_markets() == [GIZEH, AKHET_ATON]
    assert table.gifts(LOUQSOR) == ["harp", "harp", None, None]
    assert (table.market(LOUQSOR).has_seal, table.table.seal_supply) == (False, 9)
    assert table.mover == D


@pytest.mark.rules("NF-50", "NF-51", "NF-52", "G-10")
def test_the_last_two_markets_are_played_out():
    table = after_akhenaton()
    table.place(GIZEH, (B, 1), (C, 3), (D, 2))
    table.play("pay 3 for the left chair and the middle harp", "take", "take", resolve_chance=False)
    assert (table.open_markets(), table.mover) == ([AKHET_ATON], A)
    table.place(AKHET_ATON, (A, 0), (B, 1), (C, 2), (D, 3))
    table.settle()
    assert (table.open_markets(), table.mover) == ([], NOBODY)
    assert table.cards(C) == {"chair": 1, "harp": 1} and table.cards(D) == {"statuette": 1}


def holding(*collections, purses=(0, 0, 0, 0), changes=None):
    table = known_table(changes=changes)
    table.set_purses(*purses)
    table.stock(1, "harp")  # All the gold work is now in the pile.
    for seat, cards in enumerate(collections):
        table.give(seat, *cards.split())
    return table


@pytest.mark.rules("NF-X1", "NF-X2", "NF-54", "G-10")
@pytest.mark.parametrize(
    ("collections", "scores"),
    [
        (["gold gold"], [28, 0, 0, 0]),
        (["gold gold", "gold", "gold"], [14, 7, 7, 0]),
        (["gold gold", "gold", "gold", "gold"], [14, 7, 7, 7]),
    ],
)
def test_gold_work(collections, scores):
    assert holding(*collections).scores() == scores


@pytest.mark.rules("NF-53", "G-16")
def test_each_type_scores_by_its_own_holders():
    changes = {
        "gifts.harp": {"one_holder": 9, "two_holders": 6, "more_holders": 4},
        "gifts.senet": {"one_holder": 7, "two_holders": 5, "more_holders": 3},
    }
    table = holding("harp harp double_senet", "harp senet", "senet gold", changes=changes)
    assert table.scores() == [2 * 6 + 2 * 3, 6 + 3, 3 + 14, 0]


@pytest.mark.rules("NF-X9", "NF-55", "NF-56")
def test_deben_and_seals():
    table = holding(purses=[8, 9, 1, 0])
    table.give_seals(A, 2)
    assert table.scores() == [10, 4, 0, 0]


@pytest.mark.rules("NF-57")
def test_prestige_from_play_is_added_and_the_highest_total_wins():
    table = holding("gold", purses=[0, 4, 20, 0])
    table.player(B).score = 13
    assert (table.scores(), table.ranks()) == ([14, 15, 10, 0], [2, 1, 3, 4])


@pytest.mark.rules("NF-61", "G-13")
@pytest.mark.parametrize(
    ("purses", "ranks"), [([8, 9, 0, 1], [2, 1, 4, 3]), ([9, 9, 0, 0], [1, 1, 3, 3])]
)
def test_deben_break_ties(purses, ranks):
    table = holding(purses=purses)
    assert (table.scores(), table.ranks()) == ([4, 4, 0, 0], ranks)
