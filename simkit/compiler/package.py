"""A game's code, read once: the bytes that are hashed are the bytes that run."""

import ast
import hashlib
import importlib
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from simkit.kernel.game import Game
from simkit.schema.errors import BadInput

from .calling import compiled_places
from .declarations import argument_sizes, check_declarations
from .hooks import GAME_MODULES, Place, plain_places, with_safe_hooks
from .loops import bound_loops
from .routine import all_entries
from .supervision import described, is_interruption, supervised

SHIPPED_GAMES = Path(__file__).parents[1] / "games"
_IMPORTS_FLOW = re.compile(rb"(?m)^\s*(from|import) +simkit(\.flow| +import .*\bflow)\b")
_NOT_RULES = ("tests", "strategies", "experiments", "runs", "reports", "__pycache__")


def read_sources(folder: Path, *patterns: str) -> dict[str, bytes]:
    """Python files by relative path, with the line ends that git may have changed put back."""
    return _read(folder, (path for pattern in patterns for path in folder.glob(pattern)))


def _read(folder: Path, files: Iterable[Path]) -> dict[str, bytes]:
    paths = {path.relative_to(folder).as_posix(): path for path in files}
    return {name: paths[name].read_bytes().replace(b"\r\n", b"\n") for name in sorted(paths)}


def _rule_files(folder: Path) -> Iterator[Path]:
    """Not the tests, bots and environments that a designer keeps beside a game."""
    for place, inner, files in os.walk(folder, followlinks=True):
        inner[:] = [
            name
            for name in inner
            if name.isidentifier()
            and name not in _NOT_RULES
            and not Path(place, name, "pyvenv.cfg").exists()
        ]
        modules = (name for name in files if name.endswith(".py") and name[:-3].isidentifier())
        yield from (Path(place, name) for name in modules if not name.startswith("test_"))


def digest(parts: Iterable[bytes | str]) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        hashed.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return hashed.hexdigest()[:24]


def digest_sources(sources: Mapping[str, bytes]) -> str:
    return digest(part for pair in sources.items() for part in pair)


@cache
def _translator_hash() -> str:
    return digest_sources(read_sources(Path(__file__).parents[1], "flow/*.py", "translator/*.py"))


_games: dict[str, Game] = {}


@dataclass(frozen=True)
class Package:
    folder: Path
    sources: Mapping[str, bytes]

    @classmethod
    def read(cls, folder: Path) -> "Package":
        return cls(folder, _read(folder, _rule_files(folder)))

    @cached_property
    def hash(self) -> str:
        own = digest_sources(self.sources)
        return digest([own, _translator_hash()]) if self.is_translated else own

    @cached_property
    def is_translated(self) -> bool:
        """Whether it is written top to bottom, so that the translator is part of its rules."""
        return any(map(_IMPORTS_FLOW.search, self.sources.values()))

    @property
    def is_shipped(self) -> bool:
        """Our own games' loops are known to end, and so are spared the cost of watching them."""
        return self.folder.parent == SHIPPED_GAMES

    @cached_property
    def files(self) -> list[str]:
        return [str(self.folder / name) for name in self.sources]

    @property
    def game(self) -> Game:
        # The hash in the name lets two versions of one game live in a process.
        name = GAME_MODULES + self.hash
        if name not in _games:
            _games[name] = self._load(name)
        return _games[name]

    def _load(self, name: str) -> Game:
        sys.meta_path.insert(0, importer := _Importer(name, self))
        try:
            game = getattr(supervised(importlib.import_module, name), "GAME", None)
            if self.is_translated:
                supervised(importer.import_for_annotations)
        except BadInput:
            raise
        except BaseException as error:
            if is_interruption(error):
                raise
            is_syntax = isinstance(error, SyntaxError)
            cause = described(error).rsplit(" (", is_syntax)[0]  # The place follows anyway.
            cause = cause.replace(f"{name}.", ".").replace(name, self.folder.name)
            place = self.blame(error) or self.folder
            raise BadInput(f"The game cannot be loaded. {cause}\n{place}") from error
        if self.is_translated and hasattr(game, "hooks"):
            game = self._translated(game)
        if not isinstance(game, Game):
            kind = "with make_game" if self.is_translated else "a simkit.kernel.Game"
            raise BadInput(f"{self.folder / '__init__.py'} must define GAME, {kind}.")
        if problems := list(check_declarations(game)):
            raise BadInput("\n".join([f"The game in {self.folder} cannot be loaded.", *problems]))
        actions = {kind: argument_sizes(sizes) for kind, sizes in game.actions.items()}
        return with_safe_hooks(replace(game, actions=actions))

    def quote(self, file: str, line: int) -> str | None:
        """A place with its line of code, if it is in this game."""
        if not Path(file).is_relative_to(self.folder):
            return None
        source = self.sources.get(Path(file).relative_to(self.folder).as_posix())
        if source is None:
            return None
        code = b"".join(source.splitlines()[line - 1 : line]).decode(errors="replace").strip()
        return f"{file}, line {line}:\n    {code}"

    def places_of(self, error: BaseException) -> list[Place]:
        """The lines of this game that an error passed through, compiled or not, innermost first."""
        if numbered := compiled_places(error):
            return [(list(self.sources)[file], line) for file, line in numbered]
        if isinstance(error, SyntaxError) and error.filename in self.files:
            return [(list(self.sources)[self.files.index(error.filename)], error.lineno or 1)]
        places = plain_places(error) or (self.places_of(error.__cause__) if error.__cause__ else [])
        for file, line in vars(error).get("waiting_at", ()):
            places.append((list(self.sources)[file], line))
        return places if self.is_translated else places[:1]  # Just as when it is compiled.

    def blame(self, error: BaseException) -> str | None:
        """Those lines, quoted."""
        quoted = [self.quote(str(self.folder / file), line) for file, line in self.places_of(error)]
        return "\nCalled from ".join(filter(None, dict.fromkeys(quoted))) or None

    def explain(self, mistake: Any) -> str:
        """One that the translator has found."""
        lines = [one for one in (mistake.line, *mistake.callers) if one]
        first, *callers = [self.quote(one.file, one.number) for one in lines] or [str(self.folder)]
        called = [f"Called from {one}" for one in dict.fromkeys(callers) if one != first]
        return "\n".join([str(first), mistake.cause, mistake.cure, *called[:3]])

    def _translated(self, rulebook: Any) -> Game:
        from simkit.translator.assemble import assemble
        from simkit.translator.mistakes import Mistake

        try:
            own = dict(zip(self.files, self.sources.values(), strict=True))
            return assemble(rulebook, own, self.hash)
        except Mistake as mistake:
            raise BadInput(f"The rules have a mistake.\n{self.explain(mistake)}") from None

    def entries(self) -> dict[str, Any]:
        return all_entries(self.game)


