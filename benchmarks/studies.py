"""What studies cost: for each variant, for a search, and on a cluster."""

import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import simkit
from tests.dask_processes import Dask

from .measure import in_turns, measure, warm_up
from .tables import heading, row, spread

SWEEP = "sweep nefertiti --bots greedy --vary seal_points=0..19 --games 20000"
GRID = "sweep nefertiti --bots greedy --vary seal_points=0..9 --vary seals=6..15"
PURSES = {f"purses.four.{seat}": range(8, 12) for seat in (1, 2, 3, 4)}
UNEVEN = [11, 9, 8, 9]
ON_A_CLUSTER = "run nefertiti --bots greedy --games 100000 --no-report"
INTAKE = "run ezra --bots random --no-report"


def variants(_repeats):
    warm_up(["nefertiti"])
    heading("`simkit`, two cores, with its report", "Seconds", "Peak MiB")
    many = f"{GRID} --vary purses.four.1=5..14 --games 64"
    for command in (SWEEP, many):
        run = measure(command, cores=2)
        row(f"`{command}`", f"{run.seconds:.0f}", f"{run.peak_mib:.0f}")
    plain = "run nefertiti --bots greedy --games 6400 --record summary --no-report"
    extra = measure(f"{GRID} --games 64 --no-report").seconds - measure(plain).seconds
    print(f"\nOn one core, a variant costs {1000 * extra / 100:.0f} ms beyond its games.")


def race(repeats):
    """The grid gets five times the games, and both answers are then measured in a long run."""
    heading("Seed", "Method", "Games", "Purses", "Deben moved", "Worst seat from even, in points")
    for seed in range(repeats):
        options = {"vary": PURSES, "set": {"purses.four": UNEVEN}, "seed": seed}
        raced = _play(simkit.balance, **options)
        grid = _play(simkit.sweep, games=5 * raced.answer["games"] // 256, **options)
        for method, run, name in (
            ("`balance`", raced, raced.answer["balance"]["best"]),
            ("Full grid", grid, _choice_from_grid(grid)),
        ):
            truth = _play(simkit.run, set=name.split(","), games=200_000, seed=1000)
            worst = max(abs(one["estimate"] - 0.25) for one in _seats(truth)["base"])
            figures = (str(_purses(name)), str(_moved(name)), f"{100 * worst:.1f}")
            row(str(seed), method, f"{run.answer['games']:,}", *figures)


def cluster(repeats):
    warm_up(["nefertiti", "ezra"])
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        dask = Dask(Path(folder), stack)
        for name in ("first", "second"):
            dask.add_worker(name)
        remote = f"--scheduler {dask.address}"
        measure(f"{INTAKE} --games 100 {remote}", cores=2)
        timed = [partial(measure, f"{ON_A_CLUSTER} {how}", 2) for how in ("--jobs 2", remote)]
        pairs = zip(*in_turns(timed, repeats), strict=True)
        heading("`simkit`", "Two local workers against `--jobs 2`")
        row(
            f"`{ON_A_CLUSTER}`",
            spread((local.seconds / sent.seconds for local, sent in pairs), ".0%"),
        )
        heading("Ezra's `--record`", "Games that a client takes in a second", "Bytes a game")
        for record, games in (("summary", 200_000), ("full", 60_000)):
            few, many = (
                measure(f"{INTAKE} --record {record} --games {count} {remote}", 2)
                for count in (2, games)
            )
            rate = many.games / (many.cpu_seconds - few.cpu_seconds)
            row(record, f"{rate:,.0f}", f"{many.stored_bytes / many.games:,.0f}")


def _play(command, **options):
    with tempfile.TemporaryDirectory() as folder:
        usual = {"bots": "random", "record": "summary", "no_report": True}
        return command("nefertiti", out=folder, **usual, **options)


def _seats(run):
    seats = {}
    for one in run.findings:
        if (
            one["metric"] == "win_share"
            and list(one["by"]) == ["players", "seat"]
            and "against" not in one
        ):
            seats.setdefault(one["variant"], []).append(one)
    return seats


def _choice_from_grid(grid):
    """The smallest change whose 95% intervals are all inside the tolerance, or else the fairest."""

    def preference(pair):
        name, seats = pair
        reach = max(max(one["high"] - 0.25, 0.25 - one["low"]) for one in seats)
        return (_moved(name) if reach <= 0.02 else 99), reach

    return min(_seats(grid).items(), key=preference)[0]


def _purses(name):
    return [int(part.partition("=")[2]) for part in name.split(",")]


def _moved(name):
    return sum(abs(new - old) for new, old in zip(_purses(name), UNEVEN, strict=True))
