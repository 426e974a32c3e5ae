"""Every finding of the changed variant, less the base's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from simkit.analysis.evidence import Answer, Claim, Evidence, claims, size
from simkit.analysis.levels import Level
from simkit.analysis.selection import AnalysisSpec
from simkit.schema.findings import Finding, Key
from simkit.schema.manifest import BASE, CHANGED


@dataclass(frozen=True)
class Comparison(Answer):
    """Its findings come largest first."""

    only_base: Sequence[Finding] = ()
    only_changed: Sequence[Finding] = ()
    """Main findings that the other variant lacks."""


def comparison(evidence: Evidence) -> Comparison:
    """Main findings are a family of their own, so that a thousand details do not blur them."""
    focus, changed = evidence.focus, evidence.manifest.variant(evidence.named(CHANGED))
    main: list[Claim] = []
    detail = list(claims(evidence, changed, evidence.sliced))
    for claim in claims(evidence, changed):
        (main if focus.is_main(claim.metric, claim.by) else detail).append(claim)
    findings = evidence.judged(main, detail)
    before, after = evidence.of(evidence.named(BASE)), evidence.of(changed.name)

    def only(own: Mapping[Key, Level], other: Mapping[Key, Level]) -> list[Finding]:
        lone = (level.finding for key, level in own.items() if other and key not in other)
        return [one for one in lone if focus.is_main(one.metric, one.by)]

    return Comparison(
        sorted(findings, key=size, reverse=True),
        sorted(findings[: len(main)], key=size, reverse=True),
        only(before, after),
        only(after, before),
    )


ANALYSIS = AnalysisSpec(
    comparison, "two", awaited=lambda found, _manifest: [one for one in found if one.against]
)
