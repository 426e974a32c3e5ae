"""A run's folder while the machine is unkind: kills, renames, and files that others hold."""

import shutil
import sys
from itertools import count
from pathlib import Path

import pytest

import simkit
from simkit.store.writer import RunWriter
from tests.support import LUCKY_ROLL, same_rows, snapshot

PIG = {"bots": "hold", "games": 30, "jobs": 3}
TWO_QUESTIONS = """game = "pig"
bots = "random"
games = 4
record = "summary"
jobs = 1
no_report = true
[[question]]
[[question]]
seed = 1
"""
not_on_windows = pytest.mark.skipif(sys.platform == "win32", reason="the lock pins the folder")


class Killed(BaseException):
    pass


def kill_at(monkeypatch, moment):
    """From the change of that number on, no file is renamed or removed, as after a real kill."""
    changes = count()

    def guarded(change):
        def attempt(path, *arguments, **options):
            if path.name != ".lock" and next(changes) >= moment:
                raise Killed
            return change(path, *arguments, **options)

        return attempt

    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, guarded(getattr(Path, name)))


def test_a_study_that_is_killed_at_any_moment_of_its_set_up_goes_on(cli, monkeypatch):
    Path("s.toml").write_text(TWO_QUESTIONS)
    whole = simkit.study("s.toml", out="whole")
    for moment in count(0, 2):
        folder, again = Path(f"killed-{moment}"), Path(f"again-{moment}")
        with monkeypatch.context() as patched, pytest.raises(Killed):
            kill_at(patched, moment)
            simkit.study("s.toml", out=folder)
        if list(folder.glob("*/games")):
            break
        shutil.copytree(folder, again)
        if moment in (0, 2, 10, 18):
            assert same_rows(simkit.study("s.toml", out=again), whole)
            assert {*map(str, again.rglob(".*"))} <= {*map(str, again.rglob(".lock"))}
        if moment:
            assert simkit.resume(folder, no_report=True, jobs=1).findings == whole.findings
        else:
            assert "give its command again" in cli("resume", folder).err
    assert moment == 20  # Two changes for each of eight files and their pack, which then goes.


def test_a_set_up_that_was_cut_short_gives_way_only_if_nothing_else_is_there(cli, run, monkeypatch):
    with monkeypatch.context() as patched, pytest.raises(Killed):
        kill_at(patched, 4)
        run("pig", out="r", **PIG)
    assert "To go on: simkit resume r" in cli("report", "r").err
    Path("r/bots/mine.txt").write_text("mine")
    before = snapshot(Path("r"))
    assert "already holds something" in cli("run", "pig", "--out", "r").err
    assert snapshot(Path("r")) == before
    Path("r/bots/mine.txt").unlink()
    run("pig", bots="random", games=2, out="r")
    assert [file.name for file in Path("r/bots").iterdir()] == ["1-random.json"]


def test_a_study_that_has_lost_a_question_says_what_is_left(cli):
    Path("s.toml").write_text(TWO_QUESTIONS)
    shutil.rmtree(simkit.study("s.toml", out="r").questions[1].path)
    refused = cli("resume", "r")
    assert refused.code == 2 and f"simkit study {Path('r/study.toml')}" in refused.err


def test_a_set_up_writes_nowhere_but_in_its_folder(cli):
    Path("r").mkdir()
    Path("r/.set-up.json").write_text('{"../outside.txt": "text"}')
    assert cli("resume", "r").code == 2 and not Path("outside.txt").exists()


def after_the_first_chunk(monkeypatch, action):
    commit = RunWriter.commit

    def committing(writer, chunk):
        commit(writer, chunk)
        monkeypatch.setattr(RunWriter, "commit", commit)
        action(writer.folder)

    monkeypatch.setattr(RunWriter, "commit", committing)


def play_in_r(cli):
    return cli("run", "pig", "--bots", "hold", "--games", 30, "--jobs", 3, "--out", "r")


