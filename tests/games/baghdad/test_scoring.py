import pytest

from simkit.games.baghdad.ledger import Area, Focus, Points
from simkit.games.baghdad.rules.vocabulary import Scored
from simkit.kernel import NOBODY
from simkit.ledger.events import Event
from tests.games.baghdad.table import A, B, Table

NIGHTS = {
    "night_cards.night_2": {"needs": {"anvil": 2}, "points": 7, "icons": {"anvil": 1}},
    "night_cards.night_3": {"needs": {"books": 1}, "points": 4},
}


@pytest.mark.rules("BG-91", "BG-X11")
def test_a_port_multiplies_its_tiles_count():
    table = Table(2)
    table.launch("left_near_1")
    table.set_sail(1)
    table.play("to port 1")
    table.have(books=4, students=2)
    assert table.scores() == [3 * 4, 0]


@pytest.mark.rules("BG-92", "BG-X12")
def test_a_column_multiplies_its_tiles_count():
    table = Table()
    table.build_piece("foundation_1")
    table.build_piece("tower_1")
    table.have(patients=5, books=2)
    assert table.scores()[A] == (1 + 3) * 5


@pytest.mark.rules("BG-93", "BG-94", "BG-G5")
@pytest.mark.parametrize(
    ("tile", "count"),
    [
        *{"patients": 2, "students": 3, "books": 1, "artifact_types": 1}.items(),
        *{"buildings": 1, "architects": 2, "port_boats": 1, "night_cards": 0}.items(),
    ],
)
def test_what_each_scoring_tile_counts(tile, count):
    table = Table(changes={"board_rewards.*.above_space": 5, "buildings.*.effect": {}})
    table.launch("left_near_1", "start", "right_1")
    table.set_sail(1)
    table.play("to port 1", "no port action")
    for name, copies in {"silk_patient": 2, "boat_student": 3, "book": 1, "vase": 2}.items():
        for space in range(1, copies + 1):
            table.place(name, space)
    table.build_piece("wall_1")
    table.build_piece("wall_2")
    table.own("stables", quadrant=1)
    table.players[A].multipliers = [0] * 8
    others = table.scores()[A]
    table.players[A].multipliers[Scored[tile.upper()]] = 10
    assert table.scores()[A] - others == 10 * count


@pytest.mark.rules("BG-95", "BG-99", "BG-G10")
def test_night_cards_in_the_row_count_if_met_at_the_end():
    table = Table(
        2, NIGHTS | {"day_cards.day_2": {"icons": {"anvil": 1}, "needs": {}, "reward": {"vp": 9}}}
    )
    table.pass_turns(2 * 18 - 1)
    table.lay_row("night_2", "night_3", "day_2")
    table.have(night_cards=2)
    table.players[A].multipliers[Scored.NIGHT_CARDS] = 10
    table.give(coins=9, silk=9, wilds=9, steps=9)
    table.players[A].score = 0
    table.pass_turns()
    assert table.mover == NOBODY and table.scores()[A] == 7 + 10 * (2 + 1)
    checked = [(card, met) for seat, card, met in table.logged("night_checked") if seat == A]
    assert checked[-2:] == [(1, 100), (2, 0)]


@pytest.mark.rules("BG-96", "BG-X13", "BG-G8")
def test_the_architects_guild_scores_3_for_each_architect_and_has_no_use():
    table = Table()
    table.own("architects_guild", quadrant=1)
    table.have(architects=4)
    table.visit("palace_1")
    assert table.scores()[A] == 12 and not table.offered("use the")


@pytest.mark.rules("BG-101", "BG-102", "BG-G19")
@pytest.mark.parametrize(
    ("favour", "shame", "points"), [(-4, 0, -8), (-4, 2, -14), (0, 1, -3), (2, 0, 5)]
)
def test_favour_and_shame(favour, shame, points):
    table = Table(changes={"favour_track.plus_2.points": 5})
    table.give(favour=favour)
    table.players[A].shame_tokens = shame
    assert table.scores()[A] == points


@pytest.mark.rules("BG-103", "BG-G10")
def test_the_total_is_the_sum_of_its_lines_and_the_ledger_keeps_each():
    changes = {"buildings.stables.effect": {"vp": 2}, "boards.a.artifact_points.1": 6}
    changes |= {"pieces.wall_1": {"points": 8, "spots": [0, 0]}}
    table = Table(2, changes | {"night_cards.night_2": {"needs": {}, "points": 11}})
    player = table.players[A]
    table.slide_off("night_2")
    table.table.cards["night_2"].points = 0  # The deck has a copy too.
    table.place("vase", 1)
    table.build_piece("wall_1")
    table.start_step_4_again()
    table.own("stables", quadrant=1)
    table.own("hospital", quadrant=2)
    table.visit("palace_1")
    table.take_reward()
    table.go_to("draw")
    player.working[0] = 0
    table.have(books=2, patients=3)
    player.multipliers[Scored.BOOKS], player.multipliers[Scored.PATIENTS] = 3, 5
    player.shame_tokens = 1
    table.give(favour=-4)
    table.pass_turns(2 * 18)
    record = table.ledger.players[A]
    assert dict(zip(Points.words(), record.points, strict=True)) == {
        **{"buildings": 9, "base_and_dome": 8, "night_cards": 11, "artifacts": 6},
        **{"favour": -8, "shame": -3, "rewards": 2},
    }
    assert table.scores() == [6 + 15 + 25, 0] and table.ranks() == [1, 2]
    assert (record.river[Scored.BOOKS], record.palace[Scored.PATIENTS]) == (6, 15)
    assert (record.tiles_in[Area.RIVER], record.tiles_in[Area.PALACE]) == (6, 15)
    assert (record.focus, table.ledger.players[B].focus) == (Focus.PALACE, Focus.BOTH)
    events = {
        event.name: list(event.items) for event in table._setting.ledger.declarations.all(Event)
    }
    for event, keys in (
        ("place_points", ["books_port_1", "patients_column_1"]),
        ("area_points", ["books_river", "patients_palace"]),
    ):
        scored = {events[event][item]: points for _, item, points in table.logged(event) if points}
        assert scored == dict(zip(keys, [6, 15], strict=True))
    assert {margin for _, _, margin in table.logged("area_margin")} == {46}
    assert table.logged("building_used") == [(A, table.row("buildings", "stables"), 1)]


@pytest.mark.rules("BG-110", "BG-111", "BG-112", "BG-G19")
def test_ties_go_to_night_points_then_to_favour_and_then_are_shared():
    table = Table(changes=NIGHTS | {"favour_track.*.points": 0})
    for player, (night, other) in zip(table.players, [(3, 3), (3, 7), (3, 7), (3, 4)], strict=True):
        player.night_points, player.score = night, night + other
    table.lay_row("night_3")
    table.have(books=1)
    table.have(3, night_cards=1)
    table.players[3].multipliers[Scored.NIGHT_CARDS] = 3
    for seat, favour in enumerate([-2, 1, 1, 0]):
        table.give(seat, favour=favour)
    assert table.scores() == [10] * 4 and table.ranks() == [1, 2, 2, 4]
    table.have(books=0)
    assert table.ranks() == [4, 1, 1, 3]
