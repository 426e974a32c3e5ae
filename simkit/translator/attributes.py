"""Reading and setting fields, and finding methods."""

import inspect
from collections.abc import Callable
from functools import cached_property
from types import FunctionType
from typing import Any

from simkit import flow

from . import calls, dispatch, expressions, ir, lists, prelude, values
from .builder import Builder
from .ir import RULES, STATE, Expr
from .mistakes import nearest
from .types import (
    NUMBER,
    AnyMove,
    Array,
    Deferred,
    Id,
    List,
    Member,
    Members,
    Pairs,
    Phrase,
    Slice,
    Slot,
    Static,
    Struct,
    Table,
    TheGame,
    Value,
    Word,
    number,
    of_record,
    static,
)

TABLE: ir.Field = ir.Field(STATE, "table")
_MISSING = object()


def changing(table: Table, position: Expr, what: str = "a player or row") -> Expr:
    """Where a player's or a row's fields lie in the state."""
    return ir.Index(ir.Field(TABLE, table.name), position, f"{what} is None", table.is_seats)


def _secret(name: str, slot: Slot) -> str | None:
    return None if name == "_is_unblanked" else slot.secret


def _place(b: Builder, holder: Value, name: str, what: str) -> tuple[Expr, Slot] | None:
    model = b.model
    match holder.type:
        case TheGame() if name == "turns":
            return ir.Field(STATE, name), Slot(NUMBER, None)
        case TheGame() if name in model.given:
            return ir.Field(RULES, name), model.given[name]
        case TheGame() if name in model.changing:
            slot = model.changing[name]
            return ir.Field(TABLE, name, slot.secret), slot
        case Member(table) if name in table.changing:
            slot = table.changing[name]
            return ir.Field(changing(table, holder.expr, what), name, _secret(name, slot)), slot
        case Member(table) if name in table.given and table.is_seats:
            return ir.Index(ir.Field(RULES, name), holder.expr, f"{what} is None"), table.given[
                name
            ]
        case Member(table) if name in table.given:
            row = ir.Index(ir.Field(RULES, table.name), holder.expr, f"{what} is None")
            return ir.Field(row, name), table.given[name]
        case Struct(slots=slots) if name in slots:
            return ir.Field(holder.expr, name, slots[name].secret), slots[name]
    return None


def attribute(b: Builder, holder: Value, name: str, what: str) -> Value:
    if getattr(holder.type, "is_listed", False):
        holder = calls.call(b, static(list), [holder])
    if found := _place(b, holder, name, what):
        place, slot = found
        if isinstance(slot.type, Slice):
            assert isinstance(place, ir.Field)
            return Value(slot.type, (place, ir.Load(ir.Field(place.base, f"{name}_count"))))
        return lists.at(slot.type, place)
    if built_in := _built_in(b, holder, name, what):
        return built_in
    if isinstance(holder.type, Member) and (method := dispatch.overridden(b, holder, name)):
        return method
    if isinstance(holder.type, AnyMove):
        return _of_move(b, b.pinned(holder), name, what)
    return _of_class(b, holder, name, what)


def _built_in(b: Builder, holder: Value, name: str, what: str) -> Value | None:
    model = b.model
    match holder.type, name:
        case TheGame(), _ if name == "players" or name in model.tables:
            return Value(Members(model.tables.get(name, model.players)))
        case TheGame(), _ if name in model.kernel:
            root = next(one for one in ir.ROOTS if model.base(one.name) is model.kernel[name])
            return Value(of_record(model.kernel[name]), (root,))
        case Member(table), "seat" if table.is_seats:
            return number(present(holder, what))
        case Member(table), "id" if not table.is_seats:
            return Value(Id(table), (present(holder, what),))
        case Member(), "name":
            return Value(Phrase((holder.type,)), holder.parts)
        case Members(), "_size":
            return number(values.length(b, holder))
        case Members(table), "index":
            return Value(Deferred("a method", call=lambda given, _: _index(b, table, given)))
        case Word(), "value":
            return number(holder.expr)
        case Struct(constants=constants), _:
            return constants.get(name)
        case Static(held), _:
            return _of_constant(b, held, name, what)
    return None


def _of_constant(b: Builder, held: Any, name: str, what: str) -> Value | None:
    if held is None:
        b.fail(f"{what} is None", TypeError)
    if isinstance(held, dict) and name in ("items", "keys", "values"):
        found = values.constant(b, tuple(getattr(held, name)()))
        return Value(Deferred("a method", call=lambda _given, _named: found))
    if isinstance(held, dict) and name == "get":

        def get(given: list[Value], _named: dict[str, Value]) -> Value:
            if len(given) not in (1, 2):
                b.mistake("This call does not fit get.", "It takes a key, and perhaps a default.")
            key, default, *_ = (*map(b.pinned, given), static(None))
            return expressions.looked_up(b, [*held.items()], key, what, default)

        return Value(Deferred("a method", call=get))
    is_usable = not isinstance(held, str | dict) and hasattr(held, name)
    return values.constant(b, getattr(held, name)) if is_usable else None


def present(value: Value, what: str) -> Expr:
    assert isinstance(value.type, Member)
    return ir.Within(value.expr, ir.Const(0), ir.Const(value.type.table.room), f"{what} is None")


def _index(b: Builder, table: Table, given: list[Value]) -> Value:
    wanted = Member(table)
    if len(given) == 1 and given[0].type == Static(None):
        b.fail(f"{wanted} is needed here, and this is None", TypeError)
    if len(given) != 1 or given[0].type != wanted:
        got = given[0].type if given else "nothing"
        cure = f'Name a row as game.{table.name}["its_id"].' if isinstance(got, Static) else ""
        b.mistake(
            f"This needs {wanted}, and is given {got}.", cure or "Check the arguments' order."
        )
    return number(present(given[0], f"the {table.cls.__name__}"))


