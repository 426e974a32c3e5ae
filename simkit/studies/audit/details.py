"""The parts of an audit's report that lie behind its verdict."""

from collections.abc import Iterator, Sequence

from simkit.report import phrases
from simkit.report.document import Block, Claims, Command, Paragraph, Section, Table
from simkit.report.results import Results
from simkit.schema.shell import command_line

from . import sentences
from .amounts import Amount
from .answer import Audit, Problem
from .flaws import KINDS, Check, Flaw, result_of, worst
from .look import Look
from .record import Attempt, How, Test
from .verdict import claim, grouped

FIX_FILE = "fix.toml"
_RESULTS = {
    "fine": "Fine",
    "problem": "Problem",
    "unclear": "Cannot tell",
    "not applicable": "Does not apply",
}
_MOST_TRIALS = 40


def sections(results: Results) -> Iterator[Section]:
    audit = results.answer(Audit)
    if groups := grouped(audit):
        blocks = [block for own in groups for block in _problem(own, results)]
        yield Section("Every problem", [*blocks, *_using_the_fix(results)])
    yield Section("What was checked", [checked_table(results), *_dropped(audit)])
    further = (
        Section("Seats and starts", [*_evenness(results)]),
        Section("Cards and items", [*_moves(results, "item")]),
        Section("Actions", [*_moves(results, "action")]),
        Section("The shape of a game", [*_shape(results)]),
    )
    yield from (one for one in further if one.blocks)


def _problem(group: Sequence[Problem], results: Results) -> Iterator[Block]:
    audit = results.answer(Audit)
    yield Claims([claim([one], results, in_full=True) for one in group])
    for problem in group:
        for attempt in problem.attempts:
            yield from _trials(attempt, problem.check, results)
            yield from _undone(attempt, audit)


def _trials(attempt: Attempt, check: Check, results: Results) -> Iterator[Table]:
    audit, rows, sides = results.answer(Audit), [], results.sides(check.players)
    parent = audit.record.editions[attempt.parent]
    for edition in (audit.record.editions[name] for name in attempt.trials):
        if own := [one for one in audit.aimed_at(attempt.aim, edition) if one.amount and one.shown]:
            found = worst(own)
            assert found.amount and found.shown
            if not audit.look(edition, check.players).is_dropped(check.test):
                change = " ".join(sentences.changes(edition, audit, parent)) or "No change."
                cells = [
                    change,
                    sentences.measure(found, audit),
                    _cell(found.shown, found, results),
                ]
                rows.append((edition.name != attempt.best, found.amount.value, cells))
    if rows[1:]:
        title = (
            f"Changes that were tried with {results.count_name(sides.players)}, before relearning"
        )
        best = [cells for *_, cells in sorted(rows)[:_MOST_TRIALS]]
        yield Table(title, ["Change", "Measure", "Result"], best, folded=True, text_columns=2)


def _undone(attempt: Attempt, audit: Audit) -> Iterator[Paragraph]:
    if not attempt.confirmation or not attempt.is_over or audit.holds(attempt):
        return
    edition = audit.record.editions[attempt.confirmation]
    left = [one for one in audit.aimed_at(attempt.aim, edition) if one.result == "problem"]
    tried = " ".join(sentences.changes(edition, audit, audit.record.editions[attempt.parent]))
    if left or (worse := next(audit.made_worse(edition), None)):
        found = worst(left) if left else worse
        assert found
        cause = "The problem remained." if left else "It brought another problem."
        said = f"{sentences.headline(found, audit)} " * (not left) + sentences.evidence(
            found, audit
        )
        yield Paragraph(f"This was checked on fresh deals, and failed. {tried} {cause} {said}")


def _using_the_fix(results: Results) -> Iterator[Block]:
    if has_fix_file(results.answer(Audit)):
        yield Paragraph(
            f"{FIX_FILE}, in the audit's folder, has all the confirmed changes. From that folder, "
            "this audits the mended game:"
        )
        game = results.manifest.game.name
        yield Command(command_line("audit", game, "--data", FIX_FILE))


def has_fix_file(audit: Audit) -> bool:
    return any(one.fix and one.fix.is_confirmed for one in audit.problems)


def checked_table(results: Results) -> Table:
    audit, counts = results.answer(Audit), results.question.players
    rows = [
        [sentences.KIND_NAMES[kind], *(_RESULTS[audit.result(kind, count)] for count in counts)]
        for kind in KINDS
    ]
    header = ["Check", *map(results.count_name, counts)]
    return Table("The result of each kind of check", header, rows, text_columns=len(header))


