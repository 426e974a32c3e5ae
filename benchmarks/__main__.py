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
GAMES = {
    "nefertiti": (300_000, 15_000, 8_000, 400),
    "ezra": (50_000, 1_500, 1_500, 80),
    "outremer": (60_000, 2_500, 2_500, 80),
    "nova-era": (50_000, 1_500, 1_000, 60),
    "baghdad": (50_000, 1_500, 1_000, 60),
}
"""With each of BOTS: enough for some seconds."""
BOTS = (SUMMARY, "--bots greedy", "--bots trained", "--bots search")
SPEED = [
    *(
        f"{game} {bots} --games {games}"
        for game, counts in GAMES.items()
        for bots, games in zip(BOTS, counts, strict=True)
    ),
    f"connect-four {SUMMARY} --games 10000000",
]
HEAVY = [game for game in GAMES if game != "nefertiti"]
CORES = "nefertiti --bots greedy --games 100000"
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
    *((game, "greedy", "random", 400) for game in HEAVY),
    *((game, "trained", "greedy", 1000) for game in HEAVY),
    *((game, "search", "trained-2", 600) for game in HEAVY),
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
        *((f"run {game} --games 1 --no-report", 1) for game in GAMES),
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
