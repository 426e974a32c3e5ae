"""Builds one function's statements, and follows what type each variable has at each point.

A variable takes the type of what is put in it. Where paths meet and a wider type is needed, as for
None and then a card, that is noted as a hint and the function is translated again.
"""

import ast
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NoReturn

from simkit.kernel.records import Shape

from . import ir
from .ir import Block, Const, Expr, Loop, Statement, Var
from .mistakes import Line, Mistake
from .types import (
    FRACTION,
    NONE,
    UNSET,
    Cell,
    List,
    Maybe,
    Static,
    Tuple,
    Type,
    Value,
    items_of,
    text_in,
    unify,
)

if TYPE_CHECKING:
    from .program import Program

Body = Callable[[Value], None]
"""Of a loop. It makes the statements for one item."""
RESULT = "return"
"""The name under which a function's result is kept, as if it were a variable."""


class Unreachable(Exception):
    """Play cannot go on from here, so there is no value to give."""


@dataclass(eq=False)
class Frame:
    """A function, lambda or comprehension whose code is being translated."""

    names: Mapping[str, Any]
    """Its globals."""
    assigned: Mapping[str, int]
    file: str | None
    """Only for the game's own code."""
    is_rule: bool = False
    is_checked: bool = True
    parent: "Frame | None" = None
    depth: int = 0
    end: Block | None = None
    result: Type | None = None
    """As its annotation has it."""
    on_yield: Callable[[Value], None] | None = None
    loops: list[tuple[Block, Block]] = field(default_factory=list)
    """Where `break` and `continue` go."""


@dataclass(frozen=True)
class Binding:
    value: Value | None
    sites: frozenset[Any] = frozenset()
    clash: str = ""
    """With no value: how its types differ, unless some path has not set it at all."""


Key = tuple[Frame, str]
Env = dict[Key, Binding]
_UNSET = Binding(None)
_UNNAMED = "_unnamed_list"


