"""The compiler's process: a pickled program on standard input, an object file out."""

import pickle
import sys
import traceback
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any


def main(key: str, output: str) -> None:
    _run_simkit_from_source()
    from numba.core.errors import NumbaError

    from simkit.kernel.native.cache import cache_key
    from simkit.kernel.native.codegen import object_code

    program = pickle.load(sys.stdin.buffer)
    if cache_key(program) != key:
        sys.exit("simkit's own files changed while it was running. Run the command again.")
    try:
        Path(output).write_bytes(object_code(program.entries()))
    except NumbaError as error:
        sys.exit(str(error))
    except Exception as error:
        sys.exit(f"{type(error).__name__}: {error}{_place_being_compiled(error)}")


def _place_being_compiled(error: Exception) -> str:
    """Numba adds the rule's file and line to its own errors, but not to one that escapes it."""
    subjects = (frame.f_locals.get("self") for frame, _ in traceback.walk_tb(error.__traceback__))
    places: list[Any] = [place for one in subjects if (place := getattr(one, "loc", None))]
    return f"\nin {places[-1].filename}, line {places[-1].line}" if places else ""


def _run_simkit_from_source() -> None:
    """A stale bytecode file (an edit of equal size within a second) would be cached for good."""
    home = str(Path(__file__).parents[2])
    cached_code = SourceFileLoader.get_code

    def get_code(loader: Any, name: str) -> Any:
        if loader.path.startswith(home):
            return loader.source_to_code(loader.get_data(loader.path), loader.path)
        return cached_code(loader, name)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
    for name in [name for name in sys.modules if name.partition(".")[0] == "simkit"]:
        del sys.modules[name]


if __name__ == "__main__":
    main(*sys.argv[1:])
