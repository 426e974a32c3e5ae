"""Matchups: how often a player with one value of a trait finishes ahead of a rival with another."""

from collections.abc import Iterator, Mapping
from itertools import permutations

import numpy as np
import polars as pl

from simkit.analysis.finished import Finished
from simkit.analysis.metrics import MATCHUP, VERSUS
from simkit.analysis.tally import Tally
from simkit.report import phrases
from simkit.report.catalogue import Says
from simkit.report.claims import say
from simkit.report.document import Block, Claim, Claims, Paragraph, Table
from simkit.report.results import Results
from simkit.schema.findings import Finding
from simkit.schema.ledger import Column

_MOST_SAID, _MOST_ACROSS, _MOST_LISTED = 3, 10, 200
_READING = (
    "A matchup is how often a player finishes ahead of a rival in the same game. Finishing level "
    "counts half, so an even matchup is 50%, as a mirror match always is."
)


def tally_matchups(tally: Tally, finished: Finished, trait: Column) -> None:
    """Every two rivals count once from each side. The intervals are by deal, like any others."""
    players, side = finished.players, finished.sides.of_seats
    seats = [(a, b) for a, b in permutations(range(finished.seats), 2) if side[a] != side[b]]
    starts = np.arange(0, len(players), finished.seats)[:, None]
    own, other = ((starts + one).ravel() for one in zip(*seats, strict=True))
    values, ranks = players[trait.name], players["rank"].to_numpy()
    codes = values.to_physical().to_numpy()
    differ = codes[own] != codes[other]
    own, other = own[differ], other[differ]
    pairs = pl.DataFrame(
        {"deal": players["deal"][own], trait.name: values[own], VERSUS: values[other]}
    )
    halves = pl.Series(1 + np.sign(ranks[other] - ranks[own]))
    tally.add_means(pairs, {MATCHUP: halves}, [trait.name, VERSUS])


def names_in(results: Results, by: Mapping[str, int | str]) -> tuple[str, str]:
    """Of the player's value, and of the rival's."""
    trait = next(one for one in results.ledger.of("player", "trait") if one.name in by)
    own, other = (str(by.get(key, "")) for key in (trait.name, VERSUS))
    return trait.values.get(own, own), trait.values.get(other, other)


def lopsided(results: Results, trait: Column, players: int) -> Claim | None:
    found = [one for one in _from_ahead(results, trait, players) if one.verdict == "beyond"]
    said = (
        "{} finishes ahead of {} {} of the time".format(
            *names_in(results, one.by), phrases.share(one)
        )
        for one in found
    )
    if not found:
        return None
    told = phrases.some(said, _MOST_SAID, "; ")
    return say(
        Says.LOPSIDED, results, players, trait=phrases.lower_first(trait.label), matchups=told
    )


def blocks(results: Results, trait: Column) -> Iterator[Block]:
    counts = [one for one in results.counts if _from_ahead(results, trait, one)]
    if counts:
        has_teams = any(results.sides(one).has_teams for one in counts)
        yield Paragraph(_READING + " Teammates are not rivals." * has_teams)
    for players in counts:
        if said := lopsided(results, trait, players):
            yield Claims([said])
        yield from grid(results, trait, players)
        rows = [
            [*names_in(results, one.by), phrases.share(one), phrases.verdict(one)]
            for one in _from_ahead(results, trait, players)[:_MOST_LISTED]
        ]
        title = f"Matchups with {results.count_name(players)}, the most uneven first"
        yield Table(title, [trait.label, "Rival", "Finishes ahead", "Verdict"], rows, True, 2)


def grid(
    results: Results, trait: Column, players: int, most: int = _MOST_ACROSS
) -> Iterator[Table]:
    """Unless more than `most` values met."""
    found = results.find(MATCHUP, players, trait.name, VERSUS)
    cells = {(one.by[trait.name], one.by[VERSUS]): one for one in found}
    met = {key: name for key, name in trait.values.items() if any(key in pair for pair in cells)}
    if 0 < len(met) <= most:
        rows = [
            [name, *(phrases.share(cells.get((key, other))) for other in met)]
            for key, name in met.items()
        ]
        title = f"How often a row finishes ahead of a column, with {results.count_name(players)}"
        yield Table(title, [trait.label, *met.values()], rows)


def _from_ahead(results: Results, trait: Column, players: int) -> list[Finding]:
    """Each matchup once, from the side that does better. The most uneven comes first."""
    found = results.find(MATCHUP, players, trait.name, VERSUS)
    once: dict[frozenset[int | str], Finding] = {}
    for one in sorted(found, key=lambda one: -one.estimate):
        once.setdefault(frozenset((one.by[trait.name], one.by[VERSUS])), one)
    return list(once.values())
