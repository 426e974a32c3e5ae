"""Python's statements."""

import ast
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from . import annotations, attributes, calls, expressions, ir, lists, loops, patterns, values
from .builder import RESULT, Builder, is_own_list, is_unnamed
from .ir import Block, Const, Loop, Var
from .types import (
    FLAG,
    NONE,
    Array,
    Deferred,
    List,
    Pairs,
    Slice,
    Tuple,
    Value,
    flag,
    items_of,
    number,
    static,
    text_in,
    unify,
)

_A_FIELD = "Keep the value in a field of the game."
_REFUSED: dict[type, tuple[str, str]] = {
    ast.Global: ("A rule cannot change a global.", _A_FIELD),
    ast.Nonlocal: ("A rule cannot use nonlocal.", "Return the value instead."),
    **dict.fromkeys((ast.Try, ast.With), ("A rule cannot use try or with.", "Test with if first.")),
    **dict.fromkeys(
        (ast.Import, ast.ImportFrom), ("A rule cannot import.", "Import at the top of the file.")
    ),
    ast.ClassDef: ("A rule cannot make a class.", "Move it to the top of the file."),
    ast.Delete: ("A rule cannot use del.", "Use pop, or set the entry to 0 or None."),
}


def run(b: Builder, body: list[ast.stmt]) -> None:
    for node in body:
        b.at(node)
        if type(node) not in _RUNNERS:
            unknown = "Rules cannot use this kind of statement.", "Write it another way."
            b.mistake(*_REFUSED.get(type(node), unknown))
        _RUNNERS[type(node)](b, node)


def assign(b: Builder, target: ast.expr, value: Value) -> None:
    match target:
        case ast.Name(name):
            frame = b.owner_of(name)
            assert frame
            b.assign(frame, name, value, target)
        case ast.Tuple(targets) | ast.List(targets) if any(map(_is_starred, targets)):
            _assign_with_rest(b, targets, calls.call(b, static(list), [value]))
        case ast.Tuple(targets) | ast.List(targets):
            for inner, item in zip(targets, _unpacked(b, value, len(targets)), strict=True):
                assign(b, inner, item)
        case ast.Attribute(holder, name):
            value, owner = expressions.in_order(
                b, [lambda: value, lambda: expressions.evaluate(b, holder)]
            )
            attributes.set_attribute(b, owner, name, value, expressions.spelled(holder))
        case ast.Subscript(holder, index) if not isinstance(index, ast.Slice):
            steps = [
                lambda: value,
                lambda: expressions.evaluate(b, holder),
                lambda: expressions.evaluate(b, index),
            ]
            value, owner, key = expressions.in_order(b, steps)
            if isinstance(owner.type, Pairs):
                calls.builtin(b, "put", owner, key, value)
            else:
                lists.write(b, owner, _position(b, owner, key, holder), value)
        case _:
            b.mistake("A rule cannot assign to this.", "Assign to one name, field or item.")


def _is_starred(node: ast.expr) -> bool:
    return isinstance(node, ast.Starred)


def _assign_with_rest(b: Builder, targets: list[ast.expr], items: Value) -> None:
    before = [*map(_is_starred, targets)].index(True)
    after = before + 1 - len(targets)
    for place, target in enumerate(targets):
        if isinstance(target, ast.Starred):
            ends = number(before), number(after) if after else NONE
            assign(b, target.value, calls.builtin(b, "sliced", items, *ends))
        else:
            position = number(place if place < before else place - len(targets))
            assign(b, target, expressions.item_of(b, items, position, "this"))


def _position(b: Builder, holder: Value, key: Value, node: ast.expr) -> ir.Expr:
    if not isinstance(holder.type, List | Slice | Array):
        cause = f"{expressions.spelled(node)} is {holder.type}, whose items cannot be set."
        is_global = isinstance(node, ast.Name) and not b.owner_of(node.id)
        b.mistake(cause, _A_FIELD if is_global else "Use a list, or for cards, move.")
    return lists.position_in(b, holder, key, expressions.spelled(node))


def _unpacked(b: Builder, value: Value, count: int) -> list[Value]:
    value = values.unwrapped(b, value)
    if isinstance(value.type, Tuple):
        if len(value.type.items) != count:
            b.mistake(f"There are {count} names here, for {value.type}.", "Give a name for each.")
        items = items_of(b.pinned(value))
        return [replace(one, is_new=is_own_list(one) and is_unnamed(one)) for one in items]
    if not isinstance(value.type, List):
        value = lists.collected(b, "unpacked", lambda add, all=value: loops.iterate(b, all, add))  # type: ignore[misc]
    size = lists.size(value)
    fault = f"there are {count} names here, for {{}} values"
    b.branch(ir.op("!=", size, count), lambda: b.fail(fault, ValueError, size))
    return [b.pinned(lists.read(b, value, Const(place))) for place in range(count)]


