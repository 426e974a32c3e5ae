"""The columns of a run's tables. docs/runs.md says what each means."""

import polars as pl

from .entry_kinds import Columns, channel_kinds, column_kinds
from .ledger import Ledger, Scope
from .parsers import Recording

_KEY: Columns = {"variant": pl.String, "players": pl.Int32, "game": pl.Int64, "deal": pl.Int64}


def table_names(record: Recording, ledger: Ledger) -> tuple[str, ...]:
    logged = (one.table for one in channel_kinds() if one.table and one.key in ledger.entries)
    return ("games", "players", *sorted(logged if record == "full" else ()))


def table_schema(table: str, ledger: Ledger) -> pl.Schema:
    own: dict[str, Columns] = {
        "games": {
            **dict.fromkeys(("seating", "turns", "decisions"), pl.Int32),
            "capped": pl.Boolean,
            **_declared(ledger, "game"),
            "margin": pl.Int32,
            "tie_break": pl.Boolean,
        },
        "players": {
            "seat": pl.Int32,
            "bot": pl.String,
            **dict.fromkeys(("score", "rank"), pl.Int32),
            "win": pl.Float64,
            **_declared(ledger, "player"),
            "gave_way": pl.Int32,
        },
        **{kind.table: kind.columns for kind in channel_kinds()},
    }
    return pl.Schema({**_KEY, **own[table]})


def may_be_null(name: str, kind: pl.DataType) -> bool:
    """A capped game has no results, and any trait may be one. An event may have no seat."""
    if kind.is_integer():
        return name in ("seat", "rank", "margin")
    return name not in ("variant", "bot", "event", "item", "track", "capped")


def _declared(ledger: Ledger, scope: Scope) -> Columns:
    """The sources of a score come first."""
    kinds = sorted(column_kinds().values(), key=lambda kind: kind.key != "score")
    return {
        column.name: pl.Int32 if kind.measure else pl.String
        for kind in kinds
        for column in ledger.of(scope, kind.key)
    }
