"""The compiler's process: a pickled program on standard input, an object file out."""

import gc
import pickle
import sys
import warnings
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any, NoReturn


def main(key: str, output: str) -> None:
    gc.disable()  # Numba keeps nearly all that it makes, and searching it takes a quarter longer.
    warnings.simplefilter("ignore")
    _run_simkit_from_source()
    from .cache import cache_key
    from .package import Package
    from .supervision import printing_aside

    program = pickle.load(sys.stdin.buffer)
    if cache_key(program) != key:
        sys.exit("simkit's own files changed while it was running. Run the command again.")
    package = program if isinstance(program, Package) else None
    with printing_aside(sys.stdout):  # Standard error is for the reason that it fails.
        is_translated = package and hasattr(package.game, "translate")
        code = _by_translator(package) if is_translated else _by_numba(program, package)
    Path(output).write_bytes(code)


def _give_up(error: Exception, advice: str | None) -> NoReturn:
    from .cache import FAULT_IN_THE_GAME

    print(advice or f"{type(error).__name__}: {error}", file=sys.stderr)
    sys.exit(FAULT_IN_THE_GAME if advice else 1)


def _by_translator(package: Any) -> bytes:
    from simkit.translator.mistakes import Mistake

    from .optimising import TooMuchStack, optimised, parsed

    try:
        text, has_recursion = package.game.translation.llvm(package.entries())
        return optimised(parsed(text), has_recursion)
    except Mistake as mistake:
        _give_up(mistake, package.explain(mistake))
    except TooMuchStack as error:
        _give_up(error, str(error))


def _by_numba(program: Any, package: Any) -> bytes:
    from .codegen import object_code
    from .diagnosis import diagnose
    from .guards import Guards

    guards = Guards(package.files, not package.is_shipped) if package else None
    try:
        return object_code(program.entries(), guards)
    except Exception as error:
        _give_up(error, diagnose(package, error) if package else None)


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
