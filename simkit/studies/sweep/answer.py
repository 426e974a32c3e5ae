"""A sweep's answer: how far each varied value moves each main finding."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from simkit.analysis.contrast import Contrast
from simkit.analysis.evidence import Answer, Claim, Evidence, claims, size
from simkit.analysis.selection import AnalysisSpec
from simkit.analysis.surface import Axis, Matrix, axes_of, terms
from simkit.schema.findings import FROM, TO, VARIED, Finding, without_effect
from simkit.schema.manifest import POOLED, Variant

from .options import SweepOptions

_MOST_ANCHORS = 3


@dataclass(frozen=True)
class Influence(Answer):
    """Its key findings are each varied value's largest effect on each finding, largest first."""

    axes: Sequence[Axis] = ()
    is_separable: bool = True
    """Whether enough variants were played to tell the values' effects apart."""


def influence(evidence: Evidence) -> Influence:
    played = [one for one in evidence.variants if evidence.of(one.name)]
    axes = axes_of(evidence.manifest.question.of_kind(SweepOptions).vary, played)
    steps = [claim for variant in played for claim in claims(evidence, variant)]
    if len(played) < 2:
        return Influence(axes=axes)
    model = terms(axes, [one.point for one in played])
    is_separable = bool(np.linalg.matrix_rank(model) == model.shape[1])
    effects = evidence.judged(list(_effects(evidence, played, axes, model)) if is_separable else [])
    largest: dict[object, Finding] = {}
    for found in sorted(effects, key=size, reverse=True):
        largest.setdefault((found.metric, *without_effect(found).items(), found.by[VARIED]), found)
    return Influence(
        [*effects, *evidence.judged(steps)], list(largest.values()), axes, is_separable
    )


def _effects(
    evidence: Evidence, played: Sequence[Variant], axes: Sequence[Axis], model: Matrix
) -> Iterator[Claim]:
    moves = [
        (axis, start, stop, _weights(axes, place, start, stop, played, model))
        for place, axis in enumerate(axes)
        for start, stop in _moves(axis)
    ]
    for key, first in evidence.of(played[0].name).items():
        levels = [level for one in played if (level := evidence.of(one.name).get(key))]
        found = first.finding
        if len(levels) < len(played) or not evidence.focus.is_main(found.metric, found.by):
            continue
        tolerance = float(np.median([one.tolerance(evidence.manifest) for one in levels]))
        for axis, start, stop, weights in moves:
            used = [(weights[place], levels[place].estimate) for place in weights.nonzero()[0]]
            if contrast := Contrast.of(used):
                by = {**found.by, VARIED: axis.key, FROM: start, TO: stop}
                games = sum(levels[place].finding.games for place in weights.nonzero()[0])
                name = evidence.named(POOLED)
                yield Claim(found.metric, name, by, contrast, tolerance, games, first.played)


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


ANALYSIS = AnalysisSpec(influence, "many")
