"""Tallies of the items table: what is offered, what is taken, and who then wins."""

import polars as pl

from simkit.schema.ledger import Ledger

from . import metrics
from .results import Finished, with_games_of_deal
from .tally import Tally


def tally_items(tally: Tally, events: pl.DataFrame, finished: Finished, ledger: Ledger) -> None:
    events = events.filter(pl.col("game").is_in(finished.games["game"].implode()))
    by = ["event", "item"]
    deals = (
        events.group_by("deal", *by)
        .agg(pl.col("turn", "amount").cast(pl.Int64).sum(), times=pl.len().cast(pl.Int64))
        .lazy()
    )
    tally.add_ratios(with_games_of_deal(deals, finished), {metrics.ITEM_RATE: "times"}, "x", by)
    tally.add_ratios(deals, {metrics.ITEM_TURN: "turn", metrics.ITEM_AMOUNT: "amount"}, "times", by)

    taking = [event.name for event in ledger.events if event.role == "taken"]
    takers = events.filter(pl.col("event").is_in(taking)).select("game", "seat", *by).unique()
    results = finished.players.select("deal", "game", "seat", "win")
    winning = {metrics.WINS_WHEN_TAKEN: pl.col("win")}
    tally.add_means(takers.join(results, on=["game", "seat"]), winning, by)

    for group in {event.group for event in ledger.events if event.role == "offered"}:
        names = {
            role: [one.name for one in ledger.events if (one.group, one.role) == (group, role)]
            for role in ("offered", "taken")
        }
        picks = (
            deals.filter(pl.col("event").is_in([*names["offered"], *names["taken"]]))
            .group_by("deal", "item")
            .agg(
                (pl.col("times") * pl.col("event").is_in(own)).sum().alias(role)
                for role, own in names.items()
            )
        )
        within = (("group", group),)
        tally.add_ratios(picks, {metrics.PICK_RATE: "taken"}, "offered", ["item"], within)
