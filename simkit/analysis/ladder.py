"""Which findings hold when a study is repeated with other bots, or on other stand-ins."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Literal

from simkit.schema.findings import OF_THE_CAP, Finding, Key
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

_WEAK = ("random", "greedy")
_VAGUE = 3
"""In tolerances, the margin of error past which close estimates are mere luck."""


@dataclass(frozen=True)
class Across:
    metric: str
    by: dict[str, int | str]
    agreement: Agreement
    findings: Mapping[Repeat, Finding]
    tolerance: float
    """How close they must be to count as alike. It is 0 where their sizes cannot be trusted."""
    is_of_skill: bool = False
    """It depends on the bot only because a weak one differs from the strong ones."""

    @property
    def looks_alike(self) -> bool:
        """Whether the estimates are close, although too few games show that they agree."""
        each = [*self.findings.values()]
        widest = max(one.high - one.low for one in each) / 2
        is_close = len(each) > 1 and max(_spread(each), widest / _VAGUE) <= self.tolerance
        return self.agreement == "unclear" and is_close and not _are_doubted(each)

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


def is_weak(bot: str) -> bool:
    return bot.partition(":")[0].strip() in _WEAK


def by_skill(
    across: Callable[[Sequence[str]], Iterable[Across]], own: Iterable[str], others: Sequence[str]
) -> list[Across]:
    """What `across` finds with those other bots, marked where only the weak ones differ."""
    found, strong = [*across(others)], [one for one in others if not is_weak(one)]
    if len(strong) == len(others) or any(map(is_weak, own)):
        return found
    differing = [one.first for one in across(strong) if one.agreement == "depends"]
    return [
        replace(one, is_of_skill=one.agreement == "depends" and one.first not in differing)
        for one in found
    ]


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
        is_capped = any(one.estimate.doubt in OF_THE_CAP for one in own)
        tolerance = 0 if is_capped else own[0].tolerance(manifest)
        agreement = of_verdicts([*findings.values()]) or _of_sizes(own, tolerance, alpha)
        is_whole = len(group) == len(alike) or agreement == "depends"
        yield Across(
            metric, dict(slices), agreement if is_whole else "unclear", findings, tolerance
        )


def across_answers(
    answers: Mapping[Repeat, Answer], repeats: Sequence[str], has_goals: bool = False
) -> Iterator[Across]:
    """For a what-if, each finding of its answer beside the same from the repeats.

    A goal's range does not say what is close, so there only the verdicts can agree.
    """
    repeated = {
        (one.variant, one.key): one for repeat in repeats for one in answers[repeat].findings
    }
    for one in answers[None].key:
        findings: dict[Repeat, Finding] = {None: one}
        for repeat in repeats:
            key = (repeat_name(one.variant, repeat), one.key)
            findings |= {repeat: repeated[key]} if key in repeated else {}
        if len(findings) > 1:
            each = [*findings.values()]
            tolerance = min((own.judgment.tolerance for own in each if own.judgment), default=0)
            close = 0 if has_goals else tolerance
            agreement = of_verdicts(each) or _of_intervals(each, tolerance, close)
            is_whole = len(findings) > len(repeats) or agreement == "depends"
            yield Across(one.metric, one.by, agreement if is_whole else "unclear", findings, close)


def of_verdicts(findings: Sequence[Finding]) -> Agreement | None:
    """Where the findings are judged: whether all reach one verdict, or two clearly differ.

    Each repeat may have a reference of its own, as with the typical card. Then the same verdict
    can stand beside very different numbers, and the numbers decide.
    """
    judged = [(one, one.judgment) for one in findings if one.judgment]
    verdicts = {
        (own.verdict, own.verdict == "beyond" and one.estimate > own.reference)
        for one, own in judged
    }
    decided = verdicts - {("unclear", False)}
    if len(decided) > 1:
        return "depends"
    if len({own.reference for _, own in judged}) > 1:
        tolerance = judged[0][1].tolerance
        if _gap(findings) > tolerance:
            return "depends"
        if _spread(findings) > tolerance and len({one.estimate > 0 for one in findings}) > 1:
            return "unclear"
    return "holds" if decided and decided == verdicts else None


def _of_sizes(levels: Sequence[Level], tolerance: float, alpha: float) -> Agreement:
    """They differ only by intervals that hold all at once, however shared deals tie them."""
    lows, highs = zip(*(one.estimate.interval(alpha / len(levels)) for one in levels), strict=True)
    if not tolerance:
        return "unclear"
    if max(lows) - min(highs) > tolerance:
        return "depends"
    return "holds" if _agree([one.finding for one in levels], tolerance) else "unclear"


def _of_intervals(findings: Sequence[Finding], tolerance: float, close: float) -> Agreement:
    if not tolerance or _are_doubted(findings):
        return "unclear"
    if _gap(findings) > tolerance:
        return "depends"
    return "holds" if _agree(findings, close) else "unclear"


def _agree(findings: Sequence[Finding], tolerance: float) -> bool:
    """Every two are surely within the tolerance, or they seem to be and all surely lean one way.

    A claim about all of them needs no widening.
    """
    furthest = max(
        a.estimate - b.estimate + math.hypot(a.high - a.estimate, b.estimate - b.low)
        for a, b in product(findings, repeat=2)
    )
    leans = {
        (one.low > one.judgment.reference) - (one.high < one.judgment.reference)
        if one.judgment
        else 0
        for one in findings
    }
    return furthest <= tolerance or (leans in ({1}, {-1}) and _spread(findings) <= tolerance)


def _gap(findings: Sequence[Finding]) -> float:
    return max(one.low for one in findings) - min(one.high for one in findings)


def _spread(findings: Sequence[Finding]) -> float:
    return max(one.estimate for one in findings) - min(one.estimate for one in findings)


def _are_doubted(findings: Sequence[Finding]) -> bool:
    return any(one.judgment and one.judgment.doubt in OF_THE_CAP for one in findings)
