"""The columns of a run's tables. docs/runs.md says what each means."""

import polars as pl

from .ledger import Column, Ledger, Scope
from .manifest import TableName
from .options import Recording

Columns = dict[str, type[pl.DataType]]

_KEY: Columns = {"variant": pl.String, "players": pl.Int32, "game": pl.Int64, "deal": pl.Int64}


def table_names(record: Recording) -> tuple[TableName, ...]:
    return ("games", "players") if record == "summary" else ("games", "players", "items", "tracks")


def table_schema(table: TableName, ledger: Ledger) -> pl.Schema:
    own: dict[TableName, Columns] = {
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
        "items": {
            "seat": pl.Int32,
            **dict.fromkeys(("event", "item"), pl.String),
            **dict.fromkeys(("turn", "amount", "round"), pl.Int32),
        },
        "tracks": {
            "seat": pl.Int32,
            "track": pl.String,
            **dict.fromkeys(("round", "value", "rank"), pl.Int32),
            "zone": pl.String,
        },
    }
    return pl.Schema(_KEY | own[table])


def may_be_null(name: str, kind: pl.DataType) -> bool:
    """A capped game has no results, and any trait may be one. An event may have no seat."""
    if kind.is_integer():
        return name in ("seat", "rank", "margin")
    return name not in ("variant", "bot", "event", "item", "track", "capped")


def _declared(ledger: Ledger, scope: Scope) -> Columns:
    columns: list[Column] = [
        column for kind in ("score", "trait", "counter") for column in ledger.of(scope, kind)
    ]
    return {column.name: pl.String if column.kind == "trait" else pl.Int32 for column in columns}
