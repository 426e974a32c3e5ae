"""The operations that the driver and the bots need, beyond those of a game.

Each has a compiled twin in `lowering.py`.
"""

import ctypes
import pickle
from typing import cast

from simkit.kernel.primitives import Function
from simkit.kernel.records import Record

LANES = 32
# Numba's calling convention: where to put the result, where to put an error, then the arguments.
ENTRY_WORDS = 4
Entry = ctypes.CFUNCTYPE(
    ctypes.c_int32, ctypes.POINTER(ctypes.c_int64), ctypes.c_void_p, *[ctypes.c_int64] * ENTRY_WORDS
)


def unchecked_rule(function: Function) -> Function:
    """A rule without index checks, for inner loops that must use vector instructions."""
    function.__dict__["checks_bounds"] = False
    return function


def out_of_line(function: Function) -> Function:
    """Keep a large rule out of its caller, so that the caller's quick path stays small."""
    function.__dict__["out_of_line"] = True
    return function


def address_of(record: Record) -> int:
    return ctypes.addressof(cast(ctypes.Structure, record))


def copy_bytes(target: int, source: int, size: int) -> None:
    ctypes.memmove(target, source, size)


def clear_bytes(target: int, size: int) -> None:
    ctypes.memset(target, 0, size)


def differences(one: int, other: int) -> int:
    """Of the `LANES` 16-bit numbers at two addresses, a bit for each place where they differ."""
    pairs = zip(*((ctypes.c_int16 * LANES).from_address(at) for at in (one, other)), strict=True)
    return sum(1 << place for place, (first, second) in enumerate(pairs) if first != second)


def add_scaled(target: int, source: int, factor: int) -> None:
    """To the `LANES` 32-bit numbers at `target`, add those at `source` times `factor`, wrapping."""
    sums, terms = ((ctypes.c_int32 * LANES).from_address(at) for at in (target, source))
    sums[:] = [one + term * factor for one, term in zip(sums, terms, strict=True)]


def call(entry: int, first: int, second: int, third: int, fourth: int) -> int:
    """Call the compiled function at an address with the GIL released, and raise what it raises."""
    result, error = ctypes.c_int64(), ctypes.c_void_p()
    if Entry(entry)(ctypes.byref(result), ctypes.byref(error), first, second, third, fourth):
        raise _compiled_error(error.value)
    return result.value


class _ErrorInfo(ctypes.Structure):
    _fields_ = (("pickled", ctypes.c_void_p), ("size", ctypes.c_int32))


def _compiled_error(address: int | None) -> BaseException:
    if not address:
        return RuntimeError("compiled code failed without a reason")
    # Numba keeps each `raise` of the program as a pickled constant inside the machine code.
    info = _ErrorInfo.from_address(address)
    kind, arguments, _ = pickle.loads(ctypes.string_at(info.pickled, info.size))
    error: BaseException = kind(*(arguments or ()))
    return error
