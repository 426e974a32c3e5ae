"""Places on a map: who holds each, and what happens there."""

from collections.abc import Iterator

from simkit.analysis import metrics
from simkit.report import phrases
from simkit.report.document import Block, Figure, Paragraph, Section, Table
from simkit.report.map_figure import map_of_places
from simkit.report.results import Results
from simkit.schema.findings import Finding
from simkit.schema.ledger import NO_HOLDER, Event, Map

ByItem = dict[str, Finding]


def maps(results: Results) -> Iterator[Section]:
    events = {event.name: event for event in results.ledger.events}
    for chart in results.ledger.maps if results.manifest.record == "full" else ():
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
    found = results.find(metrics.TRAIT_SHARE, players, "item", "holder", event=held.name)
    if not found:
        return
    holders = [
        (name, shares)
        for key, name in _holder_names(results, players, chart).items()
        if (shares := _by_item([one for one in found if one.by["holder"] == key]))
        or key == NO_HOLDER
    ]
    rates = {
        f"{event.label}: times a game": _by_item(
            results.find(metrics.ITEM_RATE, players, "item", event=event.name)
        )
        for event in shaded
    }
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
    said = (
        f"{name} {total:.1f}" for name, total in sorted(totals.items(), key=lambda one: -one[1])
    )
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
