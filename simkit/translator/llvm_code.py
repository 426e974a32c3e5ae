"""The compiled back end: LLVM's text for a game's entries, with no need of Numba.

Every function returns whether it failed, and gives its results through pointers. All the waiting
functions become one, which jumps straight to the site at which play stands.
"""

import pickle
import struct
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

from simkit.compiler.calling import LINE_BITS, RECURSION_BYTES
from simkit.compiler.loops import MOST_PASSES
from simkit.compiler.supervision import Context
from simkit.compiler.targets import ENTRY_PREFIX
from simkit.kernel.primitives import MIX_FIRST, MIX_SECOND, MIX_STEP

from . import ir
from .addresses import SPAN, Shapes
from .entries import WITH_LEDGER
from .ir import Block, Call, Const, Expr, Function, Loop, Statement, Until, Var, Wait
from .llvm_runtime import ENTRY, RUNTIME
from .mistakes import Line, Mistake
from .python_code import ENDLESS, TOO_LARGE
from .waits import SITE, Waits, restored, slot

_CONTEXT = "ptr %context, ptr %state, ptr %rules, ptr %ledger"
_COMPARISONS = {"==": "eq", "!=": "ne", "<": "slt", "<=": "sle", ">": "sgt", ">=": "sge"}
_OF_FRACTIONS = {"f==": "oeq", "f!=": "une", "f<": "olt", "f<=": "ole", "f>": "ogt", "f>=": "oge"}
_PLAIN = {"+": "add", "-": "sub", "*": "mul", "&": "and", "|": "or", "^": "xor"}
_SIMPLE = {
    "min": "call i64 @llvm.smin.i64(i64 {}, i64 {})",
    "max": "call i64 @llvm.smax.i64(i64 {}, i64 {})",
    "bit_count": "call i64 @llvm.ctpop.i64(i64 {})",
    "reversed_bytes": "call i64 @reversed_bytes(i64 {})",
    "mix": "call i64 @mix(i64 {}, i64 {})",
    "to_float": "sitofp i64 {} to double",
    "to_int": "fptosi double {} to i64",
    "sqrt": "call double @llvm.sqrt.f64(double {})",
    **{
        f"f{sign}": f"{name} double {{}}, {{}}"
        for sign, name in zip("+-*/", ("fadd", "fsub", "fmul", "fdiv"), strict=True)
    },
}
_SMALL = 160
"""Lines of a function that is always inlined."""
_MODES = ("choice", "chance", "unwind")
"""What the waiting functions are resumed for."""
_MOST_NESTED = 3
"""Loops this deep look at the alarm however short each is."""


def _type(rep: ir.Rep) -> str:
    return "i64" if rep == "int" else "double" if rep == "float" else "ptr"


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


