"""Works back through a game's tape: what each decision turned out to be worth, and its gradient."""

from typing import Annotated

from simkit.bots.neural.records import (
    APPEAL_ROW,
    FIRST,
    FIRST_BYTES,
    SECOND,
    WORTH_ROW,
    Change,
    Node,
)
from simkit.bots.neural.seeing import CHANGE_SIZE
from simkit.compiler.primitives import address_of, out_of_line, unchecked_rule
from simkit.compiler.vectors import (
    Lanes,
    Real,
    at_least,
    at_most,
    convert,
    load,
    spread,
    store,
    unequal,
    where_positive,
)
from simkit.kernel import Flag, Record, fresh, pop_lowest, rule
from simkit.kernel.primitives import view
from simkit.kernel.records import MAX_PLAYERS
from simkit.schema.networks import NARROW, ONE, UNIT, WIDE

from .records import FIRST_PARTS, TALLY_PARTS, UPPER_PARTS, USE_SIZE, Desk, Lesson, Step, Use

_REAL_FIRST, _REAL_SECOND = Lanes("float32", WIDE), Lanes("float32", NARROW)
_WHOLE_FIRST, _WHOLE_SECOND = Lanes("int32", WIDE), Lanes("int32", NARROW)
_REAL_HALF, _WHOLE_HALF = Lanes("float32", WIDE // 2), Lanes("int32", WIDE // 2)
_UNITS, _COUNTS = Lanes("int16", WIDE + NARROW), Lanes("int32", WIDE + NARROW)
_FIRST_SIZE, _SECOND_SIZE = 4 * WIDE, 4 * NARROW
_MOST_SURPRISE = 5
"""In spreads. One freak game must not throw the weights."""
_FAINT = 0.002


class Returns(Record):
    values: Annotated[list[Real], MAX_PLAYERS]
    is_known: Annotated[list[Flag], MAX_PLAYERS]


class _Wide(Record):
    values: Annotated[list[Real], WIDE]


class _Narrow(Record):
    values: Annotated[list[Real], NARROW]


class _Pulls(Record):
    """The gradient at each layer. A seat's changes count in all its later positions too."""

    units: _Narrow
    own: _Wide
    later: Annotated[list[_Wide], MAX_PLAYERS]


@out_of_line
@rule
def learn(lesson: Lesson, desk: Desk, returns: Returns) -> None:
    """TD(lambda). The luck of the seat's own draws among its moves is taken out where it can be."""
    pulls = fresh(_Pulls)
    for number in range(desk.step_count - 1, -1, -1):
        step = desk.steps[number]
        target = returns.values[step.seat] + step.reward
        target = target if returns.is_known[step.seat] else step.expected
        after = step.baseline + target - step.expected
        for seat in range(MAX_PLAYERS):
            returns.values[seat] -= lesson.rivals_activity
        returns.values[step.seat] = step.baseline + lesson.decay * (target - step.expected)
        returns.is_known[step.seat] = True
        desk.tally.surprises += int(min((target - step.baseline) ** 2, 100) * TALLY_PARTS)
        if not lesson.views:
            advantage = _bounded(lesson, target - step.baseline) * (lesson.teacher == 0)
            _learn_results(lesson, desk, pulls, step, target, advantage)
            start = desk.steps[number - 1].options_end if number else 0
            _learn_policy(lesson, desk, pulls, step, start, advantage)
            error = _bounded(lesson, after - step.now.worth / ONE)
            _pull_head(lesson, desk, pulls, step.now, WORTH_ROW, lesson.value_weight * error)
            _back(lesson, desk, pulls, step.now, step.seat)
            _scatter(desk, step.now, pulls.later[step.seat])
            _count_firings(desk, step.now)


@rule
def _count_firings(desk: Desk, node: Node) -> None:
    fired = convert(_COUNTS, at_most(at_least(load(_UNITS, address_of(node)), 0), 1))
    store(address_of(desk.firings), load(_COUNTS, address_of(desk.firings)) + fired)


@rule
def _bounded(lesson: Lesson, error: float) -> float:
    return min(max(error * lesson.sharpness, -_MOST_SURPRISE), _MOST_SURPRISE)


@rule
def _learn_results(
    lesson: Lesson, desk: Desk, pulls: _Pulls, step: Step, target: float, advantage: float
) -> None:
    pull = advantage * step.rest + step.pull
    for sign in (1, -1):
        node = step.played if sign > 0 else step.other
        if not node.is_over and (sign > 0 or abs(pull) > _FAINT):
            _pull_head(lesson, desk, pulls, node, APPEAL_ROW, sign * pull)
            if sign > 0:
                error = _bounded(lesson, target - node.worth / ONE)
                _pull_head(lesson, desk, pulls, node, WORTH_ROW, lesson.value_weight * error)
            _back(lesson, desk, pulls, node, step.seat)
            _scatter(desk, node, pulls.own)


@unchecked_rule
def _learn_policy(
    lesson: Lesson, desk: Desk, pulls: _Pulls, step: Step, first: int, advantage: float
) -> None:
    """Moves share rows, so their pulls are added up first."""
    start = end = desk.options[first - 1].end if first else 0
    for number in range(first, step.options_end):
        option = desk.options[number]
        for place in range(end, option.end):
            use = view(Use, desk.uses + desk.rows[place] * USE_SIZE)
            use.pull += option.pull + advantage * option.share
        end = option.end
    for place in range(start, end):
        use = view(Use, desk.uses + desk.rows[place] * USE_SIZE)
        if abs(use.pull) > _FAINT:
            _pull_head(lesson, desk, pulls, step.now, desk.rows[place], use.pull)
        use.pull = 0


@out_of_line
@rule
def _pull_head(
    lesson: Lesson, desk: Desk, pulls: _Pulls, node: Node, row: int, pull: float
) -> None:
    own, gradient = address_of(pulls.units), desk.heads + row * _SECOND_SIZE
    weights = load(_REAL_SECOND, lesson.heads + row * _SECOND_SIZE)
    store(own, load(_REAL_SECOND, own) + weights * pull)
    units = convert(_REAL_SECOND, load(SECOND, address_of(node) + FIRST_BYTES))
    added = convert(_WHOLE_SECOND, units * (pull * UPPER_PARTS / UNIT))
    store(gradient, load(_WHOLE_SECOND, gradient) + added)


@out_of_line
@unchecked_rule
def _back(lesson: Lesson, desk: Desk, pulls: _Pulls, node: Node, seat: int) -> None:
    """From the pull on the units, which it clears, to that on the first layer's sums."""
    sums, inputs = load(FIRST, address_of(node)), fresh(_Wide)
    store(address_of(inputs), convert(_REAL_FIRST, at_least(sums, 0)) * (UPPER_PARTS / UNIT))
    active = unequal(load(SECOND, address_of(node) + FIRST_BYTES), spread(SECOND, 0)) & ~1
    own = address_of(pulls.own)
    for half in range(0, _FIRST_SIZE, _FIRST_SIZE // 2):  # So that its sums stay in registers.
        total, left = spread(_REAL_HALF, 0), active
        while left:
            unit, left = pop_lowest(left)
            pull, at = pulls.units.values[unit], unit * _FIRST_SIZE + half
            total += load(_REAL_HALF, lesson.second + at) * pull
            added = convert(_WHOLE_HALF, load(_REAL_HALF, address_of(inputs) + half) * pull)
            store(desk.second + at, load(_WHOLE_HALF, desk.second + at) + added)
        store(own + half, total)
    masked = where_positive(load(_REAL_FIRST, address_of(inputs)), load(_REAL_FIRST, own))
    later = address_of(pulls.later[seat])
    store(own, masked)
    store(later, load(_REAL_FIRST, later) + masked)
    store(address_of(pulls.units), spread(_REAL_SECOND, 0))


@out_of_line
@rule
def _scatter(desk: Desk, node: Node, pull: _Wide) -> None:
    real = load(_REAL_FIRST, address_of(pull)) * FIRST_PARTS
    whole = convert(_WHOLE_FIRST, real)
    for at in range(node.changes, node.changes_end, CHANGE_SIZE):
        change = view(Change, at)
        row = desk.first + abs(change.row) * _FIRST_SIZE
        if change.row < 0:
            added = convert(_WHOLE_FIRST, real * ((change.amount - change.before) / 65536))
            store(row, load(_WHOLE_FIRST, row) + added)
        else:
            store(row, load(_WHOLE_FIRST, row) + whole * change.amount)
