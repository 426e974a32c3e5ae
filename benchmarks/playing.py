"""What plain runs cost: cores, records and memory."""

import tempfile
from functools import partial

from .measure import in_turns, measure, warm_up
from .tables import heading, row, spread
from .workloads import SUMMARY

CORES = (
    "run ezra --bots trained --games 50000 --no-report",
    "train ezra --players 4 --features auto --games 60000 --no-report",
)
RECORDS = {"summary": 800_000, "full": 150_000}
MEMORY = [
    f"nefertiti {SUMMARY} --games 1000000",
    f"nefertiti {SUMMARY} --games 10000000",
    "nefertiti --bots random --games 300000",
    f"ezra {SUMMARY} --games 200000",
    "ezra --bots random --games 50000",
]


def cores(repeats):
    measure("train ezra --players 4 --games 100 --no-report", 2)
    heading("`simkit`", "Two cores against one", "Peak MiB on two")
    for command in CORES:
        timed = partial(measure, command)
        alone, together = in_turns([timed, partial(timed, cores=2)], repeats)
        ratios = (one.seconds / two.seconds for one, two in zip(alone, together, strict=True))
        row(f"`{command}`", spread(ratios, ".2f"), f"{max(one.peak_mib for one in together):.0f}")


def record(repeats):
    warm_up(["nefertiti"])
    command = "run nefertiti --bots random --no-report --record {} --games {}"
    both = in_turns([partial(measure, command.format(*one)) for one in RECORDS.items()], repeats)
    shares = (full.rate / summary.rate for summary, full in zip(*both, strict=True))
    heading("Random Nefertiti: `summary`, games/s", "`full`", "Share")
    row(*(spread((run.rate for run in one), ",.0f") for one in both), spread(shares, ".2f"))


def million(_repeats):
    warm_up(["ezra"])
    heading("`simkit`, two cores, with its report", "Seconds", "Peak MiB", "MB stored")
    for games in ("1e5", "1e6"):
        run = measure(command := f"run ezra --games {games}", 2)
        figures = run.seconds, run.peak_mib, run.stored_bytes / 1e6
        row(f"`{command}`", *(f"{one:.0f}" for one in figures))


def memory(_repeats):
    warm_up(MEMORY)
    heading("`simkit run`, two cores", "Seconds", "Peak MiB", "Its `report` again: seconds", "MiB")
    for command in MEMORY:
        with tempfile.TemporaryDirectory() as folder:
            both = [
                measure(one, 2) for one in (f"run {command} --out {folder}", f"report {folder}")
            ]
        row(f"`{command}`", *(f"{n:.0f}" for one in both for n in (one.seconds, one.peak_mib)))
