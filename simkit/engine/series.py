"""Plays a range of deals in one thread, into arrays."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.compiler.supervision import Stopped
from simkit.schema.errors import WorkFailed

from .driver_records import Status
from .match import Match
from .plug_ins import PlugInSeats
from .pool import GamePool

_SLOTS_FOR_PLUG_INS = 256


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
    match: Match,
    deals: range,
    detailed: bool,
    keep_going: KeepGoing = lambda _games, _log: True,
    choices: int = 0,
) -> Played:
    """Play as many of the deals as allowed. A game that raises ends the series before its deal.

    `choices` is the address of `ChoiceCounts` to add to.
    """
    per_deal, plug_ins = len(match.seatings), PlugInSeats(match)
    games = range(deals.start * per_deal, deals.stop * per_deal)
    slots = min(_SLOTS_FOR_PLUG_INS, len(games)) if plug_ins.play_in_batches else 1
    pool, crash = GamePool(match, games, slots, detailed), None
    pool.workspace.lineup.choices = choices
    try:
        while True:
            status = pool.play_slice()
            if status == Status.WAITING:
                plug_ins.answer(pool)
            if not keep_going(pool.finished, pool.log_size) or status == Status.FINISHED:
                break
    except WorkFailed as failure:
        crash = failure
    except Stopped:
        pass
    whole = pool.finished // per_deal
    kept = whole * per_deal
    return Played(deals[:whole], pool.outcomes[:kept], pool.ledgers[:kept], pool.log(kept), crash)
