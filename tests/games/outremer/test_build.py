"""Seat A has 1 candle and 4 coins, and seat C has 1 wood."""

import pytest

from simkit.games.outremer.rules.vocabulary import Deck, Good
from tests.games.outremer.table import A, B, C, Table

PAY = "in goods, then coins"


def building(enhanced=False, coins=4, seat=A, changes=()):
    table = Table(changes=changes)
    table.stock(Deck.FREE_BUILDINGS, "palisade")
    table.stock(Deck.BUILDINGS, "pilgrim_shelters", "stables", "tiltyard")
    table.stock(Deck.GREAT_BUILDINGS, "cathedral")
    table.players[seat].coins = coins
    table.order("build", seat, enhanced)
    return table


@pytest.mark.rules("OU-25", "OU-26", "OU-54", "OU-X5", "OU-G30")
@pytest.mark.parametrize(("seat", "spent", "coins"), [(C, {"wood": 1}, 4), (A, {}, 3)])
def test_an_upgrade_costs_a_wood_or_a_coin(seat, spent, coins):
    table = building(seat=seat)
    table.play_first("upgrade")
    assert table.players[seat].capital.level == 2
    assert (table.spent(seat), table.players[seat].coins) == (spent, coins)
    assert sum(table.goods(seat).values()) == 1 and not table.offered("upgrade")


@pytest.mark.rules("OU-26")
def test_the_rate_of_coins_can_change():
    table = building(coins=5, changes={"coins_per_good": 3})
    assert not table.offered("Tiltyard")
    table.play("Stables")
    assert table.players[A].coins == 2


@pytest.mark.rules("OU-55", "OU-G25")
def test_level_three_gives_a_ready_second_good_that_does_not_pay_for_it():
    table = Table()
    table.own(C, 2, tripoli=4, beirut=1)
    table.players[C].spent[Good.WOOD] = 2
    table.order("build", C)
    table.play("upgrade Tripoli")
    assert (table.goods(C), table.spent(C), table.players[C].coins) == ({"wood": 3}, {"wood": 2}, 2)
    table.play("finish the order")
    table.order("build", C)
    assert not table.offered("upgrade Tripoli")
    table.play("upgrade Beirut")
    assert table.goods(C) == {"wood": 3}


@pytest.mark.rules("OU-56", "OU-61", "OU-X6", "OU-27", "OU-I7", "OU-G31")
def test_a_basic_order_constructs_one_building_below_level_four():
    table = building(coins=9)
    assert not table.offered("Cathedral") and not table.offered("level-4")
    table.play("Pilgrim Shelters")
    assert (table.spent(), table.players[A].coins) == ({"candle": 1}, 8)
    assert table.offered() == ["upgrade Jerusalem to level 2 for 1 wood", "finish the order"]
    assert table.market(Deck.BUILDINGS) == {"stables", "tiltyard"}
    table.income()
    assert len(table.market(Deck.BUILDINGS)) == 5


@pytest.mark.rules("OU-56", "OU-G13", "OU-G10")
def test_a_level_0_building_is_free_and_the_next_shows_at_once():
    table = building(coins=0)
    assert len(table.moves()) == 2
    table.play("Palisade")
    assert table.buildings() == {"palisade"} and table.spent() == {}
    assert len(table.market(Deck.FREE_BUILDINGS) - {"palisade"}) == 1


@pytest.mark.rules("OU-57", "OU-G14")
def test_an_unseen_building_needs_funds_for_any_price_and_is_paid_for():
    assert not building(coins=1).offered("unseen")
    table = building(coins=2)
    table.play("buy the top level 1-2 building unseen")
    (card,) = table.buildings()
    paid = 2 - table.players[A].coins + sum(table.spent().values())
    assert paid == sum(table.data["buildings"][card]["cost"].values()) > 0
    assert card not in table.market(Deck.BUILDINGS) and len(table.market(Deck.BUILDINGS)) == 3


@pytest.mark.rules("OU-G14")
def test_an_empty_deck_turns_over_what_was_returned_and_then_gives_nothing():
    table = building()
    pile = table.table.decks[Deck.BUILDINGS]
    pile.unseen, pile.returned = 0, 1 << table.row("buildings", "gatehouse")
    table.play("unseen", "finish the order")
    assert table.buildings() == {"gatehouse"}
    table.order("build")
    assert not table.offered("unseen")


@pytest.mark.rules("OU-58", "OU-G13", "OU-I6")
def test_a_fifth_building_displaces_an_older_one():
    table = building()
    table.grant(A, "buildings", "gatehouse", "smithy", "bowyer", "chapel")
    table.stock(Deck.BUILDINGS, "stables")
    table.play("Stables")
    assert len(table.offered("discard")) == len(table.moves()) == 4 and not table.offered("Stables")
    table.play("discard Smithy")
    assert table.returned(Deck.BUILDINGS) == {"smithy"} and len(table.buildings()) == 4


