"""Train the shipped bots again. The same machine and libraries give the same weights.

python -m tools.make_bots [GAME ...]
"""

import os
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import simkit
from simkit.registry.games import load_game
from simkit.training.options import AUTO, OWN
from tests.released.cases import RELEASE
from tests.support import ROOT

NAMES = ("trained", "trained-2", "trained-3")
RECIPES = {
    "ezra": (1, [(170_000, AUTO), (85_000, OWN), (100_000, OWN)]),
    "outremer": (16, [(230_000, OWN), (190_000, OWN), (170_000, OWN)]),
    "nova-era": (16, [(48_000, OWN)] * 3),
    "baghdad": (16, [(56_000, OWN), (42_000, OWN), (42_000, OWN)]),
    "nefertiti": (8, [(120_000, OWN), (70_000, OWN), (70_000, OWN)]),
    "connect-four": (8, [(1_200_000, OWN)]),
    "pig": (None, [(1_300_000, OWN)]),
}
"""The width, unless a trial finds it, and each bot's games for each count, and features. A game
takes up to two core-hours."""
EXPLOITED = {"ezra": (700_000, 100_000)}
"""Where self-play misses a plan that beats `trained`: the games of a best response at the largest
count, and then of self-play from that at each count."""


def make(game, place):
    """Each of three bots begins differently: from version 1, from greedy, or from nothing."""
    width, bots = RECIPES[game]
    teachers = [RELEASE / "strategies" / game / "trained.json", "greedy", "random"]
    options = dict(zip(("games", "features"), bots[place], strict=True))
    options |= {"players": load_game(game).game.players, "width": width}
    if len(bots) > 1:
        options["teacher"] = teachers[place]
    with tempfile.TemporaryDirectory() as folder:
        # A process for each bot keeps the cores busier than threads inside one training do.
        trained = simkit.train(game, seed=place + 1, jobs=1, out=folder, no_report=True, **options)
        if game in EXPLOITED and not place:
            trained = with_its_exploit(game, trained, options["players"])
        target = ROOT / "strategies" / game / f"{NAMES[place]}.json"
        shutil.copy(trained.bot, target)
    return "\n".join(f"{game} {target.stem}: {line}" for line in trained.summary)


def with_its_exploit(game, trained, players):
    response, settling = EXPLOITED[game]
    options = {"seed": 1, "no_report": True}
    folder, bot = trained.path, trained.bot
    found = simkit.train(
        game, against=bot, players=max(players), games=response, out=folder / "response", **options
    )
    return simkit.train(
        game, from_=found.bot, players=players, games=settling, out=folder / "settled", **options
    )


def main(*games):
    jobs = [(game, place) for game in games or RECIPES for place in range(len(RECIPES[game][1]))]
    # A game's three begin together, or one of two cores would idle while the third learned.
    with ProcessPoolExecutor(max(len(NAMES), os.cpu_count() or 1), get_context("spawn")) as pool:
        for summary in pool.map(make, *zip(*jobs, strict=True)):
            print(summary, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
