"""What each kind of run says, prints and reports."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from simkit.analysis.influence import without_effect
from simkit.schema.findings import Finding
from simkit.schema.manifest import PLAIN

from . import basis, headlines, repeats, slices, watched
from .document import Block, Document, Section, Table
from .results import Results
from .sections import method
from .tournament_words import standings, tournament_headlines, tournament_tables
from .what_ifs import balance, cards, compare, gate, robust, sweep

_TERMINAL_COLUMNS = 4
_MOST_TRAIT_ROWS = 18
_TOO_FEW = "Too few games are finished to say anything."


@dataclass(frozen=True)
class _Telling:
    title: str
    sentences: Callable[[Results], Iterable[str]]
    tables: Callable[[Results], Iterable[Table]]
    sections: Callable[[Results], Iterable[Section]]
    answer_json: Callable[[Results], dict[str, Any]] = lambda _results: {}
    sheets: Callable[[Results], dict[str, bytes]] = lambda _results: {}
    watched: Callable[[Results], Iterable[str]] = lambda _results: ()
    watched_blocks: Callable[[Results], Iterable[Block]] = lambda _results: ()


def sentences(results: Results) -> list[str]:
    if not results.manifest.games_played:
        return ["No game was finished, so there is nothing to report yet."]
    own = list(_telling(results).sentences(results)) or [_TOO_FEW]
    first, sliced = list(_telling(results).watched(results)), list(slices.sentences(results))
    return _with_slices(results, [*first, *own, *repeats.sentences(results)], sliced)


def _with_slices(results: Results, said: list[str], sliced: list[str]) -> list[str]:
    """Slices are what a plain run was asked for. In a what-if they come after the answer."""
    return [*sliced, *said] if results.manifest.kind in PLAIN else [*said, *sliced]


def answer(results: Results) -> tuple[list[str], list[Section]]:
    """As one question among others. If it watches or slices findings, it shows only those."""
    telling, focus = _telling(results), results.focus
    first, sliced = list(telling.watched(results)), list(slices.sentences(results))
    if not (first or (sliced and results.manifest.kind == "run")):
        said = [*telling.sentences(results), *sliced] if results.manifest.games_played else []
        tables = Section("", [*repeats.folded_tables(results, lambda _finding: True)])
        return said or [_TOO_FEW], [*telling.sections(results), *slices.sections(results), tables]

    def is_shown(one: Finding) -> bool:
        return focus.is_watched(one.metric, without_effect(one)) or slices.is_sliced(results, one)

    blocks = [block for section in slices.sections(results) for block in section.blocks]
    blocks += [
        *(telling.watched_blocks(results) if first else ()),
        *repeats.folded_tables(results, is_shown),
    ]
    return _with_slices(results, first, sliced), [Section("", blocks)]


def terminal_tables(results: Results) -> list[Table]:
    tables = [*_telling(results).tables(results), *slices.tables(results), *repeats.tables(results)]
    return [table for table in tables if table.rows]


def answer_json(results: Results) -> dict[str, Any]:
    return _telling(results).answer_json(results)


def sheets(results: Results) -> dict[str, bytes]:
    """CSV files, by name."""
    return _telling(results).sheets(results)


def document(results: Results) -> Document:
    telling = _telling(results)
    sections, further = (
        [*telling.sections(results)],
        [*repeats.sections(results), *slices.sections(results)],
    )
    if results.manifest.kind == "run" and (blocks := [*watched.blocks(results)]):
        further.insert(0, Section("Watched findings", blocks))
    sections = [*further, *sections] if results.manifest.kind in PLAIN else [*sections, *further]
    is_titled = results.question.title and results.manifest.kind != "check"
    return Document(
        f"{results.manifest.game.title}: {results.question.title if is_titled else telling.title}",
        sentences(results),
        [*filter(None, [results.question.about]), *basis.basis(results)],
        [*sections, *method.stand_ins(results), *method.method(results)],
    )


def _telling(results: Results) -> _Telling:
    return _TELLINGS[results.manifest.kind]


def _run_sentences(results: Results) -> list[str]:
    return [
        *gate.limit_sentences(results),
        *headlines.headlines(results),
    ]


def _run_tables(results: Results) -> Iterator[Table]:
    traits = [headlines.trait_table(results, trait) for trait in results.traits("player")]
    short = [one for one in traits if len(one.rows) <= _MOST_TRAIT_ROWS]
    for one in (headlines.seats_table(results), *short, headlines.bots_table(results)):
        rows = [row[:_TERMINAL_COLUMNS] for row in one.rows]
        yield replace(one, header=one.header[:_TERMINAL_COLUMNS], rows=rows)


def _run_sections(results: Results) -> Iterator[Section]:
    from .run_report import run_sections  # Matplotlib takes a while to import.

    return run_sections(results)


def _tournament_tables(results: Results) -> list[Table]:
    return [table for one in standings(results) for table in tournament_tables(one)]


def _tournament_sections(results: Results) -> Iterator[Section]:
    from .tournament_report import tournament_sections

    return tournament_sections(results)


_TELLINGS = {
    "run": _Telling(
        "balance report",
        _run_sentences,
        _run_tables,
        _run_sections,
        gate.answer_json,
        watched=watched.sentences,
        watched_blocks=watched.blocks,
    ),
    "tournament": _Telling(
        "tournament", tournament_headlines, _tournament_tables, _tournament_sections
    ),
    "compare": _Telling(
        "what a change does",
        compare.sentences,
        compare.tables,
        compare.sections,
        watched=compare.watched,
        watched_blocks=compare.watched_blocks,
    ),
    "sweep": _Telling(
        "a sweep",
        sweep.sentences,
        sweep.tables,
        sweep.sections,
        watched=sweep.watched,
        watched_blocks=sweep.watched_blocks,
    ),
    "balance": _Telling(
        "values that meet the goals",
        balance.sentences,
        balance.tables,
        balance.sections,
        balance.answer_json,
    ),
    "cards": _Telling(
        "the worth of items", cards.sentences, cards.tables, cards.sections, sheets=cards.sheets
    ),
    "robust": _Telling(
        "what survives other stand-ins",
        robust.sentences,
        robust.tables,
        robust.sections,
        robust.answer_json,
    ),
    "check": _Telling(
        "balance check", gate.sentences, gate.tables, gate.sections, gate.answer_json
    ),
}