@not_on_windows
@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_folder_that_is_renamed_stops_its_run_and_resumes(cli, run, monkeypatch, is_replaced):
    def rename(folder):
        folder.rename("moved")
        if is_replaced:
            folder.mkdir()

    whole = run("pig", **PIG)
    after_the_first_chunk(monkeypatch, rename)
    failed = play_in_r(cli)
    assert failed.code == 4 and "r was renamed or removed" in failed.err
    assert "simkit resume r" not in failed.err
    assert Path("r").exists() == is_replaced and not list(Path("r").glob("*"))
    assert same_rows(simkit.resume("moved", no_report=True), whole)


@not_on_windows
def test_a_folder_that_is_removed_stays_so(cli, monkeypatch):
    after_the_first_chunk(monkeypatch, shutil.rmtree)
    assert play_in_r(cli).code == 4 and not Path("r").exists()


def test_a_table_that_is_removed_is_no_success(cli, run, monkeypatch):
    after_the_first_chunk(monkeypatch, lambda folder: shutil.rmtree(folder / "games"))
    failed = play_in_r(cli)
    assert failed.code == 4 and "`simkit resume` plays its games again" in failed.err
    assert same_rows(simkit.resume("r", no_report=True), run("pig", **PIG))


@pytest.fixture
def refuse(monkeypatch):
    """As Windows does, for a file that another program has open."""
    replace = Path.replace
    monkeypatch.setattr("simkit.store.patience._SECONDS_BETWEEN", 0)

    def install(is_held):
        def replacing(staged, target):
            if is_held(target):
                raise PermissionError(13, "Access is denied")
            return replace(staged, target)

        monkeypatch.setattr(Path, "replace", replacing)

    return install


def test_a_scanner_that_holds_every_file_for_a_moment_changes_nothing(run, refuse):
    whole, tries = run("pig", **PIG), count(1)
    refuse(lambda _target: next(tries) % 4)
    held = run("pig", **PIG)
    assert same_rows(held, whole) and not list(held.path.glob("*.new.*"))


def test_files_that_stay_open_get_spares_until_they_are_closed(cli, ask, refuse):
    options = {"items": "egg", "bots": "random"}
    folder, whole = (ask("cards", LUCKY_ROLL, games=n, **options).path for n in (8, 16))
    refuse(lambda target: target.name in ("run.json", "cards.csv"))
    done = cli("resume", folder, "--games", 16, "--no-report")
    assert done.code == 0 and "cards.new.csv" in done.err and "run.new.json" in done.err
    assert (folder / "cards.new.csv").read_bytes() == (whole / "cards.csv").read_bytes()
    assert same_rows(simkit.open_run(folder), simkit.open_run(whole))
    refuse(lambda _target: False)
    assert cli("resume", folder, "--no-report").code == 0
    assert not list(folder.glob("*.new.*"))
    assert (folder / "cards.csv").read_bytes() == (whole / "cards.csv").read_bytes()


def test_a_file_that_has_no_spare_is_named_with_the_cure(run, refuse):
    refuse(lambda target: target.name == "study.toml")
    with pytest.raises(simkit.WorkFailed, match=r"study\.toml: .* If another program has it open"):
        run("pig", **PIG)


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows minds")
def test_a_run_goes_on_while_its_manifest_is_really_open(run):
    folder = run("pig", **PIG).path
    with (folder / "run.json").open():
        assert simkit.resume(folder, games=60, no_report=True).answer["games"] == 60
    assert simkit.open_run(folder).answer["games"] == 60


@pytest.mark.parametrize(
    "command", [("run", "pig", "--games", 2, "--no-report", "--out"), ("new",)]
)
def test_a_folder_that_was_only_looked_at_is_empty(cli, command):
    Path("r").mkdir()
    for name in (".DS_Store", "._.DS_Store", "Thumbs.db", "Desktop.ini"):
        Path("r", name).write_bytes(b"\0")
    assert cli(*command, "r").code == 0
