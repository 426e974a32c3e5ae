"""Counts what one decision offered, and what was taken."""

from simkit.bots.restrict import describe
from simkit.compiler import entries as game
from simkit.compiler.entries import Engine
from simkit.compiler.primitives import out_of_line
from simkit.kernel import ActionInfo, Moves, fresh, rule
from simkit.kernel.primitives import view

from .driver_records import (
    CHOICE_COUNTS_SIZE,
    KIND_COUNTS_SIZE,
    ChoiceCounts,
    GameSlot,
    KindCounts,
    Use,
)


@out_of_line
@rule
def count_choice(engine: Engine, slot: GameSlot, address: int) -> None:
    counts, moves, info = view(ChoiceCounts, address), fresh(Moves), fresh(ActionInfo)
    counts.decisions += 1
    game.legal(engine, slot.state, moves)  # A bot narrows the slot's own list.
    for index in range(moves.count):
        describe(engine, slot.state, moves.actions[index], info)
        assert info.kind < counts.kinds, "action_info gave a kind that the game does not have"
        kind, is_taken = _of_kind(address, info.kind), moves.actions[index] == slot.action
        _add(kind.own, counts.decisions, is_taken)
        for place in range(info.item_count):
            item = info.items[place]
            _add(kind.items[item.group][item.row], counts.decisions, is_taken)
    for one in range(counts.kinds):
        kind = _of_kind(address, one)
        for other in range(counts.kinds if kind.own.decision == counts.decisions else 0):
            kind.beside[other] += _of_kind(address, other).own.decision == counts.decisions


@rule
def _of_kind(address: int, kind: int) -> KindCounts:
    return view(KindCounts, address + CHOICE_COUNTS_SIZE + kind * KIND_COUNTS_SIZE)


@rule
def _add(use: Use, decision: int, is_taken: bool) -> None:
    use.offered += use.decision != decision
    use.taken += is_taken
    use.moves += 1
    use.decision = decision
