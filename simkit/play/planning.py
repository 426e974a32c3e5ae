"""Checks every variant of a study before any is played, and writes down what will be played."""

import platform
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from typing import cast

from simkit.bots.trained import notices
from simkit.components.changes import Change, apply_changes
from simkit.components.dataset import DataSet
from simkit.components.rules import Setting, build_setting
from simkit.kernel import Settled
from simkit.registry.games import LoadedGame
from simkit.schema import options
from simkit.schema.bots import BotDefinition
from simkit.schema.errors import BadInput
from simkit.schema.ledger import TraitMode
from simkit.schema.manifest import BotInfo, GameInfo, Hashes, Manifest, Part, RunKind, Variant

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
    players: Sequence[int] = ()
    """Where it is not played at all of the study's counts."""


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
    games: options.Number,
    kind: RunKind = "run",
    seed: options.Number = 0,
    record: str = "full",
    tolerance: options.Tolerances = (),
) -> Plan:
    game, games = loaded.game, options.parse_games(games)
    datasets = [apply_changes(loaded.dataset, request.changes) for request in requests]
    variants, parts, settings = [], [], []
    bots: dict[str, BotDefinition] = {}
    built: dict[tuple[str, int], Setting] = {}
    cautions: dict[str, dict[str, None]] = defaultdict(dict)
    for request, dataset in zip(requests, datasets, strict=True):
        counts = request.players or players
        for count in counts:
            key = (dataset.hash, count)
            built[key] = built.get(key) or build_setting(game, dataset, count)
            settings.append(built[key])
        shelf = bot_shelf(loaded, dataset)
        names = tuple(request.bots or [shelf.default()])
        for name in names:
            bots[name] = bot = bots.get(name) or shelf.define(name)
            for count in counts:
                cautions[name] |= dict.fromkeys(
                    notices(bot, game, dataset.hash, shelf.features, count)
                )
        parts += [_part(request, names, count, games) for count in counts]
        variants.append(_variant(request, names, dataset, datasets[0]))
    manifest = Manifest(
        game=GameInfo(game.id, loaded.name, game.title, game.version, game.unofficial_players),
        hashes=Hashes(loaded.package.hash, engine_hash(), datasets[0].hash),
        libraries={
            "simkit": version("simkit-balance"),
            "python": platform.python_version(),
            **{name: version(name) for name in _LIBRARIES},
        },
        kind=kind,
        seed=options.parse_seed(seed),
        games=games,
        record=options.parse_recording(record),
        tolerances=options.parse_tolerances(tolerance),
        bots={
            name: BotInfo(bot.about, bool(bot.forbid), tuple(cautions[name]))
            for name, bot in bots.items()
        },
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
