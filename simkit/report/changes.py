"""Judged differences in tables, which several kinds of study share."""

from collections.abc import Sequence

from simkit.schema.findings import Finding, without_effect
from simkit.schema.selectors import Selector

from . import phrases
from .claims import Ends
from .document import Table
from .naming import label
from .results import Results


def with_verdict(findings: Sequence[Finding], verdict: str) -> list[Finding]:
    return [one for one in findings if one.verdict == verdict]


def at_count(findings: Sequence[Finding], players: int) -> list[Finding]:
    return [one for one in findings if one.by["players"] == players]


def watched_among(results: Results, findings: Sequence[Finding]) -> list[Finding]:
    """Those that the study's test looks at, and then those that it names, in that order."""
    question, reply, own = results.question, results.analysis.reply, {*map(id, findings)}
    ranked = {id(one): one for one in (reply.grounds if reply else ()) if id(one) in own}
    ranked |= {
        id(one): one
        for selector in map(Selector.parse, [*question.watch, *question.metrics])
        for one in findings
        if selector.selects(one.metric, without_effect(one))
    }
    return list(ranked.values())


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
