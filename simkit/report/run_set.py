"""One report from several: a study file's questions, or a check's baselines."""

from collections import Counter
from collections.abc import Iterator, Sequence

from . import basis, pages
from .document import Block, Command, Document, Folded, Heading, Paragraph, Points, Section
from .results import Results

_MOST_FIRST, _MOST_OF_ONE = 6, 3
_FIRST_NOTE = "These are the first {} answers of {}. Each part opens with its own."


def run_set_report(title: str, parts: Sequence[Results], folders: Sequence[str]) -> Document:
    """What several questions rest on is said once."""
    first, is_check = parts[0], parts[0].manifest.baseline is not None
    one_game = all(one.manifest.game == first.manifest.game for one in parts)
    common = _common(parts) if one_game else []
    answers = [pages.answer(one) for one in parts]
    leading = [said[: _lines_of(one)] for one, (said, _) in zip(parts, answers, strict=True)]
    while not is_check and sum(map(len, leading)) > _MOST_FIRST:
        leading.pop()
    asked = [one.question.title + ":" * (one.question.title[-1:] not in "?.!") for one in parts]
    games = f"{sum(one.manifest.games_played for one in parts):,} games in all."
    more = _FIRST_NOTE.format(len(leading), len(parts)) * (len(leading) < len(parts))
    sections = [
        Section(f"{place}. {one.question.title}", list(_blocks(one, folder, *answer, common)))
        for place, (one, folder, answer) in enumerate(zip(parts, folders, answers, strict=True), 1)
    ]
    if one_game:
        sections += basis.stand_ins(first)
    repeat: list[Block] = [
        Paragraph("In the study's folder, this plays all of it again:"),
        Command("simkit study study.toml"),
    ]
    explained = [*basis.explanation(first), *repeat * (not is_check), basis.versions(first)]
    sections.append(Section(basis.METHOD, explained))
    opening = f"{games} Brackets hold 95% intervals, and pp means percentage points. {more}"
    headlines = [line for said in leading for line in said]
    questions = [
        question * (place == 0)
        for question, said in zip(asked, leading, strict=False)
        for place in range(len(said))
    ]
    return Document(title, headlines, [opening.strip(), *common], sections, questions)


def _common(parts: Sequence[Results]) -> list[str]:
    """A bot is described if it plays often. Anything else must be true of every part."""
    uses = Counter(line for one in parts for line in basis.bots(one))
    said = [[*basis.unchecked(one), *basis.limits(one)] for one in parts]
    return [
        *(line for line, count in uses.items() if count > len(parts) // 3),
        *(line for line in said[0] if all(line in own for own in said)),
    ]


def _lines_of(results: Results) -> int:
    """On the first screen. A plain run has a sentence for each thing that it watches."""
    watched = len(results.question.watch) * results.spec.is_survey
    return min(max(watched, 1), _MOST_OF_ONE)


def _blocks(
    results: Results,
    folder: str,
    said: Sequence[str],
    sections: Sequence[Section],
    common: Sequence[str],
) -> Iterator[Block]:
    yield Points(said)
    unchecked = [line for line in basis.unchecked(results) if line not in common]
    notes = [results.question.about, *unchecked]
    if any(notes):
        yield Paragraph(" ".join(filter(None, notes)))
    for section in sections:
        if len(sections) > 1 and section.title:
            yield Heading(section.title)
        yield from section.blocks
    own = [line for line in basis.basis(results) if line not in (*common, *notes)]
    yield Folded("How this was played", " ".join(own), results.command)
    yield from results.spec.afterword(results, folder)
