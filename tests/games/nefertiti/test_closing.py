import pytest

from tests.games.nefertiti.table import (
    ABOU_SIMBEL,
    AKHET_ATON,
    GIZEH,
    LOUQSOR,
    A,
    B,
    C,
    D,
    auction,
    known_table,
)

UPPER = "the upper gold work with its seal"
CHAIR, HARP, MIRROR = "the left chair", "the middle harp", "the right mirror"


def paying(bid, *lots):
    return {f"pay {bid} for {' and '.join(lot)}" for lot in lots}


def any_one(bid):
    return paying(bid, [UPPER], [CHAIR], [HARP], [MIRROR])


@pytest.mark.rules("NF-X7", "NF-28", "NF-29", "NF-31", "NF-36", "NF-37", "NF-42")
def test_a_whole_closing():
    table = auction((A, 7), (B, 6), (C, 4))
    turns = [(A, f"pay 7 for {UPPER}", 7), (B, f"pay 6 for {HARP}", 13), (C, "take 7 Deben", 6)]
    for seat, move, reserve in turns:
        assert table.mover == seat
        table.play(move)
        assert table.market(ABOU_SIMBEL).reserve == reserve
    assert table.each("deben") == [2, 3, 16, 9]
    assert table.each("seals") == [1, 0, 0, 0]
    assert [table.cards(seat) for seat in (A, B, C)] == [{"gold": 1}, {"harp": 1}, {}]
    assert table.gifts(ABOU_SIMBEL) == [None, "chair", None, "mirror"]


@pytest.mark.rules("NF-X5", "NF-13", "NF-29", "NF-30")
def test_the_top_bid_joins_the_reserve_and_buys_two_lower_gifts():
    table = auction((A, 7), (B, 3), purses=[8], reserve=5)
    table.play(f"pay 7 for {CHAIR} and {MIRROR}")
    assert (table.player(A).deben, table.market(ABOU_SIMBEL).reserve) == (1, 12)
    assert (table.cards(A), table.player(A).seals) == ({"chair": 1, "mirror": 1}, 0)


@pytest.mark.rules("NF-29", "NF-30", "NF-31", "NF-32", "NF-33", "G-4", "D-7")
@pytest.mark.parametrize(
    ("bid", "lots"),
    [
        (7, [[UPPER], [CHAIR, HARP], [CHAIR, MIRROR], [HARP, MIRROR]]),
        (4, [[UPPER], [CHAIR], [HARP], [MIRROR]]),
        (9, [[UPPER, CHAIR], [UPPER, HARP], [UPPER, MIRROR], [CHAIR, HARP, MIRROR]]),
    ],
    ids=["plain", "single card", "extra card"],
)
def test_the_top_bidders_choices(bid, lots):
    table = auction((A, bid), (B, 3), purses=[bid])
    assert (table.mover, table.offers()) == (A, paying(bid, *lots))
    table.play(f"pay {bid} for {' and '.join(lots[-1])}")
    assert (table.player(A).deben, sum(table.cards(A).values())) == (0, len(lots[-1]))


@pytest.mark.rules("G-7")
@pytest.mark.parametrize(
    ("bid", "lower", "lots"),
    [
        (7, [None, "harp", None], [[UPPER], [HARP]]),
        (9, ["chair", "harp", None], [[UPPER, CHAIR], [UPPER, HARP], [CHAIR, HARP]]),
        (9, [None, None, None], [[UPPER]]),
    ],
)
def test_too_few_lower_gifts_cost_the_full_price(bid, lower, lots):
    table = auction((A, bid), (B, 3), arrange=lambda it: it.stock(ABOU_SIMBEL, "gold", *lower))
    assert table.offers() == paying(bid, *lots)


@pytest.mark.rules("NF-28", "NF-39")
def test_one_owners_servants_resolve_and_return_one_at_a_time():
    table = auction((A, 3), (B, 5), (A, 6))
    for seat, bid, in_hand in [(A, 6, [2, 3]), (B, 5, [3, 3]), (A, 3, [3, 4])]:
        assert (table.mover, table.each("servants")[:2]) == (seat, in_hand)
        table.play(min(table.offers(f"pay {bid} ")))
    assert table.each("servants") == [4, 4, 4, 4]
    assert not table.offers("Abou Simbel") and not table.offers("pay")


