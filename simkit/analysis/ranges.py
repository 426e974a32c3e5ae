"""Findings against the ranges of goals and limits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from simkit.schema.findings import Finding, Key
from simkit.schema.manifest import Manifest
from simkit.schema.parsers import SHARES
from simkit.schema.selectors import parse_goal

from .levels import Level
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

    def judged(self, family: int, alpha: float) -> Finding:
        level = self.level
        judgment = judge_range(level.estimate, self.low, self.high, family, level.played, alpha)
        return replace(level.finding, judgment=judgment)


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
