"""Plays one chunk, and makes it ready to store. This is all that a worker does."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import polars as pl

from simkit.engine.match import Match
from simkit.engine.rows import tables
from simkit.engine.series import Played, play_deals
from simkit.schema.errors import WorkFailed
from simkit.schema.ledger import Ledger
from simkit.store.writer import EncodedChunk, encode_chunk

from .executor import Progress

Reduce = Callable[[Mapping[str, pl.DataFrame]], Any]
"""Sums up a chunk's rows where they were played."""


@dataclass(frozen=True)
class ChunkLimits:
    """A chunk ends at the first of these. They bound memory and lost work, and change no row."""

    games: int = 100_000
    first_games: int = 10_000
    ledger_bytes: int = 32 << 20
    log_entries: int = 1_000_000
    seconds: float = 30


@dataclass(frozen=True)
class Task:
    part: int
    variant: str
    deals: range
    detailed: bool
    ledger: Ledger
    reduce: Reduce
    limits: ChunkLimits


@dataclass(frozen=True)
class Done:
    """What came of a task. It may have played only the first of its deals, or none."""

    part: int
    chunk: EncodedChunk | None = None
    reduced: Any = None
    games_that_fit: int = 0
    """How many more games like these would stay inside the limits."""
    crash: WorkFailed | None = None


def play_chunk(task: Task, match: Match, progress: Progress) -> Done:
    per_deal, started, reported = len(match.seatings), time.monotonic(), 0

    def keep_going(games: int, log_entries: int) -> bool:
        nonlocal reported
        whole = games - games % per_deal
        progress.on_games(whole - reported)
        reported = whole
        late = time.monotonic() - started > task.limits.seconds
        is_long = log_entries > task.limits.log_entries
        return not progress.stopped() and not (whole and (late or is_long))

    most = task.limits.ledger_bytes // (per_deal * match.bound.engine.ledger_size)
    played = play_deals(match, task.deals[: max(most, 1)], task.detailed, keep_going)
    if not played.deals:
        return Done(task.part, crash=played.crash)
    fitting = _fitting(played, time.monotonic() - started, task.limits)
    frames = tables(task.variant, match, played, task.ledger)
    chunk = encode_chunk(task.part, played.deals, frames)
    return Done(task.part, chunk, task.reduce(frames), fitting, played.crash)


def _fitting(played: Played, seconds: float, limits: ChunkLimits) -> int:
    logged = 0 if played.log is None else len(played.log)
    used = max(
        played.ledgers.nbytes / limits.ledger_bytes,
        1.1 * logged / limits.log_entries,
        1.5 * seconds / limits.seconds,
    )
    return min(int(len(played.outcomes) / used), limits.games)
