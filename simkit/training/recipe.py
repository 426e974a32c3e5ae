"""The settings of learning. A pair is a setting's first and last value.

Rewards are in spreads of the result, and pulls in spreads of the advantage.
"""

from dataclasses import dataclass, replace
from typing import Any

from simkit.schema.networks import Style

Pair = tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class Recipe:
    width: int
    finish: int
    trust: Pair = (30, 50)
    gap: float = 7
    playing_gap: float = 4.5
    list_temperature: float = 1.5
    """Lists are drawn by lot, and longer than in play, or an underrated move would stay so."""

    rate: float = 0.004
    decay: float = 1.3
    """How far unused weights shrink over a whole training, in powers of e."""
    batch: Pair
    """Decisions in a round, as a multiple of the square root of those in the whole training."""
    horizon: Pair
    """How far targets look ahead, as a share of a seat's decisions in a game."""
    least_horizon: float
    value_weight: float
    prior_weight: float = 0.2
    entropy: Pair
    """For all of a seat's decisions in a game."""
    most_entropy: Pair = (0.15, 0.025)
    """For one of them."""
    barrier: Pair = (1.5, 0.2)
    margin: Pair = (3, 1.5)

    teaching: float = 0.06
    """The share of the budget in which a teacher is copied."""
    leaning: Pair = (0.25, 0.08)
    granting: float = 0.1
    varying: float = 0.12
    """The shares of seats that lean, of games with a grant, and of rounds on other values."""
    sparring: float = 0.3
    """The share of rounds against earlier weights, for as long as those are the stronger."""
    activity: float = 1.3
    """For making as many more choices than a rival as a seat usually makes in all."""
    kind_floor: float = 0.15
    most_bounty: float = 0.15
    examined: float = 0.04
    """The share of close choices that a search is asked about, in the last third."""

    inputs: int = 8000
    surveys: tuple[float, ...] = (0.05, 0.25)


JUDGING = Recipe(
    width=8,
    finish=6,
    batch=(1, 3),
    horizon=(0.04, 0.1),
    least_horizon=2,
    value_weight=5,
    entropy=(7, 0.7),
)
JUDGING_MIDWAY = replace(
    JUDGING, width=16, finish=0, playing_gap=8, rate=0.0015, activity=0, kind_floor=0
)
"""Features that can value a half-made move know much that the policy cannot see beforehand.

They show what a plan is worth before it is whole, so with a teacher, rewards for exploring would
only mislead. The value is soon nearly right, and at the usual rate its noise would undo a longer
training's gain.
"""
BY_POLICY = Recipe(
    width=1,
    finish=0,
    batch=(2, 5),
    horizon=(0.12, 0.2),
    least_horizon=5,
    value_weight=0.7,
    entropy=(10, 1.5),
)
BLUFFING = replace(
    BY_POLICY,
    rate=0.0022,
    most_entropy=(0.15, 0.028),
    leaning=(0.02, 0.01),
    kind_floor=0,
    sparring=0,
)
"""Short steps and lasting entropy, or bluffs and their answers chase each other round."""
_EXPLORING, _SETTLING = ("entropy", "barrier", "leaning"), 0.1
"""A policy that goes on ends with this share of those. With all, it can end weaker than it was."""


def _first(style: Style) -> Recipe:
    judging = JUDGING if style.finish else JUDGING_MIDWAY
    return judging if style.width > 1 else BLUFFING if style.mixing >= 1 else BY_POLICY


def afresh(style: Style) -> Recipe:
    """From earlier weights, with all the exploring of a first training."""
    return replace(_first(style), width=style.width, finish=style.finish, surveys=())


def going_on(style: Style) -> Recipe:
    """From earlier weights, which the full rate would shake apart before it bettered them."""
    first = _first(style)
    late: dict[str, Any] = {
        name: (between(pair, 0.8), pair[1])
        for name, pair in vars(first).items()
        if isinstance(pair, tuple) and name != "surveys"
    }
    if first is BY_POLICY:
        late |= {name: (late[name][0], late[name][1] * _SETTLING) for name in _EXPLORING}
    late |= {"width": style.width, "finish": style.finish, "trust": (style.trust, style.trust)}
    return replace(
        first, rate=first.rate / 4, decay=0, activity=0, kind_floor=0, surveys=(), **late
    )


def between(pair: Pair, done: float) -> float:
    """By a steady factor."""
    return float(pair[0] * (pair[1] / pair[0]) ** done)


def fading(start: float, end: float, done: float) -> float:
    """From 1 to 0, between two shares of the budget."""
    return min(max((end - done) / (end - start), 0), 1)
