"""One round of games, shared among the workers, and what it adds up to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.bots.neural.wiring import aligned
from simkit.compiler.primitives import address_of, clear_bytes
from simkit.engine.driver_records import Outcome
from simkit.engine.match import buffer
from simkit.kernel.primitives import view
from simkit.kernel.records import shape_of
from simkit.schema.networks import NARROW, WIDE

from .compiled.records import CHANGES_BYTES, Desk, Firings, Tally, Use
from .course import Course
from .layer import Floats
from .workers import Job, Workers

_TALLY = shape_of(Tally).dtype


class _Gradients:
    """One worker's, for one round."""

    def __init__(self, inputs: int, heads: int) -> None:
        shapes = (inputs, WIDE), (NARROW, WIDE), (heads, NARROW)
        self.parts = [aligned(np.zeros(shape, np.int32), np.int32) for shape in shapes]
        self.uses, self.is_used = np.zeros(heads, shape_of(Use).dtype), False


@dataclass(frozen=True)
class Round:
    course: Course
    outcomes: NDArray[Any]
    tally: dict[str, int]
    offered: NDArray[np.int64]
    played: NDArray[np.int64]
    """For each row of the course's heads."""
    firing: Floats
    """For each unit, the share of decisions in which it was above 0."""
    _gradients: Sequence[_Gradients]

    def gradients(self) -> tuple[Floats, Floats, Floats]:
        """By name. It can be asked once, before the round after the next is played."""
        wiring, totals = self.course.wiring, []
        for part, rows in enumerate((len(wiring.inputs), NARROW, len(wiring.heads))):
            total, *others = (one.parts[part][:rows] for one in self._gradients)
            for other in others:
                total += other
                other[:] = 0
            totals.append(total.astype(np.float32))
            total[:] = 0
        for one in self._gradients:
            one.is_used = False
        first, heads = self.course.by_name(totals[0], totals[2])
        return first, np.ascontiguousarray(totals[1].T), heads


class Rounds:
    def __init__(self, workers: Workers) -> None:
        self._workers, self._turn = workers, 0
        self._memory = [
            (buffer(shape_of(Desk).size), buffer(CHANGES_BYTES)) for _ in range(workers.size)
        ]
        self._desks = [view(Desk, desk.ctypes.data) for desk, _ in self._memory]
        for desk, (_, changes) in zip(self._desks, self._memory, strict=True):
            desk.changes = changes.ctypes.data
        self._gradients: dict[tuple[int, int], _Gradients] = {}

    def play(
        self, course: Course, lesson: Any, games: range, meanwhile: Callable[[], None] | None = None
    ) -> Round:
        """The result is the same however the games are shared out."""
        self._turn ^= 1
        own = [self._lay_desk(worker, course) for worker in range(self._workers.size)]
        outcomes = np.zeros(len(games), shape_of(Outcome).dtype)

        def play(start: int, stop: int, worker: int) -> None:
            own[worker].is_used, desk = True, self._desks[worker]
            given = worker, games[start:stop], outcomes[start:stop], lesson, desk
            while not (course.play(*given) or self._workers.is_closed):
                pass

        jobs: list[Job] = [lambda _worker: meanwhile()] if meanwhile else []
        start, size = 0, self._workers.size
        while start < len(games):  # Ever smaller, so that all finish together.
            stop = start + max((len(games) - start) // (2 * size - 1), len(games) // (16 * size), 1)
            jobs.append(partial(play, start, stop))
            start = stop
        self._workers.run(jobs)
        tallies = [np.frombuffer(desk.tally, np.int64) for desk in self._desks]  # type: ignore[call-overload]
        tally = dict(zip(_TALLY.names or (), np.sum(tallies, axis=0).tolist(), strict=True))
        rows = len(course.wiring.heads)
        offered, played = (
            np.sum([one.uses[name][:rows] for one in own], axis=0) for name in ("offered", "played")
        )
        firings = np.sum([np.frombuffer(desk.firings, np.int32) for desk in self._desks], axis=0)  # type: ignore[call-overload]
        firing, used = firings / max(tally["steps"], 1), [one for one in own if one.is_used]
        return Round(course, outcomes, tally, offered, played, firing, used)

    def _lay_desk(self, worker: int, course: Course) -> _Gradients:
        inputs, heads = len(course.wiring.inputs), len(course.wiring.heads)
        own = self._gradients.get((self._turn, worker))
        if not own or own.is_used or len(own.parts[0]) < inputs or len(own.uses) < heads:
            own = self._gradients[self._turn, worker] = _Gradients(inputs + inputs // 4, 2 * heads)
        desk = self._desks[worker]
        desk.first, desk.second, desk.heads = (part.ctypes.data for part in own.parts)
        desk.uses, own.uses[:] = own.uses.ctypes.data, 0
        clear_bytes(address_of(desk.tally), _TALLY.itemsize)
        clear_bytes(address_of(desk.firings), shape_of(Firings).size)
        return own
