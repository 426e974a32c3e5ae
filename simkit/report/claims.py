"""The claims that many kinds of study make."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from simkit.analysis.goals import Candidate
from simkit.schema.findings import Finding
from simkit.schema.selectors import FAIR, FAIR_SEATS, Bounds, is_fairness_goal

from . import phrases
from .catalogue import Says
from .document import Claim, Rows
from .naming import apart, counted, label, metric_name, slice_words, with_slices
from .repeats import held
from .results import Results

Ends = Callable[[Finding], tuple[float | None, float | None]]
"""A difference's value before and after."""

_MOST_NAMED = 4


def say(
    says: Says,
    results: Results,
    players: int | str = 0,
    rows: Rows = (),
    stated: Iterable[Finding] | None = None,
    **slots: Any,
) -> Claim:
    """`rows` are what its figure shows. It tells how those that are `stated` fared in repeats."""
    slots |= {key.capitalize(): phrases.upper_first(str(one)) for key, one in slots.items()}
    headline, evidence = (one.format_map(slots).strip() for one in says.value)
    several = players and len(results.question.players) > 1
    where = f"With {results.count_name(int(players))}." if several else ""
    quoted = [one for _, one in rows] if stated is None else [*stated]
    aside, counts = f"{where} {held(results, quoted)}".strip(), (int(players),) if players else ()
    return Claim(headline, evidence, aside, "", counts, says.name.lower(), rows, stated=quoted)


def evenness(results: Results, subject: str, named: Rows) -> Claim:
    """Of judged win shares. `subject` is a plural, such as "the seats"."""
    ranked = sorted(named, key=lambda row: -abs(lead(row[1])))
    (name, furthest), judged = ranked[0], ranked[0][1].judgment
    assert judged
    place = results, furthest.by["players"], named
    slots: dict[str, Any] = {"subject": subject, "fair": phrases.percent(judged.reference)}
    if beyond := [row for row in ranked if row[1].verdict == "beyond"]:
        opposite = [row for row in beyond if lead(row[1]) * lead(beyond[0][1]) < 0]
        said = [beyond[0], *(opposite or beyond[1:])[:1]]
        wins = phrases.listed(f"{name} wins {phrases.share(one)}" for name, one in said)
        more = len(beyond) - len(said)
        rest = f" {more} more {'is' if more == 1 else 'are'} uneven." * bool(more)
        return say(Says.UNEVEN, *place, [one for _, one in said], wins=wins, more=rest, **slots)
    slots |= {"name": name, "share": phrases.share(furthest)}
    stated = [one for _, one in ranked]
    if not (unclear := [one for one in stated if one.verdict == "unclear"]):
        return say(Says.EVEN, *place, stated, tolerance=phrases.points(judged.tolerance), **slots)
    # One clear offender settles the question. To call them all even, every one must be settled.
    outside = [one for one in unclear if abs(lead(one)) > judged.tolerance]
    forward = phrases.way_forward(outside or unclear, any_one=bool(outside))
    return say(Says.MAYBE_EVEN, *place, stated, forward=forward, **slots)


def lead(finding: Finding) -> float:
    return finding.estimate - finding.judgment.reference if finding.judgment else 0


def level(results: Results, finding: Finding) -> Claim:
    name, text = label(results, finding), results.level_text(finding)
    return say(Says.LEVEL, results, finding.by["players"], [(name, finding)], name=name, level=text)


def tested(results: Results, findings: Sequence[Finding]) -> Claim:
    """Of those that were judged against the range in a question's test. The first decides it."""
    first, missed = findings[0], sum(one.verdict == "beyond" for one in findings)
    assert first.judgment
    (subject, rows), tally = apart(results, findings), f"{missed} of the {len(findings)}"
    wanted = _range(*first.judgment.limits, results.is_share(first))
    test = f"{'Yes' if results.question.yes_if else 'No'} means {wanted}."
    slots = {"name": label(results, first), "level": results.level_text(first), "test": test}
    slots["more"] = f"{tally} miss that." * bool(findings[1:] and missed)
    claim = say(Says.TESTED, results, first.by["players"], rows, [first], **slots)
    return replace(claim, band="test", subject=subject, slots={"missed": tally}, test=test)


