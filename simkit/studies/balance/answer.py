"""Which finalists meet the goals, on deals that did not choose them."""

from collections.abc import Sequence
from dataclasses import dataclass

from simkit.analysis.evidence import Answer, Evidence
from simkit.analysis.ranges import aims
from simkit.analysis.selection import AnalysisSpec
from simkit.analysis.verdicts import overall
from simkit.schema.findings import Finding, Verdict
from simkit.schema.manifest import Manifest, Variant
from simkit.schema.question import Question

from .options import BalanceOptions


@dataclass(frozen=True)
class Finalist:
    variant: Variant
    findings: Sequence[Finding]
    """The furthest from its goal comes first."""
    excess: float
    verdict: Verdict


@dataclass(frozen=True)
class Balanced(Answer):
    present: Finalist | None = None
    finalists: Sequence[Finalist] = ()
    """In the order of preference that the search gave them."""

    @property
    def choice(self) -> Finalist | None:
        """The first that meets the goals; or else the first that may; or else the nearest."""
        for verdict in ("within", "unclear"):
            if fitting := [one for one in self.finalists if one.verdict == verdict]:
                return fitting[0]
        return min(self.finalists, key=lambda one: one.excess, default=None)


def balanced(evidence: Evidence) -> Balanced:
    manifest = evidence.manifest
    fresh = [one for one in evidence.variants if one.deals == "fresh" and evidence.of(one.name)]
    aimed = [aims(goals_of(manifest.question), evidence.of(one.name), manifest) for one in fresh]
    family, measured = sum(len(found) for found, _ in aimed), []
    for variant, (found, unmeasured) in zip(fresh, aimed, strict=True):
        worst_first = sorted(found.values(), key=lambda aim: -aim.excess(manifest))
        findings = [aim.judged(family, evidence.alpha) for aim in worst_first]
        excess = worst_first[0].excess(manifest) if found else float("inf")
        measured.append(Finalist(variant, findings, excess, overall(findings, not unmeasured)))
    findings = [finding for one in measured for finding in one.findings]
    present = next((one for one in measured if not one.variant.point), None)
    return Balanced(findings, findings, present, [one for one in measured if one.variant.point])


def goals_of(question: Question) -> tuple[str, ...]:
    return question.of_kind(BalanceOptions).goal


def candidates(manifest: Manifest) -> set[str]:
    return {one.name for one in manifest.variants if one.deals == "run"}


def _judged_anew(own: list[Finding], judged: list[Finding]) -> list[Finding]:
    anew = {(one.variant, one.key): one for one in judged}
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
