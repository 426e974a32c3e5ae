"""What a bot forbids itself and what it prefers: kinds of action, and items."""

from collections.abc import Iterable

from simkit.compiler import entries as game
from simkit.compiler.entries import Engine
from simkit.kernel import ActionInfo, Data, Game, Moves, fresh, rule
from simkit.schema.errors import BadInput, unknown

from .bot import Bot, Selection


class Selectable:
    def __init__(self, game: Game, data: Data) -> None:
        self.kinds = {kind.word: int(kind) for kind in game.actions}
        self.items = {
            f"{group.word}.{item}": (int(group), row)
            for group in game.items
            for row, item in enumerate(data[group.word])
        }

    def resolve(self, typed: str) -> str:
        """A kind's name, or an item's with its group. The group is optional where it is clear."""
        name = typed.strip().lower().replace("-", "_")
        if name in self.kinds or name in self.items:
            return name
        fitting = [item for item in self.items if item.partition(".")[2] == name]
        if len(fitting) > 1:
            raise BadInput(f"'{typed}' could be {' or '.join(fitting)}. Name one of them.")
        if not fitting:
            bare = (item.partition(".")[2] for item in self.items)
            raise unknown("kind of action or item", typed, dict.fromkeys([*self.kinds, *bare]))
        return fitting[0]

    def fill(self, selection: Selection, names: Iterable[str]) -> None:
        for name in names:
            selection.in_use = True
            if name in self.kinds:
                selection.kinds[self.kinds[name]] = True
            else:
                group, row = self.items[name]
                selection.items[group][row] = True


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
