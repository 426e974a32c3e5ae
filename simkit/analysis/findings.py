"""From the tallies of a run to its findings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from simkit.schema.findings import Finding
from simkit.schema.manifest import OTHER_SET, Manifest

from .differences import comparison
from .drift import gate
from .evidence import Answer, Evidence, by_variant
from .goals import balanced
from .influence import influence
from .ladder import Across, across_answers, across_levels
from .levels import measure, measure_slices
from .robustness import robustness
from .tally import Tally
from .tournament import tournament_findings
from .worth import worths

_ANSWERS: dict[str, Callable[[Evidence], Answer]] = {
    "compare": comparison,
    "sweep": influence,
    "balance": balanced,
    "cards": worths,
    "robust": robustness,
}


@dataclass(frozen=True)
class Analysis:
    findings: list[Finding]
    tallies: Sequence[Tally]
    """For each part of the run."""
    evidence: Evidence
    answer: Answer
    ladder: Sequence[Across] = ()
    sets: Sequence[Across] = ()
    """These two are the repeats with other bots, and on other stand-ins."""
    sliced: Sequence[Finding] = ()
    """What `--by` and `--where` asked for."""

    @property
    def all_findings(self) -> list[Finding]:
        """A slice that the run has anyway appears once."""
        if not self.sliced:
            return self.findings
        known = {_identity(one) for one in self.findings}
        return [*self.findings, *(one for one in self.sliced if _identity(one) not in known)]


def analyse(manifest: Manifest, tallies: Sequence[Tally]) -> Analysis:
    levels, sliced = measure(manifest, tallies), measure_slices(manifest, tallies)
    indexed = by_variant(levels), by_variant(sliced)
    evidence = Evidence(manifest, indexed[0], None, indexed[1])
    findings, slices = [one.finding for one in levels], [one.finding for one in sliced]
    if manifest.kind == "tournament":
        pooled = list(tournament_findings(manifest, tallies))
        answer = Answer(pooled, [one for one in pooled if one.judgment])
        return Analysis([*pooled, *findings], tallies, evidence, answer, sliced=slices)
    repeats = list(dict.fromkeys(one.repeat for one in manifest.variants if one.repeat))
    drawn = [repeat for repeat in repeats if repeat.startswith(OTHER_SET)]
    apart = [repeat for repeat in repeats if repeat not in drawn], drawn
    if manifest.kind not in _ANSWERS:
        ladder, sets = ([*across_levels(manifest, [*levels, *sliced], own)] for own in apart)
        gated = gate(evidence)
        return Analysis(
            [*findings, *gated.findings], tallies, evidence, gated, ladder, sets, slices
        )
    answers = {
        repeat: _ANSWERS[manifest.kind](Evidence(manifest, indexed[0], repeat, indexed[1]))
        for repeat in (None, *repeats)
    }
    added = [finding for answer in answers.values() for finding in answer.findings]
    anew = {_identity(one): one for one in added if one.against is None}
    if manifest.kind == "balance":
        findings, added = [anew.get(_identity(one), one) for one in findings], []
    ladder, sets = ([*across_answers(answers, own)] for own in apart)
    return Analysis([*findings, *added], tallies, evidence, answers[None], ladder, sets, slices)


def _identity(finding: Finding) -> object:
    return finding.variant, finding.against, finding.metric, frozenset(finding.by.items())
