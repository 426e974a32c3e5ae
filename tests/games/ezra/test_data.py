import pytest

from simkit.data.changes import apply_changes
from simkit.data.rules import build_setting
from simkit.ledger.tracks import Track
from simkit.schema.changes import parse_changes
from simkit.schema.errors import BadInput
from simkit.studies.stand_in_sets import draw_stand_ins
from tests.games.ezra.table import Table
from tests.support import shipped


def changed(changes):
    return apply_changes(shipped("ezra").dataset, parse_changes(changes))


@pytest.mark.rules("EZ-R10")
def test_a_map_that_could_never_stop_the_tent_is_refused():
    with pytest.raises(BadInput, match=r"tent\.map"):
        Table(changes={"tent.map": [{"worker": 1}, {"red_blessing": 1}]})


@pytest.mark.parametrize(
    ("changes", "blamed"),
    [
        ({"start.free_workers": 15}, "workers"),
        ({"days": 7}, "days"),
        ({"tucks": [3, 2, 1]}, "characters"),
        ({"days": 1}, "tucks"),
        ({"trades.sale_of_fuel.rates.food": 1}, "trades.sale_of_fuel.rates"),
        ({"judgments.b_2.round": 1}, "judgments"),
        ({"judgments.a_1.first_prophet": 8}, "judgments.a_1"),
        ({"temple.sectors.four": []}, "temple.sectors"),
        ({"gates.fish.corner": True}, "gates"),
        ({"gates.old.neutral_up_to": 4}, "gates.old"),
        ({"walls.fish_1.after": "old", "walls.fish_2.after": "old"}, "gates.fish"),
        ({"walls.*.rubble": 3}, "city.bag"),
        ({"scrolls.g2.reward": {"gold": 1}}, "scrolls.g2.reward"),
        ({"scrolls.g2.reward.vp": 0, "scrolls.ezra.banned": True}, "scrolls"),
        ({"scrolls.w1.place": 5, "scrolls.w2.place": 5}, "scrolls.w2.place"),
        ({"scrolls.w1.place": 5, "scrolls.w1.banned": True}, "scrolls.w1"),
        ({"tiles.guards_1.type": "elders"}, "tiles"),
        ({"tiles.elders_1.cost.food": 1}, "tiles.elders_1.cost"),
        ({"tile_spaces.farmers_1_1.front": {}}, "tiles.farmers_1"),
        ({"tile_spaces.traders_1_1.front": {}}, "tiles.traders_1"),
        ({"tile_spaces.elders_1_1.back": {}}, "tiles.elders_1"),
    ],
)
def test_unplayable_data_is_refused_by_name(changes, blamed):
    with pytest.raises(BadInput) as refusal:
        build_setting(shipped("ezra").game, changed(changes), 4)
    assert blamed in [line.partition(":")[0] for line in str(refusal.value).splitlines()]


@pytest.mark.rules("EZ-R25")
@pytest.mark.parametrize(
    ("changes", "blamed"),
    [
        ({"characters.priest.banners": {"blue": 3}}, "characters.priest"),
        ({"trades.fish.gate": "dung"}, "trades.fish"),
        ({"temple.sectors.two": [4, 4, 4]}, "temple.sectors.two"),
        ({"levites.levite_4.reward": {"vp": 6}}, "levites.levite_5"),
        ({"altar.length": 30}, "altar.length"),
        ({"judgments.d_1.behind": {"vp": 6}}, "judgments.d_1"),
        ({"tent.map.1": {"stone": 1}}, "tent.map"),
        ({"walls.old_1.banners": 6}, "walls.old_1"),
        ({"gates.fish.points": 5}, "gates.fish"),
        ({"wall_cards.card_2.points": 3}, "wall_cards.card_2"),
        ({"tiles.guards_1.storage": 9}, "tiles.guards_1"),
        ({"tile_spaces.traders_1_1.front.silver": 6}, "tile_spaces.traders_1_1"),
    ],
)
def test_a_stand_in_beyond_its_limits_is_named(changes, blamed):
    problems = shipped("ezra").game.check_stand_ins(changed(changes).data)
    assert blamed in [problem.key for problem in problems]


@pytest.mark.rules("EZ-R25")
def test_drawn_stand_ins_keep_to_their_limits_and_vary_the_structure():
    loaded, shapes = shipped("ezra"), []
    for seed in range(40):
        data = draw_stand_ins(loaded.game, loaded.dataset, seed).data
        assert not [*loaded.game.check_stand_ins(data), *loaded.game.check(data, 4)], seed
        lengths = [len(data["walls"]), len(data["tent"]["map"]), len(data["blessing_sets"])]
        shapes.append([*lengths, data["altar"]["length"], data["characters"]["mason"]["scoring"]])
    assert all(len(set(values)) > 2 for values in zip(*shapes, strict=True))


def test_the_altar_track_names_its_prophets_and_its_rewards():
    ledger = build_setting(shipped("ezra").game, changed({}), 4).ledger.declarations
    (altar,) = [track for track in ledger.all(Track) if track.name == "altar"]
    side_a = [(one.round, one.space) for one in altar.landmarks if one.when == "a"]
    assert side_a[:4] == [(1, 4), (1, 7), (2, 8), (2, 12)] and len(altar.landmarks) == 24
    assert set(altar.rewards) <= {column.name for column in ledger.columns}
