import pytest

from simkit.games.ezra.rules.vocabulary import Blessing
from tests.games.ezra.table import A, B, C, D, Table, rewarding


def red(banners, levites=1, players=4, changes=(), **goods):
    table = Table(players, changes)
    table.employ(levite=levites)
    table.give(**goods)
    table.act("red", banners)
    return table


def one_short_of_a_sector(levites, altar, players=4, changes=()):
    """Seat A can fill the first sector, of two columns, in row 4."""
    sectors = {f"temple.sectors.{count}": [2, 2, 2] for count in ("two", "three", "four")}
    table = Table(players, sectors | dict(changes))
    for seat, count in enumerate(levites):
        table.employ(seat, levite=count)
    table.put_on_altar(*altar)
    table.fill_temple(2, 3, 2, 1, 2)
    table.give(stone=2)
    table.act("red", 8)
    return table


@pytest.mark.rules("EZ-X2", "EZ-27", "EZ-28", "EZ-R2")
def test_a_second_levite():
    assert not red(0, food=1).offered("Levite")
    table = red(0, food=9)
    table.play("add a Levite")
    assert table.goods() == {"cinders": 1, "food": 7} and not table.offered("Levite")
    assert (table.workers("levite"), table.workers("free")) == (2, 5)


@pytest.mark.rules("EZ-27", "EZ-30")
def test_a_levite_comes_before_or_after_the_placements():
    before = red(9, food=2, stone=3)
    before.play("add a Levite", "stone in temple row 1", "stone in temple row 1")
    assert not before.offered("temple")
    after = red(9, levites=2, food=3, stone=3)
    after.play("stone in temple row 1", "add a Levite")
    assert not after.offered("temple")


@pytest.mark.rules("EZ-27", "EZ-29")
def test_a_levite_needs_a_worker_and_a_space():
    assert red(0, levites=5, food=20).offered("Levite")
    assert not red(0, levites=6, food=20).offered("Levite")
    table = red(0, food=20)
    table.employ(free=0)
    assert not table.offered("Levite")


@pytest.mark.rules("EZ-X3", "EZ-30")
def test_two_levites_place_two_resources():
    table = red(6, levites=2, wood=3)
    table.play("wood in temple row 3", "burn wood")
    assert table.banners()[0] == 0 and table.players[A].altar_space == 2
    table = red(6, levites=2, wood=3)
    table.play("wood in temple row 2", "wood in temple row 2")
    assert not table.offered("temple") and not table.offered("burn")


@pytest.mark.rules("EZ-X4", "EZ-31", "EZ-R27")
def test_an_idle_levite_gives_a_banner():
    assert not red(1, levites=2, wood=1).offered("burn")
    table = red(2, levites=2, wood=2, cinders=1)
    table.play("burn wood")
    assert table.players[A].altar_space == 2 and not table.offered("burn")
    table = red(1, levites=3, wood=1, cinders=1)
    table.play("burn wood")
    assert not table.offered("burn")
    table = red(2, levites=4, wood=1, cinders=2)
    table.play("burn wood")
    assert table.offered("burn cinders")


@pytest.mark.rules("EZ-32", "EZ-33")
@pytest.mark.parametrize(
    ("row", "goods", "tent", "free"),
    [(1, {}, 0, 6), (2, {"silver": 1}, 0, 6), (3, {"food": 1}, 0, 6), (4, {}, 1, 6), (5, {}, 0, 7)],
)
@pytest.mark.parametrize(("resource", "points"), [("wood", 1), ("stone", 1), ("gold", 2)])
def test_a_temple_placement(row, goods, tent, free, resource, points):
    table = red(row, **{resource: 1})
    assert len(table.offered("temple")) == row
    table.play(f"place {resource} in temple row {row}")
    assert (table.goods(), table.players[A].tent_space, table.workers("free")) == (
        goods,
        tent,
        free,
    )
    filled = table.table.temple_rows[row - 1].filled
    assert (table.vp()[A], table.banners()[0], filled) == (10 + points, 0, 1)


@pytest.mark.rules("EZ-32", "EZ-I9")
def test_no_cinders_and_no_full_row():
    table = red(2, cinders=1, gold=1)
    table.fill_temple(table.table.temple_width)
    assert table.offered("temple") == ["place gold in temple row 2"]


