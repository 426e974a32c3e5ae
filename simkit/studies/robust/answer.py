"""Which findings survive other stand-in values, and which unknown values move them most."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from simkit.analysis.evidence import Answer, Claim, Evidence, claims, size
from simkit.analysis.ladder import Agreement, of_verdicts
from simkit.analysis.replies import Truth
from simkit.analysis.selection import AnalysisSpec
from simkit.schema.findings import Finding
from simkit.schema.manifest import BASE

WHOLE_SET = "*"
"""The point of a variant in which every stand-in is drawn again."""


@dataclass(frozen=True)
class Survival:
    """One finding of the present data, and the same in each drawn set."""

    finding: Finding
    in_sets: Sequence[Finding]
    outcomes: Counter[Agreement]


@dataclass(frozen=True)
class Unknown:
    """Stand-ins that are drawn together, and how far that alone moves the findings."""

    keys: str
    values: int
    influence: float
    """For the finding moved most: the root mean square change beyond luck, in tolerances."""
    largest: Finding


@dataclass(frozen=True)
class Robustness(Answer):
    survivals: Sequence[Survival] = ()
    unknowns: Sequence[Unknown] = ()
    """The most influential first."""


def robustness(evidence: Evidence) -> Robustness:
    headlines: dict[str, list[Claim]] = defaultdict(list)
    for variant in evidence.variants:
        for claim in claims(evidence, variant):
            if evidence.focus.is_headline(claim.metric, claim.by):
                headlines[variant.point[0]].append(claim)
    in_sets = evidence.judged(headlines.pop(WHOLE_SET, []))
    alone = evidence.judged([claim for own in headlines.values() for claim in own])
    unknowns = [_unknown(evidence, keys, own, alone) for keys, own in headlines.items()]
    unknowns.sort(key=lambda one: (one.influence, size(one.largest)), reverse=True)
    return Robustness([*in_sets, *alone], in_sets, _survivals(evidence, in_sets), unknowns)


def _survivals(evidence: Evidence, differences: Sequence[Finding]) -> list[Survival]:
    """A finding with a verdict holds if a set gives it the same. Others, if they hardly change."""
    by_key = defaultdict(list)
    for difference in differences:
        by_key[difference.key].append(difference)
    survivals = []
    for key, changes in by_key.items():
        present = evidence.of(evidence.named(BASE))[key].finding
        others = [evidence.of(change.variant)[key].finding for change in changes]
        outcomes: Counter[Agreement] = Counter()
        for other, change in zip(others, changes, strict=True):
            by_size: Agreement = "holds" if change.verdict == "within" else "unclear"
            by_size = "depends" if change.verdict == "beyond" else by_size
            outcomes[of_verdicts([present, other]) or by_size] += 1
        survivals.append(Survival(present, others, outcomes))
    return survivals


def _unknown(
    evidence: Evidence, keys: str, own: Sequence[Claim], judged: Sequence[Finding]
) -> Unknown:
    squares = defaultdict(list)
    for claim in own:
        beyond_luck = claim.contrast.value**2 - claim.contrast.variance
        squares[(claim.metric, (*claim.by.items(),))].append(beyond_luck / claim.tolerance**2)
    means = {key: sum(found) / len(found) for key, found in squares.items()}
    most, variants = max(means, key=means.__getitem__), {claim.variant for claim in own}
    largest = max((one for one in judged if one.variant in variants and one.key == most), key=size)
    drawn = {value.key for name in variants for value in evidence.manifest.variant(name).values}
    return Unknown(keys, len(drawn), math.sqrt(max(means[most], 0)), largest)


def _all_hold(answer: Answer, players: int) -> Truth:
    assert isinstance(answer, Robustness)
    own = (one.outcomes for one in answer.survivals if one.finding.by["players"] == players)
    outcomes = sum(own, Counter[Agreement]())
    return False if outcomes["depends"] else True if {*outcomes} == {"holds"} else None


ANALYSIS = AnalysisSpec(robustness, "many", tests={"holds": _all_hold}, judged_apart=True)
