"""One report from several: a study file's questions, or a check's baselines."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from . import basis, pages, phrases
from .document import (
    Block,
    Claim,
    Claims,
    Command,
    Document,
    Fold,
    Heading,
    Paragraph,
    Section,
    Verdict,
)
from .first_figure import figure_of
from .results import Results

_WORDS_FOR_EACH = 110


def run_set_report(title: str, parts: Sequence[Results], folders: Sequence[str]) -> Document:
    """What several questions rest on is said once."""
    first, common, rests_on = parts[0], _common(parts), basis_of(parts)
    verdicts = [_with_figure(one, pages.verdict(one, _WORDS_FOR_EACH)) for one in parts]
    sections = [
        Section(
            f"{place}. {one.question.title}",
            [*_blocks(one, folder, own, common)],
            one.question.players,
        )
        for place, (one, folder, own) in enumerate(zip(parts, folders, verdicts, strict=True), 1)
    ]
    if _are_of_one_game(parts):
        sections += basis.stand_ins(first)
    repeat: list[Block] = [
        Paragraph("In the study's folder, this plays all of it again:"),
        Command("simkit study study.toml"),
    ]
    explained: list[Block] = [Paragraph(one) for one in common if one not in rests_on]
    explained += dict.fromkeys(paragraph for one in parts for paragraph in basis.explanation(one))
    explained += [*repeat * (not first.manifest.baseline), basis.versions(first)]
    sections.append(Section(basis.METHOD, explained))
    words = pages.room_beside(title, rests_on)
    if first.spec.verdict:  # It speaks for the whole game.
        opening = pages.verdict(first, words)
    else:
        opening = Verdict("", answers(parts)).within(words - 12)
        more = f"These are the first {len(opening.claims)} answers of {len(parts)}."
        opening = replace(opening, closing=[more] * (len(opening.claims) < len(parts)))
    return Document(title, replace(opening, figure=verdicts[0].figure), rests_on, sections)


def answers(parts: Sequence[Results]) -> list[Claim]:
    """Each question, with its answer in brief."""
    found = []
    for place, one in enumerate(parts, start=1):
        own, title = pages.verdict(one, 0), one.question.title
        said = [own.answer, *(part for it in own.claims for part in (it.headline, it.evidence))]
        question = title + ":" * (title[-1:] not in "?.!")
        aside = " ".join(it.aside for it in own.claims)
        found.append(Claim(question, " ".join(filter(None, said)), aside, section=place))
    return found


def basis_of(parts: Sequence[Results]) -> list[str]:
    games = phrases.games(sum(one.manifest.games_played for one in parts))
    limits = basis.limits(parts[0]) if _are_of_one_game(parts) else ()
    return [f"{games} in all. Brackets hold 95% intervals.", *limits]


def _are_of_one_game(parts: Sequence[Results]) -> bool:
    return all(one.manifest.game == parts[0].manifest.game for one in parts)


def _with_figure(results: Results, verdict: Verdict) -> Verdict:
    return replace(
        verdict, figure=results.spec.figure(results) or figure_of(results, verdict.claims)
    )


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


def _blocks(
    results: Results, folder: str, verdict: Verdict, common: Sequence[str]
) -> Iterator[Block]:
    yield verdict
    unchecked = [line for line in basis.unchecked(results) if line not in common]
    notes = [results.question.about, *unchecked]
    if any(notes):
        yield Paragraph(" ".join(filter(None, notes)))
    rest, sections = pages.other_claims(results, verdict, True), pages.evidence(results)
    inside: list[Block] = [Claims(rest)] if rest else []
    for section in sections:
        inside += [Heading(section.title)] * bool(len(sections) > 1 and section.title)
        inside += section.blocks
    yield Fold("The evidence", inside)
    own = [line for line in basis.basis(results) if line not in (*common, *notes)]
    played: list[Block] = [Paragraph(" ".join(own)), Command(results.command)]
    yield Fold("How this was played", [*played, *results.spec.afterword(results, folder)])
