"""A sweep's answer: how far each varied value moves each main finding."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from simkit.analysis.contrast import Contrast
from simkit.analysis.evidence import Answer, Claim, Evidence, claims, size
from simkit.analysis.goals import Candidate, against_goals, best_of
from simkit.analysis.levels import Level
from simkit.analysis.metrics import CAPPED, MOSTLY_CAPPED
from simkit.analysis.replies import Truth
from simkit.analysis.selection import AnalysisSpec
from simkit.analysis.surface import Axis, Matrix, axes_of, terms
from simkit.schema.findings import FROM, TO, VARIED, Finding, Key, without_effect
from simkit.schema.manifest import POOLED, Variant
from simkit.schema.question import Question

from .best import Curve, curves
from .options import SweepOptions

_MOST_ANCHORS = 3


@dataclass(frozen=True)
class Influence(Answer):
    """Its key findings are each varied value's largest effect on each finding, largest first."""

    axes: Sequence[Axis] = ()
    is_separable: bool = True
    """Whether enough variants were played to tell the values' effects apart."""
    curves: Sequence[Curve] = ()
    best: Candidate | None = None
    """The smallest change that meets the goals, if it has any; or else the nearest to them."""


def influence(evidence: Evidence) -> Influence:
    played = [one for one in evidence.variants if evidence.of(one.name)]
    vary = evidence.manifest.question.of_kind(SweepOptions).vary
    axes = axes_of(vary, played)
    if len(played) < 2:
        return Influence(axes=axes)
    steps = [claim for variant in played for claim in claims(evidence, variant)]
    effects = evidence.judged(list(_effects(evidence, played, vary)))
    largest: dict[object, Finding] = {}
    for found in sorted(effects, key=size, reverse=True):
        largest.setdefault((found.metric, *without_effect(found).items(), found.by[VARIED]), found)
    is_separable = _model(axes, played) is not None
    findings, of_bots = [*effects, *evidence.judged(steps)], [*curves(evidence, axes, played)]
    best = _best(evidence, played)
    return Influence(findings, list(largest.values()), axes, is_separable, of_bots, best)


def goals_of(question: Question) -> tuple[str, ...]:
    return question.of_kind(SweepOptions).goal


def _best(evidence: Evidence, played: Sequence[Variant]) -> Candidate | None:
    def preference(one: Candidate) -> tuple[float, float]:
        return one.variant.distance * (one.verdict == "within"), one.excess

    goals = goals_of(evidence.manifest.question)
    return (
        best_of(sorted(against_goals(evidence, played, goals), key=preference)) if goals else None
    )


def _model(axes: Sequence[Axis], variants: Sequence[Variant]) -> Matrix | None:
    """Nothing, where these variants cannot tell the values' effects apart."""
    model = terms(axes, [one.point for one in variants])
    return model if np.linalg.matrix_rank(model) == model.shape[1] else None


def _effects(evidence: Evidence, played: Sequence[Variant], vary: Sequence[str]) -> Iterator[Claim]:
    """A variant whose games mostly did not finish counts only in the share of capped games."""

    @cache
    def moves(places: tuple[int, ...]) -> list[tuple[Axis, str, str, Matrix]]:
        own = [played[place] for place in places]
        axes = axes_of(vary, own)
        if (model := _model(axes, own)) is None:
            return []
        return [
            (axis, start, stop, _weights(axes, place, start, stop, own, model))
            for place, axis in enumerate(axes)
            for start, stop in _moves(axis)
        ]

    each, name = [evidence.of(one.name) for one in played], evidence.named(POOLED)
    for key in dict.fromkeys(key for own in each for key in own):
        if not evidence.focus.is_main(key[0], dict(key[1])):
            continue
        places = tuple(place for place, own in enumerate(each) if _counts_in(key, own))
        levels = [level for place in places if (level := each[place].get(key))]
        if len(levels) < max(len(places), 2):
            continue
        found = levels[0].finding
        tolerance = float(np.median([one.tolerance(evidence.manifest) for one in levels]))
        for axis, start, stop, weights in moves(places):
            used = [(weights[place], levels[place].estimate) for place in weights.nonzero()[0]]
            if contrast := Contrast.of(used):
                by = {**found.by, VARIED: axis.key, FROM: start, TO: stop}
                games = sum(levels[place].finding.games for place in weights.nonzero()[0])
                yield Claim(found.metric, name, by, contrast, tolerance, games, levels[0].played)


def _counts_in(key: Key, levels: Mapping[Key, Level]) -> bool:
    capped = levels.get((CAPPED.name, key[1][:1]))
    return key[0] == CAPPED.name or not capped or capped.estimate.value <= MOSTLY_CAPPED


def _moves(axis: Axis) -> list[tuple[str, str]]:
    """Between the ends and the middle of a range, so that a hump is seen too."""
    values = axis.values
    if axis.numbers is None and len(values) > _MOST_ANCHORS:
        return [(values[0], value) for value in values[1:]]
    return list(combinations(dict.fromkeys([values[0], values[len(values) // 2], values[-1]]), 2))


def _weights(
    axes: Sequence[Axis],
    place: int,
    start: str,
    stop: str,
    played: Sequence[Variant],
    model: Matrix,
) -> Matrix:
    """What each variant counts in the effect. A full grid needs no model: it averages the rest."""
    if len(played) == np.prod([float(len(axis.values)) for axis in axes]):
        signs = np.array(
            [(one.point[place] == stop) - (one.point[place] == start) for one in played]
        )
        return np.asarray(signs / (signs > 0).sum(), np.float64)
    ends = [[*played[0].point[:place], end, *played[0].point[place + 1 :]] for end in (start, stop)]
    before, after = terms(axes, ends)
    return np.asarray((after - before) @ np.linalg.pinv(model), np.float64)


def _ranges(question: Question) -> dict[str, Sequence[str]]:
    return {"--goal": goals} if (goals := goals_of(question)) else {}


def _is_met(answer: Answer, _players: int) -> Truth:
    assert isinstance(answer, Influence)
    return {"within": True, "beyond": False}.get(answer.best.verdict) if answer.best else None


ANALYSIS = AnalysisSpec(influence, "many", ranges=_ranges, tests={"met": _is_met}, finds_moves=True)