def _assign(b: Builder, node: ast.Assign) -> None:
    value = expressions.evaluate(b, node.value)
    if node.targets[1:]:
        value = replace(b.pinned(value), is_new=False)
    for target in node.targets:
        assign(b, target, value)


def _annotated(b: Builder, node: ast.AnnAssign) -> None:
    if not node.value:
        return
    declared = annotations.of_variable(b, node.annotation)
    if isinstance(declared, List) and isinstance(node.value, ast.List | ast.ListComp):
        items = expressions.unlisted(b, node.value)
        value = lists.collected(
            b, id(node), lambda add: loops.iterate(b, items, add), declared.room, declared.element
        )
    else:
        value = expressions.evaluate(b, node.value)
        if declared and not isinstance(declared, List):
            value = b.widened(value, unify(declared, value.type) or value.type)
    assign(b, node.target, value)


def _augmented(b: Builder, node: ast.AugAssign) -> None:
    target, sign = node.target, expressions.SIGNS.get(type(node.op), "@")
    save: Callable[[Value], object]
    if isinstance(target, ast.Attribute):
        owner, name, what = (
            b.pinned(expressions.evaluate(b, target.value)),
            target.attr,
            expressions.spelled(target.value),
        )
        old = attributes.attribute(b, owner, name, what)

        def save(new: Value) -> None:
            attributes.set_attribute(b, owner, name, new, what, may_rise=sign != "-")

    elif isinstance(target, ast.Subscript):
        owner, key = map(b.pinned, expressions.evaluate_all(b, [target.value, target.slice]))
        if isinstance(owner.type, Pairs):
            old = calls.builtin(b, "value_for", owner, key)
            save = partial(calls.builtin, b, "put", owner, key)
        else:
            place = b.pinned(number(_position(b, owner, key, target.value))).expr
            old, save = lists.read(b, owner, place), partial(lists.write, b, owner, place)

    else:
        old = expressions.evaluate(
            b, ast.copy_location(ast.Name(getattr(target, "id", "")), target)
        )

        def save(new: Value) -> None:
            assign(b, target, new)

    old, change = expressions.in_order(
        b, [lambda: old, lambda: expressions.evaluate(b, node.value)]
    )
    if isinstance(old.type, List) and sign == "+":
        calls.call(b, attributes.attribute(b, old, "extend", "this"), [change])
    else:
        save(
            values.arithmetic(
                b, sign, old, change, (expressions.spelled(target), expressions.spelled(node.value))
            )
        )


def _expression(b: Builder, node: ast.Expr) -> None:
    if isinstance(node.value, ast.Constant):
        return
    value = expressions.evaluate(b, node.value)
    if isinstance(node.value, ast.Compare):
        b.mistake("This compares, and does nothing with the answer.", "To assign, write one =.")
    if isinstance(node.value, ast.Name | ast.Attribute | ast.BinOp):
        is_sum = isinstance(node.value, ast.BinOp)
        cure = "To change a value, write += or -=." if is_sum else "Call it, with brackets."
        b.mistake("This line does nothing.", cure)
    if isinstance(value.type, Deferred) and value.type.iterate:
        b.mistake("This is a generator, and nothing goes through it.", "Use it in a for loop.")
    for part, rep in zip(value.parts, value.type.reps, strict=True):
        if not ir.is_steady(part):
            b.emit(ir.Set, Var("_unused", rep), part)  # It may fail.


def branch_on(
    b: Builder, test: ast.expr, yes: Callable[[], Any], no: Callable[[], Any] = lambda: None
) -> None:
    """Where a test sets a name with :=, each side must know whether it has been set."""
    has_name = any(isinstance(one, ast.NamedExpr) for one in ast.walk(test))
    if has_name and isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        branch_on(b, test.operand, no, yes)
    elif has_name and isinstance(test, ast.BoolOp):
        is_and = isinstance(test.op, ast.And)

        def through_all(end: Block, settled: Block) -> None:
            for one in test.values:
                sides = [lambda: None, lambda: b.leave(settled)]
                branch_on(b, one, *(sides if is_and else sides[::-1]))
            (yes if is_and else no)()
            b.leave(end)

        def both(end: Block) -> None:
            b.block(lambda settled: through_all(end, settled))
            (no if is_and else yes)()

        b.block(both)
    else:
        b.branch(expressions.condition(b, test), yes, no)


