import pytest

from simkit.kernel import NOBODY
from tests.games.nefertiti.table import (
    ABOU_SIMBEL,
    AKHET_ATON,
    GIZEH,
    LOUQSOR,
    A,
    B,
    C,
    D,
    after_akhenaton,
    auction,
    known_table,
)


def with_a_seal(*collections, seals=1, changes=None):
    """A is to move. The collections are those of A, B and so on."""
    table = known_table(changes=changes)
    for seat, cards in enumerate(collections):
        table.give(seat, *cards.split())
    table.give_seals(A, seals)
    table.turn_of(A)
    return table


@pytest.mark.rules("NF-14", "NF-15", "NF-16", "NF-17", "NF-18")
def test_one_seal_recruits_one_character_before_the_placement():
    table = with_a_seal("harp", seals=2)
    viziers, supply = table.characters()["vizier"], table.table.seal_supply
    assert not table.offers("bid")
    table.play("recruit the Vizier")
    assert (table.player(A).seals, table.table.seal_supply) == (1, supply + 1)
    assert (table.player(A).score, table.characters()["vizier"]) == (2, viziers - 1)
    assert table.mover == A and table.offers() == table.offers("bid")
    table.play("bid 3 in Gizeh")
    assert table.mover == B and not table.offers("recruit")


@pytest.mark.rules("NF-14", "D-1", "NF-6")
def test_the_mover_chooses_any_character_or_none():
    table = with_a_seal("harp", "chair")
    names = table.data.names("characters").values()
    assert len(names) == 8 and all(table.offers(f"recruit the {name}") for name in names)
    table.play("recruit nobody")
    assert (table.mover, table.player(A).seals) == (A, 1)
    assert table.offers() == table.offers("bid")


@pytest.mark.rules("NF-15", "NF-17")
def test_a_used_character_is_gone():
    table = with_a_seal("harp chair", seals=2)
    table.play("Scribe +3 to score harp")
    table.turn_of(A)
    assert table.offers("Scribe") == {"recruit the Scribe +2 to score chair"}


@pytest.mark.rules("NF-15", "G-11")
def test_a_seal_is_spent_from_its_owners_next_turn():
    own_turn = auction((B, 3), (A, 7))
    own_turn.play("upper", "take")
    assert own_turn.mover == B and not own_turn.offers("recruit")
    rivals_turn = auction((A, 7), (D, 3))
    rivals_turn.play("upper", "take")
    assert rivals_turn.mover == A and rivals_turn.offers("recruit the")


@pytest.mark.rules("G-22", "G-16", "D-2")
@pytest.mark.parametrize(
    ("move", "prestige", "kept"),
    [
        ("Scribe +3 to score gold work", 2 * (7 + 3), {"senet": 1, "double_senet": 1}),
        ("Scribe +2 to score gold work", 2 * (7 + 2), {"senet": 1, "double_senet": 1}),
        ("Scribe +2 to score senet", 3 * (6 + 2), {"gold": 2}),
    ],
)
def test_a_scribe_scores_and_discards_one_type(move, prestige, kept):
    changes = {"gifts.senet.one_holder": 6}
    table = with_a_seal("gold gold senet double_senet", "gold", "gold", changes=changes)
    table.play(move)
    assert (table.player(A).score, table.cards(A)) == (prestige, kept)
    assert table.cards(B) == {"gold": 1}


@pytest.mark.rules("G-16")
def test_a_player_who_discarded_a_type_no_longer_holds_it():
    table = with_a_seal("gold", "gold")
    table.play("Scribe +3 to score gold work")
    assert table.scores()[B] == 14 + 9 // 2


@pytest.mark.rules("G-22")
def test_the_vizier_scores_two_for_each_type():
    table = with_a_seal("gold gold harp senet double_senet", "chair")
    held = table.cards(A)
    table.play("Vizier")
    assert (table.player(A).score, table.cards(A)) == (6, held)
    assert table.logged("character_recruited") == [(A, table.row("characters", "vizier"), 6)]


@pytest.mark.rules("G-22", "G-17", "G-16")
def test_the_royal_servant_makes_each_rival_discard_one_card():
    table = with_a_seal("senet", "double_senet senet", "double_senet harp", "senet senet")
    told = table.told("recruit the Royal Servant against senet")
    table.play("Royal Servant against senet")
    held = [table.cards(seat) for seat in (A, B, C, D)]
    assert held == [{"senet": 1}, {"double_senet": 1}, {"harp": 1}, {"senet": 1}]
    assert table.mover == A
    assert "From Seat 3's cards to the discards: double senet." in told


