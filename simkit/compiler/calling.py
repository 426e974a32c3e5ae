"""Calls compiled code from Python, with the context that its guards rely on."""

import ctypes
import os
import pickle
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache, partial

from .supervision import (
    LOOK_SECONDS,
    Context,
    Stopped,
    Watch,
    described,
    is_interruption,
    this_thread,
)

# Numba's calling convention: where to put the result, where to put an error, then the arguments.
ENTRY_WORDS = 4
Entry = ctypes.CFUNCTYPE(
    ctypes.c_int32, ctypes.POINTER(ctypes.c_int64), ctypes.c_void_p, *[ctypes.c_int64] * ENTRY_WORDS
)
_Question = ctypes.CFUNCTYPE(ctypes.c_int64)

RECURSION_BYTES, WORKING_BYTES = 56 << 20, 32 << 20
"""The stack that a program may use for rules that call themselves, and for all `fresh` records."""
_DEEP_STACK = RECURSION_BYTES + 2 * WORKING_BYTES + (8 << 20)
LINE_BITS = 20
"""A failing entry's status is the number of the game's file, from 1, and a line in these bits."""

deep_entries: set[int] = set()
"""The entries of programs that may need more stack than every platform gives a thread."""
_sizing_stacks = threading.Lock()


class RuleFault(ValueError):
    """A rule gave a number that cannot be."""


class _Caller:
    """One thread's way into compiled code."""

    def __init__(self, watch: Watch) -> None:
        self._watch, self.errors = watch, list[BaseException]()
        self._deep_threads = cache(lambda _process: _thread_with_deep_stack())  # A fork has none.
        self._clock: threading.Thread | None = None
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.errors.clear()
        answers = _answers(self._watch, self.errors)
        next(answers)
        self._must_stop = _Question(answers.__next__)
        self._watch.context.must_stop = ctypes.cast(self._must_stop, ctypes.c_void_p)

    def call(self, entry: int, words: tuple[int, ...], is_deep: bool) -> int:
        result, context = ctypes.c_int64(), self._watch.context
        context.error, context.stack_top, context.trace_count = None, 0, 0
        run = partial(Entry(entry), ctypes.byref(result), ctypes.byref(context), *words)
        status = self._on_deep_stack(run) if is_deep else self._here(run)
        if self.errors:
            error = self.errors[0]
            self._start_afresh()
            if is_interruption(error):
                raise error
        elif status:
            error = _compiled_error(context, status)
        else:
            return result.value
        if isinstance(error, Exception):
            raise error
        raise RuntimeError(f"a rule raised {described(error)}") from error

    def _here(self, run: Callable[[], int]) -> int:
        """The main thread hears Ctrl-C only in Python, so a clock keeps calling it back there."""
        is_main = threading.current_thread() is threading.main_thread()
        if is_main and not (self._clock and self._clock.is_alive()):
            self._clock = threading.Thread(target=_ring, args=[self._watch.context], daemon=True)
            self._clock.start()
        return run()

    def _on_deep_stack(self, run: Callable[[], int]) -> int:
        thread = self._deep_threads(os.getpid())
        try:
            running = thread.submit(run)
            while not wait([running], LOOK_SECONDS).done:  # Windows hears nothing while it waits.
                pass
        except BaseException as error:
            self.errors.append(error)
            while not wait([thread.submit(int)], LOOK_SECONDS).done:
                self._watch.context.alarm = 1  # The rules still use our caller's memory.
            return 0
        return running.result()


def _ring(context: Context) -> None:
    while True:
        time.sleep(LOOK_SECONDS)
        context.alarm = 1


def _answers(watch: Watch, errors: list[BaseException]) -> Iterator[bool]:
    """Whether compiled code must stop, each time that it asks.

    A generator goes on inside its `try`, where a function would be interrupted before it.
    """
    try:
        while True:
            yield False
            watch.context.alarm = 0
            if watch.is_stopping or errors:
                raise Stopped
    except GeneratorExit:
        return
    except BaseException as error:
        errors.append(error)
    while True:
        yield True


def _thread_with_deep_stack() -> ThreadPoolExecutor:
    with _sizing_stacks:
        thread, usual = ThreadPoolExecutor(1), threading.stack_size(_DEEP_STACK)
        try:
            thread.submit(int).result()
        finally:
            threading.stack_size(usual)
    return thread


class _Callers(threading.local):
    def __init__(self) -> None:
        self.own = _Caller(this_thread.watch)


_callers = _Callers()


def call_entry(entry: int, *words: int, is_deep: bool = False) -> int:
    """Call the compiled function at an address with the GIL released, and raise what it raises."""
    padded = (*words, *[0] * (ENTRY_WORDS - len(words)))
    return _callers.own.call(entry, padded, is_deep or entry in deep_entries)


def raise_on_return(error: BaseException) -> None:
    """For Python that compiled code has called. An error cannot cross that code, so it waits."""
    _callers.own.errors.append(error)


class _ErrorInfo(ctypes.Structure):
    _fields_ = (("pickled", ctypes.c_void_p), ("size", ctypes.c_int32))


def _compiled_error(context: Context, status: int) -> BaseException:
    if not context.error:
        return RuntimeError("compiled code failed without a reason")
    # Numba keeps each `raise` of the program as a pickled constant inside the machine code.
    info = _ErrorInfo.from_address(context.error)
    kind, arguments, has_number = pickle.loads(ctypes.string_at(info.pickled, info.size))
    if kind is RuleFault or has_number is True:
        arguments = (arguments[0].replace("{}", str(context.number)),)
    error: BaseException = (kind or RuntimeError)(*(arguments or ()))
    lines = context.trace[: context.trace_count] or [status]
    vars(error)["compiled_at"] = [divmod(line, 1 << LINE_BITS) for line in lines]
    return error


def compiled_places(error: BaseException) -> list[tuple[int, int]]:
    """Where compiled rules raised it, then any callers: a file's position, and a line."""
    return [(file - 1, line) for file, line in vars(error).get("compiled_at", ()) if file > 0]
