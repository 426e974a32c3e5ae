"""Changes an audit's plan: its editions, their bots, and the games of each test."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial

from simkit.analysis import metrics
from simkit.bots.catalog import RANDOM
from simkit.data.changes import apply_changes
from simkit.data.dataset import DataSet
from simkit.engine.match import Match
from simkit.engine.series import play_deals
from simkit.execution.executor import Progress
from simkit.execution.match_spec import MatchSpec, stored_data
from simkit.schema.bots import BotDefinition
from simkit.schema.changes import Change
from simkit.schema.manifest import BotInfo, Manifest, Part
from simkit.store.folders import bot_file, write_whole
from simkit.store.writer import BOT_JSON
from simkit.studies.planning import part_for
from simkit.studies.rounds import Underway
from simkit.studies.study import GRANTED, VariantRequest

from .answer import Audit
from .options import AuditOptions
from .record import PLAIN, Dropped, Edition, How, Test

_TRIED_FIRST, _FEWEST_STEPS, _STEPS_A_DECISION = 4, 500, 20
_ENDLESS = "Most of its games do not end."


class Desk:
    """For one decision. `audit` is as it was before that."""

    def __init__(self, underway: Underway, audit: Audit) -> None:
        self.loaded, self.executor, self.run = underway.loaded, underway.executor, underway.run
        self.audit, self.record = audit, audit.record
        self._parts = {(one.variant, one.players): n for n, one in enumerate(self.manifest.parts)}
        self._data: dict[str, DataSet] = {}

    @property
    def manifest(self) -> Manifest:
        return self.run.manifest

    @property
    def options(self) -> AuditOptions:
        return self.manifest.question.of_kind(AuditOptions)

    @property
    def spent(self) -> int:
        return self.manifest.games_planned

    def change(self, manifest: Manifest) -> None:
        self.run = replace(self.run, manifest=manifest)

    @cached_property
    def present_data(self) -> DataSet:
        return stored_data(self.loaded, self.manifest, self.manifest.variants[0])

    def data(self, edition: Edition) -> DataSet:
        if edition.name not in self._data:
            changes = (Change(key, value) for key, value in edition.values.items())
            self._data[edition.name] = apply_changes(self.present_data, changes)
        return self._data[edition.name]

    def add_bot(self, bot: BotDefinition, weights_of: str | None = None) -> str:
        if bot.name not in self.manifest.bots:
            stored = replace(bot, trained=None) if weights_of else bot
            file = bot_file(len(self.manifest.bots), bot.name)
            write_whole(self.run.folder, file, BOT_JSON.dump_json(stored))
            info = BotInfo(bot.about, bool(bot.forbid), weights_of=weights_of)
            self.change(replace(self.manifest, bots=self.manifest.bots | {bot.name: info}))
        return bot.name

    def part(self, variant: str, players: int) -> Part | None:
        place = self._parts.get((variant, players))
        return None if place is None else self.manifest.parts[place]

    def is_planned(self, edition: Edition, test: Test, players: int) -> bool:
        part = self.part(edition.variant(test), players)
        return bool(part and part.deals) or self.audit.look(edition, players).is_dropped(test)

    def spec(self, part: Part) -> MatchSpec:
        return MatchSpec.of(self.loaded, self.manifest, part, self.run.bot_of)

    def plan(self, edition: Edition, test: Test, players: int, games: int, bot: str = "") -> None:
        """`bot` has learned for this test."""
        name, sides = edition.variant(test), self.manifest.sides(players)
        bots = [*self._bots(edition, test, bot)][: 1 + (sides.has_rivals or test.how is How.GRANT)]
        request = VariantRequest(name, bots, summary=test.how is not How.LOGGED)
        request = replace(request, lone=bool(bots[1:]), fixed_seats=not sides.has_rivals)
        part, before = part_for(request, sides), self.manifest
        self._add_variant(edition, test, bots)
        place = self._parts.setdefault((name, players), len(before.parts))
        parts = (*before.parts[:place], part, *before.parts[place + 1 :])
        self.change(replace(self.manifest, parts=parts))
        # With nobody left to end them, its games might each take as long as a thousand others.
        may_stall = edition.role == "trial" or (test.subject and not sides.has_rivals)
        if may_stall and (cause := self._fault(part)):
            self.record.dropped.append(Dropped(name, players, cause))
        else:
            self.grow(name, players, games)

    def grow(self, variant: str, players: int, games: int) -> None:
        parts, place = [*self.manifest.parts], self._parts[variant, players]
        if games > parts[place].games:
            parts[place] = parts[place].with_games(games)
            self.change(replace(self.manifest, parts=tuple(parts)))

    def _bots(self, edition: Edition, test: Test, learned: str) -> Iterator[str]:
        """The one that differs, and then any that the other seats have."""
        usual = self.run.bot(edition.bot)
        changed = {
            How.FORBID: replace(usual, forbid=(*usual.forbid, test.subject)),
            How.PREFER: replace(usual, prefer=(*usual.prefer, test.subject)),
            How.GRANT: usual,
        }.get(test.how)
        if changed:
            mark = GRANTED if test.how is How.GRANT else f":{test.how}={test.subject}"
            yield self.add_bot(
                replace(changed, name=usual.name + mark), usual.name if usual.trained else None
            )
        yield from filter(None, [learned])
        if test.how is not How.RANDOM:
            yield usual.name
        if test.how in (How.RANDOM, How.SKILL):
            yield self.add_bot(RANDOM)

    def _add_variant(self, edition: Edition, test: Test, bots: list[str]) -> None:
        base, values = self.manifest.variants[0], self.data(edition).values
        variant = replace(
            base,
            name=edition.variant(test),
            bots=tuple(bots),
            set=(*base.set, *(str(Change(*pair)) for pair in edition.values.items())),
            values=tuple(values[key] for key in edition.values),
            grants=(test.subject,) * (test.how is How.GRANT),
            deals="fresh" if edition.role == "confirmation" else "run",
        )
        variants = {one.name: one for one in self.manifest.variants} | {variant.name: variant}
        self.change(replace(self.manifest, variants=tuple(variants.values())))

    def _fault(self, part: Part) -> str:
        """From a few games, which are stopped long before the game's own cap."""
        assert self.record.present
        look = self.audit.look(self.record.present, part.players)
        decisions, stalls = (look.level(PLAIN, one) for one in (metrics.DECISIONS, metrics.CAPPED))
        steps = _FEWEST_STEPS + round(_STEPS_A_DECISION * (decisions.value if decisions else 0))
        job = self.spec(part), partial(_try_out, steps)
        ((capped, crash),) = self.executor.play([job], Progress())
        return crash or _ENDLESS * (capped > 0.5 + (stalls.value if stalls else 0))


def _try_out(steps: int, match: Match, progress: Progress) -> tuple[float, str]:
    """The share of games that are not over in so many steps, and any crash."""
    deals, engine = range(-(-_TRIED_FIRST // len(match.seatings))), match.bound.engine
    usual, engine.step_cap = engine.step_cap, min(steps, engine.step_cap)
    played = play_deals(match, deals, False, lambda *_: not progress.stopped())
    engine.step_cap = usual
    return (0, str(played.crash)) if played.crash else (float(played.outcomes["capped"].mean()), "")
