"""Whether a check found drift."""

from collections.abc import Iterator
from typing import Any

from simkit.report.changes import Ends, changes_table, movement, undecided, with_verdict
from simkit.report.document import Figure, Section, Table
from simkit.report.naming import counted
from simkit.report.results import ReportSpec, Results
from simkit.report.what_if_figures import effects
from simkit.schema.baseline import Expected
from simkit.schema.findings import Finding, Verdict
from simkit.schema.manifest import Manifest
from simkit.schema.selectors import selector_of
from simkit.schema.shell import command_line, with_single_quotes
from simkit.studies.run.page import limit_sentences, limits_json

from .answer import Gate

OUTCOMES = {"within": "no drift", "beyond": "drift", "unclear": "cannot tell"}
EXITS = {"within": 0, "beyond": 1, "unclear": 3}

_MOST_SAID = 4


def verdict(results: Results) -> Verdict:
    """A check that was cut short has not had its look, so it tells nothing."""
    return "unclear" if results.manifest.is_partial else results.answer(Gate).verdict(is_final=True)


def expected(results: Results, finding: Finding) -> Expected:
    assert results.manifest.baseline
    return results.manifest.baseline.metrics[selector_of(finding.metric, finding.by)]


def sentences(results: Results) -> Iterator[str]:
    gate, found = results.answer(Gate), verdict(results)
    moved, total = with_verdict(gate.findings, "beyond"), len(gate.findings)
    if found == "within":
        yield f"No drift: all {total} metrics are within their tolerances of the baseline."
    elif found == "beyond":
        count = f": {len(moved)} of {total} metrics moved by more than their tolerances"
        said = (
            results.with_count(one.by["players"], movement(results, one, _ends(results))) + "."
            for one in moved[:_MOST_SAID]
        )
        yield " ".join([f"Drift{count * bool(moved)}.", *said])
    else:
        unclear = with_verdict(gate.findings, "unclear")
        largest = undecided(results, unclear) if unclear else ""
        yield f"Cannot tell: {len(unclear)} of {total} metrics are unclear. {largest}".strip()
    for word, names in (("vanished", gate.vanished), ("appeared", gate.appeared)):
        if names:
            yield f"These metrics have {word} since the baseline: {'; '.join(names)}."
    yield from limit_sentences(results)
    yield f"Changed since the baseline: {'; '.join(results.manifest.changed_since) or 'nothing'}."
    if moved or gate.vanished or gate.appeared:
        yield f"If that is intended: {command_line('accept', results.question.title)}"


def answer_json(results: Results) -> dict[str, Any]:
    gate, found = results.answer(Gate), verdict(results)
    return {
        "outcome": OUTCOMES[found],
        "exit": EXITS[found],
        "changed_since": list(results.manifest.changed_since),
        "appeared": list(gate.appeared),
        "vanished": list(gate.vanished),
        **limits_json(results),
    }


def tables(results: Results) -> Iterator[Table]:
    title, found = "Metrics, largest change first", results.answer(Gate).findings
    yield changes_table(results, title, found, _ends(results), ("Baseline", "Now"))


def sections(results: Results) -> Iterator[Section]:
    if found := results.answer(Gate).findings:
        rows = [(counted(results, one), one) for one in found[:60]]
        drawn = effects(rows, "Change since the baseline, in tolerances")
        moved = with_verdict(found, "beyond")
        caption = f"{len(moved)} of {len(found)} metrics have clearly drifted."
        yield Section("Against the baseline", [Figure(caption, drawn), *tables(results)])


def _ends(results: Results) -> Ends:
    def ends(finding: Finding) -> tuple[float, float]:
        before = expected(results, finding).estimate
        return before, before + finding.estimate

    return ends


def _command(manifest: Manifest) -> str:
    asked = ("--games", str(manifest.games), "--seed", str(manifest.seed))
    stored = manifest.baseline.study.get("set", ()) if manifest.baseline else ()
    typed = (with_single_quotes(str(one)) for one in manifest.question.set[len(stored) :])
    changes = [word for one in typed for word in ("--set", one)]
    return command_line("check", manifest.question.title, *asked, *changes)


REPORT = ReportSpec(
    title="balance check",
    sentences=sentences,
    tables=tables,
    sections=sections,
    answer_json=answer_json,
    command=_command,
    wants_repeats=False,
)
