"""What each panel of a figure shows, in a sentence."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import TypeVar

from simkit.schema.findings import Finding

from . import phrases
from .document import Rows

Content = TypeVar("Content")


def of_each(panels: Mapping[str, Content], sentence: Callable[[Content], str]) -> dict[str, str]:
    said = {title: sentence(content) for title, content in panels.items()}
    return {
        title: f"With {title}, {one}" if title else phrases.upper_first(one)
        for title, one in said.items()
    }


def ends(rows: Rows, is_share: bool, brief: Callable[[float, bool], str] = phrases.brief) -> str:
    """The highest and lowest are named only if their intervals are apart."""
    ranked = sorted(rows, key=lambda row: row[1].estimate)
    (bottom, low), (top, high) = ranked[0], ranked[-1]
    least, most = (brief(one.estimate, is_share) for one in (low, high))
    if len(rows) == 1:
        return f"{top}: {phrases.level(high, is_share)}."
    if high.low <= low.high:
        span = f"is {least}" if least == most else f"lies between {least} and {most}"
        return f"each {span}, and luck may explain the order."
    return f"{top} is highest, at {most}, and {bottom} lowest, at {least}."


def of_rows(panels: Mapping[str, Rows], is_share: bool) -> dict[str, str]:
    return of_each(panels, lambda rows: ends(rows, is_share))


def middle(counts: Counter[int]) -> str:
    low, median, high = (quantile(counts, share) for share in (0.25, 0.5, 0.75))
    where = f"lie from {low} to {high}" if low < high else "are exactly that"
    return f"the median is {median}, and at least half {where}."


def quantile(counts: Counter[int], share: float) -> int:
    values = sorted(counts)
    reached = zip(values, accumulate(counts[value] for value in values), strict=True)
    return next(value for value, so_far in reached if so_far >= share * counts.total())


def midway(lines: Mapping[str, Sequence[tuple[int, Finding]]], unit: str, is_share: bool) -> str:
    """The first and last lines, at the middle of the places that they share."""
    named = {name: dict(lines[name]) for name in (next(iter(lines)), list(lines)[-1])}
    places = sorted(set.intersection(*map(set, named.values())))
    if not places:
        return "the lines have no point in common."
    place = places[(len(places) - 1) // 2]
    values = {name: phrases.brief(own[place].estimate, is_share) for name, own in named.items()}
    said = (f'{value} for "{name}"' for name, value in values.items())
    return f"after {unit} {place} it is {phrases.listed(said)}."
