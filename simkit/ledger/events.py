"""Events: what happens to items. What is offered, what is taken, and who then wins."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.analysis.estimate import Kind
from simkit.analysis.expressions import Source
from simkit.analysis.finished import Finished, numbered
from simkit.analysis.selection import Focus
from simkit.analysis.slices import Slice, Slices
from simkit.analysis.tally import WIN_UNIT, DealTotals, Metric, Tally
from simkit.report import phrases
from simkit.report.blocks import CORRELATION, bars, panels, win_shares
from simkit.report.document import Block, Paragraph, Rows, Section, Table
from simkit.report.naming import with_slices
from simkit.report.results import Results
from simkit.schema.entry_kinds import ChannelKind, Columns, Marked, Shape
from simkit.schema.findings import Finding
from simkit.schema.ledger import Entry, Ledger, Role
from simkit.schema.manifest import Part
from simkit.schema.sides import Sides

from .logged import Logged, as_words, nested_words, require_within
from .tracks import rounds_at

ITEM_RATE = Metric(
    "item_rate",
    Kind.COUNT,
    "Times a game of an item's event",
    every_game=True,
    words="times a game",
)
ITEM_TURN = Metric("item_turn", Kind.MEAN, "The turn of an item's event", words="mean turn")
ITEM_AMOUNT = Metric(
    "item_amount", Kind.MEAN, "The amount recorded with an item's event", words="mean amount"
)
PICK_RATE = Metric(
    "pick_rate", Kind.SHARE, "Times taken, as a share of times offered", words="pick rate"
)
WINS_WHEN_TAKEN = Metric(
    "wins_when_taken",
    Kind.SHARE,
    "Win share of those who took an item (correlation)",
    WIN_UNIT,
    words="taker's wins (correlation)",
)

_BY = ["event", "item"]
_IN_SQL = {
    "times": pl.len(),
    "round": pl.col("round").min(),
    "turn": pl.col("turn").min(),
    "amount": pl.col("amount").sum(),
}
_MOST_DRAWN = 36


@dataclass(frozen=True)
class Event(Entry):
    """Something that happens to the items of one group, such as a card being bought."""

    name: str
    label: str
    group: str
    role: Role
    items: dict[str, str]
    amount: str | None = None
    """What the number stored with each event means, if it means anything."""

    def joined(self, other: Self) -> Self:
        return replace(self, items=self.items | other.items | self.items)


def _declare(field: Marked) -> Event:
    mark = field.mark
    group = mark.group or (mark.items if isinstance(mark.items, str) else field.name)
    return Event(field.name, mark.label, group, mark.role, field.named(mark.items), mark.amount)


def _rows(logged: Logged) -> Columns:
    events = logged.ledger.all(Event)
    places, log = logged.of(events)
    last, items = logged.sides.players - 1, {one.name: [*one.items] for one in events}
    channels = log["channel"]
    require_within(log["seat"], -1, last, lambda row: f"seat {{}} in {events[channels[row]].name}")
    seats = pl.Series(log["seat"] + 1, dtype=pl.Int32)
    return {
        "game": log["game"],
        "seat": seats.set(seats == 0, None),
        "event": as_words(items, channels),
        "item": nested_words(items, channels, log["subject"], "item"),
        "turn": log["turn"] + 1,
        "amount": log["amount"],
        "round": rounds_at(logged, places),
    }


def _sql(ledger: Ledger) -> dict[str, Source]:
    return {
        f"{event.name}_{item}_{what}": Source(
            "items", {"event": event.name, "item": item}, summary, what in ("times", "amount")
        )
        for event in ledger.all(Event)
        for item in event.items
        for what, summary in _IN_SQL.items()
    }


def _tally(tally: Tally, finished: Finished, focus: Focus, _part: Part) -> None:
    ledger = focus.manifest.ledger
    items = list(dict.fromkeys(item for event in ledger.all(Event) for item in event.items))
    events = finished.rows("items").with_columns(
        numbered("event", (event.name for event in ledger.all(Event))), numbered("item", items)
    )
    if events.is_empty():
        return
    cells = DealTotals(events, _BY)
    times = cells.of()
    tally.add_ratios(cells, {ITEM_RATE: times}, finished.games_in(cells.deals))
    turns, amounts = (cells.of(events[column].to_numpy()) for column in ("turn", "amount"))
    tally.add_ratios(cells, {ITEM_TURN: turns, ITEM_AMOUNT: amounts}, times)
    _tally_takers(tally, events, finished, ledger)
    if not (groups := {one.group for one in ledger.all(Event) if one.role == "offered"}):
        return
    event, item = cells.slices.split(cells.codes)
    totals = pl.DataFrame({"deal": cells.deals, "item": as_words(items, item), "times": times})
    for group in groups:
        offered, taken = (_has_role(ledger, role, group)[event] for role in ("offered", "taken"))
        _tally_picks(tally, totals, offered, taken, group)


def _has_role(ledger: Ledger, role: str, group: str) -> NDArray[np.bool_]:
    return np.array([one.role == role and one.group == group for one in ledger.all(Event)])


def _tally_takers(tally: Tally, events: pl.DataFrame, finished: Finished, ledger: Ledger) -> None:
    """A player counts once for an item, however often they took it."""
    taken = pl.col("event").is_in([one.name for one in ledger.all(Event) if one.role == "taken"])
    takers = events.select("game", "deal", "seat", *_BY).filter(taken).drop_nulls("seat")
    takers = finished.decided(takers)
    if len(takers) and finished.sides.has_wins:
        codes = pl.Series(Slices(takers, ["game", "seat", *_BY]).codes)
        takers = finished.weighed(takers.filter(codes.is_first_distinct()))
        tally.add_means(takers, {WINS_WHEN_TAKEN: finished.of_player(takers, "win")}, _BY)


def _tally_picks(
    tally: Tally, totals: pl.DataFrame, offered: NDArray[Any], taken: NDArray[Any], group: str
) -> None:
    """`totals` has a row for each deal, event and item."""
    either = offered | taken
    if either.any():
        cells, times = DealTotals(totals.filter(either), ["item"]), totals["times"].to_numpy()
        picks, offers = (cells.of((times * one)[either]) for one in (taken, offered))
        tally.add_ratios(cells, {PICK_RATE: picks}, offers, (("group", group),))


def _shapes(_ledger: Ledger, sides: Sides) -> dict[Metric, list[Shape]]:
    shapes: dict[Metric, list[Shape]] = {one: [("event", "item")] for one in KIND.metrics}
    shapes[WINS_WHEN_TAKEN] *= sides.has_wins
    return shapes | {PICK_RATE: [("group", "item")]}


def _slices(ledger: Ledger) -> dict[str, list[str]]:
    events = ledger.all(Event)
    return {
        "event": [one.name for one in events],
        "group": [one.group for one in events],
        "item": [item for one in events for item in one.items],
    }


def _rates(ledger: Ledger) -> Iterator[tuple[Metric, Slice]]:
    for event in ledger.all(Event):
        for item in event.items:
            yield ITEM_RATE, (("event", event.name), ("item", item))


def _event(ledger: Ledger, by: Mapping[str, Any]) -> Event | None:
    return next((one for one in ledger.all(Event) if one.name == by.get("event")), None)


def _amount(ledger: Ledger, by: Mapping[str, Any]) -> str | None:
    return event.amount if (event := _event(ledger, by)) else None


def _label(results: Results, finding: Finding, parts: list[str]) -> str | None:
    amount = finding.metric == ITEM_AMOUNT.name and _amount(results.ledger, finding.by)
    return with_slices(phrases.lower_first(amount), parts) if amount else None


def _slice_words(results: Results, by: Mapping[str, int | str], key: str) -> str | None:
    event = _event(results.ledger, by)
    if key in ("item", "with"):
        group, _, item = str(by[key]).rpartition(".")
        return item_name(results, group or str(event.group if event else by.get("group")), item)
    return event.label if event and key == "event" else None


def item_name(results: Results, group: str, item: str) -> str:
    for event in results.ledger.all(Event):
        if event.group == group and item in event.items:
            return _names(results, event).get(item, event.items[item])
    key = f"{group}.{item}.name"
    return next((str(one.value) for one in results.manifest.data if one.key == key), item)


def _names(results: Results, event: Event) -> dict[str, str]:
    """Of the items in the report's own data. Those that share a name get their ids too."""
    absent = results.focus.absent_items(results.variant.name)
    own = {key: name for key, name in event.items.items() if key not in absent}
    uses = Counter(own.values())
    return {key: f"{name} ({key})" if uses[name] > 1 else name for key, name in own.items()}


