"""Exports, and reading them back."""

import csv

import pytest
from openpyxl import load_workbook

import simkit
from simkit.schema.errors import BadInput
from tests.support import ROOT, changed_data, games_with, same_rows, shipped, snapshot

FIXTURES = ROOT / "tests" / "fixtures"
NEFERTITI = shipped("nefertiti")
NAMES = {"gold": "=1+1", "harp": "<b>", "chair": "$x_1$", "mirror": "'@x", "senet": "#N/A"}
RENAMED = {f"cards.{card}.name": name for card, name in NAMES.items()}
either_form = pytest.mark.parametrize("file", ["data.xlsx", "folder"])


@either_form
@pytest.mark.parametrize("name", games_with("nefertiti", "nova-era"))
def test_an_export_read_back_changes_nothing(tmp_path, capsys, name, file):
    loaded = shipped(name)
    assert changed_data(loaded, (), simkit.export(name, tmp_path / file)) == (loaded.dataset, [])
    told = capsys.readouterr().err
    assert "no value changed" in told and "Ignored" not in told


@pytest.mark.parametrize("name", games_with("nefertiti"))
def test_each_csv_file_is_known_by_its_content_alone(tmp_path, name):
    loaded, folder = shipped(name), simkit.export(name, tmp_path / "folder")
    for table in ("values", *loaded.dataset.tables):
        file = (folder / f"{table}.csv").replace(tmp_path / "Sheet1.csv")
        assert changed_data(loaded, (), file)[1] == [], table


@either_form
def test_changes_survive_an_export_and_names_stay_text(tmp_path, file):
    changes = RENAMED | {"cards.necklace": "remove", "gifts.harp.one_holder": 9, "seals": 7}
    changes |= {"cards.ox": {"name": "007", "gift": "gold", "copies": 5}}
    exported = simkit.export("nefertiti", tmp_path / file, set=changes)
    assert changed_data(NEFERTITI, (), exported)[0] == changed_data(NEFERTITI, changes, ())[0]
    if file == "folder":
        with (exported / "cards.csv").open(encoding="utf-8-sig", newline="") as text:
            assert next(csv.DictReader(text))["name"] == "'=1+1"
    else:
        cell = load_workbook(exported)["cards"]["B2"]
        assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_a_workbook_guides_its_editor(tmp_path):
    book = load_workbook(simkit.export("nefertiti", tmp_path / "data.xlsx"))
    gifts, stalls = book["gifts"], book["stalls"]
    assert "one player holds the type" in gifts["C1"].comment.text
    assert [gifts[cell].fill.fill_type for cell in ("C2", "D2")] == [None, "solid"]
    rules = {str(one.sqref)[0]: one for one in stalls.data_validations.dataValidation}
    assert rules["C"].type == "list" and "consecutive" in rules["C"].formula1
    assert (rules["D"].formula1, rules["D"].formula2) == ("0", "200")
    meanings = {word: meaning for _, word, meaning, _ in book["vocabulary"].values}
    assert "one lower gift" in meanings["thief"] and "side by side" in meanings["consecutive"]


@pytest.mark.slow
def test_an_edited_workbook_plays_and_shrinks_the_notice(tmp_path, cli, run):
    assert cli("export", "nefertiti", "mine.xlsx").code == 0
    options = {"bots": "random", "games": 50}
    assert same_rows(run("nefertiti", data="mine.xlsx", **options), run("nefertiti", **options))
    book = load_workbook("mine.xlsx")
    book["gifts"]["D2"], book["gifts"]["G3"] = 11, "x"
    book["cards"]["B2"], book["cards"]["B3"] = "<b>", "$x_1$"
    book["cards"].delete_rows(9)
    book["cards"].append([None, "=1+1", "senet", 1, 3, "yes"])
    book["cards"].cell(book["cards"].max_row, 2).data_type = "s"
    book.save("mine.xlsx")
    played = cli("run", "nefertiti", "--data", "mine.xlsx", "--games", 50, "--out", "run")
    assert "3 changed, 1 added, 1 removed, 3 confirmed" in played.err
    assert f"{len(NEFERTITI.dataset.stand_ins()) - 4} of the" in played.out
    page = (tmp_path / "run" / "report.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;" in page and "=1+1" in page and "$x_1$" in page
    assert cli("replay", "run", "--game", 0).code == 0


@pytest.mark.parametrize("file", ["sheets-1.xlsx", "sheets-1.ods", "sheets-1"])
def test_format_1_as_libreoffice_saved_it(file):
    """An export of Pig in which `goal` was made a formula, =6*7."""
    assert list(map(str, changed_data(shipped("pig"), (), FIXTURES / file)[1])) == ["goal=42"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("format,1", "format,2", "formats up to 1"), ("game,pig", "game,ezra", "is for ezra")],
)
def test_another_games_export_or_a_later_format_is_refused(tmp_path, old, new, message):
    page = simkit.export("pig", tmp_path / "folder") / "read-me.csv"
    page.write_bytes(page.read_bytes().replace(old.encode(), new.encode()))
    with pytest.raises(BadInput, match=message):
        changed_data(shipped("pig"), (), page.parent)


@pytest.mark.parametrize(
    "arguments",
    [("taken.xlsx",), (".",), ("x.csv",), ("x.xlsx", "--set", "goal=0"), ("taken.xlsx/x.xlsx",)],
)
def test_a_refused_export_writes_nothing(tmp_path, cli, arguments):
    (tmp_path / "taken.xlsx").write_text("mine")
    before = snapshot(tmp_path)
    assert cli("export", "pig", *arguments).code == 2
    assert snapshot(tmp_path) == before
