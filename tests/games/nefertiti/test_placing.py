from collections import Counter

import pytest
from scipy.stats import chisquare

from simkit.kernel import STALLED, roll_die
from tests.games.nefertiti.table import (
    ABOU_SIMBEL,
    AKHET_ATON,
    GIZEH,
    LOUQSOR,
    A,
    B,
    C,
    D,
    Table,
    auction,
    code,
    known_table,
)


@pytest.mark.rules("NF-14", "NF-25")
@pytest.mark.parametrize(("players", "movers"), [(4, [B, C, D, A, B]), (3, [B, C, A, B, C])])
def test_turns_go_clockwise(players, movers):
    table = known_table(players)
    bids = [(3, GIZEH), (7, GIZEH), (3, ABOU_SIMBEL), (5, ABOU_SIMBEL), (3, AKHET_ATON)]
    for (bid, market), mover in zip(bids, movers, strict=True):
        table.bid(bid, market)
        assert table.mover == mover


@pytest.mark.rules("NF-19", "D-5", "G-2")
def test_a_servant_goes_on_any_vacant_square_of_an_open_market():
    table = known_table()
    table.market(GIZEH).reserve = 0
    before = table.offers()
    assert len(before) == len(table.offers("bid")) == 8 + 9 + 10
    assert not table.offers("Louqsor")
    table.play("bid 7 in Gizeh")
    assert (table.player(A).servants, table.player(A).deben) == (3, 8)
    assert table.offers() == before - {"bid 7 in Gizeh"}
    table.turn_of(A)
    assert table.offers() == before - {"bid 7 in Gizeh"}


@pytest.mark.rules("NF-20", "G-3")
def test_a_player_may_bid_twice_in_a_market_and_beyond_their_purse():
    table = known_table()
    table.set_purses(0)
    table.place(AKHET_ATON, (A, 9), (A, 10))
    assert "Seat 1 bids 10. Seat 1 bids 9." in str(table)


@pytest.mark.rules("NF-X4", "NF-21", "NF-22", "NF-23")
@pytest.mark.parametrize(
    ("earlier", "bid", "reserve", "gain"),
    [
        ([], 1, 3, 2),
        ([], 7, 3, 1),
        ([(B, 4)], 1, 3, 1),
        ([(B, 4)], 7, 3, 0),
        ([], 1, 1, 1),
        ([], 1, 0, 0),
    ],
)
def test_placement_bonuses(earlier, bid, reserve, gain):
    table = known_table()
    table.place(GIZEH, *earlier)
    table.market(GIZEH).reserve = reserve
    table.place(GIZEH, (A, bid))
    assert (table.player(A).deben, table.market(GIZEH).reserve) == (8 + gain, reserve - gain)


@pytest.mark.rules("G-11")
def test_the_first_servant_is_paid_again_after_a_reopening():
    table = auction((A, 7), (B, 6))
    table.settle()
    table.place(AKHET_ATON, (A, 1), (B, 3), (C, 5), (D, 6))
    table.settle()
    deben = table.player(D).deben
    table.place(ABOU_SIMBEL, (D, 7))
    assert table.player(D).deben == deben + 1


@pytest.mark.rules("NF-24", "G-2", "D-6", "NF-48")
def test_an_empty_hand_closes_a_market_that_holds_its_servant():
    table = known_table()
    table.place(GIZEH, (A, 3), (A, 7), (C, 9))
    table.place(AKHET_ATON, (A, 3), (A, 5))
    table.place(ABOU_SIMBEL, (B, 3))
    table.give_seals(A, 1)
    table.turn_of(A)
    table.play("recruit the Vizier")
    assert table.offers() == {"close Gizeh", "close Akhet-Aton"}
    table.play("close Gizeh")
    assert table.is_closing(GIZEH) and table.mover == C
    table.settle()
    assert (table.mover, table.player(A).servants) == (B, 2)
    assert table.ledger.players[A].closings_forced == 1


@pytest.mark.rules("NF-X3", "NF-26", "NF-27")
@pytest.mark.parametrize(("bid", "closes"), [(3, False), (4, True), (5, True)])
def test_a_total_of_seventeen_closes_its_stall(bid, closes):
    table = known_table()
    table.place(ABOU_SIMBEL, (A, 7), (B, 6), (C, bid))
    assert table.is_closing(ABOU_SIMBEL) == closes
    assert table.mover == (A if closes else D)


@pytest.mark.rules("NF-26", "G-3")
def test_the_closing_servants_bonus_helps_to_pay_the_top_bid():
    table = auction((A, 7), (A, 2), purses=[6], reserve=1)
    table.play("pay 7 for the upper")
    assert table.player(A).deben == 0


