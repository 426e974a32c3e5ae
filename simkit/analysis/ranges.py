"""Findings against the ranges of goals and limits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from simkit.schema.findings import Finding, Key
from simkit.schema.manifest import Manifest
from simkit.schema.parsers import SHARES
from simkit.schema.selectors import is_fairness_goal, parse_goal

from .levels import Level
from .verdicts import Band, Case, judge_all


@dataclass(frozen=True)
class Aim:
    """A finding that a goal or a limit is about, and the range that it must lie in."""

    level: Level
    low: float
    high: float
    is_fairness: bool
    """Whether it asks for an even game, and not only for a figure from these bots."""

    def excess(self, manifest: Manifest) -> float:
        """How far outside it seems to be, in tolerances. Inside, that is negative."""
        value = self.level.estimate.value
        return max(self.low - value, value - self.high) / self.level.tolerance(manifest)

    @property
    def case(self) -> Case:
        level, estimate = self.level, self.level.estimate
        if estimate.doubt == "skill" and not self.is_fairness:
            estimate = replace(estimate, doubt=None)
        band = Band.between(self.low, self.high)
        return Case(estimate, band, level.played, level.finding.variant)


def judged(aimed: Sequence[Aim], alpha: float) -> list[Finding]:
    judgments = judge_all([one.case for one in aimed], alpha)
    pairs = zip(aimed, judgments, strict=True)
    return [replace(aim.level.finding, judgment=judgment) for aim, judgment in pairs]


def aims(
    texts: Sequence[str], levels: Mapping[Key, Level], manifest: Manifest
) -> tuple[dict[Key, Aim], list[str]]:
    """Also gives the goals that no finding speaks of."""
    found: dict[Key, Aim] = {}
    unmeasured, counts = dict.fromkeys(texts), manifest.question.players
    for players in counts:
        for text in texts:
            goal = parse_goal(
                text, manifest.sides(players).count, manifest.tolerances[SHARES] / 100
            )
            for key, level in levels.items():
                by = level.finding.by
                if by["players"] == players and goal.selector.selects(key[0], by):
                    aim = found.get(key) or Aim(level, goal.low, goal.high, False)
                    ends = max(aim.low, goal.low), min(aim.high, goal.high)
                    found[key] = Aim(level, *ends, aim.is_fairness or is_fairness_goal(text))
                    unmeasured.pop(text, None)
    return found, list(unmeasured)
