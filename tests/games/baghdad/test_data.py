import pytest

from simkit.data.changes import apply_changes
from simkit.data.rules import build_setting
from simkit.schema.changes import parse_changes
from simkit.schema.errors import BadInput
from simkit.studies.stand_in_sets import draw_stand_ins
from tests.support import shipped


def changed(changes):
    return apply_changes(shipped("baghdad").dataset, parse_changes(changes))


@pytest.mark.parametrize(
    ("changes", "blamed"),
    [
        ({"start.favour.4": 5}, "start.favour"),
        ({"layout": {"books": "port_1", "patients": "port_1"}}, "layout"),
        (
            {
                "layout": dict.fromkeys(["books", "patients", "students", "buildings"], "palace")
                | {"architects": "column_1"}
            },
            "layout",
        ),
        ({"goods": 3}, "pieces.dome.cost"),
        ({"river.left_1.gives": {"glass": 1}}, "river.left_1.gives"),
        ({"day_cards.*.copies": 0}, "day_cards"),
        ({"starting_cards.a1.hand": "b"}, "starting_cards"),
        ({"boards.a.artifact_points": [1]}, "boards.a.artifact_points"),
        ({"boards.b.books": [1]}, "boards.b.books"),
        ({"board_rewards.a_1.above_space": 6}, "board_rewards.a_1"),
        ({"board_rewards.*.board": "a"}, "boards.a"),
        ({"locations.slot_1a.connected": ["palace_1"]}, "locations.slot_1a.connected"),
        ({"locations.*.quadrant": 1}, "locations"),
        ({"tiles.book.copies.1": 5}, "tiles"),
        ({"river.left_1.after": "left_2"}, "river.left_1.after"),
        ({"ports.port_1.after": "left_1"}, "river.left_near_1"),
        ({"river.left_1.gives": {"boat_moves": 9}}, "river.left_1.gives"),
        ({"port_slots.*.port": "port_2"}, "ports.port_2"),
        ({"pieces.wall_1.part": "tower"}, "pieces"),
        ({"pieces.dome.part": "base"}, "pieces"),
    ],
)
def test_unplayable_data_is_refused_by_name(changes, blamed):
    with pytest.raises(BadInput) as refusal:
        build_setting(shipped("baghdad").game, changed(changes), 4)
    assert blamed in [line.partition(":")[0] for line in str(refusal.value).splitlines()]


@pytest.mark.rules("BG-G20")
@pytest.mark.parametrize(
    ("changes", "blamed"),
    [
        ({"day_cards.day_1.copies": 2}, "day_cards"),
        ({"day_cards.day_2.icons": {"brick": 4}}, "day_cards.day_2"),
        ({"night_cards.night_1.points": 9}, "night_cards.night_1"),
        ({"starting_cards.b1.icons": {"brick": 1}}, "starting_cards"),
        ({"locations.palace_1.connected": []}, "locations.palace_1"),
        ({"locations.slot_1a.connected": ["slot_3c"]}, "locations.slot_1a"),
        ({"locations.*.players": 2}, "locations"),
        ({"tiles.book.copies.2": 12}, "tiles"),
        ({"river.*.gives": {}}, "river"),
        ({"port_slots.port_3_d.points": 2}, "ports.port_3"),
        ({"pieces.dome.points": 12}, "pieces.dome"),
        ({"buildings.mint.cost": 6}, "buildings.mint"),
        ({"library.three_skill.spaces": 1}, "library"),
        ({"skill_tiles.skill_1.icon": "quill"}, "skill_tiles"),
        ({"boards.c.boats": [1, 1, 1, 1]}, "boards.c"),
        ({"boards.*.books": [3, 3, 3, 3, 4]}, "boards.a.books"),
    ],
)
def test_a_stand_in_beyond_its_limits_is_named(changes, blamed):
    problems = shipped("baghdad").game.check_stand_ins(changed(changes).data)
    assert blamed in [problem.key for problem in problems]


@pytest.mark.rules("BG-G20")
def test_drawn_stand_ins_keep_to_their_limits_and_vary_the_structure():
    loaded, shapes = shipped("baghdad"), []
    for seed in range(30):
        data = draw_stand_ins(loaded.game, loaded.dataset, seed).data
        assert not [*loaded.game.check_stand_ins(data), *loaded.game.check(data, 4)], seed
        tables = ("day_cards", "river", "port_slots", "board_rewards", "tiles")
        links = tuple(data["locations"]["slot_1a"]["connected"])
        shapes.append([*(len(data[table]) for table in tables), data["goods"], links])
        sites = [one["players"] for one in data["locations"].values() if one["ground"] == "site"]
        values = tuple(slot["points"] for slot in data["port_slots"].values())
        spots = tuple(data["pieces"]["wall_1"]["spots"])
        shapes[-1] += [sum(sites), values, spots, data["library"]["three_skill"]["spaces"]]
        assert "'vp'" not in str(data), "the score pad has no line for VP gained in play"
    assert all(len(set(column)) > 1 for column in zip(*shapes, strict=True))
