"""Code added to a game's rules, so that no loop outlasts Ctrl-C and nothing overflows the stack.

Only the compiler's process imports this.
"""

from collections.abc import Sequence
from typing import Any

from llvmlite import ir

from .calling import LINE_BITS, RECURSION_BYTES
from .numba_internals import Site, alloca_once
from .supervision import Context

_WORD = ir.IntType(64)
_SHORT_LOOP, _MOST_NESTED = 256, 3
"""Looking at the alarm in every loop would slow play by a tenth. So many passes, nested so deep,
take only a moment, and LLVM drops the test wherever it can tell that a range is that short."""


class Guards:
    """`files` are the game's own, whose lines are named when they fail."""

    def __init__(self, files: Sequence[str], watches_loops: bool = True) -> None:
        self._files = {file: number for number, file in enumerate(files, start=1)}
        self.watches_loops, self.has_recursion = watches_loops, False

    def status_at(self, file: str, line: int) -> int | None:
        return self._files[file] << LINE_BITS | line if file in self._files else None

    def is_short(self, site: Site, passes: Any) -> Any:
        return site.builder.icmp_unsigned("<=", passes, _WORD(_SHORT_LOOP))

    def loop_goes_round(self, site: Site, is_short: Any, nested: int) -> None:
        """`nested` counts this loop and those inside it, through the rules that it calls too."""
        if is_short is None or nested > _MOST_NESTED:
            heed_alarm(site)
        else:
            with site.builder.if_then(site.builder.not_(is_short), likely=False):
                heed_alarm(site)

    def entry_begins(self, site: Site) -> None:
        """A bot may call it a million times for one move."""
        if self.watches_loops:
            heed_alarm(site)

    def rule_recurses(self, site: Site) -> None:
        self.has_recursion, builder = True, site.builder
        heed_alarm(site)
        here = builder.ptrtoint(alloca_once(builder, ir.IntType(8)), _WORD)
        highest = context_field(site, "stack_top")
        top = builder.load(highest)
        top = builder.select(builder.icmp_unsigned(">", here, top), here, top)
        builder.store(top, highest)
        is_too_deep = builder.icmp_unsigned(">", builder.sub(top, here), _WORD(RECURSION_BYTES))
        site.fail_if(is_too_deep, RecursionError, "a rule calls itself too deeply, or without end")

    def record_may_be_unset(self, site: Site, name: str, address: Any) -> None:
        is_unset = site.builder.icmp_unsigned("==", address, address.type(None))
        site.fail_if(is_unset, UnboundLocalError, f"{name} is used before it has a value")


def heed_alarm(site: Site) -> None:
    """If another thread has raised it, ask Python whether to go on."""
    builder = site.builder
    alarm = builder.load_atomic(context_field(site, "alarm"), "monotonic", 8)
    with builder.if_then(builder.icmp_signed("!=", alarm, _WORD(0)), likely=False):
        ask = builder.load(context_field(site, "must_stop"))
        answer = builder.call(builder.inttoptr(ask, ir.FunctionType(_WORD, []).as_pointer()), [])
        site.fail_if(builder.icmp_signed("!=", answer, _WORD(0)), RuntimeError, "it was stopped")


def context_field(site: Site, name: str) -> Any:
    words = site.builder.bitcast(site.call_context, _WORD.as_pointer())
    return site.builder.gep(words, [_WORD(getattr(Context, name).offset // 8)], inbounds=True)
