"""The candidates race, and then the finalists and the present rules play fresh deals."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse

from simkit.data.changes import apply_changes
from simkit.data.dataset import DataSet
from simkit.data.rules import is_consistent
from simkit.schema.errors import BadInput
from simkit.schema.manifest import FRESH, Manifest, Variant, repeat_name
from simkit.schema.question import RETRAIN_GAMES, TRAININGS
from simkit.studies.rounds import Rounds, playing
from simkit.studies.study import Study, VariantRequest
from simkit.studies.tallying import Tallies, focus_of
from simkit.studies.usual_values import with_usual_values
from simkit.studies.varying import Point, design

from .answer import RELEARNED, Balanced, candidates, confirms, is_present
from .options import BalanceOptions
from .successive_halving import FINALISTS, Standings, schedule

_MOST_RELEARNED = 3


class _Search(Rounds):
    def first(self, manifest: Manifest) -> Manifest:
        waiting = playing(super().first(manifest), self.measured(manifest), 0)
        return playing(waiting, candidates(manifest), _schedule(manifest)[0][1])

    def next(self, tallies: Tallies) -> Manifest:
        manifest = tallies.manifest
        if not _is_searching(manifest):
            manifest = super().next(tallies)
            return manifest if manifest.more_rounds else _confirming(manifest, tallies)
        standings = Standings(focus_of(manifest), tallies.parts)
        field = [
            one.variant for one in manifest.parts if one == one.with_games(manifest.round_games)
        ]
        for count, games in _schedule(manifest):
            if games > manifest.round_games:
                promising = standings.most_promising(field, count)
                return playing(manifest, {one.name for one in promising}, games)
        for finalist in filterfalse(is_present, standings.finalists(field)):
            manifest = _with_finalist(manifest, finalist)
        manifest = super().first(manifest)
        return replace(manifest, more_rounds=manifest.more_rounds or confirms(manifest))

    def most_games(self, manifest: Manifest) -> list[float]:
        rounds, field = _schedule(manifest), candidates(manifest)
        before = [0, *(games for _, games in rounds)]
        searched = sum(
            size * (games - had) for (size, games), had in zip(rounds, before, strict=False)
        )
        measured = manifest.games * (1 + min(FINALISTS, len(field)))
        return [
            searched / len(field) if one.variant in field else measured for one in manifest.parts
        ]

    def measured(self, manifest: Manifest) -> set[str]:
        return super().measured(manifest) - candidates(manifest)

    def is_open(self, manifest: Manifest) -> bool:
        return super().is_open(manifest) or _is_searching(manifest) or confirms(manifest)


def _schedule(manifest: Manifest) -> list[tuple[int, int]]:
    games = manifest.question.of_kind(BalanceOptions).search_games
    return schedule(len(candidates(manifest)), games)


def _is_searching(manifest: Manifest) -> bool:
    return not manifest.parts[0].deals


def _confirming(manifest: Manifest, tallies: Tallies) -> Manifest:
    """The best finalist is relearned, and then the next if that fails."""
    if (
        not confirms(manifest)
        or sum(bool(one.relearns) for one in manifest.variants) >= _MOST_RELEARNED
    ):
        return manifest
    answer = tallies.analysis().answer
    assert isinstance(answer, Balanced)
    choice = answer.choice
    if not (choice and answer.untested) or choice is answer.present:
        return manifest
    if choice.is_relearned and choice.verdict != "beyond":
        return manifest
    winner = answer.untested[0].variant
    name, games = winner.name.removesuffix(FRESH) + RELEARNED, min(RETRAIN_GAMES, manifest.games)
    own = (one for one in manifest.parts if one.variant == winner.name)
    return replace(
        manifest,
        variants=(*manifest.variants, replace(winner, name=name, relearns=games)),
        parts=(*manifest.parts, *(replace(one, variant=name, trainings=TRAININGS) for one in own)),
        more_rounds=True,
    )


def _with_finalist(manifest: Manifest, finalist: Variant) -> Manifest:
    """It joins the present rules on the fresh deals, with each bot and set that plays those."""
    variants, parts = list(manifest.variants), list(manifest.parts)
    for present in (one for one in manifest.variants if not one.point):
        name = repeat_name(finalist.name + FRESH, present.repeat)
        values = {one.key: one for one in (*present.values, *finalist.values)}
        own = replace(finalist, name=name, bots=present.bots, repeat=present.repeat, deals="fresh")
        variants.append(
            replace(own, values=(*values.values(),), keys=finalist.keys or present.keys)
        )
        parts += [
            replace(one, variant=name) for one in manifest.parts if one.variant == present.name
        ]
    return replace(manifest, variants=tuple(variants), parts=tuple(parts))


class BalanceStudy(Study[BalanceOptions]):
    rounds = _Search()

    def variants(self) -> list[VariantRequest]:
        """Without values that cannot go together. One that goes with none is left to refuse."""

        def values(some: list[Point]) -> set[tuple[int, str]]:
            return {pair for point in some for pair in enumerate(point.values)}

        options = with_usual_values(self.options, self.loaded.game, self.dataset)
        points = design(options, self.dataset)
        possible = list(filter(self._is_possible, points))
        tried = possible if values(possible) == values(points) else points
        return [replace(self.base, deals="fresh"), *map(self.at_point, tried)]

    def _is_possible(self, point: Point) -> bool:
        try:
            dataset = apply_changes(self.dataset, point.changes)
            return is_consistent(self.loaded.game, dataset, self.options.players)
        except BadInput:
            return True

    def with_other_bots(self, own: Sequence[VariantRequest]) -> list[VariantRequest]:
        """The finalists join the present rules' repeats, once they are known."""
        return super().with_other_bots(own[:1])

    def playable_on(
        self, own: Sequence[VariantRequest], _data: DataSet
    ) -> Sequence[VariantRequest]:
        return own[:1]


STUDY = BalanceStudy
