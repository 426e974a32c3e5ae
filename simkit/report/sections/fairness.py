"""Win shares by seat, by bot and by trait."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from simkit.analysis import metrics
from simkit.report import figures, headlines, phrases
from simkit.report.document import Block, Figure, Paragraph, Section, Table
from simkit.report.results import Results
from simkit.schema.findings import Finding
from simkit.schema.ledger import Column

from .common import CORRELATION, even_shares, win_shares

_SETTLED = {
    "rules": "was settled by the rules",
    "dealt": "was dealt at random",
    "fixed": "was fixed for this run",
}


def seats(results: Results) -> Iterator[Section]:
    caption = "Win share by seat, with 95% intervals."
    figure = win_shares(results, caption, partial(headlines.seats, results))
    yield Section("Seats", [*figure, headlines.seats_table(results)])


def bots(results: Results) -> Iterator[Section]:
    if results.has_several_bots:
        caption = "Win share of each seat that a bot played, with 95% intervals."
        figure = win_shares(results, caption, partial(headlines.bots, results))
        yield Section("Bots", [*figure, headlines.bots_table(results)])


def traits(results: Results) -> Iterator[Section]:
    for trait in [*results.traits("player"), *results.traits("player", outcome=True)]:
        yield Section(trait.label, list(_player_trait(results, trait)))
    for trait in results.traits("game"):
        if blocks := list(_game_trait(results, trait)):
            yield Section(trait.label, blocks)


def _how_settled(results: Results, trait: Column) -> str:
    return f"{trait.label} {_SETTLED[results.variant.traits.get(trait.name, 'rules')]}."


def _player_trait(results: Results, trait: Column) -> Iterator[Block]:
    named = {
        players: results.named(metrics.WIN_SHARE, players, trait.name, trait.values)
        for players in results.counts
    }
    if trait.outcome:
        yield Paragraph(f"This comes out of play, so it gets no verdict. {CORRELATION}")
    else:
        caution = " Where seats or choices decide it, their effect is mixed in."
        dealt = results.variant.traits.get(trait.name) == "dealt"
        yield Paragraph(_how_settled(results, trait) + caution * (not dealt))
        for players, rows in named.items():
            if rows:
                verdict = headlines.fairness("they", rows)
                yield Paragraph(f"With {results.count_name(players)}, {verdict}")
    caption = f"Win share by {phrases.lower_first(trait.label)}, with 95% intervals."
    yield from win_shares(results, caption, named.__getitem__)
    yield replace(headlines.trait_table(results, trait), folded=True)


def _game_trait(results: Results, trait: Column) -> Iterator[Block]:
    """Every seat shares a trait of the game, so the question is whether it favours one."""
    rows: list[list[str]] = []
    for players in results.counts:
        by_seat = {
            f"Seat {seat}": results.named(
                metrics.WIN_SHARE, players, trait.name, trait.values, seat=seat
            )
            for seat in range(1, players + 1)
        }
        if not any(by_seat.values()):
            continue
        if not rows:
            yield Paragraph(_how_settled(results, trait))
        even = dict.fromkeys(by_seat, even_shares(results)[results.count_name(players)])
        yield Figure(
            f"Each seat's win share by {phrases.lower_first(trait.label)}, with "
            f"{results.count_name(players)}.",
            figures.intervals(by_seat, "Win share", shares=True, even=even),
            _uneven([one for named in by_seat.values() for _, one in named]),
        )
        rows += [
            [str(players), name, seat, phrases.share(one), phrases.verdict(one), f"{one.games:,}"]
            for seat, named in by_seat.items()
            for name, one in named
        ]
    if rows:
        header = ["Players", trait.label, "Seat", "Win share", "Verdict", "Games"]
        yield Table("The numbers", header, rows, folded=True, text_columns=3)


def _uneven(shares: Sequence[Finding]) -> str:
    beyond = sum(one.verdict == "beyond" for one in shares)
    estimates = [one.estimate for one in shares]
    span = " to ".join(phrases.brief(end, True) for end in (min(estimates), max(estimates)))
    return f"{beyond} of these {len(shares)} win shares are clearly uneven. They run from {span}."
