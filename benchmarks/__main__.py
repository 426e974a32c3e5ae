"""python -m benchmarks [--repeats N] [PART ...]

The parts: speed, cores, memory, start, strength, variants, race, cluster.
"""

import argparse
import tempfile
from statistics import median

import simkit

from .measure import measure, warm_up
from .studies import cluster, race, variants
from .tables import heading, row, spread

SUMMARY = "--bots random --record summary"
SPEED = [
    f"nefertiti {SUMMARY} --games 500000",
    "nefertiti --bots greedy --games 30000",
    "nefertiti --bots trained --games 15000",
    "nefertiti --bots search --games 600",
    f"ezra {SUMMARY} --games 60000",
    "ezra --bots greedy --games 3000",
    "ezra --bots trained --games 2000",
    "ezra --bots search --games 100",
    f"connect-four {SUMMARY} --games 10000000",
]
CORES = "nefertiti --bots greedy --games 60000"
MEMORY = [
    f"nefertiti {SUMMARY} --games 1000000",
    f"nefertiti {SUMMARY} --games 10000000",
    "nefertiti --bots random --games 300000",
    f"ezra {SUMMARY} --games 200000",
    "ezra --bots random --games 50000",
]
STRENGTH = [
    ("nefertiti", "greedy", "random", 4000),
    ("nefertiti", "trained", "greedy", 8000),
    ("nefertiti", "search", "trained-2", 2000),
    ("ezra", "greedy", "random", 1000),
    ("ezra", "trained", "greedy", 1000),
    ("ezra", "search", "trained-2", 400),
    ("pig", "trained", "optimal", 100_000),
    ("connect-four", "trained", "greedy", 2000),
]


def speed(repeats):
    """The commands take turns, so that a slow spell of the machine falls on all alike."""
    warm_up(SPEED)
    rounds = [[measure(f"run {one} --no-report") for one in SPEED] for _ in range(repeats)]
    heading("`simkit run`, one core", "Games/s", "Decisions/s", "Decisions a game")
    for command, runs in zip(SPEED, zip(*rounds, strict=True), strict=True):
        rate = spread((run.games / run.seconds for run in runs), ",.0f")
        decisions = median(run.decisions / run.seconds for run in runs)
        row(f"`{command}`", rate, f"{decisions:,.0f}", f"{runs[0].decisions / runs[0].games:.0f}")


def cores(repeats):
    warm_up([CORES])
    pairs = [[measure(f"run {CORES} --no-report", n) for n in (1, 2)] for _ in range(repeats)]
    heading("`simkit run`", "Two cores against one")
    row(f"`{CORES}`", spread((one.seconds / two.seconds for one, two in pairs), ".2f"))


def memory(_repeats):
    warm_up(MEMORY)
    heading("`simkit run`, two cores, with its report", "Peak MiB", "Seconds")
    for command in MEMORY:
        run = measure(f"run {command}", cores=2)
        row(f"`{command}`", f"{run.peak_mib:.0f}", f"{run.seconds:.0f}")


def start(repeats):
    warm_up(["nefertiti"])
    heading("`simkit`", "Cache", "Cores", "Seconds")
    for command in ("--help", "run nefertiti --games 100 --no-report"):
        row(
            f"`{command}`",
            "warm",
            "1",
            spread((measure(command).seconds for _ in range(3 * repeats)), ".2f"),
        )
    for command, count in (
        ("run nefertiti --games 1 --no-report", 1),
        ("run ezra --games 1 --no-report", 1),
        ("run nefertiti --players 3-4 --bots greedy --games 20000", 2),
    ):
        row(
            f"`{command}`", "empty", str(count), f"{measure(command, count, cold=True).seconds:.0f}"
        )


def strength(_repeats):
    heading("Game", "One of", "Against a table of", "Games", "Wins (95% interval)")
    for game, bot, rival, games in STRENGTH:
        seats = simkit.Batch(game, 1).players
        with tempfile.TemporaryDirectory() as folder:
            bots = [bot, *[rival] * (seats - 1)]
            run = simkit.run(
                game, bots=bots, games=games, record="summary", out=folder, no_report=True
            )
        wanted = ("win_share", {"players": seats, "bot": bot})
        (won,) = (one for one in run.findings if (one["metric"], one["by"]) == wanted)
        share = f"{won['estimate']:.1%} ({100 * won['low']:.1f} to {100 * won['high']:.1f})"
        row(game, f"`{bot}`", f"`{rival}`", f"{games:,}", share)


def main():
    parts = {
        part.__name__: part
        for part in (speed, cores, memory, start, strength, variants, race, cluster)
    }
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("parts", nargs="*")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(parts):
        parser.error(f"there is no benchmark called {unknown.pop()}")
    for name in asked.parts or parts:
        parts[name](asked.repeats)


main()
