"""Runs one command in a scratch folder, and measures it."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import simkit


@dataclass(frozen=True)
class Measured:
    seconds: float
    peak_mib: float
    games: int = 0
    decisions: int = 0
    cpu_seconds: float = 0
    stored_bytes: int = 0


def measure(command, cores=1, cold=False):
    """`command` is what follows `simkit`. A cold one starts with an empty compile cache."""
    pinned = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as errors:
        cache = {"SIMKIT_CACHE": f"{scratch}/cache"} if cold else {}
        began = time.perf_counter()
        process = subprocess.Popen(
            ["taskset", "-c", pinned, sys.executable, "-m", "simkit", *command.split()],
            cwd=scratch,
            env={**os.environ, **cache},
            stdout=subprocess.DEVNULL,
            stderr=errors,
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        if process.returncode:
            errors.seek(0)
            sys.exit(f"simkit {command} failed:\n{errors.read().decode()}")
        games = decisions = 0
        for folder in Path(scratch).glob("runs/*"):
            column = simkit.open_run(folder).games.select("decisions").collect()["decisions"]
            games, decisions = len(column), int(column.cast(int).sum())
        stored = sum(file.stat().st_size for file in Path(scratch).rglob("*.parquet"))
    busy = usage.ru_utime + usage.ru_stime
    return Measured(seconds, usage.ru_maxrss / 1024, games, decisions, busy, stored)


def warm_up(commands):
    for game in {command.split()[0] for command in commands}:
        measure(f"run {game} --bots random --games 1 --no-report", cores=2)
