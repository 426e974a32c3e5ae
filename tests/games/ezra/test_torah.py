import pytest

from simkit.kernel import Moves, fresh
from tests.games.ezra.table import WHITE, A, B, C, D, Table

PLAIN = {"scrolls.*.when_taken": {}, "scrolls.*.trigger": "never", "scribe_rows.*.food": 0}


def blue(banners, *rows, players=4, changes=PLAIN, **goods):
    table = Table(players, changes)
    table.seat_scribes(*rows)
    table.give(**goods)
    table.act("blue", banners)
    return table


def scribe(table, row, column, payees=""):
    paying = f", paying {payees}" if payees else ""
    return f"place a Scribe in row {row} on {table.scroll_at(row, column)}{paying}"


@pytest.mark.rules("EZ-63")
@pytest.mark.parametrize("order", [("Scribe", "tent 1"), ("tent 1", "Scribe")])
def test_one_scribe_and_one_tent_move_from_one_pool(order):
    changes = PLAIN | {"heroes.*.banner": "red"}
    table = blue(12, silver=9, changes=changes)
    table.play_first(*order)
    assert table.banners()[2] == 7
    assert not table.offered("Scribe") and not table.offered("move the tent")


@pytest.mark.rules("EZ-64", "EZ-65", "EZ-I10")
def test_a_scribe_takes_a_scroll_and_opens_two():
    table = blue(20, silver=9, gold=9)
    assert table.offered("Scribe") == [scribe(table, 1, column) for column in (1, 2, 3)]
    table.play(scribe(table, 1, 2), "end the turn")
    assert (table.workers("scribe"), table.workers("free")) == (1, 5)
    table.give(B, silver=9, gold=9)
    table.act("blue", 20)
    below = [scribe(table, 1, column) for column in (1, 3)]
    assert table.offered("Scribe") == below + [scribe(table, 2, n, "seat 1") for n in (2, 3)]
    table.employ(B, free=0)
    assert not table.offered("Scribe")
    table.go_to_round(2)
    assert table.scribes_in(1) == [None, A, None]


@pytest.mark.rules("EZ-66")
@pytest.mark.parametrize(
    ("row", "banners", "cost"),
    [(1, 3, {"silver": 2}), (2, 5, {"silver": 3}), (3, 6, {"gold": 1}), (4, 7, {"gold": 2})],
)
def test_the_cost_of_each_row(row, banners, cost):
    below, changes = [[A]] * (row - 1), PLAIN | {"heroes.*.banner": "red"}
    assert not blue(banners - 1, *below, **cost).offered(f"row {row}")
    assert not blue(banners, *below, **{k: n - 1 for k, n in cost.items()}).offered(f"row {row}")
    table = blue(banners, *below, changes=changes, **cost)
    table.play(scribe(table, row, 1))
    assert (table.goods(), table.banners()[2]) == ({}, 0)


@pytest.mark.rules("EZ-X9", "EZ-67")
def test_six_targets():
    table = blue(7, [A, B], [C, B], [A], silver=9, gold=2)
    assert set(table.offered("Scribe")) == {
        scribe(table, 4, 1, "seat 3"),
        scribe(table, 4, 2, "seat 3"),
        scribe(table, 3, 2, "seat 3"),
        scribe(table, 3, 2, "seat 2"),
        scribe(table, 3, 2, "seat 2 and seat 2"),
        scribe(table, 3, 3, "seat 2"),
        scribe(table, 3, 3, "seat 2 and seat 2"),
        scribe(table, 2, 3, "seat 2"),
        scribe(table, 1, 3),
    }


@pytest.mark.rules("EZ-X19", "EZ-67", "EZ-I8")
def test_each_rival_scribe_on_the_route_is_paid():
    assert not blue(7, [D], [A], [D], silver=1, gold=2).offered("row 4")
    table = blue(7, [D], [A], [D], silver=2, gold=2)
    table.play(scribe(table, 4, 1, "seat 4 and seat 4"))
    assert (table.goods(), table.goods(D)) == ({}, {"silver": 2})
    assert table.ledger.players[A].link_fees_paid == table.ledger.players[D].link_fees_received == 2


@pytest.mark.rules("EZ-68")
def test_the_first_scribe_in_a_row_takes_its_food():
    table = blue(6, [A], [A], changes={"scrolls.*.when_taken": {}}, gold=1)
    table.play(scribe(table, 3, 1), "end the turn")
    table.give(B, gold=1, silver=2)
    table.act("blue", 6)
    table.play_first("row 3")
    assert (table.goods(), table.goods(B)) == ({"silver": 2, "food": 2}, {})


@pytest.mark.rules("EZ-69", "EZ-R14")
def test_a_scroll_works_for_its_owner_from_the_next_placement():
    table = blue(5, [A], changes={"scrolls.w12.place": 4}, silver=9)
    table.play("on W12", "end the turn")
    table.give(B, silver=2)
    table.act("blue", 3)
    table.play_first("row 1")
    table.pass_turns(3)
    table.act("blue", 3)
    table.play_first("row 1")
    assert len(table.offered("blessing")) == len(table.moves()) == 3


