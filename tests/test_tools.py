"""The tools and benchmarks take too long to run here, but must keep up with what they import."""

import runpy
import sys

import pytest

from benchmarks.bare import measure_bare
from tests.support import ROOT

FILES = sorted([*ROOT.glob("tools/[!_]*.py"), *ROOT.glob("benchmarks/[!_]*.py")])


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
@pytest.mark.parametrize("module", [f"{file.parent.name}.{file.stem}" for file in FILES])
def test_it_can_be_loaded(module):
    assert any(map(callable, runpy.run_module(module).values()))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux pins a process to a core")
def test_the_benchmarks_bare_loop_plays_whole_games(run):
    bare = measure_bare("pig", 4000)
    played = run("pig", bots="random", games=4000).games.collect()["decisions"].mean()
    assert bare.decisions / bare.games == pytest.approx(played, rel=0.05)
