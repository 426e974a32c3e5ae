"""The plain Python back end, for `--no-compile`, tests and replays.

Each function keeps its name, file, line numbers and variables, so a debugger stops in the
designer's own source. To resume, the waiting functions call each other again, outermost first,
and each skips to its site. So a traceback has the whole chain.
"""

import ast
import ctypes
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from simkit.compiler.loops import MOST_PASSES
from simkit.kernel import NOBODY
from simkit.kernel.primitives import bit_count, mix
from simkit.kernel.views import ctype_of

from . import ir
from .addresses import SPAN, Shapes, variables_of
from .ir import Block, Call, Const, Expr, Function, Loop, Site, Statement, Until, Var, Wait
from .locking import translating
from .types import Member, TheGame, Tuple, Type, Word
from .waits import Waits, sites_in

Lines = Iterator[tuple[str, int | None]]
"""Code, and the designer's line that it came from."""
ENDLESS = f"this loop went round {MOST_PASSES:,} times with nobody to move, and seems endless"
TOO_LARGE = "a number is beyond 64 bits"
_WAITING = object()
_ROOTS = {"state": "_s", "rules": "_r", "ledger": "_l"}
_FORMS = {
    "not": "(not {})",
    "if": "({1} if {0} else {2})",
    **{name: f"_{name}({{}}, {{}})" for name in ("min", "max", "mix")},
    **{name: f"_{name}({{}})" for name in ("bit_count", "reversed_bytes")},
    **{name: f"_{name}({{}}, _s, _r, _l)" for name in ("offset_of", "address_at")},
}


@dataclass
class _Run:
    answer: int
    is_chance: bool
    frames: list[tuple[int, list[int]]] = field(default_factory=list)
    given: tuple[Any, ...] = ()
    """The arguments of the function that the frames lead to, if a test begins there."""


def _fail(kind: type[Exception], cause: str, number: int = 0) -> Any:
    raise kind(cause.replace("{}", str(int(number))))


def _within(value: int, low: int, high: int, kind: type[Exception], cause: str) -> Any:
    return value if low <= value < high else _fail(kind, cause, value)


def _offset_of(record: Any, *roots: Any) -> int:
    for place, root in enumerate(roots if record != 0 else ()):
        offset = ctypes.addressof(record) - ctypes.addressof(root)
        if 0 <= offset < ctypes.sizeof(root):
            return place * SPAN + offset
    return 0


