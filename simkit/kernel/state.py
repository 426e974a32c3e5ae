"""What every game's state and rules begin with, who may be to move, and how a seat ends."""

from typing import Annotated

from .records import DERIVED, Flag, Int32, Int64, Record

__all__ = ["CHANCE", "NOBODY", "STALLED", "GameRules", "GameState", "Standing"]

CHANCE = -1
"""The mover when a roll or a blind draw is due."""
NOBODY = -2
"""The mover when the game is over."""
STALLED = -3
"""The mover when the game has passed a cap of its own, and has no result."""


class GameState(Record):
    """Extend this. Declare `draws` again with an entry for each source of chance."""

    seed: Int64
    turns: Int32
    draws: Annotated[list[Int32], 1]


class GameRules(Record):
    """Extend this with a field for each value in the game's data."""

    players: Annotated[Int32, DERIVED]


class Standing(Record):
    """Seats that have not lost come first. Then the placing decides, the score, each tie-break."""

    score: Int32
    tie_breaks: Annotated[list[Int32], 5]
    placing: Int32
    """For the order of elimination, and outright wins. Higher is better."""
    lost: Flag
    """This seat cannot win, unless a teammate wins for it."""
