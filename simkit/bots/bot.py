"""A bot as compiled code sees it, and the working space that it thinks in."""

from enum import auto
from typing import Annotated

from simkit.kernel import Int16, Int32, Int64, Moves, PolicyOptions, Record, Words
from simkit.kernel.binding import MAX_FEATURES
from simkit.kernel.records import Address


class Method(Words):
    RANDOM = auto()
    WEIGHTED = auto()
    POLICY = auto()
    OUTSIDE = auto()
    """Played from Python: the driver returns to ask."""


class Bot(Record):
    method: Annotated[Int64, Method]
    policy: Address
    options: PolicyOptions
    finish: Int64
    """How many further decisions of its own move it plays out before valuing a position."""
    win: Int64
    """The worth of winning outright, where a move ends the game."""
    weights: Annotated[list[Int32], MAX_FEATURES]


class FeatureValues(Record):
    values: Annotated[list[Int16], MAX_FEATURES]


class Mind(Record):
    """Each address is room for one state, apart from `ledger`, which nobody reads."""

    world: Address
    trial: Address
    probe: Address
    ledger: Address
    work: Int64
    """Moves made or tried so far, by which the driver knows when to return."""
    follow_ups: Moves
    seen: FeatureValues
