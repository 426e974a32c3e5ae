"""The `simkit` command. Each command imports what it needs, so that `--help` is quick."""

import atexit
import gc
import os
import sys
from contextlib import redirect_stderr, redirect_stdout

from simkit.report.streams import Outlet, use_utf8

from .exits import WORK_FAILED, exit_on_failure, fail


def main() -> None:
    # NumPy's idle linear-algebra threads would spin on the cores that games need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Looking for garbage among the imported modules would take a quarter of a short run.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        use_utf8(stream)
    with redirect_stdout(Outlet(sys.stdout)) as out, redirect_stderr(Outlet(sys.stderr)) as errors:
        try:
            with exit_on_failure():
                from .app import app

                app(prog_name="simkit")
        except SystemExit as ending:
            # This runs first, so what a plug-in prints as Python exits spoils no answer.
            atexit.register(setattr, sys, "stdout", sys.__stderr__)
            out.flush()
            errors.flush()
            if ending.code and _has_stuck_threads():
                os._exit(int(ending.code))
            if out.lost:  # A verdict stands, but success would pass for a whole answer.
                code = ending.code if isinstance(ending.code, int) else 0
                fail(code or WORK_FAILED, f"Failed: Cannot print the answer: {out.lost.strerror}.")
            raise


def _has_stuck_threads() -> bool:
    from simkit.compiler.supervision import has_left_a_thread_behind

    return has_left_a_thread_behind()
