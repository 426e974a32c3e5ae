"""Playing by a priority list. It is a table, so a new list needs no compiling."""

from enum import auto
from typing import Annotated

from simkit.compiler import entries as game
from simkit.compiler.declarations import MAX_KINDS
from simkit.compiler.entries import Engine
from simkit.compiler.primitives import address_of
from simkit.kernel import ActionInfo, Flag, Int32, Int64, Moves, Record, Words, bit_count, unpack
from simkit.kernel.chance import Stream
from simkit.kernel.primitives import fresh, rule, view

from .bot import MAX_GROUPS, MAX_ROWS, Bot, Method, SearchScratch, Selection
from .restrict import describe, keep

PAGE_SIZE, MAX_PAGES = 60, 4
MAX_STEPS = 8000
ARGUMENTS = 256
LARGEST = 2_000_000_000
"""Every result is held within this, so that no product overflows."""

# A mask has a bit for each entry of a page, and then these three for the kind of a move.
PASSES, ACTS = 1 << PAGE_SIZE, 2 << PAGE_SIZE
COVERED = 4 << PAGE_SIZE
"""The list speaks of this kind."""
_ENTRIES = PASSES - 1


class Operation(Words):
    FEATURE = auto()
    NUMBER = auto()
    ZERO = auto()
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    BELOW = auto()
    AT_MOST = auto()
    ABOVE = auto()
    AT_LEAST = auto()
    EQUAL = auto()
    UNEQUAL = auto()
    AND = auto()
    OR = auto()


class _Step(Record):
    operation: Annotated[Int32, Operation]
    left: Int32
    right: Int32


class _Entry(Record):
    first_step: Int32
    step_count: Int32
    reads_features: Flag


class _Page(Record):
    """A move fits the entries that allow both its kind and one of its items, or its argument."""

    of_kind: Annotated[list[Int64], MAX_KINDS]
    of_any_item: Int64
    of_item: Annotated[list[Annotated[list[Int64], MAX_ROWS]], MAX_GROUPS]
    of_argument: Annotated[list[Int64], ARGUMENTS]
    declining: Annotated[list[Int64], MAX_KINDS]
    """The entries that pass where a move of this kind is legal."""
    entries: Annotated[list[_Entry], PAGE_SIZE]


class Priorities(Record):
    page_count: Int64
    reads_detail: Flag
    named: Selection
    """What a move that is left to chance avoids."""
    steps: Annotated[list[_Step], MAX_STEPS]
    pages: Annotated[list[_Page], MAX_PAGES]


@rule
def follow(
    engine: Engine,
    bot: Bot,
    scratch: SearchScratch,
    state: int,
    seat: int,
    stream: Stream,
    moves: Moves,
) -> bool:
    """Keep the moves that the list likes best, or say that it leaves the choice to its base."""
    table, has_looked, found = view(Priorities, bot.priorities), False, 0
    for number in range(table.page_count):
        page = table.pages[number]
        found, declining = _match(engine, page, state, moves, scratch.worths)
        waiting = found & _ENTRIES | declining
        while waiting:
            bit = waiting & -waiting
            waiting ^= bit
            entry = page.entries[bit_count(bit - 1)]
            if entry.reads_features and not has_looked:
                _look(engine, table, scratch, state, seat, stream)
                has_looked = True
            if entry.step_count == 0 or _holds(table, entry, scratch):
                _narrow(moves, scratch.worths, PASSES if bit & declining else bit)
                return True
    if found & COVERED and found & PASSES:
        _narrow(moves, scratch.worths, PASSES)
    elif bot.method != Method.PRIORITIES:
        return False
    elif found & COVERED:
        keep(engine, table.named, False, state, moves)
    elif found & ACTS:
        _narrow(moves, scratch.worths, ACTS)
    return True


@rule
def _match(
    engine: Engine, page: _Page, state: int, moves: Moves, masks: list[int]
) -> tuple[int, int]:
    """Give each move its mask. Returns their union, and the entries that can decline."""
    info, found, declining = fresh(ActionInfo), 0, 0
    for index in range(moves.count):
        describe(engine, state, moves.actions[index], info)
        mask = page.of_any_item
        if info.item_count == 0:
            mask |= page.of_argument[unpack(moves.actions[index])[1]]
        for place in range(info.item_count):
            mask |= page.of_item[info.items[place].group][info.items[place].row]
        masks[index] = mask & page.of_kind[info.kind]
        found |= masks[index]
        declining |= page.declining[info.kind]
    return found, declining if found & PASSES else 0


@rule
def _narrow(moves: Moves, masks: list[int], bit: int) -> None:
    kept = 0
    for index in range(moves.count):
        moves.actions[kept] = moves.actions[index]
        kept += masks[index] & bit != 0
    moves.count = kept


@rule
def _look(
    engine: Engine, table: Priorities, scratch: SearchScratch, state: int, seat: int, stream: Stream
) -> None:
    game.redeal(engine, state, seat, stream, scratch.world)
    if table.reads_detail:
        game.features(engine, scratch.world, seat, address_of(scratch.seen))
    else:
        game.plain_features(engine, scratch.world, seat, address_of(scratch.seen))


@rule
def _holds(table: Priorities, entry: _Entry, scratch: SearchScratch) -> bool:
    results = scratch.results
    for place in range(entry.step_count):
        step = table.steps[entry.first_step + place]
        if step.operation == Operation.FEATURE:
            results[place] = scratch.seen.values[step.left]
        elif step.operation <= Operation.ZERO:
            results[place] = step.left
        else:
            result = _result(step.operation, results[step.left], results[step.right])
            results[place] = min(max(result, -LARGEST), LARGEST)
    return results[entry.step_count - 1] != 0


@rule
def _result(operation: int, left: int, right: int) -> int:
    if operation == Operation.ADD:
        result = left + right
    elif operation == Operation.SUBTRACT:
        result = left - right
    elif operation == Operation.MULTIPLY:
        result = left * right
    elif operation == Operation.DIVIDE:
        result = left // right if right else 0
    elif operation == Operation.BELOW:
        result = int(left < right)
    elif operation == Operation.AT_MOST:
        result = int(left <= right)
    elif operation == Operation.EQUAL:
        result = int(left == right)
    elif operation == Operation.UNEQUAL:
        result = int(left != right)
    elif operation == Operation.ABOVE:
        result = int(left > right)
    elif operation == Operation.AT_LEAST:
        result = int(left >= right)
    elif operation == Operation.AND:
        result = int(left != 0 and right != 0)
    else:
        result = int(left != 0 or right != 0)
    return result
