"""Numbers and verdicts in words."""

import math
import re
from collections.abc import Callable, Iterable

from simkit.analysis.verdicts import MOST_GAMES_NEEDED
from simkit.schema.findings import Finding

NOTHING = "-"
NO_GAMES = "No game was finished, so there is nothing to report yet."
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


def level(finding: Finding | None, is_share: bool) -> str:
    return share(finding) if is_share else number(finding)


def change(finding: Finding, is_share: bool) -> str:
    """Such as `+1.2 pp (+0.4 to +2.0)`, where pp is percentage points."""
    return _with_interval(finding, 100 if is_share else 1, " pp" * is_share, "+")


def brief(value: float, is_share: bool) -> str:
    """An estimate without its interval."""
    return f"{100 * value:z.1f}%" if is_share else f"{value:z,.{1 if abs(value) >= 10 else 2}f}"


def brief_change(value: float, is_share: bool) -> str:
    return f"{100 * value:+z.1f} pp" if is_share else f"{value:+z,.{1 if abs(value) >= 10 else 2}f}"


def span(
    findings: Iterable[Finding], is_share: bool, phrase: Callable[[float, bool], str] = brief
) -> str:
    estimates = [one.estimate for one in findings]
    return f"{phrase(min(estimates), is_share)} to {phrase(max(estimates), is_share)}"


def amount(size: float, is_share: bool) -> str:
    """A tolerance, or the like."""
    return f"{100 * size:.3g} pp" if is_share else f"{float(f'{size:.2g}'):,g}"


def _with_interval(finding: Finding | None, scale: float, unit: str, sign: str = "") -> str:
    if finding is None:
        return NOTHING
    places = _decimals(finding, scale / 2 if sign else scale)
    estimate, low, high = (
        f"{value * scale:{sign}z,.{places}f}"
        for value in (finding.estimate, finding.low, finding.high)
    )
    return f"{estimate}{unit} ({low} to {high})"


def points(tolerance: float) -> str:
    return f"{100 * tolerance:.4g} point{'s' * (round(100 * tolerance, 9) != 1)}"


def games(number: int) -> str:
    return count(number, "game")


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


def change_verdict(finding: Finding) -> str:
    judged = finding.judgment
    if judged and judged.games_needed is not None:
        return f"cannot tell yet: {further_games(judged.games_needed)}"
    return "changed" if finding.verdict == "beyond" else "no change that matters"


def count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def some(parts: Iterable[str], most: int, between: str | None = None) -> str:
    """The first few, and how many more there are."""
    every = list(parts)
    shown = [*every[:most], *[f"{len(every) - most:,} more"] * (len(every) > most)]
    return between.join(shown) if between else listed(shown)


def upper_first(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def listed(parts: Iterable[str]) -> str:
    *most, last = parts
    return f"{', '.join(most)} and {last}" if most else last


def lower_first(label: str) -> str:
    """A name of several capitals, such as Civil Wars, keeps them."""
    return label if label.partition(" ")[2][:1].isupper() else label[:1].lower() + label[1:]


def rung(bot: str) -> int | None:
    """A bot's height on the ladder, from 1, going by its name."""
    plain = re.sub(r"-\d+$", "", bot)
    return _RUNGS.index(plain) + 1 if plain in _RUNGS else None
