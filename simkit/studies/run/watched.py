"""The answer of a run that names the findings which it is about."""

from collections.abc import Iterator

from simkit.report import figure_titles, phrases
from simkit.report.blocks import even_shares
from simkit.report.changes import at_count
from simkit.report.claims import evenness, level, spread
from simkit.report.document import Block, Claim, Figure, Table
from simkit.report.naming import apart, label, metric_name, slice_words
from simkit.report.repeats import repeated, with_repeats
from simkit.report.results import Results
from simkit.report.strips import intervals
from simkit.schema.findings import Finding
from simkit.schema.parsers import SHARES
from simkit.schema.selectors import Selector

_MOST_SAID, _MOST_UNFOLDED, _MOST_DRAWN = 4, 16, 24
_BY = ", by "
_Group = tuple[str, list[tuple[str, Finding]]]
"""What some findings have in common, and each under its own name."""


def claims(results: Results) -> Iterator[Claim]:
    for players in reversed(results.counts):
        for subject, rows in _groups(results, players):
            if not subject:
                yield from (level(results, one) for _, one in rows)
            elif all(_is_judged_share(one) for _, one in rows):
                yield evenness(results, f"the win shares {subject}", rows)
            else:
                yield spread(results, subject.rpartition(_BY)[0], rows)


def blocks(results: Results) -> Iterator[Block]:
    by_count = {players: _groups(results, players) for players in results.counts}
    for subject in dict.fromkeys(one for own in by_count.values() for one, _ in own if one):
        panels = {
            results.count_name(players): _ends(rows)
            for players, own in by_count.items()
            for name, rows in own
            if name == subject
        }
        first = next(iter(panels.values()))[0][1]
        is_share, across = results.is_share(first), subject.rpartition(_BY)[0]
        is_judged = _is_judged_share(first)
        drawn = intervals(
            panels,
            "Win share" if is_judged else phrases.upper_first(across),
            shares=is_share,
            even=even_shares(results) if is_judged else None,
            repeats=lambda one: {each.subject: each.others for each in repeated(results, one)},
        )
        caption = f"Win share {subject}" if is_judged else phrases.upper_first(subject)
        most = max(len(rows) for own in by_count.values() for name, rows in own if name == subject)
        caption += f". It shows the highest and lowest of {most}" * (most > _MOST_DRAWN)
        yield Figure(f"{caption}.", drawn, figure_titles.of_rows(panels, is_share))
    found = [one for own in by_count.values() for _, rows in own for _, one in rows]
    is_judged = any(one.judgment for one in found)
    cells = []
    for one in found:
        words = [str(one.by["players"]), label(results, one), *[phrases.verdict(one)] * is_judged]
        cells.append([*words, results.level_text(one)])
    header = ["Players", "Finding", *["Verdict"] * is_judged, "Estimate"]
    table = Table("The numbers", header, cells, len(found) > _MOST_UNFOLDED, len(header) - 1)
    if found:
        yield with_repeats(results, table, found)


def _ends(rows: list[tuple[str, Finding]]) -> list[tuple[str, Finding]]:
    if len(rows) <= _MOST_DRAWN:
        return rows
    return phrases.both_ends(sorted(rows, key=lambda row: -row[1].estimate), _MOST_DRAWN)


def _is_judged_share(finding: Finding) -> bool:
    return finding.metric == SHARES and finding.judgment is not None


def _groups(results: Results, players: int) -> list[_Group]:
    """In the order asked. Single findings are gathered, a few at a time, under no name."""
    levels = results.analysis.evidence.of(results.variant.name).values()
    every = at_count([one.finding for one in levels], players)
    groups: list[_Group] = []
    own = () if results.question.by else results.question.metrics  # Slices tell of those.
    for text in dict.fromkeys([*results.question.watch, *own]):
        selector = Selector.parse(text)
        found = [one for one in every if selector.selects(one.metric, one.by)]
        if len(found) > 1:
            groups.append(_named(results, selector, found))
        elif found and groups and not groups[-1][0] and len(groups[-1][1]) < _MOST_SAID:
            groups[-1][1].append(("", found[0]))
        elif found:
            groups.append(("", [("", found[0])]))
    return groups


def _named(results: Results, selector: Selector, found: list[Finding]) -> _Group:
    side = results.sides(found[0].by["players"]).key
    free = [key for key, value in selector.by if not value and key != "players"]
    free = [key if key in found[0].by else side for key in free]
    fixed = {key: value for key, value in found[0].by.items() if key not in free}
    keys = phrases.listed(phrases.lower_first(metric_name(results, key)) for key in free)
    common, rows = apart(results, found)
    common, shared = common * (not _is_judged_share(found[0])), [*slice_words(results, fixed)]
    where = f" for {', '.join(shared)}" if shared and not common else ""
    return f"{common}{_BY}{keys}" if common else f"by {keys}{where}", rows
