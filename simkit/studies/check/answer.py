"""A run against its baseline."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scipy.special import ndtri

from simkit.analysis import metrics
from simkit.analysis.estimate import Estimate
from simkit.analysis.evidence import Evidence, size
from simkit.analysis.levels import Level
from simkit.analysis.selection import Focus
from simkit.analysis.verdicts import Band, Case, judge_all, overall
from simkit.schema.baseline import AGAINST_BASELINE, Expected
from simkit.schema.findings import Doubt, Finding, Verdict
from simkit.schema.manifest import BASE
from simkit.schema.selectors import Selector, selector_of
from simkit.studies.run import answer as run
from simkit.studies.run.answer import Limited, limited

CHECK_LOOKS = 6
BUDGET_A_BASELINE_GAME = 2
"""How many games a check may play for each of its baseline's, unless it is given a budget."""

_GATED = {
    one.name
    for one in (metrics.TURNS, metrics.SCORE, metrics.MARGIN, metrics.CAPPED, metrics.NOBODY_WINS)
}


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

    @property
    def lasting(self) -> float:
        then, now = self.expected.error**2, self.now.variance
        return then / (then + now) if then and now else 0

    @property
    def doubt(self) -> Doubt | None:
        """A check asks only whether the same table has moved, and capped games are a metric."""
        return self.now.doubt if self.now.doubt == "mostly capped" else None

    def interval(self, alpha: float) -> tuple[float, float]:
        low, high = self.now.interval(alpha)
        then = float(ndtri(1 - alpha / 2)) * self.expected.error
        below, above = self.now.value - low, high - self.now.value
        least, most = (end - self.expected.estimate for end in self.now.bounds)
        low, high = self.value - math.hypot(below, then), self.value + math.hypot(above, then)
        return max(low, least), min(high, most)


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
    return (is_whole and metric in _GATED) or focus.is_of_wins(metric, by)


def gate(evidence: Evidence) -> Gate:
    manifest, own = evidence.manifest, limited(evidence)
    if manifest.baseline is None or not evidence.of(BASE):
        return Gate(limits=own.limits, unmeasured=own.unmeasured)
    expected, levels, moved = manifest.baseline.metrics, gated_levels(evidence), []
    cases = {
        name: Case(Drift(level.estimate, one), Band.around(0, one.tolerance), level.played)
        for name, one in expected.items()
        if (level := levels.get(name))
    }
    judgments = judge_all([*cases.values()], evidence.alpha)
    for (name, case), judgment in zip(cases.items(), judgments, strict=True):
        if judgment.doubt == "trainings":
            judgment = replace(judgment, doubt="baseline")
        now, drift = levels[name].finding, case.estimate
        found = (drift.value, *drift.interval(evidence.alpha), now.games, judgment)
        moved.append(Finding(now.metric, BASE, now.by, *found, AGAINST_BASELINE))
    moved.sort(key=size, reverse=True)
    appeared = [name for name in levels if name not in expected]
    vanished = [name for name in expected if name not in levels]
    return Gate(moved, moved, own.limits, own.unmeasured, appeared, vanished)


ANALYSIS = replace(run.ANALYSIS, answer=gate)
