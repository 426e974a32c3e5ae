"""How often the intervals of `--retrain` cover the truth, with whichever learner simkit has.

python -m tools.prove_relearning [REPEATS [GAME CHANGE [RETRAIN_GAMES [TRAININGS]]]]

No exact answer is known, so each repeat is held to the mean of all the others.
"""

import contextlib
import io
import sys
import tempfile
from collections import defaultdict

import simkit
from tests.proofs import QUIET, covers

_WATCHED = {("turns",), ("margin",), ("score",), ("win_share", 1)}


def main(repeats="200", game="pig", change="goal=101", retrain_games="1000", trainings="8"):
    options = {"set": change, "retrain_games": retrain_games, "trainings": trainings, **QUIET}
    seen = defaultdict(list)
    for seed in range(int(repeats)):
        with tempfile.TemporaryDirectory() as scratch, contextlib.redirect_stderr(io.StringIO()):
            played = simkit.compare(
                game, seed=seed, out=f"{scratch}/run", record="summary", **options
            )
            for one in played.findings:
                players, *slices = one["by"].values()
                if (one["metric"], *slices) in _WATCHED:
                    kind = "difference" if "against" in one else one["variant"]
                    seen[kind, one["metric"], players].append(one)
    for name, found in seen.items():
        total = sum(one["estimate"] for one in found)
        covered = sum(covers(one, (total - one["estimate"]) / (len(found) - 1)) for one in found)
        print(f"| {', '.join(map(str, name))} | {covered / len(found):.1%} | {len(found):,} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
