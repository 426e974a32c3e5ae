"""What the functions mean that have no source to translate: simkit's primitives, and Python's."""

import ast
import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NoReturn, get_args

from simkit import flow, kernel
from simkit.compiler import primitives as of_compiler
from simkit.compiler.calling import RuleFault
from simkit.flow import primitives as declared
from simkit.kernel import Record, Words
from simkit.kernel import primitives as of_kernel
from simkit.kernel.records import shape_of

from . import (
    attributes,
    calls,
    choices,
    entries,
    expressions,
    ir,
    lists,
    loops,
    objects,
    prelude,
    values,
)
from .builder import Builder
from .ir import RULES, STATE, Const
from .model import is_a
from .storage import numbers
from .types import (
    FLAG,
    FRACTION,
    NONE,
    NUMBER,
    UNSET,
    AnyMove,
    Deferred,
    InMemory,
    List,
    Member,
    Members,
    Pairs,
    Range,
    Scalar,
    Slice,
    Struct,
    Table,
    TheGame,
    Tuple,
    Value,
    Word,
    flag,
    items_of,
    number,
    of_record,
    record_class,
    static,
    text_in,
    tuple_of,
)

Meaning = Callable[..., Value | None]
_MEANINGS: dict[Any, Meaning] = {}
PROGRESS, DERIVED = ir.Field(STATE, "progress"), ir.Field(RULES, "derived")
_NOT_GIVEN = static(prelude.NOT_GIVEN)


def _means(*functions: Any) -> Callable[[Meaning], Meaning]:
    def register(meaning: Meaning) -> Meaning:
        _MEANINGS.update(dict.fromkeys(functions, meaning))
        return meaning

    return register


def meaning_of(function: Any) -> Meaning | None:
    if is_a(function, flow.Move):
        return _maker_of(function)
    if is_a(function, Words):
        return lambda b, value: _word(b, function, value)
    return _MEANINGS.get(function)


def refuse_call(b: Builder, function: Any) -> NoReturn:
    name, module = getattr(function, "__name__", "this"), getattr(function, "__module__", None)
    owner = type(getattr(function, "__self__", None)).__module__
    cause, cure = f"Rules cannot call {name}.", "docs/language.md lists what they can."
    if "random" in f"{module} {owner}":
        cause = "Rules cannot use Python's random numbers, which no seed would repeat."
        cure = "Use roll, pick, or draw from a Deck."
    elif is_a(function, flow.Row, flow.Seat, flow.Game, flow.Part, flow.Pile):
        cause, cure = (
            f"Rules cannot make a new {name}.",
            "Declare a field for it, which is there from the start.",
        )
    elif is_a(function, Record):
        cause, cure = f"Rules cannot call {name}.", f"Use fresh({name})."
    elif function in (float, round, math.floor, math.ceil):
        cause, cure = (
            f"Rules have no fractions, so no {name}.",
            "Use //, and (n + 1) // 2 to round up.",
        )
    elif function in (str, input, open):
        cure = "For words in a replay, use say."
    b.mistake(cause, cure)


def _text(b: Builder, value: Value, what: str) -> str:
    text = text_in(value.type)
    if text is None:
        b.mistake(f"{what} must be a fixed text, and this is {value.type}.", "Write it out.")
    return text


# Python's own


@_means(len)
def _len(b: Builder, value: Value) -> Value:
    return number(values.length(b, value))


@_means(range)
def _range(b: Builder, one: Value, stop: Value | None = None, step: Value | None = None) -> Value:
    by = values.as_number(b, step) if step else Const(1)
    if not isinstance(by, Const) or not by.value:
        b.mistake("The step of a range must be a fixed number, and not 0.", "Use a while loop.")
    ends = (one, stop) if stop else (number(0), one)
    return Value(Range(by.value), tuple(values.as_number(b, end) for end in ends))


@_means(int)
def _int(b: Builder, value: Value) -> Value:
    is_fraction = value.type == FRACTION
    return number(ir.Op("to_int", value.parts) if is_fraction else values.as_number(b, value))


@_means(bool)
def _bool(b: Builder, value: Value) -> Value:
    return flag(values.truth(b, value))


@_means(math.sqrt)
def _sqrt(b: Builder, value: Value) -> Value:
    values.refuse_fractions(b, "sqrt gives a fraction, which rules cannot use.")
    return Value(FRACTION, (ir.Op("sqrt", b.widened(value, FRACTION).parts),))


@_means(list, tuple)
def _list(b: Builder, items: Value | None = None) -> Value:
    return lists.collected(b, "list", lambda add: loops.iterate(b, items or tuple_of([]), add))


