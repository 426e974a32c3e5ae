"""Which finalists meet the goals, on deals that did not choose them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from simkit.analysis.evidence import Answer, Evidence
from simkit.analysis.goals import Candidate, against_goals, best_of
from simkit.analysis.replies import Truth
from simkit.analysis.selection import AnalysisSpec
from simkit.schema.findings import Finding
from simkit.schema.manifest import FRESH, Manifest, Variant
from simkit.schema.question import Question

from .options import BalanceOptions

RELEARNED = " after relearning"


@dataclass(frozen=True)
class Balanced(Answer):
    present: Candidate | None = None
    finalists: Sequence[Candidate] = ()
    """In the search's order of preference. The present rules come first, if it tried them."""

    @property
    def choice(self) -> Candidate | None:
        """Once any has been relearned, only those count."""
        return best_of([one for one in self.finalists if one.is_relearned] or self.finalists)

    @property
    def untested(self) -> list[Candidate]:
        """Those that meet the goals with bots that have not relearned them."""
        meeting = (
            one for one in self.finalists if one.verdict == "within" and not one.is_cut_short
        )
        return [one for one in meeting if not one.is_relearned and one is not self.present]


def balanced(evidence: Evidence) -> Balanced:
    manifest = evidence.manifest
    fresh = [one for one in evidence.variants if one.deals == "fresh" and evidence.of(one.name)]
    fresh = [one for one in fresh if not is_present(one)]
    measured = [*against_goals(evidence, fresh, goals_of(manifest.question))]
    findings = [finding for one in measured for finding in one.findings]
    present = next((one for one in measured if not one.variant.point), None)
    again = {one.variant.point: one for one in measured if one.variant.relearns}
    finalists = [
        replace(again[point], variant=one.variant, is_relearned=True) if point in again else one
        for one in measured
        if (point := one.variant.point) and not one.variant.relearns
    ]
    if present and (twin := next(filter(is_present, manifest.variants), None)):
        named = replace(twin, name=twin.name.removesuffix(FRESH))
        present = replace(present, variant=named)
        finalists.insert(0, present)
    return Balanced(findings, findings, present, finalists)


def _is_met(answer: Answer, _players: int) -> Truth:
    assert isinstance(answer, Balanced)
    return {"within": True, "beyond": False}.get(answer.choice.verdict) if answer.choice else None


def is_present(variant: Variant) -> bool:
    """Whether it is the candidate that changes nothing."""
    return bool(variant.point) and not variant.distance


def confirms(manifest: Manifest) -> bool:
    """With `--retrain`, every variant is relearned anyway."""
    question = manifest.question
    can_relearn = any(manifest.bots[name].learns for name in manifest.variants[0].bots)
    return can_relearn and not (
        question.of_kind(BalanceOptions).no_retrain or question.retrain_games
    )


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
    tests={"met": _is_met},
    awaited=_of_fresh_deals,
)
