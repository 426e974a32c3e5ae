"""Functions that are translated by themselves, and calling them."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from . import annotations, calls, ir, lists, values
from .builder import RESULT, Binding, Builder, Frame
from .ir import Function, Var
from .mistakes import Mistake
from .sources import names_in
from .types import (
    FRACTION,
    NONE,
    NUMBER,
    Array,
    Deferred,
    List,
    Named,
    Number,
    Scalar,
    Struct,
    Tuple,
    Type,
    Value,
)
from .waits import storage_behind

if TYPE_CHECKING:
    from .program import Program

_MOST_PASSES = 50


class NeverReturns(Type):
    pass


def call_apart(
    b: Builder, source: Any, given: dict[str, Value], is_spared: bool = False
) -> Value | None:
    """Nothing, if it gives code, and so must become part of its caller."""
    if "checks_bounds" in vars(source):
        given = {name: _for_a_rule(b, source, name, value) for name, value in given.items()}
    function = instance(b.program, source, tuple(one.type for one in given.values()), is_spared)
    kind = function.result_type
    if kind is None:
        cause = f"{source.__name__} can call itself, so it must say what it returns."
        raise Mistake(function.line, cause, "Add an annotation, such as `-> int`.")
    if isinstance(kind, Deferred):
        return None
    arguments = [part for value in given.values() for part in value.parts]
    if function.gives_a_list:
        made = b.storage(kind.shape, False)
        b.emit(ir.Call, function, [*arguments, made], [])
        cell = b.cell("result", kind.element)
        return b.widened(
            Value(kind, (made,), is_new=True), replace(kind, element=cell.type, cell=cell)
        )
    for value in given.values() if isinstance(kind, List) else ():
        b.refuse_second_name(value, f"What {source.__name__} returns")
    reps = [one.rep for one in function.results] if isinstance(kind, NeverReturns) else kind.reps
    results = [Var("_result", rep) for rep in reps]
    b.emit(ir.Call, function, arguments, results)
    if isinstance(kind, NeverReturns):
        b.fail(f"{source.__name__} cannot return")
    return Value(kind, tuple(results))


def call_entry(b: Builder, entry: Function, given: list[Value]) -> Value:
    """One that the translator made, from the kernel's side. The first records are its roots."""
    rest = given[len(given) - len(entry.parameters) :]
    results = [Var("_result") for _ in entry.results]
    b.emit(ir.Call, entry, [value.expr for value in rest], results)
    return Value(NUMBER, tuple(results)) if results else NONE


def _for_a_rule(b: Builder, source: Any, name: str, value: Value) -> Value:
    """In a rule, a row, a player or a word is its number."""
    kind = value.type
    if isinstance(kind, Named | Number):
        is_optional = isinstance(kind, Number) and kind.is_optional
        return Value(NUMBER, (values.as_number(b, value) if is_optional else value.expr,))
    is_record = isinstance(kind, Struct) and kind.record
    if not (is_record or isinstance(kind, Scalar | Array | Tuple) or kind == FRACTION):
        cause = f"{source.__name__} is a @rule, which cannot take {kind} as its {name}."
        b.mistake(cause, "Give it numbers and the kernel's records, or take @rule away.")
    return value


def instance(
    program: "Program", source: Any, types: tuple[Type, ...], is_spared: bool = False
) -> Function:
    """It is spared the checks for overflow where a game's `@trusted` function calls it."""
    key = source, types, is_spared and "is_trusted" not in vars(source)
    if key in program.functions:
        return program.functions[key]
    line = program.sources.line_of(source)
    function = program.functions[key] = Function(source.__name__, source, line)
    frame = calls.frame_of(program.sources, source)
    frame.is_checked &= not is_spared
    function.is_rule, function.is_trusted = frame.is_rule, bool(vars(source).get("is_trusted"))
    hint = annotations.hints_of(source).get("return", ...)
    declared = annotations.declared_type(program.model, hint, frame.is_rule)
    node = program.sources.definition(source)
    if frame.file or frame.is_rule:
        frame.result = declared
    function.result_type = frame.result or (None if names_in(node).gives_a_value else NONE.type)
    b = Builder(program, function, frame)
    names = list(calls.signature_of(source).parameters)
    function.parameter_types = dict(zip(names, types, strict=True))
    given = [
        Value(kind, b.variables((frame, n), kind)) for n, kind in zip(names, types, strict=True)
    ]
    function.parameters = [part for value in given for part in value.parts if isinstance(part, Var)]

    def translate() -> None:
        function.pending = None
        _translate(b, frame, node, dict(zip(names, given, strict=True)))

    if frame.is_rule and declared:
        function.pending = translate
    else:
        try:
            translate()
        except Mistake:
            del program.functions[key]
            raise
    return function


def _translate(b: Builder, frame: Frame, node: Any, given: dict[str, Value]) -> None:
    function, parameters = b.function, b.function.parameters

    def whole() -> Value:
        for name, value in given.items():
            if frame.assigned[name] == 1:
                b.env[frame, name] = Binding(value)
            else:
                b.assign(frame, name, value, name)
        result = b.unnamed(calls.run_body(b, node))
        function.gives_a_list = isinstance(result.type, List) and result.is_new
        if function.gives_a_list:
            out = Var("_out", result.type.reps[0])
            function.parameters = [*parameters, out]
            lists.copy_list(b, result, replace(result, parts=(out,)))
        else:
            b.refuse_second_name(result, RESULT)
            pairs = zip(result.parts, result.type.reps, strict=True)
            function.results = [b.temporary(part, rep) for part, rep in pairs]
        return result

    for _ in range(_MOST_PASSES):
        b.start_again()
        try:
            function.body, result = b.capture(whole)
        except Mistake:  # It may come of a type that is already known to be too narrow.
            if not b.again:
                raise
        if not b.again:
            break
    else:
        b.mistake("The types in this function never settle.", "Annotate its variables.")
    behind = storage_behind(function) if not frame.is_rule else {}
    if any(behind.get(one) for one in function.results):
        cause = "This returns a list of its own on one path, and another's on the other."
        b.mistake(cause, "Copy the other with list(...).")
    if result is None:
        function.results = [Var("_result", rep) for rep in (frame.result or NONE.type).reps]
        function.result_type = frame.result if frame.is_rule and frame.result else NeverReturns()
    elif not frame.result:
        function.result_type = Deferred("code") if calls.has_code(result.type) else result.type
