"""One report from several: a study file's questions, or a check's baselines."""

from collections import Counter
from collections.abc import Iterator, Sequence

from simkit.schema.study_file import study_command

from . import basis, kinds
from .document import Block, Command, Document, Folded, Heading, Paragraph, Points, Section
from .results import Results
from .sections import method

_MOST_FIRST = 5
_FIRST_NOTE = "These are the first {} answers of {}. Each part opens with its own."


def book_report(title: str, parts: Sequence[Results]) -> Document:
    """What several questions rest on is said once."""
    first, is_check = parts[0], parts[0].manifest.kind == "check"
    one_game = all(one.manifest.game == first.manifest.game for one in parts)
    uses = Counter(line for one in parts for line in dict.fromkeys(basis.background(one)))
    common = [line for line, count in uses.items() if one_game and count > len(parts) // 3]
    titles = [f"{place}. {one.question.title}" for place, one in enumerate(parts, start=1)]
    answers = [kinds.answer(one) for one in parts]
    leading = [said[0] for said, _ in answers]
    asked = [one.question.title + ":" * (one.question.title[-1:] not in "?.!") for one in parts]
    shown = leading if is_check else leading[:_MOST_FIRST]
    games = f"{sum(one.manifest.games_played for one in parts):,} games in all."
    more = _FIRST_NOTE.format(len(shown), len(leading)) * (len(shown) < len(leading))
    sections = [
        Section(name, list(_blocks(results, *answer, common)))
        for name, results, answer in zip(titles, parts, answers, strict=True)
    ]
    repeat: list[Block] = [
        Paragraph("In the study's folder, this plays all of it again:"),
        Command("simkit study study.toml"),
    ]
    return Document(
        title,
        shown,
        [
            f"{games} Brackets hold 95% intervals, and pp means percentage points. {more}".strip(),
            *common,
        ],
        [
            *sections,
            *(method.stand_ins(first) if one_game else ()),
            Section(
                method.METHOD,
                [*method.explanation(first), *repeat * (not is_check), method.versions(first)],
            ),
        ],
        asked,
    )


def _blocks(
    results: Results, said: Sequence[str], sections: Sequence[Section], common: Sequence[str]
) -> Iterator[Block]:
    yield Points(said)
    if results.question.about:
        yield Paragraph(results.question.about)
    for section in sections:
        if len(sections) > 1 and section.title:
            yield Heading(section.title)
        yield from section.blocks
    own = [line for line in basis.basis(results) if line not in common]
    yield Folded("How this was played", " ".join(own), study_command(results.manifest))
