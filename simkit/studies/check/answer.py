"""A run against its baseline, and what a baseline keeps."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scipy.special import ndtri

from simkit.analysis import metrics
from simkit.analysis.estimate import ALPHA, Estimate
from simkit.analysis.evidence import Evidence, size
from simkit.analysis.levels import Level
from simkit.analysis.selection import Focus
from simkit.analysis.verdicts import judge, overall, two_figures
from simkit.schema.baseline import AGAINST_BASELINE, Expected
from simkit.schema.findings import Finding, Verdict
from simkit.schema.manifest import BASE
from simkit.schema.selectors import Selector, selector_of
from simkit.studies.run import answer as run
from simkit.studies.run.answer import Limited, limited

CHECK_LOOKS = 6
BUDGET_A_BASELINE_GAME = 2
"""How many games a check may play for each of its baseline's, unless it is given a budget."""

_RISK_OF_UNCLEAR = 0.03
_GATED = {one.name for one in (metrics.TURNS, metrics.SCORE, metrics.MARGIN, metrics.CAPPED)}


@dataclass(frozen=True)
class Gate(Limited):
    """Its findings are the differences from the baseline, largest first."""

    appeared: Sequence[str] = ()
    vanished: Sequence[str] = ()

    def verdict(self, is_final: bool) -> Verdict:
        """A rare finding may be missing from the first games, so only the last look misses it."""
        missing = bool(self.vanished or self.unmeasured)
        if self.appeared or (missing and is_final):
            return "beyond"
        return overall([*self.findings, *self.limits], not missing)


@dataclass(frozen=True)
class Drift:
    """A level less its baseline, whose deals are other ones."""

    now: Estimate
    expected: Expected

    @property
    def value(self) -> float:
        return self.now.value - self.expected.estimate

    def interval(self, alpha: float) -> tuple[float, float]:
        low, high = self.now.interval(alpha)
        then = float(ndtri(1 - alpha / 2)) * self.expected.error
        below, above = self.now.value - low, high - self.now.value
        return self.value - math.hypot(below, then), self.value + math.hypot(above, then)


def gated_levels(evidence: Evidence) -> dict[str, Level]:
    """Those that a baseline keeps, by selector."""
    return {
        selector_of(one.finding.metric, one.finding.by): one
        for one in evidence.of(BASE).values()
        if _is_gated(evidence.focus, one.finding)
    }


def _is_gated(focus: Focus, finding: Finding) -> bool:
    question, metric, by = focus.manifest.question, finding.metric, finding.by
    is_whole = by.keys() <= {"players"}
    if is_whole and metric in question.metrics:
        return True
    if question.watch:
        return any(Selector.parse(text).selects(metric, by) for text in question.watch)
    return (is_whole and metric in _GATED) or focus.is_fairness(metric, by)


def gate(evidence: Evidence) -> Gate:
    manifest, own = evidence.manifest, limited(evidence)
    if manifest.baseline is None or not evidence.of(BASE):
        return Gate(limits=own.limits, unmeasured=own.unmeasured)
    expected, levels, moved = manifest.baseline.metrics, gated_levels(evidence), []
    for name in (name for name in expected if name in levels):
        level, drift = levels[name], Drift(levels[name].estimate, expected[name])
        judgment = judge(
            drift, 0, expected[name].tolerance, len(expected), level.played, evidence.alpha
        )
        found = (drift.value, *drift.interval(evidence.alpha), level.finding.games, judgment)
        moved.append(
            Finding(level.finding.metric, BASE, level.finding.by, *found, AGAINST_BASELINE)
        )
    moved.sort(key=size, reverse=True)
    appeared = [name for name in levels if name not in expected]
    vanished = [name for name in expected if name not in levels]
    return Gate(moved, moved, own.limits, own.unmeasured, appeared, vanished)


def expectations(evidence: Evidence) -> dict[str, Expected]:
    """The error is taken from the interval's longer side, which allows for rare events."""
    found = {}
    for name, level in gated_levels(evidence).items():
        value, (low, high) = level.estimate.value, level.estimate.interval(ALPHA)
        error = max(high - value, value - low) / float(ndtri(1 - ALPHA / 2))
        tolerance = level.tolerance(evidence.manifest)
        found[name] = Expected(
            float(f"{value:.7g}"), float(f"{error:.3g}"), float(f"{tolerance:.3g}")
        )
    return found


def games_for_a_baseline(expected: Mapping[str, Expected], games: int) -> tuple[str, int]:
    """The least precise metric, and the games with which an unchanged game nearly always passes.

    At a check's last look, luck and the widened interval must both fit inside the tolerance.
    """
    widened = ndtri(1 - ALPHA / (2 * CHECK_LOOKS * len(expected)))
    luck = ndtri(1 - _RISK_OF_UNCLEAR / (2 * len(expected)))
    errors = float(widened + luck) * math.sqrt(1 + 1 / BUDGET_A_BASELINE_GAME)
    name = max(expected, key=lambda name: expected[name].error / expected[name].tolerance)
    needed = games * (errors * expected[name].error / expected[name].tolerance) ** 2
    # A little more, so that the estimate of the error does not fall short a second time.
    return name, games if needed <= games else two_figures(1.05 * needed)


ANALYSIS = replace(run.ANALYSIS, answer=gate)
