"""Standard output and error, which nobody may be reading. That never stops the work."""

import errno
import io
import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TextIO

# Windows calls a closed pipe an invalid argument.
_READER_LEFT = (errno.EPIPE, errno.EINVAL, errno.ECONNRESET)


class Outlet:
    """A text stream that drops what cannot be written."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream or io.StringIO()
        self.lost: OSError | None = None
        """Why text that somebody still wanted was dropped."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._attempt(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except OSError as error:
            if error.errno not in _READER_LEFT:
                self.lost = error
            # Python flushes once more as it ends, and would then exit with 120.
            with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self._stream.fileno())


def use_utf8(stream: TextIO | None) -> None:
    """Windows gives a file or a pipe its old code page, which lacks most scripts."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
