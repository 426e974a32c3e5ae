"""The heads of a network's policy by name: a move's kind, its arguments and its items."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from simkit.kernel import Data, Game, Words

from ..bot import MAX_GROUPS, MAX_ROWS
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


def parts_of(game: Game, data: Data, facts: Facts) -> Iterator[Part]:
    for kind, sizes in game.actions.items():
        word = kind.word
        yield Part(kind, OWN, None, [[(word, 1)]])
        for place, size in enumerate(sizes[:3]):
            values = range(min(size, 256) if size > 1 else 0)
            yield Part(kind, place, None, [[(f"{word}.{place + 1}={one}", 1)] for one in values])
        if len(sizes) > 1 and 1 < min(sizes[:2]) <= sizes[0] * sizes[1] < MAX_ROWS:
            pairs = product(range(sizes[0]), range(sizes[1]))
            yield Part(kind, PAIRS, None, [[(f"{word}={one},{two}", 1)] for one, two in pairs])
        others = {int(one): [(f"{word}>{one.word}", 1.0)] for one in game.actions if one != kind}
        yield Part(
            kind, PURPOSE, None, [others.get(one, []) for one in range(max(game.actions) + 1)]
        )
        for group in (one for one in game.items if one < MAX_GROUPS):
            table = group.word
            each = [
                [
                    (f"{word}:{table}.{row}", 1),
                    (f"{table}.{row}", 1),
                    *facts.terms(word, (table, row)),
                ]
                for row in data.ids(table)[:MAX_ROWS]
            ]
            yield Part(kind, table, int(group), each)
