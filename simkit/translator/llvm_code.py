"""The compiled back end: LLVM's text for a game's entries, with no need of Numba.

Every function returns whether it failed, and gives its results through pointers. All the waiting
functions become one, which jumps straight to the site at which play stands.
"""

import pickle
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from simkit.compiler.calling import LINE_BITS, RECURSION_BYTES
from simkit.compiler.loops import MOST_PASSES
from simkit.compiler.supervision import Context
from simkit.compiler.targets import ENTRY_PREFIX
from simkit.kernel.primitives import MIX_FIRST, MIX_SECOND, MIX_STEP

from . import ir
from .addresses import SPAN, Shapes
from .entries import WITH_LEDGER
from .ir import Block, Call, Expr, Function, Loop, Statement, Until, Var, Wait
from .llvm_runtime import ENTRY, RUNTIME
from .llvm_values import Writer, llvm_type
from .mistakes import Line, Mistake
from .python_code import ENDLESS
from .waits import SITE, Waits, restored, slot

_CONTEXT = "ptr %context, ptr %state, ptr %rules, ptr %ledger"
_SMALL = 160
"""Lines of a function that is always inlined."""
_SMALL_GAME = 1200
"""The same for all the waiting functions together, where a step costs little more than a call."""
_MODES = ("choice", "chance", "unwind")
"""What the waiting functions are resumed for."""
_MOST_NESTED = 3
"""Loops this deep look at the alarm however short each is."""


def _is_apart(function: Function, parameter: Var) -> bool:
    """simkit's own lists of counts never overlap, so their loops can be vector instructions."""
    return function.is_trusted and getattr(parameter.rep, "element", None) is not None


class Module:
    def __init__(
        self, waits: Waits, resume: Function, shapes: Shapes, files: Sequence[str]
    ) -> None:
        self.waits, self.resume, self.shapes, self._files = waits, resume, shapes, list(files)
        self._errors: dict[tuple[type, str], str] = {}
        self._symbols: dict[Function, str] = {}
        self._parts: list[str] = []
        self.has_recursion = False

    def text(self, entries: Mapping[str, tuple[Function, bool]]) -> str:
        """Each entry comes with whether it is the kernel's kind, which is given its records."""
        self.legal = entries["legal"][0]
        for name, (function, is_rule) in entries.items():
            self._parts.append(self._entry(name, function, is_rule))
        done = 0
        while done < len(self._symbols):
            function = list(self._symbols)[done]
            self._parts.append(_Function(self, function).text())
            done += 1
        sizes = {name: shape.size for name, shape in self.shapes.roots.items()}
        offsets = {name: getattr(Context, name).offset for name, _ in Context._fields_}
        numbers = {"span": SPAN, "step": MIX_STEP, "first": MIX_FIRST, "second": MIX_SECOND}
        numbers |= {"trace_room": len(Context().trace), "recursion": RECURSION_BYTES}
        return "\n".join([RUNTIME.substitute(**sizes, **offsets, **numbers), *self._parts])

    def symbol(self, function: Function) -> str:
        if function.pending:
            function.pending()
        return self._symbols.setdefault(function, f'@"{function.name}.{len(self._symbols)}"')

    def error(self, kind: type[Exception], cause: str) -> str:
        """As Numba keeps them, so that one reader serves both."""
        if (kind, cause) not in self._errors:
            name, content = f"@error{len(self._errors)}", pickle.dumps((kind, (cause,), True))
            written = "".join(f"\\{byte:02X}" for byte in content)
            self._parts.append(f'{name}.text = constant [{len(content)} x i8] c"{written}"')
            self._parts.append(
                f"{name} = constant {{ptr, i32}} {{ptr {name}.text, i32 {len(content)}}}"
            )
            self._errors[kind, cause] = name
        return self._errors[kind, cause]

    def status(self, line: Line | None) -> int:
        return (self._files.index(line.file) + 1) << LINE_BITS | line.number if line else 0

    def _entry(self, name: str, function: Function, is_rule: bool) -> str:
        symbol, first = self.symbol(function), 0 if is_rule else 2 + (name in WITH_LEDGER)
        words = [f"%w{first + place}" for place in range(len(function.parameters))]
        given = [
            f", i64 {word}" if one.rep == "int" else f", ptr {word}.at"
            for word, one in zip(words, function.parameters, strict=True)
        ]
        given += [", ptr %result"] if function.results else []
        return ENTRY.substitute(name=ENTRY_PREFIX + name, function=symbol, given="".join(given))


@cache
def _depth(one: Statement | Function, within: tuple[Function, ...] = ()) -> int:
    """Of the game's own loops inside, through the functions that it calls."""
    if isinstance(one, Call):
        function = one.function
        return (
            0 if function in within or not function.line else _depth(function, (*within, function))
        )
    if isinstance(one, Function) and one.pending:
        one.pending()
    inner = [*one.yes, *one.no] if isinstance(one, ir.If) else getattr(one, "body", ())
    is_own_loop = isinstance(one, Loop) and bool(one.line)
    return is_own_loop + max((_depth(found, within) for found in inner), default=0)