def _dropped(audit: Audit) -> Iterator[Table]:
    trials = {name for one in audit.record.attempts for name in one.trials}
    own = (one for one in audit.record.dropped if one.variant.rpartition(": ")[0] not in trials)
    if rows := [[str(one.players), one.variant, one.cause] for one in own]:
        yield Table("Tests that could not be played", ["Players", "Test", "Why"], rows, False, 3)


def _cell(amount: Amount | None, check: Check, results: Results) -> str:
    if not amount:
        return phrases.NOTHING
    low, high = amount.interval()
    if sentences.is_of_score(check, results.sides(check.players)):
        return f"{amount.value:,.1f} ({low:,.1f} to {high:,.1f})"
    return f"{100 * amount.value:.1f}% ({100 * low:.1f} to {100 * high:.1f})"


def _present(results: Results, *kinds: str) -> list[Check]:
    audit = results.answer(Audit)
    return [one for one in audit.checks(audit.record.present) if one.flaw.kind in kinds]


def _evenness(results: Results) -> Iterator[Block]:
    audit, tolerance = results.answer(Audit), results.manifest.tolerances["win_share"] / 100
    checks = _present(results, "seat", "start")
    if checks:
        yield Paragraph(
            f"A share that is surely more than {phrases.points(tolerance)} from fair is a problem. "
            f"Otherwise, one that is surely within {phrases.points(1.5 * tolerance)} is fine."
        )
    for flaw, title in (
        (Flaw.UNFAIR_SEAT, "Wins by seat"),
        (Flaw.UNFAIR_START, "Wins by faction or start"),
        (Flaw.UNFAIR_MATCHUP, "Matchups"),
    ):
        rows = [
            [
                str(one.players),
                f"{one.facts['trait']}: {one.name}"
                if "trait" in one.facts
                else sentences.measure(one, audit),
                _RESULTS[one.result],
                _cell(one.shown, one, results),
                sentences.percent(one.usual),
            ]
            for one in checks
            if one.flaw is flaw
        ]
        if rows:
            header = ["Players", "Who", "Verdict", "Share", "Fair"]
            yield Table(title, header, rows, flaw is not Flaw.UNFAIR_SEAT, 3)


def _moves(results: Results, kind: str) -> Iterator[Block]:
    audit, checks = results.answer(Audit), _present(results, kind)
    if not (checks and audit.record.present):
        return
    yield Paragraph(
        "One player never makes the move, or makes it whenever possible, while the others play as "
        "usual. Where there are no rivals, the whole table does so."
    )
    for count in dict.fromkeys(one.players for one in checks):
        look, own = (
            audit.look(audit.record.present, count),
            [one for one in checks if one.players == count],
        )
        rows = [
            _move_row([one for one in own if one.group == subject], look, results)
            for subject in dict.fromkeys(one.group for one in own)
        ]
        outcome = "wins" if look.sides.has_wins else "score"
        header = [
            kind.capitalize(),
            "Verdict",
            "Cost",
            "Taken when offered",
            f"Never: {outcome}",
            f"Always: {outcome}",
        ]
        if not any(row[2] != phrases.NOTHING for row in rows):
            header, rows = [*header[:2], *header[3:]], [[*row[:2], *row[3:]] for row in rows]
        usual = sentences.number(own[-1].usual, own[-1], look.sides)
        title = f"With {results.count_name(count)}, where {usual} is usual"
        yield Table(title, header, rows, folded=True, text_columns=2)


def _move_row(checks: Sequence[Check], look: Look, results: Results) -> list[str]:
    first, survey = checks[0], look.survey()
    subject, cost = first.group, first.facts.get("cost")
    own = [one for one in (survey.choices if survey else ()) if (one.item or one.kind) == subject]
    rate = phrases.percent(first.facts.get("rate", own[0].rate)) if own else "never offered"
    never, always = (look.result(Test(how, subject)) for how in (How.FORBID, How.PREFER))
    never = next((one.shown for one in checks if one.test.how is How.WITHOUT), never)
    return [
        *(
            first.name.strip("“”"),
            _RESULTS[result_of(checks)],
            phrases.NOTHING if cost is None else str(cost),
        ),
        *(rate, _cell(never, first, results), _cell(always, first, results)),
    ]


def _shape(results: Results) -> Iterator[Table]:
    audit = results.answer(Audit)
    checks = _present(results, "snowball", "track", "luck", "difficulty", "length", "stall")
    rows = [
        [str(one.players), sentences.KIND_NAMES[one.flaw.kind], _RESULTS[one.result], said]
        for one in checks
        if one.shown and one.flaw is not Flaw.TOO_HARD and (said := sentences.neutral(one, audit))
    ]
    if rows:
        yield Table(
            "Leads, tracks, skill and length",
            ["Players", "Check", "Verdict", "Finding"],
            rows,
            True,
            4,
        )