@pytest.mark.rules("EZ-34", "EZ-35", "EZ-36", "EZ-37", "EZ-38", "EZ-I9")
def test_a_sector():
    table = one_short_of_a_sector(levites=[2, 4, 1, 3], altar=[0, 0, 9, 0])
    table.play("stone in temple row 4")
    assert table.vp() == [11, 12, 9, 10]
    silver = [{"silver": n} for n in (4, 1, 3)]
    assert [table.goods(seat) for seat in (B, C, D)] == silver
    assert table.goods() == {"stone": 1, "silver": 2, "food": 2}
    table.play("stone in temple row 1")
    assert table.vp() == [12, 12, 9, 10]


@pytest.mark.rules("EZ-34")
def test_a_full_column_inside_a_sector_triggers_nothing():
    table = one_short_of_a_sector([1] * 4, [0] * 4)
    table.fill_temple(3, 3, 3, 2, 3)
    table.play("stone in temple row 4")
    assert table.vp() == [11, 10, 10, 10]


@pytest.mark.rules("EZ-36", "EZ-37", "EZ-119", "EZ-R11")
@pytest.mark.parametrize(
    ("levites", "altar", "vp"),
    [
        ([1, 3, 3, 1], [5, 2, 4, 5], [11, 10, 12, 9]),
        ([1, 3, 3, 1], [1, 4, 4, 5], [10, 12, 10, 10]),
        ([2, 2, 2, 2], [3, 1, 6, 3], [11, 9, 12, 10]),
    ],
)
def test_the_altar_settles_ties_in_levites(levites, altar, vp):
    table = one_short_of_a_sector(levites, altar)
    table.play("stone in temple row 4")
    assert table.vp() == vp


@pytest.mark.rules("EZ-116")
def test_two_players_lose_nothing_for_fewest_levites():
    table = one_short_of_a_sector([2, 1], [0, 0], players=2)
    table.play("stone in temple row 4")
    assert table.vp() == [13, 10]


@pytest.mark.rules("EZ-R23", "EZ-R4")
def test_the_rows_reward_comes_before_the_sector():
    table = one_short_of_a_sector([1] * 4, [3, 3, 0, 1], changes={"tent.map": [{"altar": 1}]})
    table.put_on_altar(3)
    table.play("stone in temple row 4")
    assert table.vp() == [13, 10, 9, 10]


@pytest.mark.rules("EZ-39")
@pytest.mark.parametrize(("resource", "banners", "steps"), [("wood", 3, 2), ("cinders", 1, 1)])
def test_burning(resource, banners, steps):
    assert not red(banners - 1, **{resource: 1}).offered("burn")
    table = red(banners, stone=1, gold=1, **{resource: 1})
    assert len(table.offered("burn")) == 1
    table.play(f"burn {resource}")
    assert (table.players[A].altar_space, table.banners()[0]) == (steps, 0)
    assert table.goods() == {"stone": 1, "gold": 1}


@pytest.mark.rules("EZ-40")
def test_a_marker_collects_each_bonus_entered_or_passed():
    bonuses = [{"wood": 1}, {"food": 1}, {"vp": 2}, {"gold": 1}, {"stone": 1}]
    table = rewarding({"altar": 3}, changes={"altar.bonuses": bonuses})
    table.put_on_altar(1)
    table.take_reward()
    assert (table.goods(), table.points("altar_bonuses")) == ({"gold": 1, "food": 1}, 2)
    assert table.ledger.players[A].altar_gave[:] == [1, 0, 1, 0, 0, 0, 0]


@pytest.mark.rules("EZ-41", "EZ-119")
def test_a_marker_stops_on_top_and_so_behind():
    table = rewarding({"altar": 2})
    table.put_on_altar(0, 2, 1, 3)
    table.take_reward()
    assert table.altar_ranks() == [3, 2, 4, 1]


