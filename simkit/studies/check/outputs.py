"""A check's outcome for other programs: JUnit XML, a Markdown summary and a line of history."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from xml.etree import ElementTree

from simkit.report import phrases
from simkit.report.claims import against_range
from simkit.report.document import Claims, Document, Paragraph, Section, Verdict
from simkit.report.naming import counted
from simkit.report.render import markdown
from simkit.report.results import Results
from simkit.report.terminal import harmless
from simkit.schema.baseline import Checked, Observed
from simkit.schema.selectors import selector_of

from . import page
from .answer import Gate


def junit(checks: Sequence[Results]) -> bytes:
    """Drift is a failure. What cannot be told is an error, so that it never passes for green."""
    root = ElementTree.Element("testsuites", name="simkit check")
    for results in checks:
        cases, title = list(_cases(results)), harmless(results.question.title)
        verdicts = [verdict for _, verdict, _ in cases]
        undecided = verdicts.count("unclear")
        # A check stops at its first clear drift, and the rest is then merely not settled.
        word = "skipped" if page.verdict(results) == "beyond" else "error"
        counts = {
            "tests": len(cases),
            "failures": verdicts.count("beyond"),
            "errors": undecided * (word == "error"),
            "skipped": undecided * (word == "skipped"),
        }
        suite = ElementTree.SubElement(
            root, "testsuite", {"name": title, **{key: str(count) for key, count in counts.items()}}
        )
        for name, verdict, message in cases:
            case = ElementTree.SubElement(suite, "testcase", classname=title, name=harmless(name))
            if verdict != "within":
                tag = "failure" if verdict == "beyond" else word
                ElementTree.SubElement(case, tag, message=harmless(message))
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def summary(checks: Sequence[Results]) -> bytes:
    outcomes = [f"{one.question.title}: {page.OUTCOMES[page.verdict(one)]}" for one in checks]
    sections = [
        Section(
            outcome,
            [Claims([*page.claims(one)]), *map(Paragraph, page.next_steps(one)), *page.tables(one)],
        )
        for outcome, one in zip(outcomes, checks, strict=True)
    ]
    games = phrases.games(sum(one.manifest.games_played for one in checks))
    basis = [f"{games}. Brackets hold 95% intervals."]
    return markdown(
        Document("Balance check", Verdict("", Claims.of(outcomes).claims), basis, sections)
    )


def history_entry(results: Results) -> Checked:
    observed = {}
    for one in results.answer(Gate).findings:
        then, now = page.expected(results, one), results.level(one.variant, one)
        assert now
        estimate, low, high = (float(f"{end:.6g}") for end in (now.estimate, now.low, now.high))
        is_share, label = results.is_share(one), counted(results, one)
        observed[selector_of(one.metric, one.by)] = Observed(
            estimate, low, high, then.estimate, then.tolerance, is_share, label
        )
    time = datetime.now(UTC).replace(microsecond=0)
    return Checked(
        time=time,
        baseline=results.question.title,
        verdict=page.verdict(results),
        metrics=dict(sorted(observed.items())),
    )


def _cases(results: Results) -> Iterator[tuple[str, str | None, str]]:
    found = results.answer(Gate)
    for one in found.findings:
        message = f"{phrases.change_verdict(one)}: {results.change_text(one)}"
        yield selector_of(one.metric, one.by), one.verdict, message
    for one in found.limits:
        yield (
            f"limit of {selector_of(one.metric, one.by)}",
            one.verdict,
            against_range(results, one),
        )
    vanished = [*found.vanished, *found.unmeasured]
    for word, names in (("vanished", vanished), ("appeared", found.appeared)):
        yield from ((name, "beyond", f"It has {word} since the baseline.") for name in names)
