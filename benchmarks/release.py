"""This checkout against the first release, each with its own shipped bots and workloads."""

import json
import subprocess
import sys
import tempfile
from functools import partial, wraps

from .against import checked_out
from .measure import ROOT, Measured, environment, in_turns, measure, warm_up
from .tables import heading, row, spread
from .workloads import BOTS, GAMES, SUMMARY

FIRST = "f5626eb"
_ITS_GAMES = "import json, benchmarks.workloads as it; print(json.dumps(it.GAMES))"
_ITS_BARE_LOOP = "import benchmarks.bare as it; print(it.measure_bare({!r}, {}).seconds)"


def asked(checkout, code):
    command = [sys.executable, "-c", code]
    return json.loads(subprocess.check_output(command, cwd=checkout, env=environment(checkout)))


def bare_loop(checkout, game, games):
    return Measured(asked(checkout, _ITS_BARE_LOOP.format(game, games)), games=games)


def _with_first_release(part):
    @wraps(part)
    def measured(repeats):
        with checked_out(FIRST) as old:
            for checkout in (ROOT, old):
                warm_up(GAMES, checkout)
            part(old, repeats)

    return measured


@_with_first_release
def speed(old, repeats):
    heading("One core", "Bot", "Games/s", f"At {FIRST}", "Ratio")
    its_games = asked(old, _ITS_GAMES)
    for game, counts in GAMES.items():
        for bots, games, old_games in zip(BOTS, counts, its_games[game], strict=True):
            command = f"run {game} {bots} --no-report --games "
            there = partial(measure, command + str(old_games), checkout=old)
            if bots == SUMMARY:
                there = partial(bare_loop, old, game, old_games // 4)
            both = in_turns([partial(measure, command + str(games)), there], repeats)
            rates = (
                spread((run.rate for run in side), ",.0f" if side[0].rate > 20 else ".1f")
                for side in both
            )
            ratios = spread((new.rate / was.rate for new, was in zip(*both, strict=True)), ".2f")
            row(
                game,
                f"`{bots.split()[1]}`" + ", to the bare loop" * (bots == SUMMARY),
                *rates,
                ratios,
            )


@_with_first_release
def start(old, repeats):
    heading("`simkit`, one core", "Seconds", f"At {FIRST}")
    checkouts = ROOT, old

    def compare(words, commands, repeats=repeats, **how):
        timed = [
            partial(measure, command, checkout=checkout, **how)
            for command, checkout in zip(commands, checkouts, strict=True)
        ]
        row(
            words,
            *(spread((run.seconds for run in one), ".2f") for one in in_turns(timed, repeats)),
        )

    for game in GAMES:
        command = f"run {game} --bots greedy --games 100 --no-report"
        compare(f"`{command}`", [command] * 2)
        compare("The same, compiling", [command] * 2, repeats=1, cold=True)
    with tempfile.TemporaryDirectory() as folder:
        for name, played in (
            ("a plain run", "run nefertiti --players 3-4 --bots greedy --games 20000"),
            ("a study of 21 questions", "study {}/experiments/nefertiti/study.toml --games 200"),
        ):
            runs = [f"{folder}/{len(name)}-{side}" for side in range(2)]
            for run, checkout in zip(runs, checkouts, strict=True):
                measure(f"{played.format(old)} --no-report --out {run}", 2, checkout=checkout)
            compare(f"`report` of {name}", [f"report {run}" for run in runs])
