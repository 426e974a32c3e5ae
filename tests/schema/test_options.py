import inspect
import pickle
import subprocess
import sys
import threading
from functools import partial

import numpy as np
import pytest

import simkit
from simkit.cli.app import COMMANDS
from simkit.data import changes
from simkit.schema.options import Via
from simkit.schema.values import as_toml
from simkit.studies.planning import plan_study
from simkit.studies.run.options import RunOptions
from tests.support import ROOT

TYPED = """
import simkit
run = simkit.compare("pig", games=1e4, set={"goal": 30}, base_set="goal=20", bots=None)
reveal_type(run)
reveal_type(simkit.compare(run, other=run).findings)
reveal_type(simkit.train(game="pig", from_="trained").bot)
simkit.run("pig", vary="goal=1..2")
simkit.sweep("pig", ladder="yes")
simkit.run()
"""


def test_a_type_checker_sees_each_function_s_own_keywords(tmp_path):
    (tmp_path / "mine.py").write_text(TYPED)
    command = [sys.executable, "-m", "mypy", "--strict", tmp_path / "mine.py"]
    told = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False).stdout
    expected = [
        '.Run"',
        "list[",
        '.Path"',
        'keyword argument "vary"',
        '"ladder"',
        "Too few arguments",
    ]
    lines = [line for line in told.splitlines() if "mine.py" in line]
    assert len(lines) == len(expected), told
    assert all(part in line for part, line in zip(expected, lines, strict=True)), told


def test_a_function_reads_and_travels_like_any_other():
    assert [*inspect.signature(simkit.compare).parameters][:2] == ["game", "other"]
    assert simkit.verify_game.__name__ == "verify_game" and "faults" in simkit.verify_game.__doc__
    assert pickle.loads(pickle.dumps(partial(simkit.train, "pig"))).func is simkit.train
    with pytest.raises(TypeError, match="game"):
        simkit.run()
    with pytest.raises(TypeError, match="positional"):
        simkit.run("pig", 2)
    with pytest.raises(simkit.BadInput, match="Unknown option 'title'"):
        simkit.run("pig", title="Only a study file has one")


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.command())
def test_the_help_states_each_default_that_is_used(cli, command):
    shown = " ".join(cli(command.command(), "--help").out.split())
    for name, option in command.taken(Via.FLAG).items():
        assert " ".join(option.help.split()[:3]) in shown
        assert option.usual or not callable(option.default), name
        if type(option.default) is int:
            assert f"Default: {getattr(command.of({}), name):,}." in shown


def test_changes_are_applied_once(ask, monkeypatch):
    applied, apply = [], changes._apply
    monkeypatch.setattr(changes, "_apply", lambda *one: applied.append(str(one[2])) or apply(*one))
    ask("compare", "pig", bots="hold", base_set="goal=30", set="die_sides=8", games=2)
    assert applied == ["goal=30", "die_sides=8"]


def test_numpy_s_numbers_can_be_varied(ask):
    planned = ask("sweep", "pig", bots="hold", vary={"goal": np.arange(20, 22)}, dry_run=True)
    assert planned.answer["names"] == ["goal=20", "goal=21"]
    assert as_toml([{"a": np.int64(1)}, None]) == "[{a = 1}, None]"


def test_a_cluster_object_reaches_dask_and_is_not_sent_to_its_workers():
    cluster = threading.Lock()  # Like a LocalCluster, it is no text and cannot be pickled.
    options = RunOptions("pig", bots="hold", scheduler=cluster)
    assert options.scheduler is cluster
    assert pickle.loads(pickle.dumps(plan_study(options).manifest.question)).bots == ("hold",)