def _loop_body(b: Builder, end: Block, body: list[ast.stmt]) -> None:
    frame = b.frame

    def one_pass(again: Block) -> None:
        frame.loops.append((end, again))
        try:
            run(b, body)
        finally:
            frame.loops.pop()

    b.block(one_pass)


def _while(b: Builder, node: ast.While) -> None:
    def whole(end: Block) -> None:
        def go_round(loop: Loop) -> None:
            loop.is_counted = bool(b.frame.file or b.frame.on_yield) and b.frame.is_checked
            b.at(node)
            branch_on(b, node.test, lambda: None, lambda: b.leave(loop))
            _loop_body(b, end if node.orelse else loop, node.body)

        b.loop(id(node), go_round)
        run(b, node.orelse)

    b.block(whole)


def _for(b: Builder, node: ast.For) -> None:
    def whole(end: Block) -> None:
        def step(item: Value) -> None:
            assign(b, node.target, item)
            _loop_body(b, end, node.body)

        loops.iterate_node(b, node.iter, b.resumed(step))
        run(b, node.orelse)

    b.block(whole)


def give(b: Builder, value: Value, node: Any) -> None:
    """Make a value the function's result."""
    frame = b.frame
    if frame.result == NONE.type and value.type != NONE.type:
        b.mistake(
            "This function is declared to return None.", f"Declare that it gives {value.type}."
        )
    if frame.result == FLAG:
        value = flag(values.truth(b, value))
    elif frame.result:
        value = values.converted(b, value, frame.result, "What this function returns")
    b.assign(frame, RESULT, handed_over(b, value), node)


def handed_over(b: Builder, value: Value) -> Value:
    """A list of the function's own is as good as new to its caller."""
    own = (one.value for key, one in b.env.items() if key[0] is b.frame and one.sites)
    return replace(value, is_new=True) if is_own_list(value) and value in own else value


def _return(b: Builder, node: ast.Return) -> None:
    give(b, expressions.evaluate(b, node.value) if node.value else NONE, node)
    assert b.frame.end
    b.leave(b.frame.end)


def _jump(b: Builder, node: ast.Break | ast.Continue) -> None:
    end, again = b.frame.loops[-1]
    b.leave(end if isinstance(node, ast.Break) else again)


def _message(b: Builder, node: ast.expr | None, otherwise: str) -> str:
    if isinstance(node, ast.JoinedStr):
        return ast.unparse(node)[2:-1].replace("{}", "")
    return (node and text_in(expressions.evaluate(b, node).type)) or otherwise


def _assert(b: Builder, node: ast.Assert) -> None:
    cause = _message(b, node.msg, f"{ast.unparse(node.test)} does not hold")
    branch_on(b, node.test, lambda: None, lambda: b.fail(cause, AssertionError))


def _raise(b: Builder, node: ast.Raise) -> None:
    called, arguments = getattr(node.exc, "func", node.exc), getattr(node.exc, "args", [])
    kind = getattr(expressions.evaluate(b, called).type, "value", None) if called else None
    is_plain = isinstance(kind, type) and kind.__module__ == "builtins"
    cause = _message(b, arguments[0] if arguments else None, "a rule raised it")
    b.fail(cause, kind if is_plain and kind and issubclass(kind, Exception) else RuntimeError)


def _define(b: Builder, node: ast.FunctionDef) -> None:
    if node.decorator_list:
        b.mistake("A function inside another cannot be decorated.", "Move it to the top level.")
    b.assign(b.frame, node.name, calls.closure(b, node), node)


_RUNNERS: dict[type, Callable[[Builder, Any], None]] = {
    ast.Assign: _assign,
    ast.AnnAssign: _annotated,
    ast.AugAssign: _augmented,
    ast.Expr: _expression,
    ast.If: lambda b, node: branch_on(
        b, node.test, lambda: run(b, node.body), lambda: run(b, node.orelse)
    ),
    ast.While: _while,
    ast.For: _for,
    ast.Match: lambda b, node: patterns.match(b, node),
    ast.Return: _return,
    **dict.fromkeys((ast.Break, ast.Continue), _jump),
    ast.Pass: lambda _b, _node: None,
    ast.Assert: _assert,
    ast.Raise: _raise,
    ast.FunctionDef: _define,
}