def _extreme(name: str) -> Meaning:
    def meaning(b: Builder, *given: Value, key: Value = NONE, default: Value = _NOT_GIVEN) -> Value:
        if len(given) > 1 and key == NONE and all(one.type in (NUMBER, FLAG) for one in given):
            result = given[0].expr
            for one in given[1:]:
                result = ir.op(name, result, one.expr)
            return number(result)
        items = given[0] if len(given) == 1 else tuple_of(list(given))
        return calls.builtin(b, "extreme", items, key, default, flag(name == "max"))

    return meaning


_MEANINGS.update({min: _extreme("min"), max: _extreme("max")})


@_means(print)
def _print(b: Builder, *given: Value, **_named: Value) -> None:
    b.emit(ir.Tell, "print", list(given))


@_means(breakpoint)
def _breakpoint(b: Builder) -> None:
    b.emit(ir.Tell, "breakpoint", [])


def is_instance(b: Builder, node: ast.Call) -> Value:
    classes = expressions.evaluate(b, node.args[1])
    listed = items_of(classes) if isinstance(classes.type, Tuple) else [classes]
    held = [getattr(one.type, "value", None) for one in listed]
    wanted = tuple(cls for one in held for cls in get_args(one) or (one,))
    if not all(isinstance(one, type) for one in wanted):
        b.mistake("isinstance needs a class.", "Name one, such as a Move of yours.")
    env = dict(b.env)
    made, value = b.capture(lambda: expressions.evaluate(b, node.args[0]))
    if value and not isinstance(value.type, AnyMove):
        b.env = env  # Its type is all that was wanted.
        kind = value.type
        cls = range if isinstance(kind, Range) else getattr(kind, "cls", None)
        return flag(is_a(kind.table.cls if isinstance(kind, Member) else cls, *wanted))
    b.out += made
    if not value:
        b.stop()
    test, action = Const(0), b.pinned(value).expr
    kinds = [
        b.program.actions.of_move(one) for one in value.type.classes if issubclass(one, wanted)
    ]
    for one in sorted(kinds, key=lambda one: one.number):
        test = ir.op("or", test, one.fits(action))  # type: ignore[assignment]
    return flag(test)


def _maker_of(cls: Any) -> Meaning:
    def make(b: Builder, *given: Value, **named: Value) -> Value:
        kind = b.program.actions.of_move(cls)
        found = calls.arguments_of(b, cls, given, named)
        parts = [
            values.converted(b, found[name], one.type, f"The {name} of {cls.__name__}").expr
            for name, one in zip(kind.fields, kind.arguments, strict=True)
        ]
        return Value(AnyMove(frozenset([cls])), (kind.encoded(parts),))

    return make


def _word(b: Builder, words: type[Words], value: Value) -> Value:
    fault = f"{{}} is no word of {words.__name__}"
    checked = ir.Within(values.as_number(b, value), Const(min(words)), Const(max(words) + 1), fault)
    return number(checked) if b.frame.is_rule else Value(Word(words), (checked,))


@_means(prelude.resize)
def _resize(b: Builder, items: Value, size: Value) -> None:
    lists.resize(b, items, size.expr)


@_means(prelude.zero_of)
def _zero_of(b: Builder, items: Value) -> Value:
    kind = getattr(items.type, "element", None)
    if not isinstance(kind, Scalar):
        b.mistake(f"A dictionary that holds {kind} cannot be cleared at once.", "Use a loop.")
    is_none = isinstance(kind, Member) or getattr(kind, "is_optional", False)
    return Value(kind, (Const(kind.none if is_none else 0),))


@_means(prelude.as_dictionary)
def _as_dictionary(_b: Builder, pairs: Value, is_counter: Value) -> Value:
    kind = pairs.type
    assert isinstance(kind, List)
    return replace(pairs, type=Pairs(kind.element, kind.room, kind.cell, is_counter == flag(True)))


@_means(prelude.pairs_in)
def _pairs_in(_b: Builder, dictionary: Value) -> Value:
    kind = dictionary.type
    assert isinstance(kind, Pairs)
    return Value(List(kind.element, kind.room, kind.cell), dictionary.parts)


_MEANINGS[prelude.is_counter] = lambda _b, dictionary: flag(dictionary.type.is_counter)
_MEANINGS[prelude.unset] = lambda _b: UNSET
_MEANINGS[prelude.is_unset] = lambda _b, value: flag(value == UNSET)


# The kernel's


def _record_in(b: Builder, value: Value) -> Any:
    record = getattr(value.type, "value", None)
    if not is_a(record, Record):
        b.mistake(f"This needs a class of Record, and is given {value.type}.", "Name one.")
    return record


@_means(kernel.fresh)
def _fresh(b: Builder, record: Value) -> Value:
    cls = _record_in(b, record)
    return Value(of_record(cls), (b.storage(shape_of(cls), True),))


