"""Values in the roles that Python gives them: as a number, as a truth, or as what a field holds."""

import math
from typing import Any

from simkit import flow
from simkit.kernel import Words

from . import calls, ir, lists, prelude
from .builder import Builder
from .ir import Const, Expr
from .types import (
    FLAG,
    FRACTION,
    NO_NUMBER,
    NONE,
    NUMBER,
    Array,
    Deferred,
    Flag,
    Id,
    List,
    Maybe,
    Member,
    Members,
    Named,
    Number,
    Range,
    Slice,
    Static,
    Struct,
    Text,
    Tuple,
    Type,
    Value,
    Word,
    flag,
    items_of,
    number,
    static,
    text_in,
    tuple_of,
    unify,
)

_LARGEST = 2**63 - 1
_WHOLE = "Play is in whole numbers: divide with //, and multiply first, as in coins * 3 // 4."


def constant(b: Builder, given: Any) -> Value:
    if isinstance(given, Words):
        return Value(NUMBER if b.frame.is_rule else Word(type(given)), (Const(int(given)),))
    if isinstance(given, bool):
        return flag(given)
    if isinstance(given, int):
        if not -_LARGEST - 1 <= given <= _LARGEST:
            b.mistake("This number is too large.", "Numbers have 64 bits.")
        return number(int(given))
    if isinstance(given, float):
        if not b.frame.is_rule:
            cure = "Start from None, or a large number." if math.isinf(given) else _WHOLE
            b.mistake(f"{given} is a fraction, which rules cannot use.", cure)
        return Value(FRACTION, (Const(given),))
    if isinstance(given, tuple | list):
        return tuple_of([constant(b, one) for one in given])
    if isinstance(given, range):
        return Value(Range(given.step), (Const(given.start), Const(given.stop)))
    return static(given)


def refuse_fractions(b: Builder, cause: str) -> None:
    if not b.frame.is_rule:
        b.mistake(cause, _WHOLE)


def unwrapped(b: Builder, value: Value, what: str = "this") -> Value:
    """A tuple that must be there."""
    if not isinstance(value.type, Maybe):
        return value
    *parts, is_there = b.pinned(value).parts
    b.branch(is_there, lambda: None, lambda: b.fail(f"{what} is None", TypeError))
    return Value(value.type.held, tuple(parts))


def as_number(b: Builder, value: Value, what: str = "this") -> Expr:
    match value.type:
        case Number(is_optional=True):
            fault = f"{what} is None, where a number is needed"
            return ir.Within(value.expr, Const(NO_NUMBER + 1), Const(_LARGEST), fault)
        case Number() | Flag() | Word():
            return value.expr
        case Static(None):
            b.fail(f"{what} is None, where a number is needed", TypeError)
    b.mistake(f"{_subject(what)} is {value.type}, where a number is needed.", _cure_for(value.type))


def _subject(what: str) -> str:
    return "This" if what == "this" else what


def _cure_for(kind: Type) -> str:
    if isinstance(kind, Member):
        is_player = kind.table.is_seats
        return f"Use one of its fields{', or .left for the next player' * is_player}."
    if isinstance(kind, Deferred) and kind.call:
        return "Call it, with brackets."
    if isinstance(kind, Struct) and kind.cls is flow.Secret:
        return "Use reveal(...) for its value."
    if isinstance(kind, Struct | List | Slice | Members):
        return "For how many it has, use len(...)."
    return "Divide with //, not /." if kind == FRACTION else "Check what was meant here."


def truth(b: Builder, value: Value) -> Expr:
    match value.type:
        case Flag():
            return value.expr
        case Number(is_optional):
            held = b.pinned(value).expr if is_optional else value.expr
            is_there = ir.op("!=", held, NO_NUMBER) if is_optional else Const(1)
            return ir.op("and", is_there, ir.op("!=", held, 0))
        case Word(words):
            cause = f"In Python the first of {words.__name__} counts as false, like None."
            b.mistake(cause, "Compare it with a word, or write `is not None`.")
        case Named():
            return ir.op("!=", value.expr, -1)
        case Maybe():
            return value.parts[-1]
        case Deferred(is_listed=True):
            return ir.op(">", length(b, value), 0)
        case Static(held) if held is None or isinstance(held, str):
            return Const(int(bool(held)))
        case Tuple() | Range() | List() | Slice() | Array() | Members():
            return ir.op(">", length(b, value), 0)
        case Struct(cls) if hasattr(cls, "__len__"):
            return ir.op(">", length(b, value), 0)
        case kind if kind == FRACTION:
            return ir.Op("f!=", (value.expr, Const(0.0)))
        case Deferred(iterate=iterate) if iterate:
            b.mistake("A generator is always true, even an empty one.", "Use any(...).")
    is_function = isinstance(value.type, Deferred | Static)
    cure = "Call it, with brackets." if is_function else _cure_for(value.type)
    b.mistake(f"This is {value.type}, which is always true.", cure)


