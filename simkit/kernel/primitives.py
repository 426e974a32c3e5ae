"""`@rule`, and the few operations that rules cannot spell out for themselves.

Each operation here has a compiled twin in `compiler/lowering.py`.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from .records import Record
from .views import view_type

__all__ = ["bit_count", "fresh", "rule"]

Function = TypeVar("Function", bound=Callable[..., Any])
R = TypeVar("R", bound=Record)

# SplitMix64's constants (Steele, Lea and Flood, 2014).
MIX_STEP = 0x9E3779B97F4A7C15
MIX_FIRST = 0xBF58476D1CE4E5B9
MIX_SECOND = 0x94D049BB133111EB
_WORD = 2**64 - 1


def rule(function: Function) -> Function:
    """Let compiled code call this function. It stays plain Python too."""
    function.__dict__["checks_bounds"] = True
    return function


def fresh(record: type[R]) -> R:
    """A record of zeros for working space. It must not outlive the rule that asked for it."""
    return cast(R, view_type(cast(Any, record))())


def view(record: type[R], address: int) -> R:
    """The record that lies at an address. Whoever owns that memory keeps it alive."""
    return cast(R, view_type(cast(Any, record)).from_address(address))


def mix(seed: int, index: int) -> int:
    """The `index`th 64 random bits of the stream that `seed` names, as a signed number."""
    bits = (seed + MIX_STEP * (index + 1)) & _WORD
    bits = ((bits ^ (bits >> 30)) * MIX_FIRST) & _WORD
    bits = ((bits ^ (bits >> 27)) * MIX_SECOND) & _WORD
    bits ^= bits >> 31
    return bits - (bits >> 63 << 64)


def bit_count(bits: int) -> int:
    """How many bits are set in a number that is not negative."""
    return int(bits).bit_count()
