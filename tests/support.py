"""What many tests share."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from simkit.registry.games import game_names, load_game
from simkit.schema.commands import Changing
from tests.released.cases import HEAVY

ROOT = Path(__file__).parents[1]
BAZAAR = ROOT / "tests" / "bazaar"
HIGH_CARD = ROOT / "tests" / "high_card"
LUCKY_ROLL = ROOT / "tests" / "lucky_roll"
SMALL_DECK = ROOT / "tests" / "small_deck"
KERNEL_PIG = ROOT / "tests" / "fixtures" / "release-1" / "games" / "pig"
KERNEL_STARTER = ROOT / "tests" / "fixtures" / "release-1" / "games" / "starter"
UNRULY = ROOT / "tests" / "unruly"
MUTATED_GAME = "SIMKIT_MUTATED_GAME"
sends_ctrl_c = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows sends Ctrl-C to a whole console, not to one process"
)


@cache
def shipped(name):
    """A shipped game, or the copy in which tools/mutate.py has planted its mutants."""
    copy = Path(os.environ.get(MUTATED_GAME, ""))
    return load_game(copy if copy.name == name.replace("-", "_") else name)


def repeats(cases):
    """Marked so that only `make test-all` runs them."""
    return [pytest.param(one, marks=pytest.mark.repeat) for one in cases]


def games_with(*heavy, among=None):
    """Every game, for a costly test. Heavy games other than those named are repeats."""
    names = among or game_names()
    others = [name for name in names if name in HEAVY and name not in heavy]
    return [*(name for name in names if name not in others), *repeats(others)]


def games_and_counts():
    return [(name, players) for name in game_names() for players in shipped(name).game.players]


def folder_of_tests(name):
    return ROOT / "tests" / "games" / name.replace("-", "_")


def edited_copy(folder, source, file, old, new):
    """A copy of a game with one piece of its text replaced."""
    copy = shutil.copytree(source, folder / source.name, dirs_exist_ok=True)
    text = (copy / file).read_text(encoding="utf-8")
    assert text.count(old) == 1, f"{old!r} must occur once in {file}"
    (copy / file).write_text(text.replace(old, new), encoding="utf-8")
    return copy


def simkit_command(*arguments):
    return [sys.executable, "-m", "simkit", *map(str, arguments)]


def in_fresh_process(*arguments, environment=None, **options):
    return subprocess.run(
        simkit_command(*arguments),
        env={**os.environ, **(environment or {})},
        capture_output=True,
        encoding="utf-8",
        check=False,
        **options,
    )


def rows_of(run):
    return [frame.collect() for frame in (run.games, run.players, run.items, run.tracks)]


def same_rows(one, other):
    return all(a.equals(b) for a, b in zip(rows_of(one), rows_of(other), strict=True))


def finding(run, metric, variant=None, against=None, **by):
    """The one finding with exactly these slices, besides the player count."""
    (found,) = [
        one
        for one in run.findings
        if one["metric"] == metric and one["by"] == {"players": one["by"]["players"], **by}
        if variant in (None, one["variant"]) and one.get("against") == against
    ]
    return found


def is_near(found, exact):
    """Within about four standard errors, so that a sound estimate passes at any seed."""
    return abs(found["estimate"] - exact) <= found["high"] - found["low"]


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def set_field(state, path, value):
    """`path` is like "players.0.coins"."""
    *holders, last = path.split(".")
    for name in holders:
        state = state[int(name)] if name.isdigit() else getattr(state, name)
    if last.isdigit():
        state[int(last)] = value
    else:
        setattr(state, last, value)


def changed_data(loaded, changes, files, blank=None):
    """As `--set` and `--data` do it."""
    options = Changing(set=changes, data=files, blank=blank)
    dataset, found = loaded.changed(options.set, options.data, blank=options.blank)
    return dataset, list(found)


def channel_number(match, name):
    return list(match.setting.ledger.channels).index(name)
