"""Which of a run's main findings hold for every bot on the ladder, and which depend on the bot."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from simkit.schema.findings import Finding
from simkit.schema.manifest import Manifest, on_rung

from .estimate import ALPHA
from .evidence import Answer
from .levels import Level
from .selection import Focus

Agreement = Literal["holds", "depends", "unclear"]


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


def across_bots(manifest: Manifest, levels: Sequence[Level]) -> Iterator[AcrossBots]:
    """For a plain run, whose variants are the bots."""
    focus, groups = Focus(manifest), defaultdict(list)
    rungs = {variant.name for variant in manifest.variants if len(set(variant.bots)) == 1}
    for level in levels:
        found = level.finding
        if found.variant in rungs and focus.is_headline(found.metric, found.by):
            groups[level.key].append(level)
    for (metric, by), group in groups.items():
        findings = [level.finding for level in group]
        alpha = ALPHA / (manifest.looks * len(groups))
        agreement = of_verdicts(findings) or _of_sizes(group, group[0].tolerance(manifest), alpha)
        yield AcrossBots(
            metric, dict(by), agreement if len(group) == len(rungs) else "unclear", findings
        )


def across_rungs(answers: Mapping[str | None, Answer]) -> Iterator[AcrossBots]:
    """For a what-if, each finding of its answer beside the same from the other bots."""
    repeated = {
        (one.variant, one.metric, tuple(one.by.items())): one
        for rung, answer in answers.items()
        for one in (answer.findings if rung else ())
    }
    rungs = [rung for rung in answers if rung]
    for one in answers[None].key if rungs else ():
        keys = [(on_rung(one.variant, rung), one.metric, tuple(one.by.items())) for rung in rungs]
        findings = [one, *(repeated[key] for key in keys if key in repeated)]
        if len(findings) > 1:
            agreement = of_verdicts(findings) if len(findings) > len(rungs) else None
            yield AcrossBots(one.metric, one.by, agreement or "unclear", findings)


def of_verdicts(findings: Sequence[Finding]) -> Agreement | None:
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


def _of_sizes(levels: Sequence[Level], tolerance: float, alpha: float) -> Agreement:
    """With intervals that hold all at once, however the shared deals tie them together."""
    lows, highs = zip(*(one.estimate.interval(alpha / len(levels)) for one in levels), strict=True)
    if max(lows) - min(highs) > tolerance:
        return "depends"
    return "holds" if max(highs) - min(lows) <= tolerance else "unclear"
