import pytest

from simkit.kernel import CHANCE, members
from tests.games.ezra.table import A, B, C, D, Table

WALL = "dung_2"
"""It touches no gate."""
COST = {f"walls.{WALL}": {"banners": 4, "wood": 1, "stone": 1, "blessing": "red"}}


def wall_cards(table, words="lay"):
    return [int(move.split()[3]) - 1 for move in table.offered(f"{words} wall card")]


@pytest.mark.rules("EZ-47")
def test_one_space_for_each_action():
    table = Table(changes=COST)
    table.act("grey", 0)
    assert len(table.offered("work on")) == 6 + len(table.data["walls"])
    table = Table(changes=COST)
    table.build_wall(WALL)
    assert not table.offered("work on") and not table.offered("build")


@pytest.mark.rules("EZ-48")
@pytest.mark.parametrize(("cube", "cost"), [("cinders", 1), ("wood", 2), ("stone", 2), ("gold", 3)])
def test_clearing_a_cube(cube, cost):
    table = Table()
    table.work_on(WALL, 2 * cost - 1, **{cube: 2})
    table.play(f"clear {cube}")
    assert (table.goods(), table.banners()[1]) == ({cube: 1}, cost - 1)
    assert not table.offered("clear") and table.offered("end the turn")


@pytest.mark.rules("EZ-49", "EZ-50", "EZ-I7")
def test_the_last_cube_gives_the_blessing_and_opens_the_space():
    table = Table(changes=COST)
    table.work_on(WALL, 20, cinders=2)
    table.play("clear cinders")
    assert not table.offered("build") and table.blessings() == [0, 0, 0]
    table.pass_turns()
    table.work_on(WALL, 1, cinders=1)
    table.play("clear cinders", "end the turn")
    table.build_wall(WALL)
    assert [player.blessing_track.values() for player in table.players[:3]] == [
        [0] * 3,
        [0, 1, 0],
        [0] * 3,
    ]
    table.pass_turns()
    table.act("grey", 9)
    assert table.site(WALL).owner == C and not table.offered("wall 2 after the Dung Gate")


@pytest.mark.rules("EZ-49")
def test_a_gate_space_gives_no_blessing():
    table = Table()
    table.work_on("dung", 1, cinders=1)
    table.play("clear cinders")
    assert table.blessings() == [0, 0, 0]


@pytest.mark.rules("EZ-51", "EZ-X18")
@pytest.mark.parametrize("banners", [7, 8])
def test_clearing_and_building_at_once(banners):
    table = Table(changes={"walls.east_2.wood": 1, "walls.east_2.stone": 1})
    table.work_on("east_2", banners, cinders=1, wood=1, stone=1)
    table.play("clear cinders", "clear wood", "clear stone")
    assert table.blessings() == [0, 0, 1]
    offers = ["build the wall for 3 banners, 1 wood, 1 stone"]
    assert table.offered("build") == offers * (banners - 7)


@pytest.mark.rules("EZ-52")
def test_gold_or_banners_replace_each_cube():
    table = Table(changes=COST)
    table.give(wood=2, gold=1, cinders=5)
    table.work_on(WALL, 9)
    prices = {move.removeprefix("build the wall for ") for move in table.offered("build")}
    assert prices == {"7 banners, 1 gold", "7 banners, 1 wood", "4 banners, 1 wood, 1 gold"}
    table.play("4 banners")
    assert (table.goods(), table.banners()[1]) == ({"cinders": 5, "wood": 1}, 5)


@pytest.mark.rules("EZ-53", "EZ-54", "EZ-59")
def test_a_wall_card_is_one_of_three():
    cards = {"wall_cards.*.benefit": {"food": 1}, "wall_cards.*.points": 3}
    table = Table(2, COST | cards)
    table.work_on(WALL, 10)
    table.play("build the wall")
    laid, top, bottom = wall_cards(table)
    table.play(f"lay wall card {laid + 1} ")
    assert wall_cards(table, "leave") == [top, bottom]
    table.play(f"leave wall card {top + 1} ")
    assert (table.site(WALL).card, table.goods(), table.vp()[A]) == (laid, {"food": 1}, 10)
    assert table.players[A].wall_points == 3
    table.pass_turns(2)
    table.work_on("fountain_2", 30)
    table.play_first("build the wall")
    assert top in wall_cards(table) and not {laid, bottom} & set(wall_cards(table))


@pytest.mark.rules("EZ-55", "EZ-R12")
def test_the_last_wall_cards():
    table = Table(2)
    deck = table.players[A].wall_cards
    deck.cards = 0b11
    for site, drawn in [(WALL, [0, 1]), ("fountain_2", [1])]:
        table.work_on(site, 30)
        table.play_first("build the wall")
        assert wall_cards(table) == drawn
        table.play_first("lay")
        table.pass_turns(2)
    assert list(members(deck.cards)) == []
    table.work_on("old_1", 30)
    assert not table.offered("build")


