"""Whoever plays a run's chunks. On one machine that is threads, as compiled code holds no lock."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from joblib import Parallel, delayed

from simkit.engine.match import Match

from .chunks import Done, Task, play_chunk

OnGames = Callable[[int], None]


class Crew(Protocol):
    @property
    def size(self) -> int:
        """How many chunks are played at once."""

    def play(
        self, tasks: Iterable[Task], on_games: OnGames, stopped: Callable[[], bool]
    ) -> Iterator[Done]:
        """Takes each task only when a worker is free, and gives results as they come."""


@dataclass(frozen=True)
class Threads:
    matches: Sequence[Match]
    """One for each part."""
    size: int

    def play(
        self, tasks: Iterable[Task], on_games: OnGames, stopped: Callable[[], bool]
    ) -> Iterator[Done]:
        def play_one(task: Task) -> Done:
            if stopped():
                return Done(task.part)
            return play_chunk(task, self.matches[task.part], on_games, stopped)

        workers = Parallel(
            self.size,
            backend="threading",
            return_as="generator_unordered",
            pre_dispatch="n_jobs",
            batch_size=1,
        )
        yield from workers(map(delayed(play_one), tasks))