@pytest.mark.rules("G-24", "G-17", "D-2")
def test_the_types_that_can_be_named():
    table = with_a_seal("gold harp", "harp", "chair")
    types = {
        character: {move.removeprefix(f"recruit the {character} ") for move in offers}
        for character in ("Scribe +3", "Royal Servant")
        if (offers := table.offers(character))
    }
    assert types == {
        "Scribe +3": {"to score gold work", "to score harp"},
        "Royal Servant": {"against harp", "against chair"},
    }


@pytest.mark.rules("G-24")
def test_a_player_without_cards_has_no_scribe_or_merchant():
    table = with_a_seal("", "harp")
    assert not table.offers("Scribe") and not table.offers("Merchant")
    assert table.offers("Vizier")


@pytest.mark.rules("G-23", "G-17", "G-24", "G-21", "D-3")
def test_the_treasurer_takes_half_of_an_open_reserve():
    table = with_a_seal()
    table.market(GIZEH).reserve, table.market(ABOU_SIMBEL).reserve = 7, 0
    names = {move.rpartition(" on ")[2] for move in table.offers("Treasurer")}
    assert names == {"Gizeh", "Akhet-Aton"}
    table.play("Treasurer to draw on Gizeh")
    assert (table.player(A).deben, table.market(GIZEH).reserve) == (8 + 4, 3)


@pytest.mark.rules("G-23", "G-17", "G-24", "D-3")
def test_the_thief_takes_a_lower_gift_that_is_not_replaced():
    table = with_a_seal(seals=2)
    table.stock(LOUQSOR, "gold", "gold")
    assert len(table.offers("Thief")) == 9
    assert not table.offers("upper") and not table.offers("Louqsor")
    table.play("Thief to take the middle harp from Gizeh", "bid 3 in Akhet-Aton")
    assert (table.cards(A), table.market(GIZEH).reserve) == ({"harp": 1}, 1)
    assert table.gifts(GIZEH) == ["necklace", "chair", None, "mirror"]
    table.turn_of(A)
    assert len(table.offers("Thief")) == 8


@pytest.mark.rules("G-23", "G-17", "G-16", "D-4")
def test_the_merchant_chooses_both_cards_of_a_swap():
    table = with_a_seal("harp chair", "gold", "", "senet double_senet")
    wanted = {move.partition(" to take ")[2] for move in table.offers("Merchant")}
    assert wanted == {"seat 2's gold work", "seat 4's senet", "seat 4's double senet"}
    table.play("Merchant to take seat 4's double senet")
    assert (table.mover, table.offers()) == (A, {"give a harp", "give a chair"})
    table.play("give a chair")
    assert table.cards(A) == {"harp": 1, "double_senet": 1}
    assert table.cards(D) == {"senet": 1, "chair": 1}
    assert (table.mover, table.player(A).seals) == (A, 0)
    table.check_invariants()


@pytest.mark.rules("D-4")
def test_the_merchant_reaches_rivals_on_both_sides():
    table = with_a_seal("harp", "gold", "chair")
    table.give_seals(B, 1)
    table.turn_of(B)
    wanted = {move.partition(" to take ")[2] for move in table.offers("Merchant")}
    assert wanted == {"seat 1's harp", "seat 3's chair"}


@pytest.mark.rules("G-23")
@pytest.mark.parametrize(("servants", "offered"), [(1, False), (2, True)])
def test_the_foreman_needs_two_servants(servants, offered):
    assert bool(with_a_seal(changes={"servants": servants}).offers("Foreman")) == offered


@pytest.mark.rules("G-23", "NF-18")
def test_the_foreman_places_again_after_a_closing():
    table = with_a_seal(seals=2)
    table.place(ABOU_SIMBEL, (B, 9))
    table.turn_of(A)
    table.play("Foreman", "bid 8 in Abou Simbel")
    assert table.mover == B
    table.settle()
    assert table.mover == A and not table.offers("recruit")
    table.play("bid 6 in Louqsor")
    assert (table.mover, table.player(A).servants) == (B, 3)


@pytest.mark.rules("G-23", "G-10")
def test_the_foremans_second_placement_lapses_at_the_end():
    table = after_akhenaton()
    table.place(GIZEH, (B, 1), (C, 3), (D, 2))
    table.settle()
    table.place(AKHET_ATON, (B, 1), (C, 3), (D, 2))
    table.turn_of(A)
    table.play("Foreman")
    table.bid(0, AKHET_ATON)
    table.settle()
    assert (table.mover, table.player(A).servants) == (NOBODY, 4)
