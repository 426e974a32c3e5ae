"""From a whole program in LLVM's form to one object file."""

import re
from typing import Any

import llvmlite.binding as llvm

from .calling import WORKING_BYTES
from .targets import DEEP_MARK, ENTRY_PREFIX, target_machine

# Above LLVM's own 250, since index checks make a short rule look long.
_INLINING_THRESHOLD = 700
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


def parsed(text: str = "") -> Any:
    program, machine = llvm.parse_assembly(text), target_machine()
    program.triple, program.data_layout = machine.triple, str(machine.target_data)
    return program


def optimised(program: Any, has_recursion: bool) -> bytes:
    """Machine code that exports the entries, and nothing else."""
    machine = target_machine()
    if machine.triple.startswith("x86"):
        # LLVM would turn selects back into branches, which a game's luck makes hard to foresee.
        llvm.set_option("simkit", "-x86-cmov-converter=false")
    # llvmlite's own setting for this keeps only its lowest byte.
    llvm.set_option("simkit", f"-inline-threshold={_INLINING_THRESHOLD}")
    for symbol in [*program.functions, *program.global_variables]:
        if not symbol.is_declaration and not symbol.name.startswith(ENTRY_PREFIX):
            symbol.linkage = "internal"

    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = tuning.slp_vectorization = True
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(program, passes)
    _refuse_outside_calls(program)
    stack = sum(int(length) * int(bits) // 8 for length, bits in _ON_STACK.findall(str(program)))
    if stack > WORKING_BYTES:
        raise TooMuchStack(stack)
    if has_recursion or stack > _SAFE_STACK:
        program.link_in(llvm.parse_assembly(f"define void @{DEEP_MARK}() {{ ret void }}"))
    return bytes(machine.emit_object(program))


def _refuse_outside_calls(program: Any) -> None:
    """The cached code is loaded without Numba's runtime, where a missing symbol would abort."""
    for function in program.functions:
        if function.is_declaration and function.name.startswith(("numba_", "NRT_", "Py", "_ZN")):
            raise OutsideCall(function.name)
