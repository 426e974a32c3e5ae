"""The ledger that a game gets for nothing: a column or a channel for whatever its rules record."""

from dataclasses import dataclass, field
from keyword import iskeyword
from typing import TYPE_CHECKING, Annotated, Any
from unicodedata import normalize

from simkit import kernel as k
from simkit.kernel.records import Shape, shape_of
from simkit.schema.ledger import ENDING, RESERVED_COLUMNS

from . import ir
from .actions import slug, spaced
from .ir import LEDGER, STATE, Const, Expr
from .model import Model, length_of
from .types import (
    NONE,
    NUMBER,
    Member,
    Table,
    Value,
    Word,
    flag,
    number,
    of_record,
    record_class,
    static,
)

if TYPE_CHECKING:
    from .builder import Builder

_MARKS = {"score": k.Score, "counter": k.Counter, "measure": k.Measure}
_NAMES = {"score": "{}_points", "measure": "final_{}"}
_WORKING = Annotated[k.Int32, k.DERIVED]


def words_class(name: str, members: list[str]) -> Any:
    return k.Words(name, {one.upper(): place for place, one in enumerate(members)})  # type: ignore[call-arg, arg-type]


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def _labels_of(b: "Builder", item: Value) -> Any:
    if isinstance(item.type, Member) and not item.type.table.is_seats:
        return item.type.table
    if not isinstance(item.type, Word):
        b.mistake(f"This needs a row or a word, and is given {item.type}.", "Give one.")
    return item.type.words


@dataclass
class Declarations:
    fields: dict[bool, dict[str, Any]] = field(default_factory=lambda: {False: {}, True: {}})
    """The game's, and each player's."""
    peaks: list[str] = field(default_factory=list)
    endings: list[str] = field(default_factory=list)

    def record_type(self, model: Model) -> Any:
        fields, base = dict(self.fields[False]), model.base("ledger")
        if base is not k.GameLedger:
            return record_class("Ledger", fields, base)
        endings = {slug(one) or "other": one for one in self.endings}
        ending = k.Trait("What ended the game", lambda _data: endings, outcome=True)
        fields[ENDING] = Annotated[k.Int16, ending] if len(endings) > 1 else _WORKING
        if self.peaks:
            uses = words_class("Use", self.peaks)
            fields["peak"] = Annotated[list[k.Int32], uses, k.Peak("{}")]
        if self.fields[True]:
            player = record_class("PlayerLedger", self.fields[True])
            fields["players"] = Annotated[list[player], k.Seats(model.seats)]  # type: ignore[valid-type]
        return record_class("Ledger", fields, base)


