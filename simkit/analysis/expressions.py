"""SQL expressions over a row of the ledger, for `--by`, `--where` and a study's own metrics."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

import polars as pl

from simkit.schema.entry_kinds import channel_kinds
from simkit.schema.errors import BadInput, unknown
from simkit.schema.ledger import Ledger, Scope
from simkit.schema.tables import table_schema

Read = Callable[[str], pl.DataFrame]
Gives = Literal["truth", "number", "text"]

MOST_LETTERS = 2000

# Each works on one row. An aggregate would depend on how a run was split, and a query reads files.
_FUNCTIONS = (
    *("abs", "ceil", "coalesce", "exp", "floor", "greatest", "if", "ifnull", "least", "ln"),
    *("mod", "nullif", "pow", "round", "sign", "sqrt"),
)
_BEFORE_BRACKETS = {"and", "between", "case", "else", "in", "not", "or", "then", "when"}
_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")
_PUNCTUATION = re.compile(r"--|/\*|[^\w\s.,()<>=!+*/%-]")
_KEYS = {"variant", "players", "game", "deal", "seating", "capped"}
_NEIGHBOURS = {"bot_before": -1, "bot_after": 1}


@dataclass(frozen=True)
class Source:
    """Where a column that the games and players tables lack comes from."""

    table: str
    rows: Mapping[str, str | int]
    summary: pl.Expr
    is_total: bool = False
    """Whether it is 0, and not null, for a player with no such row."""


@dataclass(frozen=True)
class Expression:
    text: str
    polars: pl.Expr
    scope: Scope
    gives: Gives
    needs_detail: bool


class SqlColumns:
    """Every column that an expression can name. docs/slices.md lists them."""

    def __init__(self, ledger: Ledger) -> None:
        games, players = (
            {name: kind for name, kind in table_schema(table, ledger).items() if name not in _KEYS}
            for table in ("games", "players")
        )
        self._of_games = games
        self._plain = {**games, **players, **dict.fromkeys(_NEIGHBOURS, pl.String())}
        self._sources = {
            name: one for kind in channel_kinds() for name, one in kind.sql(ledger).items()
        }

    def parse(self, text: str, place: str) -> Expression:
        try:
            return self._parse(text)
        except (BadInput, pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
            cause = str(error).splitlines()[0].rstrip(".")
            raise BadInput(f"{place} '{text[:200]}': {cause}.") from None

    def _parse(self, text: str) -> Expression:
        _require_plain(text)
        parsed = pl.sql_expr(text)
        names = set(parsed.meta.root_names())
        for name in sorted(names - self._plain.keys() - self._sources.keys()):
            raise unknown("column", name, [*self._plain, *self._sources])
        if not names or parsed.meta.has_multiple_outputs():
            raise BadInput("it must name a column")
        kind = pl.DataFrame(schema=self._as_read(names)).clear(1).select(parsed).dtypes[0]
        gives: Gives = "truth" if kind == pl.Boolean else "number" if kind.is_numeric() else "text"
        scope: Scope = "game" if names <= self._of_games.keys() else "player"
        return Expression(text, parsed, scope, gives, not names <= self._plain.keys())

    def rows(self, read: Read, expressions: Iterable[Expression]) -> pl.DataFrame:
        """A row for each player of a finished game, with what the expressions name."""
        names = {name for one in expressions for name in one.polars.meta.root_names()}
        games, rows = read("games"), read("players")
        seats = len(rows) // len(games)
        place = pl.int_range(pl.len())
        rows = rows.with_columns(
            pl.col("bot").gather(place - place % seats + (place + step) % seats).alias(name)
            for name, step in _NEIGHBOURS.items()
        )
        rows = rows.join(
            games.select("game", "capped", *self._of_games), on="game", maintain_order="left"
        )
        for name in sorted(names - self._plain.keys()):
            rows = _with_source(rows, name, self._sources[name], read)
        rows = rows.filter(~pl.col("capped"))
        rows = rows.select("game", "deal", pl.col("seat").alias("_seat"), *names)
        return rows.cast(self._as_read(names))

    def _as_read(self, names: Iterable[str]) -> pl.Schema:
        """Numbers are floats, so that dividing two of them does not round."""
        kinds = {name: self._plain.get(name, pl.Int32()) for name in names}
        return pl.Schema(kinds | {name: pl.Float64() for name in kinds if kinds[name].is_numeric()})


def _with_source(rows: pl.DataFrame, name: str, source: Source, read: Read) -> pl.DataFrame:
    own = read(source.table).filter(
        pl.col(key).cast(pl.String) == str(value) for key, value in source.rows.items()
    )
    # What happens to nobody, such as a card being turned up, counts for every seat.
    shared = own.filter(pl.col("seat").is_null()).drop("seat")
    shared = shared.join(rows.select("game", "seat"), on="game")
    own = pl.concat([own.drop_nulls("seat"), shared], how="diagonal")
    found = own.group_by("game", "seat").agg(source.summary.alias(name))
    rows = rows.join(found, on=["game", "seat"], how="left", maintain_order="left")
    return rows.with_columns(pl.col(name).fill_null(0)) if source.is_total else rows


def _require_plain(text: str) -> None:
    if not 0 < len(text.strip()) <= MOST_LETTERS:
        raise BadInput(f"an expression has 1 to {MOST_LETTERS:,} letters")
    bare = _QUOTED.sub(" quoted ", text).lower()
    if odd := _PUNCTUATION.search(bare):
        raise BadInput(f"{odd[0]} has no place in an expression")
    if query := re.search(r"\b(select|from|over|table|values|with)\b", bare):
        raise BadInput(f"{query[0].upper()} makes a query, and this is an expression over one row")
    for called in re.findall(r"(\w+)\s*\(", bare):
        if called not in _BEFORE_BRACKETS and called not in _FUNCTIONS:
            raise unknown("function", called, _FUNCTIONS)
