"""From a network's file to the record that plays it, and how the game differs from what it knew."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from simkit.kernel import Data, Game
from simkit.schema.networks import TrainedNetwork

from .fields import View
from .inputs import Layout
from .packing import Weights, unpacked
from .wiring import Wiring


@dataclass(frozen=True)
class _Table:
    """A game, its data and a player count. A study's variants have equal data in other objects."""

    game: Game = field(compare=False)
    data: Data = field(compare=False)
    players: int
    key: tuple[int, str]


def network_record(
    trained: TrainedNetwork, game: Game, data: Data, players: int, known: int
) -> Any:
    """`known` is the player count whose aim it plays for."""
    weights = unpacked(trained.numbers)
    table = _Table(game, data, players, (id(game), json.dumps(data, default=str)))
    wiring, first, heads = _folded(weights, table)
    return wiring.network(first, weights.second, heads, trained.players[known], trained.style)


@lru_cache(8)
def _wired(layout: Layout, table: _Table) -> Wiring:
    return Wiring(table.game, table.data, table.players, layout)


@lru_cache(4)
def _folded(weights: Weights, table: _Table) -> tuple[Wiring, Any, Any]:
    wiring = _wired(weights.layout, table)
    return wiring, wiring.inputs.table(weights.first), wiring.heads.table(weights.heads)


def field_names(view: View) -> list[str]:
    """The game's own, without the places at which its code waits, which any edit may move."""
    patterns = (one.name.pattern for one in view.seen_by(0))
    own = (one for one in patterns if not one.startswith(("_at.", "_in.", "_kept_")))
    return list(dict.fromkeys(map(_plain, own)))


def _plain(pattern: str) -> str:
    words = pattern.partition(".items.")[0].partition("._order.")[0].split(".")
    kept = [one for one in words[1:] if one != "*" and not (one.isdigit() or one.startswith("_"))]
    return ".".join([words[0].lstrip("_"), *kept]).removesuffix(".size")


def row_names(game: Game, data: Data) -> list[str]:
    return [f"{group.word}.{row}" for group in game.items for row in data.ids(group.word)]


def differences(
    trained: TrainedNetwork, game: Game, data: Data, players: int
) -> Iterator[tuple[str, list[str]]]:
    """Each as the rest of a sentence that begins with "It", and the names to list after it."""
    layout = unpacked(trained.numbers).layout
    fields = field_names(View(game, data, players, layout.has_features))
    for now, then, new, gone in (
        (fields, layout.fields, "ignores fields", "misses fields"),
        (row_names(game, data), layout.rows, "goes by the data alone for items", "misses items"),
        (
            [one.word for one in game.actions],
            layout.kinds,
            "has never tried actions",
            "misses actions",
        ),
    ):
        shared = {*now} & {*then}
        yield f"{new} that are new", [name for name in now if name not in shared]
        yield f"{gone} that are gone", [name for name in then if name not in shared]
