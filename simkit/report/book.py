"""One report from several: a study file's questions, or a check's baselines."""

from collections.abc import Iterator, Sequence

from .document import Block, Document, Heading, Paragraph, Points, Section
from .results import Results
from .sections import method


def book_report(title: str, reports: Sequence[tuple[Results, Document]]) -> Document:
    """What every question rests on is said once."""
    documents = [document for _, document in reports]
    common = [line for line in documents[0].basis if all(line in one.basis for one in documents)]
    titles = [f"{place}. {results.question.title}" for place, (results, _) in enumerate(reports, 1)]
    games = sum(results.manifest.games_played for results, _ in reports)
    sections = [
        Section(name, list(_blocks(document, common)))
        for name, document in zip(titles, documents, strict=True)
    ]
    first = reports[0][0]
    one_game = all(results.manifest.game == first.manifest.game for results, _ in reports)
    return Document(
        title,
        [
            f"{name}{'' if name[-1] in '?.!' else ':'} {one.headlines[0]}"
            for name, one in zip(titles, documents, strict=True)
        ],
        [f"{games:,} games in all. Each part names its own bots and games.", *common],
        [
            *sections,
            *(method.stand_ins(first) if one_game else ()),
            Section(method.METHOD, method.explanation(first)),
        ],
    )


def _blocks(document: Document, common: Sequence[str]) -> Iterator[Block]:
    yield Points(document.headlines)
    yield Paragraph(" ".join(line for line in document.basis if line not in common))
    for section in document.sections:
        if section.title == method.METHOD:
            yield from section.blocks[-2:]
        elif section.title != method.STAND_INS:
            yield Heading(section.title)
            yield from section.blocks
