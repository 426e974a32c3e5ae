"""Going through things. A loop's body is a function that makes statements for one item."""

import ast
from typing import Any

from simkit.kernel import Words

from . import calls, expressions, ir, lists, statements, values
from .builder import Body, Builder, Frame
from .ir import Const, Loop, Var
from .model import is_a
from .types import (
    Array,
    Deferred,
    List,
    Member,
    Members,
    Pairs,
    Range,
    Scalar,
    Slice,
    Static,
    Struct,
    Tuple,
    Type,
    Value,
    Word,
    items_of,
    number,
    static,
    tuple_of,
    unify,
)

_SHORT_LOOP = 256
_MOST_UNROLLED = 4


def iterate(b: Builder, value: Value, body: Body) -> None:
    value = b.pinned(values.unwrapped(b, value))
    match value.type:
        case Pairs():
            iterate(b, calls.builtin(b, "keys_of", value), body)
        case Range():
            count_through(b, value, body, "range")
        case Members(table):
            count_as(b, Member(table), values.length(b, value), body)
        case Static(held) if isinstance(held, dict) or is_a(held, Words):
            _through_items(b, values.constant(b, tuple(held)), body)
        case Tuple():
            _through_items(b, value, body)
        case Array(key=Member(table)):
            iterate(b, Value(Members(table)), body)
        case Array(key=Word(words)):
            iterate(b, static(words), body)
        case List() | Slice() | Array():
            _through_list(b, value, body)
        case Struct(cls) if hasattr(cls, "__iter__"):
            iterate(b, calls.call(b, static(cls.__iter__), [value]), body)
        case Deferred(iterate=go) if go:
            go(body)
        case Static(None):
            b.fail("a loop cannot go through None", TypeError)
        case kind:
            cure = "For so many times, use range(...)." if kind.reps else "Call it, with brackets."
            b.mistake(f"A loop cannot go through {kind}.", cure)


def iterate_node(b: Builder, node: ast.expr, body: Body) -> None:
    if isinstance(node, ast.IfExp):
        b.branch(
            expressions.condition(b, node.test),
            lambda: iterate_node(b, node.body, body),
            lambda: iterate_node(b, node.orelse, body),
        )
    else:
        with b.within(b.frame, id(node)):
            iterate(b, expressions.unlisted(b, node, comprehensions=False), body)


def count_through(b: Builder, span: Value, body: Body, site: Any) -> None:
    assert isinstance(span.type, Range)
    step, (start, stop) = span.type.step, b.pinned(span).parts
    counter = Var("_count", is_steady=False)
    b.emit(ir.Set, counter, start)

    def go_round(loop: Loop) -> None:
        if b.frame.file and site == "range":
            left = ir.op("-", stop, counter) if step > 0 else ir.op("-", counter, stop)
            loop.is_long = ir.op(">", left, _SHORT_LOOP)
        b.leave_if(ir.op(">=" if step > 0 else "<=", counter, stop), loop)
        body(number(counter))
        b.emit(ir.Set, counter, ir.op("+", counter, step))

    b.loop(site, go_round)


def count_as(b: Builder, kind: Type, count: ir.Expr, body: Body) -> None:
    span = Value(Range(1), (Const(0), count))
    count_through(b, span, lambda place: body(Value(kind, place.parts)), "members")


def _through_items(b: Builder, value: Value, body: Body) -> None:
    items = items_of(value)
    if len(items) > _MOST_UNROLLED and isinstance(kind := _common(items), Scalar | Tuple):
        if value.parts == tuple(map(Const, range(len(items)))):
            count_as(b, kind, Const(len(items)), body)
            return
        span = values.constant(b, range(len(items)))
        count_through(b, span, lambda place: body(picked(b, items, place.expr)), "items")
        return
    for place, item in enumerate(items):
        with b.within(b.frame, place):
            body(item)


def _common(items: list[Value]) -> Type | None:
    kind: Type | None = items[0].type if items else None
    for item in items:
        kind = kind and unify(kind, item.type)
    is_plain = kind and all(item.parts and item.type.reps == kind.reps for item in items)
    return kind if is_plain else None


def picked(b: Builder, items: list[Value], position: ir.Expr) -> Value:
    """The item of a tuple at a position that is known to be in range."""
    position = b.pinned(number(position)).expr

    def between(low: int, high: int) -> Value:
        if high - low == 1:
            return items[low]
        middle = (low + high) // 2
        test = ir.op("<", position, middle)
        return b.select(test, lambda: between(low, middle), lambda: between(middle, high))

    return between(0, len(items))


def _through_list(b: Builder, value: Value, body: Body) -> None:
    """As in Python, a list may change while a loop goes through it."""
    counter = Var("_count", is_steady=False)
    b.emit(ir.Set, counter, Const(0))

    def go_round(loop: Loop) -> None:
        b.leave_if(ir.op(">=", counter, lists.size(value)), loop)
        body(lists.read(b, value, counter))
        b.emit(ir.Set, counter, ir.op("+", counter, 1))

    b.loop("list", go_round)


def generator(
    b: Builder, node: ast.GeneratorExp | ast.ListComp | ast.SetComp | ast.DictComp
) -> Value:
    outer = b.frame
    targets = [one for part in node.generators for one in ast.walk(part.target)]
    names = {one.id: 1 for one in targets if isinstance(one, ast.Name)}

    def go(body: Body) -> None:
        frame = Frame(outer.names, names, outer.file, outer.is_rule, outer.is_checked, outer)
        frame.depth = b.frame.depth + 1
        consume = b.resumed(lambda item: body(item))

        def nest(parts: list[ast.comprehension]) -> None:
            def step(item: Value) -> None:
                statements.assign(b, parts[0].target, item)
                filtered(parts[0].ifs)

            def filtered(tests: list[ast.expr]) -> None:
                if tests:
                    statements.branch_on(b, tests[0], lambda: filtered(tests[1:]))
                elif parts[1:]:
                    nest(parts[1:])
                elif isinstance(node, ast.DictComp):
                    consume(tuple_of(expressions.evaluate_all(b, [node.key, node.value])))
                else:
                    consume(expressions.evaluate(b, node.elt))

            with b.within(frame if parts is not node.generators else outer, len(parts)):
                with b.within(frame, None):
                    resumed = b.resumed(step)
                iterate_node(b, parts[0].iter, resumed)

        with b.within(frame, id(node)):
            b.at(node)
            nest(node.generators)
        b.forget(frame)

    return Value(Deferred("a generator", iterate=go))
