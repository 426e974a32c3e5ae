"""The ladder's findings in sentences and a table."""

from collections.abc import Iterator

from simkit.analysis.ladder import AcrossBots

from . import phrases
from .document import Table
from .naming import label
from .results import Results

AGREEMENTS = {
    "holds": "holds for all",
    "depends": "depends on the bot",
    "unclear": "cannot tell yet",
}


def at_count(results: Results, players: int) -> list[AcrossBots]:
    return [one for one in results.analysis.ladder if one.by["players"] == players]


def name_of(results: Results, found: AcrossBots) -> str:
    return label(results, found.findings[0])


def rung_names(results: Results) -> dict[str, str]:
    """By variant, weakest bot first."""
    rungs = {one.name: one.bots[0] for one in results.manifest.variants if len(set(one.bots)) == 1}
    return dict(sorted(rungs.items(), key=lambda pair: (phrases.rung(pair[1]) or 0, pair[1])))


def ladder_headlines(results: Results) -> Iterator[str]:
    for players in results.counts:
        found, clauses = at_count(results, players), []
        for agreement, words in AGREEMENTS.items():
            if names := [name_of(results, one) for one in found if one.agreement == agreement]:
                clauses.append(f"{words.capitalize()}: {phrases.listed(names)}.")
        if clauses:
            bots = phrases.listed(rung_names(results).values())
            yield f"With {results.count_name(players)}, across {bots}. {' '.join(clauses)}"


def ladder_table(results: Results) -> Table:
    rungs, rows = rung_names(results), []
    for found in results.analysis.ladder:
        cells = {
            one.variant: phrases.brief(one.estimate, results.is_share(one))
            for one in found.findings
        }
        estimates = [cells.get(variant, phrases.NOTHING) for variant in rungs]
        rows.append(
            [
                str(found.by["players"]),
                name_of(results, found),
                AGREEMENTS[found.agreement],
                *estimates,
            ]
        )
    return Table(
        "Findings up the ladder", ["Players", "Finding", "", *rungs.values()], rows, text_columns=3
    )
