"""How strong the bots are."""

import tempfile

import simkit

from .tables import heading, row, share
from .workloads import GAMES

UNSEEN_SEED = 11
RUNGS = (("greedy", "random"), ("trained", "greedy"), ("search", "trained-2"))
OTHERS = [("pig", "trained", "optimal", 100_000), ("connect-four", "trained", "greedy", 4000)]


def strength(_repeats):
    heading("Game", *(f"`{bot}` against `{rival}`" for bot, rival in RUNGS))
    for game in GAMES:
        counts = (4000, 8000, 3000) if game == "nefertiti" else (1000, 3000, 1200)
        row(game, *(wins(game, *rung, games) for rung, games in zip(RUNGS, counts, strict=True)))
    for game, bot, rival, games in OTHERS:
        print(f"\n{game}: `{bot}` wins {wins(game, bot, rival, games)} against `{rival}`.")


def findings(game, bots, games, **options):
    with tempfile.TemporaryDirectory() as folder:
        options |= {"record": "summary", "seed": UNSEEN_SEED, "out": folder, "no_report": True}
        return simkit.run(game, bots=bots, games=games, **options).findings


def wins(game, bot, rival, games, players=None, **options):
    """The win share of one bot at a full table of the other."""
    players = players or simkit.Batch(game, 1).players
    found = findings(game, [bot, *[rival] * (players - 1)], games, players=players, **options)
    wanted = ("win_share", {"players": players, "bot": bot})
    (won,) = (one for one in found if (one["metric"], one["by"]) == wanted)
    return share(won["estimate"], won["low"], won["high"])
