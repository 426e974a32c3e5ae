"""Runs the main commands, each in a process of its own, and checks how they end.

python -m tools.main_commands
"""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import polars as pl

OWN_GAME = "Восхождение"
STUDY = """title = "Pig ≠ porc"
game = "pig"
bots = "hold"
games = 4000
tolerance = ["win_share=10", "turns=2", "score=8", "margin=8"]
"""
COMMANDS = [
    (0, "--help"),
    (0, "run --help"),
    (2, "run"),
    (0, "games"),
    (0, "show nefertiti"),
    (0, "run nefertiti --players 3-4 --bots greedy,trained --games 200 --out first"),
    (0, "resume first --games 300 --no-report"),
    (0, "report first --where 'turns > 45' --by seat --metrics 'long=turns > 50'"),
    (0, "replay first --longest"),
    (0, f"new {OWN_GAME}"),
    (0, f"verify {OWN_GAME} --players 2"),
    (0, f"export {OWN_GAME} cards.xlsx --set cards.walk.cost=2"),
    (0, f"run {OWN_GAME} --data cards.xlsx --games 200 --no-report --out own"),
    (0, f"cards {OWN_GAME} --games 100 --out cards"),
    (0, "robust nefertiti --bots random --sets 2 --draws 0 --games 50 --no-report --out robust"),
    (0, "compare pig --set goal=50 --games 500 --json --out compare"),
    (0, "sweep pig --vary goal=20..40:10 --games 300 --out sweep"),
    (0, "balance pig --bots hold --vary goal=20..40 --games 500 --no-report --out balance"),
    (0, "tournament pig --bots random,hold,trained --games 200 --no-report --out tournament"),
    (0, "audit pig --bots hold --players 2 --games 5000 --out audit"),
    (0, "train pig --games 500 --out trained"),
    (0, "play pig --seed 1"),
    (0, "study study.toml --no-report --out study"),
    (0, "baseline study.toml --no-report --out baseline.json"),
    (0, "check baseline.json --junit junit.xml --history history.jsonl --out same"),
    (1, "check baseline.json --set goal=30 --summary summary.md --no-report --out drift"),
    (0, "accept baseline.json --no-report"),
    (2, "run pig --set goal=1979-05-27"),
    (2, "run pig --gmes 5"),
]
"""Each with its exit."""
_IN_PYTHON = """
import numpy, simkit.rl, threadpoolctl
# Training repeats exactly only if it can hold NumPy's linear algebra to one thread.
assert threadpoolctl.threadpool_info(), "threadpoolctl finds no BLAS in NumPy"
from pettingzoo.test import api_test
api_test(simkit.rl.env("pig"), 50)
"""


def run_all(python, settings, folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "study.toml").write_text(STUDY, encoding="utf-8")
    for expected, command in COMMANDS:
        print(f"simkit {command}".encode("ascii", "replace").decode(), flush=True)
        done = subprocess.run(
            [*python, "-m", "simkit", *shlex.split(command)],
            input=b"quit\n",
            capture_output=True,
            cwd=folder,
            env=os.environ | settings,
            check=False,
        )
        printed = (done.stdout + done.stderr).decode(errors="replace")
        if done.returncode != expected or "Traceback" in printed or "Warning" in printed:
            yield f"simkit {command} exits {done.returncode}:\n{printed}"
        elif command.startswith("new") and OWN_GAME not in printed:
            yield f"simkit {command} misprints the name:\n{printed}"


def rows(folder):
    """Of the runs that a command named. Chunks may be cut elsewhere."""
    tables = {file.parent for file in folder.glob("*/*/*.parquet")}
    return {
        table.relative_to(folder): pl.concat(map(pl.read_parquet, sorted(table.iterdir())))
        for table in tables
    }


def compare(python, settings, home):
    """Another Python must give this one's rows."""
    theirs, ours = home / "their work é", home / "our work é"
    faults = [*run_all(python, settings, theirs)]
    command, environment = [*python, "-c", _IN_PYTHON], os.environ | settings
    done = subprocess.run(command, input=b"", capture_output=True, cwd=theirs, env=environment)
    faults += [done.stderr.decode(errors="replace")] * bool(done.returncode)
    print("The same, on this machine:")
    faults += run_all([sys.executable], {}, ours)
    found, expected = rows(theirs), rows(ours)
    faults += [
        f"The rows of {table} differ."
        for table, frame in expected.items()
        if table not in found or not found[table].equals(frame)
    ]
    if faults:
        sys.exit("\n".join(faults))
    print(f"{len(COMMANDS)} commands exit rightly, and {len(expected)} tables have the same rows.")


def main():
    with tempfile.TemporaryDirectory() as folder:
        sys.exit("\n".join(run_all([sys.executable], {}, Path(folder, "work é"))) or None)


if __name__ == "__main__":
    main()
