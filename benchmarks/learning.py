"""What training reaches, and how the shipped networks compare with version 1's weights."""

import json
import random
import tempfile
from collections import defaultdict
from contextlib import contextmanager, suppress
from pathlib import Path

import simkit
from simkit.bots.catalog import bot_catalog
from simkit.data.guessing import half_to_double
from simkit.registry.games import load_game
from tests.released.cases import RELEASE
from tests.training import kuhn

from .bots import findings, wins
from .measure import ROOT, measure
from .tables import heading, row
from .workloads import GAMES

OLD = "trained-v1"
SHIPPED = ("trained", "trained-2", "trained-3")
CHANGES = 10
SMALL_GAMES = [
    ("examples/borough", 3, "best", 4000),
    ("examples/summits", 1, "rule-of-28", 10_000),
    ("pig", 1, "optimal", 100_000),
]
"""Each with its minutes, its yardstick and the games to play against that."""


def old_bot(game):
    return str(RELEASE / "strategies" / game / "trained.json")


@contextmanager
def trained(game, words):
    """The file of weights that `simkit train` makes on two cores."""
    with tempfile.TemporaryDirectory() as folder:
        measure(f"train {game} {words} --out {folder}", cores=2)
        yield str(Path(folder, "trained.json"))


def games_learned(bot):
    return f"{json.loads(Path(bot).read_bytes())['made']['games']:,}"


def training(_repeats):
    heading("10 minutes, `--features auto`", "Games", f"Against `{OLD}`")
    for game in GAMES:
        with trained(game, "--players 4 --features auto --minutes 10") as bot:
            row(game, games_learned(bot), wins(game, bot, old_bot(game), 2000))


def small_games(_repeats):
    heading("Two players, no settings", "Minutes", "Games", "Result")
    for name, minutes, rival, games in SMALL_GAMES:
        game = str(ROOT / name) if "/" in name else name
        with trained(game, f"--players 2 --minutes {minutes}") as bot:
            result = f"Wins {wins(game, bot, rival, games, 2)} against `{rival}`"
            row(name, str(minutes), games_learned(bot), result)
    loaded = load_game(game := ROOT / "examples" / "kuhn")
    with trained(game, "--minutes 1") as bot:
        chances = kuhn.chances(loaded, bot_catalog(loaded, loaded.dataset).define(bot))
        result = f"An exact best response gains {kuhn.exploitability(chances):.3f} chips a game"
        row("examples/kuhn", "1", games_learned(bot), result)


def best_responses(_repeats):
    heading("Game", "Against `trained`, in 10 minutes", f"Against `{OLD}`, in 5 (Baghdad: 10)")
    for game in GAMES:
        control = best_response(game, old_bot(game), 10 if game == "baghdad" else 5)
        row(game, best_response(game, "trained", 10), control)


def best_response(game, rival, minutes):
    with trained(game, f"--players 4 --against {rival} --minutes {minutes}") as bot:
        return wins(game, bot, rival, 4000)


def generations(_repeats):
    heading(f"Against `{OLD}`", *(f"`{bot}`" for bot in SHIPPED))
    for game in GAMES:
        row(game, *(wins(game, bot, old_bot(game), 4000) for bot in SHIPPED))
    heading("Game", "Changed, with no relearning", f"`trained` against `{OLD}`")
    for game in GAMES:
        for change in changes(game):
            row(game, f"`{change}`", wins(game, "trained", old_bot(game), 1000, set=change))
    heading("Game", "Win share of", *(f"`{bot}`" for bot in (*SHIPPED, "search")), "Spread")
    for game in GAMES:
        for name, shares in starts(game).items():
            cells = (
                f"{one['estimate']:.1%} ± {50 * (one['high'] - one['low']):.1f}" for one in shares
            )
            estimates = [one["estimate"] for one in shares]
            row(game, name, *cells, f"{100 * (max(estimates) - min(estimates)):.1f} points")


def changes(game):
    """Numbers drawn by lot, one to a column, and halved or doubled. Each changes some games."""
    dataset, lots, columns = load_game(game).dataset, random.Random(0), defaultdict(list)
    for key, entry in dataset.values.items():
        if type(entry.value) is int and entry.value:
            columns[dataset.column_key(key)].append(entry)
    usual, found = findings(game, "trained", 40), []
    for column in lots.sample(sorted(columns), len(columns)):
        entry = lots.choice(columns[column])
        change = f"{entry.key}={lots.choice(half_to_double(entry.value, (-127, 127)))}"
        with suppress(simkit.BadInput):
            if len(found) < CHANGES and findings(game, "trained", 40, set=change) != usual:
                found.append(change)
    return found


def starts(game):
    """For each seat and trait, its win share with each bot in every seat."""
    shares = defaultdict(list)
    for bot in (*SHIPPED, "search"):
        for one in findings(game, bot, 2000 if bot == "search" else 10_000):
            by = {key: value for key, value in one["by"].items() if key != "players"}
            if one["metric"] == "win_share" and len(by) == 1 and "bot" not in by:
                shares["{} {}".format(*by.popitem())].append(one)
    return shares
