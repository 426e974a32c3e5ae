"""The operations that the driver and the bots need, beyond those of a game.

Each has a compiled twin in `lowering.py`.
"""

import ctypes
from typing import cast

from simkit.kernel.primitives import Function
from simkit.kernel.records import Record

from .calling import RuleFault, call_entry

LANES = 32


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
    return call_entry(entry, first, second, third, fourth)


def require(holds: bool, fault: str, number: int) -> None:
    """Unless it holds, fail with a fixed text in which `{}` stands for the number."""
    if not holds:
        raise RuleFault(fault.format(number))
