"""Python's expressions."""

import ast
import builtins
from collections.abc import Callable, Sequence
from typing import Any

from simkit import flow
from simkit.kernel import Words

from . import attributes, calls, ir, lists, loops, values
from .builder import Body, Builder
from .ir import Const, Expr
from .mistakes import nearest
from .types import (
    FLAG,
    Array,
    Deferred,
    List,
    Member,
    Members,
    Pairs,
    Phrase,
    Range,
    Slice,
    Static,
    Struct,
    Tuple,
    Value,
    flag,
    items_of,
    number,
    static,
    text_in,
    tuple_of,
)

SIGNS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%", ast.Div: "/"},
    **{ast.LShift: "<<", ast.RShift: ">>", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^"},
    **{ast.Pow: "**", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
}
_MAKING_LISTS = ast.Subscript, ast.BinOp, ast.Attribute, ast.SetComp
_REFUSED: dict[type, tuple[str, str]] = {
    ast.Await: ("A rule needs no await.", "Call the function: play waits by itself."),
    ast.Starred: ("A * cannot stand here.", "Write the items out."),
}


def spelled(node: ast.AST) -> str:
    text = ast.unparse(node)
    return text if len(text) <= 40 else "this"


def evaluate(b: Builder, node: ast.expr) -> Value:
    line = b.line
    b.at(node)
    if type(node) not in _EVALUATORS:
        unknown = "Rules cannot use this kind of expression.", "Write it another way."
        b.mistake(*_REFUSED.get(type(node), unknown))
    path = b.path  # Lists that the same library code makes for two expressions are not one.
    b.path = (*path, id(node)) if isinstance(node, _MAKING_LISTS) else path
    try:
        value: Value = _EVALUATORS[type(node)](b, node)
    finally:
        b.path = path
    b.line = line
    return value


def in_order(b: Builder, steps: Sequence[Callable[[], Value]]) -> list[Value]:
    """Each value is the one that it had before any later step ran."""
    found: list[Value] = []
    for step in steps:
        made, value = b.capture(step)
        if made:
            found = [b.pinned(one) for one in found]
            b.out += made
        if value is None:
            b.stop()
        found.append(value)
    return found


def evaluate_all(b: Builder, nodes: Sequence[ast.expr]) -> list[Value]:
    inner = [node.value if isinstance(node, ast.Starred) else node for node in nodes]
    found = in_order(b, [lambda one=one: evaluate(b, one) for one in inner])
    spread: list[Value] = []
    for node, value in zip(nodes, found, strict=True):
        value = values.unwrapped(b, value) if isinstance(node, ast.Starred) else value
        if isinstance(node, ast.Starred) and not isinstance(value.type, Tuple):
            b.mistake(f"A * can spread a tuple here, but not {value.type}.", "Use a loop.")
        spread += items_of(value) if isinstance(node, ast.Starred) else [value]
    return spread


def unlisted(b: Builder, node: ast.expr, comprehensions: bool = True) -> Value:
    """For something that is only gone through, so that no list need be made."""
    if isinstance(node, ast.ListComp) and comprehensions:
        return loops.generator(b, node)
    if isinstance(node, ast.List | ast.Set | ast.Tuple):
        if not any(isinstance(one, ast.Starred) for one in node.elts):
            return tuple_of(evaluate_all(b, node.elts))
        return Value(
            Deferred("a generator", iterate=b.resumed(lambda body: _spread(b, node, body)))
        )
    return evaluate(b, node)


def _spread(b: Builder, node: ast.List | ast.Set | ast.Tuple, body: Body) -> None:
    for one in node.elts:
        if isinstance(one, ast.Starred):
            loops.iterate_node(b, one.value, body)
        else:
            with b.within(b.frame, id(one)):
                body(evaluate(b, one))


def condition(b: Builder, node: ast.expr) -> Expr:
    if isinstance(node, ast.BoolOp):
        return _logic(b, node, lambda one: flag(condition(b, one))).expr
    value = evaluate(b, node)
    line = b.line
    b.at(node)
    test = values.truth(b, value)
    b.line = line
    return test


def _logic(b: Builder, node: ast.BoolOp, operand: Callable[[ast.expr], Value]) -> Value:
    is_and = isinstance(node.op, ast.And)

    def rest(nodes: list[ast.expr]) -> Value:
        first = operand(nodes[0])
        if not nodes[1:]:
            return first
        settled = flag(not is_and) if first.type == FLAG else (first := b.pinned(first))
        sides = [lambda: rest(nodes[1:]), lambda: settled]
        return b.select(values.truth(b, first), *(sides if is_and else sides[::-1]))

    return rest(node.values)


def _name(b: Builder, node: ast.Name) -> Value:
    if frame := b.owner_of(node.id):
        value = b.read(frame, node.id)
        later = value.type.evaluate if isinstance(value.type, Deferred) else None
        return later() if later else value
    for names in (b.frame.names, vars(builtins)):
        if node.id in names:
            return values.constant(b, names[node.id])
    cure = nearest(node.id, [*b.frame.assigned, *b.frame.names], "Check its spelling.")
    if node.id in flow.__all__:
        cure = "Import it from simkit.flow."
    elif node.id in (*b.model.given, *b.model.changing, *b.model.tables):
        cure = f"It is a field of the game: write game.{node.id}."
    b.mistake(f"{node.id} is not defined.", cure)


def _unary(b: Builder, node: ast.UnaryOp) -> Value:
    if isinstance(node.op, ast.Not):
        return flag(ir.op("not", condition(b, node.operand)))
    value = evaluate(b, node.operand)
    names = "this", spelled(node.operand)
    if isinstance(node.op, ast.Invert):
        return values.arithmetic(b, "^", number(-1), value, names)
    return values.arithmetic(
        b, "-" if isinstance(node.op, ast.USub) else "+", number(0), value, names
    )


def _binary(b: Builder, node: ast.BinOp) -> Value:
    one, other = evaluate_all(b, [node.left, node.right])
    if (
        isinstance(node.op, ast.BitOr)
        and isinstance(one.type, Static)
        and isinstance(other.type, Static)
    ):
        return static(one.type.value | other.type.value)  # Of classes, for isinstance.
    if type(node.op) not in SIGNS:
        b.mistake("Rules cannot use this operator.", "Write a loop.")
    names = spelled(node.left), spelled(node.right)
    return values.arithmetic(b, SIGNS[type(node.op)], one, other, names)


def _compare(b: Builder, node: ast.Compare) -> Value:
    def chain(left: Callable[[], Value], place: int) -> Value:
        sign, right = node.ops[place], node.comparators[place]
        is_search = isinstance(sign, ast.In | ast.NotIn)
        one, other = in_order(b, [left, lambda: (unlisted if is_search else evaluate)(b, right)])
        if place + 1 == len(node.ops):
            return flag(_compared(b, sign, one, other))
        one, other = b.pinned(one), b.pinned(other)
        test = _compared(b, sign, one, other)
        return b.select(test, lambda: chain(lambda: other, place + 1), lambda: flag(False))

    return chain(lambda: evaluate(b, node.left), 0)


def _compared(b: Builder, sign: ast.cmpop, one: Value, other: Value) -> Expr:
    if type(sign) in SIGNS:
        return values.ordered(b, SIGNS[type(sign)], one, other)
    is_search = isinstance(sign, ast.In | ast.NotIn)
    test = _contains(b, other, one) if is_search else values.equal(b, one, other)
    return ir.op("not", test) if isinstance(sign, ast.NotIn | ast.NotEq | ast.IsNot) else test


def _contains(b: Builder, holder: Value, item: Value) -> Expr:
    match holder.type:
        case Struct(cls) if hasattr(cls, "__contains__"):
            return calls.call(b, static(cls.__contains__), [holder, item]).expr
        case Tuple():
            test: Expr = Const(0)
            item = b.pinned(item)
            for one in items_of(holder):
                test = ir.op("or", test, values.equal(b, item, one))
            return test
        case Array(key=key) if key:
            cure = "Test its value, as in `if markers[column] > 0`."
            b.mistake("A dictionary here always has every key, so `in` says nothing.", cure)
    return calls.builtin(b, "contains", holder, item).expr


def _subscript(b: Builder, node: ast.Subscript) -> Value:
    if isinstance(node.slice, ast.Slice):
        ends = [one or ast.Constant(None) for one in (node.slice.lower, node.slice.upper)]
        if node.slice.step:
            b.mistake("A slice cannot have a step here.", "Use reversed(...), or a loop.")
        whole, low, high = evaluate_all(
            b, [node.value, *(ast.copy_location(e, node) for e in ends)]
        )
        return calls.builtin(b, "sliced", whole, low, high)
    holder, index = evaluate_all(b, [node.value, node.slice])
    return item_of(b, holder, index, spelled(node.value))


def item_of(b: Builder, holder: Value, index: Value, what: str) -> Value:
    fault, text = f"{what} has nothing at position {{}}", text_in(index.type)
    holder = values.unwrapped(b, holder, what)
    match holder.type:
        case Pairs() | Deferred(is_listed=True):
            finder = "value_for" if isinstance(holder.type, Pairs) else "item_at"
            return calls.builtin(b, finder, holder, index)
        case List() | Slice() | Array():
            return lists.read(b, holder, lists.position_in(b, holder, index, what))
        case Members(table) if text is not None and not table.is_seats:
            return Value(Member(table), (b.program.named_row(b, table, text),))
        case Members(table):
            position = values.as_number(b, index, "The index")
            return Value(
                Member(table), (lists.wrapped(b, position, values.length(b, holder), fault),)
            )
        case Tuple():
            return _of_tuple(b, holder, values.as_number(b, index, "The index"), fault)
        case Range(step):
            steps = lists.wrapped(b, values.as_number(b, index), values.length(b, holder), fault)
            return number(ir.op("+", holder.expr, ir.op("*", steps, step)))
        case Struct(cls) if hasattr(cls, "__getitem__"):
            return calls.call(b, static(cls.__getitem__), [holder, index])
        case Static(dict() as entries):
            return looked_up(b, list(entries.items()), b.pinned(index), what)
        case Static(words) if isinstance(words, type) and issubclass(words, Words) and text:
            return attributes.attribute(b, holder, text, what)
        case Static(None):
            b.fail(f"{what} is None", TypeError)
    cure = "Make it a list first, with list(...)." if isinstance(holder.type, Deferred) else ""
    b.mistake(f"{what} is {holder.type}, which has no items.", cure or "Check what was meant here.")


def _of_tuple(b: Builder, holder: Value, position: Expr, fault: str) -> Value:
    size = len(items_of(holder))
    if isinstance(position, Const) and -size <= position.value < size:
        found: Value = items_of(holder)[position.value]
        return found
    if not size or isinstance(position, Const):
        b.fail(fault, IndexError, position)
    place = b.temporary(lists.wrapped(b, position, Const(size), fault))
    return loops.picked(b, items_of(b.pinned(holder)), place)


def looked_up(
    b: Builder, entries: list[tuple[Any, Any]], key: Value, what: str, default: Value | None = None
) -> Value:
    if not entries:
        return default or b.fail(f"{what} has no such key", LookupError)
    known, found = (values.constant(b, one) for one in entries[0])
    test = values.equal(b, key, known)
    return b.select(test, lambda: found, lambda: looked_up(b, entries[1:], key, what, default))


def _list(b: Builder, node: ast.List | ast.ListComp) -> Value:
    return lists.collected(b, id(node), lambda append: loops.iterate(b, unlisted(b, node), append))


def _dictionary(b: Builder, node: ast.Dict | ast.DictComp) -> Value:
    if isinstance(node, ast.DictComp):
        pairs = loops.generator(b, node)
    elif keys := [*filter(None, node.keys)]:
        both = [one for pair in zip(keys, node.values, strict=False) for one in pair]
        found = evaluate_all(b, both)
        pairs = tuple_of([tuple_of(found[place : place + 2]) for place in range(0, len(found), 2)])
    else:
        pairs = tuple_of([])
    if None in getattr(node, "keys", ()):
        b.mistake("A ** cannot stand here.", "Use a loop.")
    with b.within(b.frame, id(node)):
        return calls.builtin(b, "paired", pairs)


def _named(b: Builder, node: ast.NamedExpr) -> Value:
    frame = b.owner_of(node.target.id)
    assert frame
    b.assign(frame, node.target.id, evaluate(b, node.value), node)
    return b.read(frame, node.target.id)


def _phrase(b: Builder, node: ast.JoinedStr) -> Value:
    inner = [one.value if isinstance(one, ast.FormattedValue) else one for one in node.values]
    joined = tuple_of(evaluate_all(b, inner))
    assert isinstance(joined.type, Tuple)
    return Value(Phrase(joined.type.items), joined.parts)


def _yield(b: Builder, node: ast.Yield | ast.YieldFrom) -> Value:
    body = b.frame.on_yield
    assert body
    if isinstance(node, ast.YieldFrom):
        loops.iterate_node(b, node.value, body)
    else:
        value = evaluate(b, node.value) if node.value else static(None)
        with b.within(b.frame, id(node)):
            body(value)
    return static(None)


_EVALUATORS: dict[type, Callable[[Builder, Any], Value]] = {
    ast.Constant: lambda b, node: values.constant(b, node.value),
    ast.Name: _name,
    ast.Attribute: lambda b, node: attributes.attribute(
        b, evaluate(b, node.value), node.attr, spelled(node.value)
    ),
    ast.Subscript: _subscript,
    ast.Call: lambda b, node: calls.call_node(b, node),
    ast.UnaryOp: _unary,
    ast.BinOp: _binary,
    ast.BoolOp: lambda b, node: _logic(b, node, lambda one: evaluate(b, one)),
    ast.Compare: _compare,
    ast.IfExp: lambda b, node: b.select(
        condition(b, node.test), lambda: evaluate(b, node.body), lambda: evaluate(b, node.orelse)
    ),
    ast.Tuple: lambda b, node: (
        unlisted(b, node) if _spreads(b, node) else tuple_of(evaluate_all(b, node.elts))
    ),
    ast.Set: unlisted,
    ast.SetComp: lambda b, node: calls.builtin(b, "distinct", loops.generator(b, node)),
    ast.List: _list,
    ast.ListComp: _list,
    **dict.fromkeys((ast.Dict, ast.DictComp), _dictionary),
    ast.GeneratorExp: lambda b, node: loops.generator(b, node),
    ast.Lambda: lambda b, node: calls.closure(b, node),
    ast.NamedExpr: _named,
    ast.JoinedStr: _phrase,
    ast.Yield: _yield,
    ast.YieldFrom: _yield,
}


def _spreads(b: Builder, node: ast.Tuple) -> bool:
    """Whether it has a * before something that is no tuple."""
    starred = [one.value for one in node.elts if isinstance(one, ast.Starred)]
    found = [b.capture(lambda one=one: evaluate(b, one))[1] for one in starred]  # type: ignore[misc]
    return any(value and not isinstance(value.type, Tuple) for value in found)
