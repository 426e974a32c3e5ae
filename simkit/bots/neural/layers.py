"""The network itself, in whole numbers. Sums wrap round, so their order is no matter."""

from typing import Annotated

from simkit.compiler import entries as game
from simkit.compiler.entries import Engine
from simkit.compiler.primitives import address_of, out_of_line, unchecked_rule
from simkit.compiler.vectors import (
    Lanes,
    Vector,
    add_up,
    at_least,
    at_most,
    convert,
    load,
    pair_products,
    recast,
    spread,
    store,
)
from simkit.kernel import ActionInfo, Int32, Moves, Record, fresh, rule, unpack
from simkit.kernel.primitives import view
from simkit.schema.networks import NARROW, WIDE

from ..bot import MAX_GROUPS, MAX_ROWS
from .extras import add_extras
from .records import (
    FIRST,
    FIRST_BYTES,
    SECOND,
    SECOND_BYTES,
    SECOND_SHIFT,
    WORTH_ROW,
    Change,
    Network,
    Node,
    Recall,
    Thought,
)
from .seeing import CHANGE_SIZE, looked_up, note_changes

_LONG_FIRST, _LONG_SECOND = Lanes("int32", WIDE), Lanes("int32", NARROW)
_PAIRS = Lanes("int16", 2 * NARROW)


class _Pairs(Record):
    values: Annotated[list[Int32], WIDE // 2]


@out_of_line
@unchecked_rule
def work_out(
    engine: Engine, network: Network, recall: Recall, seen: int, seat: int, node: Node
) -> None:
    """Fill a node, whose `changes` must have room, from a view that holds only a state so far."""
    so_far = add_extras(engine, network, seen, seat)
    old = recall.seen if recall.edition == network.edition else 0
    node.changes_end = note_changes(network, network.sights[seat], seen, old, node.changes)
    sums = load(FIRST, address_of(recall)) * (1 if old else 0)
    for at in range(node.changes, node.changes_end, CHANGE_SIZE):
        change = view(Change, at)
        if change.row > 0:
            sums += load(FIRST, network.first + change.row * FIRST_BYTES) * change.amount
        else:
            weights = load(FIRST, network.first - change.row * FIRST_BYTES)
            sums += _part_of(weights, change.amount) - _part_of(weights, change.before)
    store(address_of(node), sums)
    _second_layer(network, node)
    node.worth, node.is_over = so_far + head(network, node, WORTH_ROW), False


@rule
def _part_of(weights: Vector, parts: int) -> Vector:
    """So many parts in 65,536."""
    wide = convert(_LONG_FIRST, weights) * convert(_LONG_FIRST, spread(FIRST, parts))
    return convert(FIRST, wide >> 16)


@out_of_line
@unchecked_rule
def _second_layer(network: Network, node: Node) -> None:
    pairs, sums = fresh(_Pairs), spread(_LONG_SECOND, 1 << SECOND_SHIFT - 1)
    store(address_of(pairs), at_least(load(FIRST, address_of(node)), 0))
    for place in range(WIDE // 2):
        both = recast(_PAIRS, spread(_LONG_SECOND, pairs.values[place]))
        sums += pair_products(both, load(_PAIRS, network.second + 2 * place * SECOND_BYTES))
    units = convert(SECOND, at_least(at_most(sums >> SECOND_SHIFT, 32767), 0))
    store(address_of(node) + FIRST_BYTES, units)


@rule
def head(network: Network, node: Node, row: int) -> int:
    return _against(node, load(SECOND, network.heads + row * SECOND_BYTES))


@rule
def _against(node: Node, weights: Vector) -> int:
    return add_up(pair_products(load(SECOND, address_of(node) + FIRST_BYTES), weights))


@rule
def remember(network: Network, recall: Recall, seen: int, node: Node) -> int:
    """Keep a view that has been worked out. Gives the one that is free in its place."""
    free, recall.seen, recall.edition = recall.seen, seen, network.edition
    store(address_of(recall), load(FIRST, address_of(node)))
    return free


@out_of_line
@unchecked_rule
def rate_moves(
    engine: Engine, network: Network, state: int, moves: Moves, thought: Thought
) -> None:
    """The policy: each move's rows, added up, against the units of `thought.now`."""
    info, rows, end = fresh(ActionInfo), thought.rows, 0
    for index in range(moves.count):
        start, action = end, moves.actions[index]
        kind, first, second, third = unpack(action)
        own = network.kinds[kind]
        end = _with_row(network, thought, own.own, end)
        end = _with_row(network, thought, own.arguments[0] + first, end)
        end = _with_row(network, thought, own.arguments[1] + second, end)
        end = _with_row(network, thought, own.arguments[2] + (third & 255), end)
        pair = min(first * own.second_size + second, MAX_ROWS - 1)
        end = _with_row(network, thought, own.pairs + pair, end)
        if own.is_described:
            game.action_info(engine, state, action, info)
            end = _with_row(network, thought, own.purposes + (info.kind & 255), end)
            for place in range(min(info.item_count, len(info.items))):
                item = info.items[place]
                if 0 <= item.group < MAX_GROUPS and 0 <= item.row < MAX_ROWS:
                    end = _with_row(network, thought, own.items[item.group] + item.row, end)
        weights = spread(SECOND, 0)
        for place in range(start, end):
            weights += load(SECOND, network.heads + rows[place] * SECOND_BYTES)
        thought.priors[index], thought.ends[index + 1] = _against(thought.now, weights), end


@unchecked_rule
def _with_row(network: Network, thought: Thought, place: int, end: int) -> int:
    row = thought.rows[end] = looked_up(network, place)
    return end + (row != 0)
