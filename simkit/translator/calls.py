"""Calls. A function is translated once for each set of argument types, or else into its caller.

That is for generators, functions that take or give code, and simkit's own thin wrappers.
"""

import ast
import inspect
from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from types import FunctionType
from typing import Any

from simkit import flow

from . import (
    annotations,
    dispatch,
    expressions,
    functions,
    prelude,
    primitives,
    statements,
    values,
)
from .builder import RESULT, Builder, Frame
from .ir import Block
from .mistakes import Mistake
from .sources import Definition, Sources, names_in
from .types import (
    NONE,
    Deferred,
    Static,
    Tuple,
    Type,
    Value,
    static,
    tuple_of,
)

Named = Mapping[str, Value]
_DEEPEST = 60


def call_node(b: Builder, node: ast.Call) -> Value:
    callee = expressions.evaluate(b, node.func)
    function = getattr(callee.type, "value", None)
    if any(one.arg is None for one in node.keywords):
        b.mistake("A call cannot use ** here.", "Write the arguments out.")
    if function is isinstance and len(node.args) == 2:
        return primitives.is_instance(b, node)
    lazy = getattr(function, "lazy", ())
    places = [*inspect.signature(function).parameters] if function and lazy else []
    names = [*places[: len(node.args)], *[""] * len(node.args)][: len(node.args)]
    names += [one.arg or "" for one in node.keywords]
    nodes = [*node.args, *(one.value for one in node.keywords)]
    found = iter(
        expressions.evaluate_all(
            b, [one for one, n in zip(nodes, names, strict=True) if n not in lazy]
        )
    )
    given = (
        [_later(b, one) if n in lazy else next(found) for one, n in zip(nodes, names, strict=True)]
        if lazy
        else [*found]
    )
    count = len(given) - len(node.keywords)
    named = dict(zip(names[len(node.args) :], given[count:], strict=True))
    with b.within(b.frame, id(node)):
        b.at(node)
        b.spelling = ast.unparse(nodes[0]) if b.frame.file and nodes else b.spelling
        return call(b, callee, given[:count], named)


def _later(b: Builder, node: ast.expr) -> Value:
    return Value(Deferred("options", evaluate=b.resumed(lambda: expressions.unlisted(b, node))))


def builtin(b: Builder, name: str, *given: Value) -> Value:
    return call(b, static(getattr(prelude, name)), list(given))


def arguments_of(
    b: Builder, function: Any, given: Sequence[Value], named: Named
) -> dict[str, Value]:
    return _with_defaults(b, _bound(b, function.__name__, signature_of(function), given, named))


def call(b: Builder, callee: Value, given: list[Value], named: Named | None = None) -> Value:
    named = named or {}
    if isinstance(callee.type, Deferred) and callee.type.call:
        return callee.type.call(given, dict(named))
    if not isinstance(callee.type, Static) or not callable(callee.type.value):
        b.mistake(f"This is {callee.type}, which cannot be called.", "Take the brackets away.")
    function = callee.type.value
    if isinstance(function, flow.by_id):
        return dispatch.by_id(b, function, given, named)
    if entry := getattr(function, "translated", None):
        return functions.call_entry(b, entry, given)
    if name := getattr(function, "entry_name", None):
        return functions.call_entry(b, b.program.entries[name], given)
    if meaning := primitives.meaning_of(function):
        name = getattr(function, "__name__", "")
        arguments = _bound(b, name, signature_of(meaning), [NONE, *given], named)
        result: Value | None = meaning(b, *arguments.args[1:], **arguments.kwargs)
        return result or NONE
    function = prelude.BUILT_IN.get(function, function)
    if not isinstance(function, FunctionType) or not b.program.sources.is_readable(function):
        primitives.refuse_call(b, function)
    return _call_function(b, function, arguments_of(b, function, given, named))


@cache
def signature_of(function: Any) -> inspect.Signature:
    return inspect.signature(function, follow_wrapped=False)


def _bound(
    b: Builder, name: str, signature: inspect.Signature, given: Sequence[Value], named: Named
) -> inspect.BoundArguments:
    try:
        return signature.bind(*given, **named)
    except TypeError as error:
        takes = ", ".join(one for one in signature.parameters if one not in ("b", "self"))
        cause = f"This call does not fit {name.strip('_')}: {error}."
        b.mistake(cause, f"It takes: {takes or 'nothing'}.")


def _with_defaults(b: Builder, arguments: inspect.BoundArguments) -> dict[str, Value]:
    arguments.apply_defaults()
    found = {}
    for name, one in arguments.arguments.items():
        if arguments.signature.parameters[name].kind is inspect.Parameter.VAR_POSITIONAL:
            one = tuple_of(list(one))
        found[name] = one if isinstance(one, Value) else values.constant(b, one)
    return found


def frame_of(sources: Sources, function: Any) -> Frame:
    code = function.__code__
    cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
    names = ChainMap({name: cell.cell_contents for name, cell in cells}, function.__globals__)
    is_own = code.co_filename in sources.own
    return Frame(
        names,
        names_in(sources.definition(function)).assigned,
        code.co_filename if is_own else None,
        is_rule="checks_bounds" in vars(function),
        is_checked=not vars(function).keys() & {"is_trusted", *["checks_bounds"] * (not is_own)},
    )


