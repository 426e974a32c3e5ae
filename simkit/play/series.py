"""Plays a range of deals in one thread, into arrays."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.schema.errors import GameCrashed, WorkFailed

from .driver_records import Status
from .hall import Hall
from .match import Match
from .plug_ins import PlugInSeats

_TABLES_FOR_PLUG_INS = 256


@dataclass(frozen=True)
class Played:
    """Whole deals, with a row of `outcomes` and `ledgers` for each game."""

    deals: range
    outcomes: NDArray[Any]
    ledgers: NDArray[np.uint8]
    log: NDArray[Any] | None
    crash: WorkFailed | None = None


KeepGoing = Callable[[int, int], bool]
"""Told the games and log entries so far, it says whether to play on."""


def play_deals(
    match: Match, deals: range, detailed: bool, keep_going: KeepGoing = lambda _games, _log: True
) -> Played:
    """Play as many of the deals as allowed. A game that raises ends the series before its deal."""
    per_deal, plug_ins = len(match.seatings), PlugInSeats(match)
    games = range(deals.start * per_deal, deals.stop * per_deal)
    tables = min(_TABLES_FOR_PLUG_INS, len(games)) if plug_ins.play_in_batches else 1
    hall, crash = Hall(match, games, tables, detailed), None
    try:
        while True:
            status = play_slice(hall)
            if status == Status.WAITING:
                plug_ins.answer(hall)
            if not keep_going(hall.finished, hall.log_size) or status == Status.FINISHED:
                break
    except WorkFailed as failure:
        crash = failure
    whole = hall.finished // per_deal
    kept = whole * per_deal
    return Played(deals[:whole], hall.outcomes[:kept], hall.ledgers[:kept], hall.log(kept), crash)


def play_slice(hall: Hall) -> Status:
    try:
        return hall.play_slice()
    except Exception as error:
        game = hall.table(hall.series.current).game
        cause = f"{type(error).__name__}: {error}"
        message = f"Game {game} with {hall.match.players} players crashed: {cause}."
        raise GameCrashed(message, game) from error
