"""Every finding of the changed variant, less the base's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from simkit.analysis.evidence import Answer, Claim, Evidence, claims, size
from simkit.analysis.levels import Level
from simkit.analysis.selection import AnalysisSpec
from simkit.schema.findings import Finding, Key
from simkit.schema.manifest import BASE, CHANGED

from .replaced import Swap, swap_claims, swaps


@dataclass(frozen=True)
class Comparison(Answer):
    """Its findings come largest first."""

    only_base: Sequence[Finding] = ()
    only_changed: Sequence[Finding] = ()
    """Main findings that the other variant lacks."""
    swaps: Sequence[Swap] = ()


def comparison(evidence: Evidence) -> Comparison:
    """Main findings are a family of their own, so that a thousand details do not blur them."""
    focus, changed = evidence.focus, evidence.manifest.variant(evidence.named(CHANGED))
    main: list[Claim] = []
    detail = list(claims(evidence, changed, evidence.sliced))
    swapped = list(swaps(evidence, changed))
    for claim in chain(claims(evidence, changed), *(swap_claims(evidence, one) for one in swapped)):
        (main if focus.is_main(claim.metric, claim.by) else detail).append(claim)
    findings = evidence.judged(main, detail)
    # A study file's test was named before any game, so it need not allow for the others.
    tested = [place for place, one in enumerate(main) if focus.is_tested(one.metric, one.by)]
    for place, found in zip(tested, evidence.judged([main[one] for one in tested]), strict=True):
        findings[place] = found
    before, after = evidence.of(evidence.named(BASE)), evidence.of(changed.name)
    told = {bot for one in swapped for bot in (one.old, one.new)}

    def only(own: Mapping[Key, Level], other: Mapping[Key, Level]) -> list[Finding]:
        lone = (level.finding for key, level in own.items() if other and key not in other)
        found = (one for one in lone if one.by.get("bot") not in told)
        return [one for one in found if focus.is_main(one.metric, one.by)]

    return Comparison(
        sorted(findings, key=size, reverse=True),
        sorted(findings[: len(main)], key=size, reverse=True),
        only(before, after),
        only(after, before),
        swapped,
    )


ANALYSIS = AnalysisSpec(
    comparison,
    "two",
    finds_moves=True,
    awaited=lambda found, _manifest: [one for one in found if one.against],
)
