"""Checks every variant of a study before any is played, and writes down what will be played."""

import json
import platform
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from typing import cast

from simkit.components.changes import Change, apply_changes
from simkit.components.dataset import DataSet
from simkit.components.rules import Setting, build_setting
from simkit.kernel import Settled
from simkit.kernel.package import digest
from simkit.registry.games import LoadedGame
from simkit.schema.bots import BotDefinition
from simkit.schema.errors import BadInput
from simkit.schema.ledger import TraitMode
from simkit.schema.manifest import GameInfo, Hashes, Manifest, Part, Variant
from simkit.schema.options import Recording

from .compiling import engine_hash, machine_code
from .match import Match, seatings
from .shelf import bot_shelf, fill_seats

_LIBRARIES = ("numpy", "numba", "llvmlite", "polars", "scipy")


@dataclass(frozen=True)
class VariantRequest:
    name: str
    changes: Sequence[Change] = ()
    bots: Sequence[str] = ()
    """The game's default where there are none."""
    fixed_seats: bool = False


@dataclass(frozen=True)
class Plan:
    loaded: LoadedGame
    manifest: Manifest
    settings: Sequence[Setting]
    """For each part."""
    bots: Mapping[str, BotDefinition]

    def matches(self, on_compile: Callable[[], None]) -> list[Match]:
        code = machine_code(self.loaded.package, on_compile=on_compile)
        return [
            Match(
                setting,
                code,
                [self.bots[name] for name in part.seatings[0]],
                self.manifest.seed,
                fixed_seats=len(part.seatings) == 1,
            )
            for part, setting in zip(self.manifest.parts, self.settings, strict=True)
        ]


def plan_study(
    loaded: LoadedGame,
    requests: Sequence[VariantRequest],
    *,
    players: Sequence[int],
    games: int,
    seed: int,
    record: Recording,
    tolerances: dict[str, float],
) -> Plan:
    game = loaded.game
    datasets = [apply_changes(loaded.dataset, request.changes) for request in requests]
    variants, parts, settings = [], [], []
    bots: dict[str, BotDefinition] = {}
    for request, dataset in zip(requests, datasets, strict=True):
        settings += [build_setting(game, dataset, count) for count in players]
        shelf = bot_shelf(loaded, dataset)
        names = tuple(request.bots or [shelf.default()])
        bots |= {name: shelf.define(name) for name in names}
        parts += [_part(request, names, count, games) for count in players]
        variants.append(_variant(request, names, dataset, datasets[0]))
    manifest = Manifest(
        game=GameInfo(game.id, loaded.name, game.title, game.version, game.unofficial_players),
        hashes=Hashes(loaded.package.hash, engine_hash(), digest([json.dumps(datasets[0].data)])),
        libraries={
            "simkit": version("simkit-balance"),
            "python": platform.python_version(),
            **{name: version(name) for name in _LIBRARIES},
        },
        seed=seed,
        games=games,
        record=record,
        tolerances=tolerances,
        bots={name: bot.about for name, bot in bots.items()},
        variants=tuple(variants),
        parts=tuple(parts),
        ledger=settings[0].ledger.declarations,
        data=tuple(datasets[0].values.values()),
    )
    return Plan(loaded, manifest, settings, bots)


def _part(request: VariantRequest, bots: Sequence[str], players: int, games: int) -> Part:
    if len(bots) > players:
        raise BadInput(
            f"--bots names {len(bots)} bots for {players} seats. Name {players} at most."
        )
    seated = fill_seats(bots, players)
    orders = seatings(seated, request.fixed_seats)
    named = tuple(tuple(seated[entry] for entry in order) for order in orders)
    return Part(request.name, players, -(-games // len(orders)), named)


def _variant(
    request: VariantRequest, bots: tuple[str, ...], dataset: DataSet, first: DataSet
) -> Variant:
    traits = {
        name: cast(TraitMode, plan if plan in Settled.words() else Settled.FIXED.word)
        for name, plan in dataset.data.get("traits", {}).items()
    }
    values = tuple(one for key, one in dataset.values.items() if first.values.get(key) != one)
    changes = tuple(map(str, request.changes))
    return Variant(request.name, bots, request.fixed_seats, changes, traits, values)
