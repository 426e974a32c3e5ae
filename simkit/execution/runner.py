"""The one runner: plays whatever a run still lacks, in chunks, and stores them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from typing import Any, Protocol

from simkit.schema.errors import GameCrashed, PartCrashed, WorkFailed
from simkit.schema.manifest import Part
from simkit.schema.shell import command_line
from simkit.store.writer import RunWriter

from .chunks import ChunkLimits, Done, Reduce, Task, play_chunk
from .executor import Executor, Jobs, Progress, on_interrupt
from .match_spec import MatchSpec


class Collector(Protocol):
    def reducer(self, part: int) -> Reduce:
        """It runs on a worker, which may be another machine."""

    def add(self, part: int, reduced: Any) -> None:
        """Called for each chunk that was stored."""


def play_run(
    writer: RunWriter,
    executor: Executor,
    spec_of: Callable[[Part], MatchSpec],
    collector: Collector,
    on_games: Callable[[int], None] = Progress.on_games,
    limits: ChunkLimits | None = None,
) -> None:
    """Whatever stops the run, finished deals are kept."""
    runner = _Runner(writer, executor, spec_of, collector, limits or ChunkLimits())
    with on_interrupt(lambda: runner.stop.append(KeyboardInterrupt())):
        try:
            # A chunk that ends early leaves its remaining deals to the next pass.
            while not runner.stop and (missing := writer.manifest.missing_deals()):
                runner.play_pass(missing, Progress(lambda: bool(runner.stop), on_games))
        finally:
            writer.save()
    if runner.stop:
        raise runner.stop[0]


@dataclass
class _Runner:
    _writer: RunWriter
    _executor: Executor
    _spec_of: Callable[[Part], MatchSpec]
    _collector: Collector
    _limits: ChunkLimits
    _games_that_fit: dict[int, int] = field(default_factory=dict)
    stop: list[BaseException] = field(default_factory=list)

    def play_pass(self, missing: list[tuple[int, range]], progress: Progress) -> None:
        """It ends early if a cluster grows, so that the next pass can use the new workers."""
        size = self._executor.size
        jobs = takewhile(lambda _job: self._executor.size <= size, self._jobs(missing, size))
        try:
            for done in self._executor.play(jobs, progress):
                self._commit(done)
        except BaseException as error:
            self.stop.append(error)  # Or the other threads would play on.
            raise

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
        command = ["replay", str(self._writer.folder), "--game", str(crash.game)]
        if len(self._writer.manifest.parts) > 1:
            command += ["--variant", part.variant, "--players", str(part.players)]
        message = f"{crash} To see the moves that led there: {command_line(*command)}"
        failure = PartCrashed(message, position, str(crash))
        failure.__cause__ = crash.__cause__
        return failure

    def _jobs(self, missing: list[tuple[int, range]], size: int) -> Jobs[Done]:
        manifest = self._writer.manifest
        for place, (position, gap) in enumerate(missing):
            part, reduce = manifest.parts[position], self._collector.reducer(position)
            spec, kept = self._spec_of(part), (manifest.record_of(part) == "full", manifest.ledger)
            # The last gaps are shared out, so that all finish together. Others need not be split.
            workers = size if len(missing) - place <= 2 * size else 1
            for deals in self._ranges(position, gap, workers):
                task = Task(position, part.variant, deals, *kept, reduce, self._limits)
                yield spec, partial(play_chunk, task)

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
