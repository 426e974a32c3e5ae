"""The names that `forbid=` and `prefer=` take: kinds of action, and items."""

from collections.abc import Iterable

from simkit.kernel import Data, Game
from simkit.schema.errors import BadInput, unknown

from .bot import Selection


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
