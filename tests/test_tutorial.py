"""Follows docs/own-game.md, and checks the example game."""

import re
import shlex
from pathlib import Path

import pytest

import simkit
from tests.support import ROOT

pytestmark = pytest.mark.slow
GUILDS = ROOT / "examples" / "guilds"


def apply_diff(diff):
    header, *lines = diff.splitlines()
    file = Path(header.removeprefix("--- "))
    old, new = ("".join(f"{one[1:]}\n" for one in lines if one[0] in kept) for kept in (" -", " +"))
    text = file.read_text(encoding="utf-8")
    assert text.count(old) == 1, diff
    file.write_text(text.replace(old, new), encoding="utf-8")


def win_shares(run, by):
    shares = (one for one in run.findings if one["metric"] == "win_share")
    return {one["by"][by]: one for one in shares if one["by"].keys() == {"players", by}}


def test_the_tutorial_ends_in_a_balanced_game(cli):
    page = (ROOT / "docs" / "own-game.md").read_text(encoding="utf-8")
    for language, block in re.findall(r"```(sh|diff)\n(.*?)```", page, re.DOTALL):
        if language == "diff":
            apply_diff(block)
            continue
        for command in block.splitlines():
            done = cli(*shlex.split(command)[1:])
            assert done.code == 0, f"{command}\n{done.out}\n{done.err}"
    assert [one["verdict"] for one in win_shares(simkit.open_run("balanced"), "seat").values()] == [
        "within"
    ] * 4


def test_the_example_s_balance_is_as_its_page_says(run):
    options = {"bots": "trained,trained-2", "games": 3000}
    assert win_shares(run(GUILDS, **options), "faction")["scholars"]["low"] > 0.8
    balanced = win_shares(run(GUILDS, data=GUILDS / "balanced.csv", **options), "faction")
    assert len(balanced) == 4 and all(0.2 < one["estimate"] < 0.3 for one in balanced.values())
