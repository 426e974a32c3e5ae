"""Where the time of one decision goes, by sampling. It needs Linux's `perf`, and `nm`."""

import os
import re
import signal
import subprocess
import tempfile
import time
from bisect import bisect
from collections import Counter
from pathlib import Path
from typing import Annotated

import polars as pl

import simkit
from simkit.compiler import cache, targets
from simkit.compiler.hashing import digest
from simkit.compiler.primitives import address_of, call
from simkit.compiler.vectors import Lanes, add_up, load, pair_products, recast, spread
from simkit.engine.compiling import Driver
from simkit.kernel import Int16, Record, fresh, rule
from simkit.registry.games import load_game
from simkit.schema.networks import NARROW, WIDE

from .measure import pinned
from .tables import heading, row
from .workloads import GAMES

RULES, INPUTS, NETWORK, LEDGER = PARTS = ("Rules", "Inputs", "Network", "Ledger")
_SEEING = re.compile(r"neural::(seeing|extras|choosing::look)|redeal|secrets|entries::features")
_SHOWING = ("features", "detail", "standing", "action_info", "redeal")
_INTS, _SHORTS, _ROUNDS = Lanes("int32", 64), Lanes("int16", 128), 50_000_000


class Operands(Record):
    values: Annotated[list[Int16], 512]


@rule
def multiply(operands: int, rounds: int) -> int:
    """The network's own instruction, as fast as it goes: nothing waits, and nothing is loaded."""
    weights, first, second = load(_SHORTS, operands), spread(_INTS, 0), spread(_INTS, 1)
    for _ in range(rounds):
        first += pair_products(recast(_SHORTS, first), weights)
        second += pair_products(recast(_SHORTS, second), weights)
    return add_up(first + second)


class _Peak:
    hash = digest([Path(__file__).read_bytes()])

    def entries(self):
        return {"multiply": multiply}


def peak_rate():
    """Products of 16-bit numbers a second."""
    (entries,), operands = cache.compiled([_Peak()]), fresh(Operands)
    began = time.thread_time()
    call(entries["multiply"], address_of(operands), _ROUNDS, 0, 0)
    return 2 * _SHORTS.count * _ROUNDS / (time.thread_time() - began)


def functions(program):
    """Where each starts and ends in this process, and its name."""
    (entries,) = cache.compiled([program])
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(cache.stored(cache.cache_key(program)))
        listed = subprocess.check_output(["nm", "-CS", "--defined-only", file.name], text=True)
    lines = [line.split(maxsplit=3) for line in listed.splitlines()]
    code = {name: (int(at, 16), int(size, 16)) for at, size, kind, name in lines if kind in "tT"}
    entry, address = next(iter(entries.items()))
    base = address - code[targets.ENTRY_PREFIX + entry][0]
    return [(base + at, base + at + size, name) for name, (at, size) in code.items()]


def sampled(game, games):
    """The seconds of processor time, the decisions, and how often each address was running."""
    with tempfile.TemporaryDirectory() as folder, pinned(1):
        samples, options = f"{folder}/samples", {"bots": "trained", "no_report": True}
        simkit.run(game, games=10, out=f"{folder}/warm", **options)
        record = ["perf", "record", "-q", "-e", "cpu-clock", "-o", samples, "-p", str(os.getpid())]
        with subprocess.Popen(record) as perf:
            time.sleep(1)
            began = time.process_time()
            simkit.run(game, games=games, out=f"{folder}/run", **options)
            seconds = time.process_time() - began
            perf.send_signal(signal.SIGINT)
        addresses = subprocess.check_output(["perf", "script", "-i", samples, "-F", "ip"]).split()
        decisions = pl.read_parquet(f"{folder}/run/games")["decisions"].sum()
    return seconds, decisions, Counter(int(one, 16) for one in addresses)


def parts_of(game):
    """Each compiled function's span and part, in order. The game's own features are inputs."""
    package = load_game(game).package
    seeing = b"".join(text for file, text in package.sources.items() if file.startswith("bot"))
    showing = {*_SHOWING, *re.findall(r"def (\w+)", seeing.decode())}
    spans = []
    for start, end, name in functions(package):
        plain = name.removeprefix(targets.ENTRY_PREFIX).partition(".")[0]
        spans.append((start, end, INPUTS if plain in showing else RULES))
    for start, end, name in functions(Driver()):
        part = INPUTS if _SEEING.search(name) else NETWORK if "neural" in name else RULES
        spans.append((start, end, part))
    return sorted(spans)


def decision(_repeats):
    heading("`trained`, µs a decision", *PARTS, "In all")
    for game, counts in GAMES.items():
        seconds, decisions, samples = sampled(game, counts[2])
        spans, micros = parts_of(game), Counter()
        for address, count in samples.items():
            start, end, part = spans[bisect(spans, (address + 1,)) - 1]
            own = part if start <= address < end else LEDGER
            micros[own] += 1e6 * seconds / decisions * count / samples.total()
        row(game, *(f"{micros[part]:.2f}" for part in PARTS), f"{micros.total():.2f}")
        if game == "ezra":  # It judges no moves, so it works out one position for a decision.
            rate, peak = 1e6 * WIDE * NARROW / micros[NETWORK], max(peak_rate() for _ in range(3))
            row(
                f"Its products are {rate / peak:.0%} of the peak, {peak / 1e9:.0f} billion a second"
            )