@pytest.mark.rules("EZ-56", "EZ-57", "EZ-58", "EZ-59", "EZ-I8")
def test_building_a_gate():
    table = Table(3, {"gates.dung.bonus": {"food": 2}, "gates.dung.points": 4})
    table.give(wood=1, stone=2)
    table.work_on("dung", 3)
    assert table.offered("build") == ["build the gate for 3 banners, 1 wood, 2 stone"]
    table.play("build")
    assert table.goods() == {"silver": 1, "food": 2}
    assert table.site("dung").silver == 0
    assert (table.workers("gatekeeper"), table.workers("free")) == (2, 5)
    assert (table.site("dung").owner, table.vp()[A], table.players[A].gate_points) == (A, 10, 4)


@pytest.mark.rules("EZ-58")
def test_no_gate_without_a_free_worker():
    table = Table()
    table.employ(free=0)
    table.work_on("dung", 30)
    assert not table.offered("build")


@pytest.mark.rules("EZ-X5", "EZ-52")
def test_a_gate_for_six_banners_and_two_gold():
    table = Table()
    table.give(gold=2)
    table.work_on("dung", 6)
    table.play("build the gate for 6 banners, 2 gold")
    assert (table.site("dung").owner, table.goods(), table.banners()[1]) == (A, {}, 0)


@pytest.mark.rules("EZ-X6", "EZ-60")
def test_walls_beside_a_gate_reward_both_owners():
    table = Table()
    table.erect("muster", D)
    for site in ("sheep_3", "muster_1", "muster_2"):
        table.build_wall(site)
        table.pass_turns()
    once, twice = {"cinders": 1, "stone": 1}, {"cinders": 2, "stone": 2}
    assert [table.goods(seat) for seat in range(4)] == [once, once, {}, twice]


@pytest.mark.rules("EZ-X7", "EZ-62")
def test_a_gate_between_two_walls_makes_two_connections():
    table = Table()
    table.erect("muster_3", B)
    table.erect("east_1", C)
    table.work_on("east", 12)
    table.play("build")
    assert [table.goods(seat).get("cinders") for seat in range(4)] == [4, 2, 2, None]


@pytest.mark.rules("EZ-R4")
def test_connections_pay_the_builder_first_and_then_clockwise():
    table = Table(changes={"gates.east.connection": {"altar": 1}})
    table.erect("muster_3", D)
    table.erect("east_1", B)
    table.work_on("east", 12)
    table.play("build")
    assert table.altar_ranks() == [1, 2, 4, 3]


@pytest.mark.rules("EZ-X8", "EZ-61")
def test_owning_both_halves_pays_once():
    table = Table()
    table.build_wall("east_2")
    assert table.goods() == {"stone": 1, "silver": 1}


@pytest.mark.rules("EZ-114", "EZ-R6")
def test_neutral_pieces_take_no_work_and_make_no_connection():
    table = Table(3)
    table.act("grey", 0)
    assert not table.offered("after the Muster Gate") and not table.offered("work on the Old")
    assert sum(table.rubble("muster_1")) == 0
    table.pass_turns()
    table.build_wall("old_1")
    table.pass_turns()
    table.work_on("muster", 12)
    table.play("build")
    assert [table.goods(seat) for seat in (A, B, C)] == [{}, {}, {"silver": 1}]
    assert not table.site("sheep_3").is_built


@pytest.mark.rules("EZ-58")
def test_the_last_free_worker_can_keep_a_gate():
    table = Table()
    table.employ(free=1)
    table.work_on("dung", 12)
    table.play("build")
    assert (table.workers("free"), table.workers("gatekeeper")) == (0, 2)


@pytest.mark.rules("EZ-52")
def test_gold_replaces_only_the_cubes_that_are_not_paid():
    table = Table(changes=COST)
    table.give(wood=1, stone=1, gold=9)
    table.work_on(WALL, 4)
    prices = {move.partition("4 banners, ")[2] for move in table.offered("build")}
    assert prices == {"2 gold", "1 wood, 1 gold", "1 stone, 1 gold", "1 wood, 1 stone"}


@pytest.mark.rules("EZ-53")
def test_wall_cards_are_drawn_in_a_step_of_chance():
    table = Table(changes=COST)
    table.work_on(WALL, 10)
    table.play("build the wall", resolve_chance=False)
    assert table.mover == CHANCE and table.players[A].wall_cards.hand_size == 0