def spread(results: Results, name: str, named: Rows) -> Claim:
    """Of findings that have no verdict."""
    ranked = sorted(named, key=lambda row: -row[1].estimate)
    shown = ranked if len(ranked) <= _MOST_NAMED else [ranked[0], ranked[-1]]
    each = [f"{results.level_text(one)} for {name}" for name, one in shown]
    levels = phrases.listed(each) if shown is ranked else f"from {' down to '.join(each)}"
    (top, best), *others = ranked
    place = results, best.by["players"], named, [one for _, one in shown]
    if not others:
        return say(Says.LEVEL, *place, name=name, level=levels)
    says = Says.HIGHEST if best.low > others[0][1].high else Says.NO_HIGHEST
    return replace(say(says, *place, name=name, top=top, levels=levels), subject=name)


def change(results: Results, cause: str, finding: Finding, ends: Ends, name: str = "") -> Claim:
    """Which way it goes is said apart from whether that is far enough to matter."""
    judged, is_share = finding.judgment, results.is_share(finding)
    assert judged
    has_a_way = judged.doubt != "mostly capped" and judged.low * judged.high > 0
    says = {
        "beyond": Says.MOVED,
        "within": Says.MOVED_A_LITTLE if has_a_way else Says.UNMOVED,
        "unclear": Says.MOVED_SOME if has_a_way else Says.MAYBE_MOVED,
    }[judged.verdict]
    goes, (before, after) = "changes ", ends(finding)
    slots = {"change": phrases.change(finding, is_share).replace(" pp", " percentage points")}
    if before is not None and after is not None:
        slots |= {
            "before": phrases.brief(before, is_share),
            "after": phrases.brief(after, is_share),
        }
        goes = "goes from {before} to {after}, ".format_map(slots)
    name = name or label(results, finding)
    claim = say(
        *(says, results, finding.by["players"], [(name, finding)]),
        cause=cause,
        raises="raises" if finding.estimate > 0 else "lowers",
        name=name,
        goes=goes,
        size=phrases.size_of_change(finding, is_share),
        forward=phrases.way_forward([finding]),
    )
    return replace(claim, slots=slots)


def wins_first(results: Results, findings: Sequence[Finding]) -> list[Finding]:
    """In their order, but for that."""
    return sorted(findings, key=lambda one: not results.is_of_wins(one))


def against_range(results: Results, finding: Finding) -> str:
    assert finding.judgment
    wanted = _range(*finding.judgment.limits, results.is_share(finding))
    return f"{counted(results, finding)} is {results.level_text(finding)}, and must be {wanted}"


def _range(low: float, high: float, is_share: bool) -> str:
    least, most = (phrases.exact(round(end, 3), is_share) for end in (low, high))
    if math.isfinite(low) and math.isfinite(high):
        return f"from {least} to {most}"
    return f"at least {least}" if math.isfinite(low) else f"at most {most}"


def goals(results: Results, texts: Sequence[str]) -> str:
    return phrases.listed(_goal(results, one) for one in texts)


def _goal(results: Results, text: str) -> str:
    if is_fairness_goal(text):
        key = results.side_name if text == FAIR_SEATS else text.removeprefix(FAIR).strip()
        return f"even wins by {metric_name(results, key)}"
    bounds = Bounds.parse(text)
    metric, fixed = bounds.selector.metric, {key: one for key, one in bounds.selector.by if one}
    name = with_slices(metric_name(results, metric), [*slice_words(results, fixed)])
    is_share = metric in results.focus.metrics and results.focus.is_share(metric)
    return f"{name} {_range(bounds.low, bounds.high, is_share)}"


def nearest_miss(results: Results, candidate: Candidate) -> str:
    if not candidate.findings:
        return "No finding speaks of the goals."
    worst = candidate.findings[0]
    opening = "It misses most in" if worst.verdict == "beyond" else "The nearest to missing is"
    return f"{opening} {counted(results, worst)}, at {results.level_text(worst)}."


def of_candidate(says: Says, results: Results, candidate: Candidate, **slots: Any) -> Claim:
    """Its figure has the findings of the goal that it is furthest from."""
    own = candidate.findings
    alike = (
        one
        for one in own
        if (one.metric, one.by["players"]) == (own[0].metric, own[0].by["players"])
    )
    rows = sorted(((label(results, one), one) for one in alike), key=lambda row: row[0])
    claim = say(says, results, 0, rows, own, worst=nearest_miss(results, candidate), **slots)
    return replace(claim, band="goal")