def _class_of(b: Builder, holder: Value) -> Any:
    match holder.type:
        case TheGame():
            return b.model.game
        case Member(table):
            return table.cls
        case Struct(cls) | Word(cls):
            return cls
        case AnyMove(classes):
            return next(iter(classes))
        case Array(key=key) if key:
            return prelude.Dictionary
        case Pairs():
            return prelude.Paired
        case List() | Slice() | Array():
            return prelude.Listed
    return None


def _of_class(b: Builder, holder: Value, name: str, what: str) -> Value:
    cls = _class_of(b, holder)
    found = inspect.getattr_static(cls, name, _MISSING) if cls else _MISSING
    if isinstance(found, property):
        return calls.call(b, static(found.fget), [holder])
    if isinstance(found, staticmethod):
        return static(found.__func__)
    if isinstance(found, FunctionType | flow.by_id):
        held, function = b.pinned(holder), static(found)

        def method(given: list[Value], named: dict[str, Value]) -> Value:
            return calls.call(b, function, [held, *given], named)

        return Value(Deferred(f"the method {name}", call=method))
    if isinstance(found, cached_property):
        cure = "Use @property, or for what follows from the data alone, @derived."
        b.mistake(f"{name} would be remembered from game to game.", cure)
    if found is _MISSING or not isinstance(found, int | str | tuple | range | list | dict):
        _no_field(b, holder, name, what)
    return values.constant(b, found)


def _no_field(b: Builder, holder: Value, name: str, what: str) -> Any:
    kind, cls = holder.type, _class_of(b, holder)
    known = [*dir(cls), *getattr(kind, "slots", ())] if cls else dir(getattr(kind, "value", None))
    cure = f"Declare it in the class, as `{name}: int`."
    if isinstance(kind, TheGame):
        known += [*b.model.given, *b.model.changing, *b.model.tables, "players", "turns"]
    elif isinstance(kind, Member):
        known += [*kind.table.given, *kind.table.changing]
    elif isinstance(kind, AnyMove):
        known += [*b.program.actions.of_move(cls).fields]
    elif isinstance(kind, Struct) and issubclass(kind.cls, flow.Pile):
        cure = "Cards come and go by the functions add, move, move_all, draw and remove."
    elif isinstance(kind, Members):
        cure = f'Name a row as game.{kind.table.name}["{name}"], or use a loop.'
    elif not isinstance(kind, Struct):
        cure = "Check what was meant here."
    subject = "The game" if isinstance(kind, TheGame) else f"{what} is {kind}, which"
    b.mistake(f"{subject} has no {name}.", nearest(name, known, cure))


def _of_move(b: Builder, move: Value, name: str, what: str) -> Value:
    assert isinstance(move.type, AnyMove)
    kinds = {cls: b.program.actions.of_move(cls) for cls in move.type.classes}
    having = [cls for cls in kinds if name in kinds[cls].fields or hasattr(cls, name)]
    having.sort(key=lambda cls: kinds[cls].number)
    if not having:
        _no_field(b, move, name, what)

    def by_class(classes: list[type], use: Callable[[Value], Value]) -> Value:
        if not classes:
            b.fail(f"{what} is None, or a move that has no {name}", TypeError)
        kind, one = kinds[classes[0]], Value(AnyMove(frozenset(classes[:1])), move.parts)

        def found() -> Value:
            with b.within(b.frame, classes[0]):
                if name in kind.fields:
                    return use(kind.argument(move.expr, kind.fields.index(name)))
                return use(_of_class(b, one, name, what))

        return b.select(kind.fits(move.expr), found, lambda: by_class(classes[1:], use))

    def method(given: list[Value], named: dict[str, Value]) -> Value:
        held = [b.pinned(one) for one in given]
        return by_class(having, lambda found: calls.call(b, found, held, named))

    if isinstance(inspect.getattr_static(having[0], name, None), FunctionType):
        return Value(Deferred(f"the method {name}", call=method))
    return by_class(having, lambda found: found)


def set_attribute(
    b: Builder, holder: Value, name: str, value: Value, what: str, may_rise: bool = True
) -> None:
    found = _place(b, holder, name, what)
    if not found:
        _set_property(b, holder, name, value, what)
        return
    place, slot = found
    table = holder.type.table if isinstance(holder.type, Member) else None
    if ir.root_of(place) is RULES and not b.frame.is_rule:
        is_column = table and not table.is_seats
        cure = "Declare it as Changing[int]" if is_column else "Declare a field without Given"
        b.mistake(
            f"{name} comes from the data, which play cannot change.", f"{cure}, and set that."
        )
    if table is b.model.players and name == "score" and b.frame.file:
        holder = b.pinned(holder)
        change = values.arithmetic(b, "-", value, attribute(b, holder, name, what), ("this", name))
        calls.call(b, static(flow.score), [holder, static("Points"), change])
        return
    lists.store(b, slot.type, place, value, f"{what}.{name}")
    if table is b.model.players or isinstance(holder.type, TheGame):
        b.program.was_set(b, table, name, slot, may_rise)


def _set_property(b: Builder, holder: Value, name: str, value: Value, what: str) -> None:
    found = inspect.getattr_static(_class_of(b, holder), name, None)
    if isinstance(found, property) and found.fset:
        calls.call(b, static(found.fset), [holder, value])
        return
    attribute(b, holder, name, what)
    b.mistake(f"{what}.{name} cannot be set.", "Set a field of the game, a player or a row.")
