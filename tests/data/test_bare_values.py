"""Data that is no more than its values."""

import pytest

import simkit
from simkit.kernel import Settled
from simkit.registry.games import load_game
from simkit.schema.errors import BadInput
from tests.data.bare import bare_game, setting
from tests.support import changed_data, same_rows, shipped

GOD = "class Charm(Record):\n    god: Annotated[Int8, RowOf('gods')]"


def test_bare_values_fill_the_rules_and_defaults_fill_the_rest(tmp_path):
    top = (
        "sides = 8\nhard = true\nhead_start = [0, 1, 2]\nsupply = { old_key = 7 }\nprices.value = 5"
    )
    rules = setting(bare_game(tmp_path, top)).rules
    assert (rules.sides, rules.hard, rules.pair_bonus) == (8, True, 3)
    assert (rules.head_start[:], rules.supply[:3]) == ([0, 1, 2], [0, 7, 0])
    assert (rules.prices.value, rules.prices.rows) == (5, 2)
    assert rules.traits.faction.mode == Settled.DEALT
    rock, key = rules.charms[:2]
    assert (rock.cost, rock.beats_count, rock.beats[0]) == (2, 1, 1)
    assert (key.cost, key.on_offer, key.beats_count) == (1, True, 0)
    assert [(one.deck[:2], one.emblem) for one in rules.factions[:2]] == [
        ([4, 0], -1),
        ([0, 0], -1),
    ]


def test_a_section_says_only_what_it_wants_to(tmp_path):
    top = "sides = { value = 6 }\npair_bonus.range = [0, 9]\nsupply = { value = { rock = 2 } }"
    values = setting(bare_game(tmp_path, top)).dataset.values
    assert (values["sides"].value, values["sides"].provenance) == (6, "stated")
    assert (values["pair_bonus"].value, values["pair_bonus"].range) == (3, (0, 9))
    assert values["supply"].value == {"rock": 2}


@pytest.mark.parametrize(
    "charms",
    [
        "[charms]\nrock = { points = 4 }\nsheet = { points = 1 }",
        "[charms.rock]\npoints = 4\n[charms.sheet]\npoints = 1",
        "[charms.rows]\nrock = { points = 4 }\nsheet = { points = 1 }",
        "[charms]\nabout = 'Charms'\ncolumns.points.value = 4\nrock = {}\nsheet.points = 1",
        "[charms]\ncolumns.points = {}\nrows = { rock.points = 4, sheet.points = 1 }",
    ],
)
def test_each_form_of_a_table_gives_the_same_rows(tmp_path, charms):
    usual = {"cost": 1, "on_offer": True, "beats": []}
    assert setting(bare_game(tmp_path, charms=charms)).dataset.data["charms"] == {
        "rock": {"name": "Rock", "points": 4, **usual},
        "sheet": {"name": "Sheet", "points": 1, **usual},
    }


def test_a_missing_name_is_made_from_the_id(tmp_path):
    data = setting(bare_game(tmp_path), "charms.throne_room={points = 2}").dataset.data
    assert list(data.names("charms").values()) == ["Rock", "Old key", "Throne room"]
    assert list(data.names("factions").values()) == ["Red", "Blue", "The Greens"]


def test_a_table_that_is_declared_in_full_gains_no_names():
    assert all(
        key == name for key, name in shipped("nefertiti").dataset.data.names("squares").items()
    )


def test_a_table_of_names_alone_needs_no_field(tmp_path):
    game = bare_game(tmp_path, more="[levels]\neasy = {}\nvery_hard = {}")
    assert setting(game).dataset.data.names("levels") == {"easy": "Easy", "very_hard": "Very hard"}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"top": "sids = 6"}, "rules.toml: Unknown key 'sids'. Did you mean 'sides'"),
        ({"top": "sides = 6\nsuply = {}"}, "Did you mean 'supply'"),
        ({"top": "sides = 6\nprices.vale = 1"}, "rules.toml: .*Did you mean 'prices.value'"),
        ({"top": "sides = 6\nprices = 1"}, "prices is a group of values"),
        ({"top": "sides.valu = 6"}, "rules.toml: sides: .*Did you mean 'value'"),
        ({"top": "sides.range = [1, 6]"}, "sides is missing its value"),
        ({"charm": GOD, "charms": "[charms.rock]\ngod = 'ra'"}, "god names rows of gods, which no"),
        ({"top": ""}, "The rules need sides"),
        ({"top": "sides = 6.5"}, "sides must be a whole number, not 6.5"),
        ({"top": "sides = 40000"}, "sides must be a whole number from -32768 to 32767"),
        ({"top": "sides = 6\nsupply = { rok = 1 }"}, "supply: .*Did you mean 'rock'"),
        ({"top": "sides = 6\ncharms = 3", "charms": ""}, "charms must be written like"),
        ({"charms": "[charm]\nrock = { points = 1 }"}, "Did you mean 'charms'"),
        ({"charms": "[charms]\nrock = { pionts = 1 }"}, r"toml: charms.rock: .*mean 'points'"),
        ({"charms": "[charms]\nrock = {}"}, "charms.rock.points is missing"),
        ({"charms": "[charms]\nrock = 4"}, "charms.rock is no row"),
        ({"charms": "[charms]\nshet = 'a.csv'"}, "Did you mean 'sheet'"),
        ({"charms": "[charms]\ncolumns.cots = {}"}, "charms.columns: .*Did you mean 'cost'"),
        ({"charms": "[charms]\ncolumns.cost = 1"}, "charms.columns.cost must be written like"),
        ({"charms": "[charms]\nrows = {}\nsheet = 'a.csv'"}, "both rows and sheet"),
    ],
)
def test_a_slip_is_refused_by_its_place(tmp_path, given, message):
    with pytest.raises(BadInput, match=message):
        setting(bare_game(tmp_path, **given))


