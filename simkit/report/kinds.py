"""What each kind of run says, prints and reports."""

from dataclasses import replace

from . import headlines
from .document import Document, Table
from .ladder_words import ladder_headlines, ladder_table
from .results import Results
from .tournament_words import standings, tournament_headlines, tournament_tables

_TERMINAL_COLUMNS = 4


def sentences(results: Results) -> list[str]:
    if results.manifest.kind == "tournament":
        return tournament_headlines(results)
    return [*ladder_headlines(results), *headlines.headlines(results)]


def terminal_tables(results: Results) -> list[Table]:
    if results.manifest.kind == "tournament":
        return [table for one in standings(results) for table in tournament_tables(one)]
    narrowed = [
        replace(
            one,
            header=one.header[:_TERMINAL_COLUMNS],
            rows=[row[:_TERMINAL_COLUMNS] for row in one.rows],
        )
        for one in (headlines.seats_table(results), headlines.bots_table(results))
    ]
    return [table for table in (*narrowed, ladder_table(results)) if table.rows]


def document(results: Results) -> Document:
    # Matplotlib takes a while to import.
    from .run_report import run_report
    from .tournament_report import tournament_report

    if results.manifest.kind == "tournament":
        return tournament_report(results)
    return run_report(results, sentences(results))