class _Importer(MetaPathFinder, Loader):
    def __init__(self, root: str, package: Package) -> None:
        self._root, self._package = root, package
        self._put_off: list[tuple[ModuleType, ast.stmt]] = []

    def import_for_annotations(self) -> None:
        """Classes in two files can name each other only under `TYPE_CHECKING`."""
        for module, statement in self._put_off:
            code = compile(ast.Module([statement], []), str(module.__file__), "exec")
            exec(code, module.__dict__)

    def find_spec(self, fullname: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        root, *parts = fullname.split(".")
        if root != self._root:
            return None
        for name in ("/".join([*parts, "__init__.py"]), "/".join(parts) + ".py"):
            if name in self._package.sources:
                is_package = name.endswith("__init__.py")
                return ModuleSpec(fullname, self, loader_state=name, is_package=is_package)
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        name = module.__spec__.loader_state
        module.__file__ = str(self._package.folder / name)
        tree = ast.parse(self._package.sources[name], module.__file__)
        _refuse_unhashed_imports(tree, module.__file__)
        for block in tree.body:
            if isinstance(block, ast.If) and ast.unparse(block.test).endswith("TYPE_CHECKING"):
                imports = (one for one in block.body if isinstance(one, ast.ImportFrom))
                self._put_off += [(module, one) for one in imports]
        if not self._package.is_shipped:
            bound_loops(tree, name)
        exec(compile(tree, module.__file__, "exec"), module.__dict__)


def _refuse_unhashed_imports(tree: ast.Module, file: str) -> None:
    """Code from elsewhere could change without changing the hash, and old rules would be served."""
    for node in _run_on_import(tree):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and not node.level:
            is_top = node.module == "simkit"
            names = [f"simkit.{one.name}" if is_top else node.module or "" for one in node.names]
        else:
            continue
        for name in names:
            trusted = name.partition(".")[0] in (*sys.stdlib_module_names, "numpy")
            if not trusted and name not in ("simkit.flow", "simkit.kernel"):
                raise BadInput(
                    f"{file}, line {node.lineno}: a game imports only simkit.flow, simkit.kernel, "
                    "the standard library, NumPy and its own files (as `from .state import ...`), "
                    f"not {name}."
                )


def _run_on_import(node: ast.AST) -> Iterator[ast.AST]:
    for inner in ast.iter_child_nodes(node):
        if not isinstance(inner, ast.FunctionDef | ast.expr):
            yield inner
            yield from _run_on_import(inner)
