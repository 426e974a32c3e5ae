"""Plays games and keeps every position as each seat saw it, to learn from."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.kernel.records import shape_of

from .driver_records import Status, TrailRow
from .hall import Hall
from .match import Match
from .series import play_slice

_ROWS_AT_A_TIME = 4096


@dataclass(frozen=True)
class Trail:
    outcomes: NDArray[Any]
    lengths: NDArray[np.intp]
    """How many positions each game has."""
    erred: NDArray[np.bool_]
    """For each position, whether a random move led to it."""
    features: NDArray[np.int16]
    """By position, seat and place in the game's record of features."""


def play_with_trail(match: Match, games: range, stopped: Callable[[], bool]) -> Trail | None:
    hall, count = Hall(match, games), match.bound.engine.feature_count
    row = np.dtype(
        [*shape_of(TrailRow).dtype.descr, ("seen", np.int16, (match.players, count))], align=True
    )
    rows, lineup = np.empty(_ROWS_AT_A_TIME, row), hall.workspace.lineup
    lineup.trail_end = rows.ctypes.data + rows.nbytes
    game_of, erred, seen, status = [], [], [], Status.PAUSED
    while status == Status.PAUSED:
        if stopped():
            return None
        lineup.trail = rows.ctypes.data
        status = play_slice(hall)
        written = rows[: (lineup.trail - rows.ctypes.data) // row.itemsize]
        game_of.append(written["game"] - games.start)
        erred.append(written["erred"] > 0)
        seen.append(written["seen"].copy())
    lengths = np.bincount(np.concatenate(game_of), minlength=len(games))
    return Trail(hall.outcomes, lengths, np.concatenate(erred), np.concatenate(seen))