@_means(of_kernel.view)
def _view(b: Builder, record: Value, address: Value) -> Value:
    cls = _record_in(b, record)
    return Value(of_record(cls), (ir.View(address.expr, shape_of(cls)),))


@_means(of_kernel.mix)
def _mix(_b: Builder, seed: Value, index: Value) -> Value:
    return number(ir.Op("mix", (seed.expr, index.expr)))


@_means(kernel.bit_count)
def _bit_count(b: Builder, bits: Value) -> Value:
    return number(ir.Op("bit_count", (values.as_number(b, bits),)))


@_means(of_compiler.require)
def _require(b: Builder, holds: Value, fault: Value, given: Value) -> None:
    cause = _text(b, fault, "A fault")
    b.branch(holds.expr, lambda: None, lambda: b.fail(cause, RuleFault, given.expr))


# Those of `simkit.flow`

_MEANINGS[declared.the_game] = lambda _b: Value(TheGame())
_MEANINGS[declared.progress] = lambda b: Value(b.program.progress, (PROGRESS,))
_MEANINGS[declared.hook] = lambda b, name: values.constant(b, b.program.hooks[text_in(name.type)])
_MEANINGS[declared.ask] = lambda b, *given: choices.ask(b, *given)
_MEANINGS[declared.source_of_chance] = lambda b, stream: number(
    b.program.source_at(b, None if stream == NONE else values.as_number(b, stream))
)
_MEANINGS[declared.spelling] = lambda b: static(b.spelling)
_MEANINGS[declared.unsettle] = lambda b: b.emit(ir.Disclose) and None


def _table_of(b: Builder, value: Value) -> Table:
    kind = value.type
    if isinstance(kind, Struct):
        kind = kind.constants["_table"].type
    table = getattr(kind, "table", None) or b.model.table_of(getattr(kind, "value", None))
    if table is None:
        b.mistake(f"This needs a class of rows, and is given {kind}.", "Name one, such as Card.")
    return table


@_means(declared.rows_of)
def _rows_of(b: Builder, example: Value) -> Value:
    return Value(Members(_table_of(b, example)))


@_means(declared.links_of)
def _links_of(b: Builder, table: Value) -> Value:
    name = _table_of(b, table).name
    return Value(b.program.boards[name].type, (ir.Field(DERIVED, f"board_{name}"),))


@_means(declared.stock)
def _stock(b: Builder, table: Value) -> Value:
    name = _table_of(b, table).name
    return Value(b.program.stocks[name], (ir.Field(attributes.TABLE, f"_stock_{name}"),))


@_means(declared.scratch_counts)
def _scratch_counts(b: Builder, table: Value) -> Value:
    kind = table.type
    length = kind.shape.length if isinstance(kind, InMemory) else _table_of(b, table).room
    counts = numbers(kernel.Int16, length)
    shape = shape_of(record_class("Counts", {"counts": counts.hint}))
    return Value(counts.type, (ir.Field(b.storage(shape, True), "counts"),))


def _facility(b: Builder, name: Value, table: Value) -> tuple[str, str]:
    return _text(b, name, "A name"), "" if table == NONE else _table_of(b, table).name


@_means(declared.uses)
def _uses(b: Builder, facility: Value, table: Value = NONE) -> Value:
    return flag(b.program.uses(_facility(b, facility, table)))


@_means(declared.needs)
def _needs(b: Builder, facility: Value, table: Value = NONE) -> None:
    b.program.needed.add(_facility(b, facility, table))


@_means(declared.refuse)
def _refuse(b: Builder, cause: Value, cure: Value, *described: Value) -> None:
    words = _text(b, cause, "A cause").format(*(one.type for one in described))
    b.mistake(words[0].upper() + words[1:], _text(b, cure, "A cure"))


@_means(declared.fail)
def _fail(b: Builder, cause: Value, given: Value | None = None) -> None:
    b.fail(_text(b, cause, "A cause"), ValueError, given and values.as_number(b, given))


@_means(declared.number_of)
def _number_of(b: Builder, value: Value) -> Value:
    if not isinstance(value.type, Scalar):
        cure = "Give one number, truth value, word, row or player."
        b.mistake(f"This cannot be {value.type}.", cure)
    return number(value.expr)


@_means(declared.like)
def _like(_b: Builder, example: Value, given: Value) -> Value:
    kind = example.type
    return Value(Member(kind.table) if isinstance(kind, Members) else kind, given.parts)


_MEANINGS[declared.every] = lambda b, *given: objects.every(b, *given)


