"""Which finalists meet the goals, on deals that did not choose them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from simkit.analysis.evidence import Answer, Evidence
from simkit.analysis.metrics import CAPPED
from simkit.analysis.ranges import aims, judged
from simkit.analysis.selection import AnalysisSpec
from simkit.analysis.verdicts import overall
from simkit.schema.findings import OF_THE_CAP, Finding, Verdict
from simkit.schema.manifest import FRESH, Manifest, Variant
from simkit.schema.question import Question

from .options import BalanceOptions


@dataclass(frozen=True)
class Finalist:
    variant: Variant
    findings: Sequence[Finding]
    """The furthest from its goal comes first."""
    excess: float
    verdict: Verdict
    is_all_capped: bool = False

    @property
    def is_cut_short(self) -> bool:
        """Whether capped games keep it from meeting the goals."""
        doubts = (one.judgment.doubt for one in self.findings if one.judgment)
        return self.is_all_capped or any(doubt in OF_THE_CAP for doubt in doubts)


@dataclass(frozen=True)
class Balanced(Answer):
    present: Finalist | None = None
    finalists: Sequence[Finalist] = ()
    """In the search's order of preference. The present rules come first, if it tried them."""

    @property
    def choice(self) -> Finalist | None:
        """The first that meets the goals; or else the first that may; or else the nearest."""
        sound = [one for one in self.finalists if not one.is_cut_short]
        for verdict in ("within", "unclear"):
            if fitting := [one for one in sound if one.verdict == verdict]:
                return fitting[0]
        return min(sound, key=lambda one: one.excess, default=None)


def balanced(evidence: Evidence) -> Balanced:
    manifest = evidence.manifest
    fresh = [one for one in evidence.variants if one.deals == "fresh" and evidence.of(one.name)]
    fresh = [one for one in fresh if not is_present(one)]
    aimed = [aims(goals_of(manifest.question), evidence.of(one.name), manifest) for one in fresh]
    worst_first = [sorted(own.values(), key=lambda aim: -aim.excess(manifest)) for own, _ in aimed]
    findings, measured = judged([aim for own in worst_first for aim in own], evidence.alpha), []
    for variant, aimed_at, (_, unmeasured) in zip(fresh, worst_first, aimed, strict=True):
        own = [one for one in findings if one.variant == variant.name]
        excess = aimed_at[0].excess(manifest) if own else float("inf")
        is_all_capped = all(metric == CAPPED.name for metric, _ in evidence.of(variant.name))
        measured.append(Finalist(variant, own, excess, overall(own, not unmeasured), is_all_capped))
    present = next((one for one in measured if not one.variant.point), None)
    finalists = [one for one in measured if one.variant.point]
    if present and (twin := next(filter(is_present, manifest.variants), None)):
        named = replace(twin, name=twin.name.removesuffix(FRESH))
        present = replace(present, variant=named)
        finalists.insert(0, present)
    return Balanced(findings, findings, present, finalists)


def is_present(variant: Variant) -> bool:
    """Whether it is the candidate that changes nothing."""
    return bool(variant.point) and not variant.distance


def goals_of(question: Question) -> tuple[str, ...]:
    return question.of_kind(BalanceOptions).goal


def candidates(manifest: Manifest) -> set[str]:
    return {one.name for one in manifest.variants if one.deals == "run"}


def _judged_anew(own: list[Finding], answered: list[Finding]) -> list[Finding]:
    anew = {(one.variant, one.key): one for one in answered}
    return [anew.get((one.variant, one.key), one) for one in own]


def _of_fresh_deals(found: list[Finding], manifest: Manifest) -> list[Finding]:
    searched = candidates(manifest)
    return [one for one in found if one.variant not in searched]


ANALYSIS = AnalysisSpec(
    balanced,
    "many",
    ranges=lambda question: {"--goal": goals_of(question)},
    listed=_judged_anew,
    awaited=_of_fresh_deals,
)
