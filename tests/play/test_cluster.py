"""A real `dask scheduler` and real `dask worker` processes, on 127.0.0.1."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack

import pytest

import simkit
from tests.support import LUCKY_ROLL, ROOT, same_rows

distributed = pytest.importorskip("distributed")

# Dask leaves sockets to the collector when it loses a peer.
pytestmark = pytest.mark.filterwarnings(
    "ignore::pytest.PytestUnraisableExceptionWarning", "ignore::ResourceWarning"
)
LOCAL = ("--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard")
MANY_CHUNKS = {"vary": "goal=100..139", "bots": "hold", "games": 8000}


class Dask:
    """Its processes work in a folder of their own, so they see none of a test's files."""

    def __init__(self, folder, stack):
        self._folder, self._stack, file = folder, stack, folder / "scheduler.json"
        self._start("scheduler", "--port", "0", "--scheduler-file", file)
        while not (file.exists() and file.read_text().endswith("}")):
            time.sleep(0.05)
        self.address = json.loads(file.read_text())["address"]
        self._client = stack.enter_context(distributed.Client(self.address, set_as_default=False))
        self.workers = []

    def add_worker(self, name, **environment):
        options = ("--nthreads", "1", "--no-nanny", "--name", name)
        self.workers.append(self._start("worker", self.address, *options, **environment))
        self._wait_for_workers()

    def kill_workers(self, count=None):
        for worker in self.workers[:count]:
            worker.kill()
            self.workers.remove(worker)
        self._wait_for_workers()

    def _wait_for_workers(self):
        while len(self._client.nthreads()) != len(self.workers):
            time.sleep(0.05)

    def _start(self, *arguments, **environment):
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *map(str, arguments), *LOCAL],
            cwd=self._folder,
            env={**os.environ, "PYTHONPATH": str(ROOT), **environment},
            stderr=subprocess.DEVNULL,
        )
        self._stack.callback(process.wait)
        self._stack.callback(process.kill)
        return process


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
    monkeypatch.setattr("simkit.play.remote.play_chunk", None)  # Nothing may be played here.
    remote = ask("compare", "./mine", by="faction", scheduler=dask.address, **options)
    assert same_rows(remote, local) and remote.findings == local.findings


def test_workers_may_come_and_go_and_a_run_that_loses_all_is_resumed(
    dask, ask, tmp_path, monkeypatch
):
    local, folder = ask("sweep", "pig", **MANY_CHUNKS), tmp_path / "remote"
    monkeypatch.setattr("simkit.play.cluster.IDLE_SECONDS", 3)
    dask.add_worker("first")
    killing = when_stored(folder, dask.kill_workers)
    with pytest.raises(simkit.WorkFailed, match="No worker of"):
        ask("sweep", "pig", scheduler=dask.address, out=folder, **MANY_CHUNKS)
    killing.join()
    assert 0 < simkit.open_run(folder).answer["games"] < local.answer["games"]

    monkeypatch.setattr("simkit.play.cluster.IDLE_SECONDS", 60)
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


def test_no_scheduler_is_given_up_on(cli, monkeypatch):
    monkeypatch.setattr("simkit.play.cluster.CONNECT_SECONDS", 1)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        failed = cli("run", "pig", "--scheduler", f"tcp://127.0.0.1:{reserved.getsockname()[1]}")
    assert failed.code == 4 and "No Dask scheduler answered" in failed.err
