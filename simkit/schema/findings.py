"""A finding: an estimate, its interval and, where it is judged, a verdict."""

from dataclasses import dataclass
from typing import Any, Literal

Verdict = Literal["within", "beyond", "unclear"]
Doubt = Literal["mostly capped", "capped", "skill", "trainings", "baseline", "few games"]
"""Why no number of games is given that would settle a verdict, gravest first.

The first allows no verdict. The next two may hide an effect, so they allow no `within`.
"""
OF_THE_CAP = ("mostly capped", "capped")
Key = tuple[str, tuple[tuple[str, Any], ...]]
"""A metric and its slices, which name the same finding in every variant."""
VARIED, FROM, TO = "varied", "from", "to"
"""The keys that an effect adds to a finding's `by`."""


@dataclass(frozen=True)
class Judgment:
    """The finding's distance from `reference`, against `tolerance`, in the finding's own units."""

    verdict: Verdict
    reference: float
    tolerance: float
    low: float
    high: float
    """The interval, widened for a `family` of this many findings."""
    family: int
    games_needed: int | None
    """For an unclear verdict, further games that settle it nine times in ten, if any do."""
    limits: tuple[float, float]
    """The ends of what is within. One may be infinite."""
    doubt: Doubt | None = None


@dataclass(frozen=True)
class Finding:
    metric: str
    variant: str
    by: dict[str, int | str]
    estimate: float
    low: float
    high: float
    games: int
    judgment: Judgment | None = None
    against: str | None = None
    """For a difference, the variant subtracted."""
    lasting: float = 0
    """The share of its variance that more games would leave, since it comes from training."""

    @property
    def verdict(self) -> Verdict | None:
        return self.judgment.verdict if self.judgment else None

    @property
    def key(self) -> Key:
        return self.metric, tuple(self.by.items())

    def as_json(self) -> dict[str, Any]:
        judged = self.judgment
        found = {
            "metric": self.metric,
            "variant": self.variant,
            "by": dict(self.by),
            "estimate": self.estimate,
            "low": self.low,
            "high": self.high,
            "games": self.games,
            "verdict": self.verdict,
        }
        if self.against is not None:
            found["against"] = self.against
        if judged:
            found |= {
                "reference": judged.reference,
                "tolerance": judged.tolerance,
                "judged_low": judged.low,
                "judged_high": judged.high,
                "judged_together": judged.family,
                "games_needed": judged.games_needed,
                **({"doubt": judged.doubt} if judged.doubt else {}),
            }
        return found


def without_effect(finding: Finding) -> dict[str, int | str]:
    return {key: value for key, value in finding.by.items() if key not in (VARIED, FROM, TO)}
