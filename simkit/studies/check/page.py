"""Whether a check found drift."""

from collections.abc import Iterator
from typing import Any

from simkit.report import phrases
from simkit.report.catalogue import Says
from simkit.report.changes import changes_table, with_verdict
from simkit.report.claims import Ends, change, say
from simkit.report.document import Claim, Figure, Paragraph, Section, Table
from simkit.report.naming import label
from simkit.report.results import ReportSpec, Results
from simkit.report.what_if_figures import effects
from simkit.schema.baseline import Expected
from simkit.schema.findings import Finding, Verdict
from simkit.schema.manifest import Manifest
from simkit.schema.selectors import selector_of
from simkit.schema.shell import command_line, with_single_quotes
from simkit.studies.run.page import limit_claims, limits_json

from .answer import Gate

OUTCOMES = {"within": "no drift", "beyond": "drift", "unclear": "cannot tell"}
EXITS = {"within": 0, "beyond": 1, "unclear": 3}

_MOST_SAID, _MOST_DRAWN = 4, 16


def verdict(results: Results) -> Verdict:
    """A check that was cut short has not had its look, so it tells nothing."""
    return "unclear" if results.manifest.is_partial else results.answer(Gate).verdict(is_final=True)


def expected(results: Results, finding: Finding) -> Expected:
    assert results.manifest.baseline
    return results.manifest.baseline.metrics[selector_of(finding.metric, finding.by)]


def claims(results: Results) -> Iterator[Claim]:
    gate, found = results.answer(Gate), verdict(results)
    moved, unclear = (with_verdict(gate.findings, one) for one in ("beyond", "unclear"))
    total = len(gate.findings)
    if found == "within":
        rows = [(label(results, one), one) for one in gate.findings[:1]]
        yield say(Says.NO_DRIFT, results, rows=rows, count=total)
    elif found == "beyond":
        count = f"{len(moved)} of {total} metrics moved by more than their tolerances."
        yield say(Says.DRIFT, results, count=count * bool(moved))
    else:
        yield say(Says.MAYBE_DRIFT, results, count=len(unclear), of=total)
    for one in moved[:_MOST_SAID] or unclear[: found == "unclear"]:
        yield change(results, "today's game", one, _ends(results))
    for word, names in (("vanished", gate.vanished), ("appeared", gate.appeared)):
        if names:
            yield say(Says.GONE_OR_NEW, results, word=word, names="; ".join(names))
    yield from limit_claims(results)


def next_steps(results: Results) -> Iterator[str]:
    gate = results.answer(Gate)
    yield f"Changed since the baseline: {'; '.join(results.manifest.changed_since) or 'nothing'}."
    if with_verdict(gate.findings, "beyond") or gate.vanished or gate.appeared:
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
        drawn = effects(
            [(label(results, one), one) for one in found[:_MOST_DRAWN]], results.is_share
        )
        moved = with_verdict(found, "beyond")
        caption = f"{len(moved)} of {len(found)} metrics have clearly drifted."
        figure = Figure(caption + phrases.the_first(_MOST_DRAWN, len(found)), drawn)
        since = map(Paragraph, next_steps(results))
        yield Section("Against the baseline", [*since, figure, *tables(results)])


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
    claims=claims,
    next_steps=next_steps,
    tables=tables,
    sections=sections,
    answer_json=answer_json,
    command=_command,
    wants_repeats=False,
)