@pytest.mark.rules("EZ-70", "EZ-21", "EZ-R21")
@pytest.mark.parametrize("round_number", [1, 2, 3])
def test_a_hero(round_number):
    rewards = ["cinders", "wood", "stone"]
    hero = {f"heroes.ezra.round_{n}": {reward: 1} for n, reward in enumerate(rewards, start=1)}
    colours = {"heroes.ezra.banner": "blue", "characters.*.permanent": "red"}
    table = Table(3, hero | colours | {"characters.*.banners": {}, "shofar_passes": 0})
    table.go_to_round(round_number)
    table.give(silver=2, food=0)
    table.act("blue", 3)
    table.play("on Ezra")
    assert table.goods() == dict.fromkeys(rewards[:round_number], 1) and table.banners()[2] == 1
    table.pass_turns(3)
    table.play_first("play the")
    assert table.banners()[2] == 1


@pytest.mark.rules("EZ-71", "EZ-X10")
def test_the_four_tent_moves():
    assert blue(12, stone=1, gold=1).offered("move the tent") == [
        "move the tent 1 for 2 banners",
        "move the tent 2 for 4 banners",
        "move the tent 3 for 7 banners and 1 stone",
        "move the tent 4 for 10 banners and 1 stone",
    ]
    assert len(blue(6, stone=1).offered("move the tent")) == 2
    table = blue(12, stone=1)
    table.play("tent 4")
    assert (table.players[A].tent_space, table.goods(), table.banners()[2]) == (4, {}, 2)
    assert not table.offered("move the tent")


@pytest.mark.rules("EZ-72")
def test_the_tent_goes_round_and_collects_all_it_crosses():
    table = blue(10, changes={"tent.map": [{"gold": 1}, {"food": 2}, {"silver": 1}]}, wood=1)
    table.players[B].tent_space = 1
    table.play("tent 4")
    assert (table.players[A].tent_space, table.goods()) == (1, {"gold": 2, "silver": 1, "food": 2})


@pytest.mark.rules("EZ-117")
def test_white_scribes_open_scrolls_for_a_fee_to_the_bank():
    table = blue(5, players=2, silver=4)
    assert table.scribes_in(1) == [WHITE, None, WHITE] and len(table.offered("row 2")) == 4
    table.play(scribe(table, 2, 4, "the bank"))
    assert table.goods() == table.goods(B) == {}


@pytest.mark.rules("EZ-118", "EZ-R13")
@pytest.mark.parametrize("edge", [0, -1])
def test_a_white_scribe_is_pushed_up_its_edge_and_out(edge):
    table = Table(2, {"scrolls.*.when_taken": {}, "scrolls.*.trigger": "never"})
    for row, goods in [(1, {"silver": 2}), (2, {"silver": 3}), (3, {"gold": 1})]:
        assert table.scribes_in(row)[edge] == WHITE
        table.give(**goods, food=0)
        table.act("blue", 6)
        table.play(scribe(table, row, row + 2 if edge else 1))
        assert table.scribes_in(row)[edge] == A and table.goods().get("food", 0) == row - 1
        table.pass_turns(2)
    assert table.scribes_in(4) == [None] * 6
    assert sum(scroll.has_white_scribe for scroll in table.table.scrolls) == 1


@pytest.mark.rules("EZ-R13")
def test_a_white_scribe_skips_an_occupied_scroll():
    table = blue(3, [], [B], players=2, silver=2)
    table.play(scribe(table, 1, 1))
    assert [table.scribes_in(row)[0] for row in (1, 2, 3)] == [A, B, WHITE]
    table.pass_turns(2)
    table.give(gold=1, silver=1)
    table.act("blue", 6)
    table.play(scribe(table, 3, 1, "seat 2"))
    assert table.goods(B) == {"silver": 1} and table.scribes_in(3)[0] == A


@pytest.mark.rules("EZ-64")
def test_the_last_free_worker_can_take_a_rows_last_scroll():
    table = blue(3, [B, C], silver=2)
    table.employ(free=1)
    table.play(scribe(table, 1, 3))
    assert table.scribes_in(1) == [B, C, A] and table.scribes_in(2) == [None] * 4


@pytest.mark.rules("EZ-65")
@pytest.mark.parametrize("column", [1, 2, 3])
def test_each_scroll_opens_just_the_two_above_it(column):
    table = blue(9, [None] * (column - 1) + [A], silver=9)
    assert table.offered("row 2") == [scribe(table, 2, n) for n in (column, column + 1)]
    assert [row.open_scrolls for row in table.table.scribe_rows] == [2, 2, 0, 0]


@pytest.mark.rules("EZ-67")
def test_routes_that_pay_alike_are_one_move_and_fees_come_on_top_of_the_cost():
    assert not blue(5, [B, B], silver=3).offered("row 2")
    table = blue(5, [B, B], silver=4)
    table.game.legal(table.state, table.rules, legal := fresh(Moves))
    assert legal.count == len(table.moves())
    assert table.offered("row 2") == [scribe(table, 2, n, "seat 2") for n in (1, 2, 3)]


@pytest.mark.rules("EZ-71")
@pytest.mark.parametrize(("banners", "moves"), [(1, 0), (2, 1), (3, 1), (9, 3)])
def test_a_tent_move_needs_its_banners(banners, moves):
    assert len(blue(banners, stone=1).offered("move the tent")) == moves


@pytest.mark.rules("EZ-118")
def test_a_white_scribe_moves_up_one_row():
    table = blue(3, players=2, silver=2)
    table.play(scribe(table, 1, 1))
    assert [table.scribes_in(row)[0] for row in (1, 2, 3)] == [A, WHITE, None]
