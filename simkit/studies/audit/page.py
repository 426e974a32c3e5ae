"""What an audit says, prints and stores."""

from collections.abc import Iterator
from typing import Any

from simkit.report import basis, phrases
from simkit.report.document import Paragraph
from simkit.report.results import ReportSpec, Results
from simkit.schema.changes import Change
from simkit.schema.values import as_toml

from . import sentences
from .answer import Audit, Problem
from .details import FIX_FILE, has_fix_file, sections
from .flaws import KINDS
from .options import AuditOptions
from .verdict import first_figure, verdict


def answer_json(results: Results) -> dict[str, Any]:
    audit = results.answer(Audit)
    return {
        "problems": [_as_json(one, audit) for one in audit.problems],
        "checked": [
            {"kind": kind, "players": count, "result": audit.result(kind, count)}
            for kind in KINDS
            for count in results.question.players
        ],
    }


def _as_json(problem: Problem, audit: Audit) -> dict[str, Any]:
    check, fix = problem.check, problem.fix
    found = {"kind": check.flaw.kind, "players": check.players, "subject": check.subject}
    found |= {"flaw": check.flaw.name.lower(), "statement": sentences.statement(problem, audit)}
    if check.shown:
        low, high = check.shown.interval()
        found |= {"estimate": check.shown.value, "low": low, "high": high}
    if check.flaw.kind == "item":
        found["fair_cost"] = sentences.fair_cost(problem, audit)
    if not fix:
        return found | {"fix": None}
    words = " ".join(sentences.changes(fix.edition, audit))
    return found | {
        "fix": {"set": fix.edition.values, "words": words, "confirmed": fix.is_confirmed}
    }


def sheets(results: Results) -> dict[str, bytes]:
    """The audit's own changes come first, so that the file alone gives the mended game."""
    audit = results.answer(Audit)
    if not has_fix_file(audit):
        return {}
    edition = audit.confirmed[-1]
    lines = [f"# {' '.join(one.split())}" for one in sentences.changes(edition, audit)]
    changes: dict[str, Any] = {}
    for one in (*results.changes, *(Change(*pair) for pair in edition.values.items())):
        earlier = changes.pop(key := one.key + "+" * one.adds, 0)
        changes[key] = earlier + one.value if one.adds else one.value
    lines += [as_toml({key: value})[1:-1] for key, value in changes.items()]
    return {FIX_FILE: "".join(f"{line}\n" for line in lines).encode()}


def rests_on(results: Results) -> Iterator[str]:
    record, manifest = results.answer(Audit).record, results.manifest
    options = results.question.of_kind(AuditOptions)
    learned = phrases.games(options.training_games * len(options.players))
    bot = {
        "given": f"the bot {''.join(options.bots[:1])}",
        "trained": f"a bot that learned the game in {learned}",
        "relearned": f"the bot {''.join(options.bots[:1])}, once it had relearned the game",
    }[record.origin]
    played = f"This rests on {phrases.games(manifest.games_played)}"
    yield f"{played}, played by {bot}." if record.present else f"{played}."
    yield from map(basis.upgrade, manifest.upgrades)
    if record.present and record.learner == "none":
        yield "That bot cannot relearn, so it may overstate what a restriction costs."
    yield from basis.changed(results)
    yield from basis.limits(results)


def method(results: Results) -> list[Paragraph]:
    relearning = results.question.of_kind(AuditOptions).relearning_games
    return [
        Paragraph(
            "Each check measures one amount, such as what a player loses by never taking a card. "
            "It is a problem only if that is surely past a limit, with its interval widened for "
            "all the checks of its sort and for looking again as games are added. It is fine if it "
            "is surely below a slightly higher one. Further games go to the checks that are "
            "neither. Likely ranges, and those in brackets, are 95% intervals. They cover the luck "
            "of the deals, and not the choice of bots."
        ),
        Paragraph(
            "A fix is sought by trying other values, the smallest change first. It is confirmed "
            "if the problem is gone on fresh deals, and no other has appeared or grown."
            + f" Before that, the bot relearns the changed game in {phrases.games(relearning)} at "
            "each player count." * bool(relearning)
        ),
    ]


REPORT = ReportSpec(
    title="audit",
    verdict=verdict,
    figure=first_figure,
    sections=sections,
    answer_json=answer_json,
    sheets=sheets,
    basis=rests_on,
    method=method,
    wants_repeats=False,
)
