"""Peaks: the most of a component that a game had in use at once, and so what the box needs."""

from collections.abc import Iterator

from simkit.analysis.estimate import Kind
from simkit.analysis.finished import Finished
from simkit.analysis.selection import Focus
from simkit.analysis.tally import Tally
from simkit.report import phrases
from simkit.report.document import Paragraph, Section, Table
from simkit.report.figure_titles import quantile
from simkit.report.naming import column_name
from simkit.report.results import Results
from simkit.schema.entry_kinds import ColumnKind
from simkit.schema.manifest import Part

_PEAK = "peak"
_COVERED = 0.99
_FEWEST_GAMES = 500
"""With fewer, the one game in a hundred that needs more has hardly been seen."""
_ABOUT = (
    "The most of each component that a game had in use at once. A supply that runs out hides how "
    "much more would have been used."
)


def _tally(tally: Tally, finished: Finished, focus: Focus, _part: Part) -> None:
    for column in focus.manifest.ledger.of("game", _PEAK):
        tally.add_histogram(_PEAK, finished.games, column.name, within=(("of", column.name),))


def enough(results: Results, players: int) -> Iterator[tuple[str, int]]:
    """How many of each component cover nearly all games, where that is known."""
    for column in results.ledger.of("game", _PEAK):
        if (games := results.histogram(_PEAK, players, of=column.name)).total() >= _FEWEST_GAMES:
            yield column.label, quantile(games, _COVERED)


def _section(results: Results) -> Iterator[Section]:
    rows = []
    for players in results.counts:
        known = dict(enough(results, players))
        for column in results.ledger.of("game", _PEAK):
            if games := results.histogram(_PEAK, players, of=column.name):
                needed = f"{known[column.label]:,}" if column.label in known else "too few games"
                mean = phrases.number(results.one(column.name, players))
                rows.append([str(players), column.label, mean, needed, f"{max(games):,}"])
    if rows:
        covering = f"Enough for {phrases.percent(_COVERED)} of games"
        header = ["Players", "Component", "Mean peak", covering, "Most seen"]
        table = Table("Peak use", header, rows, text_columns=2)
        yield Section("Peak use of components", [Paragraph(_ABOUT), table])


KIND = ColumnKind(
    key=_PEAK,
    mark="Peak",
    measure=Kind.COUNT,
    is_of_game_only=True,
    name=lambda column: f"peak use of {column_name(column)}",
    tally=_tally,
    position=94,
    sections=_section,
)
