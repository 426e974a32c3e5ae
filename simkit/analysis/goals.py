"""How near each of some variants comes to the goals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from simkit.schema.findings import OF_THE_CAP, Finding, Verdict
from simkit.schema.manifest import Variant

from .evidence import Evidence
from .metrics import CAPPED
from .ranges import aims, judged
from .verdicts import overall


@dataclass(frozen=True)
class Candidate:
    variant: Variant
    findings: Sequence[Finding]
    """The furthest from its goal comes first."""
    excess: float
    verdict: Verdict
    is_all_capped: bool = False
    is_relearned: bool = False
    """Whether it met the goals once, and these findings are from after the bots relearned it."""

    @property
    def is_cut_short(self) -> bool:
        """Whether capped games keep it from meeting the goals."""
        doubts = (one.judgment.doubt for one in self.findings if one.judgment)
        return self.is_all_capped or any(doubt in OF_THE_CAP for doubt in doubts)


def against_goals(
    evidence: Evidence, variants: Sequence[Variant], goals: Sequence[str]
) -> Iterator[Candidate]:
    manifest = evidence.manifest
    aimed = [aims(goals, evidence.of(one.name), manifest) for one in variants]
    worst_first = [sorted(own.values(), key=lambda aim: -aim.excess(manifest)) for own, _ in aimed]
    findings = iter(judged([aim for own in worst_first for aim in own], evidence.alpha))
    for variant, aimed_at, (_, unmeasured) in zip(variants, worst_first, aimed, strict=True):
        own = [next(findings) for _ in aimed_at]
        excess = aimed_at[0].excess(manifest) if own else float("inf")
        is_all_capped = all(metric == CAPPED.name for metric, _ in evidence.of(variant.name))
        yield Candidate(variant, own, excess, overall(own, not unmeasured), is_all_capped)


def best_of(candidates: Sequence[Candidate]) -> Candidate | None:
    """The first that meets the goals; or else the first that may; or else the nearest."""
    sound = [one for one in candidates if not one.is_cut_short]
    for verdict in ("within", "unclear"):
        if fitting := [one for one in sound if one.verdict == verdict]:
            return fitting[0]
    return min(sound, key=lambda one: one.excess, default=None)
