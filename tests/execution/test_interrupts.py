"""Ctrl-C ends whatever a game or a plug-in is doing. A test that fails here never ends."""

import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import pytest

import simkit
from tests.support import UNRULY, same_rows, simkit_command

RARELY_ENDLESS = {"bots": "random", "games": 200, "set": {"fault": "loop", "amount": 50}}
STUCK = """
import os, threading

class Bot:
    def choose(self, decision):
        if os.environ.get("STUCK") and decision.random.random() < 0.05:
            {}
        return decision.actions[0]
"""
SWALLOWING = """while os.environ.get("STUCK"):
                try:
                    threading.Event().wait(0.01)
                except BaseException:
                    pass"""


@pytest.fixture(scope="module", autouse=True)
def _compiled():
    simkit.Batch(UNRULY, 1)


@contextmanager
def ctrl_c_when_stuck(*functions):
    """Once some thread has stayed in one call of such a function for a while."""

    def calls():
        for frame in sys._current_frames().values():
            while frame:
                yield from [frame] * (frame.f_code.co_name in functions)
                frame = frame.f_back

    def press():
        before = []
        while not any(call in before for call in calls()):
            before = list(calls())
            time.sleep(0.1)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=press, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        yield


@pytest.mark.parametrize(("jobs", "no_compile"), [(1, False), (3, False), (1, True), (3, True)])
def test_a_run_in_an_endless_loop_stops_and_keeps_its_games(run, tmp_path, jobs, no_compile):
    with ctrl_c_when_stuck("call_entry"):
        run(UNRULY, jobs=jobs, no_compile=no_compile, out=tmp_path / "stopped", **RARELY_ENDLESS)
    kept = simkit.open_run(tmp_path / "stopped").players.collect()
    sound = run(UNRULY, bots="random", games=200).players.collect()
    assert kept.equals(sound.filter(sound["game"].is_in(kept["game"].implode())))
    assert len(kept) < len(sound)


@pytest.mark.parametrize(("fault", "amount"), [("loop", 1000), ("nested", 1000), ("forking", 90)])
def test_the_main_thread_is_stopped_too(fault, amount):
    batch = simkit.Batch(UNRULY, 1, set={"fault": fault, "amount": amount})
    with ctrl_c_when_stuck("call_entry"):
        batch.step([0])


def test_and_so_it_is_where_the_rules_run_on_its_own_stack(monkeypatch):
    monkeypatch.setattr("simkit.compiler.calling.deep_entries", set())
    monkeypatch.setattr("simkit.compiler.binding.deep_entries", set())
    batch = simkit.Batch(UNRULY, 1, set={"fault": "loop", "amount": 1000})
    with ctrl_c_when_stuck("call_entry"):
        batch.step([0])


def test_a_training_stops(tmp_path, monkeypatch):
    monkeypatch.setattr("simkit.training.command._SECONDS_TO_STOP", 0.1)
    with ctrl_c_when_stuck("call_entry"):
        simkit.train(UNRULY, set={"fault": "loop", "amount": 1000}, out=tmp_path / "bot", jobs=2)


@pytest.mark.parametrize(("loop", "jobs"), [("while True: pass", 1), (SWALLOWING, 2)])
def test_a_run_with_a_stuck_plug_in_stops_and_resumes(run, tmp_path, monkeypatch, loop, jobs):
    monkeypatch.setattr("simkit.compiler.supervision._PATIENCE_SECONDS", 0.1)
    (bot := tmp_path / "stuck.py").write_text(STUCK.format(loop))
    monkeypatch.setenv("STUCK", "yes")
    with ctrl_c_when_stuck("choose"):
        run(UNRULY, bots=bot, games=60, jobs=jobs, out=tmp_path / "stopped")
    monkeypatch.delenv("STUCK")
    resumed = simkit.resume(tmp_path / "stopped", no_report=True)
    assert same_rows(resumed, run(UNRULY, bots=bot, games=60))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends Ctrl-C only to a whole console")
def test_the_command_exits_130_though_a_plug_in_waits_for_input(tmp_path):
    (bot := tmp_path / "asks.py").write_text("def choose_batch(_): input('Well?\\n')")
    command = simkit_command("run", UNRULY, "--bots", bot, "--jobs", 1, "--out", tmp_path / "run")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stderr.readline() == b"Well?\n"
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
