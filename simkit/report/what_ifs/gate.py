"""Whether a check found drift, and whether a run keeps to its limits."""

from collections.abc import Iterator
from typing import Any

from simkit.analysis.drift import Gate
from simkit.report import phrases
from simkit.report.document import Figure, Section, Table
from simkit.report.naming import counted
from simkit.report.results import Results
from simkit.schema.baseline import Expected
from simkit.schema.findings import Finding, Verdict
from simkit.schema.selectors import selector_of

from .changes import Ends, changes_table, movement, undecided, with_verdict

OUTCOMES = {"within": "no drift", "beyond": "drift", "unclear": "cannot tell"}
EXITS = {"within": 0, "beyond": 1, "unclear": 3}

_MOST_SAID = 4


def answer(results: Results) -> Gate:
    assert isinstance(results.analysis.answer, Gate)
    return results.analysis.answer


def verdict(results: Results) -> Verdict:
    """A check that was cut short has not had its look, so it tells nothing."""
    return "unclear" if results.manifest.is_partial else answer(results).verdict(is_final=True)


def expected(results: Results, finding: Finding) -> Expected:
    assert results.manifest.baseline
    return results.manifest.baseline.metrics[selector_of(finding.metric, finding.by)]


def sentences(results: Results) -> Iterator[str]:
    gate, found = answer(results), verdict(results)
    moved, total = with_verdict(gate.findings, "beyond"), len(gate.findings)
    if found == "within":
        yield f"No drift: all {total} metrics are within their tolerances of the baseline."
    elif found == "beyond":
        said = (
            results.with_count(one.by["players"], movement(results, one, _ends(results))) + "."
            for one in moved[:_MOST_SAID]
        )
        yield " ".join(
            [
                f"Drift: {len(moved)} of {total} metrics moved by more than their tolerances."
                if moved
                else "Drift.",
                *said,
            ]
        )
    else:
        unclear = with_verdict(gate.findings, "unclear")
        yield (
            f"Cannot tell: {len(unclear)} of {total} metrics are unclear. "
            f"{undecided(results, unclear) if unclear else ''}"
        ).strip()
    for word, names in (("vanished", gate.vanished), ("appeared", gate.appeared)):
        if names:
            yield f"These metrics have {word} since the baseline: {'; '.join(names)}."
    yield from limit_sentences(results)
    yield f"Changed since the baseline: {'; '.join(results.manifest.changed_since) or 'nothing'}."
    if moved or gate.vanished or gate.appeared:
        yield f"If that is intended: simkit accept {results.question.title}"


def limit_sentences(results: Results) -> Iterator[str]:
    gate = answer(results)
    for word, opening in (
        ("beyond", "A limit is broken"),
        ("unclear", "Cannot tell yet whether a limit is kept"),
    ):
        if found := with_verdict(gate.limits, word):
            yield (
                f"{opening}: "
                f"{phrases.some((limit_words(results, one) for one in found), _MOST_SAID, '; ')}."
            )
    if gate.unmeasured and results.counts:
        yield f"No finding speaks of the limits {'; '.join(gate.unmeasured)}."
    elif gate.limits and all(one.verdict == "within" for one in gate.limits):
        yield f"Every limit is kept: {'; '.join(results.question.limits)}."


def limit_words(results: Results, finding: Finding) -> str:
    assert finding.judgment
    is_share, judged = results.is_share(finding), finding.judgment
    ends = {
        "at least": judged.reference - judged.tolerance,
        "at most": judged.reference + judged.tolerance,
    }
    limit = " and ".join(
        f"{word} {phrases.brief(end, is_share)}" for word, end in ends.items() if abs(end) < 10**5
    )
    return f"{counted(results, finding)} is {phrases.level(finding, is_share)}, and must be {limit}"


def answer_json(results: Results) -> dict[str, Any]:
    gate = answer(results)
    limits = {"limits": [one.as_json() for one in gate.limits]} if results.question.limits else {}
    if results.manifest.kind != "check":
        return limits
    found = verdict(results)
    return {
        "outcome": OUTCOMES[found],
        "exit": EXITS[found],
        "changed_since": list(results.manifest.changed_since),
        "appeared": list(gate.appeared),
        "vanished": list(gate.vanished),
        **limits,
    }


def tables(results: Results) -> Iterator[Table]:
    yield changes_table(
        results,
        "Metrics, largest change first",
        answer(results).findings,
        _ends(results),
        ("Baseline", "Now"),
    )


def sections(results: Results) -> Iterator[Section]:
    from simkit.report.what_if_figures import effects

    if found := answer(results).findings:
        drawn = effects(
            [(counted(results, one), one) for one in found[:60]],
            "Change since the baseline, in tolerances",
        )
        caption = (
            f"{len(with_verdict(found, 'beyond'))} of {len(found)} metrics have clearly drifted."
        )
        yield Section("Against the baseline", [Figure(caption, drawn), *tables(results)])


def _ends(results: Results) -> Ends:
    def ends(finding: Finding) -> tuple[float, float]:
        before = expected(results, finding).estimate
        return before, before + finding.estimate

    return ends
