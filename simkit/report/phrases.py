"""Numbers and verdicts in words."""

import math
import re
from collections.abc import Iterable

from simkit.analysis.verdicts import MOST_GAMES_NEEDED
from simkit.schema.findings import Finding

NOTHING = "-"
_RUNGS = ("random", "greedy", "trained", "search")


def _decimals(finding: Finding, scale: float) -> int:
    """Enough places to show the interval's width, within reason."""
    width = (finding.high - finding.low) * scale
    return min(max(-math.floor(math.log10(width)), 1), 3) if width > 0 else 1


def percent(share: float) -> str:
    return f"{100 * share:.1f}".removesuffix(".0") + "%"


def share(finding: Finding | None) -> str:
    """Such as `25.3% (25.1 to 25.5)`."""
    return _with_interval(finding, 100, "%")


def number(finding: Finding | None) -> str:
    return _with_interval(finding, 1, "")


def whole(finding: Finding) -> str:
    return f"{finding.estimate:z.0f} ({finding.low:z.0f} to {finding.high:z.0f})"


def _with_interval(finding: Finding | None, scale: float, unit: str) -> str:
    if finding is None:
        return NOTHING
    places = _decimals(finding, scale)
    estimate, low, high = (
        f"{value * scale:z,.{places}f}" for value in (finding.estimate, finding.low, finding.high)
    )
    return f"{estimate}{unit} ({low} to {high})"


def points(tolerance: float) -> str:
    return f"{100 * tolerance:g} point{'s' * (100 * tolerance != 1)}"


def games(count: int) -> str:
    return f"{count:,} game{'s' * (count != 1)}"


def further_games(needed: int) -> str:
    if needed >= MOST_GAMES_NEEDED:
        return "over a billion more games"
    return f"about {needed:,} more games"


def verdict(finding: Finding) -> str:
    judged = finding.judgment
    if judged is None:
        return NOTHING
    if judged.games_needed is not None:
        return f"unclear: {further_games(judged.games_needed)}"
    if judged.verdict == "within":
        return "within tolerance"
    return f"beyond: {'ahead' if finding.estimate > judged.reference else 'behind'}"


def listed(parts: Iterable[str]) -> str:
    *most, last = parts
    return f"{', '.join(most)} and {last}" if most else last


def lower_first(label: str) -> str:
    return label[:1].lower() + label[1:]


def rung(bot: str) -> int | None:
    """A bot's height on the ladder, from 1, going by its name."""
    plain = re.sub(r"-\d+$", "", bot)
    return _RUNGS.index(plain) + 1 if plain in _RUNGS else None
