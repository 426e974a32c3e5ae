"""One report from several: a study file's questions, or a check's baselines."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence

from simkit.schema.study_file import study_command

from . import basis, kinds
from .document import Block, Command, Document, Folded, Heading, Paragraph, Points, Section
from .results import Results
from .sections import method

_MOST_FIRST, _MOST_OF_ONE = 6, 3
_FIRST_NOTE = "These are the first {} answers of {}. Each part opens with its own."
_STRIKING = {"turns": "longest", "margin": "most one-sided"}


def run_set_report(title: str, parts: Sequence[Results], folders: Sequence[str]) -> Document:
    """What several questions rest on is said once."""
    first, is_check = parts[0], parts[0].manifest.kind == "check"
    one_game = all(one.manifest.game == first.manifest.game for one in parts)
    common = _common(parts) if one_game else []
    answers = [kinds.answer(one) for one in parts]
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
    repeat: list[Block] = [
        Paragraph("In the study's folder, this plays all of it again:"),
        Command("simkit study study.toml"),
    ]
    return Document(
        title,
        [line for said in leading for line in said],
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
        [
            question * (place == 0)
            for question, said in zip(asked, leading, strict=False)
            for place in range(len(said))
        ],
    )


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
    watched = len(results.question.watch) * (results.manifest.kind == "run")
    return min(max(watched, 1), _MOST_OF_ONE)


def _blocks(
    results: Results,
    folder: str,
    said: Sequence[str],
    sections: Sequence[Section],
    common: Sequence[str],
) -> Iterator[Block]:
    yield Points(said)
    notes = [
        results.question.about,
        *(one for one in basis.unchecked(results) if one not in common),
    ]
    if any(notes):
        yield Paragraph(" ".join(filter(None, notes)))
    for section in sections:
        if len(sections) > 1 and section.title:
            yield Heading(section.title)
        yield from section.blocks
    own = [line for line in basis.basis(results) if line not in (*common, *notes)]
    yield Folded("How this was played", " ".join(own), study_command(results.manifest))
    if results.manifest.kind == "run" and results.counts:
        yield from _striking(results, folder, results.counts[-1])


def _striking(results: Results, folder: str, players: int) -> Iterator[Block]:
    games = {
        name: found[1] for one, name in _STRIKING.items() if (found := results.record(one, players))
    }
    variant = f" --variant {shlex.quote(results.variant.name)}" * (
        len(results.manifest.variants) > 1
    )
    commands = (
        f"simkit replay {folder}{variant} --players {players} --game {game}"
        for game in games.values()
    )
    about = f"In the study's folder, to read the {' and the '.join(games)} game:"
    yield Folded("Striking games", about, "\n".join(commands))
