"""Plays a range of deals in one thread, into arrays."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.kernel import fresh
from simkit.kernel.ledger import Log, LogEntry
from simkit.kernel.primitives import address_of
from simkit.kernel.records import shape_of

from .driver import Outcome, Series, Status, Table
from .match import Match, buffer

# Moves made or tried between two returns to Python: some tens of milliseconds.
_SLICE_WORK = {True: 1_000_000, False: 2_000}
_ENTRY = shape_of(LogEntry).dtype


@dataclass(frozen=True)
class Played:
    """Whole deals, with a row of `outcomes` and `ledgers` for each game."""

    deals: range
    outcomes: NDArray[Any]
    ledgers: NDArray[np.uint8]
    log: NDArray[Any] | None
    crash: "Crash | None" = None


@dataclass(frozen=True)
class Crash:
    game: int
    error: Exception


KeepGoing = Callable[[int, int], bool]
"""Told the games and log entries so far, it says whether to play on."""


def play_deals(
    match: Match, deals: range, detailed: bool, keep_going: KeepGoing = lambda _games, _log: True
) -> Played:
    """Play as many of the deals as allowed. A game that raises ends the series before its deal."""
    engine, per_deal = match.bound.engine, len(match.seatings)
    count = len(deals) * per_deal
    outcomes = np.zeros(count, shape_of(Outcome).dtype)
    ledgers = buffer(count * engine.ledger_size).reshape(count, -1)
    log = fresh(Log) if detailed else None
    workspace = match.workspace(address_of(log) if log else 0)
    table, series = fresh(Table), fresh(Series)
    table.lineup, table.state = address_of(workspace.lineup), workspace.room(engine.state_size)
    series.first, series.count = deals.start * per_deal, count
    series.outcomes, series.ledgers = outcomes.ctypes.data, ledgers.ctypes.data
    if log:
        series.log, log.state = address_of(log), table.state

    entries: list[NDArray[Any]] = []
    status, crash = int(Status.PAUSED), None
    while status == Status.PAUSED:
        until = workspace.mind.work + _SLICE_WORK[match.bound.is_compiled]
        try:
            status = match.drive("play_series", series, table, workspace.mind, until)
        except Exception as error:
            status, crash = Status.FINISHED, Crash(series.first + series.done, error)
        if log:
            entries.append(_emptied(log))
        if not keep_going(series.done, sum(map(len, entries)) // _ENTRY.itemsize):
            break

    whole = series.done // per_deal
    kept = whole * per_deal
    logged = np.concatenate(entries).view(_ENTRY) if log else None
    if logged is not None:
        logged = logged[: np.searchsorted(logged["game"], kept)]
    return Played(deals[:whole], outcomes[:kept], ledgers[:kept], logged, crash)


def _emptied(log: Any) -> NDArray[np.uint8]:
    """As bytes, which NumPy copies many times faster than records."""
    written = np.frombuffer(log.entries, np.uint8, log.count * _ENTRY.itemsize).copy()
    log.count = 0
    return written
