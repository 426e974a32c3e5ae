"""The heads of a network's policy by name: a move's kind, its arguments and its items."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from simkit.kernel import Data, Game, Words

from ..bot import MAX_GROUPS, MAX_ROWS
from .fields import Item, item_word, items_of
from .inputs import Facts, Terms

WORTH, APPEAL = "_worth", "_appeal"
OWN, PAIRS, PURPOSE = "_own", "_pairs", "_purpose"


@dataclass(frozen=True)
class Part:
    """Of the moves of one kind: the kind itself, an argument, the first two, or a group's item.

    A move's purpose is another kind that the game says it counts as, such as building, for a walk
    to a building site.
    """

    kind: Words
    which: str | int
    """`OWN`, `PAIRS`, `PURPOSE`, the place of an argument, or the name of a group."""
    group: int | None
    terms: list[Terms]
    """For each value. The first term is that value's own."""
    items: Sequence[Item | None] = ()
    """For each value, if they are rows."""


def parts_of(game: Game, data: Data, facts: Facts) -> Iterator[Part]:
    for kind, sizes in game.actions.items():
        word = kind.word
        yield Part(kind, OWN, None, [[(word, 1)]])
        values = [_values(game, data, kind, place) for place in range(len(sizes[:3]))]
        for place, own in enumerate(values):
            name = f"{word}.{place + 1}"
            each = [
                [(f"{name}={one}", 1), *(facts.terms(name, item) if item else ())]
                for one, item in own
            ]
            yield Part(kind, place, None, each, [item for _, item in own])
        if len(sizes) > 1 and 1 < min(sizes[:2]) <= sizes[0] * sizes[1] < MAX_ROWS:
            each = [[(f"{word}={one},{two}", 1)] for (one, _), (two, _) in product(*values[:2])]
            yield Part(kind, PAIRS, None, each)
        others = {int(one): [(f"{word}>{one.word}", 1.0)] for one in game.actions if one != kind}
        yield Part(
            kind, PURPOSE, None, [others.get(one, []) for one in range(max(game.actions) + 1)]
        )
        for group in (one for one in game.items if one < MAX_GROUPS):
            table, rows = group.word, data.ids(group.word)[:MAX_ROWS]
            each = [
                [
                    (f"{word}:{table}.{row}", 1),
                    (f"{table}.{row}", 1),
                    *facts.terms(word, (table, row)),
                ]
                for row in rows
            ]
            yield Part(kind, table, int(group), each, [(table, row) for row in rows])


def _values(game: Game, data: Data, kind: Words, place: int) -> list[tuple[str, Item | None]]:
    """An argument's, in words. A row goes by its id, since its number moves with any edit."""
    size, rows = game.actions[kind][place], dict[int, tuple[str, Item | None]]()
    for one in getattr(game, "row_arguments", ()):
        if (one.kind, one.place) == (kind.word, place):
            items = items_of(one.ids, data).items()
            rows = {row - one.start: (item_word(one.ids, item), item) for row, item in items}
    return [rows.get(one, (str(one), None)) for one in range(min(size, 256) if size > 1 else 0)]
