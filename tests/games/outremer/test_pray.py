"""The markers start on spaces 4, 3, 2 and 1."""

import pytest

from simkit.games.outremer.rules.vocabulary import Deck
from tests.games.outremer.table import A, B, C, D, Table

BONUSES = {"sainthood.bishop_spaces": [3, 5, 7], "sainthood.rescript_spaces": [6]}


def prayed(candles, seat=A, changes=(), enhanced=False):
    table = Table(changes=changes)
    table.order("pray", seat, enhanced)
    table.play(f"pray with {candles} candle")
    return table


@pytest.mark.rules("OU-63", "OU-X9", "OU-G18", "OU-I11", "OU-G10")
def test_two_steps_and_one_for_each_of_up_to_four_candles():
    table = Table()
    table.players[A].coins = 9
    table.order("pray")
    assert len(table.offered("pray with")) == len(table.moves()) == 5
    table.play("4 candles")
    assert (table.players[A].sainthood, table.players[A].coins, table.spent()) == (
        10,
        6,
        {"candle": 1},
    )
    assert prayed(0).players[A].sainthood == 6


@pytest.mark.rules("OU-22", "OU-64", "OU-G15", "OU-I10")
@pytest.mark.parametrize(("free", "space"), [(True, 6), (False, 5)])
def test_occupied_spaces_are_jumped(free, space):
    table = prayed(0, D, {"sainthood.jumps_are_free": free})
    assert table.players[D].sainthood == space and table.turn_order() == [D, A, B, C]


@pytest.mark.rules("OU-65", "OU-67", "OU-G15")
def test_bonuses_come_in_track_order():
    table = prayed(1, changes=BONUSES)
    assert not table.rescripts()
    table.play("decline")
    (card,) = table.rescripts()
    assert table.data["rescripts"][card]["level"] == 1
    table.play("decline")
    assert table.is_idle


@pytest.mark.rules("OU-G15")
@pytest.mark.parametrize(("pays", "actions"), [(True, 2), (False, 1)])
def test_a_jumped_space_gives_its_bonus(pays, actions):
    table = prayed(0, D, BONUSES | {"sainthood.jumped_spaces_pay": pays})
    table.play(*["decline"] * actions)
    assert table.is_idle


@pytest.mark.rules("OU-66", "OU-G9", "OU-G15")
def test_the_track_loops_and_the_marker_drops_back():
    table = Table(changes={"sainthood.rescript_spaces": [1, 20]})
    table.put_markers(19, 9, 8, 7)
    table.order("pray")
    table.play("1 candle")
    assert table.players[A].sainthood == 2 and table.turn_order() == [B, C, D, A]
    assert len(table.rescripts()) == 2


@pytest.mark.rules("OU-68", "OU-I6")
def test_a_fourth_rescript_forces_a_discard():
    table = Table()
    table.effect("rescript", 3)
    assert table.is_idle
    table.effect("rescript", 2)
    assert len(table.offered("discard")) == 5
    table.play_first("discard", "discard")
    assert len(table.rescripts()) == 3 and table.is_idle


@pytest.mark.rules("OU-69", "OU-G16", "OU-G32")
def test_a_rescript_is_played_only_at_its_moment():
    table = Table(2)
    table.hand_rescripts(A, "tithe", "anathema")
    table.plan("build", "muster", "pray", "march")
    assert table.offered() == ["play Tithe (1 wood, or before an order: 2 coins)", "play no card"]
    table.play("Tithe")
    assert table.players[A].coins == 6 and table.returned(Deck.RESCRIPTS) == {"tithe"}


@pytest.mark.rules("OU-70", "OU-G17")
def test_a_bishop_is_trained_beside_another_whoever_holds_the_city():
    table = Table()
    table.own(A, acre=1)
    table.ordain(A, antioch=[1])
    table.effect("bishop_action")
    assert {words.split()[-1] for words in table.offered("train")} == {"Jerusalem", "Antioch"}
    table.play("train a level-2 bishop in Antioch")
    assert table.bishops() == [("antioch", 1), ("antioch", 2), ("jerusalem", 1)]


@pytest.mark.rules("OU-70", "OU-G29", "OU-I1")
def test_the_reserve_limits_each_level():
    table = Table()
    table.ordain(A, jerusalem=[2, 2, 2, 1, 1, 1])
    table.effect("bishop_action", 2)
    assert table.offered("train") == ["train a level-1 bishop in Jerusalem"]
    table.play("train")
    assert not table.offered("train")


@pytest.mark.rules("OU-71")
def test_a_bishop_moves_to_any_adjacent_city():
    table = Table()
    table.own(B, acre=1)
    table.effect("bishop_action")
    ends = {words.split()[-1] for words in table.offered("move")}
    assert ends == {"Acre", "Ascalon", "Damascus", "Bosra"}
    table.play("to Acre")
    assert table.bishops() == [("acre", 1)]


@pytest.mark.rules("OU-G17")
def test_a_player_with_no_bishop_trains_in_a_city_of_their_own():
    table = Table(changes={"events.*.narrow": {"lose_bishop": 1}})
    table.own(D, marash=1)
    table.raid("steel")
    table.play("face the raid", "lose")
    table.effect("bishop_action", seat=D)
    assert {words.split()[-1] for words in table.offered("train")} == {"Edessa", "Marash"}


@pytest.mark.rules("OU-72", "OU-G15")
def test_enhanced_pray_adds_a_bishop_action_and_a_level_2_rescript():
    table = prayed(0, changes={"sainthood.rescript_spaces": [6]}, enhanced=True)
    (first,) = table.rescripts()
    table.play("decline")
    assert table.offered() == ["draw a level-2 rescript", "draw no rescript"]
    table.play("level-2")
    (second,) = table.rescripts() - {first}
    assert table.data["rescripts"][second]["level"] == 2 and table.is_idle