def _sections(results: Results) -> Iterator[Section]:
    events = results.ledger.all(Event) if results.manifest.record == "full" else ()
    for group in dict.fromkeys(event.group for event in events):
        own = [event for event in events if event.group == group]
        # Where each item is only measured, how often that happens says nothing.
        is_measured = own[0].amount and all(event.role == "other" for event in own)
        blocks = [*(() if is_measured else _figures(results, own)), *_amounts(results, own)]
        blocks += [_table(results, event) for event in own]
        yield Section(group.replace("_", " ").capitalize(), blocks)


def _figures(results: Results, events: list[Event]) -> Iterator[Block]:
    """Drawn for the event that best shows a choice. The tables have all of them."""
    event = next((one for one in events if one.role == "taken"), events[0])
    names, count = _drawn_items(results, event), len(_names(results, event))
    if len(names) < count:
        yield Paragraph(
            f"Of the {count}, the figures show the {len(names) // 2} commonest and the "
            f"{len(names) // 2} rarest."
        )

    def rows(metric: Metric, **fixed: str) -> Callable[[int], Rows]:
        return lambda players: results.named(metric, players, "item", names, **fixed)

    rates = panels(results, rows(ITEM_RATE, event=event.name))
    yield from bars(rates, f"{event.label}: how often.", "Times a game")
    picks = panels(results, rows(PICK_RATE, group=event.group))
    across = "Taken, as a share of those offered"
    yield from bars(picks, "How much of what is offered is taken.", across, shares=True)
    caption = f"{results.wins_name} of the players who took each at least once. {CORRELATION}"
    yield from win_shares(results, caption, rows(WINS_WHEN_TAKEN, event=event.name))


