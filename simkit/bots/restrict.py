"""What a bot forbids itself and what it prefers: kinds of action, and items."""

from collections.abc import Iterable

from simkit.compiler import entries as game
from simkit.compiler.declarations import MAX_KINDS
from simkit.compiler.entries import Engine
from simkit.compiler.primitives import require
from simkit.data.sheets.text import fold, slug, tidy
from simkit.kernel import ActionInfo, Data, Game, Moves, fresh, rule
from simkit.schema.errors import BadInput, unknown

from .bot import MAX_GROUPS, MAX_ROWS, Bot, Selection

_NO_KIND = "action_info gave a move the kind {}, which does not exist"
_NO_GROUP = "action_info named an item of group {}, which does not exist"
_NO_ROW = "action_info named the item in row {}, which does not exist"


def as_id(typed: str) -> str:
    return typed.strip().lower().replace("-", "_")


class Selectable:
    def __init__(self, game: Game, data: Data) -> None:
        self.kinds = {kind.word: int(kind) for kind in game.actions}
        self.items = {
            f"{group.word}.{item}": (int(group), row)
            for group in game.items
            for row, item in enumerate(data[group.word])
        }
        self._data = data

    def resolve(self, typed: str) -> str:
        """A kind's name, or an item's with its group. The group is optional where it is clear."""
        name = as_id(typed)
        return name if name in self.kinds else self.item(typed)

    def item(self, typed: str) -> str:
        """By its id, or else by what it is called, with less and less regard to the spelling."""
        keys = {item: item.partition(".")[::2] for item in self.items}
        ids = {item: row for item, (_, row) in keys.items()}
        called = {
            item: self._data[table][row].get("name", row) for item, (table, row) in keys.items()
        }
        for names, plain in ((ids, as_id), (called, fold), (called, slug), (ids, slug)):
            wanted = plain(tidy(typed))
            fitting = [
                item
                for item, name in names.items()
                if wanted and wanted in (plain(name), plain(f"{keys[item][0]}.{name}"))
            ]
            if len(fitting) > 1:
                raise BadInput(f"'{typed}' could be {' or '.join(fitting)}. Name one of them.")
            if fitting:
                return fitting[0]
        raise unknown("kind of action or item", typed, dict.fromkeys([*self.kinds, *ids.values()]))

    def require(self, names: Iterable[str]) -> None:
        """Names that were resolved on other data, which this may lack."""
        for name in names:
            if name not in self.kinds and name not in self.items:
                raise unknown("kind of action or item", name, [*self.kinds, *self.items])
            group, row = self.items.get(name, (0, 0))
            if group >= MAX_GROUPS or row >= MAX_ROWS:
                raise BadInput(
                    f"{name} cannot be forbidden, preferred or listed: only the first {MAX_ROWS} "
                    f"rows of the first {MAX_GROUPS} groups can."
                )

    def fill(self, selection: Selection, names: Iterable[str]) -> None:
        for name in names:
            self.require([name])
            selection.in_use = True
            if name in self.kinds:
                selection.kinds[self.kinds[name]] = True
            else:
                group, row = self.items[name]
                selection.items[group][row] = True


@rule
def restrict(engine: Engine, bot: Bot, state: int, moves: Moves) -> bool:
    """Narrow the list. Where every move is forbidden it gives way, and says so."""
    gave_way = bot.forbid.in_use and not keep(engine, bot.forbid, False, state, moves)
    if bot.prefer.in_use:
        keep(engine, bot.prefer, True, state, moves)
    return gave_way


@rule
def keep(engine: Engine, selection: Selection, inside: bool, state: int, moves: Moves) -> bool:
    """Keep the moves inside the selection, or outside it, unless there are none."""
    info, kept = fresh(ActionInfo), 0
    for index in range(moves.count):
        describe(engine, state, moves.actions[index], info)
        selected = selection.kinds[info.kind]
        for place in range(info.item_count):
            item = info.items[place]
            selected |= selection.items[item.group][item.row]
        if selected == inside:
            moves.actions[kept] = moves.actions[index]
            kept += 1
    if kept:
        moves.count = kept
    return kept > 0


@rule
def describe(engine: Engine, state: int, action: int, info: ActionInfo) -> None:
    """A move's kind and items, which are then safe to look up."""
    game.action_info(engine, state, action, info)
    require(0 <= info.kind < MAX_KINDS, _NO_KIND, info.kind)
    for place in range(info.item_count):
        item = info.items[place]
        require(0 <= item.group < MAX_GROUPS, _NO_GROUP, item.group)
        require(0 <= item.row < MAX_ROWS, _NO_ROW, item.row)
