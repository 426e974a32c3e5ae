"""The rows of the ledger that expressions read, for `--by`, `--where` and a study's own metrics."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import polars as pl

from simkit.schema.entry_kinds import channel_kinds
from simkit.schema.errors import BadInput, unknown
from simkit.schema.ledger import Ledger, Scope
from simkit.schema.tables import table_schema

from .program import Gives, Program
from .syntax import read_expression

Read = Callable[[str], pl.DataFrame]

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
    program: Program
    scope: Scope
    needs_detail: bool

    @property
    def gives(self) -> Gives:
        return self.program.result.gives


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
        program = read_expression(text, self._kind_of)
        names = program.columns.keys()
        program.values(pl.DataFrame(schema=self._as_read([*names, "game"])).clear(1))
        scope: Scope = "game" if names <= self._of_games.keys() else "player"
        return Expression(text, program, scope, not names <= self._plain.keys())

    def _kind_of(self, name: str) -> Gives:
        if name not in self._plain and name not in self._sources:
            raise unknown("column", name, [*self._plain, *self._sources])
        kind = self._as_read([name])[name]
        return "truth" if kind == pl.Boolean else "number" if kind.is_numeric() else "text"

    def rows(self, read: Read, expressions: Iterable[Expression]) -> pl.DataFrame:
        """A row for each player of a finished game, with what the expressions name."""
        names = {name for one in expressions for name in one.program.columns}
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
        rows = rows.select("game", "deal", *names)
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
