"""Write the reports in reports/ again. Their Parquet files are not kept.

python -m tools.make_reports [GAME ...]
"""

import shutil
import sys
import tempfile

import simkit
from tests.support import ROOT

RUNS = {
    "nefertiti": {"players": "3-4", "games": 20_000},
    "ezra": {"players": "2-4", "games": 2_000},
    "outremer": {"games": 6_000},
    "nova-era": {"players": "2-4", "games": 2_000},
    # By the rules a hand goes with its board. Dealt apart, each has an effect of its own.
    "baghdad": {"players": "2-4", "games": 2_000, "set": {"traits.hand": "dealt"}},
}


def main(*games):
    for game in games or RUNS:
        with tempfile.TemporaryDirectory() as folder:
            played = simkit.run(game, out=folder, **RUNS[game])
            target = ROOT / "reports" / game
            shutil.rmtree(target, ignore_errors=True)
            shutil.copytree(played.path / "figures", target / "figures")
            for page in ("report.html", "report.md"):
                shutil.copyfile(played.path / page, target / page)
        print(target.relative_to(ROOT) / "report.html")


if __name__ == "__main__":
    main(*sys.argv[1:])
