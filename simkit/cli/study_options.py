"""The options of the commands that play or read a study, each described once."""

from typing import Annotated, Any

from typer import Option

from . import options


def _one(metavar: str, about: str) -> Any:
    return Annotated[str | None, Option(metavar=metavar, help=about)]


def _many(metavar: str, about: str) -> Any:
    return Annotated[list[str] | None, Option(metavar=metavar, help=f"{about} Repeatable.")]


def _flag(name: str, about: str) -> Any:
    return Annotated[bool, Option(name, help=about)]


OPTIONS: dict[str, Any] = {
    "players": options.Players,
    "bots": options.Bots,
    "games": _one("N", "For each variant and count, rounded up to whole deals. Default: 10,000."),
    "seed": _one("S", "The same seed plays the same games. Default: 0."),
    "set": options.Set,
    "data": options.Data,
    "base_set": _many("KEY=VALUE", "A change that both variants have."),
    "base_data": _many("FILE", "Data that both variants have."),
    "changed_bots": _one("A,B", "The changed variant's bots, such as trained:forbid=altar."),
    "vary": _many("KEY=A..B", "Also KEY=A..B:STEP, KEY=A,B,C and KEY+=-1..1."),
    "samples": _one("N", "Play this many, spread evenly, in place of them all."),
    "goal": _many("GOAL", "fair-seats (the default), fair:TRAIT, or a range: turns=50..60."),
    "search_games": _one("N", "The most that a candidate plays. Default: --games, up to 10,000."),
    "items": _many("A,B", "Only these items, or tables of items."),
    "experiment": _one("grant|forbid|both", "What is done to one seat. Default: grant."),
    "pairs": _flag("--pairs", "Also try every two items together."),
    "sets": _one("N", "Repeat it on this many other sets of stand-ins. Default in robust: 20."),
    "draws": _one("N", "Draws of each part by itself, to rank them. Default: 3."),
    "watch": _many("FINDING", "Treat it as a main finding, as in win_share[seat=1]."),
    "limits": _many("RANGE", "An absolute limit, such as win_share[seat]=..30%."),
    "tolerance": _many(
        "POINTS", "What matters in a share, in percentage points (2), or turns=1.5."
    ),
    "widen": _one("FACTOR", "Multiply every tolerance, for a quick check."),
    "until": _many(
        "POINTS", "Stop at this precision, or at turns=0.2. --games is then the budget."
    ),
    "by": _many("COLUMN", "Slice the findings by a column, or by an SQL expression."),
    "where": _one("CONDITION", "Slice out the rows for which this SQL holds: 'turns > 60'."),
    "metrics": _many("NAME=SQL", "A metric of your own."),
    "fixed_seats": _flag("--fixed-seats", "Seat the bots as listed, not in every order."),
    "ladder": _flag("--ladder", "Repeat it with greedy, each trained bot and search."),
    "across": _one("A,B", "Repeat it with each of these bots."),
    "retrain": _flag("--retrain", "Let trained bots relearn each variant first."),
    "retrain_games": _one("N", "Their budget for each variant and count. Default: 5,000."),
    "record": _one("full|summary", "summary keeps no item or track tables."),
    "junit": _one("FILE", "Write JUnit XML."),
    "summary": _one("FILE", "Write a Markdown summary."),
    "history": _one("FILE", "Add to this history, and draw each metric over time."),
    "dry_run": _flag("--dry-run", "State the variants, games and time, and stop."),
    "jobs": options.Jobs,
    "scheduler": options.Scheduler,
    "out": options.Out,
    "no_report": options.NoReport,
    "no_compile": options.NoCompile,
    "as_json": options.Json,
}
