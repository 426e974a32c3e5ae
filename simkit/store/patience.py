"""Windows cannot replace or remove a file while another program has it open.

A virus scanner or a sync client lets go in a moment. Excel does not.
"""

import time
from collections.abc import Callable
from typing import TypeVar

_Result = TypeVar("_Result")
LONG, SHORT = 100, 10
"""How many times to try."""
_SECONDS_BETWEEN = 0.1


def patiently(action: Callable[[], _Result], tries: int = LONG) -> _Result:
    for _ in range(tries - 1):
        try:
            return action()
        except PermissionError:
            time.sleep(_SECONDS_BETWEEN)
    return action()
