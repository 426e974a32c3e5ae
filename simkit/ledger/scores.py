"""Score sources: a player's points from each, which add up to their score."""

from collections.abc import Iterator

from simkit.analysis import metrics
from simkit.analysis.estimate import Kind
from simkit.report.blocks import bars, by_count, column_rows, histogram, labelled, panels
from simkit.report.document import Block, Section
from simkit.report.results import Results
from simkit.schema.entry_kinds import ColumnKind


def _section(results: Results) -> Iterator[Section]:
    sources = column_rows(results.ledger.of("player", "score"))
    caption = "Final scores." + " Lower is better." * results.manifest.game.contest.lowest_wins
    blocks: list[Block] = [*histogram(results, "score", caption, "Score", "players")]
    found = panels(results, lambda players: labelled(results, players, sources))
    if len(sources) > 1:
        blocks += bars(found, "Where the points come from.", "Mean points for each player")
    rows = [("Score", metrics.SCORE), *sources]
    blocks.append(by_count(results, "Mean points for each player", rows, folded=len(sources) > 1))
    yield Section("Scores", blocks)


KIND = ColumnKind(
    key="score",
    mark="Score",
    measure=Kind.MEAN,
    name=lambda column: f"points from {column.label.removeprefix('Points: ')}",
    position=50,
    sections=_section,
)
