"""A balance study's answer: which finalists meet the goals, on deals that did not choose them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from simkit.schema.findings import Finding, Verdict
from simkit.schema.manifest import Manifest, Variant
from simkit.schema.options import SHARES

from .evidence import Answer, Evidence
from .levels import Key, Level
from .selection import parse_goal
from .verdicts import judge_range


@dataclass(frozen=True)
class Aim:
    """A finding that a goal or a limit is about, and the range that it must lie in."""

    level: Level
    low: float
    high: float

    def excess(self, manifest: Manifest) -> float:
        """How far outside it seems to be, in tolerances. Inside, that is negative."""
        value = self.level.estimate.value
        return max(self.low - value, value - self.high) / self.level.tolerance(manifest)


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


def aims(
    texts: Sequence[str], levels: Mapping[Key, Level], manifest: Manifest
) -> tuple[dict[Key, Aim], list[str]]:
    """Also gives the goals that no finding speaks of."""
    found: dict[Key, Aim] = {}
    unmeasured, counts = dict.fromkeys(texts), manifest.question.players
    for players in counts:
        for text in texts:
            goal = parse_goal(text, players, manifest.tolerances[SHARES] / 100)
            for key, level in levels.items():
                by = level.finding.by
                if by["players"] == players and goal.selector.selects(key[0], by):
                    aim = found.get(key) or Aim(level, goal.low, goal.high)
                    found[key] = Aim(level, max(aim.low, goal.low), min(aim.high, goal.high))
                    unmeasured.pop(text, None)
    return found, list(unmeasured)


def judged_aims(found: Sequence[Aim], family: int, alpha: float) -> list[Finding]:
    return [
        replace(
            aim.level.finding,
            judgment=judge_range(
                aim.level.estimate, aim.low, aim.high, family, aim.level.played, alpha
            ),
        )
        for aim in found
    ]


def balanced(evidence: Evidence) -> Balanced:
    manifest = evidence.manifest
    fresh = [one for one in evidence.variants if one.deals == "fresh" and evidence.of(one.name)]
    aimed = [aims(manifest.question.goal, evidence.of(one.name), manifest) for one in fresh]
    family, measured = sum(len(found) for found, _ in aimed), []
    for variant, (found, unmeasured) in zip(fresh, aimed, strict=True):
        worst_first = sorted(found.values(), key=lambda aim: -aim.excess(manifest))
        findings = judged_aims(worst_first, family, evidence.alpha)
        verdicts = {one.verdict for one in findings} | {"unclear" for _ in unmeasured}
        verdict: Verdict = "within" if verdicts == {"within"} else "unclear"
        excess = worst_first[0].excess(manifest) if found else float("inf")
        measured.append(
            Finalist(variant, findings, excess, "beyond" if "beyond" in verdicts else verdict)
        )
    findings = [finding for one in measured for finding in one.findings]
    present = next((one for one in measured if not one.variant.point), None)
    return Balanced(findings, findings, present, [one for one in measured if one.variant.point])