class _Function(Writer):
    def __init__(self, module: Module, function: Function) -> None:
        super().__init__(module, function)
        self._whole, self._is_recursive = function, False

    def text(self) -> str:
        function = self._whole
        takes = [
            f", {llvm_type(one.rep)}{' noalias' * _is_apart(function, one)} %given{place}"
            for place, one in enumerate(function.parameters)
        ]
        takes += [f", ptr %result{place}" for place in range(len(function.results))]
        for place, one in enumerate(function.parameters):
            self._set(one, f"%given{place}")
        if function is self._module.resume:
            self._resume()
        else:
            self._alone()
        room = ["%passes = alloca i64", "store i64 0, ptr %passes"]
        for var, name in self._variables.items():
            if var.is_storage:
                room.append(f"{name} = alloca [{(self._shapes.of(var).size + 7) // 8} x i64]")
            else:
                room += [
                    f"{name} = alloca {llvm_type(var.rep)}",
                    f"store {llvm_type(var.rep)} zeroinitializer, ptr {name}",
                ]
        roots = _CONTEXT.replace("ptr %rules", "ptr noalias %rules")
        head = f"define i1 {self._module.symbol(function)}({roots}{''.join(takes)})"
        # In the one large function every call looks rare to LLVM, which would inline none.
        most = _SMALL_GAME if function is self._module.resume else _SMALL
        is_small = len(self._code) <= most and not self._is_recursive
        attributes = " noinline" if function.is_rare else " alwaysinline" * is_small
        return "\n".join(
            [
                f"{head}{attributes} {{",
                *room,
                *self._code,
                *self._cold,
                "failed:",
                *self._last_words(),
                "ret i1 true",
                "}",
            ]
        )

    def _last_words(self) -> list[str]:
        """The options of a choice fail apart from the functions that wait for it."""
        if self._whole is not self._module.legal:
            return []
        resume = self._module.symbol(self._module.resume)
        return [f"call i1 {resume}({_CONTEXT}, i64 0, i64 {_MODES.index('unwind')}) cold noinline"]

    def _alone(self) -> None:
        function = self._function
        called = [one.function for one in ir.walk(function.body) if isinstance(one, Call)]
        if function.line and function in ir.reachable(called, rules=True):
            self._module.has_recursion = self._is_recursive = True
            self._fail_unless(
                self._new("call i1 @has_stack(ptr %context)"),
                RecursionError,
                "a function calls itself too deeply, or without end",
            )
            self._heed_alarm()
        self._run(function.body)
        for place, one in enumerate(function.results):
            self._add(f"store {llvm_type(one.rep)} {self._value(one)}, ptr %result{place}")
        self._add("ret i1 false")

    def _resume(self) -> None:
        waits, sites = self._module.waits, self._module.waits.resumable
        site = self._value(ir.Load(SITE))
        self._switch("%given1", [(mode, self._label(name)) for mode, name in enumerate(_MODES)])
        self._start(self._label("unwind"))
        self._switch(
            site, [(one.number, self._label((function, "failed"))) for function, one in sites]
        )
        for name, is_choice in (("chance", False), ("choice", True)):
            self._start(self._label(name))
            cases = [
                (one.number, self._label(one))
                for _, one in sites
                if (one.until is Until.CHOICE) == is_choice
            ]
            self._switch(site, cases + [(0, self._label(waits.main))] * (not is_choice))
        for function in waits.functions:
            self._function = function
            self._start(self._label(function))
            self._run(function.body)
            self._return_to_callers(function, False)
            self._start(self._label((function, "failed")))
            self._return_to_callers(function, True)

    def _return_to_callers(self, function: Function, has_failed: bool) -> None:
        cases = [(call.number, self._label((call, has_failed))) for _, call in function.callers]
        if not cases:
            self._add("br label %failed" if has_failed else "ret i1 false")
        elif function.caller_slot is None:
            self._add(f"br label %{cases[0][1]}")
        else:
            self._switch(self._value(ir.Load(slot(function.caller_slot))), cases)

    def _switch(self, value: str, cases: list[tuple[int, str]]) -> None:
        listed = " ".join(f"i64 {number}, label %{label}" for number, label in cases)
        lost = self._failure(RuntimeError, "play cannot go on from here", "0", "failed")
        self._add(f"switch i64 {value}, label %{lost} [{listed}]")

    # Statements

    def _run(self, body: list[Statement]) -> None:
        for one in body:
            self._line = one.line
            if isinstance(one, ir.If):
                yes, no, end = self._label(), self._label(), self._label()
                self._branch(self._test(one.test), yes, no)
                self._start(yes)
                self._run(one.yes)
                self._jump(end, no)
                self._run(one.no)
                self._jump(end, end)
            elif isinstance(one, Block):
                self._block_of(one)
            elif isinstance(one, Wait):
                self._wait(one)
            elif isinstance(one, Call):
                (self._call_waiting if one.function.waits else self._call)(one)
            else:
                self._simple(one)

    def _simple(self, one: Statement) -> None:
        match one:
            case ir.Set(_, target, value):
                self._set(target, self._value(value))
            case ir.Store(_, place, value, is_checked):
                self._store(place, self._value(value), is_checked)
            case ir.Clear(_, place, True):
                start, size = self._value(place), self._shapes.of(place).size
                self._add(f"call void @llvm.memset.p0.i64(ptr {start}, i8 0, i64 {size}, i1 false)")
            case ir.Copy(_, place, source):
                ends, size = (
                    f"ptr {self._value(place)}, ptr {self._value(source)}",
                    self._shapes.of(place).size,
                )
                self._add(f"call void @llvm.memmove.p0.p0.i64({ends}, i64 {size}, i1 false)")
            case ir.Exit(_, block):
                self._jump(self._label(block))
            case ir.Fail(_, kind, cause, number):
                self._jump(self._failure(kind, cause, self._value(number)))
            case ir.Tell(line, "print" | "breakpoint"):
                cure = "Run it with --no-compile. For a line in replays, use say."
                raise Mistake(line, "Compiled rules cannot print or pause.", cure)

    def _store(self, place: Expr, value: str, is_checked: bool) -> None:
        address, dtype = self._value(place), self._shapes.of(place).dtype
        bits = 8 * dtype.itemsize
        if dtype == np.bool_:
            value = self._new(f"zext i1 {self._new(f'icmp ne i64 {value}, 0')} to i8")
        elif bits < 64:
            whole, value = value, self._new(f"trunc i64 {value} to i{bits}")
            if is_checked:
                fits = self._new(
                    f"icmp eq i64 {self._new(f'sext i{bits} {value} to i64')}, {whole}"
                )
                self._fail_unless(fits, OverflowError, self._shapes.overflow(place), whole)
        self._add(f"store i{bits} {value}, ptr {address}")

    def _block_of(self, block: Block) -> None:
        top = self._label()
        self._jump(top, top)
        if isinstance(block, Loop) and block.is_counted:
            passes = self._new(f"add i64 {self._new('load i64, ptr %passes')}, 1")
            self._add(f"store i64 {passes}, ptr %passes")
            self._fail_unless(
                self._new(f"icmp sle i64 {passes}, {MOST_PASSES}"), RuntimeError, ENDLESS
            )
        if (
            isinstance(block, Loop)
            and block.line
            and _depth(block) > _MOST_NESTED - block.is_counted
        ):
            self._heed_alarm()
        elif isinstance(block, Loop) and block.is_long:
            self._branch(self._test(block.is_long), long := self._label(), then := self._label())
            self._start(long)
            self._heed_alarm()
            self._jump(then, then)
        self._run(block.body)
        self._jump(top if isinstance(block, Loop) else self._label(block), self._label(block))

    def _call(self, call: Call) -> None:
        symbol = self._module.symbol(call.function)
        pairs = zip(call.function.parameters, call.arguments, strict=True)
        given = [f", {llvm_type(var.rep)} {self._value(one)}" for var, one in pairs]
        given += [f", ptr {self._variable(one)}" for one in call.results]
        self._pass_failure_on(self._new(f"call i1 {symbol}({_CONTEXT}{''.join(given)})"))

    def _restore(self, site: ir.Site) -> None:
        for var in site.live:
            self._set(var, self._value(restored(self._function, var)))

    def _wait(self, wait: Wait) -> None:
        on = self._label()
        if wait.until is Until.CHANCE:
            self._branch(self._new("icmp ne i64 %given1, 0"), on, stop := self._label())
            self._start(stop)
        self._run(wait.leaving)
        self._add("ret i1 false")
        self._start(self._label(wait))
        self._restore(wait)
        if wait.answer:
            self._set(wait.answer, "%given0")
        self._jump(on, on)

    def _call_waiting(self, call: Call) -> None:
        given = [self._value(one) for one in call.arguments]
        self._run(call.leaving)
        for var, value in zip(call.function.parameters, given, strict=True):
            self._set(var, value)
        self._jump(self._label(call.function), self._label((call, True)))
        self._add(f"call void @passed(ptr %context, i32 {self._module.status(call.line)})")
        self._run(call.returning)
        self._jump(self._unwinding, self._label((call, False)))
        results = [self._value(one) for one in call.function.results]
        self._run(call.returning)
        self._restore(call)
        for var, value in zip(call.results, results, strict=False):
            self._set(var, value)
