from collections import Counter

import pytest
from scipy.stats import chisquare

from simkit.kernel import Grant, fresh
from tests.games.nefertiti.table import (
    ABOU_SIMBEL,
    AKHET_ATON,
    GIZEH,
    LOUQSOR,
    A,
    B,
    Table,
    known_table,
)

MARKETS = ("gizeh", "abou_simbel", "akhet_aton", "louqsor")
WITHOUT_SENETS = {"gold": 5, "necklace": 5, "statuette": 6, "mirror": 6, "chair": 8, "harp": 8}


@pytest.mark.rules("NF-X6", "NF-4", "NF-7", "NF-11", "NF-12", "NF-60", "G-14")
@pytest.mark.parametrize(
    ("players", "purses", "pile"), [(4, [8, 9, 9, 10], 35), (3, [9, 10, 10], 27)]
)
def test_the_table_after_set_up(players, purses, pile):
    table = Table(players)
    assert table.each("deben") == purses
    assert table.each("servants") == [4] * players
    assert table.each("score") == table.each("seals") == [0] * players
    assert [market.reserve for market in table.table.markets] == [1, 1, 1, 1]
    assert sum(bool(card) for market in range(4) for card in table.gifts(market)) == 12
    assert f"Pile: {pile}." in str(table)
    assert table.mover == A


@pytest.mark.rules("NF-5", "NF-9", "NF-10")
@pytest.mark.parametrize(("setting", "closed"), [("rules", LOUQSOR), ("gizeh", GIZEH)])
def test_one_market_starts_closed_and_bare(setting, closed):
    table = Table(changes={"traits.first_closed": setting})
    others = [market for market in range(4) if market != closed]
    assert table.open_markets() == others
    assert table.gifts(closed) == [None] * 4
    assert [market for market in range(4) if table.market(market).has_seal] == others
    assert table.table.seal_supply == 9
    dealt = [card for _, card, _ in table.logged("card_offered")]
    assert dealt == [card for market in others for card in table.market(market).slots]


@pytest.mark.rules("NF-1", "NF-2", "G-15")
@pytest.mark.parametrize("layout", ["llll", "rrrr", "lrrl", "rrll"])
def test_only_the_visible_stalls_take_bids(layout):
    table = Table(changes={"traits.layout": layout})
    sides = [{"l": "left", "r": "right"}[letter] for letter in layout]
    stalls = [f"{market}_{side}" for market, side in zip(MARKETS, sides, strict=True)]
    assert [table.stall(market) for market in range(4)] == stalls
    for market in (GIZEH, ABOU_SIMBEL, AKHET_ATON):
        squares = table.data["squares"].values()
        printed = [square["bid"] for square in squares if square["stall"] == stalls[market]]
        offered = table.offers(table.data.name("markets", market))
        assert sorted(int(move.split()[1]) for move in offered) == sorted(printed)


@pytest.mark.rules("NF-3", "G-15")
def test_the_sixteen_layouts_are_equally_likely():
    table, layouts = Table(), Counter()
    for seed in range(480):
        table.deal_again(seed)
        layouts[tuple(table.stall(market) for market in range(4))] += 1
    assert len(layouts) == 16
    assert chisquare(list(layouts.values())).pvalue > 0.001


@pytest.mark.rules("NF-6", "NF-59", "G-21")
def test_the_characters_on_display():
    four, three = Table(4).characters(), Table(3).characters()
    assert (sum(four.values()), four["scribe_3"], four["scribe_2"]) == (13, 1, 2)
    assert three == four | {"scribe_2": 1}


@pytest.mark.rules("NF-8", "NF-58")
@pytest.mark.parametrize(("players", "senets"), [(4, {"senet": 5, "double_senet": 3}), (3, {})])
def test_the_gift_cards_in_play(players, senets):
    table = Table(players)
    cards = Counter(card.id for card in table.table.pile)
    cards.update(card for market in table.open_markets() for card in table.gifts(market))
    assert +cards == WITHOUT_SENETS | senets


@pytest.mark.rules("NF-8", "I-9")
@pytest.mark.parametrize(("players", "earliest"), [(4, 31), (3, 23)])
def test_akhenaton_is_any_of_the_last_five_cards(players, earliest):
    table, draws = Table(players), Counter()
    for seed in range(150):
        table.deal_again(seed)
        pile = len(table.table.pile)
        while table.table.next_to_open:
            table.market(LOUQSOR).gifts, table.table.markets_open = [], 0
            table.call("refill", table.table, LOUQSOR)
            table.resolve_chance()
        draws[pile - len(table.table.pile) + 1] += 1
    assert sorted(draws) == list(range(earliest, earliest + 5))
    assert chisquare(list(draws.values())).pvalue > 0.001


@pytest.mark.rules("NF-13")
def test_only_future_chance_is_hidden():
    table = known_table()
    table.give(B, "harp", "harp")
    assert "Deben 9, seals 0, servants 4; 2 harp." in str(table)
    assert not table.game.translation.program.has_secrets


def grant(table, seat, group, key):
    granted = fresh(Grant)
    granted.seat, granted.item.row = seat, table.row(group, key)
    granted.item.group = ["cards", "characters"].index(group)
    table.game.grant(table.state, table.rules, table.ledger, granted)
    table.turn_of(table.mover)


@pytest.mark.rules("G-25")
def test_a_granted_card_is_an_extra_copy():
    table, plain = Table(), Table()
    grant(table, B, "cards", "gold")
    assert (table.cards(B), table.scores()[B]) == ({"gold": 1}, 14 + 4)
    assert table.table.pile == plain.table.pile
    table.check_invariants()


@pytest.mark.rules("G-25")
def test_a_granted_character_is_played_once_without_a_seal():
    table = known_table()
    display = table.characters()
    grant(table, A, "characters", "vizier")
    assert table.offers() == {"recruit nobody", "recruit the Vizier"}
    table.play("recruit nobody", "bid 3 in Gizeh")
    assert not table.offers("recruit")
    table.give(A, "harp")
    table.turn_of(A)
    table.play("Vizier")
    assert (table.player(A).score, table.player(A).seals) == (2, 0)
    assert table.characters() == display
    table.turn_of(A)
    assert not table.offers("recruit")


@pytest.mark.rules("G-25")
def test_a_granted_character_is_used_before_a_seal():
    table = known_table()
    grant(table, B, "characters", "vizier")
    table.give_seals(B, 1)
    table.play("bid 3 in Gizeh", "Vizier")
    assert table.player(B).seals == 1 and not table.offers("recruit")


@pytest.mark.rules("G-25")
def test_two_granted_characters_are_both_kept_and_one_is_played_a_turn():
    table = known_table()
    grant(table, A, "characters", "vizier")
    grant(table, A, "characters", "foreman")
    assert table.offers() == {"recruit nobody", "recruit the Vizier", "recruit the Foreman"}
    table.play("Vizier")
    assert not table.offers("recruit")