def length(b: Builder, value: Value) -> Expr:
    match value.type:
        case Tuple(items):
            return Const(len(items))
        case Range(step):
            start, stop = value.parts
            span = ir.op("-", stop, start) if step > 0 else ir.op("-", start, stop)
            steps = (
                span if abs(step) == 1 else ir.op("//", ir.op("+", span, abs(step) - 1), abs(step))
            )
            return ir.op("max", steps, 0)
        case Members(table):
            return ir.Load(
                ir.Field(ir.RULES, "players" if table.is_seats else f"{table.name}_count")
            )
        case List() | Slice() | Array(key=None):
            return lists.size(value)
        case Static(words) if isinstance(words, type) and issubclass(words, Words):
            return Const(len(words))
        case Struct(cls) if hasattr(cls, "__len__"):
            return calls.call(b, static(cls.__len__), [value]).expr
        case Deferred(is_listed=True):
            return calls.builtin(b, "size_of", value).expr
        case Deferred(iterate=iterate) if iterate:
            b.mistake("A generator has no len.", "Count with sum(1 for _ in ...).")
        case Array():
            cure = "Count with sum(1 for value in it.values() if value)."
            b.mistake("A dictionary here always has every key, so its len says nothing.", cure)
    b.mistake(f"This is {value.type}, which has no len.", "Check what was meant here.")


def converted(b: Builder, value: Value, kind: Type, what: str) -> Value:
    """For a field, a list or a result that holds `kind`."""
    if isinstance(kind, Tuple):
        value = unwrapped(b, value, what.lower())
    if isinstance(kind, Tuple) and isinstance(value.type, Tuple):
        pairs = list(zip(items_of(value), kind.items, strict=False))
        if len(kind.items) == len(value.type.items):
            return tuple_of([converted(b, item, wanted, what) for item, wanted in pairs])
    if unify(kind, value.type) == kind:
        return b.widened(value, kind)
    if isinstance(kind, Number) and isinstance(value.type, Number | Word):
        return Value(kind, (as_number(b, value),))
    if getattr(value.type, "is_optional", False) and unify(kind, value.type) == unify(
        kind, NONE.type
    ):
        fault = f"{what.lower()} cannot be None"
        return Value(kind, (ir.Within(value.expr, Const(0), Const(_LARGEST), fault),))
    if kind == FLAG and b.frame.is_rule and value.type == NUMBER:
        return flag(truth(b, value))
    cure = f"Give it {kind}."
    if isinstance(kind, Word) and value.type == NUMBER:
        cure = f"Use a word, or {kind.words.__name__}(number)."
    elif kind == FLAG and value.type == NUMBER:
        cure = "Compare it, as in `coins > 0`, or declare the field as an int."
    elif value.type == Static(None):
        cure = "Declare it as `int | None`."
    elif value.type == FRACTION:
        cure = "Divide with //, not /."
    b.mistake(f"{_subject(what)} must be {kind}, and this is {value.type}.", cure)


