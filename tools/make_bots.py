"""Train the shipped bots again. The same machine and libraries give the same weights.

python -m tools.make_bots [GAME ...]
"""

import json
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import simkit
from simkit.registry.games import load_game
from tests.released.cases import HEAVY, RELEASE
from tests.support import ROOT

NAMES = ("trained", "trained-2", "trained-3")
RECIPES = {
    "ezra": {"games": 220_000, "features": "auto", "width": 1},
    "outremer": {"games": 220_000, "features": "auto", "width": 1},
    "nova-era": {"games": 50_000, "width": 8},
    "baghdad": {"games": 45_000, "width": 8},
    "nefertiti": {"games": 330_000, "features": "auto", "width": 8},
    "connect-four": {"games": 1_000_000, "teacher": "random"},
    "pig": {"games": 1_000_000, "teacher": "random"},
}
"""The games are for each count. A heavy game's should take a bot 40 minutes of a slow core."""


def make(game, seed, name):
    """Each of a game's bots begins differently: from version 1, from greedy, or from nothing."""
    teachers = RELEASE / "strategies" / game / "trained.json", "greedy", "random"
    options = {"players": load_game(game).game.players, "teacher": teachers[seed - 1]}
    with tempfile.TemporaryDirectory() as folder:
        options |= {"seed": seed, "jobs": 1, "out": folder, "no_report": True}
        trained = simkit.train(game, **options | RECIPES[game])
        target = ROOT / "strategies" / game / f"{name}.json"
        if json.loads(target.read_bytes())["format"] == 1:  # Older baselines go on playing these.
            target.rename(target.with_stem(f"{name}-v1"))
        shutil.copy(trained.bot, target)
    return "\n".join(f"{game} {name}: {line}" for line in trained.summary)


def main(*games):
    for game in games or RECIPES:
        names = NAMES if game in HEAVY else NAMES[:1]
        # A process for each bot keeps the cores busier than threads inside one training do.
        with ProcessPoolExecutor(len(names), get_context("spawn")) as pool:
            for summary in pool.map(partial(make, game), range(1, len(names) + 1), names):
                print(summary, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
