"""A run against its absolute limits."""

from collections.abc import Sequence
from dataclasses import dataclass

from simkit.analysis.evidence import Answer, Evidence
from simkit.analysis.ranges import aims, judged
from simkit.analysis.selection import AnalysisSpec
from simkit.schema.findings import Finding
from simkit.schema.manifest import BASE
from simkit.schema.question import Question

from .options import RunOptions


@dataclass(frozen=True)
class Limited(Answer):
    limits: Sequence[Finding] = ()
    """Each judged against its limit."""
    unmeasured: Sequence[str] = ()
    """Limits that no finding speaks of."""


def limited(evidence: Evidence) -> Limited:
    manifest = evidence.manifest
    aimed, unmeasured = aims(limits_of(manifest.question), evidence.of(BASE), manifest)
    return Limited(limits=judged([*aimed.values()], evidence.alpha), unmeasured=unmeasured)


def limits_of(question: Question) -> tuple[str, ...]:
    return question.of_kind(RunOptions).limits


ANALYSIS = AnalysisSpec(limited, "one", ranges=lambda question: {"--limits": limits_of(question)})
