"""From a state to the rows of the first layer that have changed since the seat last looked."""

from typing import Annotated

from simkit.compiler.primitives import out_of_line, unchecked_rule
from simkit.compiler.secrets import Secrets, blank_secrets
from simkit.compiler.vectors import Lanes, load, unequal
from simkit.kernel import Int32, Int64, Record, fresh, pop_lowest, rule
from simkit.kernel.primitives import view
from simkit.kernel.records import shape_of

from .records import BLOCK, Block, Blocks, Cell, Change, Form, Network, Number, Sight

CHANGE_SIZE = shape_of(Change).size
_CELL_SIZE, _BLOCK_SIZE, _NUMBER_SIZE = (shape_of(one).size for one in (Cell, Block, Number))
_BYTES = Lanes("int8", BLOCK)
_AT_ONCE = 32


class _Found(Record):
    changed: Annotated[list[Int64], _AT_ONCE]
    starts: Annotated[list[Int32], _AT_ONCE]


class Word(Record):
    value: Int64


class Index(Record):
    value: Int32


@rule
def number_at(address: int, size: int) -> int:
    """Whole words are read, so that no branch depends on the size."""
    return view(Word, address & -8).value << 64 - 8 * (size + (address & 7)) >> 64 - 8 * size


@rule
def looked_up(network: Network, place: int) -> int:
    return view(Index, network.lookup + 4 * place).value


@out_of_line
@unchecked_rule
def note_changes(network: Network, sight: Sight, now: int, old: int, end: int) -> int:
    """Write them from `end` on, and give the new end. With an `old` of 0, everything is new."""
    blank_secrets(view(Secrets, sight.secrets), now, number_at(now + network.extras_at, 2), 0)
    if not old:
        for place in range(sight.cell_count):
            end = _note_any(network, view(Cell, sight.cells + place * _CELL_SIZE), now, 0, end)
        return end
    end = _note_numbers(network, sight, now, old, end)
    end = _note_others(network, sight, now, old, end)
    return _note_lines(network, sight, now, old, end)


@rule
def _block(blocks: Blocks, place: int) -> Block:
    return view(Block, blocks.first + place * _BLOCK_SIZE)


@rule
def _changed_bytes(block: Block, now: int, old: int) -> int:
    return block.watched & unequal(load(_BYTES, now + block.at), load(_BYTES, old + block.at))


@rule
def _changed_cells(block: Block, now: int, old: int) -> int:
    """A bit for the last byte of each. The sum carries a change in an earlier byte to that one."""
    changed = _changed_bytes(block, now, old)
    return ((changed & block.leading) + block.leading | changed) & ~block.leading


@rule
def _level(number: Number, address: int) -> int:
    value = view(Word, address & -8).value << (number.left & 63) >> (number.right & 63)
    return min(max(value, number.low), number.low + number.count - 1) - number.low


@out_of_line
@unchecked_rule
def _note_numbers(network: Network, sight: Sight, now: int, old: int, end: int) -> int:
    """One loop takes many blocks' changes, since the end of each loop is a missed branch."""
    found, numbers, lookup = fresh(_Found), sight.number_of, network.lookup
    for first in range(0, sight.numbers.count, _AT_ONCE):
        count = 0
        for place in range(first, min(first + _AT_ONCE, sight.numbers.count)):
            block = _block(sight.numbers, place)
            changed = _changed_cells(block, now, old)
            found.changed[count], found.starts[count] = changed, block.at
            count += changed != 0
        while count:
            byte, changed = pop_lowest(found.changed[count - 1])
            byte += found.starts[count - 1]
            found.changed[count - 1] = changed
            count -= changed == 0
            number = view(Number, numbers + byte * _NUMBER_SIZE)
            rows = lookup + 4 * number.rows
            before = view(Index, rows + 4 * _level(number, old + byte)).value
            end = _swap(before, view(Index, rows + 4 * _level(number, now + byte)).value, end)
    return end


