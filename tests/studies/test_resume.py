"""Real processes, stopped in every way, and then finished."""

import random
import signal
import subprocess
import time
from contextlib import contextmanager

import polars as pl
import pytest

import simkit
from simkit.store.writer import RunWriter
from simkit.studies.answers import report
from simkit.studies.options import ReportOptions
from tests.support import (
    HIGH_CARD,
    LUCKY_ROLL,
    in_fresh_process,
    same_rows,
    sends_ctrl_c,
    simkit_command,
)

SEARCH = {"vary": "goal=30..50", "goal": "turns=8..10", "games": 3000, "bots": "hold", "until": 2}


@contextmanager
def started(*arguments):
    with subprocess.Popen(simkit_command(*arguments), stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def chunks(folder):
    return len(list(folder.glob("games/*")))


def wait_for(condition, process):
    while not condition() and process.poll() is None:
        time.sleep(0.005)


def resume(folder, **options):
    return simkit.resume(folder, no_report=True, **options)


def assert_same(one, other):
    assert same_rows(one, other) and one.findings == other.findings
    assert len(pl.read_parquet(one.path / "games")) == len(other.games.collect())


@pytest.mark.slow
def test_a_search_that_is_killed_again_and_again_ends_as_an_unbroken_one(tmp_path, ask):
    whole, folder, moments = ask("balance", "pig", **SEARCH), tmp_path / "killed", random.Random(0)
    options = [word for key, value in SEARCH.items() for word in (f"--{key}", value)]
    command, kills = ("balance", "pig", *options, "--out", folder), 0
    while kills < 6:
        with started(*command, "--no-report") as process:
            wanted = chunks(folder) + moments.randint(1, 8)
            wait_for(lambda wanted=wanted: chunks(folder) >= wanted, process)
            time.sleep(moments.random() / 100)
            if process.poll() is not None:
                break
        command, kills = ("resume", folder), kills + 1
        assert simkit.open_run(folder).answer["summary"]
    assert kills >= 4
    assert_same(resume(folder), whole)


@pytest.mark.parametrize(
    ("kind", "game", "options"),
    [
        ("compare", "pig", {"set": "goal=30", "games": 100, "retrain_games": 100, "trainings": 2}),
        ("run", "pig", {"bots": "hold", "until": 3}),
        ("cards", LUCKY_ROLL, {"items": "egg,gem", "bots": "random", "games": 60}),
        ("robust", LUCKY_ROLL, {"sets": 2, "draws": 1, "bots": "random", "games": 60}),
    ],
)
def test_any_study_goes_on_from_where_it_stopped(tmp_path, ask, monkeypatch, kind, game, options):
    whole, commit = ask(kind, game, **options), RunWriter.commit

    def fail_at_the_third(writer, chunk):
        if len(writer.manifest.chunks) == 2:
            raise simkit.WorkFailed("The disk is full.")
        commit(writer, chunk)

    with monkeypatch.context() as patched, pytest.raises(simkit.WorkFailed):
        patched.setattr(RunWriter, "commit", fail_at_the_third)
        ask(kind, game, out=tmp_path / "stopped", jobs=2, **options)
    assert report(ReportOptions(tmp_path / "stopped")).head["partial"]
    assert_same(resume(tmp_path / "stopped"), whole)


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("run", {"bots": "hold,random"}),
        ("run", {"bots": "hold", "until": 3}),
        ("balance", {"bots": "hold", "vary": "goal=20..30", "search_games": 200}),
    ],
)
def test_an_extended_study_is_the_longer_one(ask, kind, options):
    short, long = (ask(kind, "pig", games=games, **options) for games in (1201, 4000))
    assert_same(resume(short.path, games=4000), long)
    assert "games = 4000" in (short.path / "study.toml").read_text()
    with pytest.raises(simkit.BadInput, match="fewer than the 4,000"):
        resume(short.path, games=50)


def test_lost_chunks_are_noticed_and_played_again(run, cli):
    whole, broken = (run("pig", bots="hold", games=900, jobs=3) for _ in range(2))
    missing, cut, flipped = sorted((broken.path / "players").iterdir())
    missing.unlink()
    cut.write_bytes(cut.read_bytes()[:50])
    flipped.write_bytes(flipped.read_bytes()[::-1])
    assert "simkit resume" in cli("report", broken.path).err
    assert "3 of the chunks" in cli("resume", broken.path, "--no-report").err
    assert_same(simkit.open_run(broken.path), whole)


def test_a_full_disk_is_resumed(tmp_path, run):
    resource, folder = pytest.importorskip("resource"), tmp_path / "full"
    options = {"bots": "random", "games": 150_000, "record": "summary"}
    whole = run("connect-four", **options)

    def limit_files():  # The first chunks fit, and the larger ones after them do not.
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    typed = [word for key, value in options.items() for word in (f"--{key}", value)]
    failed = in_fresh_process(
        "run", "connect-four", *typed, "--out", folder, preexec_fn=limit_files
    )
    assert failed.returncode == 4 and f"simkit resume {folder}" in failed.stderr
    assert_same(resume(folder), whole)


@sends_ctrl_c
def test_one_folder_has_one_writer_and_ctrl_c_frees_it(tmp_path, cli, run):
    folder = tmp_path / "busy"
    run("connect-four", games=1)
    with started("run", "connect-four", "--games", "1e10", "--jobs", 1, "--out", folder) as process:
        wait_for(lambda: chunks(folder), process)
        for command in ("resume", "report"):
            refused = cli(command, folder)
            assert refused.code == 2 and "Another simkit is writing" in refused.err
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    assert cli("report", folder).code == 0


def test_a_crash_says_how_to_see_it(cli):
    options = ("--players", 2, "--set", "crash_on=61", "--jobs", 1, "--out", "crashed")
    failed = cli("run", HIGH_CARD, *options)
    command = failed.err.partition("led there: simkit ")[2].split()
    assert failed.code == 4 and command[:3] == ["replay", "crashed", "--game"]
    told = cli(*command)
    assert told.code == 4 and "Seat 2" in told.out and "planted crash" in told.err
