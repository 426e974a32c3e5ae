"""How strong the bots are, and how quickly one is trained."""

import tempfile

import simkit

from .measure import measure, warm_up
from .tables import heading, row, share
from .workloads import GAMES

UNSEEN_SEED = 11
RUNGS = (("greedy", "random"), ("trained", "greedy"), ("search", "trained-2"))
LADDERS = {
    game: (4000, 8000, 3000) if game == "nefertiti" else (1000, 3000, 1200) for game in GAMES
}
"""Games for each of RUNGS."""
OTHERS = [("pig", "trained", "optimal", 100_000), ("connect-four", "trained", "greedy", 4000)]
TRAININGS = {"nefertiti": 15_000, **dict.fromkeys(list(GAMES)[1:], 4000)}


def strength(_repeats):
    heading("Game", *(f"`{bot}` against `{rival}`" for bot, rival in RUNGS))
    for game, counts in LADDERS.items():
        row(game, *(wins(game, *rung, games) for rung, games in zip(RUNGS, counts, strict=True)))
    for game, bot, rival, games in OTHERS:
        print(f"\n{game}: `{bot}` wins {wins(game, bot, rival, games)} against `{rival}`.")


def training(_repeats):
    warm_up(TRAININGS)
    heading("`simkit train`, from nothing, two cores", "Seconds", "Then wins against `greedy`")
    for game, games in TRAININGS.items():
        with tempfile.TemporaryDirectory() as folder:
            command = f"{game} --players 4 --games {games}"
            seconds = measure(f"train {command} --out {folder}", cores=2).seconds
            row(f"`{command}`", f"{seconds:.0f}", wins(game, folder, "greedy", 1000))


def wins(game, bot, rival, games):
    """The win share of one bot at a full table of the other."""
    seats = simkit.Batch(game, 1).players
    with tempfile.TemporaryDirectory() as folder:
        options = {"record": "summary", "seed": UNSEEN_SEED, "out": folder, "no_report": True}
        run = simkit.run(game, bots=[bot, *[rival] * (seats - 1)], games=games, **options)
    wanted = ("win_share", {"players": seats, "bot": bot})
    (won,) = (one for one in run.findings if (one["metric"], one["by"]) == wanted)
    return share(won["estimate"], won["low"], won["high"])
