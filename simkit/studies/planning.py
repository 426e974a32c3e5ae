"""Checks every variant of a study before any is played, and says what playing them will take."""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any, cast

from simkit.bots.catalog import bot_catalog
from simkit.bots.trained import notices, tested
from simkit.data.changes import apply_changes
from simkit.data.dataset import DataSet
from simkit.data.rules import build_setting
from simkit.engine.compiling import engine_hash, library_versions
from simkit.engine.match import Match, fill_seats, fill_sides, seatings
from simkit.engine.series import play_deals
from simkit.execution.match_spec import MatchSpec
from simkit.kernel.game import contest_of
from simkit.registry.games import LoadedGame
from simkit.schema.bots import GENERATION, BotDefinition
from simkit.schema.errors import BadInput, naming
from simkit.schema.ledger import Ledger, TraitMode
from simkit.schema.manifest import TUNED, BotInfo, GameInfo, Hashes, Manifest, Part, Variant
from simkit.schema.question import USUAL_TOLERANCES, GameStudy
from simkit.schema.sides import Sides

from .kinds import part_of
from .rounds import rounds_of
from .study import GRANTED, Study, VariantRequest
from .tallying import focus_of

_PILOT_SECONDS = 0.1
_PILOT_DEALS = 20_000
_SECONDS_A_PART = 0.03
_LEARNING_COST = 2
"""A game that is learned from takes about as long as two that are only played."""


@dataclass(frozen=True)
class Plan:
    loaded: LoadedGame
    manifest: Manifest
    bots: Mapping[str, BotDefinition]

    def spec_of(self, part: Part) -> MatchSpec:
        return MatchSpec.of(self.loaded, self.manifest, part, lambda _, name, __: self.bots[name])


def plan_study(
    options: GameStudy, kind: str = "", generation: int = GENERATION, **fields: Any
) -> Plan:
    """`generation` is that of the shipped weights, and `fields` go into the manifest."""
    kind = kind or options.command()
    study: Study[GameStudy] = part_of(kind, "variants").STUDY(options)
    loaded, options, game = study.loaded, study.options, study.loaded.game
    planner = _Planner(study, generation, named=part_of(kind, "answer").ANALYSIS.compares)
    for request in study.all_variants():
        planner.add(request)
    assert planner.ledger, "a study has a variant"
    manifest = Manifest(
        kind=kind,
        game=GameInfo(
            *(game.id, loaded.name, game.title, game.version, game.unofficial_players),
            *(loaded.rulings, contest_of(game)),
        ),
        hashes=Hashes(loaded.package.hash, engine_hash(), study.dataset.hash),
        libraries=library_versions(),
        seed=options.seed,
        games=options.games,
        record=options.record or "full",
        tolerances=USUAL_TOLERANCES | options.tolerance,
        question=study.question,
        bots={name: planner.bot_info(name) for name in planner.bots},
        variants=tuple(planner.variants),
        parts=tuple(planner.parts),
        ledger=planner.ledger,
        data=tuple(study.dataset.values.values()),
        costs=game.costs(study.dataset.data),
        **fields,
    )
    if not (options.record or study.is_detailed):
        manifest = with_least_record(manifest)
    focus_of(manifest).require_sense()
    if options.retrain_games and not any(bot.trained for bot in planner.bots.values()):
        raise BadInput("--retrain needs a trained bot, and none of these bots has learned weights.")
    if options.trainings and not options.retrain_games:
        raise BadInput("--trainings says how often --retrain learns each variant. Add --retrain.")
    return Plan(loaded, study.rounds.first(manifest), planner.bots)


def with_least_record(manifest: Manifest) -> Manifest:
    """Item and track tables are kept only if something that it names comes from them."""
    return replace(manifest, record="full" if focus_of(manifest).needs_detail else "summary")


class _Planner:
    """`named` says whether a refusal names its variant."""

    def __init__(self, study: Study[GameStudy], generation: int, named: bool) -> None:
        self._study, self._loaded, self._named = study, study.loaded, named
        self._generation = generation
        self._checked: set[tuple[str, int]] = set()
        self.ledger: Ledger | None = None
        self.variants: list[Variant] = []
        self.parts: list[Part] = []
        self.bots: dict[str, BotDefinition] = {}
        self._cautions: dict[str, dict[str, None]] = defaultdict(dict)

    def add(self, request: VariantRequest) -> None:
        study = self._study
        dataset, counts = request.data or study.dataset, request.players or study.options.players
        if request.changes and not request.data:
            dataset = apply_changes(dataset, request.changes)
        with naming(f"In the variant {request.name}") if self._named else nullcontext():
            self._check(dataset, counts)
            self._define(request.bots, dataset, counts)
        learns = any(self.bots[name].trained for name in request.bots)
        for count in counts:
            part = part_for(request, contest_of(self._loaded.game).at(count)).with_games(
                study.options.games
            )
            self.parts.append(replace(part, trainings=max(study.options.trainings * learns, 1)))
        assert self.ledger
        self.variants.append(_variant(request, dataset, study, self.ledger))

    def bot_info(self, name: str) -> BotInfo:
        bot, counts = self.bots[name], self._study.options.players
        cautions, learns = (*self._cautions[name],), bool(bot.trained)
        return BotInfo(bot.about, bool(bot.forbid), cautions, tested(bot, counts), learns)

    def _check(self, dataset: DataSet, counts: Sequence[int]) -> None:
        for count in counts:
            if (dataset.hash, count) not in self._checked:
                ledger = build_setting(self._loaded.game, dataset, count).ledger.declarations
                self.ledger = (self.ledger or ledger).joined(ledger)
                self._checked.add((dataset.hash, count))

    def _define(self, names: Sequence[str], data: DataSet, counts: Sequence[int]) -> None:
        catalog = bot_catalog(self._loaded, data, self._generation)
        for name in dict.fromkeys(names):
            if name not in self.bots:
                typed = name.removesuffix(GRANTED).removesuffix(TUNED)
                self.bots[name] = replace(catalog.define(typed), name=name)
            bot = self.bots[name]
            catalog.require_known(bot)
            for count in () if self._study.options.retrain_games else counts:
                found = notices(bot, self._loaded.game, data, catalog.features, count)
                self._cautions[name] |= dict.fromkeys(found)


