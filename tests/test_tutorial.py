"""Follows docs/own-game.md, and checks the example game."""

import re
import shlex
from pathlib import Path

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.slow
GUILDS = ROOT / "examples" / "guilds"
FILES = {"csv": "cards.csv", "toml": "market/data/rules.toml", "python": "market/__init__.py"}
COUNTED = "--games 150000 --training-games 60000 --relearning-games 10000"
"""In place of the audit's minutes, so that a busy machine plays the same games."""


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


def said(text):
    """Its lines that have no figure, which may differ from one machine to the next."""
    return [one.strip() for one in text.splitlines() if not re.search(r"\d\.\d|%|^Fine|/", one)]


def test_the_walk_prints_what_its_page_shows(cli):
    page = (ROOT / "docs" / "own-game.md").read_text(encoding="utf-8").partition("## Share it")[0]
    for language, block in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL):
        if language in FILES:
            Path(FILES[language]).write_text(block, encoding="utf-8")
        elif language == "diff":
            apply_diff(block)
        elif language == "console":
            command, _, shown = block.partition("\n")
            done = cli(*shlex.split(command.replace("--minutes 2", COUNTED))[2:])
            printed = " ".join(f"{done.err} {done.out}".split())
            assert done.code == 0, printed
            assert [line for line in said(shown) if line not in printed] == [], printed


def test_the_readme_shows_the_walk_s_rules_and_verdict():
    readme, walk = ((ROOT / one).read_text("utf-8") for one in ("README.md", "docs/own-game.md"))
    shown = re.findall(r"```(?:py|console)\n(.*?)```", readme, re.DOTALL)
    assert len(shown) == 2
    assert [line for block in shown for line in block.splitlines() if line not in walk] == []


def test_the_example_s_balance_is_as_its_page_says(run):
    options = {"bots": "trained,trained-2", "games": 3000}
    assert win_shares(run(GUILDS, **options), "faction")["scholars"]["low"] > 0.8
    balanced = win_shares(run(GUILDS, data=GUILDS / "balanced.csv", **options), "faction")
    assert len(balanced) == 4 and all(0.2 < one["estimate"] < 0.3 for one in balanced.values())