# Gizeh left    1 3 2 5 4 7 6 9      Louqsor left        10
#                                                      3    6
# Abou Simbel   2 7 4                               8    5    1
# right         9 1 6                                  2    7
#               5 3 11                                    4
@pytest.mark.rules("G-20")
@pytest.mark.parametrize(
    ("market", "side", "seats", "bids", "closes"),
    [
        (GIZEH, "l", "ABC", [5, 7, 4], True),
        (GIZEH, "l", "ABC", [7, 6, 9], True),
        (GIZEH, "l", "ABCD", [3, 2, 4, 7], False),
        (GIZEH, "l", "ABC", [6, 9, 1], False),
        (GIZEH, "r", "ABD", [1, 2, 3], True),
        (GIZEH, "r", "ABA", [1, 2, 3], False),
        (GIZEH, "r", "ABAB", [1, 2, 3, 5], True),
        (ABOU_SIMBEL, "r", "ABCD", [2, 7, 4, 6], True),
        (ABOU_SIMBEL, "r", "ABCD", [7, 9, 6, 1], True),
        (ABOU_SIMBEL, "r", "ABCDA", [2, 4, 5, 11, 1], False),
        (ABOU_SIMBEL, "r", "ABCD", [7, 4, 9, 5], False),
        (AKHET_ATON, "r", "AAAA", [0, 1, 2, 3], True),
        (AKHET_ATON, "r", "ABC", [7, 9, 10], False),
        (LOUQSOR, "l", "ABC", [3, 7, 5], True),
        (LOUQSOR, "l", "ABC", [1, 7, 4], True),
        (LOUQSOR, "l", "ABCD", [10, 3, 5, 6], False),
        (LOUQSOR, "l", "ABCDA", [8, 5, 1, 10, 4], False),
        (LOUQSOR, "r", "ABC", [1, 7, 9], True),
        (LOUQSOR, "r", "ABCD", [1, 2, 4, 7], False),
        (LOUQSOR, "r", "ABCDA", [1, 2, 4, 6, 8], True),
    ],
)
def test_closing_conditions(market, side, seats, bids, closes):
    closed = "gizeh" if market == LOUQSOR else "louqsor"
    table = Table(changes={"traits.layout": side * 4, "traits.first_closed": closed})
    table.set_purses(12, 12, 12, 12)
    for seat, bid in zip(seats, bids, strict=True):
        assert not table.is_closing(market)
        table.place(market, ("ABCD".index(seat), bid))
    assert table.is_closing(market) == closes


@pytest.mark.rules("G-20")
def test_consecutive_squares_lie_in_one_row():
    table = known_table(
        changes={"stalls.abou_simbel_left": {"condition": "consecutive", "target": 3}}
    )
    table.place(ABOU_SIMBEL, (A, 1), (B, 4), (C, 7), (D, 5))
    assert not table.is_closing(ABOU_SIMBEL)
    table.place(ABOU_SIMBEL, (A, 6))
    assert table.is_closing(ABOU_SIMBEL)


@pytest.mark.rules("G-20")
def test_two_dice_close_their_stall_on_any_occupied_bid():
    table, rolls = Table(changes={"traits.layout": "llll"}), Counter()
    for seed in range(150):
        table.deal_again(seed)
        for seat, bid, occupied in ((A, 4, {4}), (B, 8, {4, 8})):
            table.turn_of(seat)
            dice = type(table.state).from_buffer_copy(table.state)
            table.bid(bid, AKHET_ATON)
            total = sum(roll_die(dice, code("rules.components").Luck.DICE, 6) for _ in range(2))
            rolls[total] += 1
            assert table.is_closing(AKHET_ATON) == (total in occupied)
            if table.is_closing(AKHET_ATON):
                break
    ways = Counter(first + second for first in range(1, 7) for second in range(1, 7))
    assert set(rolls) == set(ways)
    expected = [rolls.total() * ways[roll] / 36 for roll in rolls]
    assert chisquare(list(rolls.values()), expected).pvalue > 0.001


@pytest.mark.rules("G-12")
def test_a_full_stall_closes():
    table = known_table(changes={"stalls.abou_simbel_left.target": 200})
    table.place(ABOU_SIMBEL, *((bid % 4, bid) for bid in range(1, 9)))
    assert not table.is_closing(ABOU_SIMBEL)
    table.place(ABOU_SIMBEL, (B, 9))
    assert table.is_closing(ABOU_SIMBEL)


@pytest.mark.rules("G-12")
def test_a_game_stops_without_a_result_after_400_turns():
    table = known_table()
    table.state.turns = 396
    table.place(ABOU_SIMBEL, (C, 3))
    assert table.mover == D
    table.bid(5, ABOU_SIMBEL)
    assert table.mover == STALLED