@pytest.mark.rules("NF-34", "NF-36", "D-9")
def test_a_lesser_bidder_buys_one_gift_whatever_the_symbol():
    changes = {"squares.abou_simbel_left_5.symbol": "extra"}
    table = auction((A, 7), (B, 5), (C, 4), purses=[9, 5, 4], changes=changes)
    table.play(f"pay 7 for {CHAIR} and {HARP}")
    assert table.offers() == {"take 4 Deben"} | paying(5, [UPPER], [MIRROR])
    table.play(f"pay 5 for {UPPER}")
    assert (table.cards(B), table.player(B).seals) == ({"gold": 1}, 1)
    assert table.offers() == {"take 6 Deben"} | paying(4, [MIRROR])


@pytest.mark.rules("NF-37")
@pytest.mark.parametrize(
    ("changes", "taken"),
    [({}, 5), ({"round_share_up": False}, 4), ({"reserve_share": 100}, 9)],
)
def test_the_lesser_bidders_share(changes, taken):
    table = auction((A, 7), (B, 3), reserve=2, changes=changes)
    table.play(UPPER, "take")
    assert (table.player(B).deben, table.market(ABOU_SIMBEL).reserve) == (9 + taken, 9 - taken)


@pytest.mark.rules("NF-35", "G-4", "D-8", "G-16")
def test_a_defaulter_chooses_one_card_to_lose():
    table = auction(
        (A, 7), (B, 3), purses=[6], arrange=lambda it: it.give(A, "harp", "double_senet")
    )
    assert (table.mover, table.offers()) == (A, {"lose a harp", "lose a double senet"})
    table.play("lose a double senet")
    assert table.cards(A) == {"harp": 1}
    assert (table.player(A).deben, table.market(ABOU_SIMBEL).reserve, table.mover) == (6, 0, B)


@pytest.mark.rules("NF-35")
@pytest.mark.parametrize(("penalty", "losses"), [(0, 0), (2, 2), (5, 3)])
def test_the_penalty_can_be_changed(penalty, losses):
    table = auction(
        (A, 7),
        (B, 3),
        purses=[0],
        changes={"default_penalty": penalty},
        arrange=lambda it: it.give(A, "harp", "harp", "harp"),
    )
    table.play(*["lose a harp"] * losses)
    assert table.mover == B


@pytest.mark.rules("NF-35", "NF-38", "G-1", "NF-34")
def test_nobody_inherits_a_defaulted_top_bid():
    table = auction((A, 7), (B, 6), purses=[6])
    assert (table.mover, table.offers()) == (B, {"take 0 Deben"} | any_one(6))
    table.play("take 0 Deben")
    assert table.each("deben")[:2] == [6, 9]
    assert table.gifts(ABOU_SIMBEL) == ["gold", "chair", "harp", "mirror"]


@pytest.mark.rules("G-1")
def test_the_switch_promotes_the_next_servant_until_one_pays():
    changes = {"promote_after_default": True}
    table = auction((A, 7), (B, 6), (C, 4), (D, 3), purses=[0, 0], changes=changes)
    assert (table.mover, table.offers()) == (C, any_one(4))
    assert [player.defaults for player in table.ledger.players] == [1, 1, 0, 0]
    table.play(HARP)
    assert table.offers() == {"take 2 Deben"} | paying(3, [UPPER], [CHAIR], [MIRROR])


def test_a_replay_tells_of_a_default_that_costs_no_card():
    table = known_table()
    table.place(ABOU_SIMBEL, (A, 9))
    table.set_purses(0)
    told = table.told("bid 8 in Abou Simbel")
    assert told == ["Abou Simbel closes.", "Seat 1 cannot pay the top bid."]


@pytest.mark.rules("G-5")
def test_the_earlier_of_equal_bids_ranks_higher():
    table = known_table(changes={"squares.abou_simbel_left_8.bid": 9})
    table.play("bid 9 (square 8) in Abou Simbel", "bid 9 (Extra Card, square 9) in Abou Simbel")
    assert table.mover == A


@pytest.mark.rules("G-6")
def test_a_lesser_bidder_without_money_or_a_gift_to_buy_takes_the_share():
    table = auction(
        (A, 9), (B, 6), (C, 5), (D, 3), purses=[9, 5], arrange=lambda it: it.give(B, "harp")
    )
    table.play(f"{CHAIR} and {HARP} and {MIRROR}")
    assert table.offers() == {"take 5 Deben"}
    table.play("take 5 Deben", UPPER)
    assert (table.mover, table.offers()) == (D, {"take 5 Deben"})
    assert table.cards(B) == {"harp": 1}


@pytest.mark.rules("G-6")
def test_a_bid_of_nothing_buys_for_nothing():
    table = known_table()
    table.place(AKHET_ATON, (A, 5), (B, 3), (C, 1), (D, 0))
    table.set_purses(9, 9, 9, 0)
    table.play("upper", "take", "take", f"pay 0 for {HARP}")
    assert (table.cards(D), table.player(D).deben) == ({"harp": 1}, 0)


