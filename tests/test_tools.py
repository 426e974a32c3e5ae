"""The tools and benchmarks take too long to run here, but must keep up with what they import."""

import runpy

import pytest

from tests.support import ROOT

FILES = sorted([*ROOT.glob("tools/[!_]*.py"), *ROOT.glob("benchmarks/[!_]*.py")])


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
@pytest.mark.parametrize("module", [f"{file.parent.name}.{file.stem}" for file in FILES])
def test_it_can_be_loaded(module):
    assert any(map(callable, runpy.run_module(module).values()))