_HELPERS = {
    **{"_min": min, "_max": max, "_mix": mix, "_bit_count": bit_count, "_WAITING": _WAITING},
    **{"_fail": _fail, "_within": _within, "_offset_of": _offset_of, "_ctypes": ctypes},
    "_entry": ctypes.Array.__getitem__,  # The views' own would check the index again.
    "_fits": lambda value: _within(value, -(2**63), 2**63, OverflowError, TOO_LARGE),
    "_reversed_bytes": lambda value: int.from_bytes(int(value).to_bytes(4, "little"), "big"),
    "_address_at": lambda kept, *roots: ctypes.addressof(roots[kept // SPAN]) + kept % SPAN,
}


class PythonCode:
    """`shown` wraps a value for a debugger. `told` hears each `Tell`."""

    def __init__(
        self,
        waits: Waits,
        resume: Function,
        shapes: Shapes,
        shown: Callable[..., Any],
        told: Callable[..., None],
    ) -> None:
        self.waits, self.shapes = waits, shapes
        self._shared: dict[str, Any] = _HELPERS | {"_shown": shown, "_told": told}
        self._made: dict[Function, Callable[..., Any]] = {resume: self._resume}

    def of(self, function: Function) -> Callable[..., Any]:
        if function not in self._made:
            self._made[function] = function.source if function.is_rule else self._define(function)  # type: ignore[assignment]
        return self._made[function]

    def _resume(self, state: Any, rules: Any, ledger: Any, answer: int, is_chance: bool) -> None:
        frames = [(site.number, values) for _, site, values in self.waits.chain(state)]
        outermost = self.of(self.waits.outermost(state))
        if outermost(state, rules, ledger, _Run(answer, is_chance, frames)) is not _WAITING:
            state.progress.mover = NOBODY

    def begin(
        self, roots: tuple[Any, ...], calls: list[Call], is_chance: bool, *given: Any
    ) -> None:
        """At the function that the first of those calls leads to, or else at the outermost."""
        run = _Run(0, is_chance, [(call.number, []) for call in calls], given)
        self.of(self.waits.outermost(roots[0]))(*roots, run, *() if calls else given)

    @translating()
    def _define(self, function: Function) -> Callable[..., Any]:
        own = function.source.__globals__ if function.source and function.line else {}
        writer = _Writer(self, function, {**own, **self._shared})
        lines = list(writer.lines())
        tree = ast.parse("\n".join(code for code, _ in lines))
        for node in ast.walk(tree):
            if hasattr(node, "lineno"):
                line = lines[node.lineno - 1][1] or -1
                vars(node).update(lineno=line, end_lineno=line, col_offset=-1, end_col_offset=-1)
        exec(
            compile(tree, function.line.file if function.line else "<simkit>", "exec"), writer.names
        )
        made: Any = writer.names.pop("_function")
        made.__code__ = made.__code__.replace(co_name=function.name, co_qualname=function.name)
        return made  # type: ignore[no-any-return]


class _Writer:
    def __init__(self, code: PythonCode, function: Function, names: dict[str, Any]) -> None:
        self._code, self._function, self.names = code, function, names
        self._variables: dict[Var, str] = {}
        self._labels: dict[Block, int] = {}
        self._line = function.line.number if function.line else 1

    def _constant(self, value: Any) -> str:
        self.names[name := f"_c{len(self.names)}"] = value
        return name

    def _callee(self, function: Function) -> str:
        """Defined at its first call."""
        name = self._constant(None)

        def define(*arguments: Any) -> Any:
            self.names[name] = self._code.of(function)
            return self.names[name](*arguments)

        self.names[name] = self._code.of(function) if function.is_rule else define
        return name

    def _name(self, var: Var) -> str:
        if var not in self._variables:
            is_free = not var.name.startswith("_") and var.name not in self._variables.values()
            self._variables[var] = (
                var.name if is_free else f"_{var.name.strip('_')}_{len(self._variables)}"
            )
        return self._variables[var]

    def _place(self, place: Expr) -> Expr:
        return self._function.kept.get(place, place)  # type: ignore[call-overload, no-any-return]

    def _text(self, expr: Expr) -> str:
        text = self._text
        match self._place(expr):
            case Const(value):
                return f"({value + 0})"
            case Var() as var:
                return self._name(var)
            case ir.Root(name):
                return _ROOTS[name]
            case ir.Field(base, name):
                return f"{text(base)}.{name}"
            case ir.Index(base) as place:
                return f"_entry({text(base)}, {self._position(place)})"
            case ir.Load(inner):
                return text(inner)
            case ir.Within(value, low, high, fault):
                return f"_within({text(value)}, {text(low)}, {text(high)}, ValueError, {fault!r})"
            case ir.View(address, shape):
                return f"{self._constant(ctype_of(shape))}.from_address({text(address)})"
            case ir.AddressOf(inner):
                return f"_ctypes.addressof({text(inner)})"
        assert isinstance(expr, ir.Op)
        written = _FORMS.get(expr.name, f"({{}} {expr.name} {{}})").format(
            *map(text, expr.operands)
        )
        is_small = expr.name not in ("*", "<<") and any(
            isinstance(one, Const) for one in expr.operands
        )
        can_grow = expr.name in ("+", "-", "*", "<<") and not is_small
        return f"_fits{written}" if expr.is_checked and can_grow else written

    def _position(self, place: ir.Index) -> str:
        length, index = self._code.shapes.of(place.base).length, self._text(place.index)
        if isinstance(place.index, Const | Var):
            failure = f"_fail(IndexError, {place.fault!r}, {index})"
            return f"{index} if 0 <= {index} < {length} else {failure}"
        failure = f"_fail(IndexError, {place.fault!r}, _index)"
        return f"_index if 0 <= (_index := {index}) < {length} else {failure}"

    def _shown(self, var: Var, text: str, kind: Type | None = None) -> str:
        kind = kind or var.type
        if var.name.startswith("_") or not isinstance(kind, Member | Word | TheGame):
            return text
        return f"_shown({self._constant(kind)}, {text}, _s, _r)"

    def lines(self) -> Lines:
        function, top = self._function, self._line
        given = [self._name(one) for one in function.parameters]
        own = [one for one in variables_of(function) if one not in function.kept]
        start = [
            name for one in own if (name := self._name(one)) not in given and name.startswith("_")
        ]
        takes = ["_s", "_r", "_l", *["_run"] * function.waits, *(f"{one}=0" for one in given)]
        yield f"def _function({', '.join(takes)}):", top
        yield f"    {' = '.join([*start, '_exit', '_passes', '_at'])} = 0", None
        for name, kind in function.parameter_types.items() if function.line else ():
            if isinstance(kind, TheGame) and name not in self._variables.values():
                yield f"    {name} = _shown({self._constant(kind)}, 0, _s, _r)", None
        for one in function.parameters:
            if (shown := self._shown(one, self._name(one))) != self._name(one):
                yield f"    {self._name(one)} = {shown}", None
        if function.waits:
            yield "    if _run.frames:", None
            yield "        _at, _kept = _run.frames.pop()", None
        for site in sites_in(function.body):
            for place, var in enumerate(site.live):
                kept = f"_kept[{place}]"
                if not isinstance(var.rep, str):
                    address = f"_address_at({kept}, _s, _r, _l)"
                    kept = f"{self._constant(ctype_of(var.rep))}.from_address({address})"
                restoring = f"{self._name(var)} = {self._shown(var, kept)}"
                yield f"        if _at == {site.number}: {restoring}", None
        yield from _indented(self._sequence(function.body))
        yield f"    return {''.join(f'{self._name(one)}, ' for one in function.results)}", None

    def _sequence(self, body: list[Statement]) -> Lines:
        """While `_at` is a site, all before it is skipped. While `_exit` is a block, all in it."""
        numbers = [[site.number for site in sites_in([one]) if site.number] for one in body]
        last = max((place for place, own in enumerate(numbers) if own), default=-1)
        guards, exits = [], 0
        for place, one in enumerate(body):
            skipping = (
                f"(not _at or _at in {tuple(numbers[place])})" if numbers[place] else "not _at"
            )
            tests = ["not _exit"] * bool(exits) + [skipping] * (place < last)
            guards.append((exits, " and ".join(tests)))
            exits += self._may_leave(one)
        if not body:
            yield "pass", None
        for (_, guard), group in groupby(zip(guards, body, strict=True), lambda pair: pair[0]):
            lines = (line for _, one in group for line in self._statement(one))
            if guard:
                yield f"if {guard}:", None
            yield from _indented(lines) if guard else lines

    def _may_leave(self, one: Statement) -> bool:
        inside = list(ir.walk([one], options=False))
        return any(isinstance(found, ir.Exit) and found.block not in inside for found in inside)

    def _label(self, block: Block) -> int:
        return self._labels.setdefault(block, len(self._labels) + 1)

    def _statement(self, one: Statement) -> Lines:
        if one.line and self._function.line and one.line.file == self._function.line.file:
            self._line = one.line.number
        line = self._line
        if isinstance(one, ir.If):
            yield from self._if(one, line)
        elif isinstance(one, Block):
            yield from self._block(one, line)
        elif isinstance(one, Wait) or (isinstance(one, Call) and one.function.waits):
            yield from self._site(one, line)
        else:
            yield self._simple(one), line

    def _simple(self, one: Statement) -> str:
        text = self._text
        match one:
            case ir.Set(_, target, value):
                return f"{self._name(target)} = {self._shown(target, text(value))}"
            case ir.Store(_, ir.Index(base) as place, value):
                return f"{text(base)}[{self._position(place)}] = {text(value)}"
            case ir.Store(_, place, value):
                return f"{text(place)} = {text(value)}"
            case ir.Clear(_, Var(is_storage=True) as var) if var not in self._function.kept:
                return (
                    f"{self._name(var)} = {self._constant(ctype_of(self._code.shapes.of(var)))}()"
                )
            case ir.Clear(_, place, True):
                size = self._code.shapes.of(place).size
                return f"_ctypes.memset(_ctypes.addressof({text(place)}), 0, {size})"
            case ir.Copy(_, place, source):
                ends = ", ".join(f"_ctypes.addressof({text(end)})" for end in (place, source))
                return f"_ctypes.memmove({ends}, {self._code.shapes.of(place).size})"
            case ir.Exit(_, block):
                return f"_exit = {self._label(block)}"
            case ir.Fail(_, kind, cause, number):
                return f"_fail({self._constant(kind)}, {cause!r}, {text(number)})"
            case ir.Tell(_, "breakpoint"):
                return f"{self._constant(breakpoint)}()"
            case ir.Tell(_, _, values):
                parts = "".join(f"{text(part)}, " for value in values for part in value.parts)
                return f"_told({self._constant(one)}, _s, _r, lambda: ({parts}))"
            case Call():
                return self._call(one)
        return "pass"

    def _call(self, call: Call) -> str:
        given, function = [self._text(one) for one in call.arguments], call.function
        if not function.is_rule:
            results = "".join(f"{self._name(one)}, " for one in call.results)
            arguments = ", ".join(["_s, _r, _l", *given])
            return f"{results}{'= ' * bool(results)}{self._callee(function)}({arguments})"
        parts = iter(given)
        arguments = ", ".join(_regrouped(kind, parts) for kind in function.parameter_types.values())
        results = (
            _regrouped(function.result_type, map(self._name, call.results)) + " = "
            if call.results
            else ""
        )
        return f"{results}{self._callee(function)}({arguments})"

    def _if(self, one: ir.If, line: int) -> Lines:
        test, inside = self._text(one.test), tuple(site.number for site in sites_in(one.yes))
        if inside or any(sites_in(one.no)):
            yield f"if (_at in {inside} if _at else", None
            yield f"{test}):", line
        else:
            yield f"if {test}:", line
        yield from _indented(self._sequence(one.yes))
        if one.no:
            yield "else:", None
            yield from _indented(self._sequence(one.no))

    def _block(self, one: Block, line: int) -> Lines:
        if isinstance(one, Loop):
            yield "while not _exit:", None
            if one.is_counted:
                yield "    _passes += 1", None
                yield f"    if _passes > {MOST_PASSES}:", None
                yield f"        _fail(RuntimeError, {ENDLESS!r})", line
        yield from (
            _indented(self._sequence(one.body))
            if isinstance(one, Loop)
            else self._sequence(one.body)
        )
        yield f"if _exit == {self._label(one)}: _exit = 0", None

    def _site(self, site: Site, line: int) -> Lines:
        leaving = [(self._simple(one), line) for one in site.leaving]
        if isinstance(site, Wait):
            yield f"if not _at{' and not _run.is_chance' * (site.until is Until.CHANCE)}:", None
            yield from _indented(iter([*leaving, ("return _WAITING", None)]))
            yield (
                "_at = 0" + (f"; {self._name(site.answer)} = _run.answer" if site.answer else ""),
                None,
            )
            return
        assert isinstance(site, Call)
        callee = f"_result = {self._callee(site.function)}(_s, _r, _l, _run"
        yield "if _at:", None
        yield f"    _at = 0; {callee}, *(() if _run.frames else _run.given))", line
        yield "else:", None
        given = "".join(f", {self._text(one)}" for one in site.arguments)
        yield from _indented(iter([*leaving, (f"{callee}{given})", line)]))
        yield "if _result is _WAITING: return _WAITING", None
        yield from ((self._simple(one), None) for one in site.returning)
        if site.results:
            yield f"{''.join(f'{self._name(one)}, ' for one in site.results)}= _result", None


def _regrouped(kind: Type, parts: Iterator[str]) -> str:
    if isinstance(kind, Tuple):
        return f"({''.join(_regrouped(one, parts) + ', ' for one in kind.items)})"
    return next(parts)


def _indented(lines: Lines) -> Lines:
    return ((f"    {code}", line) for code, line in lines)