@pytest.mark.rules("G-8", "NF-47")
def test_an_upper_gift_without_a_seal_is_still_taken_alone():
    table = auction((A, 7), (B, 3), changes={"seals": 1})
    assert "pay 7 for the upper gold work" in table.offers()
    table.play("upper", "take")
    assert (table.cards(A), table.player(A).seals) == ({"gold": 1}, 0)
    assert LOUQSOR in table.open_markets() and not table.market(LOUQSOR).has_seal


@pytest.mark.rules("G-8")
def test_a_returned_seal_waits_for_a_reopening():
    table = auction((B, 3), (A, 7), changes={"seals": 3})
    table.play("upper", "take")
    table.turn_of(A)
    table.play("Vizier", "bid 3 in Gizeh")
    assert (table.table.seal_supply, table.market(LOUQSOR).has_seal) == (1, False)


@pytest.mark.rules("NF-X8", "NF-40", "NF-41", "NF-42", "NF-43", "NF-46", "NF-47", "NF-48")
def test_the_first_closing_opens_louqsor():
    table = auction((A, 7), (D, 3), (B, 5))
    table.play(f"{CHAIR} and {HARP}", "take 4", "take 2")
    assert table.open_markets() == [GIZEH, AKHET_ATON, LOUQSOR]
    assert (table.stall(ABOU_SIMBEL), table.market(ABOU_SIMBEL).reserve) == ("abou_simbel_right", 1)
    assert table.gifts(ABOU_SIMBEL) == ["gold", None, None, "mirror"]
    assert table.market(ABOU_SIMBEL).has_seal
    assert (table.stall(LOUQSOR), table.market(LOUQSOR).reserve) == ("louqsor_left", 1)
    assert all(table.gifts(LOUQSOR)) and table.market(LOUQSOR).has_seal
    assert (len(table.table.pile), table.table.seal_supply, table.mover) == (30, 8, C)


@pytest.mark.rules("NF-40", "NF-41", "NF-43", "NF-44", "NF-45", "NF-46", "NF-47", "G-9")
@pytest.mark.parametrize(
    ("purse", "moves", "shown", "seals_added"),
    [
        (9, [UPPER, "take"], ["chair", "harp", "mirror", "necklace"], 1),
        (9, [UPPER, CHAIR], ["harp", "mirror", "necklace", "necklace"], 1),
        (9, [f"{CHAIR} and {MIRROR}", "take"], ["gold", "harp", "necklace", "necklace"], 0),
        (9, [f"{CHAIR} and {HARP}", UPPER], ["mirror", "necklace", "necklace", "necklace"], 1),
        (0, ["take"], ["gold", "chair", "harp", "mirror"], 0),
    ],
)
def test_unsold_gifts_move_up_and_left_at_the_reopening(purse, moves, shown, seals_added):
    table = auction((A, 7), (B, 3), purses=[purse], changes={"bottom_packet": 0})
    table.play(*moves)
    table.leave_in_pile(necklace=3)
    supply = table.table.seal_supply
    table.place(AKHET_ATON, (D, 6), (C, 5), (C, 3), (C, 1))
    table.settle()
    assert table.open_markets() == [GIZEH, ABOU_SIMBEL, LOUQSOR]
    assert table.stall(ABOU_SIMBEL) == "abou_simbel_right"
    assert table.stall(AKHET_ATON) == "akhet_aton_left"
    assert table.gifts(ABOU_SIMBEL) == shown
    assert len(table.table.pile) == 3 - shown.count("necklace")
    assert table.market(ABOU_SIMBEL).has_seal and table.table.seal_supply == supply - seals_added


def test_the_ledger_records_a_closing():
    table = auction((B, 6), (C, 4), (A, 7))
    table.play(f"{CHAIR} and {HARP}", UPPER, "take 7")
    stall, (a, b, c, _) = table.row("stalls", "abou_simbel_left"), table.ledger.players
    assert table.logged("closed") == [(A, stall, 3)]
    assert table.logged("top_bid") == [(A, stall, 7)]
    assert table.logged("resolved") == [(-1, stall, 3)]
    taken = [(A, "chair", 7), (A, "harp", 7), (B, "gold", 6)]
    assert table.logged("card_taken") == [(s, table.row("cards", k), n) for s, k, n in taken]
    assert (a.deben_paid, a.deben_lowest, a.cards_gained, a.closings_caused) == (7, 2, 2, 1)
    assert (b.seals_won, b.deben_bonuses, b.top_bids, c.deben_taken) == (1, 1, 0, 7)
