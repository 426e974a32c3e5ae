"""The compile cache must never serve old rules."""

import os
import shutil

import pytest

import simkit
from simkit.compiler import cache
from simkit.registry.games import load_game
from tests.support import KERNEL_PIG, edited_copy, in_fresh_process, repeats, same_rows

PIG = KERNEL_PIG


@pytest.mark.slow
def test_an_edit_of_the_same_size_and_time_takes_effect_beside_the_old_version(tmp_path, run):
    def busts(game):
        played = run(game, bots="hold:at=2", games=200, set={"goal": 20})
        return played.players.select("busts").sum().collect().item()

    copy = shutil.copytree(PIG, tmp_path / "pig")
    assert busts(copy) > 0
    before = (copy / "rules.py").stat()
    edited_copy(tmp_path, PIG, "rules.py", "LOSING_ROLL = 1", "LOSING_ROLL = 0")
    os.utime(copy / "rules.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert busts(copy) == 0
    assert busts("pig") > 0


def test_a_second_process_with_other_data_compiles_nothing_and_never_imports_numba(tmp_path, run):
    run("pig", games=1)
    arguments = ("run", "pig", "--set", "goal=31", "--no-report", "--out", tmp_path / "again")
    again = in_fresh_process(*arguments, environment={"PYTHONPROFILEIMPORTTIME": "1"})
    assert again.returncode == 0
    assert "Compiling" not in again.stderr
    assert "llvmlite" in again.stderr and "numba" not in again.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage", [lambda code: code[:-9] + bytes(8) + b"x", *repeats([lambda code: b""])]
)
def test_a_damaged_cache_file_is_rebuilt(tmp_path, run, damage):
    expected = run("pig", games=50)
    own = shutil.copytree(cache.cache_folder(), tmp_path / "cache")
    file = own / f"{cache.cache_key(load_game('pig').package)}.bin"
    file.write_bytes(damage(file.read_bytes()))
    arguments = ("run", "pig", "--games", 50, "--no-report", "--out", tmp_path / "again")
    again = in_fresh_process(*arguments, environment={cache.CACHE_VARIABLE: str(own)})
    assert "Compiling Pig" in again.stderr
    assert same_rows(simkit.open_run(tmp_path / "again"), expected)


def test_games_play_where_the_cache_cannot_be_written(tmp_path, monkeypatch, run):
    run("pig", games=1)
    (tmp_path / "a file").touch()
    monkeypatch.setenv(cache.CACHE_VARIABLE, str(tmp_path / "a file" / "cache"))
    game = edited_copy(tmp_path, PIG, "rules.py", "LOSING_ROLL = 1", "LOSING_ROLL = 2")
    assert len(run(game, games=5).games.collect()) == 5


def test_code_from_outside_the_hash_is_refused(tmp_path):
    game = edited_copy(tmp_path, PIG, "rules.py", "LOSING_ROLL = 1", "from polars import DataFrame")
    with pytest.raises(simkit.BadInput, match=r"rules\.py, line \d+.*not polars"):
        simkit.run(game)


@pytest.mark.slow
@pytest.mark.parametrize("index", ["state.seat + 2", "state.seat - 1"])
def test_a_bad_index_inside_a_compiled_rule_reaches_python(tmp_path, run, index):
    game = edited_copy(tmp_path, PIG, "rules.py", "[state.seat].busts", f"[{index}].busts")
    with pytest.raises(simkit.WorkFailed, match=r"Game \d+ .*IndexError"):
        run(game, games=10)


def test_a_rule_that_cannot_compile_names_its_line(tmp_path, run):
    game = edited_copy(tmp_path, PIG, "rules.py", "state.rolling = False", "state.roling = False")
    with pytest.raises(simkit.BadInput, match=r"(?s)do not compile.*rules\.py, line \d+.*roling"):
        run(game, games=10)
    assert not list(tmp_path.glob("run-*"))
