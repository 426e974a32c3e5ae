"""Solo and co-operative games in sentences and tables: one side, against the game itself."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from simkit.analysis import metrics
from simkit.analysis.tally import Metric
from simkit.schema.ledger import Column
from simkit.schema.sides import Sides

from . import figure_titles, phrases, strips
from .blocks import panels
from .catalogue import Says
from .claims import say, spread
from .document import Block, Claim, Figure, Rows, Table
from .results import Results

_Cases = Sequence[tuple[str, Mapping[str, str]]]
"""Rows of a table: each one's name, and the slices of its findings."""


def counts(results: Results) -> list[int]:
    return [players for players in results.counts if not results.sides(players).has_rivals]


def measure_of(sides: Sides) -> Metric:
    """What shows how well the side did."""
    return metrics.WIN_RATE if sides.has_win_rate else metrics.SCORE


def columns(can_be_lost: bool, has_turns: bool = True) -> dict[str, Metric]:
    shown = {"Win rate": metrics.WIN_RATE} if can_be_lost else {}
    shown["Mean score"] = metrics.SCORE
    return shown | ({"Mean turns": metrics.TURNS} if has_turns else {})


def win_rate(results: Results, players: int) -> Iterator[Claim]:
    if found := results.one(metrics.WIN_RATE, players):
        who, rows = "the player wins" if players == 1 else "the players win", [("Won", found)]
        yield say(Says.WON, results, players, rows, who=who, share=phrases.share(found))


def by_trait(results: Results, trait: Column, players: int) -> Iterator[Claim]:
    """A players' trait is a headline only where two of its values are clearly apart."""
    rows = _rows(results, trait, players)
    is_apart = any(one.low > other.high for _, one in rows for _, other in rows)
    if is_apart or (len(rows) > 1 and trait.scope == "game"):
        metric = measure_of(results.sides(players))
        yield spread(results, f"{metric.words} by {phrases.lower_first(trait.label)}", rows)


def never_varied(results: Results) -> Iterator[Claim]:
    """Of a trait such as a difficulty, which the result depends on and data could deal."""
    for trait in results.traits("game") if counts(results) else ():
        seen = {
            name
            for players in counts(results)
            for name, _ in results.named(metrics.TRAIT_SHARE, players, trait.name, trait.values)
        }
        if len(seen) == 1 < len(trait.values) and trait.name in results.variant.traits:
            claim = say(
                Says.NEVER_VARIED, results, trait=trait.label, value=seen.pop(), key=trait.name
            )
            yield replace(claim, is_detail=True)


def trait_blocks(results: Results, trait: Column) -> Iterator[Block]:
    if found := panels(results, lambda players: _rows(results, trait, players)):
        metric = measure_of(results.sides(counts(results)[0]))
        name, is_share = phrases.upper_first(metric.words), metric is metrics.WIN_RATE
        caption = f"{name} by {phrases.lower_first(trait.label)}, with 95% intervals."
        drawn = strips.intervals(found, name, shares=is_share)
        yield Figure(caption, drawn, figure_titles.of_rows(found, is_share))
        yield trait_table(results, trait)


def title(results: Results) -> str:
    return "Solo play" if counts(results) == [1] else "Playing together"


def whole_table(results: Results) -> Table:
    return _table(results, title(results), "", [("all games", {})], has_turns=True)


def trait_table(results: Results, trait: Column) -> Table:
    cases = [(name, {trait.name: key}) for key, name in trait.values.items()]
    name = f"Results by {phrases.lower_first(trait.label)}"
    return _table(results, name, trait.label, cases, has_turns=trait.scope == "game")


def _rows(results: Results, trait: Column, players: int) -> Rows:
    sides = results.sides(players)
    found = results.named(measure_of(sides), players, trait.name, trait.values)
    return [] if sides.has_rivals else found


def _table(results: Results, heading: str, key: str, cases: _Cases, has_turns: bool) -> Table:
    shown = columns(results.manifest.game.contest.can_be_lost, has_turns)
    rows = []
    for players in counts(results):
        for name, by in cases:
            if any(found := [results.one(one, players, **by) for one in shown.values()]):
                rows.append([str(players), name, *map(results.level_text, found)])
    return Table(heading, ["Players", key, *shown], rows, text_columns=2)
