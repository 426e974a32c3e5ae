"""The one runner: plays whatever a run still lacks, in chunks, and stores them."""

import shlex
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Protocol

import polars as pl

from simkit.schema.errors import GameCrashed, WorkFailed
from simkit.schema.manifest import TableName
from simkit.store.writer import RunWriter

from .chunks import ChunkLimits, Done, Reduce, Task
from .executor import Crew, OnGames
from .interrupts import on_interrupt


class Collector(Protocol):
    def reducer(self, part: int) -> Reduce:
        """It runs on a worker, which may be another machine."""

    def add(self, part: int, reduced: Any) -> None:
        """Called for each chunk that was stored."""


class _Discarding:
    def reducer(self, part: int) -> Callable[[Mapping[TableName, pl.DataFrame]], int]:
        return len

    def add(self, part: int, reduced: Any) -> None:
        pass


def play_run(
    writer: RunWriter,
    crew: Crew,
    on_games: OnGames = lambda _games: None,
    collector: Collector | None = None,
    limits: ChunkLimits | None = None,
) -> None:
    """Whatever stops the run, finished deals are kept."""
    runner = _Runner(writer, crew, on_games, collector or _Discarding(), limits or ChunkLimits())
    with on_interrupt(lambda: runner.stop.append(KeyboardInterrupt())):
        try:
            # A chunk that ends early leaves its remaining deals to the next pass.
            while not runner.stop and (missing := writer.manifest.missing_deals()):
                runner.play_pass(missing)
        finally:
            writer.save()
    if runner.stop:
        raise runner.stop[0]


class _Runner:
    def __init__(
        self,
        writer: RunWriter,
        crew: Crew,
        on_games: OnGames,
        collector: Collector,
        limits: ChunkLimits,
    ) -> None:
        self._writer, self._crew, self._limits = writer, crew, limits
        self._on_games, self._collector = on_games, collector
        self._games_that_fit: dict[int, int] = {}
        self.stop: list[BaseException] = []

    def play_pass(self, missing: list[tuple[int, range]]) -> None:
        try:
            for done in self._crew.play(self._tasks(missing), self._on_games, self._is_stopped):
                self._commit(done)
        except BaseException as error:
            self.stop.append(error)  # Or the other threads would play on.
            raise

    def _is_stopped(self) -> bool:
        return bool(self.stop)

    def _commit(self, done: Done) -> None:
        if done.crash:
            self.stop.append(self._with_replay(done.crash, done.part))
        if done.chunk:
            self._games_that_fit[done.part] = done.games_that_fit
            try:
                self._writer.commit(done.chunk)
            except WorkFailed as failure:
                self.stop.append(failure)
            else:
                self._collector.add(done.part, done.reduced)

    def _with_replay(self, crash: WorkFailed, position: int) -> WorkFailed:
        if not isinstance(crash, GameCrashed):
            return crash
        part = self._writer.manifest.parts[position]
        command = ["simkit", "replay", str(self._writer.folder), "--game", str(crash.game)]
        if len(self._writer.manifest.parts) > 1:
            command += ["--variant", part.variant, "--players", str(part.players)]
        failure = WorkFailed(f"{crash} To see the moves that led there: {shlex.join(command)}")
        failure.__cause__ = crash.__cause__
        return failure

    def _tasks(self, missing: list[tuple[int, range]]) -> Iterator[Task]:
        manifest = self._writer.manifest
        for place, (position, gap) in enumerate(missing):
            part, reduce = manifest.parts[position], self._collector.reducer(position)
            # The last gaps are shared out, so that all finish together. Others need not be split.
            workers = self._crew.size if len(missing) - place <= 2 * self._crew.size else 1
            for deals in self._ranges(position, gap, workers):
                detailed = manifest.record_of(part) == "full"
                yield Task(position, part.variant, deals, detailed, reduce, self._limits)

    def _ranges(self, position: int, deals: range, workers: int) -> Iterator[range]:
        """Equal ranges, one for each worker at a time."""
        per_deal = len(self._writer.manifest.parts[position].seatings)
        at_first = min(self._limits.first_games, self._limits.games)
        while deals and not self.stop:
            most = max(self._games_that_fit.get(position, at_first) // per_deal, 1)
            rounds = -(-len(deals) // (most * workers))
            size = -(-len(deals) // (rounds * workers))
            for start in range(0, min(len(deals), size * workers), size):
                yield deals[start : start + size]
            deals = deals[size * workers :]