@pytest.mark.rules("OU-59", "OU-X6")
def test_the_discount_makes_a_building_free():
    table = building(enhanced=True)
    table.play("Pilgrim Shelters", "discount", "discount", "upgrade")
    assert (table.spent(), table.players[A].coins) == ({}, 3)


@pytest.mark.rules("OU-59", "OU-X6", "OU-G30")
def test_the_discount_can_be_split():
    table = building(enhanced=True, coins=0)
    table.play_first("upgrade")
    assert table.offered() == ["take the discount on 1 wood"]
    table.play("discount", "Pilgrim Shelters", "discount")
    assert table.spent() == {"candle": 1} and table.buildings() == {"pilgrim_shelters"}


@pytest.mark.rules("OU-G30")
def test_the_discount_is_not_offered_where_the_rest_could_not_be_paid():
    table = building(coins=0, changes={"events.*.all_round": {"build_discount": 1}})
    table.stock(Deck.BUILDINGS, "monastery")
    table.play("Monastery")
    assert table.offered() == ["take the discount on 1 wood"]


@pytest.mark.rules("OU-60", "OU-61", "OU-G31")
def test_the_further_building_is_of_any_level_and_never_discounted():
    assert not building(enhanced=True, coins=2).offered("Cathedral")
    table = building(enhanced=True, coins=3)
    table.play("Cathedral")
    assert table.players[A].coins == 0 and table.offered("Tiltyard")
    table = building(enhanced=True)
    table.play("Palisade", "Tiltyard")
    assert table.players[A].coins == 2 and not table.offered("construct")


@pytest.mark.rules("OU-69", "OU-X8", "OU-G16")
def test_a_rescript_pays_its_good():
    table = Table()
    table.stock(Deck.BUILDINGS, "stables", "gatehouse")
    table.hand_rescripts(A, "safe_conduct", "summons")
    table.players[A].coins = 0
    table.order("build")
    assert not table.offered("Gatehouse")
    table.play("Stables")
    assert len(table.moves()) == 1
    table.play("pay with Safe Conduct")
    assert table.rescripts() == {"summons"} and table.returned(Deck.RESCRIPTS) == {"safe_conduct"}


@pytest.mark.rules("OU-25", "OU-62", "OU-X7", "OU-I6")
def test_the_leper_house_restores_two_goods_once_a_round():
    table = Table()
    table.own(A, acre=1, ascalon=1)
    table.grant(A, "buildings", "leper_house")
    table.players[A].spent[Good.WOOD] = 1
    table.order("pray")
    table.play("pray with 2 candles", "use Leper House", "restore 1 wood", "restore 1 candle")
    assert table.spent() == {"candle": 1} and table.is_idle
    table.order("pray")
    table.play("pray with 0")
    assert table.is_idle


@pytest.mark.rules("OU-62", "OU-G13", "OU-G32", "OU-G10")
def test_a_building_works_at_once_and_only_for_its_condition():
    table = building()
    table.stock(Deck.FREE_BUILDINGS, "granary")
    table.grant(B, "buildings", "market_hall", "alms_box")
    table.stock(Deck.FREE_BUILDINGS, "granary")
    table.play("Granary", "finish the order")
    assert table.coins() == [5, 4, 4, 4]
    table.order("pray", B)
    table.play("pray with 0")
    assert table.players[B].coins == 4
    table.order("pray")
    table.play("pray with 0")
    assert table.players[B].coins == 5


@pytest.mark.rules("OU-62", "OU-G32")
def test_a_building_grants_a_whole_basic_order():
    table = Table()
    table.grant(A, "buildings", "pilgrim_road", "wayside_shrine")
    table.order("build", enhanced=True)
    table.play("upgrade Jerusalem", "discount")
    table.play("finish the order", "use Pilgrim Road", "pray with 1 candle", "use Wayside Shrine")
    assert table.players[A].sainthood == 4 + 3 + 1 and table.is_idle


@pytest.mark.rules("OU-G10")
@pytest.mark.parametrize(("counts", "coins"), [(False, 4), (True, 5)])
def test_an_order_that_is_passed_up_sets_off_nothing(counts, coins):
    table = Table(changes={"planning.idle_orders_count": counts})
    table.grant(A, "buildings", "toll_gate")
    table.order("march")
    table.play("finish the order")
    assert table.players[A].coins == coins


@pytest.mark.rules("OU-G14")
def test_one_of_every_good_counts_towards_an_unseen_card():
    table = Table()
    table.own(A, acre=1, damascus=1, bosra=1)
    table.players[A].coins = 1
    table.order("build")
    assert table.offered("unseen")
