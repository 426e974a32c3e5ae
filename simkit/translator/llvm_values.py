"""LLVM's text for expressions, and for the failures that they can end in."""

import struct
from typing import TYPE_CHECKING, Any

from . import ir
from .ir import Const, Expr, Function, Var
from .python_code import TOO_LARGE

if TYPE_CHECKING:
    from .llvm_code import Module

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


def llvm_type(rep: ir.Rep) -> str:
    return "i64" if rep == "int" else "double" if rep == "float" else "ptr"


class Writer:
    """Of one function's lines."""

    def __init__(self, module: "Module", function: Function) -> None:
        self._module, self._shapes, self._function = module, module.shapes, function
        self._code: list[str] = []
        self._cold: list[str] = []
        self._variables: dict[Var, str] = {}
        self._labels: dict[Any, str] = {}
        self._count, self._line = 0, function.line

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
        kind = llvm_type(var.rep)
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
        value = self._new(f"load {llvm_type(var.rep)}, ptr {self._variable(var)}")
        if (
            self._function.is_rule
            and llvm_type(var.rep) == "ptr"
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
