"""Pig, a reference game whose answers are known exactly."""

import simkit.flow as f
from simkit.kernel import Option, Policy

from .bot.features import detail, features, hold_at
from .rules import Hold, Roll, invariants, play

GAME = f.make_game(
    play,
    players=2,
    moves=[Roll, Hold],
    features=features,
    detail=detail,
    invariants=invariants,
    describe=lambda game, usual: f"Playing to {game.goal}.\n{usual}",
    policies={
        "hold": Policy(
            hold_at,
            "Rolls until its turn total reaches `at`, or would win.",
            {"at": Option(default=20, low=1, high=10_000)},
        )
    },
)
