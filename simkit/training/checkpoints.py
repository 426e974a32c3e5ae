"""How a learner is tested: against other bots, or where it has no rival, beside them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.analysis import metrics
from simkit.analysis.estimate import Estimate, Kind, Sums
from simkit.analysis.tally import WIN_UNIT
from simkit.engine.pool import win_shares
from simkit.schema.bots import BotDefinition, Trained
from simkit.schema.sides import Sides

Measured = tuple[float, float, float]
"""An estimate, and the ends of its 95% interval."""
LEARNER = "learner"
CHECKPOINTS = 10
_TESTING_SHARE, _TEST_GAMES = 0.02, (100, 4000)


@dataclass(frozen=True)
class Checkpoint:
    games: int
    seconds: float
    win_shares: dict[str, Measured]
    """Against each opponent."""
    capped: dict[str, float] = field(default_factory=dict)
    """Against each opponent, the share of games stopped at the cap, which count as not won.

    Where there is no rival, it is that of each bot in `results`.
    """
    results: dict[str, dict[str, Measured]] = field(default_factory=dict)
    """Where there is no rival: by bot, the learner first, its `win_rate`, `score` and `turns`."""

    def strength(self, sides: Sides) -> tuple[float, float]:
        """The interval by which checkpoints are compared. Higher is better."""
        if sides.has_rivals:
            return next(iter(self.win_shares.values()))[1:]
        own = self.results[LEARNER]
        if sides.has_win_rate:
            return own[metrics.WIN_RATE.name][1:]
        if self.capped[LEARNER] > metrics.MOSTLY_CAPPED or metrics.SCORE.name not in own:
            return -np.inf, -np.inf
        low, high = sorted(sides.direction * end for end in own[metrics.SCORE.name][1:])
        return low, high


@dataclass
class Training:
    """How it has gone at one player count."""

    sides: Sides
    checkpoints: list[Checkpoint] = field(default_factory=list)
    kept: int = 0
    """The position of the checkpoint whose weights are written."""


Keep = Callable[[Trained, Sequence[Training]], None]
"""Told the weights to write, and the trainings that have just had a checkpoint."""


def games_to_test(learned: float) -> int:
    """Against each opponent, after so many games have been learned from."""
    return int(np.clip(learned * _TESTING_SHARE, *_TEST_GAMES))


def recorded(checkpoint: Checkpoint, opponents: Sequence[BotDefinition]) -> dict[str, float]:
    """The win shares that a bot's file may claim. Others' names, such as trained, change hands."""
    return {
        name: round(share, 3)
        for name, (share, _, _) in checkpoint.win_shares.items()
        if name in {one.name for one in opponents}
        and checkpoint.capped[name] <= metrics.MOSTLY_CAPPED
    }


def win_share(outcomes: NDArray[Any], seats: list[int], players: int) -> Measured:
    """`seats` has a seat of the learner's in each seating. A game that all lose is left out."""
    wins = win_shares(outcomes, players) * ~outcomes["capped"][:, None]
    own = wins.reshape(-1, len(seats), players)[:, range(len(seats)), seats].sum(axis=1)
    counts = outcomes["capped"] | (outcomes["ranking"]["winners"] > 0)
    totals = np.rint(own * WIN_UNIT).astype(int), counts.reshape(-1, len(seats)).sum(axis=1)
    return _measured(*totals, Kind.SHARE, WIN_UNIT) or (0, 0, 1)


def results(outcomes: NDArray[Any], sides: Sides) -> dict[str, Measured]:
    """Of games that one bot played by itself. A capped game is not won, and has no score."""
    ended, players = (~outcomes["capped"]).astype(int), sides.players
    scores = outcomes["ranking"]["standings"]["score"][:, :players].sum(axis=1, dtype=np.int64)
    won = _measured(outcomes["ranking"]["winners"] * ended, np.ones_like(ended), Kind.SHARE)
    found = {
        metrics.WIN_RATE.name: won if sides.has_win_rate else None,
        metrics.SCORE.name: _measured(scores * ended, players * ended, Kind.MEAN),
        metrics.TURNS.name: _measured(outcomes["turns"] * ended, ended, Kind.COUNT),
    }
    return {name: one for name, one in found.items() if one}


def _measured(
    totals: NDArray[Any], counts: NDArray[Any], kind: Kind, unit: int = 1
) -> Measured | None:
    """From each deal's total and count."""
    deals = zip(totals[counts > 0].tolist(), counts[counts > 0].tolist(), strict=True)
    estimate = Estimate(Sums.of(deals), kind, unit)
    return (estimate.value, *estimate.interval()) if estimate.is_possible else None
