"""Narrowing a legal list by what a bot forbids itself, and what it prefers."""

from simkit.compiler import entries as game
from simkit.compiler.entries import Engine
from simkit.kernel import ActionInfo, Moves, fresh, rule

from .bot import Bot, Selection


@rule
def restrict(engine: Engine, bot: Bot, state: int, moves: Moves) -> bool:
    """Narrow the list. Where every move is forbidden it gives way, and says so."""
    gave_way = bot.forbid.in_use and not _keep(engine, bot.forbid, False, state, moves)
    if bot.prefer.in_use:
        _keep(engine, bot.prefer, True, state, moves)
    return gave_way


@rule
def _keep(engine: Engine, selection: Selection, inside: bool, state: int, moves: Moves) -> bool:
    """Keep the moves inside the selection, or outside it, unless there are none."""
    info, kept = fresh(ActionInfo), 0
    for index in range(moves.count):
        game.action_info(engine, state, moves.actions[index], info)
        selected = selection.kinds[info.kind]
        for place in range(info.item_count):
            selected |= selection.items[info.items[place].group][info.items[place].row]
        if selected == inside:
            moves.actions[kept] = moves.actions[index]
            kept += 1
    if kept:
        moves.count = kept
    return kept > 0
