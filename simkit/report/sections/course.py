"""How games go: their length and ending, the scores, and the lead."""

from collections.abc import Iterator
from functools import partial

from simkit.analysis import metrics
from simkit.report import phrases
from simkit.report.document import Block, Command, Paragraph, Section, Table
from simkit.report.results import Results
from simkit.schema.ledger import Column

from .common import bars, by_count, histogram, labelled, panels, win_shares


def length(results: Results) -> Iterator[Section]:
    rows = [("Turns", metrics.TURNS), ("Decisions with more than one option", metrics.DECISIONS)]
    blocks: list[Block] = [
        *histogram(results, "turns", "How many turns a game lasts.", "Turns"),
        by_count(results, "Mean length", rows),
    ]
    for trait in results.traits("game", outcome=True):
        blocks += _outcome(results, trait)
    blocks += _replays(results, "turns", "The longest game", "turns")
    yield Section("Length and ending", blocks)


def _outcome(results: Results, trait: Column) -> Iterator[Block]:
    found = panels(
        results,
        lambda players: results.named(metrics.TRAIT_SHARE, players, trait.name, trait.values),
    )
    if len(trait.values) > 1:
        yield from bars(found, f"{trait.label}.", "Share of games", shares=True)
    rows = [
        [name, *(phrases.share(dict(named).get(name)) for named in found.values())]
        for name in trait.values.values()
    ]
    yield Table(trait.label, ["", *found], rows, folded=len(trait.values) > 1)


def _replays(results: Results, column: str, title: str, unit: str) -> Iterator[Block]:
    records = {count: found for count in results.counts if (found := results.record(column, count))}
    if records:
        sizes = (
            f"{size:,} {unit} with {results.count_name(n)}" for n, (size, _) in records.items()
        )
        yield Paragraph(f"{title} had {phrases.listed(sizes)}. To read it, in the run's folder:")
        commands = (
            f"simkit replay . --players {n} --game {game}" for n, (_, game) in records.items()
        )
        yield Command("\n".join(commands))


def scores(results: Results) -> Iterator[Section]:
    sources = [
        (one.label, metrics.column_metric(one)) for one in results.ledger.of("player", "score")
    ]
    blocks: list[Block] = [*histogram(results, "score", "Final scores.", "Score", "players")]
    found = panels(results, lambda players: labelled(results, players, sources))
    if len(sources) > 1:
        blocks += bars(found, "Where the points come from.", "Mean points for each player")
    rows = [("Score", metrics.SCORE), *sources]
    blocks.append(by_count(results, "Mean points for each player", rows, folded=len(sources) > 1))
    yield Section("Scores", blocks)


def closeness(results: Results) -> Iterator[Section]:
    ties = [
        ("Decided by a tie-break", metrics.TIE_BREAK),
        ("Win shared", metrics.SHARED_WIN),
        ("Stopped at the cap", metrics.CAPPED),
    ]
    found = panels(results, lambda players: labelled(results, players, ties))
    yield Section(
        "Margins, ties and capped games",
        [
            *histogram(
                results, "margin", "The winner's score less the next best.", "Winning margin"
            ),
            *bars(found, "Games without a clear winner.", "Share of games", shares=True),
            by_count(results, "Closeness", [("Mean winning margin", metrics.MARGIN), *ties]),
            *_replays(results, "margin", "The most one-sided game", "points of margin"),
        ],
    )


def lead(results: Results) -> Iterator[Section]:
    track = next((track for track in results.ledger.tracks if track.shows_lead), None)
    halfway = [("Halfway leader", metrics.HALFWAY_LEADER_WINS)]
    leader = partial(labelled, results, rows=halfway)
    if not (track and panels(results, leader)):
        return
    rows = [
        ("Lead changes", metrics.LEAD_CHANGES),
        ("Halfway leader wins", metrics.HALFWAY_LEADER_WINS),
    ]
    yield Section(
        "The lead",
        [
            Paragraph(
                f'The lead is read from "{track.label}" after each {track.round}. It changes when '
                "one seat leads alone after another did."
            ),
            *histogram(
                results, "lead_changes", "How often the lead changes hands.", "Lead changes"
            ),
            *win_shares(results, "How often whoever leads at halfway goes on to win.", leader),
            by_count(results, "The lead", rows),
        ],
    )


def counters(results: Results) -> Iterator[Section]:
    tables = [
        by_count(results, title, [(one.label, metrics.column_metric(one)) for one in columns])
        for title, columns in (
            ("Mean for each game", results.ledger.of("game", "counter")),
            ("Mean for each player", results.ledger.of("player", "counter")),
        )
        if columns
    ]
    if tables:
        yield Section("Counts", tables)