@out_of_line
@unchecked_rule
def _note_lines(network: Network, sight: Sight, now: int, old: int, end: int) -> int:
    for place in range(sight.lines.count):
        block = _block(sight.lines, place)
        changed = _changed_cells(block, now, old)
        while changed:
            byte, changed = pop_lowest(changed)
            byte += block.at
            line, change = view(Number, sight.number_of + byte * _NUMBER_SIZE), view(Change, end)
            after, before = _level(line, now + byte), _level(line, old + byte)
            middle, scale = line.count >> 1, line.scale & 63
            change.row, end = -looked_up(network, line.rows), end + CHANGE_SIZE
            change.amount, change.before = after - middle << scale, before - middle << scale
    return end


@out_of_line
@unchecked_rule
def _note_others(network: Network, sight: Sight, now: int, old: int, end: int) -> int:
    done = 0
    for place in range(sight.others.count):
        block = _block(sight.others, place)
        changed = _changed_bytes(block, now, old)
        while changed:
            byte, changed = pop_lowest(changed)
            byte += block.at
            at = sight.cells + _CELL_SIZE * view(Index, sight.cell_of + 4 * byte).value
            while byte >= done:
                cell = view(Cell, at)
                end = _note_any(network, cell, now, old, end)
                at, done = at + _CELL_SIZE, cell.end
    return end


@out_of_line
@rule
def _note_any(network: Network, cell: Cell, now: int, old: int, end: int) -> int:
    if cell.form == Form.ENTRIES:
        return _note_entries(network, cell, now, old, end)
    if cell.form == Form.ENTRY:
        return _swap(_entry_row(network, cell, old), _entry_row(network, cell, now), end)
    after, before = number_at(now + cell.at, cell.size), 0
    if old:
        before = number_at(old + cell.at, cell.size)
    if cell.form == Form.NUMBER:
        return _swap(
            _row_of(network, cell, before) * (old != 0), _row_of(network, cell, after), end
        )
    if cell.form == Form.LINE:
        change = view(Change, end)
        change.row, change.amount = -looked_up(network, cell.rows), _along(cell, after)
        change.before = _along(cell, before) * (old != 0)
        return end + CHANGE_SIZE
    flipped = (before ^ after) & (1 << cell.count) - 1
    while flipped:
        bit, flipped = pop_lowest(flipped)
        end = _add(looked_up(network, cell.rows + bit), 2 * (after >> bit & 1) - 1, end)
    return end


@rule
def _note_entries(network: Network, cell: Cell, now: int, old: int, end: int) -> int:
    """What both lists begin and end with is passed over, so one entry's removal is one change."""
    length, former, start = _length(cell, now), _length(cell, old), 0
    while start < min(length, former) and _entry(cell, now, start) == _entry(cell, old, start):
        start += 1
    while start < min(length, former) and (
        _entry(cell, now, length - 1) == _entry(cell, old, former - 1)
    ):
        length, former = length - 1, former - 1
    for place in range(start, former):
        end = _add(_row_of(network, cell, _entry(cell, old, place)), -1, end)
    for place in range(start, length):
        end = _add(_row_of(network, cell, _entry(cell, now, place)), 1, end)
    return end


@rule
def _length(cell: Cell, seen: int) -> int:
    return min(max(number_at(seen + cell.length_at, cell.length_size), 0), cell.room) if seen else 0


@rule
def _entry(cell: Cell, seen: int, place: int) -> int:
    return number_at(seen + cell.at + place * cell.stride, cell.size)


@rule
def _entry_row(network: Network, cell: Cell, seen: int) -> int:
    length = _length(cell, seen)
    place = cell.place + length * (cell.place < 0)
    return _row_of(network, cell, _entry(cell, seen, place)) if 0 <= place < length else 0


@rule
def _row_of(network: Network, cell: Cell, number: int) -> int:
    level = min(max(number >> cell.shift, cell.low), cell.low + cell.count - 1)
    return looked_up(network, cell.rows + level - cell.low)


@rule
def _along(cell: Cell, number: int) -> int:
    return min(max(number - cell.low, 0), cell.count - 1) - (cell.count >> 1) << cell.shift


@rule
def _swap(before: int, after: int, end: int) -> int:
    differs = before != after
    return _add(after * differs, 1, _add(before * differs, -1, end))


@rule
def _add(row: int, amount: int, end: int) -> int:
    """Row 0 is empty, and is written only to be written over."""
    change = view(Change, end)
    change.row, change.amount = row, amount
    return end + CHANGE_SIZE * (row != 0)
