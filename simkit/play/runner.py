"""The one runner: plays whatever a run still lacks, in chunks, on every core."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import polars as pl
from joblib import Parallel, delayed

from simkit.schema.errors import WorkFailed
from simkit.schema.manifest import TableName
from simkit.store.writer import EncodedChunk, RunWriter, encode_chunk

from .interrupts import on_interrupt
from .match import Match
from .series import Played, play_deals
from .tables import tables

OnTables = Callable[[int, Mapping[TableName, pl.DataFrame]], None]


@dataclass(frozen=True)
class ChunkLimits:
    """A chunk ends at the first of these. They bound memory and lost work, and change no row."""

    games: int = 100_000
    first_games: int = 10_000
    ledger_bytes: int = 32 << 20
    log_entries: int = 1_000_000
    seconds: float = 30


def play_run(
    writer: RunWriter,
    matches: Sequence[Match],
    jobs: int,
    on_games: Callable[[int], None] = lambda _games: None,
    on_tables: OnTables = lambda _part, _tables: None,
    limits: ChunkLimits = ChunkLimits(),
) -> None:
    """`matches` has an entry for each part. Whatever stops the run, finished deals are kept.

    Workers call `on_games` as games finish, and `on_tables` with each chunk's rows.
    """
    runner = _Runner(writer, matches, jobs, on_games, on_tables, limits)
    with on_interrupt(lambda: runner.stop.append(KeyboardInterrupt())):
        # A chunk that ends early leaves its remaining deals to the next pass.
        while not runner.stop and writer.manifest.games_played < writer.manifest.games_planned:
            runner.play_pass()
    if runner.stop:
        raise runner.stop[0]


class _Runner:
    def __init__(
        self,
        writer: RunWriter,
        matches: Sequence[Match],
        jobs: int,
        on_games: Callable[[int], None],
        on_tables: OnTables,
        limits: ChunkLimits,
    ) -> None:
        self._writer, self._matches, self._jobs = writer, matches, jobs
        self._on_games, self._on_tables, self._limits = on_games, on_tables, limits
        self._games_that_fit = [min(limits.first_games, limits.games)] * len(matches)
        self.stop: list[BaseException] = []

    def play_pass(self) -> None:
        manifest = self._writer.manifest
        missing = [list(manifest.missing_deals(part)) for part in range(len(self._matches))]
        workers = Parallel(
            self._jobs,
            backend="threading",
            return_as="generator_unordered",
            pre_dispatch="n_jobs",
            batch_size=1,
        )
        try:
            for chunk in workers(delayed(self._play)(*task) for task in self._tasks(missing)):
                self._commit(chunk)
        except BaseException as error:
            self.stop.append(error)  # Or the other threads would play on.
            raise

    def _commit(self, chunk: EncodedChunk | None) -> None:
        try:
            if chunk:
                self._writer.commit(chunk)
        except WorkFailed as failure:
            self.stop.append(failure)

    def _tasks(self, missing: list[list[range]]) -> Iterator[tuple[int, range]]:
        """Equal ranges, one for each worker at a time, so that all finish together."""
        for part, gaps in enumerate(missing):
            per_deal = len(self._matches[part].seatings)
            for deals in gaps:
                while deals and not self.stop:
                    most = max(self._games_that_fit[part] // per_deal, 1)
                    rounds = -(-len(deals) // (most * self._jobs))
                    size = -(-len(deals) // (rounds * self._jobs))
                    for start in range(0, min(len(deals), size * self._jobs), size):
                        yield part, deals[start : start + size]
                    deals = deals[size * self._jobs :]

    def _play(self, part: int, deals: range) -> EncodedChunk | None:
        if self.stop:
            return None
        match, limits, manifest = self._matches[part], self._limits, self._writer.manifest
        per_deal, started, reported = len(match.seatings), time.monotonic(), 0

        def keep_going(games: int, log_entries: int) -> bool:
            nonlocal reported
            whole = games - games % per_deal
            self._on_games(whole - reported)
            reported = whole
            late = time.monotonic() - started > limits.seconds
            return not self.stop and not (whole and (late or log_entries > limits.log_entries))

        played = play_deals(match, deals, manifest.record == "full", keep_going)
        if played.crash:
            self.stop.append(played.crash)
        if not played.deals:
            return None
        self._games_that_fit[part] = self._fitting(played, time.monotonic() - started)
        frames = tables(manifest.parts[part].variant, match, played)
        self._on_tables(part, frames)
        return encode_chunk(part, played.deals, frames)

    def _fitting(self, played: Played, seconds: float) -> int:
        """How many more games like these would stay inside the limits, with a margin."""
        limits, logged = self._limits, 0 if played.log is None else len(played.log)
        used = max(
            played.ledgers.nbytes / limits.ledger_bytes,
            1.1 * logged / limits.log_entries,
            1.5 * seconds / limits.seconds,
        )
        return min(int(len(played.outcomes) / used), limits.games)
