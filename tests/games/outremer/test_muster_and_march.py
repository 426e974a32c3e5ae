import pytest

from simkit.games.outremer.rules.vocabulary import Deck, Stage
from tests.games.outremer.table import SARACENS, A, B, D, Table


def mustering(enhanced=False, coins=9):
    table = Table()
    table.stock(Deck.TACTICS, "crossbows", "knights", "omen", "ram")
    table.stock(Deck.GREAT_TACTICS, "trebuchet")
    table.players[A].coins = coins
    table.order("muster", A, enhanced)
    return table


@pytest.mark.rules("OU-74", "OU-X9", "OU-I11")
def test_two_recruits_and_one_for_each_of_up_to_four_steel_go_anywhere():
    table = Table()
    table.own(D, mardin=1)
    table.order("muster", D)
    assert len(table.offered("recruit", "unit")) == 6
    table.play("recruit 6 units", *["in Mardin"] * 4, *["in Edessa"] * 2)
    assert table.units("mardin", "edessa") == [5, 6] and not table.offered("recruit", "unit")
    assert (table.spent(D), table.players[D].coins) == ({"steel": 2}, 2)


@pytest.mark.rules("OU-G29", "OU-I1")
def test_recruits_are_limited_by_the_reserve():
    table = Table()
    table.own(A, jerusalem=19)
    table.order("muster")
    assert table.offered("recruit", "unit") == ["recruit 1 unit"]
    table.effect("recruit", 3)
    assert table.units("jerusalem") == [20]


@pytest.mark.rules("OU-73", "OU-G31")
def test_recruiting_comes_before_or_after_the_purchases():
    table = mustering()
    table.play("recruit 2")
    assert table.offered("buy") and table.players[A].coins == 9
    table = mustering()
    table.play("buy Omen", "discard Levy", "recruit 2")
    assert table.is_idle and table.units("jerusalem") == [6]


@pytest.mark.rules("OU-75", "OU-76", "OU-77", "OU-79", "OU-27", "OU-G18", "OU-I5")
def test_two_tactics_are_bought_and_each_forces_a_discard():
    table = mustering()
    assert not table.offered("Trebuchet") and not table.offered("level-4")
    table.play("buy Knights")
    assert len(table.offered("discard")) == len(table.moves()) == 6
    table.play("discard Levy", "buy Crossbows", "discard Crossbows")
    assert table.hand() == {"knights", "charge", "feint", "relief", "harry"}
    assert table.returned(Deck.TACTICS) == {"crossbows"} and table.players[A].coins == 6
    assert not table.offered("buy") and table.market(Deck.TACTICS) == {"omen", "ram"}
    table.check_invariants()


@pytest.mark.rules("OU-75")
def test_a_tactic_can_be_bought_unseen():
    table = mustering()
    table.play("tactic unseen", "discard Levy")
    (card,) = table.hand() & table.data["tactics"].keys()
    paid = 9 - table.players[A].coins + sum(table.spent().values())
    assert paid == sum(table.data["tactics"][card]["cost"].values()) <= 2


@pytest.mark.rules("OU-78", "OU-G18")
def test_the_enhanced_discount_is_split_and_leaves_the_cap():
    table = mustering(enhanced=True)
    assert len(table.offered("recruit", "unit")) == 6
    table.play("recruit 4", "discount", "in goods", "buy Knights", "discount", "discard Levy")
    assert table.players[A].coins == 9 - 1 - 1


@pytest.mark.rules("OU-79", "OU-G14")
def test_the_further_tactic_is_of_any_level_and_never_discounted():
    assert not mustering(enhanced=True, coins=3).offered("Trebuchet")
    table = mustering(enhanced=True)
    assert table.offered("level-4 tactic unseen")
    table.play("buy Trebuchet", "discard Levy")
    assert table.players[A].coins == 5 and not table.offered("level-4")
    table.play("buy Omen", "in goods", "discard Feint", "buy Ram", "in goods", "discard Harry")
    assert not table.offered("buy")


@pytest.mark.rules("OU-80", "OU-82", "OU-X9", "OU-G18", "OU-G19", "OU-I11")
@pytest.mark.parametrize(("enhanced", "most"), [(False, 8), (True, 10)])
def test_four_units_and_one_for_each_of_up_to_four_horses(enhanced, most):
    table = Table()
    table.own(B, antioch=15)
    table.players[B].coins = 9
    table.order("march", B, enhanced)
    assert len(table.offered("Latakia")) == most
    table.play(f"attack Latakia with {most} units")
    assert (table.spent(B), table.players[B].coins) == ({"horse": 1}, 6)
    assert not table.fight.resolved


@pytest.mark.rules("OU-24", "OU-81", "OU-X10")
def test_units_come_from_adjacent_cities_and_each_keeps_one():
    table = Table()
    table.own(A, jerusalem=5, acre=4, ascalon=6)
    table.order("march")
    assert len(table.offered("Damascus")) == 7 and not table.offered("Homs")
    table.play("attack Damascus with 6 units")
    assert table.offered() == ["send 3 from Jerusalem", "send 4 from Jerusalem"]
    table.play("send 3")
    assert table.units("jerusalem", "acre", "ascalon") == [2, 1, 6]
    assert table.fight.attackers == 6


@pytest.mark.rules("OU-85", "OU-G19", "OU-23")
def test_only_another_sides_city_starts_a_battle():
    table = Table()
    table.own(A, acre=1)
    table.order("march")
    table.play("move 3 units to Acre")
    assert table.units("jerusalem", "acre") == [1, 4] and table.is_idle
    table.attack("beirut", 3)
    assert table.fight.stage == Stage.MANOEUVRES and table.city("beirut").owner == SARACENS


@pytest.mark.rules("OU-84", "OU-G20", "OU-27")
def test_an_enhanced_march_swaps_a_governor_without_any_battle():
    table = Table()
    table.stock(Deck.GOVERNORS, "abbot", "hermit")
    table.order("march")
    table.play("finish the order")
    assert table.is_idle
    table.order("march", enhanced=True)
    table.play("finish the order")
    assert len(table.moves()) == 3
    table.play("take Abbot")
    assert table.governor("jerusalem") == "abbot" and table.market(Deck.GOVERNORS) == {"hermit"}
    assert table.returned(Deck.GOVERNORS) == {"lord_of_jerusalem"}


@pytest.mark.rules("OU-G28")
def test_a_player_without_a_city_cannot_recruit_or_march():
    table = Table()
    table.own(SARACENS, jerusalem=1)
    table.order("march")
    assert table.offered() == ["finish the order"]
    table.order("muster")
    assert not table.offered("recruit", "unit") and table.offered("buy")
