"""One report from several: a study file's questions, or a check's baselines."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from simkit.store.run_sets import RunSet, Topic

from . import basis, cautions, pages, phrases, repeats, replies
from .document import (
    Block,
    Claim,
    Claims,
    Command,
    Document,
    Figure,
    Fold,
    Heading,
    Paragraph,
    Section,
    Verdict,
)
from .first_figure import figure_of
from .results import Results

_WORDS_FOR_EACH, _WORDS_FOR_A_PART = 110, 40
_SAID_BY_THE_REPLY = (
    *("even", "uneven", "maybe_even"),
    *("goals_met", "goals_unclear", "goals_missed", "maybe_dominance"),
)
_Run = tuple[Results, str]
"""With its folder."""


def run_set_report(run_set: RunSet, parts: Sequence[Results]) -> Document:
    """What several questions rest on is said once."""
    first, common, rests_on = parts[0], _common(parts), basis_of(parts)
    questions = run_set.questions(zip(parts, run_set.folders, strict=True))
    words, sections = pages.room_beside(run_set.title, rests_on), []
    if first.spec.verdict and not questions[0][0]:  # It speaks for the whole game.
        opening, behind = pages.verdict(first, words), _behind(questions.pop(0)[1][0], common)
        sections.append(Section(first.question.title, [*behind], first.question.players))
    else:
        opening = Verdict("", _leading(run_set, parts)).within(words - 12)
        more = f"These are the first {len(opening.claims)} answers of {len(questions)}."
        opening = replace(opening, closing=[more] * (len(opening.claims) < len(questions)))
    for place, (topic, own) in enumerate(questions, start=1):
        title = topic.title if topic else own[0][0].question.title
        blocks = _of_parts(topic, own, common) if topic else _of_one(own[0], common)
        counts = sorted({count for one, _ in own for count in one.question.players})
        sections.append(Section(f"{place}. {title}", [*blocks], tuple(counts)))
    sections += basis.stand_ins(first, in_brief=True) if _are_of_one_game(parts) else ()
    sections.append(_method(parts, [one for one in common if one not in rests_on]))
    return Document(
        run_set.title, replace(opening, figure=_verdict(first).figure), rests_on, sections
    )


def _method(parts: Sequence[Results], common: Sequence[str]) -> Section:
    repeat: list[Block] = [
        Paragraph("In the study's folder, this plays all of it again:"),
        Command("simkit study study.toml"),
    ]
    explained = dict.fromkeys(paragraph for one in parts for paragraph in basis.explanation(one))
    blocks: list[Block] = [*map(Paragraph, common), Fold("How verdicts are reached", [*explained])]
    blocks += [*repeat * (not parts[0].manifest.baseline), basis.versions(parts[0])]
    return Section(basis.METHOD, blocks)


def in_brief(run_set: RunSet, parts: Sequence[Results]) -> Iterator[Verdict]:
    """Every answer, for a terminal. The parts of a question stand under its title."""
    for topic, own in groupby(run_set.questions(parts), lambda question: question[0]):
        claims = [_answer(one) for _, runs in own for one in runs]
        yield Verdict(topic.title if topic else "", claims)


def _leading(run_set: RunSet, parts: Sequence[Results]) -> list[Claim]:
    questions = enumerate(run_set.questions(parts), start=1)
    return [replace(_answer(own[0]), section=place) for place, (_, own) in questions]


def _answer(results: Results, words: int = 0) -> Claim:
    """A question, with its answer in brief."""
    own, title = pages.verdict(results, 0), results.question.title
    claims = own.claims if results.spec.verdict else pages.leading(results, words)
    word, stop, rest = own.answer.partition(".")
    said = [rest.strip(), *(part for one in claims for part in (one.headline, one.evidence))]
    asides = [one.aside for one in claims[:1]]
    if claims and not results.spec.verdict:
        first = claims[0]
        if own.answer and first.type in _SAID_BY_THE_REPLY and not first.is_worded:
            del said[1]
        said += [first.remedy]
        asides = [*_asides(results, first), results.question.about * bool(words)]
    question = f"{title}{':' * (title[-1:] not in '?.!')} {word}{stop}".strip()
    return Claim(question, " ".join(filter(None, said)), " ".join(filter(None, asides)))


def _asides(results: Results, claim: Claim) -> Iterator[str]:
    yield claim.test * claim.is_worded
    if claim.players and results.question.players[1:]:
        yield f"These figures are for {results.count_name(claim.players[0])}."
    if results.analysis.reply:
        yield replies.agreement(results)
    elif claim.stated:
        names = {one.key: name for name, one in claim.rows if claim.rows[1:]}
        yield repeats.in_brief(results, claim.stated[0], names.get(claim.stated[0].key, ""))


def basis_of(parts: Sequence[Results]) -> list[str]:
    # Questions that differ only in what they look at play the very same games.
    manifests = (one.manifest for one in parts)
    distinct = {repr((one.game, one.seed, one.variants, one.parts)): one for one in manifests}
    games = phrases.games(sum(one.games_played for one in distinct.values()))
    limits = basis.limits(parts[0]) if _are_of_one_game(parts) else ()
    return [f"{games} in all. Brackets hold 95% intervals.", *limits]


def _are_of_one_game(parts: Sequence[Results]) -> bool:
    return all(one.manifest.game == parts[0].manifest.game for one in parts)


def _verdict(results: Results) -> Verdict:
    verdict = pages.verdict(results, _WORDS_FOR_EACH)
    figure = results.spec.figure(results) or figure_of(results, verdict.claims)
    return replace(verdict, figure=figure)


def _common(parts: Sequence[Results]) -> list[str]:
    """A bot is described if it plays often. Anything else must be true of every part."""
    if not _are_of_one_game(parts):
        return []
    uses = Counter(line for one in parts for line in basis.bots(one))
    said = [[*basis.unchecked(one), *basis.limits(one)] for one in parts]
    return [
        *(line for line, count in uses.items() if count > len(parts) // 3),
        *(line for line in said[0] if all(line in own for own in said)),
    ]


def _of_one(run: _Run, common: Sequence[str]) -> Iterator[Block]:
    yield _verdict(run[0])
    yield from _behind(run, common)


def _of_parts(topic: Topic, runs: Sequence[_Run], common: Sequence[str]) -> Iterator[Block]:
    """A line or two for each part, beside the first figure that sets things side by side."""
    figures = [_titled_figure(one) for one, _ in runs]
    drawn = [(own, one) for own, (one, _) in zip(figures, runs, strict=True) if own]
    drawn.sort(key=lambda pair: not pages.claims(pair[1])[0].rows[1:])
    shown = drawn[0][0] if drawn else None
    notes = dict.fromkeys(line for one, _ in runs for line in cautions.notes(one))
    yield Verdict(
        "",
        [_answer(one, _WORDS_FOR_A_PART) for one, _ in runs],
        [*filter(None, [topic.about]), *notes],
        figure=shown,
    )
    inside: list[Block] = []
    for (one, folder), figure in zip(runs, figures, strict=True):
        inside += [
            Heading(one.question.title),
            *([figure] if figure and figure is not shown else []),
        ]
        inside += [*pages.evidence_in_brief(one), *_how_played(one, folder, common)]
    yield Fold("The evidence, and how it was played", inside)


def _titled_figure(results: Results) -> Figure | None:
    figure = _verdict(results).figure
    return figure and replace(figure, finding=results.question.title)


def _how_played(results: Results, folder: str, said: Sequence[str]) -> list[Block]:
    own = [line for line in basis.basis(results) if line not in said]
    played: list[Block] = [Paragraph(" ".join(own)), Command(results.command)]
    return [*played, *results.spec.afterword(results, folder)]


def _behind(run: _Run, common: Sequence[str]) -> Iterator[Block]:
    results, folder = run
    unchecked = [line for line in basis.unchecked(results) if line not in common]
    notes = [results.question.about, *unchecked]
    if any(notes):
        yield Paragraph(" ".join(filter(None, notes)))
    rest = pages.other_claims(results, pages.verdict(results, _WORDS_FOR_EACH), True)
    inside, sections = list[Block]([Claims(rest)] if rest else []), pages.evidence(results)
    for section in sections:
        inside += [Heading(section.title)] * bool(len(sections) > 1 and section.title)
        inside += section.blocks
    yield Fold("The evidence", inside)
    yield Fold("How this was played", _how_played(results, folder, [*common, *notes]))
