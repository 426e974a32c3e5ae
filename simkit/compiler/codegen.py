"""Turns a set of entry rules into one object file. Only the compiler's process imports this.

Numba optimises and assembles every function again inside each of its callers. Here it only
translates; the whole program is then optimised once.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

import llvmlite.binding as llvm
from numba import types

from simkit.kernel.records import Record

from . import numba_internals
from .calling import WORKING_BYTES
from .declarations import parameter_types
from .guards import Guards
from .lowering import record_type
from .numba_internals import dispatcher_for, exported, modules, out_of_line_symbols
from .targets import DEEP_MARK, ENTRY_PREFIX, target_machine

# Above LLVM's own 250, since index checks make a short rule look long.
_INLINING_THRESHOLD = 2500
_SAFE_STACK = 128 << 10
"""What any thread can spare, on any platform."""
_ON_STACK = re.compile(r"= alloca \[(\d+) x i(\d+)\]")


class OutsideCall(TypeError):
    """A rule needs a symbol of Numba's runtime or of Python."""

    def __init__(self, symbol: str) -> None:
        super().__init__(f"it needs {symbol}, which compiled rules do not have")
        self.symbol = symbol


class TooMuchStack(ValueError):
    def __init__(self, size: int) -> None:
        super().__init__(
            f"The records that the rules make with fresh take {size >> 20:,} MB together, and "
            f"the most is {WORKING_BYTES >> 20} MB. Give their lists less room."
        )


def object_code(entries: Mapping[str, Callable[..., Any]], guards: Guards | None = None) -> bytes:
    """Machine code that exports each entry under its name, and nothing else."""
    numba_internals.guarding = guards
    compiled = {name: _translate(function) for name, function in entries.items()}
    program = llvm.parse_assembly("")
    machine = target_machine()
    program.triple, program.data_layout = machine.triple, str(machine.target_data)
    linked: set[Any] = set()
    for module in (one for result in compiled.values() for one in modules(result.library, linked)):
        program.link_in(module, preserve=True)
    for name, result in compiled.items():
        program.link_in(llvm.parse_assembly(exported(ENTRY_PREFIX + name, result)))
    for name in out_of_line_symbols():
        program.get_function(name).add_function_attribute("noinline")
    for symbol in [*program.functions, *program.global_variables]:
        if not symbol.is_declaration and not symbol.name.startswith(ENTRY_PREFIX):
            symbol.linkage = "internal"

    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.slp_vectorization = True
    tuning.inlining_threshold = _INLINING_THRESHOLD
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(program, passes)
    _refuse_outside_calls(program)
    stack = sum(int(length) * int(bits) // 8 for length, bits in _ON_STACK.findall(str(program)))
    if stack > WORKING_BYTES:
        raise TooMuchStack(stack)
    if (guards and guards.has_recursion) or stack > _SAFE_STACK:
        program.link_in(llvm.parse_assembly(f"define void @{DEEP_MARK}() {{ ret void }}"))
    return bytes(machine.emit_object(program))


def _translate(function: Callable[..., Any]) -> Any:
    arguments = tuple(map(_entry_type, parameter_types(function)))
    dispatcher = dispatcher_for(function)
    dispatcher.compile(arguments)
    return dispatcher.overloads[arguments]


def _entry_type(hint: type) -> Any:
    return record_type(hint) if issubclass(hint, Record) else types.int64


def _refuse_outside_calls(program: Any) -> None:
    """The cached code is loaded without Numba's runtime, where a missing symbol would abort."""
    for function in program.functions:
        if function.is_declaration and function.name.startswith(("numba_", "NRT_", "Py", "_ZN")):
            raise OutsideCall(function.name)