def part_for(request: VariantRequest, sides: Sides) -> Part:
    bots, players = tuple(request.bots), sides.players
    if len(bots) > players and not request.lone:
        raise BadInput(
            f"--bots names {len(bots)} bots for {players} seats. Name {players} at most."
        )
    seated = [bots[0], *bots[1:] * (players - 1)] if request.lone else fill_seats(bots, players)
    by_team = sides.has_teams and len(bots) <= sides.count and not request.lone
    if by_team:
        seated = fill_sides(bots, sides)
    orders = seatings(seated, request.fixed_seats, sides if by_team else None)
    named = tuple(tuple(seated[entry] for entry in order) for order in orders)
    return Part(request.name, players, 0, named, request.summary, by_team=by_team)


def _variant(
    request: VariantRequest, dataset: DataSet, study: Study[GameStudy], ledger: Ledger
) -> Variant:
    modes = {one.name: one.modes for one in ledger.columns}
    traits = {
        name: cast(TraitMode, plan if plan in modes.get(name, ()) else "fixed")
        for name, plan in dataset.data.get("traits", {}).items()
    }
    shared, keys = study.dataset.values, tuple(dataset.values)
    values = tuple(
        one
        for key, one in dataset.values.items()
        if (usual := shared.get(key)) is not one and usual != one
    )
    changes = tuple(map(str, (*study.shared, *request.changes)))
    return Variant(
        *(request.name, tuple(request.bots), request.fixed_seats, changes, traits, values),
        keys if keys != tuple(shared) else (),
        *(request.against, request.point, request.distance, request.grants, request.repeat),
        request.deals,
        request.tuning,
    )


@dataclass(frozen=True)
class Forecast:
    variants: int
    games: int
    is_most: bool
    """Whether it may stop sooner."""
    relearning_games: int
    seconds: float


def forecast(plan: Plan, compiled: bool, cores: int) -> Forecast:
    manifest, variants = plan.manifest, {one.name: one for one in plan.manifest.variants}
    paces: dict[object, float] = {}
    learners: set[object] = set()
    games, seconds, relearning = rounds_of(manifest).most_games(manifest), 0.0, 0
    for position, part in enumerate(manifest.parts):
        tuning = variants[part.variant].tuning
        bots = [plan.bots[name].tuned(tuning.get(name, {})) for name in part.seatings[0]]
        alike = tuple(sorted((bot.method, bot.options.get("budget", 0)) for bot in bots))
        if alike not in paces:
            match = plan.spec_of(part).match(compiled)
            paces[alike] = _seconds_a_game(match, manifest.record_of(part) == "full")
        seconds += games[position] * paces[alike] + _SECONDS_A_PART
        data = part.variant if variants[part.variant].values else None
        learners |= {
            (data, part.players, bot.forbid, variants[part.variant].repeat)
            for bot in bots
            if bot.trained
        }
    if manifest.question.retrain_games:
        relearning = len(learners) * manifest.question.retrain_games * manifest.question.trainings
        seconds += relearning * _LEARNING_COST * min(paces.values())
    if allowed := rounds_of(manifest).seconds_allowed(manifest):
        return Forecast(
            len(variants), round(allowed * cores / min(paces.values())), True, 0, allowed
        )
    total, is_most = round(sum(games)), rounds_of(manifest).may_stop_early(manifest)
    return Forecast(len(variants), total, is_most, relearning, seconds / cores)


def _seconds_a_game(match: Match, detailed: bool) -> float:
    began, deals = time.perf_counter(), range(max(_PILOT_DEALS // len(match.seatings), 1))
    finished = 0

    def keep_going(games: int, _log_entries: int) -> bool:
        nonlocal finished
        finished = games
        return not games or time.perf_counter() - began < _PILOT_SECONDS

    play_deals(match, deals, detailed, keep_going)
    return (time.perf_counter() - began) / max(finished, 1)
