"""Turns a set of entry rules into one object file. Only the compiler's process imports this.

Numba optimises and assembles every function again inside each of its callers. Here it only
translates; the whole program is then optimised once.
"""

from collections.abc import Callable, Mapping
from typing import Any

import llvmlite.binding as llvm
from numba import types

from simkit.kernel.records import Record

from .declarations import parameter_types
from .lowering import record_type
from .numba_internals import dispatcher_for, exported, modules, out_of_line_symbols
from .targets import ENTRY_PREFIX, target_machine

# Above LLVM's own 250, since index checks make a short rule look long.
_INLINING_THRESHOLD = 2500


class OutsideCall(TypeError):
    """A rule needs a symbol of Numba's runtime or of Python."""

    def __init__(self, symbol: str) -> None:
        super().__init__(f"it needs {symbol}, which compiled rules do not have")
        self.symbol = symbol


def object_code(entries: Mapping[str, Callable[..., Any]]) -> bytes:
    """Machine code that exports each entry under its name, and nothing else."""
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
