"""Runs one command in a scratch folder, and measures it."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import polars as pl

ROOT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Measured:
    seconds: float
    peak_mib: float = 0
    games: int = 0
    decisions: int = 0
    cpu_seconds: float = 0
    stored_bytes: int = 0

    @property
    def rate(self):
        return self.games / self.seconds

    @property
    def decision_rate(self):
        return self.decisions / self.seconds


def taskset(cores):
    return ["taskset", "-c", ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))]


@contextmanager
def pinned(cores):
    """As `taskset`, for this process."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:cores])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def environment(checkout):
    """Python keeps its bytecode, as it does for an installed package."""
    return {**os.environ, "PYTHONPATH": str(checkout), "PYTHONDONTWRITEBYTECODE": ""}


def measure(command, cores=1, cold=False, checkout=ROOT):
    """`command` is what follows `simkit`. A cold one starts with an empty compile cache."""
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as errors:
        cache = {"SIMKIT_CACHE": f"{scratch}/cache"} if cold else {}
        began = time.perf_counter()
        process = subprocess.Popen(
            [*taskset(cores), sys.executable, "-m", "simkit", *command.split()],
            cwd=scratch,
            env=environment(checkout) | cache,
            stdout=subprocess.DEVNULL,
            stderr=errors,
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        if process.returncode:
            errors.seek(0)
            sys.exit(f"simkit {command} failed:\n{errors.read().decode()}")
        games = decisions = 0
        for file in Path(scratch).glob("runs/*/games/*.parquet"):
            column = pl.read_parquet(file, columns=["decisions"])["decisions"]
            games, decisions = games + len(column), decisions + int(column.cast(int).sum())
        stored = sum(file.stat().st_size for file in Path(scratch).rglob("*.parquet"))
    busy = usage.ru_utime + usage.ru_stime
    return Measured(seconds, usage.ru_maxrss / 1024, games, decisions, busy, stored)


def warm_up(commands, checkout=ROOT):
    for game in {command.split()[0] for command in commands}:
        measure(f"run {game} --bots random --games 1 --no-report", 2, checkout=checkout)


def in_turns(contestants, repeats):
    """Each one's results. They take turns, so a slow spell of the machine falls on all alike."""
    rounds = [[contestant() for contestant in contestants] for _ in range(repeats)]
    return list(zip(*rounds, strict=True))