def test_a_deck_is_changed_by_row(tmp_path):
    changes = ("factions.red.deck.rock=5", "factions.*.deck.old_key+=2", "charms=[old_key, rock]")
    red, blue, _ = setting(bare_game(tmp_path), *changes).rules.factions
    assert (red.deck[:2], blue.deck[:2]) == ([2, 5], [2, 0])


def test_a_list_by_rows_may_still_go_by_position(tmp_path):
    game = bare_game(tmp_path, f"sides = 6\nsupply = {list(range(12))}")
    assert setting(game).rules.supply[:] == list(range(12))
    (tmp_path / "values.csv").write_text('key,value\nsupply,"' + "1, " * 11 + '2"')
    dataset, _ = changed_data(load_game(game), (), [tmp_path / "values.csv"])
    assert dataset.data["supply"] == [1] * 11 + [2]


def test_one_value_serves_every_seat_until_a_seat_is_named(tmp_path):
    game = bare_game(tmp_path, "sides = 6\nhead_start = 4")
    assert setting(game).rules.head_start[:] == [4, 4, 4]
    assert setting(game, "head_start.2+=1").rules.head_start[:] == [4, 5, 4]


def test_a_short_list_of_seats_is_refused_only_where_it_is_too_short(tmp_path):
    game = bare_game(tmp_path, "sides = 6\nhead_start = [1, 2]")
    assert setting(game, players=2).rules.head_start[:2] == [1, 2]
    with pytest.raises(BadInput, match=r"head_start is \[1, 2\], which is too short for 3 players"):
        setting(game, players=3)


def test_a_counted_list_of_seats_without_the_mark_is_as_long_as_it_is_written(tmp_path):
    game = bare_game(tmp_path, "sides = 6\nbids = [1, 2]")
    assert setting(game, players=3).rules.bids_count == 2
    with pytest.raises(BadInput, match="bids must be a list of up to"):
        setting(game, "bids=4")
    sheet = tmp_path / "values.csv"
    sheet.write_text("key,value\nbids,4\nhead_start,4\n", encoding="utf-8")
    data = changed_data(load_game(game), (), [sheet])[0].data
    assert (data["bids"], data["head_start"]) == ([4], 4)


@pytest.mark.parametrize("file", ["all.xlsx", "all"])
def test_an_export_reads_back_unchanged(tmp_path, file):
    game = bare_game(tmp_path, "sides = 6\nsupply = { rock = 2, old_key = 1 }")
    simkit.export(game, tmp_path / file)
    assert changed_data(load_game(game), (), [tmp_path / file])[1] == []


def test_sheets_change_decks_lists_and_defaults(tmp_path):
    (folder := tmp_path / "sheets").mkdir()
    (folder / "factions.csv").write_text('id,deck\nblue,"2 Old key, paper = 3"\nred,\n')
    (folder / "charms.csv").write_text('id,points,beats\npaper,2,"Rock, old_key"\n')
    (folder / "values.csv").write_text("key,value\nhead_start,5\npair_bonus,0\n")
    data = changed_data(load_game(bare_game(tmp_path)), (), [folder])[0].data
    assert [one["deck"] for one in data["factions"].values()] == [
        {},
        {"old_key": 2, "paper": 3},
        {},
    ]
    assert data["charms"]["paper"]["beats"] == ["rock", "old_key"]
    assert (data.name("charms", 2), data["head_start"], data["pair_bonus"]) == ("Paper", 5, 0)


def test_show_lists_defaults_and_no_empty_meanings(tmp_path, cli):
    shown = cli("show", bare_game(tmp_path)).out
    (line,) = [line for line in shown.splitlines() if line.strip().startswith("pair_bonus")]
    assert line.split() == ["pair_bonus", "3", "any", "number", "stated"]
    assert "Meaning" not in shown.partition("Bots")[0]


def test_a_stored_run_keeps_the_data_that_it_began_with(tmp_path, run):
    game = bare_game(tmp_path)
    options = {"no_compile": True, "bots": "random", "set": "factions.red.deck.rock=5"}
    whole, half = run(game, games=8, **options), run(game, games=4, **options)
    bare_game(tmp_path, "sides = 9", "[charms]\nrock.points = 9\nnew.points = 3")
    assert same_rows(whole, simkit.resume(half.path, games=8, no_compile=True, no_report=True))
