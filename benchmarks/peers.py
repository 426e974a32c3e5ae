"""Other simulators, in an environment of their own, side by side with whole simkit commands."""

import json
import subprocess
import sys
from functools import cache, partial
from pathlib import Path

from .measure import ROOT, Measured, in_turns, measure, taskset, warm_up
from .tables import heading, row, spread
from .workloads import SUMMARY

PROGRAMS = Path(__file__).parent / "peer_programs"
PGX_BATCHES = (256, 1024, 4096, 16_384)


@cache
def peer_python():
    """Installed on first use."""
    folder, wanted = ROOT / ".peers", PROGRAMS / "requirements.txt"
    python, installed = folder / "bin" / "python", folder / "installed"
    if not installed.exists() or installed.read_text() != wanted.read_text():
        subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", "-r", wanted], check=True)
        installed.write_text(wanted.read_text())
    return python


def measure_peer(*arguments):
    command = [*taskset(1), peer_python(), PROGRAMS / "random_play.py", *map(str, arguments)]
    return Measured(**json.loads(subprocess.check_output(command)))


def peers(repeats):
    batch = max(PGX_BATCHES, key=lambda size: measure_peer("pgx", "connect_four", size).rate)
    contests = {
        f"connect-four {SUMMARY} --games 20000000": {
            "OpenSpiel": ("open_spiel", "connect_four"),
            f"Pgx, batch {batch:,}": ("pgx", "connect_four", batch),
        },
        f"pig {SUMMARY} --games 10000000": {"OpenSpiel": ("open_spiel", "pig")},
        f"ezra {SUMMARY} --games 200000": {"Catanatron, at Catan": ("catanatron", "catan")},
    }
    warm_up(contests)
    heading("Random play, one core", "Games/s", "Decisions/s", "simkit's lead")
    for command, rivals in contests.items():
        contestants = [partial(measure_peer, *one) for one in rivals.values()]
        ours, *theirs = in_turns(
            [partial(measure, f"run {command} --no-report"), *contestants], repeats
        )
        row(f"**simkit, `{command.split()[0]}`**", *_rates(ours), "")
        for (name, (peer, *_)), runs in zip(rivals.items(), theirs, strict=True):
            # Catanatron plays another game, so only decisions compare.
            unit = "decision_rate" if peer == "catanatron" else "rate"
            pairs = zip(ours, runs, strict=True)
            leads = (getattr(own, unit) / getattr(other, unit) for own, other in pairs)
            row(name, *_rates(runs), spread(leads, ".1f"))


def _rates(runs):
    return spread((run.rate for run in runs), ",.0f"), spread(
        (run.decision_rate / 1e6 for run in runs), ".3g"
    ) + " million"
