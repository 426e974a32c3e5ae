"""The sections of a run's report. Each kind of ledger entry adds its own among them."""

from collections.abc import Iterator
from functools import partial

from simkit.analysis import metrics
from simkit.report import phrases
from simkit.report.blocks import bars, by_count, histogram, labelled, panels, win_shares
from simkit.report.document import Block, Command, Paragraph, Section, Table
from simkit.report.fairness import bot_shares, bots_table, seat_shares, seats_table
from simkit.report.results import Results
from simkit.schema.entry_kinds import entry_kinds
from simkit.schema.ledger import Column


def run_sections(results: Results) -> Iterator[Section]:
    parts = [(0, _seats), (10, _bots), (40, _length), (60, _closeness)]
    every = [*parts, *((kind.position, kind.sections) for kind in entry_kinds())]
    for _, part in sorted(every, key=lambda one: one[0]) if results.counts else ():
        yield from part(results)


def _seats(results: Results) -> Iterator[Section]:
    caption = "Win share by seat, with 95% intervals."
    figure = win_shares(results, caption, partial(seat_shares, results))
    yield Section("Seats", [*figure, seats_table(results)])


def _bots(results: Results) -> Iterator[Section]:
    if results.has_several_bots:
        caption = "Win share of each seat that a bot played, with 95% intervals."
        figure = win_shares(results, caption, partial(bot_shares, results))
        yield Section("Bots", [*figure, bots_table(results)])


def _length(results: Results) -> Iterator[Section]:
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
    shares = partial(results.named, metrics.TRAIT_SHARE, key=trait.name, names=trait.values)
    found = panels(results, shares)
    if len(trait.values) > 1:
        yield from bars(found, f"{trait.label}.", "Share of games", shares=True)
    rows = [
        [name, *(phrases.share(dict(named).get(name)) for named in found.values())]
        for name in trait.values.values()
    ]
    yield Table(trait.label, ["", *found], rows, folded=len(trait.values) > 1)


def _replays(results: Results, column: str, title: str, unit: str) -> Iterator[Block]:
    sizes, commands = [], []
    for players in results.counts:
        if record := results.record(column, players):
            size, game = record
            sizes.append(f"{size:,} {unit} with {results.count_name(players)}")
            commands.append(f"simkit replay . --players {players} --game {game}")
    if sizes:
        yield Paragraph(f"{title} had {phrases.listed(sizes)}. To read it, in the run's folder:")
        yield Command("\n".join(commands))


def _closeness(results: Results) -> Iterator[Section]:
    ties = [
        ("Decided by a tie-break", metrics.TIE_BREAK),
        ("Win shared", metrics.SHARED_WIN),
        ("Stopped at the cap", metrics.CAPPED),
    ]
    found = panels(results, lambda players: labelled(results, players, ties))
    blocks: list[Block] = [
        *histogram(results, "margin", "The winner's score less the next best.", "Winning margin"),
        *bars(found, "Games without a clear winner.", "Share of games", shares=True),
        by_count(results, "Closeness", [("Mean winning margin", metrics.MARGIN), *ties]),
        *_replays(results, "margin", "The most one-sided game", "points of margin"),
    ]
    yield Section("Margins, ties and capped games", blocks)
