"""Judged differences in words and tables, which several kinds of study share."""

from collections.abc import Callable, Iterator, Sequence

from simkit.schema.findings import Finding, without_effect
from simkit.schema.selectors import Selector

from . import phrases
from .document import Table
from .naming import label
from .repeats import held
from .results import Results

_MOST_SAID = 3

Ends = Callable[[Finding], tuple[float | None, float | None]]
"""A difference's value before and after."""


def with_verdict(findings: Sequence[Finding], verdict: str) -> list[Finding]:
    return [one for one in findings if one.verdict == verdict]


def at_count(findings: Sequence[Finding], players: int) -> list[Finding]:
    return [one for one in findings if one.by["players"] == players]


def watched_among(results: Results, findings: Sequence[Finding]) -> list[Finding]:
    """Those that the study names, in the order of its selectors."""
    question = results.question
    ranked = {
        id(one): one
        for selector in map(Selector.parse, [*question.watch, *question.metrics])
        for one in findings
        if selector.selects(one.metric, without_effect(one))
    }
    return list(ranked.values())


def outcomes(
    results: Results, cause: str, findings: Sequence[Finding], ends: Ends
) -> Iterator[str]:
    """A sentence for each of the first few differences. The cause is named in the first alone."""
    for place, one in enumerate(findings[:_MOST_SAID]):
        is_share, name = results.is_share(one), label(results, one)
        before, after = ends(one)
        way = f" from {_brief(before, is_share)} to {_brief(after, is_share)},"
        size = f"{way * (before is not None)} by {results.change_text(one)}"
        told = {
            "beyond": f"{'raises' if one.estimate > 0 else 'lowers'} {name}{size}",
            "within": f"moves {name}{size}: no change that matters",
        }.get(one.verdict or "", f"moves {name}{size}: cannot tell yet whether that matters")
        said = f"{'it' if place else cause} {told}."
        yield results.with_count(one.by["players"], said) + held(results, [one])


def between_variants(results: Results) -> Ends:
    def ends(finding: Finding) -> tuple[float | None, float | None]:
        before = results.level(finding.against or "", finding)
        after = results.level(finding.variant, finding)
        if before and after:
            return before.estimate, after.estimate
        if after:  # A bot that only one variant has is set against its counterpart.
            return after.estimate - finding.estimate, after.estimate
        return (before.estimate, before.estimate + finding.estimate) if before else (None, None)

    return ends


def movement(results: Results, finding: Finding, ends: Ends) -> str:
    """Such as "mean score goes from 101.2 to 104.0, by +2.8 (+2.6 to +3.0)"."""
    before, after = (_brief(end, results.is_share(finding)) for end in ends(finding))
    change = results.change_text(finding)
    return f"{label(results, finding)} goes from {before} to {after}, by {change}"


def undecided(results: Results, findings: Sequence[Finding]) -> str:
    """The largest of the differences that are unclear, and what would settle it."""
    first = with_verdict(findings, "unclear")[0]
    return (
        f"The largest is {label(results, first)}, at {results.change_text(first)}. "
        f"{phrases.way_forward([first])}"
    )


def changes_table(
    results: Results,
    title: str,
    findings: Sequence[Finding],
    ends: Ends,
    names: tuple[str, str],
    folded: bool = False,
) -> Table:
    rows = []
    for one in findings:
        assert one.judgment
        is_share = results.is_share(one)
        before, after = (_brief(end, is_share) for end in ends(one))
        tolerance = phrases.amount(one.judgment.tolerance, is_share)
        words = [str(one.by["players"]), label(results, one), phrases.change_verdict(one)]
        rows.append([*words, before, after, results.change_text(one), tolerance])
    header = ["Players", "Finding", "Verdict", *names, "Change", "Tolerance"]
    return Table(title, header, rows, folded, text_columns=3)


def _brief(value: float | None, is_share: bool) -> str:
    return phrases.NOTHING if value is None else phrases.brief(value, is_share)