def _amounts(results: Results, events: list[Event]) -> Iterator[Block]:
    for event in (one for one in events if one.role == "other" and one.amount):
        names = _drawn_items(results, event, ITEM_AMOUNT)
        rows = partial(results.named, ITEM_AMOUNT, key="item", names=names, event=event.name)
        ends = ", for those at each end" * (len(names) < len(_names(results, event)))
        caption = f"{event.label}: {phrases.lower_first(str(event.amount))}{ends}."
        yield from bars(panels(results, rows), caption, str(event.amount))


def _drawn_items(results: Results, event: Event, by: Metric = ITEM_RATE) -> dict[str, str]:
    names = _names(results, event)
    if len(names) <= _MOST_DRAWN:
        return names
    rates = results.find(by, results.counts[-1], "item", event=event.name)
    ranked = [str(one.by["item"]) for one in sorted(rates, key=lambda one: -one.estimate)]
    ends = ranked[: _MOST_DRAWN // 3] + ranked[-_MOST_DRAWN // 3 :]
    return {key: names[key] for key in ends if key in names}


def _table(results: Results, event: Event) -> Table:
    own, group = {"event": event.name}, {"group": event.group}
    columns = [("Times a game", ITEM_RATE, own), ("Mean turn", ITEM_TURN, own)]
    if event.amount:
        columns.append((event.amount, ITEM_AMOUNT, own))
    if event.role == "taken":
        columns.append(("Pick rate", PICK_RATE, group))
    if event.role == "taken" and results.has_wins:
        columns.append(("Taker wins (correlation)", WINS_WHEN_TAKEN, own))
    rows = []
    for players in results.counts:
        cells = []
        for _, metric, fixed in columns:
            phrase = phrases.share if metric.kind is Kind.SHARE else phrases.number
            found = results.find(metric, players, "item", **fixed)
            cells.append({one.by["item"]: phrase(one) for one in found})
        for key, name in _names(results, event).items():
            rows.append([str(players), name, *(one.get(key, phrases.NOTHING) for one in cells)])
    header = ["Players", "", *(title for title, *_ in columns)]
    return Table(event.label, header, rows, folded=True, text_columns=2)


KIND: ChannelKind = ChannelKind(
    key="events",
    mark="Events",
    declared=Event,
    declare=_declare,
    table="items",
    columns={"seat": pl.Int32, "event": pl.String, "item": pl.String}
    | dict.fromkeys(("turn", "amount", "round"), pl.Int32),
    rows=_rows,
    sql=_sql,
    metrics=(ITEM_RATE, ITEM_TURN, ITEM_AMOUNT, PICK_RATE, WINS_WHEN_TAKEN),
    tally=_tally,
    shapes=_shapes,
    slices=_slices,
    zeros=_rates,
    is_noise=lambda metric, by, _tally, ledger: metric == ITEM_AMOUNT and not _amount(ledger, by),
    label=_label,
    slice_words=_slice_words,
    position=80,
    sections=_sections,
)
