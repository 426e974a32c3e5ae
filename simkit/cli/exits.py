"""The exit status, and the last words that go with it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from simkit.schema.errors import BadInput, WorkFailed, system_failures

BAD_INPUT, WORK_FAILED, INTERRUPTED = 2, 4, 130


@contextmanager
def exit_on_failure() -> Iterator[None]:
    try:
        with system_failures():
            yield
    except BadInput as error:
        fail(BAD_INPUT, f"Error: {error}")
    except WorkFailed as error:
        fail(WORK_FAILED, f"Failed: {error}")
    except KeyboardInterrupt:
        fail(INTERRUPTED, "Interrupted.")
    except Exception:
        import traceback

        fail(WORK_FAILED, traceback.format_exc().rstrip())


def fail(code: int, message: str) -> NoReturn:
    from simkit.report.terminal import harmless

    print(harmless(message), file=sys.stderr)
    sys.exit(code)
