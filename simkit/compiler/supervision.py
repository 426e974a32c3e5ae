"""Runs a designer's own code: it can be stopped anywhere, and prints to standard error."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, redirect_stdout, suppress
from dataclasses import dataclass, field
from queue import Empty, LifoQueue, SimpleQueue
from typing import Any, TextIO, TypeVar

Result = TypeVar("Result")

LOOK_SECONDS = 0.1
_PATIENCE_SECONDS = 2
"""Code that is blocked, or that swallows `Stopped`, is left behind after this long."""
_raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc
_left_behind: list[threading.Thread] = []


class Stopped(BaseException):
    """The games that this thread is playing are no longer wanted."""


class Context(ctypes.Structure):
    """Every compiled function is given one place for its error, so the rest can lie behind it."""

    _fields_ = (
        ("error", ctypes.c_void_p),
        ("alarm", ctypes.c_int64),  # While this is set, long loops call `must_stop`.
        ("must_stop", ctypes.c_void_p),
        ("stack_top", ctypes.c_int64),
        ("number", ctypes.c_int64),  # For the message of `require`.
        ("trace_count", ctypes.c_int64),
        ("trace", ctypes.c_int32 * 32),  # The game's lines that an error has passed through.
    )


@dataclass
class Watch:
    """What one thread shares with the thread that may stop it."""

    is_job: bool = False
    prints_aside: bool = False
    is_inside: bool = False
    """Whether it is in a designer's Python, which alone may be broken off at any line."""
    is_stopping: bool = False
    context: Context = field(default_factory=Context)


class _Thread(threading.local):
    def __init__(self) -> None:
        self.watch = Watch()


this_thread = _Thread()


class _ByThread:
    """A standard output that leaves a program's other threads as they were."""

    usual: TextIO
    aside: TextIO

    def __getattr__(self, name: str) -> Any:
        return getattr(self.aside if this_thread.watch.prints_aside else self.usual, name)


class _Diversion:
    """Threads share one standard output, so the first in replaces it and the last restores it."""

    def __init__(self) -> None:
        self._lock, self._undo, self._users = threading.Lock(), ExitStack(), 0
        self._stdout = _ByThread()  # Never freed: `print` in another thread holds no reference.

    @contextmanager
    def to(self, stream: TextIO) -> Iterator[None]:
        with self._lock:
            # A program with no console has neither stream.
            if not self._users and stream and sys.stdout not in (None, self._stdout):
                self._stdout.usual, self._stdout.aside = sys.stdout, stream
                self._undo.enter_context(redirect_stdout(self._stdout))
            self._users += 1
        watch = this_thread.watch
        before, watch.prints_aside = watch.prints_aside, True
        try:
            yield
        finally:
            watch.prints_aside = before
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._undo.close()


_diversion = _Diversion()


def printing_aside(stream: TextIO | None = None) -> AbstractContextManager[None]:
    return _diversion.to(stream or sys.stderr)


def supervised(function: Callable[..., Result], *arguments: Any) -> Result:
    """Call a designer's Python."""
    watch = this_thread.watch
    if not watch.is_job:
        with printing_aside():
            return function(*arguments)
    was_inside = watch.is_inside
    try:
        watch.is_inside = True
        result = function(*arguments)
    finally:
        watch.is_inside = was_inside
        if watch.is_stopping:  # If it caught `Stopped`, what it did next is not its real move.
            raise Stopped
    return result


def is_interruption(error: BaseException) -> bool:
    """As against a fault of the code that was running. Ctrl-C reaches only the main thread."""
    is_main = threading.current_thread() is threading.main_thread()
    return isinstance(error, Stopped) or (is_main and isinstance(error, KeyboardInterrupt))


def described(error: BaseException) -> str:
    try:
        text = str(error)
    except Exception:  # The error's class may be the designer's too.
        text = ""
    return f"{type(error).__name__}: {text}".removesuffix(": ")


class _JobThread(threading.Thread):
    """Kept between jobs. glibc gives new threads its heaps in turn, and each stays as it grew."""

    idle = LifoQueue["_JobThread"]()

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.jobs = SimpleQueue[Callable[[], None] | None]()
        self.watch = Watch(is_job=True, prints_aside=True)
        self.start()

    @classmethod
    def free(cls) -> "_JobThread":
        with suppress(Empty):
            while not (thread := cls.idle.get_nowait()).is_alive():  # As after a fork.
                pass
            return thread
        return cls()

    def run(self) -> None:
        this_thread.watch = self.watch
        with suppress(Stopped):
            for job in iter(self.jobs.get, None):
                job()
                del job  # It holds its result.


def stoppable(job: Callable[[], Result], stopped: Callable[[], bool]) -> list[Result]:
    """The job's result, unless a stop left it with none. It runs in a thread that this watches."""
    thread, ended = _JobThread.free(), threading.Event()
    results, errors = list[Result](), list[BaseException]()

    def work() -> None:
        try:
            results.append(job())
        except Stopped:
            pass
        except BaseException as error:
            errors.append(error)
        finally:
            ended.set()

    with printing_aside():
        thread.jobs.put(work)
        try:
            while not (ended.wait(LOOK_SECONDS) or stopped()):
                pass
        finally:
            if ended.is_set():
                thread.idle.put(thread)
            else:
                thread.jobs.put(None)  # A `Stopped` might reach its next job.
                _stop(thread, thread.watch, ended)
    if errors:
        raise errors[0]
    return results


def _stop(thread: threading.Thread, watch: Watch, ended: threading.Event) -> None:
    watch.is_stopping, deadline = True, time.monotonic() + _PATIENCE_SECONDS
    target, error = ctypes.c_ulong(thread.ident or 0), ctypes.py_object(Stopped)
    while not ended.wait(LOOK_SECONDS):
        watch.context.alarm = 1
        if watch.is_inside:  # Python changes threads only after a call, so it is still inside.
            _raise_in_thread(target, error)
            if time.monotonic() > deadline:
                _left_behind.append(thread)
                return


def has_left_a_thread_behind() -> bool:
    """Python may crash as it exits, if such a thread is reading or printing."""
    return any(thread.is_alive() for thread in _left_behind)
