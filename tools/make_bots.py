"""Train the shipped bots again. The same machine and libraries give the same weights.

python -m tools.make_bots [GAME ...]
"""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import simkit
from simkit.bots.trained import parse_trained, trained_json
from simkit.registry.games import load_game
from tests.support import ROOT

FULL_GAME = {"trained": 1, "trained-2": 2, "trained-3": 3}
RECIPES = {
    "ezra": (FULL_GAME, {"games": 10_000}),
    # Its seeds differ in strength, and the strongest is the default bot.
    "outremer": ({"trained": 2, "trained-2": 1, "trained-3": 3}, {"games": 20_000}),
    "nova-era": (FULL_GAME, {"games": 20_000}),
    "baghdad": (FULL_GAME, {"games": 20_000}),
    "nefertiti": (FULL_GAME, {"games": 50_000}),
    # In a race the margin says little about winning.
    "pig": ({"trained": 1}, {"games": 200_000, "margin": 0.05}),
    "connect-four": ({"trained": 1}, {"games": 300_000, "margin": 0}),
}
HEAD_STARTS = {"ezra": 20_000}
"""Games at the fewest players, where they are quickest. Every count then goes on from there."""
FINISHES = {"outremer": ["trained-3"], "nova-era": list(FULL_GAME)}
"""These play FINISHING_GAMES more at the most players, where they are slowest to learn."""
FINISHING_GAMES = 30_000


def make(game, name):
    seeds, options = RECIPES[game]
    players = load_game(game).game.players
    with tempfile.TemporaryDirectory() as folder:
        train = partial(simkit.train, game, seed=seeds[name], jobs=1, no_report=True)
        if games := HEAD_STARTS.get(game):
            first = train(players=min(players), games=games, out=f"{folder}/first")
            options = {**options, "from_": first.bot}
        trained = train(players=players, out=f"{folder}/all", **options)
        weights = read(game, trained.bot)
        if name in FINISHES.get(game, ()):
            trained = train(
                players=max(players), games=FINISHING_GAMES, from_=trained.bot, out=f"{folder}/last"
            )
            weights.players.update(read(game, trained.bot).players)
    (ROOT / "strategies" / game / f"{name}.json").write_bytes(trained_json(weights))
    return "\n".join(f"{game} {name}: {line}" for line in trained.summary)


def read(game, file):
    return parse_trained(Path(file).read_text("utf-8"), str(file), load_game(game).game)


def main(*games):
    bots = [(game, name) for game in games or RECIPES for name in RECIPES[game][0]]
    # A process for each bot keeps the cores busier than threads inside one training do.
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for summary in pool.map(make, *zip(*bots, strict=True)):
            print(summary, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
