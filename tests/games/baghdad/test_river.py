import pytest

from tests.games.baghdad.table import B, Table, rewarding

GOODS = {"river.left_1.gives": {"silk": 1}, "river.left_2.gives": {"leather": 1}}


def reached(table):
    return {words.split(" to ")[1].split(" (")[0].split(",")[0] for words in table.offered("sail")}


def docked(changes=(), **stock):
    table = Table(changes=changes)
    table.give(**stock)
    table.launch("left_near_1")
    table.set_sail(1)
    table.play("to port 1")
    return table


@pytest.mark.rules("BG-25", "BG-88")
def test_boats_move_only_if_the_new_card_shows_one():
    table = Table()
    table.have(boat=2)
    table.enrol(boat=1)
    table.play_card()
    assert table.step == "vizier"


@pytest.mark.rules("BG-23", "BG-26", "BG-27", "BG-G2")
def test_every_boat_icon_in_the_row_is_a_move():
    table = Table(changes={"day_cards.*.icons": {"boat": 1}})
    table.slide_off("day_2", "day_3", "day_4")
    table.play_card("day_5")
    arms = ("1", "2", "near 1", "far 1")
    assert reached(table) == {f"{side} {space}" for side in ("left", "right") for space in arms}


@pytest.mark.rules("BG-27", "BG-G2")
def test_a_boat_keeps_its_direction_and_shares_its_space():
    table = Table()
    table.launch("left_far_1")
    table.launch("left_far_2", seat=B)
    table.set_sail(5)
    assert reached(table) == {"left far 2", "left far 3", "port 2"}


@pytest.mark.rules("BG-28", "BG-G1")
def test_only_the_last_space_of_a_boats_one_stretch_gives_its_good():
    table = Table(changes=GOODS)
    table.launch("start", "start")
    table.set_sail(4)
    table.play("the start to left 2")
    assert table.stock() == {"leather": 1} and not table.offered("from left 2")
    table.play("the start to left 1")
    assert table.stock() == {"leather": 1, "silk": 1} and list(table.moves()) == [
        "stop moving boats"
    ]


@pytest.mark.rules("BG-G1")
def test_moves_are_shared_among_boats_and_may_be_left_unused():
    table = Table()
    table.launch("start", "right_1")
    table.set_sail(3)
    table.play("the start to left 2")
    assert reached(table) == {"right 2"}
    table.play("stop moving")
    assert table.boats() == ["left_2", "right_1"] and table.step == "vizier"


@pytest.mark.rules("BG-29", "BG-30", "BG-31", "BG-91")
def test_boats_fill_a_port_from_the_furthest_slot():
    table = Table(changes={"port_slots.port_1_c.reward": {"wilds": 1}})
    table.launch(*["left_near_1"] * 3)
    table.set_sail(3)
    for multiplier, stock in ((3, {}), (5, {}), (6, {"wilds": 1})):
        table.play("to port 1")
        assert (table.multiplier("books"), table.stock()) == (multiplier, stock)
        table.play("no port action")
    assert table.count("port_boats") == 3


@pytest.mark.rules("BG-31", "BG-32")
def test_the_slots_reward_can_pay_for_the_one_port_action():
    table = docked({"port_slots.port_1_a.reward": {"good": 1}})
    table.play("take silk", "sell silk")
    assert table.stock() == {"coins": 2} and table.step == "vizier"


@pytest.mark.rules("BG-33", "BG-G4")
def test_a_sale_is_of_different_goods():
    table = docked(silk=2, paper=1)
    sales = ["sell paper for 2 coins", "sell silk for 2 coins", "sell paper and silk for 3 coins"]
    assert table.offered("sell") == sales
    table.play(sales[2])
    assert table.stock() == {"silk": 1, "coins": 3}
    assert docked({"trade.empty_sale": True}).offered("sell") == ["sell nothing for 1 coin"]


@pytest.mark.rules("BG-34", "BG-35", "BG-G4")
def test_goods_cost_2_for_one_and_5_for_two():
    assert [len(docked(coins=coins).offered("good")) for coins in (1, 2, 4, 5)] == [0, 1, 1, 2]
    one, two = docked(coins=5), docked(coins=5)
    one.play("buy 1 good", "take spice")
    two.play("buy 2 goods", "take silk", "take silk")
    assert (one.stock(), two.stock()) == ({"coins": 3, "spice": 1}, {"silk": 2})


@pytest.mark.rules("BG-36", "BG-G3")
def test_a_full_port_sends_a_boat_back_and_it_may_go_on():
    table = Table(changes=GOODS)
    table.table.ports["port_1"].docked = 4
    table.launch("left_2", "start")
    table.set_sail(3)
    table.play("to port 1 (full)")
    assert table.boats() == ["start", "start"] and table.count("port_boats") == 0
    assert reached(table) == {"left 1", "right 1"} and not table.offered("port action")
    table.play("to left 1")
    assert table.boats() == ["left_1", "start"] and table.stock() == {"silk": 1}


@pytest.mark.rules("BG-82", "BG-G4")
def test_a_boat_is_bought_cheapest_first_when_the_start_is_clear():
    table = Table(changes={"boards.a.boats": [4, 2]})
    table.give(coins=20)
    table.set_sail(3)
    for price in (2, 4):
        assert not table.offered("buy a boat")
        table.play("the start to left 1", f"buy a boat for {price}")
    table.play("the start to right 1")
    table.go_to("draw")
    assert table.boats() == ["left_1", "left_1", "right_1"] and table.stock() == {"coins": 14}
    assert not table.offered("buy a boat")


@pytest.mark.rules("BG-82")
def test_a_boat_must_be_paid_for():
    table = Table(changes={"boards.a.boats": [2]})
    table.give(coins=1, favour=1)
    table.launch("left_1")
    table.go_to("draw")
    assert not table.offered("buy a boat")
    table.play("favour on a coin", "buy a boat")
    assert table.boats() == ["left_1", "start"]


@pytest.mark.rules("BG-88", "BG-89")
def test_a_boat_student_adds_one_move_once():
    table = Table()
    table.enrol(boat=1, anvil=1)
    table.launch("start", "start")
    table.set_sail(1)
    assert reached(table) == {"left 1", "left 2", "right 1", "right 2"}
    table.play("to left 1")
    table.play("to right 1, flipping 1 student")
    assert table.step == "vizier" and table.students() == {"anvil": 1}


@pytest.mark.rules("BG-G6", "BG-53")
def test_a_rewards_boat_moves_need_no_icon_and_take_no_student():
    table = rewarding({"boat_moves": 1})
    table.enrol(boat=1)
    table.have(boat=3)
    table.take_reward()
    assert reached(table) == {"left 1", "right 1"}


@pytest.mark.rules("BG-32", "BG-33", "BG-34", "BG-35")
@pytest.mark.parametrize(
    "moves",
    [["sell leather"], ["buy 1 good", "take silk"], ["buy 2 goods", "take silk", "take paper"]],
)
def test_docking_gives_one_port_action_and_leaves_nothing_owed(moves):
    table = docked({"boards.a.boats": [20]}, leather=2, coins=10)
    table.play(*moves)
    assert table.step == "vizier" and not any(table.table.owed.values())