def has_code(kind: Type) -> bool:
    return isinstance(kind, Deferred) or (
        isinstance(kind, Tuple) and any(map(has_code, kind.items))
    )


def _call_function(b: Builder, function: Any, given: dict[str, Value]) -> Value:
    frame, node = frame_of(b.program.sources, function), b.program.sources.definition(function)
    if b.frame.is_rule and not frame.is_rule and frame.file:
        cause = f"A @rule cannot call {function.__name__}, which is not one."
        b.mistake(cause, "Mark both with @rule, or neither.")
    for name, value in given.items() if not frame.is_rule else ():
        if not (isinstance(value.type, Deferred) and value.type.evaluate):
            annotations.check_argument(b, function, name, value)
    is_wrapper = not (frame.file or frame.is_rule or vars(function).get("is_apart"))
    is_spared = bool(frame.file and b.frame.file) and not b.frame.is_checked
    if is_wrapper or is_spared:
        frame.is_checked = b.frame.is_checked
    is_apart = not is_wrapper and not names_in(node).is_generator
    if is_apart and not any(has_code(one.type) for one in given.values()):
        try:
            made = functions.call_apart(b, function, given, is_spared)
        except Mistake as mistake:
            mistake.callers += [b.line] if b.line and mistake.line else []
            mistake.line = mistake.line or b.line
            raise
        if made:
            return made
    if frame.file:
        hint = annotations.hints_of(function).get("return", ...)
        frame.result = (
            None if names_in(node).is_generator else annotations.declared_type(b.model, hint, False)
        )
    made = _inlined(b, lambda: replace(frame, loops=[]), node, given)
    if isinstance(made.type, Deferred) and vars(function).get("is_listed"):
        return Value(replace(made.type, noun="a list", is_listed=True))
    return made


def _inlined(
    b: Builder, new_frame: Callable[[], Frame], node: Definition, given: dict[str, Value]
) -> Value:
    if not names_in(node).is_generator:
        return _expand(b, new_frame(), node, given)
    held = {name: b.pinned(value) for name, value in given.items()}
    line = b.line

    def go(body: Callable[[Value], None]) -> None:
        frame = new_frame()
        frame.on_yield = b.resumed(lambda item: body(item))
        with b.within(b.frame, id(node)):
            b.line = line
            _expand(b, frame, node, held)

    return Value(Deferred("a generator", iterate=go))


def _expand(b: Builder, frame: Frame, node: Definition, given: dict[str, Value]) -> Value:
    frame.depth = b.frame.depth + 1
    if frame.depth > _DEEPEST:
        cause = "A generator, or a function that is given one or a lambda, cannot call itself."
        b.mistake(cause, "Write it as a loop, or have it take and give lists.")
    for name, value in given.items():
        b.bind(frame, name, value)
    with b.within(frame, id(node)):
        result = run_body(b, node)
    if not has_code(result.type):
        b.forget(frame)
    return result


def run_body(b: Builder, node: Definition) -> Value:
    """Of the function whose frame is the present one."""
    frame = b.frame
    if isinstance(node, ast.Lambda):
        return expressions.evaluate(b, node.body)
    *before, last = node.body
    is_straight = isinstance(last, ast.Return) and last.value and not frame.result
    if is_straight and not any(isinstance(one, ast.Return) for s in before for one in ast.walk(s)):
        statements.run(b, before)  # Its result needs no variable, so a constant stays one.
        b.at(last)
        return statements.handed_over(b, expressions.evaluate(b, last.value))  # type: ignore[attr-defined]

    def whole(end: Block) -> None:
        frame.end = end
        statements.run(b, node.body)
        if frame.result not in (None, NONE.type) and "None" not in ast.unparse(
            node.returns or node
        ):
            b.at(node)
            if not names_in(node).gives_a_value:
                cause = f"{node.name} is declared to return {frame.result}, and never does."
                b.mistake(cause, "End it with a return.")
            b.fail(f"{node.name} came to its end without returning {frame.result}")
        statements.give(b, NONE, None)

    b.block(whole)
    b.at(node)
    result = b.read(frame, RESULT)
    return replace(result, is_new=getattr(result.parts and result.expr, "is_storage", False))


def closure(b: Builder, node: Definition) -> Value:
    outer, given = b.frame, node.args
    defaults = [b.pinned(expressions.evaluate(b, one)) for one in given.defaults]
    names = [one.arg for one in (*given.posonlyargs, *given.args)]
    starts = [*[inspect.Parameter.empty] * (len(names) - len(defaults)), *defaults]
    plain = inspect.Parameter.POSITIONAL_OR_KEYWORD
    signature = inspect.Signature(
        [inspect.Parameter(n, plain, default=one) for n, one in zip(names, starts, strict=True)]
    )
    if given.vararg or given.kwarg or given.kwonlyargs:
        b.mistake("A function inside another takes only plain arguments.", "Take out the *.")
    new_frame = partial(
        Frame,
        outer.names,
        names_in(node).assigned,
        outer.file,
        outer.is_rule,
        outer.is_checked,
        outer,
    )
    line = b.line

    def called(arguments: list[Value], named: dict[str, Value]) -> Value:
        with b.within(b.frame, None):
            b.line = line
            bound = _bound(b, getattr(node, "name", "this lambda"), signature, arguments, named)
            return _inlined(b, new_frame, node, _with_defaults(b, bound))

    return Value(Deferred("a function", call=called))
