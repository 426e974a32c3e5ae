import pytest

from simkit.registry.games import game_names
from simkit.studies.stand_in_sets import StandInSets
from tests.support import LUCKY_ROLL, shipped

LUCKY = {"players": 2, "bots": "random", "sets": 4, "draws": 2}


def test_what_survives_and_what_to_type_in_first(ask, cli):
    played = ask("robust", LUCKY_ROLL, set="head_start.1=9", games=2000, no_report=False, **LUCKY)
    held = {(one["metric"], one["by"].get("seat")): one for one in played.answer["survival"]}
    assert held["win_share", 1]["holds"] == held["turns", None]["holds"] == 4
    assert held["score", None]["depends"] == 4
    sets = [(one["keys"], one["influence"] > 0) for one in played.answer["unknowns"]]
    assert sets == [("sides", True), ("decoration", False)]
    assert cli("replay", played.path, "--game", 3, "--variant", "set 2").code == 0


def test_a_value_that_was_typed_in_is_not_drawn_again(ask):
    played = ask("robust", LUCKY_ROLL, set="sides=25", games=2000, **LUCKY)
    assert [one["keys"] for one in played.answer["unknowns"]] == ["decoration"]
    assert all(one["depends"] == 0 for one in played.answer["survival"])


@pytest.mark.parametrize("name", [one for one in game_names() if shipped(one).dataset.stand_ins()])
def test_every_game_s_stand_ins_can_be_drawn_in_parts(name):
    loaded = shipped(name)
    sets = StandInSets(loaded, loaded.dataset, [], [max(loaded.game.players)])
    (drawn,) = sets.drawn_sets(1, seed=0)
    parts = dict(sets.parts([drawn]))

    def moved(dataset):
        known = loaded.dataset.values
        keys = (key for key, one in dataset.values.items() if known.get(key) != one)
        return {key for key in keys if not key.endswith(".name")}

    assert len(parts) >= 3
    assert set().union(*(moved(one) for (one,) in parts.values())) == moved(drawn)
