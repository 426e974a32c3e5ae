"""Translating is done by one thread at a time."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

_DEEPEST_PYTHON = 20_000
_lock = RLock()


@contextmanager
def translating() -> Iterator[None]:
    """Python 3.11 cannot parse in two threads at once, and the recursion limit is shared too.

    Translating follows the game's calls, with many calls of its own for each.
    """
    with _lock:
        usual = sys.getrecursionlimit()
        sys.setrecursionlimit(max(usual, _DEEPEST_PYTHON))
        try:
            yield
        finally:
            sys.setrecursionlimit(usual)
