"""Which findings hold when a study is repeated with other bots, or on other stand-ins."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from simkit.schema.findings import Finding, Key
from simkit.schema.manifest import repeat_name
from simkit.schema.parsers import SHARES

from .estimate import ALPHA
from .evidence import Answer
from .levels import Level
from .selection import Focus
from .slicing import WHERE

Agreement = Literal["holds", "depends", "unclear"]
Repeat = str | None
"""The bot or the set of a repeat. The study itself has none."""


@dataclass(frozen=True)
class Across:
    metric: str
    by: dict[str, int | str]
    agreement: Agreement
    findings: Mapping[Repeat, Finding]

    @property
    def first(self) -> Finding:
        return next(iter(self.findings.values()))

    def as_json(self) -> dict[str, Any]:
        estimates = {finding.variant: finding.estimate for finding in self.findings.values()}
        return {
            "metric": self.metric,
            "by": self.by,
            "agreement": self.agreement,
            "estimates": estimates,
        }


def across_levels(
    focus: Focus, levels: Sequence[Level], repeats: Sequence[str]
) -> Iterator[Across]:
    """For a plain run. A table of different bots is left out where the repeats have one bot."""
    manifest = focus.manifest
    groups: dict[Key, dict[Repeat, Level]] = defaultdict(dict)
    listed = [one for one in manifest.variants if one.repeat in (None, *repeats)]
    kinds = {one.name: list(dict.fromkeys(one.bots)) for one in listed}
    alike = {one.name: one for one in listed if len(kinds[one.name]) == len(kinds[listed[-1].name])}
    own_bots, sliced = kinds[next(iter(alike))], (WHERE, *manifest.question.by)
    for level in levels if repeats else ():
        found = level.finding
        if variant := alike.get(found.variant):
            by = dict(found.by)
            if by.get("bot") in variant.bots:
                by["bot"] = own_bots[kinds[variant.name].index(str(by["bot"]))]
            whole = {key: value for key, value in by.items() if key not in sliced}
            is_of_a_slice = found.metric == SHARES and whole.keys() == {"players"}
            if is_of_a_slice or focus.is_headline(found.metric, whole):
                groups[found.metric, tuple(by.items())].setdefault(variant.repeat, level)
    for (metric, slices), group in groups.items():
        own, alpha = list(group.values()), ALPHA / (manifest.looks * len(groups))
        findings = {repeat: level.finding for repeat, level in group.items()}
        agreement = of_verdicts([*findings.values()])
        agreement = agreement or _of_sizes(own, own[0].tolerance(manifest), alpha)
        is_whole = len(group) == len(alike) or agreement == "depends"
        yield Across(metric, dict(slices), agreement if is_whole else "unclear", findings)


def across_answers(answers: Mapping[Repeat, Answer], repeats: Sequence[str]) -> Iterator[Across]:
    """For a what-if, each finding of its answer beside the same from the repeats."""
    repeated = {
        (one.variant, one.key): one for repeat in repeats for one in answers[repeat].findings
    }
    for one in answers[None].key:
        findings: dict[Repeat, Finding] = {None: one}
        for repeat in repeats:
            key = (repeat_name(one.variant, repeat), one.key)
            findings |= {repeat: repeated[key]} if key in repeated else {}
        if len(findings) > 1:
            agreement = of_verdicts([*findings.values()]) if len(findings) > len(repeats) else None
            agreement = agreement or ("depends" if _are_apart([*findings.values()]) else "unclear")
            yield Across(one.metric, one.by, agreement, findings)


def _are_apart(findings: Sequence[Finding]) -> bool:
    """Whether two intervals have more than the tolerance between them, whatever the verdicts."""
    gap = max(one.low for one in findings) - min(one.high for one in findings)
    return all(one.judgment and gap > one.judgment.tolerance for one in findings)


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
