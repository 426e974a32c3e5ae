"""The compiler's process: a pickled program on standard input, an object file out."""

import gc
import pickle
import sys
import warnings
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any


def main(key: str, output: str) -> None:
    gc.disable()  # Numba keeps nearly all that it makes, and searching it takes a quarter longer.
    warnings.simplefilter("ignore")
    _run_simkit_from_source()
    from .cache import FAULT_IN_THE_GAME, cache_key
    from .codegen import object_code
    from .diagnosis import diagnose
    from .guards import Guards
    from .package import Package
    from .supervision import printing_aside

    program = pickle.load(sys.stdin.buffer)
    if cache_key(program) != key:
        sys.exit("simkit's own files changed while it was running. Run the command again.")
    is_game = isinstance(program, Package)
    guards = Guards(program.files, not program.is_shipped) if is_game else None
    try:
        with printing_aside(sys.stdout):  # Standard error is for the reason that it fails.
            entries = program.entries()
        Path(output).write_bytes(object_code(entries, guards))
    except Exception as error:
        advice = diagnose(program, error) if is_game else None
        print(advice or f"{type(error).__name__}: {error}", file=sys.stderr)
        sys.exit(FAULT_IN_THE_GAME if advice else 1)


def _run_simkit_from_source() -> None:
    """A stale bytecode file (an edit of equal size within a second) would be cached for good."""
    home = str(Path(__file__).parents[1])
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