@pytest.mark.rules("EZ-42")
@pytest.mark.parametrize(("start", "silver", "rank"), [(9, 2, 2), (10, 3, 1)])
def test_steps_past_the_end_pay_silver(start, silver, rank):
    table = rewarding({"altar": 3}, changes={"altar.length": 10})
    table.put_on_altar(start, 10)
    table.take_reward()
    assert (table.players[A].altar_space, table.goods()) == (10, {"silver": silver})
    assert table.altar_ranks()[A] == rank


@pytest.mark.rules("EZ-43", "EZ-44", "EZ-X13")
def test_sets_of_blessings():
    sets = {"blessing_sets.set_1.bonus": {"altar": 1}, "blessing_sets.set_2.bonus": {"tent": 1}}
    table = rewarding({"orange_blessing": 1, "wild_blessing": 3}, changes=sets)
    player = table.players[A]
    player.blessing_track = [0, 1, 2]
    table.take_reward()
    table.play("take the orange blessing")
    assert (player.blessing_track.values(), player.tent_space) == ([2, 1, 2], 0)
    table.play("take the red blessing", "take the purple blessing")
    assert (player.blessing_track.values(), table.players[A].altar_space, player.tent_space) == (
        [2, 2, 3],
        1,
        1,
    )


@pytest.mark.rules("EZ-45", "EZ-46", "EZ-26")
def test_a_worker_that_the_reserve_lacks_is_a_tent_step():
    table = rewarding({"worker": 3})
    table.employ(free=13)
    table.take_reward()
    assert (table.workers("reserve"), table.workers("free"), table.players[A].tent_space) == (
        0,
        13,
        2,
    )


@pytest.mark.rules("EZ-46", "EZ-R9")
def test_a_blessing_with_no_room_is_a_tent_step():
    table = rewarding({"red_blessing": 2, "wild_blessing": 2})
    player, most = table.players[A], len(table.data["blessing_sets"])
    player.blessing_track = [most, most - 1, most - 1]
    table.take_reward()
    assert list(table.moves()) == ["take the purple blessing"]
    table.play_first()
    assert (player.blessing_track.values(), player.tent_space) == ([most] * len(Blessing), 2)


@pytest.mark.rules("EZ-R10")
def test_a_substituted_step_collects_its_bonus_and_may_chain():
    table = rewarding({"worker": 1}, changes={"tent.map": [{"worker": 1}, {"gold": 1}, {}]})
    table.employ(free=14)
    table.take_reward()
    assert (table.players[A].tent_space, table.goods()) == (2, {"gold": 1})


@pytest.mark.rules("EZ-R4")
def test_rewards_resolve_first_in_first_out():
    table = rewarding({"tent": 1, "wild_blessing": 1}, changes={"tent.map": [{"basic": 1}]})
    table.take_reward()
    table.play("take the red blessing", "take wood")
    assert table.offered("play the")


@pytest.mark.rules("EZ-R19")
def test_silver_may_stand_for_a_levites_food():
    assert not red(0, food=1, silver=9).offered("Levite")
    table = red(0, levites=2, changes={"tiles.farmers_1.silver_for_food": 2}, food=2, silver=5)
    assert table.offered("Levite") == [f"add a Levite, with silver for {n} food" for n in (1, 2)]
    table.play("silver for 2 food")
    assert table.goods() == {"stone": 1, "silver": 1, "food": 1}


@pytest.mark.rules("EZ-27", "EZ-30")
def test_one_players_placements_do_not_count_against_the_next():
    table = red(1, stone=1)
    table.play("stone in temple row 1", "end the turn")
    table.give(B, food=2, stone=2)
    table.act("red", 2)
    table.play("add a Levite", "stone in temple row 1", "stone in temple row 1")
    assert table.vp()[B] == 12


@pytest.mark.rules("EZ-27", "EZ-R19")
def test_the_last_free_worker_can_be_a_levite_for_no_more_than_its_cost():
    table = red(0, changes={"tiles.farmers_1.silver_for_food": 2}, silver=20)
    table.employ(free=1)
    assert table.offered("Levite") == ["add a Levite, with silver for 2 food"]


@pytest.mark.rules("EZ-37")
def test_three_players_still_lose_for_fewest_levites():
    table = one_short_of_a_sector([3, 2, 1], [0, 0, 0], players=3)
    table.play("stone in temple row 4")
    assert table.vp() == [13, 10, 9]
