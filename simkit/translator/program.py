"""One game's translation: its functions, and all that they turn out to use."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any

from simkit import flow
from simkit import kernel as k
from simkit.flow.boards import MOST_NEIGHBOURS
from simkit.flow.rulebook import Rulebook

from . import ir, storage
from .actions import Actions, Kind
from .ir import RULES, STATE, Const, Expr, Function, Var
from .ledger import LedgerPlan
from .mistakes import Line, Mistake
from .model import Model, is_a, length_of
from .sources import Sources
from .types import Array, Number, Slot, Struct, Table, Type, Value, number, of_record, record_class

if TYPE_CHECKING:
    from .builder import Builder
    from .waits import Waits

Facility = tuple[str, str]
_MOST_STREAMS = 64
DERIVED = ir.Field(RULES, "derived")


@dataclass(frozen=True)
class Item:
    """A table whose rows can be forbidden, and with a `grant`, measured."""

    table: Table
    grant: str = ""
    about: str = ""


class Later:
    """A function whose body can be made only once the main ones are translated."""

    def __init__(self, name: str, *parameters: Var) -> None:
        self.translated = Function(name, parameters=list(parameters), is_trusted=True)

    def __call__(self, *_arguments: Any) -> None:
        raise NotImplementedError


class Program:
    def __init__(
        self, rulebook: Rulebook, sources: Sources, game: type, given: frozenset[Facility]
    ) -> None:
        self.rulebook, self.sources, self.hooks = rulebook, sources, dict(rulebook.hooks)
        self.model = model = Model(game, max(rulebook.players), given, sources.line_of)
        self.actions, self.ledger = Actions(model), LedgerPlan(model)
        self.functions: dict[Any, Function] = {}
        self.needed: set[Facility] = set()
        self._asked: set[Facility] = set()
        self.entries: dict[str, Function] = {}
        self.items: list[Item] = []
        self.waits: Waits | None = None
        """Once the order of play is translated."""
        self.texts: list[str] = []
        self.answers: dict[Var, list[Kind]] = {}
        """The kinds of action that each choice can be answered with."""
        self.named_rows: dict[tuple[str, str], Line | None] = {}
        self.cases: dict[tuple[Any, Table], str] = {}
        self.set_fields: set[tuple[Table | None, str]] = set()
        self._lines_that_roll: dict[Line | None, int] = {}
        self._lay_out()

    def _lay_out(self) -> None:
        model = self.model
        everywhere = [one for table in (None, *self.tables) for one in self.objects(table)]
        piles = [kind for kind in everywhere if issubclass(kind.cls, flow.Pile)]
        self.stocks = {
            name: storage.stock_type(table, sum(storage.is_secret(kind) for kind in own))
            for name, table in model.tables.items()
            if (own := [kind for kind in piles if storage.table_of(kind) is table])
        }
        self.has_secrets = any(map(storage.is_secret, everywhere))
        most_rows = max(table.room for table in self.tables)
        self._highest_stream = max(model.streams, default=-most_rows) + most_rows - 1
        self.first_trait_source = len(list(self.objects(None)))
        self._fixed_sources = len(everywhere) + len(model.traits)
        self.boards = {
            name: storage.list_of(_links_type(table), length_of(table))
            for name, table in model.tables.items()
            if is_a(table.cls, flow.Place)
        }
        base = model.base("state")
        draws = k.records.shape_of(base).fields[2].shape.length if base is not k.GameState else 0
        self.first_source = draws
        constants = {
            "seed": number(ir.Load(ir.Field(STATE, "seed"))),
            "first_source": number(draws),
            "state": Value(of_record(base), (STATE,)),
        }
        self.progress = Struct(flow.Part, storage.progress_slots(1), "play", constants=constants)

    @cached_property
    def table_type(self) -> Any:
        """All that the game's classes declare of the state."""
        fields = storage.hints_of(self.model.changing)
        for table in self.tables:
            if table.changing:
                row = record_class(table.cls.__name__, storage.hints_of(table.changing))
                fields[table.name] = Annotated[list[row], length_of(table)]  # type: ignore[valid-type]
        fields |= {f"_stock_{name}": stock.hint for name, stock in self.stocks.items()}
        return record_class(self.model.game.__name__, fields)

    @property
    def tables(self) -> list[Table]:
        return [self.model.players, *self.model.tables.values()]

    def objects(self, table: Table | None) -> Iterator[Struct]:
        """Each pile and `Secret` that the game, or a table with all its room, has."""

        def within(kind: Type) -> Iterator[Struct]:
            if isinstance(kind, Array):
                yield from list(within(kind.element)) * kind.shape.length
            elif isinstance(kind, Struct) and "_source" in kind.slots:
                yield kind
            elif isinstance(kind, Struct) and not kind.record:
                yield from (one for slot in kind.slots.values() for one in within(slot.type))

        own = [one for slot in (table or self.model).changing.values() for one in within(slot.type)]
        yield from own * (table.room if table else 1)

    @property
    def source_count(self) -> int:
        named = 0 if self.first_source else self._highest_stream + 1
        return max(self._fixed_sources + len(self._lines_that_roll), named, 1)

    def source_at(self, b: "Builder", stream: Expr | None) -> Expr:
        if stream is None:
            lines = self._lines_that_roll
            return Const(self._fixed_sources + lines.setdefault(b.line, len(lines)))
        highest = stream.value if isinstance(stream, Const) else _MOST_STREAMS - 1
        self._highest_stream = max(self._highest_stream, highest)
        return ir.op("-", stream, self.first_source)

    def uses(self, facility: Facility) -> bool:
        self._asked.add(facility)
        return facility in self.model.facilities

    @property
    def is_settled(self) -> bool:
        """Whether nothing was translated in the belief that a needed facility is not."""
        new = self.needed - self.model.facilities
        return not any(table or (name, table) in self._asked for name, table in new)

    def number_of_text(self, text: str) -> int:
        if text not in self.texts:
            self.texts.append(text)
        return self.texts.index(text)

    def named_row(self, b: "Builder", table: Table, row_id: str) -> Expr:
        """Looked up with the data, so that rows can be added and reordered without a compile."""
        self.named_rows.setdefault((table.name, row_id), b.line)
        place = list(self.named_rows).index((table.name, row_id))
        return ir.Load(ir.Index(ir.Field(DERIVED, "named"), Const(place)))

    def case_of(self, b: "Builder", cases: Any, table: Table, row: Expr) -> Expr:
        """Which of a `by_id`'s cases a row has, from 1."""
        names = [case.__name__ for case in cases.cases]
        for place, case in enumerate(cases.cases):
            line = self.sources.line_of(case)
            if case.__name__ in names[:place]:
                raise Mistake(line, f"There are two cases for {case.__name__}.", "Rename one.")
            self.named_rows.setdefault((table.name, case.__name__), line)
        field = self.cases.setdefault((cases, table), f"cases_{len(self.cases)}")
        return ir.Load(ir.Index(ir.Field(DERIVED, field), row, "the row to go by is None"))

    def is_owned(self, pile: Expr) -> bool:
        """Whether a pile may be a player's."""
        while isinstance(pile, ir.Field | ir.Index):
            if isinstance(pile, ir.Index) and pile.is_seat:
                return True
            pile = pile.base
        return pile is not STATE

    def was_set(
        self, b: "Builder", table: Table | None, name: str, slot: Slot, may_rise: bool
    ) -> None:
        if b.frame.file or (name == "turns" and b.frame.is_checked):
            self.set_fields.add((table, name))
        is_component = slot.type == Number() and name not in ("turns", "score")
        if b.frame.file and is_component and may_rise and not name.startswith("_"):
            self.ledger.peak_of_field(b, table, name)


def _links_type(table: Table) -> Struct:
    slots = {
        "count": storage.plain(),
        "neighbours": storage.numbers(k.Int16, MOST_NEIGHBOURS),
        "distances": storage.numbers(k.Int16, table.room),
    }
    return Struct(flow.Part, slots, "links")
