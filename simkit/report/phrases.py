"""Numbers and verdicts in words."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from simkit.schema.findings import Doubt, Finding, Judgment

_Any = TypeVar("_Any")

NOTHING = "-"
_RUNGS = ("random", "greedy", "trained", "search")
_PLAIN_SIZES = (1e-6, 1e15)
_DOUBTS: dict[Doubt | None, tuple[str, str]] = {
    "mostly capped": (
        "most games were capped",
        "Most games were stopped at the cap, and the rest cannot speak for them. Raise the cap.",
    ),
    "capped": (
        "many games were capped",
        "So many games were stopped at the cap that they may hide the answer. Raise the cap.",
    ),
    "skill": (
        "skill may hide it",
        "The bots are so unequal that skill may hide it. Put one bot in every seat to find out.",
    ),
    "trainings": (
        "needs more games and trainings",
        "The bots come out differently each time that they relearn, so more games alone may "
        "never settle it. Ask for more --trainings too.",
    ),
    "baseline": (
        "needs a larger baseline",
        "The baseline is too rough for more games to settle it. Make it with more games, or "
        "widen the tolerance.",
    ),
    "few games": (
        "too few games",
        "So few games cannot even say how many would settle it. Play a thousand or more.",
    ),
    None: (
        "too near the edge",
        "It may lie too near the edge of what is allowed for even ten million games to settle it.",
    ),
}


def _decimals(finding: Finding, scale: float) -> int:
    """Enough places to show the interval's width, within reason."""
    width = (finding.high - finding.low) * scale
    if width <= 0:
        return 1
    size = max(abs(finding.low), abs(finding.high)) * scale
    most = max(3, -math.floor(math.log10(max(size, _PLAIN_SIZES[0]))))
    return min(max(-math.floor(math.log10(width)), 1), most)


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


def size_of_change(finding: Finding, is_share: bool) -> str:
    """Such as "2.1 to 6.5 percentage points". It has signs only where it may go either way."""
    scale = 100 if is_share else 1
    ends = [finding.low * scale, finding.high * scale]
    sign = "+" * (ends[0] < 0 < ends[1])
    ends = ends if sign else sorted(map(abs, ends))
    is_plain = is_share or not any(ends) or _PLAIN_SIZES[0] <= max(map(abs, ends)) < _PLAIN_SIZES[1]
    form = f",.{_decimals(finding, scale / 2)}f" if is_plain else ".3g"
    return (
        " to ".join(dict.fromkeys(f"{end:{sign}z{form}}" for end in ends))
        + " percentage points" * is_share
    )


def brief(value: float, is_share: bool) -> str:
    """An estimate without its interval."""
    return f"{100 * value:z.1f}%" if is_share else _short(value, "")


def brief_change(value: float, is_share: bool) -> str:
    return f"{100 * value:+z.1f} pp" if is_share else _short(value, "+")


def _short(value: float, sign: str) -> str:
    if abs(value) >= _PLAIN_SIZES[1]:
        return f"{value:{sign}.3g}"
    return f"{value:{sign}z,.{1 if abs(value) >= 10 else 2}f}"


def exact(value: float, is_share: bool) -> str:
    """A number that the reader gave, such as a limit."""
    return f"{100 * value:.10g}%" if is_share else f"{value:,.15g}"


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
    if finding.low == finding.high and not unit:
        return f"{finding.estimate:{sign}z,.12g}"
    places = _decimals(finding, scale / 2 if sign else scale)
    size = max(abs(finding.low), abs(finding.high))
    is_plain = unit or not size or _PLAIN_SIZES[0] <= size < _PLAIN_SIZES[1]
    form = f",.{places}f" if is_plain else ".3g"
    estimate, low, high = (
        f"{value * scale:{sign}z{form}}" for value in (finding.estimate, finding.low, finding.high)
    )
    return f"{estimate}{unit} ({low} to {high})"


def points(tolerance: float) -> str:
    return f"{100 * tolerance:.4g} point{'s' * (round(100 * tolerance, 9) != 1)}"


def games(number: int) -> str:
    return count(number, "game")


def games_needed(unclear: Sequence[Finding], any_one: bool = False) -> int | None:
    """To settle all of these, or any one."""
    each = [one.judgment.games_needed if one.judgment else None for one in unclear]
    known = [needed for needed in each if needed]
    if any_one:
        return min(known, default=None)
    return max(known, default=None) if len(known) == len(each) else None


def way_forward(unclear: Sequence[Finding], any_one: bool = False) -> str:
    """A sentence on what would settle all of these, or any one."""
    if needed := games_needed(unclear, any_one):
        return f"About {needed:,} more games would settle it, nine times in ten."
    doubts = {one.judgment.doubt for one in unclear if one.judgment}
    return next(said for doubt, (_, said) in _DOUBTS.items() if doubt in doubts or not doubt)


def _why_unclear(judged: Judgment) -> str:
    needed = judged.games_needed
    return f"about {needed:,} more games" if needed else _DOUBTS[judged.doubt][0]


def verdict(finding: Finding) -> str:
    judged = finding.judgment
    if judged is None:
        return NOTHING
    if judged.verdict == "unclear":
        return f"cannot tell: {_why_unclear(judged)}"
    if judged.verdict == "within":
        return "within tolerance"
    return "too far ahead" if finding.estimate > judged.reference else "too far behind"


def change_verdict(finding: Finding) -> str:
    judged = finding.judgment
    if judged and judged.verdict == "unclear":
        is_soon = bool(judged.games_needed) or judged.doubt == "few games"
        return f"cannot tell{' yet' * is_soon}: {_why_unclear(judged)}"
    return "changed" if finding.verdict == "beyond" else "no change that matters"


def count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def some(parts: Iterable[str], most: int, between: str | None = None) -> str:
    """The first few, and how many more there are."""
    every = list(parts)
    shown = [*every[:most], *[f"{len(every) - most:,} more"] * (len(every) > most)]
    return between.join(shown) if between else listed(shown)


def both_ends(ranked: Sequence[_Any], most: int) -> list[_Any]:
    """As many as there is room for."""
    return [*ranked] if len(ranked) <= most else [*ranked[: most // 2], *ranked[-most // 2 :]]


def the_first(most: int, of: int) -> str:
    """To follow a figure's caption, if it leaves any rows out."""
    return f" It shows the first {most} of {of:,}." * (of > most)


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