def equal(b: Builder, one: Value, other: Value) -> Expr:
    if isinstance(other.type, Id | Text | Maybe) or (one.type == Static(None) and other.parts):
        one, other = other, one
    text = text_in(other.type)
    match one.type, other.type:
        case Id(table), _ if text is not None:
            return ir.op("==", one.expr, b.program.named_row(b, table, text))
        case Text(texts), _ if text is not None and text not in texts:
            cure = f"It is one of: {', '.join(sorted(texts))}."
            b.mistake(f'This can never be "{text}".', cure)
        case Maybe(held), Tuple() | Static(None):
            same = Const(0) if other == NONE else equal(b, Value(held, one.parts[:-1]), other)
            return ir.op("if", one.parts[-1], same, int(other == NONE))
        case Tuple(), Tuple():
            return _all_equal(b, items_of(one), items_of(other))
        case Number() | Flag() | Word(), Number() | Flag():
            return ir.op("==", one.expr, other.expr)
        case Number() | Flag(), Word():
            return ir.op("==", one.expr, other.expr)
        case Number(False) | Flag() | Tuple() | List() | Struct() | Deferred(), Static(None):
            return Const(0)
        case _ if (not one.parts and not other.parts) or other == static(prelude.NOT_GIVEN):
            return Const(int(one.type == other.type))
    kind = unify(one.type, other.type)
    if kind is None or isinstance(kind, List | Array | Slice | Range | Maybe):
        b.mistake(
            f"{_opening(one.type)} cannot be compared with {other.type}.", _to_compare(one, other)
        )
    first, second = b.widened(one, kind).expr, b.widened(other, kind).expr
    if isinstance(kind, Struct):
        first, second = ir.AddressOf(first), ir.AddressOf(second)
    return ir.op("f==" if kind == FRACTION else "==", first, second)


def _opening(kind: Type) -> str:
    return str(kind)[0].upper() + str(kind)[1:]


def _to_compare(one: Value, other: Value) -> str:
    has_text = text_in(one.type) is not None or text_in(other.type) is not None
    for kind in (one.type, other.type):
        if isinstance(kind, Word) and has_text:
            return f"Name the word, as in {kind.words.__name__}.{next(iter(kind.words)).name}."
        if isinstance(kind, Member) and has_text and not kind.table.is_seats:
            return 'Compare its id, as in card.id == "gold".'
    return "They would never be equal: compare a field of one, perhaps."


def _all_equal(b: Builder, ones: list[Value], others: list[Value]) -> Expr:
    result: Expr = Const(int(len(ones) == len(others)))
    for one, other in zip(ones, others, strict=False):
        result = ir.op("and", result, equal(b, one, other))
    return result


def ordered(b: Builder, sign: str, one: Value, other: Value) -> Expr:
    """One of <, <=, > and >=. Tuples go by their first items that differ."""
    one, other = unwrapped(b, one), unwrapped(b, other)
    if isinstance(one.type, Tuple) and isinstance(other.type, Tuple):
        ones, others = items_of(b.pinned(one)), items_of(b.pinned(other))
        result = ir.op(sign, len(ones), len(others))
        for first, second in reversed(list(zip(ones, others, strict=False))):
            result = ir.op("if", equal(b, first, second), result, ordered(b, sign, first, second))
        return result
    if FRACTION in (one.type, other.type):
        return ir.Op(f"f{sign}", (b.widened(one, FRACTION).expr, b.widened(other, FRACTION).expr))
    for value in (one, other):
        if isinstance(value.type, Member):
            cure = "Compare a field, or give max, min or sorted a key=."
            b.mistake(f"{_opening(value.type)} is neither more nor less than another.", cure)
    return ir.op(sign, as_number(b, one), as_number(b, other))


def arithmetic(b: Builder, sign: str, one: Value, other: Value, names: tuple[str, str]) -> Value:
    if isinstance(one.type, Tuple) and isinstance(other.type, Tuple) and sign == "+":
        return tuple_of([*items_of(one), *items_of(other)])
    if (isinstance(one.type, List) or getattr(one.type, "is_listed", False)) and sign in "+*":
        return lists.combined(b, sign, one, other)
    if sign == "/":
        refuse_fractions(b, "/ gives a fraction, which rules cannot use.")
    if sign == "/" or FRACTION in (one.type, other.type):
        if sign not in ("+", "-", "*", "/"):
            b.mistake(f"{sign} needs whole numbers.", "Use int(...) first.")
        parts = tuple(b.widened(value, FRACTION).expr for value in (one, other))
        return Value(FRACTION, (ir.Op(f"f{sign}", parts),))
    first, second = as_number(b, one, names[0]), as_number(b, other, names[1])
    if sign == "**":
        return calls.builtin(b, "power", number(first), number(second))
    result = ir.op(sign, first, second, is_checked=b.frame.is_checked)
    return flag(result) if one.type == other.type == FLAG and sign in "&|^" else number(result)
