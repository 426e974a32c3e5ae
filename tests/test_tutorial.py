"""Follows docs/own-game.md, and checks the example game."""

import re
import shlex
from pathlib import Path

import simkit
from tests.support import ROOT

GUILDS = ROOT / "examples" / "guilds"


def apply_diff(diff):
    header, *lines = diff.splitlines()
    file = Path(header.removeprefix("--- "))
    old, new = ("".join(f"{one[1:]}\n" for one in lines if one[0] in kept) for kept in (" -", " +"))
    text = file.read_text(encoding="utf-8")
    assert text.count(old) == 1, diff
    file.write_text(text.replace(old, new), encoding="utf-8")


def seat_findings(folder):
    found = simkit.open_run(folder).findings
    return [
        one
        for one in found
        if one["metric"] == "win_share" and one["by"].keys() == {"players", "seat"}
    ]


def test_the_tutorial_ends_in_a_balanced_game(cli):
    page = (ROOT / "docs" / "own-game.md").read_text(encoding="utf-8")
    for language, block in re.findall(r"```(sh|diff)\n(.*?)```", page, re.DOTALL):
        if language == "diff":
            apply_diff(block)
            continue
        for command in block.splitlines():
            done = cli(*shlex.split(command)[1:])
            assert done.code == 0, f"{command}\n{done.out}\n{done.err}"
    assert [one["verdict"] for one in seat_findings("balanced")] == ["within"] * 4
