"""What many tests share."""

import os
from functools import cache
from pathlib import Path

from simkit.registry.games import game_names, load_game

ROOT = Path(__file__).parents[1]
BROKEN_GAME = "SIMKIT_BROKEN_GAME"


@cache
def shipped(name):
    """A shipped game, or the deliberately broken copy that tools/break_rules.py points to."""
    broken = Path(os.environ.get(BROKEN_GAME, ""))
    return load_game(broken if broken.name == name.replace("-", "_") else name)


def games_and_counts():
    return [(name, players) for name in game_names() for players in shipped(name).game.players]


def folder_of_tests(name):
    return ROOT / "tests" / "games" / name.replace("-", "_")
