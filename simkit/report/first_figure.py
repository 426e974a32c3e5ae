"""The figure beside a verdict: the findings of its first claim."""

from collections.abc import Sequence

from simkit.schema.findings import VARIED, Finding

from . import phrases, strips
from .document import Claim, Figure
from .naming import metric_name
from .results import Results
from .strips import ranges, unit_of
from .what_if_figures import effects

_MOST_ROWS = 12


def figure_of(results: Results, claims: Sequence[Claim]) -> Figure | None:
    drawable = [one for one in claims if one.rows]
    if not drawable:
        return None
    rows, first = [*drawable[0].rows], drawable[0].rows[0][1]
    if len(rows) == 1:  # Then those of the other claims that fit on its scale.
        rows = [
            one.rows[0]
            for one in drawable
            if not one.rows[1:] and _are_alike(one.rows[0][1], first)
        ]
    caption = phrases.upper_first(drawable[0].subject or metric_name(results, first.metric))
    caption = f"Change in {phrases.lower_first(caption)}" if _is_a_change(first) else caption
    players = int(first.by["players"])
    caption += f", with {results.count_name(players)}."
    if len(rows) > _MOST_ROWS:
        caption += f" It shows the highest and lowest of {len(rows)}."
        rows = phrases.both_ends(sorted(rows, key=lambda row: -row[1].estimate), _MOST_ROWS)
    is_share, judged = results.is_share(first), first.judgment
    if _is_a_change(first):
        drawn = effects(rows, results.is_share)
    elif drawable[0].band:
        drawn = ranges({"": rows}, drawable[0].band, unit_of(is_share, drawable[0].is_of_changes))
    else:
        even = {"": judged.reference} if judged else None
        drawn = strips.intervals({"": rows}, "", shares=is_share, even=even)
    return Figure(caption, drawn.untitled(), players=(players,))


def _is_a_change(finding: Finding) -> bool:
    return bool(finding.judgment and (finding.against or VARIED in finding.by))


def _are_alike(one: Finding, other: Finding) -> bool:
    limits = [it.judgment and it.judgment.limits for it in (one, other)]
    is_same = (one.metric, one.by["players"]) == (other.metric, other.by["players"])
    return is_same and limits[0] == limits[1] and _is_a_change(one) == _is_a_change(other)
