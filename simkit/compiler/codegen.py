"""Turns a set of entry rules into one object file. Only the compiler's process imports this.

Numba optimises and assembles every function again inside each of its callers. Here it only
translates; the whole program is then optimised once.
"""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, get_type_hints

import llvmlite.binding as llvm
from llvmlite import ir
from numba import types
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen

from simkit.kernel.records import Record

from .lowering import dispatcher_for, out_of_line_symbols, record_type
from .primitives import ENTRY_WORDS
from .targets import ENTRY_PREFIX, target_machine

# Above LLVM's own 250, since index checks make a short rule look long.
_INLINING_THRESHOLD = 2500


class OutsideCall(TypeError):
    """A rule needs a symbol of Numba's runtime or of Python."""

    def __init__(self, symbol: str) -> None:
        super().__init__(f"it needs {symbol}, which compiled rules do not have")
        self.symbol = symbol


class _TranslatedOnly(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


JITCPUCodegen._library_class = _TranslatedOnly
JITCPUCodegen.set_env = lambda *_: None


def object_code(entries: Mapping[str, Callable[..., Any]]) -> bytes:
    """Machine code that exports each entry under its name, and nothing else."""
    compiled = {name: _translate(function) for name, function in entries.items()}
    program = llvm.parse_assembly("")
    machine = target_machine()
    program.triple, program.data_layout = machine.triple, str(machine.target_data)
    linked: set[Any] = set()
    for result in compiled.values():
        _link(program, result.library, linked)
    for name, result in compiled.items():
        program.link_in(_exported(name, result))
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
    hints = get_type_hints(function)
    arguments = tuple(_entry_type(hints[name]) for name in inspect.signature(function).parameters)
    dispatcher = dispatcher_for(function)
    dispatcher.compile(arguments)
    return dispatcher.overloads[arguments]


def _entry_type(hint: type) -> Any:
    return record_type(hint) if issubclass(hint, Record) else types.int64


def _link(program: Any, library: Any, linked: set[Any]) -> None:
    if library in linked:
        return
    linked.add(library)
    program.link_in(library._final_module, preserve=True)
    for callee in library._linking_libraries:
        _link(program, callee, linked)


def _exported(name: str, result: Any) -> Any:
    """A module whose one function has a known name and the signature that `call` uses."""
    context, signature = result.target_context, result.signature
    convention = context.call_conv
    module = context.create_module(name)
    words = convention.get_function_type(types.int64, [types.int64] * ENTRY_WORDS)
    entry = ir.Function(module, words, ENTRY_PREFIX + name)
    builder = ir.IRBuilder(entry.append_basic_block())
    arguments = [
        word if kind == types.int64 else builder.inttoptr(word, context.get_value_type(kind))
        for word, kind in zip(convention.get_arguments(entry), signature.args, strict=False)
    ]
    callee = context.declare_function(module, result.fndesc)
    status, value = convention.call_function(
        builder, callee, signature.return_type, signature.args, arguments
    )
    with builder.if_then(status.is_error, likely=False):
        convention.return_status_propagate(builder, status)
    if signature.return_type == types.none:
        value = context.get_constant(types.int64, 0)
    else:
        value = context.cast(builder, value, signature.return_type, types.int64)
    convention.return_value(builder, value)
    return llvm.parse_assembly(str(module))


def _refuse_outside_calls(program: Any) -> None:
    """The cached code is loaded without Numba's runtime, where a missing symbol would abort."""
    for function in program.functions:
        if function.is_declaration and function.name.startswith(("numba_", "NRT_", "Py", "_ZN")):
            raise OutsideCall(function.name)
