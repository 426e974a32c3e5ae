"""`simkit new`, and finding a designer's game by path and by entry point."""

import json
import subprocess
import sys

import openpyxl
import pytest

import simkit
from simkit.registry.games import game_names, load_game
from simkit.schema.errors import BadInput
from tests.support import ROOT, snapshot


@pytest.mark.slow
def test_the_starter_is_short_and_passes_its_own_tests(tmp_path):
    game = simkit.new(tmp_path / "my game-2")
    assert len((game / "__init__.py").read_text().splitlines()) <= 70
    command = [sys.executable, "-m", "pytest", "-o", f"pythonpath={ROOT}", "-p", "no:xdist", game]
    tested = subprocess.run(command, cwd=game, capture_output=True, text=True, check=False)
    assert tested.returncode == 0 and "3 passed" in tested.stdout, tested.stdout


@pytest.mark.parametrize(
    ("folder", "game_id", "title"),
    [("ice_age", "ice-age", "Ice age"), ("pig", "my-pig", "Pig"), ("Été's", "ete-s", "Été's")],
)
def test_a_game_is_named_after_its_folder_and_brings_its_bot(cli, folder, game_id, title):
    assert cli("new", folder).code == 0
    shown = json.loads(cli("show", f"./{folder}", "--json").out)
    assert (shown["id"], shown["title"]) == (game_id, title)
    assert [bot["name"] for bot in shown["bots"]] == ["random", "greedy"]


def test_new_overwrites_nothing(tmp_path, cli):
    (tmp_path / "notes.txt").write_text("mine")
    before = snapshot(tmp_path)
    assert [cli("new", path).code for path in (".", "notes.txt", "notes.txt/game")] == [2, 2, 2]
    assert snapshot(tmp_path) == before


def test_only_the_rules_count_as_the_games_code(tmp_path):
    game = simkit.new(tmp_path / "game")
    before = load_game(game).package.hash
    for name in (
        "tests/more.py",
        "strategies/bot.py",
        "env/lib/x.py",
        "env/pyvenv.cfg",
        ".git/x.py",
    ):
        (game / name).parent.mkdir(parents=True, exist_ok=True)
        (game / name).touch()
    assert load_game(game).package.hash == before
    (game / "scoring.py").touch()
    assert load_game(game).package.hash != before


def test_an_installed_package_registers_a_game(tmp_path, monkeypatch):
    game = simkit.new(tmp_path / "peaks")
    (record := tmp_path / "peaks-1.0.dist-info").mkdir()
    (record / "METADATA").write_text("Name: peaks\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text("[simkit.games]\nhigh-peaks = peaks\nlost = gone\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert "high-peaks" in game_names()
    assert load_game("High Peaks").package.folder == game.resolve()
    assert "peaks" not in sys.modules
    with pytest.raises(BadInput, match="lost = gone"):
        load_game("lost")


@pytest.mark.parametrize("name", ["kuhn", "summits", "borough", "wildfire", "guilds"])
def test_a_game_can_start_like_an_example(cli, name):
    assert cli("new", "mine", "--like", name).code == 0
    shown = json.loads(cli("show", "./mine", "--json").out)
    assert (shown["id"], shown["title"]) == ("mine", "Mine")
    assert "Did you mean" in cli("new", "other", "--like", name[:-1]).err


def test_a_sheet_stays_the_data_of_a_game_that_starts_from_it(cli, tmp_path):
    sheet = tmp_path / "My cards.xlsx"

    def save(points):
        book = openpyxl.Workbook()
        book.active.append(["Name", "Type", "Qty", "VP", "Class", "Rare?", "Text"])
        book.active.append(["Old mill", "Building", 20, points, 2, "yes", "Draw one, then rest."])
        book.active.append(["Ox", None, 0, 1, None, "no", "It pulls; it rests."])
        book.save(sheet)

    save(3)
    made = cli("new", "farm", "--from", sheet.name)
    assert made.code == 0 and "Text" in made.err
    for points in (3, 7):
        save(points)
        played = simkit.run("./farm", games=4, no_report=True, no_compile=True, players=2)
        assert set(played.players.collect()["score"]) == {8 * points}
    assert cli("new", "both", "--from", sheet.name, "--like", "kuhn").code == 2
