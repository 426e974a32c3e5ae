"""Puts together what any kind of study says, prints and reports."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from simkit.schema.findings import Finding, Key, without_effect

from . import basis, cautions, own_words, repeats, replies, slices
from .catalogue import Says
from .claims import say
from .document import Claim, Claims, Document, Section, Table, Verdict
from .first_figure import figure_of
from .results import Results

WORDS_ON_A_SCREEN = 215
"""Of text. A figure's own take the rest of 250."""
_MOST_CLAIMS = 5


def claims(results: Results) -> list[Claim]:
    """All of them, the most important first. Whatever the study was asked about leads."""
    if not results.manifest.games_played:
        return [say(Says.NO_GAMES, results)]
    watched, sliced = [*results.spec.watched(results)], [*slices.claims(results)]
    own = [*results.spec.claims(results)]
    said = [*watched, *own, *sliced] if results.focus.spec.compares else [*sliced, *watched, *own]
    said = _grounds_first(results, said)
    said[:1] = [own_words.worded(results, one) for one in said[:1]]
    distinct = {one.text: one for one in said or [say(Says.TOO_FEW, results)]}
    return cautions.around(results, [*distinct.values(), *_across(results)])


def _grounds_first(results: Results, said: Sequence[Claim]) -> list[Claim]:
    """A claim that says the same of the same findings may say more, so it stands for one."""
    grounds = [*replies.grounds(results)]
    alike = {(_findings_of(one), one.type): one for one in said}
    first = [alike.get((_findings_of(one), one.type), one) for one in grounds]
    told = {*map(_findings_of, grounds)}
    return [*first, *(one for one in said if _findings_of(one) not in told)]


def _findings_of(claim: Claim) -> frozenset[tuple[str, Key]]:
    return frozenset((one.variant, one.key) for _, one in claim.rows)


def _across(results: Results) -> Iterator[Claim]:
    for names, agreements in repeats.agreements(results):
        yield replace(say(Says.ACROSS, results, names=names, agreements=agreements), is_detail=True)


def verdict(results: Results, words: int) -> Verdict:
    """With as many claims as that many words allow."""
    if results.spec.verdict:
        return results.spec.verdict(results, words)
    answer, closing = replies.reply(results), [*cautions.notes(results)]
    closing = [*filter(None, [replies.agreement(results)]), *closing]
    about = " ".join(results.spec.about(results))
    return Verdict(answer, _foremost(results), closing, about).within(words)


def _foremost(results: Results) -> list[Claim]:
    first, *others = claims(results)
    if _is_narrowed(results):
        others = _asked_about(results, others)
    return [first, *(one for one in others if not one.is_detail)][:_MOST_CLAIMS]


def leading(results: Results, words: int) -> Sequence[Claim]:
    """The first claim, and any others that it was asked to watch and that fit beside it."""
    first, *others = _foremost(results)
    if first.is_worded or results.analysis.reply:
        return [first]
    alike = [replace(one, aside="") for one in (first, *others) if one.players == first.players]
    return Verdict("", alike).within(words).claims


def _is_narrowed(results: Results) -> bool:
    question = results.question
    return bool(
        [*results.spec.watched(results)]
        or (results.spec.is_survey and (question.by or question.where))
    )


def _is_asked(results: Results, one: Finding) -> bool:
    return results.focus.is_watched(one.metric, without_effect(one)) or slices.is_sliced(
        results, one
    )


def _asked_about(results: Results, said: Sequence[Claim]) -> list[Claim]:
    return [one for one in said if one.rows and _is_asked(results, one.rows[0][1])]


def sentences(results: Results) -> list[str]:
    if results.spec.verdict:
        return verdict(results, WORDS_ON_A_SCREEN).lines
    whole = replace(verdict(results, 0), claims=claims(results))
    return whole.lines


def evidence(results: Results) -> list[Section]:
    """As one question among others. If it watches or slices findings, it shows only those."""
    spec = results.spec
    if not _is_narrowed(results):
        tables = Section("", [*repeats.folded_tables(results)])
        return [*spec.sections(results), *slices.sections(results), tables]
    blocks = [block for section in slices.sections(results) for block in section.blocks]
    blocks += spec.watched_blocks(results) if [*spec.watched(results)] else ()
    blocks += repeats.folded_tables(results, lambda one: _is_asked(results, one))
    return [Section("", blocks)]


def evidence_in_brief(results: Results) -> list[Table]:
    """As one part of a question: tables of only what it asks about."""
    is_tested = results.spec.is_survey and results.analysis.reply
    if not (is_tested or _is_narrowed(results)):
        return terminal_tables(results)
    asked = repeats.folded_tables(results, lambda one: _is_asked(results, one))
    return [*slices.tables(results), *asked]


def other_claims(results: Results, shown: Verdict, is_one_of_several: bool = False) -> list[Claim]:
    rest = (
        [] if results.spec.verdict else [one for one in claims(results) if one not in shown.claims]
    )
    return _asked_about(results, rest) if is_one_of_several and _is_narrowed(results) else rest


def terminal_tables(results: Results) -> list[Table]:
    tables = [*slices.tables(results), *results.spec.tables(results), *repeats.tables(results)]
    return [table for table in tables if table.rows]


def room_beside(title: str, rests_on: Sequence[str]) -> int:
    return WORDS_ON_A_SCREEN - sum(len(one.split()) for one in (title, *rests_on))


def document(results: Results) -> Document:
    spec = results.spec
    further = [*slices.sections(results), *repeats.sections(results)]
    if spec.is_survey and (blocks := [*spec.watched_blocks(results)]):
        further.insert(0, Section("Watched findings", blocks))
    own = [*spec.sections(results)]
    sections = [*own, *further] if results.focus.spec.compares else [*further, *own]
    is_titled = results.question.title and not results.manifest.baseline  # That is a file's name.
    title = f"{results.manifest.game.title}: {results.question.title if is_titled else spec.title}"
    rests_on = [*filter(None, [results.question.about]), *basis.brief(results)]
    shown = verdict(results, room_beside(title, rests_on))
    if rest := other_claims(results, shown):
        sections.insert(0, Section("Further findings", [Claims(rest)]))
    figure = spec.figure(results) or figure_of(results, [*shown.claims, *rest])
    sections += [*basis.stand_ins(results), *basis.method(results)]
    return Document(title, replace(shown, figure=figure), rests_on, sections)
