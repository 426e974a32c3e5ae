"""The `simkit` command. Each command imports what it needs, so that `--help` is quick."""

import atexit
import gc
import os
import sys

from simkit.schema.errors import BadInput, WorkFailed

BAD_INPUT, WORK_FAILED, INTERRUPTED = 2, 4, 130


def main() -> None:
    # NumPy's idle linear-algebra threads would spin on the cores that games need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Looking for garbage among the imported modules would take a quarter of a short run.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        from .app import app

        app(prog_name="simkit")
    except BadInput as error:
        _fail(BAD_INPUT, f"Error: {error}")
    except WorkFailed as error:
        _fail(WORK_FAILED, f"Failed: {error}")
    except KeyboardInterrupt:
        _fail(INTERRUPTED, "Interrupted.")
    except Exception:
        import traceback

        _fail(WORK_FAILED, traceback.format_exc().rstrip())


def _fail(code: int, message: str) -> None:
    from simkit.report.terminal import harmless

    print(harmless(message), file=sys.stderr)
    sys.exit(code)
