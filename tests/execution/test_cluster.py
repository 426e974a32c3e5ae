import shutil
import signal
import socket
import threading
import time
from contextlib import ExitStack

import pytest

import simkit
from simkit.execution.cluster import Cluster
from tests.dask_processes import Dask
from tests.support import BAZAAR, LUCKY_ROLL, ROOT, same_rows

# Dask leaves sockets to the collector when it loses a peer.
pytestmark = pytest.mark.filterwarnings(
    "ignore::pytest.PytestUnraisableExceptionWarning", "ignore::ResourceWarning"
)
MANY_CHUNKS = {"vary": "goal=100..139", "bots": "hold", "games": 8000}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Dask(tmp_path_factory.mktemp("dask"), stack)


@pytest.fixture
def dask(cluster):
    cluster.kill_workers()
    return cluster


def when_stored(folder, act):
    """Acts from a thread, once the run has its first chunks."""

    def watch():
        while len(list(folder.glob("games/*"))) < 3:
            time.sleep(0.01)
        act()

    thread = threading.Thread(target=watch, daemon=True)
    thread.start()
    return thread


def test_one_worker_with_no_files_plays_an_own_game_and_its_bots(dask, ask, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(LUCKY_ROLL, "mine")
    (tmp_path / "last.py").write_text(
        "class Bot:\n    def choose(self, decision):\n        return decision.actions[-1]\n"
    )
    options = {"bots": "last.py,random", "set": "charms.egg.on_offer=true", "games": 300}
    local = ask("compare", "./mine", by="faction", **options)
    dask.add_worker("alone")
    monkeypatch.setattr("simkit.execution.chunks.play_deals", None)  # Nothing may be played here.
    remote = ask("compare", "./mine", by="faction", scheduler=dask.address, **options)
    assert same_rows(remote, local) and remote.findings == local.findings


@pytest.mark.slow
def test_a_bot_learns_and_relearns_the_same_on_a_cluster(dask, ask, tmp_path, monkeypatch):
    lessons = {"games": 300, "no_report": True}
    retrained = {"set": "goal=40", "retrain_games": 200, "games": 200, "trainings": 2}
    local = simkit.train("pig", out=tmp_path / "local", **lessons)
    new, old = (ask("compare", "pig", bots=bot, **retrained) for bot in ("trained", "trained-v1"))
    dask.add_worker("teacher")
    monkeypatch.setattr("simkit.execution.executor.Threads.play", None)  # No test is played here.
    remote = simkit.train("pig", out=tmp_path / "remote", scheduler=dask.address, **lessons)
    assert remote.bot.read_bytes() == local.bot.read_bytes()
    monkeypatch.setattr("simkit.studies.running._LONG_STUDY", 10**9)
    retrained["scheduler"] = dask.address
    assert same_rows(ask("compare", "pig", bots="trained", **retrained), new)
    # A network learns here, but version 1 weights need no game to be played here at all.
    monkeypatch.setattr("simkit.engine.match.Match.__init__", None)
    assert same_rows(ask("compare", "pig", bots="trained-v1", **retrained), old)


@pytest.mark.slow
def test_an_audit_answers_the_same_on_a_cluster(dask, ask):
    options = {"players": 2, "games": 20_000, "training_games": 2000, "relearning_games": 1000}
    local = ask("audit", BAZAAR, set={"head_start.1": 3}, **options)
    dask.add_worker("auditor")
    remote = ask("audit", BAZAAR, set={"head_start.1": 3}, scheduler=dask.address, **options)
    assert local.answer["problems"] and remote.answer == local.answer


@pytest.mark.slow
def test_workers_may_come_and_go_and_a_run_that_loses_all_is_resumed(
    dask, ask, tmp_path, monkeypatch
):
    local, folder = ask("sweep", "pig", **MANY_CHUNKS), tmp_path / "remote"
    dask.add_worker("first")

    def kill():
        dask.kill_workers()
        monkeypatch.setattr("simkit.execution.cluster.IDLE_SECONDS", 3)

    killing = when_stored(folder, kill)
    with pytest.raises(simkit.WorkFailed, match="No worker of"):
        ask("sweep", "pig", scheduler=dask.address, out=folder, **MANY_CHUNKS)
    killing.join()
    assert 0 < simkit.open_run(folder).answer["games"] < local.answer["games"]

    monkeypatch.setattr("simkit.execution.cluster.IDLE_SECONDS", 60)
    dask.add_worker("second")
    for chunk in folder.glob("games/*"):
        chunk.unlink()
    swapping = when_stored(
        folder, lambda: (dask.kill_workers(), dask.add_worker("third"), dask.add_worker("fourth"))
    )
    remote = simkit.resume(folder, scheduler=dask.address, no_report=True)
    swapping.join()
    assert same_rows(remote, local) and remote.findings == local.findings


def test_a_worker_with_other_rules_is_refused_by_name(dask, ask, tmp_path):
    other = shutil.copytree(ROOT / "simkit", tmp_path / "other" / "simkit")
    with (other / "games" / "pig" / "rules.py").open("a") as file:
        file.write("# Edited.\n")
    dask.add_worker("stale", PYTHONPATH=str(other.parent))
    with pytest.raises(simkit.BadInput, match="worker stale has another version of pig"):
        ask("run", "pig", scheduler=dask.address, out=tmp_path / "refused")
    assert not (tmp_path / "refused").exists()


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="Windows cannot freeze a process so")
def test_a_frozen_worker_and_one_that_its_chunk_ends_are_named(dask, ask, tmp_path, monkeypatch):
    dask.add_worker("frail")
    (worker,), folder = dask.workers, tmp_path / "frozen"
    with monkeypatch.context() as patch:

        def freeze():
            worker.send_signal(signal.SIGSTOP)
            patch.setattr("simkit.execution.cluster.IDLE_SECONDS", 3)

        when_stored(folder, freeze)
        with pytest.raises(simkit.WorkFailed, match="worker frail has stopped answering"):
            ask("run", "pig", bots="hold", games=10**9, scheduler=dask.address, out=folder)
    worker.send_signal(signal.SIGCONT)

    (tmp_path / "fatal.py").write_text("import os\ndef choose_batch(_): os._exit(1)")
    dask.allow_failures(0)
    with pytest.raises(simkit.WorkFailed, match=r"died while playing the same games.* frail"):
        ask("run", "pig", bots=tmp_path / "fatal.py", games=1, scheduler=dask.address)
    dask.allow_failures(3)


def test_a_killed_scheduler_is_named(ask, tmp_path, monkeypatch):
    send = Cluster._send
    with ExitStack() as stack:
        own = Dask(tmp_path, stack)
        monkeypatch.setattr(Cluster, "_send", lambda *given: (own.scheduler.kill(), send(*given)))
        with pytest.raises(simkit.WorkFailed, match=r"Dask scheduler at .* (was lost|stopped)"):
            ask("run", "pig", scheduler=own.address)


def test_no_scheduler_is_given_up_on(cli, monkeypatch):
    monkeypatch.setattr("simkit.execution.cluster.CONNECT_SECONDS", 1)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        failed = cli("run", "pig", "--scheduler", f"tcp://127.0.0.1:{reserved.getsockname()[1]}")
    assert failed.code == 4 and "No Dask scheduler answered" in failed.err
