"""This checkout against another commit, taking turns in one run."""

import subprocess
import tempfile
from contextlib import contextmanager
from functools import partial

from .measure import ROOT, in_turns, measure, warm_up
from .tables import heading, row, spread
from .workloads import BOTS, runs


@contextmanager
def checked_out(commit):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        raise SystemExit(f"There is no commit {commit} to compare with.")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield folder


def against(commit, repeats):
    """Both use this environment's libraries."""
    commands = runs(BOTS[:3], share=0.4)
    with checked_out(commit) as other:
        for checkout in (ROOT, other):
            warm_up(commands, checkout)
        heading("`simkit run`, one core", "Games/s here", f"At {commit}", "Ratio")
        for command in commands:
            timed = partial(measure, f"run {command} --no-report")
            here, there = in_turns([timed, partial(timed, checkout=other)], repeats)
            ratios = [own.rate / old.rate for own, old in zip(here, there, strict=True)]
            rates = (spread((run.rate for run in side), ",.0f") for side in (here, there))
            row(
                f"`{command}`", *rates, spread(ratios, ".2f") + " **slower**" * (max(ratios) < 0.95)
            )
