import pytest

from simkit.data.changes import apply_changes
from simkit.games.outremer.data.measures import neighbours
from simkit.schema.changes import parse_changes
from simkit.schema.errors import BadInput
from simkit.studies.stand_in_sets import draw_stand_ins
from tests.games.outremer.table import SARACENS, D, Table, printed
from tests.support import shipped


def changed(changes):
    return apply_changes(shipped("outremer").dataset, parse_changes(changes))


def test_the_shipped_map():
    data = shipped("outremer").dataset.data
    adjacent, cities = neighbours(data), data["cities"]
    assert len(adjacent) == 16 and sum(map(len, adjacent.values())) == 2 * 29
    for state in data["states"].values():
        assert sorted(cities[key]["central"] for key in adjacent[state["capital"]]) == [0, 0, 1, 1]


def test_a_new_road_runs_both_ways():
    table = Table(changes={"cities.bosra.roads": ["edessa"]})
    table.order("march", D)
    assert table.offered("attack Bosra")


def test_a_capital_can_move():
    table = Table(changes={"states.edessa.capital": "mardin"})
    assert (table.city("mardin").owner, table.city("mardin").walls) == (D, 1)
    assert (table.city("edessa").owner, table.city("edessa").walls) == (SARACENS, 2)
    assert table.bishops(D) == [("mardin", 1)]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"cities.acre.roads": ["tyre"]}, "cities.acre.roads.*tyre"),
        ({"states.edessa.capital": "tyre"}, "states.edessa.capital.*tyre"),
        (
            {"cities.acre.roads": [], "cities.jerusalem.roads": ["acre", "bosra"]},
            "cities.ascalon.roads: the map is disconnected: no roads lead from Ascalon",
        ),
        ({"cities.acre.roads": ["acre"]}, "Acre cannot be adjacent to itself"),
        ({"states.edessa.capital": "antioch"}, "states.antioch.capital: edessa has the same"),
        ({"states.edessa.sainthood": 4}, "states.edessa.sainthood"),
        ({"states.edessa.units": 21}, "states.edessa.units"),
        ({"states.tripoli.plays_from": 5}, "only 3 states"),
        ({"sainthood.length": 19}, "sainthood.bishop_spaces"),
        ({"sainthood.rescript_spaces": [6]}, "space 6"),
        ({"saracens.tokens.*": 1}, "saracens.tokens"),
        ({"planning.orders": 4}, "planning.orders"),
        ({"bishops": [0, 3]}, "bishops"),
        ({"battle.manoeuvres": 3}, "battle.manoeuvres"),
        ({"spies.mason.reward": {"march": 1}}, "spies.mason.reward: march cannot"),
        ({"buildings.well.reward": {"destroy": 1}}, "buildings.well.reward: destroy cannot"),
        ({"saracen_tactics.sally.upper": {"coins": 1}}, "saracen_tactics.sally.upper"),
        ({"tactics.ram.cost": {}}, "tactics.ram.cost"),
    ],
)
def test_unplayable_data_is_refused_by_name(changes, message):
    with pytest.raises(BadInput, match=message):
        printed(changes=changes)


@pytest.mark.rules("OU-G33")
@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"cities.acre.central": True}, "cities.*.central"),
        ({"cities.edessa.roads": ["marash"]}, "cities.edessa.roads"),
        ({"states.edessa.sainthood": 5}, "states.jerusalem.sainthood"),
        ({"sainthood.bishop_spaces": [6, 8]}, "sainthood.bishop_spaces"),
        ({"saracens.track.4": "nothing"}, "saracens.track"),
        ({"saracens.track.4": "nothing", "saracens.track.5": "send_three"}, "saracens.track"),
        ({"events.volunteers.at_once": {"restore": 1}}, "events.volunteers.at_once"),
        ({"events.*.narrow": {"lose_coins": 1}}, "events.*.narrow"),
        ({"buildings.well.reward": {"coins": 4}}, "buildings.well"),
        ({"buildings.mint.cost.wood": 2}, "buildings.mint"),
        ({"tactics.knights.lower": {"strength": 3}}, "tactics.knights"),
        ({"rescripts.synod.level": 1}, "rescripts.synod"),
    ],
)
def test_leaving_what_is_known_is_noticed(changes, key):
    problems = shipped("outremer").game.check_stand_ins(changed(changes).data)
    assert key in {problem.key for problem in problems}


@pytest.mark.rules("OU-G33")
def test_drawn_stand_ins_are_valid_and_vary_the_structure():
    loaded = shipped("outremer")
    drawn = [draw_stand_ins(loaded.game, loaded.dataset, seed).data for seed in range(12)]
    for data in drawn:
        assert [*loaded.game.check_stand_ins(data), *loaded.game.check(data, 4)] == []
    for table in ("cities", "states", "sainthood", "events", "buildings", "tactics", "bulls"):
        assert len({repr(data[table]) for data in drawn}) == len(drawn)
    assert sum(neighbours(data) != neighbours(drawn[0]) for data in drawn) >= 10