class LedgerPlan:
    """A game that declares a ledger of its own gets only what that has, found by label."""

    def __init__(self, model: Model) -> None:
        self._model, base = model, model.base("ledger")
        self.own = None if base is k.GameLedger else shape_of(base)
        self.declarations = made = Declarations()
        self._fields, self.peaks, self.endings = made.fields, made.peaks, made.endings
        self._names: dict[Any, str] = {}

    def labels(self, mark: type) -> list[str]:
        return [label for known, label, _ in self._names if known is mark]

    def declare(self, name: str, hint: Any, is_players: bool = False) -> str:
        taken = {
            *RESERVED_COLUMNS,
            ENDING,
            "kept",
            "peak",
            *self._fields[False],
            *self._fields[True],
        }
        name = "".join(one for one in normalize("NFKC", name) if f"_{one}".isidentifier())
        name = first = name if name.isidentifier() and not iskeyword(name) else f"the_{name}"
        for number_of_try in range(2, len(taken) + 2):
            name = f"{first}_{number_of_try}" if name in taken else name
        self._fields[is_players][name] = hint
        return name

    def _field(self, b: "Builder", mark: Any, name: str, is_players: bool, stored: Any) -> str:
        key = type(mark), mark.label, (is_players, getattr(mark, "items", None))
        if key not in self._names:
            if self.own:
                self._names[key] = self._own_field(b, mark, is_players)
            else:
                self._names[key] = self.declare(name, Annotated[stored, mark], is_players)
        return self._names[key]

    def _own_shape(self, is_players: bool) -> Shape | None:
        seats = self.own and self.own.field("players")
        return (seats.shape.element if seats else None) if is_players else self.own

    def _own_field(self, b: "Builder", mark: Any, is_players: bool) -> str:
        shape = self._own_shape(is_players)
        marks: Any = {
            one.name: one.shape.mark(type(mark)) for one in (shape.fields if shape else ())
        }
        found = [name for name, own in marks.items() if own and own.label == mark.label]
        if isinstance(mark, k.Events) and found[1:]:
            found = [one for one in found if mark.items in (marks[one].items, marks[one].group)]
        if found:
            return str(found[0])
        cause = f'The game\'s own ledger has no {type(mark).__name__}("{mark.label}").'
        b.mistake(cause, "Declare one, or take the ledger away to have it made for you.")

    def _place(self, player: Value, name: str) -> Expr:
        if player == NONE:
            return ir.Field(LEDGER, name)
        return ir.Field(
            ir.Index(ir.Field(LEDGER, "players"), player.expr, "the player is None"), name
        )

    def record(
        self, b: "Builder", kind: str, label: str, player: Value, value: Value, item: Value
    ) -> Value | None:
        from . import values

        given = value.expr if kind == "trait" else values.as_number(b, value)
        if kind in _MARKS:
            name = _NAMES.get(kind, "{}").format(slug(label.removesuffix(" at the end")))
            if (item != NONE) != ("{}" in label):
                b.mistake("A label has a {} just when it is given of=.", 'Write "Gifts: {}", say.')
            length = None if item == NONE or self.own else _labels_of(b, item)
            length = length_of(length) if isinstance(length, Table) else length
            stored = Annotated[list[k.Int32], length] if length else k.Int32
            column = self._field(b, _MARKS[kind](label), name, player != NONE, stored)
            place = self._place(player, column)
            place = place if item == NONE else ir.Index(place, b.pinned(item).expr)
            b.emit(ir.Store, place, ir.op("+", ir.Load(place), given), True)
        elif kind == "event":
            labels = "" if self.own and item.type == NUMBER else _labels_of(b, item)
            labels = labels.name if isinstance(labels, Table) else labels
            mark = k.Events(label, labels, amount="Amount" * (given != Const(0)) or None)
            seat = Const(k.NO_SEAT) if player == NONE else player.expr
            self._write(
                b,
                k.note,
                self._field(b, mark, slug(label), False, k.Channel),
                seat,
                item.expr,
                given,
            )
        elif kind in ("round", "sample"):
            return self._track(b, label, player if kind == "sample" else None, given)
        elif kind == "trait":
            self._trait(b, label, player, value)
        elif not self.own:
            self.endings += [label] * (label not in self.endings)
            b.emit(ir.Store, ir.Field(LEDGER, ENDING), Const(self.endings.index(label)))
        return None

    def _write(self, b: "Builder", rule: Any, channel: str, *given: Expr) -> None:
        from . import calls

        place = Value(of_record(k.Channel), (ir.Field(LEDGER, channel),))
        calls.call(b, static(rule), [place, *map(number, given)])

    def _track(
        self, b: "Builder", label: str, player: Value | None, position: Expr
    ) -> Value | None:
        channel = self._field(
            b, k.Track(label, shows_lead=label == "Score"), f"{slug(label)}_track", False, k.Channel
        )
        self._fields[False][f"rounds_of_{channel}"] = _WORKING
        rounds = ir.Field(LEDGER, f"rounds_of_{channel}")
        if player:
            self._write(b, k.sample, channel, player.expr, ir.Load(rounds), position)
            return None
        is_recorded = b.temporary(
            ir.op("!=", ir.Load(ir.Field(ir.Field(LEDGER, channel), "log")), 0)
        )
        b.branch(is_recorded, lambda: b.emit(ir.Store, rounds, ir.op("+", ir.Load(rounds), 1)))
        return flag(is_recorded)

    def _trait(self, b: "Builder", name: str, player: Value, value: Value) -> None:
        is_players, kind = player != NONE, value.type
        if self.own:
            shape = self._own_shape(is_players)
            if not shape or not shape.field(name):
                b.mistake(f"The game's own ledger has no trait {name}.", "Declare a field for it.")
        elif name not in self._fields[is_players]:
            assert isinstance(kind, Member | Word)
            labels = kind.table.name if isinstance(kind, Member) else kind.words
            is_set = (self._model.players if is_players else None, name) in b.program.set_fields
            mark = k.Trait(capitalised(spaced(name)), labels, outcome=is_set, mirrors=is_players)
            if self.declare(name, Annotated[k.Int16, mark], is_players) != name:
                b.line = self._model.line_of(
                    self._model.players.cls if is_players else self._model.game, name
                )
                b.mistake(f"A trait cannot be called {name}, as a column of runs is.", "Rename it.")
        checked = ir.Within(value.expr, Const(0), Const(2**15), f"the trait {name} has no value")
        b.emit(ir.Store, self._place(player, name), checked)

    def use_of(self, name: str) -> int:
        self.peaks += [name] * (name not in self.peaks)
        return self.peaks.index(name)

    def peak(self, b: "Builder", use: Expr, amount: Expr) -> None:
        if not self.own:
            place = ir.Index(ir.Field(LEDGER, "peak"), b.pinned(number(use)).expr)
            b.emit(ir.Store, place, ir.op("max", ir.Load(place), ir.op("min", amount, 2**31 - 1)))

    def peak_of_field(self, b: "Builder", table: Table | None, name: str) -> None:
        """A player's field counts for all the players together, as a supply would."""
        holder: Expr = ir.Field(STATE, "table")
        amount: Expr = Const(0) if table else ir.Load(ir.Field(holder, name))
        for seat in range(table.room if table else 0):
            player = ir.Index(ir.Field(holder, "players"), Const(seat))
            amount = ir.op("+", ir.Load(ir.Field(player, name)), amount)
        word = f"{name}_of_all_players" if table else name
        if not self.own:
            self.peak(b, Const(self.use_of(word.lower())), amount)

    def add_working(self, *names: str) -> None:
        """Numbers that only the ledger's own sums need."""
        self._fields[False] |= dict.fromkeys(names, _WORKING)
