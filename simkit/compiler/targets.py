"""The processor that code is compiled for, and the loading of that code."""

import os
from collections.abc import Iterable
from functools import cache
from typing import Any

import llvmlite.binding as llvm

from .calling import deep_entries

ENTRY_PREFIX = "simkit_entry_"
DEEP_MARK = "simkit_needs_deep_stack"
"""A function that a program has only in order to say so."""

# Compiled code lives as long as the process: worker threads hold bare addresses into it.
_loaded: list[Any] = []


@cache
def processor() -> tuple[str, str, str]:
    """The platform, processor and features. Numba's variables choose another target."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    name = os.environ.get("NUMBA_CPU_NAME") or llvm.get_host_cpu_name()
    features = os.environ.get("NUMBA_CPU_FEATURES")
    if features is None:
        features = "" if name == "generic" else _host_features()
    return llvm.get_process_triple(), name, features


def _host_features() -> str:
    try:
        # SSE4a's instructions have no AVX form, and stall the AVX code around them.
        return str(llvm.get_host_cpu_features().flatten()).replace("+sse4a", "-sse4a")
    except RuntimeError:  # LLVM cannot list them on every platform.
        return ""


def target_machine() -> Any:
    triple, name, features = processor()
    target = llvm.Target.from_triple(triple)
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(
        cpu=name, features=features, opt=3, reloc=relocation, codemodel="jitdefault", jit=True
    )


def load(code: bytes, names: Iterable[str]) -> dict[str, int]:
    """The address of each entry. Each program gets a linker of its own, so none meets another."""
    machine = target_machine()
    linker = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    linker.add_object_file(llvm.ObjectFileRef.from_data(code))
    linker.finalize_object()
    _loaded.append((linker, code))
    addresses = {name: linker.get_function_address(ENTRY_PREFIX + name) for name in names}
    if linker.get_function_address(DEEP_MARK):
        deep_entries.update(addresses.values())
    return addresses