class _Function:
    def __init__(self, module: Module, function: Function) -> None:
        self._module, self._shapes, self._whole = module, module.shapes, function
        self._function = function
        self._code: list[str] = []
        self._cold: list[str] = []
        self._variables: dict[Var, str] = {}
        self._labels: dict[Any, str] = {}
        self._count, self._line, self._is_recursive = 0, function.line, False

    def text(self) -> str:
        function = self._whole
        takes = [
            f", {_type(one.rep)}{' noalias' * _is_apart(function, one)} %given{place}"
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
                    f"{name} = alloca {_type(var.rep)}",
                    f"store {_type(var.rep)} zeroinitializer, ptr {name}",
                ]
        roots = _CONTEXT.replace("ptr %rules", "ptr noalias %rules")
        head = f"define i1 {self._module.symbol(function)}({roots}{''.join(takes)})"
        # In the one large function every call looks rare to LLVM, which would inline none.
        is_small = len(self._code) <= _SMALL and not self._is_recursive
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
            self._add(f"store {_type(one.rep)} {self._value(one)}, ptr %result{place}")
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

    # Text

    def _add(self, code: str) -> None:
        self._code.append(code)

    def _new(self, code: str) -> str:
        self._count += 1
        self._code.append(f"%t{self._count} = {code}")
        return f"%t{self._count}"

    def _label(self, key: Any = None) -> str:
        self._count += 1
        return f"b{self._count}" if key is None else self._labels.setdefault(key, f"b{self._count}")

    def _start(self, label: str) -> None:
        self._add(f"{label}:")
        self._block = label

    def _jump(self, label: str, then: str | None = None) -> None:
        self._add(f"br label %{label}")
        self._start(then or self._label())

    def _branch(self, test: str, yes: str, no: str) -> None:
        self._add(f"br i1 {test}, label %{yes}, label %{no}")

    @property
    def _unwinding(self) -> str:
        return self._label((self._function, "failed")) if self._function.waits else "failed"

    def _failure(
        self, kind: type[Exception], cause: str, number: str, then: str | None = None
    ) -> str:
        number = number if "{}" in cause else "0"
        key = kind, cause, number, self._line, then or self._unwinding
        if key not in self._labels:
            error, status = self._module.error(kind, cause), self._module.status(self._line)
            self._cold += [
                f"{self._label(key)}:",
                f"call void @fail(ptr %context, ptr {error}, i64 {number}, i32 {status})",
                f"br label %{key[-1]}",
            ]
        return self._labels[key]

    def _fail_unless(
        self, holds: str, kind: type[Exception], cause: str, number: str = "0"
    ) -> None:
        self._branch(holds, then := self._label(), self._failure(kind, cause, number))
        self._start(then)

    def _pass_failure_on(self, has_failed: str) -> None:
        key = "passed", self._line, self._unwinding
        if key not in self._labels:
            status = self._module.status(self._line)
            self._cold += [
                f"{self._label(key)}:",
                f"call void @passed(ptr %context, i32 {status})",
                f"br label %{key[-1]}",
            ]
        self._branch(has_failed, self._labels[key], then := self._label())
        self._start(then)

    def _heed_alarm(self) -> None:
        self._pass_failure_on(self._new("call i1 @is_stopped(ptr %context)"))

    # Expressions

    def _variable(self, var: Var) -> str:
        return self._variables.setdefault(var, f"%v{len(self._variables)}")

    def _set(self, var: Var, value: str) -> None:
        kind = _type(var.rep)
        value = "null" if (kind, value) == ("ptr", "0") else value
        self._add(f"store {kind} {value}, ptr {self._variable(var)}")

    def _value(self, expr: Expr) -> str:
        match expr:
            case Const(float() as value):
                return "0x" + struct.pack(">d", value).hex()
            case Const(value):
                return str(int(value))
            case Var():
                return self._of_variable(expr)
            case ir.Root(name):
                return f"%{name}"
            case ir.Field() | ir.Index():
                return self._address(expr)
            case ir.Load(place):
                dtype = self._shapes.of(place).dtype
                value = self._new(f"load i{8 * dtype.itemsize}, ptr {self._value(place)}")
                widening = "zext" if dtype.kind == "b" else "sext"
                return (
                    value
                    if dtype.itemsize == 8
                    else self._new(f"{widening} i{8 * dtype.itemsize} {value} to i64")
                )
            case ir.Within(inner, low, high, fault):
                value, start = self._value(inner), self._value(low)
                span = self._new(f"sub i64 {self._value(high)}, {start}")
                self._fail_unless(
                    self._new(f"icmp ult i64 {self._new(f'sub i64 {value}, {start}')}, {span}"),
                    ValueError,
                    fault,
                    value,
                )
                return value
            case ir.View(address):
                return self._new(f"inttoptr i64 {self._value(address)} to ptr")
            case ir.AddressOf(place):
                return self._new(f"ptrtoint ptr {self._value(place)} to i64")
        assert isinstance(expr, ir.Op)
        return self._operation(expr)

    def _of_variable(self, var: Var) -> str:
        if var.is_storage:
            kept = self._function.kept.get(var)
            return self._value(kept) if kept else self._variable(var)
        value = self._new(f"load {_type(var.rep)}, ptr {self._variable(var)}")
        if (
            self._function.is_rule
            and _type(var.rep) == "ptr"
            and var not in self._function.parameters
        ):
            cause = f"{var.name} is used before it has a value"
            self._fail_unless(self._new(f"icmp ne ptr {value}, null"), UnboundLocalError, cause)
        return value

    def _address(self, place: ir.Field | ir.Index) -> str:
        base, shape = self._value(place.base), self._shapes.of(place.base)
        if isinstance(place, ir.Field):
            field = shape.field(place.name)
            assert field
            return (
                self._new(f"getelementptr inbounds i8, ptr {base}, i64 {field.offset}")
                if field.offset
                else base
            )
        index = self._value(place.index)
        if not (isinstance(place.index, Const) and 0 <= place.index.value < shape.length):
            self._fail_unless(
                self._new(f"icmp ult i64 {index}, {shape.length}"), IndexError, place.fault, index
            )
        return self._new(
            f"getelementptr inbounds [{self._shapes.of(place).size} x i8], ptr {base}, i64 {index}"
        )

    def _test(self, expr: Expr) -> str:
        name = expr.name if isinstance(expr, ir.Op) else ""
        if name in _COMPARISONS or name in _OF_FRACTIONS:
            one, other = map(self._value, ir.operands(expr))
            how = (
                f"icmp {_COMPARISONS[name]} i64"
                if name in _COMPARISONS
                else f"fcmp {_OF_FRACTIONS[name]} double"
            )
            return self._new(f"{how} {one}, {other}")
        if name == "not":
            return self._new(f"xor i1 {self._test(ir.operands(expr)[0])}, true")
        return self._new(f"icmp ne i64 {self._value(expr)}, 0")

    def _operation(self, expr: ir.Op) -> str:
        name, operands = expr.name, expr.operands
        if name in _COMPARISONS or name in _OF_FRACTIONS or name == "not":
            return self._new(f"zext i1 {self._test(expr)} to i64")
        if name in ("and", "or"):
            sides = (operands[1], Const(0)) if name == "and" else (Const(1), operands[1])
            return self._either(operands[0], *sides)
        if name == "if":
            return self._either(*operands)
        given = [self._value(one) for one in operands]
        if name in _SIMPLE:
            return self._new(_SIMPLE[name].format(*given))
        if name in ("offset_of", "address_at"):
            taken = f"{'ptr' if name == 'offset_of' else 'i64'} {given[0]}"
            return self._new(f"call i64 @{name}({taken}, ptr %state, ptr %rules, ptr %ledger)")
        return self._arithmetic(name, given[0], given[1], expr.is_checked)

    def _arithmetic(self, name: str, one: str, other: str, is_checked: bool) -> str:
        if name in ("//", "%"):
            self._fail_unless(
                self._new(f"icmp ne i64 {other}, 0"), ZeroDivisionError, "division by zero"
            )
            return self._new(
                f"call i64 @{'quotient' if name == '//' else 'rest_of'}(i64 {one}, i64 {other})"
            )
        if name in ("<<", ">>"):
            self._fail_unless(
                self._new(f"icmp sge i64 {other}, 0"), ValueError, "negative shift count"
            )
            by = self._new(f"call i64 @llvm.smin.i64(i64 {other}, i64 63)")
            result = self._new(f"{'shl' if name == '<<' else 'ashr'} i64 {one}, {by}")
            if name == "<<" and is_checked:
                back = self._new(f"ashr i64 {result}, {by}")
                self._fail_unless(self._new(f"icmp eq i64 {back}, {one}"), OverflowError, TOO_LARGE)
            return result
        if not is_checked or name in "&|^":
            return self._new(f"{_PLAIN[name]} i64 {one}, {other}")
        both = self._new(
            f"call {{i64, i1}} @llvm.s{_PLAIN[name]}.with.overflow.i64(i64 {one}, i64 {other})"
        )
        overflows = self._new(f"extractvalue {{i64, i1}} {both}, 1")
        self._fail_unless(self._new(f"xor i1 {overflows}, true"), OverflowError, TOO_LARGE)
        return self._new(f"extractvalue {{i64, i1}} {both}, 0")

    def _either(self, test: Expr, *sides: Expr) -> str:
        labels, end, found = [self._label(), self._label()], self._label(), []
        self._branch(self._test(test), *labels)
        for label, side in zip(labels, sides, strict=True):
            self._start(label)
            found.append(f"[{self._value(side)}, %{self._block}]")
            self._add(f"br label %{end}")
        self._start(end)
        return self._new(
            f"phi {'double' if ir.is_fraction(sides[0]) else 'i64'} {', '.join(found)}"
        )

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
        given = [f", {_type(var.rep)} {self._value(one)}" for var, one in pairs]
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
