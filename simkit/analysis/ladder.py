"""Which of a run's main findings hold for every bot on the ladder, and which depend on the bot."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from simkit.schema.findings import Finding
from simkit.schema.manifest import Manifest
from simkit.schema.options import SHARES

from . import metrics
from .estimate import ALPHA, Estimate, Kind

Agreement = Literal["holds", "depends", "unclear"]

_MAIN = (metrics.TURNS, metrics.SCORE, metrics.MARGIN, metrics.HALFWAY_LEADER_WINS)


@dataclass(frozen=True)
class AcrossBots:
    metric: str
    by: dict[str, int | str]
    agreement: Agreement
    findings: Sequence[Finding]
    """One for each variant."""

    def as_json(self) -> dict[str, Any]:
        estimates = {finding.variant: finding.estimate for finding in self.findings}
        return {
            "metric": self.metric,
            "by": self.by,
            "agreement": self.agreement,
            "estimates": estimates,
        }


def across_bots(
    manifest: Manifest, measured: Sequence[tuple[Finding, Estimate]]
) -> Iterator[AcrossBots]:
    starts = [one.name for one in manifest.ledger.of("player", "trait") if not one.outcome]
    main: set[tuple[str, tuple[str, ...]]] = {(metric.name, ()) for metric in _MAIN}
    main |= {(metrics.WIN_SHARE.name, (key,)) for key in ("seat", *starts)}
    rungs = {variant.name for variant in manifest.variants if len(set(variant.bots)) == 1}
    groups = defaultdict(list)
    for finding, estimate in measured:
        if finding.variant in rungs and (finding.metric, tuple(finding.by)[1:]) in main:
            groups[finding.metric, tuple(finding.by.items())].append((finding, estimate))
    for (metric, by), group in groups.items():
        findings = [finding for finding, _ in group]
        agreement = _of_verdicts(findings) or _of_sizes(
            [estimate for _, estimate in group],
            _tolerance(manifest, metric, group[0][1]),
            len(groups),
        )
        yield AcrossBots(
            metric, dict(by), agreement if len(group) == len(rungs) else "unclear", findings
        )


def _of_verdicts(findings: Sequence[Finding]) -> Agreement | None:
    """Where the findings are judged: whether all reach one verdict, or two clearly differ."""
    verdicts = {
        (judged.verdict, judged.verdict == "beyond" and one.estimate > judged.reference)
        for one in findings
        if (judged := one.judgment)
    }
    decided = verdicts - {("unclear", False)}
    if len(decided) > 1:
        return "depends"
    return "holds" if decided and decided == verdicts else None


def _of_sizes(estimates: Sequence[Estimate], tolerance: float, family: int) -> Agreement:
    """With intervals that hold all at once, however the shared deals tie them together."""
    lows, highs = zip(
        *(one.interval(ALPHA / (family * len(estimates))) for one in estimates), strict=True
    )
    if max(lows) - min(highs) > tolerance:
        return "depends"
    return "holds" if max(highs) - min(lows) <= tolerance else "unclear"


def _tolerance(manifest: Manifest, metric: str, estimate: Estimate) -> float:
    if estimate.kind is Kind.SHARE:
        return manifest.tolerances.get(metric, manifest.tolerances[SHARES]) / 100
    spread_between_games = math.sqrt(estimate.variance * estimate.sums.deals)
    return manifest.tolerances.get(metric, spread_between_games / 10)
