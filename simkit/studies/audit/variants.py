"""An audit begins with plain play, and decides all else as it goes."""

from dataclasses import replace

from simkit.bots.catalog import RANDOM, TRAINED
from simkit.schema.errors import BadInput, PartCrashed
from simkit.schema.manifest import BASE, Manifest
from simkit.studies.rounds import Rounds, Underway, playing
from simkit.studies.study import Study, VariantRequest
from simkit.studies.tallying import Tallies

from . import learning
from .answer import Audit
from .desk import Desk
from .examining import examine
from .levers import asked_levers
from .mending import mend
from .options import MINUTES, NOT_TAKEN, AuditOptions
from .record import Dropped, Record

_EXAMINING = 0.5
"""The share of its games that go to finding the problems, where it also looks for fixes."""


class _Auditing(Rounds):
    tells_speed = False

    def first(self, manifest: Manifest) -> Manifest:
        return replace(playing(manifest, [BASE], 0), record="full")

    def go_on(self, tallies: Tallies, underway: Underway) -> Manifest:
        audit = tallies.analysis().answer
        assert isinstance(audit, Audit)
        desk = Desk(underway, audit)
        if not (present := desk.record.present):
            learning.begin(desk)
            share = 1 if desk.options.no_fix else _EXAMINING
            desk.record.editions[""].spent_by = round(desk.manifest.games * share)
        is_examining = not (present and desk.record.attempts)
        goes_on = not present or (is_examining and examine(desk, present))
        goes_on = goes_on or (not desk.options.no_fix and mend(desk))
        return replace(desk.manifest, own=desk.record.stored(), more_rounds=goes_on)

    def despite(self, crash: PartCrashed, tallies: Tallies) -> Manifest:
        """Only plain play of the present rules must work. The report names any other failure."""
        manifest, (_, place, cause) = tallies.manifest, crash.args
        part, record = manifest.parts[place], Record.of(manifest)
        if part.variant == BASE:
            raise crash
        record.dropped.append(Dropped(part.variant, part.players, cause))
        tallies.forget(place)
        return replace(
            manifest,
            own=record.stored(),
            parts=tuple(replace(one, deals=0) if one is part else one for one in manifest.parts),
            chunks=[one for one in manifest.chunks if one.part != place],
        )

    def extended(self, manifest: Manifest, games: int) -> Manifest:
        raise BadInput(
            "An audit shares out its games as it goes, so it cannot be extended. Leave out --games "
            "to finish it, or begin another with more --minutes."
        )

    def most_games(self, manifest: Manifest) -> list[float]:
        return [manifest.games / len(manifest.parts)] * len(manifest.parts)

    def seconds_allowed(self, manifest: Manifest) -> float:
        return 60 * manifest.question.of_kind(AuditOptions).minutes


class AuditStudy(Study[AuditOptions]):
    is_detailed = True
    rounds = _Auditing()

    def __init__(self, options: AuditOptions) -> None:
        given = {name: one for name, one in options.given.items() if name not in NOT_TAKEN}
        minutes = 0 if "games" in given else options.minutes or MINUTES
        super().__init__(options.of(given | {"minutes": minutes}))
        self.options = self.options.but(players=options.players or tuple(self.loaded.game.players))
        if len({*self.options.bots}) > 1:
            raise BadInput("An audit plays one bot in every seat. Give --bots one name.")
        if options.vary and options.no_fix:
            raise BadInput("--vary says what a fix may change, so it cannot go with --no-fix.")
        list(asked_levers(options.vary, self.loaded.game, self.dataset, self.options.players))

    def default_bots(self) -> tuple[str, ...]:
        return (TRAINED,) * (TRAINED in self.catalog.names())

    def variants(self) -> list[VariantRequest]:
        """Random holds the place of a bot that is yet to be trained."""
        return [VariantRequest(BASE, self.options.bots[:1] or [RANDOM.name], summary=True)]


STUDY = AuditStudy
