"""Maps: the items of an event as places. Who holds each, and what happens there."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Self

import polars as pl

from simkit.analysis import metrics
from simkit.analysis.finished import Finished
from simkit.analysis.selection import Focus
from simkit.analysis.tally import DealTotals, Tally
from simkit.report import phrases
from simkit.report.document import Block, Figure, Paragraph, Section, Table
from simkit.report.results import Results
from simkit.schema.entry_kinds import ChannelKind, Marked
from simkit.schema.findings import Finding
from simkit.schema.ledger import Entry, Ledger, Place
from simkit.schema.manifest import Part

from .events import ITEM_RATE, Event

NO_HOLDER = "-"
"""The holder of a place that no player holds. No id or seat is spelled like it."""
ByItem = dict[str, Finding]


@dataclass(frozen=True)
class Map(Entry):
    """The items of one group as places, with who holds each."""

    held: str
    """The event that names each place's holder, once in every game."""
    places: tuple[Place, ...]
    by: str | None = None
    """The players' trait that tells holders apart. Without one, their seats do."""
    nobody: str = "Nobody"
    """Who holds a place that no player does."""
    shading: tuple[str, ...] = ()
    """Other events of the group. The map is drawn again for each, shaded by how often it occurs."""

    @property
    def name(self) -> str:  # type: ignore[override]
        return self.held

    def within(self, columns: Collection[str | None]) -> Self | None:
        return self if self.by in columns else None


def _declare(field: Marked) -> Map:
    mark, events = field.mark, {event.name: event for event in field.ledger.all(Event)}
    held, places = events.get(field.name), tuple(mark.places(field.data))
    ends = {item for place in places for item in place.neighbours}
    items = sorted(place.item for place in places)
    if not held or items != sorted(held.items) or not ends <= set(items):
        raise TypeError(f"the map {field.name} needs Events, and one place for each item")
    alike = [event.name for event in events.values() if event.items == held.items]
    traits = [one.name for one in field.ledger.of("player", "trait")]
    if set(mark.shading) - set(alike) or mark.by not in (None, *traits):
        raise TypeError(f"the map {field.name} names a channel or trait that does not fit")
    return Map(field.name, places, mark.by, mark.nobody, mark.shading)


def _tally(tally: Tally, finished: Finished, focus: Focus, _part: Part) -> None:
    for chart in focus.manifest.ledger.all(Map):
        _tally_holders(tally, finished.rows("items").filter(event=chart.held), finished, chart)


def _tally_holders(tally: Tally, held: pl.DataFrame, finished: Finished, chart: Map) -> None:
    """Who holds a place is a trait of the game, with a value for each holder and for nobody."""
    if held.is_empty():
        return
    seated = held.with_columns(pl.col("seat").fill_null(1))
    holders = finished.of_player(seated, chart.by or "seat").cast(pl.String)
    holder = pl.when(pl.col("seat").is_null()).then(pl.lit(NO_HOLDER)).otherwise(holders)
    cells = DealTotals(held.with_columns(holder=holder), ["item", "holder"])
    shares = {metrics.TRAIT_SHARE: cells.of()}
    tally.add_ratios(cells, shares, finished.games_in(cells.deals), (("event", chart.held),))


def _holders(ledger: Ledger) -> dict[str, list[str]]:
    return {"holder": [NO_HOLDER, *"123456", *(v for one in ledger.columns for v in one.values)]}


def _slice_words(results: Results, by: Mapping[str, int | str], key: str) -> str | None:
    if key != "holder":
        return None
    text = str(by[key])
    names = (one.values[text] for one in results.ledger.columns if text in one.values)
    return "held by " + next(names, "nobody" if text == NO_HOLDER else f"seat {text}")


def _sections(results: Results) -> Iterator[Section]:
    events = {event.name: event for event in results.ledger.all(Event)}
    for chart in results.ledger.all(Map) if results.manifest.record == "full" else ():
        held, shaded = events[chart.held], [events[name] for name in chart.shading]
        blocks = list(_provenance(results, held))
        for players in results.counts:
            blocks += _map_at(results, players, chart, held, shaded)
        yield Section(f"Map of {held.group.replace('_', ' ')}", blocks)


def _provenance(results: Results, held: Event) -> Iterator[Block]:
    own = [value for value in results.manifest.data if value.key.startswith(f"{held.group}.")]
    if invented := [value for value in own if value.provenance == "stand-in"]:
        yield Paragraph(
            f"This map is a stand-in: {len(invented)} of its {len(own)} values are invented. What "
            "is found about its places, and about start positions on it, is not a fact about the "
            "printed map."
        )


def _map_at(
    results: Results, players: int, chart: Map, held: Event, shaded: list[Event]
) -> Iterator[Block]:
    from simkit.report.map_figure import map_of_places

    found = results.find(metrics.TRAIT_SHARE, players, "item", "holder", event=held.name)
    if not found:
        return
    holders = [
        (name, shares)
        for key, name in _holder_names(results, players, chart).items()
        if (shares := _by_item([one for one in found if one.by["holder"] == key]))
        or key == NO_HOLDER
    ]
    rates_of = partial(results.find, ITEM_RATE, players, "item")
    rates = {f"{one.label}: times a game": _by_item(rates_of(event=one.name)) for one in shaded}
    drawn = map_of_places(
        chart.places,
        held.items,
        f"{held.label}: share of games",
        [(name, _estimates(shares)) for name, shares in holders],
        {title: _estimates(rate) for title, rate in rates.items()},
    )
    count = results.count_name(players)
    named_by = {column.name: column.label for column in results.ledger.columns}.get(chart.by or "")
    caption = f"The map with {count}. Players are told apart by "
    totals = {name: sum(_estimates(shares).values()) for name, shares in holders[:-1]}
    said = (f"{name} {totals[name]:.1f}" for name in sorted(totals, key=lambda one: -totals[one]))
    finding = f"Places held, on average: {phrases.listed(said)}." if totals else "No place is held."
    yield Figure(f"{caption}{phrases.lower_first(named_by or 'seat')}.", drawn, finding)
    rows = [
        [
            name,
            *(phrases.share(shares.get(item)) for _, shares in holders),
            *(phrases.number(rate.get(item)) for rate in rates.values()),
        ]
        for item, name in held.items.items()
    ]
    header = ["", *(name for name, _ in holders), *rates]
    yield Table(f"{held.label}, with {count}", header, rows, folded=True)


def _holder_names(results: Results, players: int, chart: Map) -> dict[str, str]:
    seats = {str(seat): f"Seat {seat}" for seat in range(1, players + 1)}
    values = (column.values for column in results.ledger.columns if column.name == chart.by)
    return next(values, seats) | {NO_HOLDER: chart.nobody}


def _by_item(findings: list[Finding]) -> ByItem:
    return {str(finding.by["item"]): finding for finding in findings}


def _estimates(findings: ByItem) -> dict[str, float]:
    return {item: finding.estimate for item, finding in findings.items()}


KIND = ChannelKind(
    key="maps",
    mark="Map",
    declared=Map,
    declare=_declare,
    tally=_tally,
    shapes=lambda ledger, _sides: {
        metrics.TRAIT_SHARE: [("event", "item", "holder")] * bool(ledger.all(Map))
    },
    slices=_holders,
    slice_words=_slice_words,
    position=30,
    sections=_sections,
)
