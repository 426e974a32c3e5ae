import json
import signal
import subprocess
import threading
import time

import polars as pl
import pytest

import simkit
from simkit.compiler.supervision import stoppable
from simkit.execution.chunks import ChunkLimits
from simkit.execution.executor import Threads
from simkit.execution.runner import play_run
from simkit.store.set_up import set_up
from simkit.store.writer import RunWriter, first_files
from simkit.studies.planning import plan_study
from simkit.studies.run.options import RunOptions
from simkit.studies.tallying import Tallies
from tests.support import (
    HIGH_CARD,
    games_with,
    in_fresh_process,
    same_rows,
    sends_ctrl_c,
    simkit_command,
)

BOTS = ["greedy", "random"]
LADDER = "greedy,trained,search:budget=8"


def in_chunks(folder, game, jobs, limits):
    plan = plan_study(RunOptions(game, bots=BOTS, games=60, seed=7))
    set_up(folder, first_files(plan.manifest, plan.bots.values(), ""))
    writer = RunWriter(folder, plan.manifest)
    play_run(writer, Threads(jobs), plan.spec_of, Tallies(plan.manifest), limits=limits)
    return simkit.open_run(folder), len(plan.manifest.chunks)


@pytest.mark.parametrize("game", games_with("ezra"))
def test_workers_and_chunks_change_no_row_and_no_finding(tmp_path, run, game):
    whole = run(game, bots=BOTS, games=60, seed=7, jobs=1)
    for jobs, games in ((1, 14), (3, 1)):
        split, chunks = in_chunks(tmp_path / f"{jobs}", game, jobs, ChunkLimits(games=games))
        assert chunks >= 5
        assert same_rows(split, whole)
        assert split.findings == whole.findings


def test_a_chunk_that_takes_too_long_is_written_and_the_rest_played_later(
    tmp_path, run, monkeypatch
):
    whole = run("pig", bots=BOTS, games=60, seed=7)
    monkeypatch.setattr("simkit.engine.pool._SLICE_WORK", {True: 500})
    split, chunks = in_chunks(tmp_path / "late", "pig", 1, ChunkLimits(seconds=1e-9))
    assert chunks > 5
    assert same_rows(split, whole)


@pytest.mark.slow
def test_a_generic_processor_plays_the_same_rows(tmp_path, run):
    native = run("nefertiti", players="3-4", bots=LADDER, games=300)
    generic = in_fresh_process(
        *("run", "nefertiti", "--players", "3-4", "--bots", LADDER, "--games", 300),
        *("--no-report", "--out", tmp_path / "generic"),
        environment={"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""},
    )
    assert generic.returncode == 0, generic.stderr
    assert same_rows(simkit.open_run(tmp_path / "generic"), native)


def test_a_longer_run_begins_with_the_shorter_one(run):
    short, long = (run("pig", games=games).players.collect() for games in (20, 50))
    assert long.head(40).equals(short)


def test_each_deal_is_played_in_every_distinct_seating(run):
    played = run("nefertiti", bots="greedy,random", games=13)
    seated = played.players.group_by("deal", "game").agg("bot").collect()
    assert len(seated) == 18  # Three deals in the six ways to seat two pairs.
    for _, deal in seated.group_by("deal"):
        assert len({tuple(bots) for bots in deal["bot"]}) == 6
        assert all(sorted(bots) == ["greedy"] * 2 + ["random"] * 2 for bots in deal["bot"])
    layouts = played.games.group_by("deal").agg(pl.col("layout").n_unique()).collect()
    assert layouts["layout"].to_list() == [1, 1, 1]
    fixed = run("nefertiti", bots="greedy,random", games=5, fixed_seats=True)
    assert fixed.players.collect()["bot"].to_list() == BOTS * 10


def assert_only_whole_files(folder):
    """Any reader can open the tables, and they hold just the games that the manifest lists."""
    manifest = json.loads((folder / "run.json").read_text())
    games = sum(chunk["deals"] for chunk in manifest["chunks"])
    assert {path.name for path in folder.iterdir()} <= {
        *("run.json", "study.toml", ".lock", "bots", "games", "players", "items", "tracks")
    }
    for table in ("games", "players", "items", "tracks"):
        assert len(list(folder.glob(f"{table}/*"))) == len(manifest["chunks"])
    assert pl.read_parquet(folder / "players")["game"].n_unique() == games
    return games


def test_a_crash_names_its_game_and_keeps_those_before_it(tmp_path, run):
    sound = run(HIGH_CARD, players=2, games=500).players.group_by("game", maintain_order=True)
    first = sound.agg("card").collect()["card"].to_list().index([6, 1])
    with pytest.raises(simkit.WorkFailed, match=rf"Game {first} .*planted crash"):
        run(HIGH_CARD, players=2, games=500, set="crash_on=61", jobs=1, out=tmp_path / "crashed")
    assert assert_only_whole_files(tmp_path / "crashed") == first


@sends_ctrl_c
def test_an_interrupted_run_keeps_whole_files_and_reports_as_partial(tmp_path, cli):
    folder = tmp_path / "stopped"
    command = simkit_command("run", "connect-four", "--games", "1e10", "--out", folder)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            while not list(folder.glob("tracks/*")) and process.poll() is None:
                time.sleep(0.02)
            process.send_signal(signal.SIGINT)
            errors = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    games = assert_only_whole_files(folder)
    assert process.returncode == 130
    assert f"{games:,} of 10,000,000,000 games are kept" in errors and "Traceback" not in errors
    assert f"This run is partial: {games:,} games" in cli("report", folder).out


def test_a_full_disk_exits_4_and_keeps_whole_files(tmp_path, run):
    resource = pytest.importorskip("resource")
    run("connect-four", games=1)

    def limit_files():  # The first chunks fit, and the larger ones after them do not.
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))

    folder = tmp_path / "full"
    arguments = ("run", "connect-four", "--bots", "random", "--games", "1e6", "--out", folder)
    failed = in_fresh_process(*arguments, "--jobs", 2, preexec_fn=limit_files)
    assert failed.returncode == 4
    assert "Cannot write" in failed.stderr and "Traceback" not in failed.stderr
    assert 0 < assert_only_whole_files(folder) < 1_000_000


def test_jobs_share_their_threads_so_that_memory_stays_flat():
    threads = [stoppable(threading.current_thread, lambda: False)[0] for _ in range(5)]
    assert len(set(threads)) == 1
    assert threads[0] is not threading.current_thread()