@_means(declared.is_under_way)
def _is_under_way(b: Builder, function: Value) -> Value:
    waits, source = b.program.waits, getattr(function.type, "value", None)
    if not waits:
        cause = "Only what looks at a game from outside, such as a feature, can ask this."
        b.mistake(cause, "In the rules, use a field or a parameter.")
    own = [one for one in waits.functions if one.source is source]
    if not own:
        b.mistake("Play never waits in that function.", "Name one that asks or rolls.")
    test: ir.Expr = Const(0)
    for one in own:
        b.emit(ir.Call, waits.test_for(one), [], [result := ir.Var("_result")])
        test = ir.op("|", test, result)
    return flag(test)


@_means(declared.disclose)
def _disclose(b: Builder, secret: Value, player: Value) -> None:
    b.emit(ir.Disclose, secret.expr, None if player == NONE else player.expr)


@_means(declared.exchange)
def _exchange(b: Builder, one: Value, other: Value) -> None:
    if one.type != other.type or not isinstance(one.type, InMemory):
        b.mistake("Only hands that are declared alike can be passed on.", "Use move_all.")
    held = b.storage(one.type.shape, False)
    for target, source in ((held, one.expr), (one.expr, other.expr), (other.expr, held)):
        b.emit(ir.Copy, target, source)


@_means(declared.wait_for_chance)
def _wait_for_chance(b: Builder, always: Value | None = None) -> None:
    b.emit(ir.Wait, ir.Until.NEW_CHANCE if always else ir.Until.CHANCE, Const(kernel.CHANCE))


@_means(declared.halt)
def _halt(b: Builder, mover: Value) -> None:
    b.emit(ir.Wait, ir.Until.NEVER, mover.expr)
    b.stop()


@_means(declared.clear)
def _clear(b: Builder, items: Value) -> None:
    b.emit(ir.Clear, items.expr)


@_means(declared.record)
def _record(
    b: Builder, kind: Value, label: Value, player: Value, value: Value, item: Value = NONE
) -> Value | None:
    words = _text(b, label, "A label")
    return b.program.ledger.record(b, _text(b, kind, "A kind"), words, player, value, item)


@_means(declared.record_peak)
def _record_peak(b: Builder, pile: Value) -> None:
    use, size = (attributes.attribute(b, pile, name, "a pile").expr for name in ("_use", "_size"))
    b.program.ledger.peak(b, use, size)


@_means(declared.tell)
def _tell(b: Builder, event: Value, *given: Value) -> None:
    for one in given:
        if isinstance(one.type, Deferred | Slice | Range):
            b.mistake(f"A replay cannot tell {one.type}.", "Give numbers, words, rows or players.")
    b.emit(ir.Tell, _text(b, event, "An event"), [replace(one, is_new=False) for one in given])


# Those of the entries

_MEANINGS[entries.start_table] = lambda b: (
    b.emit(ir.Copy, attributes.TABLE, ir.Field(DERIVED, "start")) and None
)


@_means(entries.plan_of)
def _plan_of(b: Builder, trait: Value) -> Value:
    place = ir.Field(ir.Field(RULES, "traits"), _text(b, trait, "A trait"))
    return Value(of_record(kernel.TraitPlan), (place,))


@_means(entries.ledger)
def _ledger(b: Builder, name: Value, record: Value | None = None) -> Value:
    kind = of_record(_record_in(b, record)) if record else NUMBER
    return lists.at(kind, ir.Field(ir.LEDGER, _text(b, name, "A field")))


@_means(entries.set_ledger)
def _set_ledger(b: Builder, name: Value, given: Value) -> None:
    b.emit(ir.Store, ir.Field(ir.LEDGER, _text(b, name, "A field")), given.expr)


@_means(entries.as_move)
def _as_move(_b: Builder, cls: Value, action: Value) -> Value:
    return Value(AnyMove(frozenset([cls.type.value])), action.parts)  # type: ignore[attr-defined]


@_means(entries.involve)
def _involve(b: Builder, info: Value, row: Value) -> None:
    tables = [one.table for one in b.program.items]
    if isinstance(row.type, AnyMove):
        b.emit(ir.Store, ir.Field(info.expr, "kind"), ir.op("&", row.expr, 255))
    elif isinstance(row.type, Member) and row.type.table in tables:
        calls.call(b, static(kernel.involve), [info, number(tables.index(row.type.table)), row])
    else:
        b.mistake(f"A move cannot involve {row.type}.", "Give a row of a table that has a grant.")


@_means(entries.argument)
def _argument(b: Builder, kind: Value, place: Value, action: Value) -> Value:
    assert isinstance(kind.expr, Const) and isinstance(place.expr, Const)
    return number(
        b.program.actions.kinds[kind.expr.value].argument(action.expr, place.expr.value).expr
    )
