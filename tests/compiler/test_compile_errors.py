"""A rule that cannot compile, or a game that cannot load, is explained at the designer's line."""

import json
import re
import subprocess
import sys

import pytest

from simkit.registry.games import load_game
from simkit.schema.errors import BadInput
from tests.support import KERNEL_PIG, ROOT, edited_copy

PIG = KERNEL_PIG
SET_UP = '"""Everything starts at 0, with seat 1 to move."""'
HELPERS = """
import random

TABLE = [1, 2]


def plain(x):
    return x


@rule
def inner(state):
    return state.scors[0]  # inner


@rule
def again(n):
    return again(n - 1)


@rule
def maybe(n):
    if n:
        return 1, 2  # maybe
    return 3
"""
MISTAKES = {
    "state.roling = True": "no field or word 'roling'.*Did you mean 'rolling'",
    "state.seat = rules.gaol": "no field or word 'gaol'.*Did you mean 'goal'",
    "state.seat = Act.ROL": "no field or word 'ROL'.*Did you mean 'ROLL'",
    "state.seat = inner(state)": "# inner.*Did you mean 'scores'",
    "state.seat = plain(1)": "plain is not a rule.*Put @rule",
    "state.seat = nothing": "nothing is not defined",
    "state.seat = TABLE[state.seat]": "global.*tuples",
    "state.seat = [1, 2][state.seat]": "cannot make a list",
    "state.seat = len([n for n in range(3)])": "cannot make a list.*for loop",
    "state.seat = sum(n for n in range(3))": "generator expression",
    "state.seat = {1: 2}[1]": "dictionary",
    "state.scores.append(1)": "fixed size",
    "state.seat = state.scores[rules.goal / 2]": "Divide with //",
    "state.seat = random.randint(0, 1)": "random numbers.*Use roll",
    "print(state.seat)": "cannot print.*--no-compile",
    'assert state.seat == 0, f"seat {state.seat}"': "fixed message",
    "state.seat = again(3)": "calls itself",
    "state.seat = maybe(1)": "one type on one path",
    "state.seat = roll_die(state, 0)": "missing a required argument: 'sides'",
    "state.seat = roll_die(rules, 0, 6)": "no field or word 'draws'",
    "state.seat = Act(1)": "cannot call a Words",
    "state.scores = 0": "one entry at a time",
    "state.seat = state + 1": r"Numba says: .*add\(record",
}
# One process for them all, since starting Numba costs more than any of them.
DIAGNOSE = """
import json, sys
from pathlib import Path
from simkit.compiler import codegen, diagnosis, numba_internals
from simkit.compiler.package import Package
told = []
for folder in sys.argv[1:]:
    package = Package.read(Path(folder))
    numba_internals.failures.clear()
    try:
        codegen.object_code({"set_up": package.game.set_up})
        told.append("It compiled.")
    except Exception as error:
        told.append(diagnosis.diagnose(package, error) or repr(error))
print(json.dumps(told))
"""


def test_each_common_mistake_gets_its_line_its_cause_and_a_cure(tmp_path):
    games = [
        edited_copy(tmp_path / str(number), PIG, "rules.py", SET_UP, f"{line}\n{HELPERS}")
        for number, line in enumerate(MISTAKES)
    ]
    command = [sys.executable, "-c", DIAGNOSE, *games]
    told = json.loads(subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout)
    wrong = []
    for (line, expected), game, message in zip(MISTAKES.items(), games, told, strict=True):
        place = re.match(r"(.*), line (\d+):\n +(.*)", message)
        source = (game / "rules.py").read_text().splitlines()
        placed = place and source[int(place[2]) - 1].strip() == place[3]
        own = placed and (place[3] == line or re.search("inner|again|maybe|return 3", place[3]))
        if not (own and re.search(expected, message, re.DOTALL) and message.count("\n") == 4):
            wrong.append(f"{line}\n{message}")
    assert not wrong, "\n\n".join(wrong)


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("rules.py", "LOSING_ROLL = 1", "LOSING_ROLL = = 1", r"SyntaxError.*rules\.py, line 17"),
        ("rules.py", "LOSING_ROLL = 1", "LOSING_ROLL = one", r"'one'.*line 17:\n +LOSING_ROLL"),
        ("rules.py", "LOSING_ROLL = 1", "if True: import polars", "line 17: a game imports only"),
        ("rules.py", "@rule\ndef mover", "def mover", r"line 25: mover .* needs @rule"),
        ("rules.py", "seat: int, result", "result", r"standing must take \(.*seat: int, result"),
        ("rules.py", "ledger: Ledger, action", "ledger: State, action", "apply must take"),
        ("state.py", "last_roll: Int8", "last_roll: int", r"State\.last_roll: use Int8"),
        ("state.py", "class State(GameState)", "class State(Record)", "extends GameState"),
        ("__init__.py", "range(2, 3)", "range(2, 4)", "2 seats, too few for 3"),
        ("__init__.py", "    mover=rules.mover,\n", "", r"missing .*'mover'.*GAME = Game"),
    ],
)
def test_a_game_that_cannot_load_says_where(tmp_path, file, old, new, message):
    with pytest.raises(BadInput, match=f"(?s){message}"):
        assert load_game(edited_copy(tmp_path, PIG, file, old, new)).game
