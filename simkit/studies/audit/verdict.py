"""An audit's first screen: its worst problems with their fixes, and then what is fine."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from simkit.report import phrases
from simkit.report.cautions import own_tolerances
from simkit.report.document import Claim, Figure, Verdict
from simkit.report.replies import reply
from simkit.report.results import Results

from . import figure, sentences
from .answer import Audit, Problem
from .flaws import KINDS, Flaw
from .record import PLAIN

_WORDS_FOR_THE_REST, _MOST_SHOWN, _MOST_CHANGES = 7, 4, 3


def grouped(audit: Audit) -> list[list[Problem]]:
    """The same problem at several counts, the worst first."""
    groups = defaultdict(list)
    for problem in audit.problems:
        check = problem.check
        is_ahead = check.shown and check.shown.value > check.usual
        groups[check.flaw, check.group, check.subject, check.is_preferring, is_ahead].append(
            problem
        )
    return [*groups.values()]


def claim(group: Sequence[Problem], results: Results, in_full: bool = False) -> Claim:
    audit, (problem, *others) = results.answer(Audit), group
    check, sides = problem.check, results.sides(problem.check.players)
    aside = f"With {results.count_name(check.players)}" * (len(results.question.players) > 1)
    if others:
        aside += (
            f", and also with {phrases.listed(sorted(str(one.check.players) for one in others))}"
        )
    aside += ". " * bool(aside)
    if check.shown and check.flaw is not Flaw.UNEVEN_LENGTH:
        low, high = (sentences.number(end, check, sides) for end in check.shown.interval())
        aside += f"Likely range: {low} to {high}." if low != high else ""
    players = tuple(sorted(one.check.players for one in group))
    remedy = " ".join([*sentences.of_cost(problem, audit), *_remedy(problem, audit, in_full)])
    said = sentences.headline(check, audit), sentences.evidence(check, audit)
    return Claim(*said, aside.strip(), remedy, players)


def _remedy(problem: Problem, audit: Audit, in_full: bool) -> Iterator[str]:
    if not (fix := problem.fix):
        yield from [sentences.no_fix(problem)] * bool(in_full or problem.attempts)
        return
    first = next(one for one in audit.problems if one.fix and one.fix.edition is fix.edition)
    if first is not problem and not in_full:
        yield (
            "The same change mends it."
            if first is audit.problems[0]
            else "A change above mends it."
        )
        return
    above = (one.fix.edition for one in audit.problems[: audit.problems.index(problem)] if one.fix)
    parent = (
        None if in_full else next((one for one in above if one.name == fix.edition.parent), None)
    )
    changes = [*sentences.changes(fix.edition, audit, parent)]
    yield "Fix, beside the one above:" if parent else "Fix:"
    if len(changes) > _MOST_CHANGES and not in_full:
        changes = [f"Change {len(changes)} values, which are listed below."]
    yield from changes
    yield sentences.outcome(problem, fix, audit)


def verdict(results: Results, words: int) -> Verdict:
    groups = grouped(results.answer(Audit))
    answer = " ".join(filter(None, (reply(results), _answer(results, groups))))
    closing = [*_fine_and_unclear(results), *own_tolerances(results)]
    worst = [claim(group, results) for group in groups[:_MOST_SHOWN]]
    shown = Verdict(answer, worst, closing, is_ranked=True).within(words - _WORDS_FOR_THE_REST)
    return replace(shown, closing=[*_the_rest(groups[len(shown.claims) :]), *closing])


def _answer(results: Results, groups: Sequence[Sequence[Problem]]) -> str:
    if results.manifest.is_partial:
        return f"This audit is unfinished. So far: {phrases.count(len(groups), 'problem')}."
    if not groups:
        return "No problem was found."
    fixed = sum(bool(own[0].fix and own[0].fix.is_confirmed) for own in groups)
    found = f"{phrases.count(len(groups), 'problem')} {'were' if groups[1:] else 'was'} found"
    if not fixed:
        return f"{found}."
    if fixed == len(groups):
        return f"{found}, and {'each' if groups[1:] else 'it'} has a fix."
    return f"{found}, and {fixed} of them {'have' if fixed > 1 else 'has'} a fix."


def _the_rest(groups: Sequence[Sequence[Problem]]) -> Iterator[str]:
    if groups:
        yield f"The report lists {phrases.count(len(groups), 'lesser problem')} too."


def _fine_and_unclear(results: Results) -> Iterator[str]:
    audit, fine, unclear = results.answer(Audit), list[str](), list[str]()
    for kind in KINDS:
        found = {audit.result(kind, count) for count in results.question.players}
        if "problem" not in found and found != {"not applicable"}:
            (unclear if "unclear" in found else fine).append(sentences.KIND_NAMES[kind].lower())
    if fine:
        yield f"Fine: {'; '.join(fine)}."
    if unclear:
        yield f"Cannot tell yet: {'; '.join(unclear)}."


def first_figure(results: Results) -> Figure | None:
    audit = results.answer(Audit)
    worst = [own[0] for own in grouped(audit)]
    if rows := [row for one in worst if (row := _row(one, results))][:_MOST_SHOWN]:
        return Figure("How large the worst problems are.", figure.shares(rows))
    checks, players = audit.checks(audit.record.present), results.question.players[-1]
    seats = [
        figure.Row(phrases.upper_first(one.name), one.shown.value, *one.shown.interval(), one.usual)
        for one in checks
        if one.flaw is Flaw.UNFAIR_SEAT and one.players == players and one.shown
    ]
    if seats:
        return Figure(f"Wins with {results.count_name(players)}.", figure.shares(seats, False))
    looks = [
        audit.look(one, count) for one in [audit.record.present] if one for count in results.counts
    ]
    rows = [
        figure.Row(results.count_name(one.players), found.value, *found.interval(), None)
        for one in looks
        if not one.sides.has_rivals and (found := one.result(PLAIN))
    ]
    caption = "Games won." if results.has_wins else "Mean score."
    return Figure(caption, figure.shares(rows, False, results.has_wins)) if rows else None


def _row(problem: Problem, results: Results) -> figure.Row | None:
    check, audit, fix = problem.check, results.answer(Audit), problem.fix
    if not check.shown or sentences.is_of_score(check, results.sides(check.players)):
        return None
    after = (
        [one for one in audit.aimed_at(check.aim, fix.edition) if one.subject == check.subject]
        if fix
        else []
    )
    label = sentences.measure(check, audit)
    label += f", {results.count_name(check.players)}" * (len(results.question.players) > 1)
    fixed = after[0].shown.value if after and after[0].shown else None
    return figure.Row(label, check.shown.value, *check.shown.interval(), check.usual or None, fixed)