class Builder:
    def __init__(self, program: "Program", function: ir.Function, frame: Frame) -> None:
        self.program, self.model, self.function = program, program.model, function
        self.frame = self.top = frame
        self.hints: dict[Any, Any] = {}
        self._variables: dict[Any, Var] = {}
        self.spelling = ""
        """Of the first argument in the game's latest call."""
        self.start_again()

    def start_again(self) -> None:
        self.out: list[Statement] = []
        self.env: Env = {}
        self.is_reached, self.again = True, False
        self.path: tuple[Any, ...] = ()
        self.line: Line | None = self.function.line
        self._exits: dict[Block, list[Env]] = {}

    def mistake(self, cause: str, cure: str) -> NoReturn:
        raise Mistake(self.line, cause, cure)

    def at(self, node: ast.AST) -> None:
        if self.frame.file:
            self.line = Line(self.frame.file, getattr(node, "lineno", 1))

    @contextmanager
    def within(self, frame: Frame, step: Any) -> Iterator[None]:
        before = self.frame, self.path, self.line
        self.frame, self.path = frame, (*self.path, step)
        try:
            yield
        finally:
            self.frame, self.path, self.line = before

    def resumed(self, code: Callable[..., Any]) -> Callable[..., Any]:
        """The same code, to be run later as if it were still here."""
        frame, line, loops = self.frame, self.line, list(self.frame.loops)

        def resume(*arguments: Any) -> Any:
            outer = frame.loops
            with self.within(frame, id(code.__code__)):
                self.line, frame.loops = line, list(loops)
                try:
                    return code(*arguments)
                finally:
                    frame.loops = outer

        return resume

    # Statements

    def emit(self, kind: Callable[..., Statement], *fields: Any) -> Any:
        self.out.append(kind(self.line, *fields))
        return self.out[-1]

    def stop(self) -> NoReturn:
        self.is_reached = False
        raise Unreachable

    def fail(self, cause: str, kind: type[Exception] = ValueError, number: Any = None) -> NoReturn:
        self.emit(ir.Fail, kind, cause, number or Const(0))
        self.stop()

    def capture(self, code: Callable[[], Any]) -> tuple[list[Statement], Any]:
        """The statements that some code makes, and what it gives if its end is reached."""
        outer, self.out, self.is_reached = self.out, [], True
        try:
            return self.out, code()
        except Unreachable:
            return self.out, None
        finally:
            self.out = outer

    def into(self, statements: list[Statement], code: Callable[[], Any]) -> Any:
        is_reached = self.is_reached
        made, result = self.capture(code)
        statements += made
        self.is_reached = is_reached
        return result

    def branch(
        self, test: Expr, yes: Callable[[], Any], no: Callable[[], Any] = lambda: None
    ) -> None:
        if isinstance(test, Const):
            (yes if test.value else no)()
        else:
            self.fork(test, yes, no)

    def fork(self, test: Expr, *sides: Callable[[], Any]) -> tuple[ir.If, list[Any]]:
        entry, made, results, ends, line = self.env, [], [], [], self.line
        for side in sides:
            self.env = dict(entry)
            statements, result = self.capture(side)
            made.append(statements)
            results.append(result)
            ends += [self.env] * self.is_reached
        self.line = line
        statement = self.emit(ir.If, test, *made)
        self._join(ends)
        return statement, results

    def block(self, code: Callable[[Block], Any]) -> None:
        block = Block(self.line)
        self._exits[block] = []
        block.body, _ = self.capture(lambda: code(block))
        ends = self._exits.pop(block)
        last = block.body[-1] if block.body else None
        is_left_early = len(ends) > (isinstance(last, ir.Exit) and last.block is block)
        if isinstance(last, ir.Exit) and last.block is block:
            block.body.pop()
        self.out += [block] if is_left_early else block.body
        self._join(ends + [self.env] * self.is_reached)

    def leave(self, block: Block) -> NoReturn:
        self._exits[block].append(dict(self.env))
        self.emit(ir.Exit, block)
        self.stop()

    def leave_if(self, test: Expr, block: Block) -> None:
        self.branch(test, lambda: self.leave(block))

    def loop(self, site: Any, code: Callable[[Loop], Any]) -> None:
        loop, site = Loop(self.line), (self.path, site)
        self._exits[loop] = []
        for key in self.env:
            if clash := self.hints.get((site, key[1], key[0].depth)):
                self.env[key] = Binding(None, clash=clash)
        entry = dict(self.env)
        loop.body, _ = self.capture(lambda: code(loop))
        for key, before in entry.items() if self.is_reached else ():
            now = self.env.get(key, before)
            if before.value and now is not before:
                joined = self._merge(key, [before, now])
                if not joined.value:
                    self.hints[site, key[1], key[0].depth] = joined.clash or "may have no value"
                self.again |= not joined.value or joined.value.type != before.value.type
        self.out.append(loop)
        self._join(self._exits.pop(loop))

    def _join(self, ends: list[Env]) -> None:
        if not ends:
            self.stop()
        self.is_reached, self.env = True, ends[0]
        if len(ends) > 1:
            keys = dict.fromkeys(key for end in ends for key in end)
            self.env = {key: self._merge(key, [end.get(key) for end in ends]) for key in keys}

    def _merge(self, key: Key, given: list[Binding | None]) -> Binding:
        first = given[0]
        if first and all(one is first for one in given):
            return first
        if key[0].is_rule:  # As in Numba, the writer answers for that.
            given = [one for one in given if one]
        bindings = [one or _UNSET for one in given]
        if faulty := [one for one in bindings if not one.value]:
            return faulty[0]
        values = [one.value for one in bindings if one.value]
        sites = frozenset().union(*(one.sites for one in bindings))
        if all(value == values[0] for value in values):
            return Binding(values[0], sites)
        kind = values[0].type
        for value in values[1:]:
            joined = unify(kind, value.type)
            if not joined or not joined.reps or is_own_list(value) != is_own_list(values[0]):
                return Binding(None, clash=f"is {kind} on one path, and {value.type} on another")
            kind = joined
        for one, value in zip(bindings, values, strict=True):
            if value.type != kind:
                self.hints.update(dict.fromkeys(one.sites, kind))
                self.again |= value.type.reps != kind.reps
        return Binding(Value(kind, self.variables(key, kind, is_own_list(values[0]))), sites)

    # Variables

    def variables(self, key: Key, kind: Type, is_storage: bool = False) -> tuple[Var, ...]:
        frame, name = key
        made = []
        for place, rep in enumerate(kind.reps):
            known = key, place, rep, is_storage
            if known not in self._variables:
                is_shown = frame.file and len(kind.reps) == 1 and name != RESULT
                is_shown = is_shown and (frame is self.top or name not in self.top.assigned)
                self._variables[known] = Var(
                    name if is_shown else f"_{name.strip('_')}",
                    rep,
                    is_storage,
                    frame.assigned.get(name, 1) == 1,
                )
            made.append(self._variables[known])
            made[-1].type = kind
        return tuple(made)

    def temporary(self, value: Expr, rep: ir.Rep = "int") -> Var:
        made = Var("_value", rep)
        self.emit(ir.Set, made, value)
        return made

    def storage(self, shape: Shape, is_zeroed: bool) -> Var:
        made = Var(_UNNAMED, shape, is_storage=True)
        self.emit(ir.Clear, made, is_zeroed)
        return made

    def cell(self, site: Any, element: Type | None) -> Cell:
        cell: Cell = self.hints.setdefault((self.path, site, Cell), Cell(element, self))
        return cell

    def pinned(self, value: Value) -> Value:
        """As it is now, whatever happens before it is used."""
        pairs = zip(value.parts, value.type.reps, strict=True)
        parts = [part if ir.is_steady(part) else self.temporary(part, rep) for part, rep in pairs]
        return replace(value, parts=tuple(parts))

    def owner_of(self, name: str) -> Frame | None:
        frame: Frame | None = self.frame
        while frame and name not in frame.assigned:
            frame = frame.parent
        return frame

    def read(self, frame: Frame, name: str) -> Value:
        binding = self.env.get((frame, name), _UNSET)
        if binding.value:
            return binding.value
        if binding.clash and name == RESULT:
            cause = f"What this function returns {binding.clash}."
            self.mistake(cause, "Return the same kind of thing on every path.")
        if binding.clash:
            self.mistake(f"{name} {binding.clash}.", "Use a different name for each.")
        cure = "Give it one earlier, such as None or 0, that holds on every path."
        self.mistake(f"{name} may have no value here.", cure)

    def bind(self, frame: Frame, name: str, value: Value) -> None:
        """A parameter. One that is never set again needs no variable of its own."""
        if frame.assigned[name] == 1:
            self.env[frame, name] = Binding(replace(self.pinned(value), is_new=False))
        else:
            self.assign(frame, name, value, name)

    def assign(self, frame: Frame, name: str, value: Value, node: Any) -> None:
        from .lists import copy_list

        site, key = (
            (self.path, id(node) if isinstance(node, ast.AST) else node, name),
            (frame, name),
        )
        kind = unify(self.hints.get(site, value.type), value.type) or value.type
        is_second_name = name != node and is_own_list(value)  # A parameter shares the one list.
        is_storage = isinstance(kind, List) and (value.is_new or is_second_name)
        if name != node and isinstance(value.type, Tuple):
            self.refuse_second_name(value, name)
        targets = self.variables(key, kind, is_storage)
        if is_storage:
            copy_list(self, value, Value(kind, targets), is_new=True)
        else:
            parts = self.widened(value, kind).parts
            if len(parts) > 1:
                parts = self.pinned(Value(kind, parts)).parts
            for target, part in zip(targets, parts, strict=True):
                if target is not part:
                    self.emit(ir.Set, target, part)
        self.env[key] = Binding(Value(kind, targets), frozenset([site]))

    def refuse_second_name(self, value: Value, name: str) -> None:
        """A variable's list has one place in memory, which its next list takes over."""
        for one in items_of(value) if isinstance(value.type, Tuple) else [value]:
            if is_own_list(one) and not one.is_new:
                subject = "The result" if name == RESULT else name
                cure = "Copy it with list(...)."
                self.mistake(f"{subject} would be a second name for a list.", cure)

    def unnamed(self, value: Value) -> Value:
        """A variable's list as a new one. `sharing.py` sees to it that neither then changes."""
        from .lists import copy_list

        if value.is_new or not is_own_list(value):
            return value
        made = Value(value.type, (Var(_UNNAMED, value.type.reps[0], True),), is_new=True)
        return copy_list(self, value, made, is_new=True)

    def forget(self, frame: Frame) -> None:
        for name in (*frame.assigned, RESULT):
            self.env.pop((frame, name), None)

    def widened(self, value: Value, kind: Type) -> Value:
        """As a value of a type that `unify` has given."""
        parts = value.parts
        if kind == value.type:
            return value
        if value == UNSET:
            parts = tuple(Const(0.0 if rep == "float" else 0) for rep in kind.reps)
        elif isinstance(kind, Maybe):
            is_there = parts[-1] if isinstance(value.type, Maybe) else Const(int(value != NONE))
            held = Value(value.type.held, parts[:-1]) if isinstance(value.type, Maybe) else value
            parts = (*self.widened(UNSET if held == NONE else held, kind.held).parts, is_there)
        elif isinstance(kind, Tuple):
            pairs = zip(items_of(value), kind.items, strict=True)
            parts = tuple(part for item, wider in pairs for part in self.widened(item, wider).parts)
        elif (text := text_in(value.type)) is not None:
            parts = (Const(self.program.number_of_text(text)),)
        elif isinstance(value.type, Static):
            parts = (Const(getattr(kind, "none")),)  # noqa: B009
        elif kind == FRACTION:
            parts = (ir.Op("to_float", parts),)
        elif isinstance(kind, List) and kind.shape is not value.type.reps[0]:
            from .lists import copy_list

            wider = Value(kind, (Var(_UNNAMED, kind.shape, is_storage=True),), is_new=True)
            return copy_list(self, value, wider, is_new=True)
        return Value(kind, parts, value.is_new)

    def select(self, test: Expr, yes: Callable[[], Value], no: Callable[[], Value]) -> Value:
        """The value of one side or the other."""
        if isinstance(test, Const):
            return (yes if test.value else no)()
        statement, (one, other) = self.fork(test, yes, no)
        kind = unify(one.type, other.type) if one and other else (one or other).type
        if kind is None:
            cause = f"This is {one.type} in one case, and {other.type} in the other."
            self.mistake(cause, "Make both the same kind of thing.")
        if one and other:
            one = self.into(statement.yes, lambda: self.unnamed(one))
            other = self.into(statement.no, lambda: self.unnamed(other))
            for value in (one, other):
                self.refuse_second_name(value, "This")
        sides = [
            (out, value) for out, value in ((statement.yes, one), (statement.no, other)) if value
        ]
        values = [self.into(out, lambda it=value: self.widened(it, kind)) for out, value in sides]  # type: ignore[misc]
        is_plain = all(isinstance(rep, str) for rep in kind.reps)
        if is_plain and not statement.yes and not statement.no:
            self.out.pop()
            pairs = zip(*(value.parts for value in values), strict=True)
            return Value(kind, tuple(ir.op("if", test, *pair) for pair in pairs))
        targets = tuple(Var("_value", rep) for rep in kind.reps)
        for (out, _), value in zip(sides, values, strict=True):
            out += [ir.Set(self.line, *pair) for pair in zip(targets, value.parts, strict=True)]
        return Value(kind, targets, all(value.is_new for value in values))


def is_own_list(value: Value) -> bool:
    return isinstance(value.type, List) and isinstance(value.expr, Var) and value.expr.is_storage


def is_unnamed(value: Value) -> bool:
    return getattr(value.expr, "name", "") == _UNNAMED
