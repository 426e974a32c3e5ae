"""What each kind of run says, prints and reports."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from simkit.schema.manifest import PLAIN

from . import headlines, slices
from .document import Document, Section, Table
from .ladder_words import ladder_headlines, ladder_table
from .results import Results
from .sections import method
from .tournament_words import standings, tournament_headlines, tournament_tables
from .what_ifs import balance, cards, compare, gate, ladder, robust, sweep

_TERMINAL_COLUMNS = 4
_MOST_TRAIT_ROWS = 18


@dataclass(frozen=True)
class _Telling:
    title: str
    sentences: Callable[[Results], Iterable[str]]
    tables: Callable[[Results], Iterable[Table]]
    sections: Callable[[Results], Iterable[Section]]
    answer_json: Callable[[Results], dict[str, Any]] = lambda _results: {}
    sheets: Callable[[Results], dict[str, bytes]] = lambda _results: {}


def sentences(results: Results) -> list[str]:
    if not results.manifest.games_played:
        return ["No game was finished, so there is nothing to report yet."]
    own = list(_telling(results).sentences(results)) or [
        "Too few games are finished to say anything."
    ]
    if results.manifest.kind in PLAIN:
        return [*slices.sentences(results), *own]
    return [*own, *ladder.sentences(results), *slices.sentences(results)]


def terminal_tables(results: Results) -> list[Table]:
    tables = [*_telling(results).tables(results), *slices.tables(results)]
    tables += [] if results.manifest.kind in PLAIN else [ladder.table(results)]
    return [table for table in tables if table.rows]


def answer_json(results: Results) -> dict[str, Any]:
    return _telling(results).answer_json(results)


def sheets(results: Results) -> dict[str, bytes]:
    """CSV files, by name."""
    return _telling(results).sheets(results)


def document(results: Results) -> Document:
    telling = _telling(results)
    sections = [*telling.sections(results)]
    if results.manifest.kind in PLAIN:
        sections = [*slices.sections(results), *sections]
    else:
        sections += [*ladder.sections(results), *slices.sections(results)]
    is_titled = results.question.title and results.manifest.kind != "check"
    return Document(
        f"{results.manifest.game.title}: {results.question.title if is_titled else telling.title}",
        sentences(results),
        [*filter(None, [results.question.about]), *headlines.basis(results)],
        [*sections, *method.stand_ins(results), *method.method(results)],
    )


def _telling(results: Results) -> _Telling:
    return _TELLINGS[results.manifest.kind]


def _run_sentences(results: Results) -> list[str]:
    return [
        *gate.limit_sentences(results),
        *ladder_headlines(results),
        *headlines.headlines(results),
    ]


def _run_tables(results: Results) -> Iterator[Table]:
    traits = [headlines.trait_table(results, trait) for trait in results.traits("player")]
    short = [one for one in traits if len(one.rows) <= _MOST_TRAIT_ROWS]
    for one in (headlines.seats_table(results), *short, headlines.bots_table(results)):
        rows = [row[:_TERMINAL_COLUMNS] for row in one.rows]
        yield replace(one, header=one.header[:_TERMINAL_COLUMNS], rows=rows)
    yield ladder_table(results)


def _run_sections(results: Results) -> Iterator[Section]:
    from .run_report import run_sections  # Matplotlib takes a while to import.

    return run_sections(results)


def _tournament_tables(results: Results) -> list[Table]:
    return [table for one in standings(results) for table in tournament_tables(one)]


def _tournament_sections(results: Results) -> Iterator[Section]:
    from .tournament_report import tournament_sections

    return tournament_sections(results)


_TELLINGS = {
    "run": _Telling("balance report", _run_sentences, _run_tables, _run_sections, gate.answer_json),
    "tournament": _Telling(
        "tournament", tournament_headlines, _tournament_tables, _tournament_sections
    ),
    "compare": _Telling("what a change does", compare.sentences, compare.tables, compare.sections),
    "sweep": _Telling("a sweep", sweep.sentences, sweep.tables, sweep.sections),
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
