"""Checks every variant of a study before any is played, and writes down what will be played."""

import platform
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.metadata import version
from typing import Any, cast

from simkit.bots.catalog import bot_catalog
from simkit.bots.trained import notices, tested
from simkit.data.changes import Change, apply_changes
from simkit.data.dataset import DataSet
from simkit.data.rules import build_setting
from simkit.engine.compiling import engine_hash, machine_code
from simkit.engine.match import fill_seats, seatings
from simkit.execution.match_spec import Matches
from simkit.kernel import Settled
from simkit.registry.games import LoadedGame
from simkit.schema import options
from simkit.schema.bots import BotDefinition
from simkit.schema.errors import BadInput
from simkit.schema.ledger import Ledger, TraitMode, joined
from simkit.schema.manifest import (
    PLAIN,
    BotInfo,
    GameInfo,
    Hashes,
    Manifest,
    Part,
    RunKind,
    Variant,
)
from simkit.schema.question import Question

GRANTED = " (granted)"
"""After a bot's name, it marks the one that is given the variant's items."""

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
    data: DataSet | None = None
    """What its changes apply to, if not to the shipped data."""
    summary: bool = False
    lone: bool = False
    """The first bot has one seat, and the second has all the others."""
    marks: Mapping[str, Any] = field(default_factory=dict)
    """Further fields of its `Variant`."""


@dataclass(frozen=True)
class Plan:
    loaded: LoadedGame
    manifest: Manifest
    bots: Mapping[str, BotDefinition]

    def matches(self, on_compile: Callable[[], None], compiled: bool = True) -> Matches:
        code = machine_code(self.loaded.package, compiled, on_compile)
        return Matches(self.loaded, code, self.manifest, lambda _part, name: self.bots[name])


def plan_study(
    loaded: LoadedGame,
    requests: Iterable[VariantRequest],
    *,
    players: Sequence[int],
    games: options.Number,
    kind: RunKind = "run",
    seed: options.Number = 0,
    record: str = "full",
    tolerance: options.Tolerances = (),
    question: Question | None = None,
    shared: Sequence[Change] | None = None,
) -> Plan:
    """The run's own data has the `shared` changes, or else those of the first variant."""
    game, question = loaded.game, question or Question()
    planner = _Planner(loaded, options.parse_games(games), relearns=question.retrain_games > 0)
    if shared is not None:
        planner.dataset = apply_changes(loaded.dataset, shared)
    for request in requests:
        planner.add(request, request.players or players, named=kind not in PLAIN)
    assert planner.dataset and planner.ledger, "a study has a variant"
    manifest = Manifest(
        game=GameInfo(
            game.id, loaded.name, game.title, game.version, game.unofficial_players, loaded.rulings
        ),
        hashes=Hashes(loaded.package.hash, engine_hash(), planner.dataset.hash),
        libraries=library_versions(),
        kind=kind,
        seed=options.parse_seed(seed),
        games=planner.games,
        record=options.parse_recording(record),
        tolerances=options.parse_tolerances(tolerance),
        question=question,
        bots={
            name: BotInfo(
                bot.about, bool(bot.forbid), tuple(planner.cautions[name]), tested(bot, players)
            )
            for name, bot in planner.bots.items()
        },
        variants=tuple(planner.variants),
        parts=tuple(planner.parts),
        ledger=planner.ledger,
        data=tuple(planner.dataset.values.values()),
    )
    return Plan(loaded, manifest, planner.bots)


@cache
def library_versions() -> dict[str, str]:
    own = {"simkit": version("simkit-balance"), "python": platform.python_version()}
    return own | {name: version(name) for name in _LIBRARIES}


class _Planner:
    def __init__(self, loaded: LoadedGame, games: int, relearns: bool) -> None:
        self._loaded, self.games, self._relearns = loaded, games, relearns
        self._checked: set[tuple[str, int]] = set()
        self.dataset: DataSet | None = None
        self.ledger: Ledger | None = None
        self.variants: list[Variant] = []
        self.parts: list[Part] = []
        self.bots: dict[str, BotDefinition] = {}
        self.cautions: dict[str, dict[str, None]] = defaultdict(dict)

    def add(self, request: VariantRequest, counts: Sequence[int], named: bool) -> None:
        dataset = apply_changes(request.data or self._loaded.dataset, request.changes)
        self.dataset = self.dataset or dataset
        try:
            self._check(dataset, counts)
            names = self._define(request.bots, dataset, counts)
        except BadInput as error:
            raise BadInput(f"In the variant {request.name}: {error}" if named else error) from None
        self.parts += [_part(request, names, count).with_games(self.games) for count in counts]
        self.variants.append(_variant(request, names, dataset, self.dataset))

    def _check(self, dataset: DataSet, counts: Sequence[int]) -> None:
        for count in counts:
            if (dataset.hash, count) not in self._checked:
                ledger = build_setting(self._loaded.game, dataset, count).ledger.declarations
                self.ledger = joined(self.ledger or ledger, ledger)
                self._checked.add((dataset.hash, count))

    def _define(
        self, asked: Sequence[str], data: DataSet, counts: Sequence[int]
    ) -> tuple[str, ...]:
        catalog = bot_catalog(self._loaded, data)
        names = tuple(asked or [catalog.default()])
        for name in dict.fromkeys(names):
            if name not in self.bots:
                self.bots[name] = replace(catalog.define(name.removesuffix(GRANTED)), name=name)
            bot = self.bots[name]
            for selected in (*bot.forbid, *bot.prefer):
                catalog.selectable.resolve(selected)
            for count in () if self._relearns else counts:
                found = notices(bot, self._loaded.game, data.hash, catalog.features, count)
                self.cautions[name] |= dict.fromkeys(found)
        return names


def _part(request: VariantRequest, bots: tuple[str, ...], players: int) -> Part:
    if len(bots) > players:
        raise BadInput(
            f"--bots names {len(bots)} bots for {players} seats. Name {players} at most."
        )
    seated = [bots[0], *bots[1:] * (players - 1)] if request.lone else fill_seats(bots, players)
    orders = seatings(seated, request.fixed_seats)
    named = tuple(tuple(seated[entry] for entry in order) for order in orders)
    return Part(request.name, players, 0, named, request.summary)


def _variant(
    request: VariantRequest, bots: tuple[str, ...], dataset: DataSet, shared: DataSet
) -> Variant:
    traits = {
        name: cast(TraitMode, plan if plan in Settled.words() else Settled.FIXED.word)
        for name, plan in dataset.data.get("traits", {}).items()
    }
    values = tuple(
        one
        for key, one in dataset.values.items()
        if (usual := shared.values.get(key)) is not one and usual != one
    )
    keys = tuple(dataset.values)
    return Variant(
        *(request.name, bots, request.fixed_seats, tuple(map(str, request.changes)), traits),
        values=values,
        keys=keys if keys != tuple(shared.values) else (),
        **request.marks,
    )
