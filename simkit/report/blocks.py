"""The figures and tables that sections share."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from typing import TypeVar, get_args

from simkit.analysis import metrics
from simkit.analysis.estimate import Kind
from simkit.analysis.tally import Metric
from simkit.schema.ledger import Column, Scope

from . import figure_titles, figures, phrases, strips
from .document import Figure, Rows, Table
from .results import Results

Content = TypeVar("Content", bound=Sized)

CORRELATION = "This is correlation, not cause: a player who is ahead can afford more of everything."


def panels(results: Results, content: Callable[[int], Content]) -> dict[str, Content]:
    """A figure's content for each player count that has any."""
    found = {results.count_name(players): content(players) for players in results.counts}
    return {title: one for title, one in found.items() if len(one)}


def even_shares(results: Results) -> dict[str, float]:
    """Of the counts that have rivals."""
    sides = {results.count_name(players): results.sides(players) for players in results.counts}
    return {title: one.even for title, one in sides.items() if one.has_rivals}


def win_shares(results: Results, caption: str, rows: Callable[[int], Rows]) -> Iterator[Figure]:
    if found := panels(results, rows):
        drawn = strips.intervals(found, results.wins_name, shares=True, even=even_shares(results))
        yield Figure(caption, drawn, figure_titles.of_rows(found, True))


def bars(
    found: Mapping[str, Rows], caption: str, label: str, shares: bool = False
) -> Iterator[Figure]:
    if found:
        drawn = strips.intervals(found, label, shares=shares, bars=True)
        yield Figure(caption, drawn, figure_titles.of_rows(found, shares))


def histogram(
    results: Results, name: str, caption: str, label: str, of: str = "games"
) -> Iterator[Figure]:
    if found := panels(results, lambda players: results.histogram(name, players)):
        finding = figure_titles.of_each(found, figure_titles.middle)
        yield Figure(caption, figures.histograms(found, label, of), finding)


def labelled(results: Results, players: int, rows: Sequence[tuple[str, Metric]]) -> Rows:
    return [(label, found) for label, metric in rows if (found := results.one(metric, players))]


def by_count(
    results: Results, title: str, rows: Sequence[tuple[str, Metric]], folded: bool = False
) -> Table:
    """A row for each metric, and a column for each player count."""
    body = []
    for label, metric in rows:
        phrase = phrases.share if metric.kind is Kind.SHARE else phrases.number
        body.append([label, *(phrase(results.one(metric, players)) for players in results.counts)])
    return Table(title, ["", *map(results.count_name, results.counts)], body, folded)


def column_means(results: Results, kind: str) -> list[Table]:
    return [
        by_count(results, f"Mean for each {scope}", column_rows(columns))
        for scope in get_args(Scope)
        if (columns := results.ledger.of(scope, kind))
    ]


def column_rows(columns: Iterable[Column]) -> list[tuple[str, Metric]]:
    return [(metric.about, metric) for metric in metrics.column_metrics(columns)]
