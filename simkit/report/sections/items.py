"""Items offered and taken, a section for each group of them."""

from collections.abc import Callable, Iterator
from functools import partial

from simkit.analysis import metrics
from simkit.analysis.tally import Metric
from simkit.report import figures, phrases
from simkit.report.document import Block, Paragraph, Section, Table
from simkit.report.results import Results
from simkit.schema.ledger import Event

from .common import CORRELATION, bars, panels, win_shares

_MOST_DRAWN = 36


def items(results: Results) -> Iterator[Section]:
    events = results.ledger.events
    for group in dict.fromkeys(
        event.group for event in events if results.manifest.record == "full"
    ):
        own = [event for event in events if event.group == group]
        # Where each item is only measured, how often that happens says nothing.
        is_measured = own[0].amount and all(event.role == "other" for event in own)
        blocks = [*(() if is_measured else _figures(results, own)), *_amounts(results, own)]
        blocks += [_table(results, event) for event in own]
        yield Section(group.replace("_", " ").capitalize(), blocks)


def _figures(results: Results, events: list[Event]) -> Iterator[Block]:
    """Drawn for the event that best shows a choice. The tables have all of them."""
    event = next((one for one in events if one.role == "taken"), events[0])
    names = _drawn_items(results, event)
    if len(names) < len(event.items):
        yield Paragraph(
            f"Of the {len(event.items)}, the figures show the {len(names) // 2} commonest and the "
            f"{len(names) // 2} rarest."
        )

    def rows(metric: Metric, **fixed: str) -> Callable[[int], figures.Rows]:
        return lambda players: results.named(metric, players, "item", names, **fixed)

    rates = panels(results, rows(metrics.ITEM_RATE, event=event.name))
    yield from bars(rates, f"{event.label}: how often.", "Times a game")
    picks = panels(results, rows(metrics.PICK_RATE, group=event.group))
    across = "Taken, as a share of those offered"
    yield from bars(picks, "How much of what is offered is taken.", across, shares=True)
    caption = f"Win share of the players who took each at least once. {CORRELATION}"
    yield from win_shares(results, caption, rows(metrics.WINS_WHEN_TAKEN, event=event.name))


def _amounts(results: Results, events: list[Event]) -> Iterator[Block]:
    for event in (one for one in events if one.role == "other" and one.amount):
        names = _drawn_items(results, event, metrics.ITEM_AMOUNT)
        rows = partial(
            results.named, metrics.ITEM_AMOUNT, key="item", names=names, event=event.name
        )
        ends = ", for those at each end" * (len(names) < len(event.items))
        caption = f"{event.label}: {phrases.lower_first(str(event.amount))}{ends}."
        yield from bars(panels(results, rows), caption, str(event.amount))


def _drawn_items(results: Results, event: Event, by: Metric = metrics.ITEM_RATE) -> dict[str, str]:
    if len(event.items) <= _MOST_DRAWN:
        return event.items
    rates = results.find(by, results.counts[-1], "item", event=event.name)
    ranked = [str(one.by["item"]) for one in sorted(rates, key=lambda one: -one.estimate)]
    return {
        key: event.items[key] for key in ranked[: _MOST_DRAWN // 3] + ranked[-_MOST_DRAWN // 3 :]
    }


def _table(results: Results, event: Event) -> Table:
    own, group = {"event": event.name}, {"group": event.group}
    columns = [
        ("Times a game", metrics.ITEM_RATE, own, phrases.number),
        ("Mean turn", metrics.ITEM_TURN, own, phrases.number),
    ]
    if event.amount:
        columns.append((event.amount, metrics.ITEM_AMOUNT, own, phrases.number))
    if event.role == "taken":
        columns.append(("Pick rate", metrics.PICK_RATE, group, phrases.share))
        columns.append(("Taker wins (correlation)", metrics.WINS_WHEN_TAKEN, own, phrases.share))
    rows = []
    for players in results.counts:
        found = [
            {one.by["item"]: phrase(one) for one in results.find(metric, players, "item", **fixed)}
            for _, metric, fixed, phrase in columns
        ]
        for key, name in event.items.items():
            rows.append([str(players), name, *(cells.get(key, phrases.NOTHING) for cells in found)])
    header = ["Players", "", *(title for title, *_ in columns)]
    return Table(event.label, header, rows, folded=True, text_columns=2)
