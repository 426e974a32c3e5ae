"""A game's code, read once: the bytes that are hashed are the bytes that run."""

import ast
import hashlib
import importlib
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from simkit.schema.errors import BadInput

from .game import Game


def read_sources(folder: Path, pattern: str = "**/*.py") -> dict[str, bytes]:
    """Python files by relative path, with the line ends that git may have changed put back."""
    paths = {path.relative_to(folder).as_posix(): path for path in folder.glob(pattern)}
    return {name: paths[name].read_bytes().replace(b"\r\n", b"\n") for name in sorted(paths)}


def digest(parts: Iterable[bytes | str]) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        hashed.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return hashed.hexdigest()[:24]


def digest_sources(sources: Mapping[str, bytes]) -> str:
    return digest(part for pair in sources.items() for part in pair)


@dataclass(frozen=True)
class Package:
    folder: Path
    sources: Mapping[str, bytes]

    @classmethod
    def read(cls, folder: Path) -> "Package":
        return cls(folder, read_sources(folder))

    @cached_property
    def hash(self) -> str:
        return digest_sources(self.sources)

    @property
    def game(self) -> Game:
        # The hash in the name lets two versions of one game live in a process.
        name = f"simkit_game_{self.hash}"
        if name not in sys.modules:
            sys.meta_path.insert(0, _Importer(name, self))
        game = getattr(importlib.import_module(name), "GAME", None)
        if not isinstance(game, Game):
            raise BadInput(f"{self.folder / '__init__.py'} must define GAME, a simkit.kernel.Game.")
        return game

    def entries(self) -> dict[str, Any]:
        return self.game.entries()


class _Importer(MetaPathFinder, Loader):
    def __init__(self, root: str, package: Package) -> None:
        self._root, self._package = root, package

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
        exec(compile(tree, module.__file__, "exec"), module.__dict__)


def _refuse_unhashed_imports(tree: ast.Module, file: str) -> None:
    """Code from elsewhere could change without changing the hash, and old rules would be served."""
    for node in tree.body:
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names = [node.module or ""]
        else:
            continue
        for name in names:
            trusted = name.partition(".")[0] in (*sys.stdlib_module_names, "numpy")
            if not trusted and name != "simkit.kernel":
                raise BadInput(
                    f"{file}, line {node.lineno}: a game imports only simkit.kernel, the standard "
                    f"library, NumPy and its own files (as `from .state import ...`), not {name}."
                )
