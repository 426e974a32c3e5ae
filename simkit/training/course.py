"""One game, data and player count, made ready for the compiled learner to practise."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from simkit.bots.bot import Method
from simkit.bots.building import BuiltBot
from simkit.bots.catalog import RANDOM
from simkit.bots.neural.inputs import Layout
from simkit.bots.neural.records import PARTS
from simkit.bots.neural.wiring import Rows, Wiring, aligned
from simkit.compiler.binding import copy_of
from simkit.compiler.primitives import address_of, clear_bytes
from simkit.data.dataset import DataSet
from simkit.engine.driver_records import OUTCOME_SIZE, Purpose, Status
from simkit.engine.match import OUTSIDER, fill_sides
from simkit.engine.plug_ins import PlugInSeats
from simkit.engine.pool import GamePool
from simkit.execution.match_spec import MatchSpec
from simkit.kernel.primitives import view
from simkit.schema.networks import UNIT, Aim, Style

from .compiled.program import practice_entry
from .layer import Floats
from .network import SECOND_UNIT, Learner, whole
from .strangers import Masks, Strangers
from .task import Task

_LEARNER = replace(OUTSIDER, name="the learner")


@dataclass(frozen=True)
class Pupil:
    """A learner's weights at one moment, as compiled code plays and works back through them."""

    bot: Any
    network: Any
    second: Floats
    heads: Floats
    masks: Masks | None


class Course:
    def __init__(self, task: Task, dataset: DataSet, players: int) -> None:
        self.players, self.dataset, self._task = players, dataset, task
        learner = replace(_LEARNER, forbid=task.forbid, prefer=task.prefer)
        sides = task.sides(players)
        rivals = [task.rival or learner] * (sides.count - 1)
        bots = fill_sides([learner, *rivals], sides)
        spec = MatchSpec(task.loaded, dataset, bots, task.seed, Purpose.LEARNING, by_team=True)
        self.match = match = spec.match(task.is_compiled)
        self._bot: Any = next(one.record for one in match.bots if one.definition is learner)
        self._bot.method = Method.LEARNING
        self.seats = players / (sides.count if task.rival else 1)
        """The learner's, on average."""
        groups = {int(group) for group, how in task.loaded.game.items.items() if how}
        self.grantable = [one for one in match.selectable.items.values() if one[0] in groups]
        self.teacher = task.teacher and BuiltBot(task.teacher, match.bound, dataset.data)
        self._entry, self._pools = practice_entry(), dict[int, tuple[GamePool, PlugInSeats]]()
        self._layout: Layout | None = None

    @cached_property
    def has_chance(self) -> bool:
        """Whether a game between random players rolls or draws anything."""
        task, bots = self._task, [RANDOM] * self.players
        spec = MatchSpec(task.loaded, self.dataset, bots, task.seed, Purpose.LEARNING)
        pool = GamePool(spec.match(task.is_compiled), range(1))
        while pool.play_slice() != Status.FINISHED:
            pass
        state: Any = view(task.loaded.game.state_type, pool.slot(0).state)
        parts = state, getattr(state, "progress", None)  # The language keeps its counts there.
        return any(any(getattr(part, "draws", ())) for part in parts)

    def follow(self, layout: Layout) -> None:
        if layout is not self._layout:
            game, self._layout = self._task.loaded.game, layout
            self.wiring = Wiring(game, self.dataset.data, self.players, layout)
            self._inputs, self._heads = _matrix(self.wiring.inputs), _matrix(self.wiring.heads)
            self._back = self._inputs.T.tocsr(), self._heads.T.tocsr()
            self._inputs *= UNIT
            self.strangers = Strangers(self.wiring, layout.rows)

    def pupil(self, learner: Learner, aim: Aim, style: Style, masks: Masks | None = None) -> Pupil:
        self.follow(learner.layout)
        first, heads = learner.first.weights, learner.heads.weights
        if masks:
            first, heads = first * masks[0], heads * masks[1]
        first, heads = self._inputs @ first, self._heads @ heads
        np.rint(first, out=first).clip(-32767, 32767, out=first)
        second = learner.second.weights
        network = self.wiring.network(
            first, whole(second, SECOND_UNIT), whole(heads, UNIT), aim, style
        )
        bot = copy_of(self._bot)
        bot.method, bot.network, bot.finish = Method.NEURAL, address_of(network), style.finish
        return Pupil(bot, network, aligned(second.T, np.float32), aligned(heads, np.float32), masks)

    def abandon_games(self) -> None:
        self._pools.clear()

    def by_name(self, first: Floats, heads: Floats) -> tuple[Floats, Floats]:
        """From gradients of the tables' rows."""
        return self._back[0] @ first, self._back[1] @ heads

    def play(
        self, worker: int, games: range, outcomes: NDArray[Any], lesson: Any, desk: Any
    ) -> bool:
        """Some of these games, going on from where this worker was. Says whether all are over."""
        if worker not in self._pools:
            pool = GamePool(self.match, range(1))
            clear_bytes(pool.workspace.lineup.blank_ledger, self.match.bound.engine.ledger_size)
            self._pools[worker] = pool, PlugInSeats(self.match)
        pool, plug_ins = self._pools[worker]
        series = pool.series
        if not pool.slot(0).playing:
            series.first, series.count, series.begun = games.start, len(games), 0
            series.outcomes = outcomes.ctypes.data
        assert outcomes.nbytes == len(games) * OUTCOME_SIZE
        status = pool.call(self._entry, address_of(lesson), address_of(desk))
        if status == Status.WAITING:
            plug_ins.answer(pool)
        return bool(status == Status.FINISHED)


def _matrix(rows: Rows) -> Any:
    amounts, places, starts = rows.arrays
    parts = (amounts / PARTS).astype(np.float32), places.astype(np.int32), starts.astype(np.int32)
    return csr_array(parts, shape=(len(rows), len(rows.places)))
