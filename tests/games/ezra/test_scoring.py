import pytest

from tests.games.ezra.table import A, B, C, Table, with_scroll

NO_LEAD = {"altar.leader_points": 0}


def prosper(table):
    """Give seat A a different number of each thing that is counted."""
    player = table.players[A]
    table.seat_scribes([A, A], [A], [A, A], [A])
    table.employ(levite=4, gatekeeper=3, free=0)
    table.develop("guards", "labourers", "traders")
    player.walls, player.gates = 9, 2
    player.blessing_track = [5, 2, 6]
    table.put_on_altar(7)
    table.fill_temple(*[table.table.temple_width] * 2)


def added_by(scroll):
    plain, table = Table(), with_scroll(scroll)
    taken = table.vp()[A] - 10
    for one in (plain, table):
        prosper(one)
    return taken, table.scores()[A] - plain.scores()[A] - taken


@pytest.mark.rules(
    "EZ-S1", "EZ-S2", "EZ-S3", "EZ-S4", "EZ-S5", "EZ-S6", "EZ-S7", "EZ-S8", "EZ-S9", "EZ-S10"
)
@pytest.mark.parametrize(("scoring", "points"), [*enumerate([9, 4, 5, 6, 2, 3, 4, 7, 4, 7], 1)])
def test_what_a_tucked_character_scores(scoring, points):
    table = Table(2, {"characters.*.scoring": f"s{scoring}", "altar.golden": [2, 5, 7, 8]})
    table.go_to_tucking()
    prosper(table)
    table.finish_round()
    assert sum(table.ledger.players[A].tuck_points) == points


@pytest.mark.rules("EZ-S10")
def test_a_lone_scribe_counts_once():
    table = Table(2, {"characters.*.scoring": "s10"})
    table.seat_scribes([B], [A])
    table.finish_round()
    assert sum(table.ledger.players[A].tuck_points) == 2


@pytest.mark.rules("EZ-102", "EZ-103", "EZ-X16")
@pytest.mark.parametrize(
    ("goods", "points"),
    [
        ({"gold": 5}, 3),
        ({"stone": 5}, 2),
        ({"wood": 5}, 2),
        ({"food": 5}, 2),
        ({"cinders": 5}, 1),
        ({"silver": 9}, 1),
        ({"silver": 4, "gold": 1, "food": 1, "cinders": 1}, 2),
        ({"silver": 14}, 2),
    ],
)
def test_goods_turn_into_silver_and_silver_into_points(goods, points):
    table = Table(changes=NO_LEAD)
    table.give(**goods)
    assert table.scores() == [10 + points, 10, 10, 10]


@pytest.mark.rules("EZ-104", "EZ-105")
def test_tiles_and_the_altar_lead():
    table = Table()
    table.develop("guards", "farmers", "elders")
    table.put_on_altar(1, 4, 4, 0)
    assert table.scores() == [16, 13, 10, 10]


@pytest.mark.rules("EZ-106")
def test_walls_and_gates_score_their_printed_points():
    table = Table(changes=NO_LEAD | {"wall_cards.*.points": 3, "gates.fish.points": 4})
    table.build_wall("dung_2")
    table.pass_turns()
    table.work_on("fish", 12)
    table.play("build")
    assert (table.vp(), table.scores()) == ([10] * 4, [13, 14, 10, 10])


@pytest.mark.rules("EZ-107")
def test_scribes_score_by_their_row():
    table = Table(changes=NO_LEAD)
    table.seat_scribes([0, 0], [1], [2], [3])
    assert table.scores() == [12, 12, 13, 14]


@pytest.mark.rules("EZ-108", "EZ-120", "EZ-119")
def test_the_highest_total_wins_and_the_altar_breaks_a_tie():
    table = Table(changes=NO_LEAD)
    for player, vp in zip(table.players, [20, 20, 20, 21], strict=True):
        player.score = vp
    table.put_on_altar(3, 5, 5, 0)
    assert table.ranks() == [4, 2, 3, 1]


@pytest.mark.rules("EZ-108", "EZ-69", "EZ-G2", "EZ-G3", "EZ-G4", "EZ-G5", "EZ-G6", "EZ-G7")
@pytest.mark.parametrize(
    ("scroll", "taken", "at_the_end"),
    [("g2", 0, 2), ("g3", 1, 4), ("g4", 1, 3), ("g5", 1, 2), ("g6", 0, 5), ("g7", 0, 2)],
)
def test_gold_scrolls(scroll, taken, at_the_end):
    assert added_by(scroll) == (taken, at_the_end)


@pytest.mark.rules("EZ-G5")
def test_a_temple_row_is_full_with_its_last_space():
    table = with_scroll("g5", NO_LEAD)
    table.fill_temple(table.table.temple_width - 1)
    table.give(stone=1)
    table.act("red", 1)
    assert table.scores()[A] == 11
    table.play("temple row 1")
    assert table.scores()[A] == 13


@pytest.mark.rules("EZ-G4", "EZ-R7")
def test_a_corner_is_not_a_gate_built():
    table = with_scroll("g4", NO_LEAD)
    table.players[A].walls = 2
    assert table.scores()[A] == 11


@pytest.mark.rules("EZ-G1")
def test_silver_scores_in_threes():
    table = with_scroll("g1", NO_LEAD)
    for seat in (A, C):
        table.give(seat, silver=11, gold=1)
    assert table.scores() == [14, 10, 12, 10]


@pytest.mark.rules("EZ-G8", "EZ-R24")
def test_the_character_left_in_hand_scores():
    scorings = {f"scorings.s{n}": {"base": n, "each": 0} for n in range(1, 11)}
    table = with_scroll("g8", NO_LEAD | scorings, players=2)
    assert table.scores() == [20, 10]
    table.go_to_round(3)
    table.finish_round()
    (card,) = table.cards(table.players[A].characters.hand)
    assert table.points("gold_scrolls") == int(table.data["characters"][card]["scoring"][1:])


@pytest.mark.rules("EZ-108")
def test_a_wood_scroll_scores_nothing_at_the_end():
    assert added_by("w8") == (1, 0)
