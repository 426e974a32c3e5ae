"""Tallies of the items table: what is offered, what is taken, and who then wins."""

import numpy as np
import polars as pl

from simkit.schema.ledger import NO_HOLDER, Ledger, Map

from . import metrics
from .finished import Finished, numbered
from .slices import Slices
from .tally import DealTotals, Tally

_BY = ["event", "item"]


def tally_items(tally: Tally, events: pl.DataFrame, finished: Finished, ledger: Ledger) -> None:
    events = finished.only(events).with_columns(
        numbered("event", (event.name for event in ledger.events)),
        numbered("item", (item for event in ledger.events for item in event.items)),
    )
    if events.is_empty():
        return
    cells = DealTotals(events, _BY)
    times = cells.of()
    tally.add_ratios(cells, {metrics.ITEM_RATE: times}, finished.games_in(cells.deals))
    means = {metrics.ITEM_TURN: "turn", metrics.ITEM_AMOUNT: "amount"}
    tally.add_ratios(
        cells, {key: cells.of(events[one].to_numpy()) for key, one in means.items()}, times
    )
    _tally_takers(tally, events, finished, ledger)
    for group in {event.group for event in ledger.events if event.role == "offered"}:
        _tally_picks(tally, events, ledger, group)
    for chart in ledger.maps:
        _tally_holders(tally, events.filter(pl.col("event") == chart.held), finished, chart)


def _has_role(events: pl.DataFrame, ledger: Ledger, role: str, group: str | None) -> np.ndarray:
    chosen = [event.role == role and group in (None, event.group) for event in ledger.events]
    return np.array(chosen).take(events["event"].to_physical().to_numpy())


def _tally_takers(tally: Tally, events: pl.DataFrame, finished: Finished, ledger: Ledger) -> None:
    """A player counts once for an item, however often they took it."""
    takers = events.filter(_has_role(events, ledger, "taken", None)).drop_nulls("seat")
    if len(takers):
        takers = takers.filter(
            pl.Series(Slices(takers, ["game", "seat", *_BY]).codes).is_first_distinct()
        )
        tally.add_means(takers, {metrics.WINS_WHEN_TAKEN: finished.of_player(takers, "win")}, _BY)


def _tally_picks(tally: Tally, events: pl.DataFrame, ledger: Ledger, group: str) -> None:
    offered, taken = (_has_role(events, ledger, role, group) for role in ("offered", "taken"))
    either = offered | taken
    if either.any():
        cells = DealTotals(events.select("deal", "item").filter(either), ["item"])
        picks = {metrics.PICK_RATE: cells.of(taken[either])}
        tally.add_ratios(cells, picks, cells.of(offered[either]), (("group", group),))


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
