"""Imports a game's files from the bytes that were hashed, and keeps their bytecode."""

import ast
import marshal
import sys
from collections.abc import Iterator, Mapping
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from simkit.schema.errors import BadInput

from . import cache
from .hashing import digest
from .loops import bound_loops

_Bytecode = tuple[CodeType, CodeType]
"""Of a file, and of its imports under `TYPE_CHECKING`."""


class Importer(MetaPathFinder, Loader):
    """`root` names the game's package, and has the hash of `sources` in it."""

    def __init__(
        self, root: str, folder: Path, sources: Mapping[str, bytes], watches_loops: bool
    ) -> None:
        self._root, self._folder, self._sources = root, folder, sources
        self._watches_loops = watches_loops
        self._put_off: list[tuple[ModuleType, CodeType]] = []
        way = repr((str(folder), watches_loops, sys.version, sys.flags.optimize))
        self._key = digest(["bytecode", root, way, cache.kernel_hash()])
        self._stored = cache.stored(self._key)
        self._bytecode: dict[str, _Bytecode] = marshal.loads(self._stored) if self._stored else {}

    def import_for_annotations(self) -> None:
        """Classes in two files can name each other only under `TYPE_CHECKING`."""
        for module, code in self._put_off:
            exec(code, module.__dict__)

    def keep_bytecode(self) -> None:
        if not self._stored:
            cache.store(self._key, marshal.dumps(self._bytecode))

    def find_spec(self, fullname: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        root, *parts = fullname.split(".")
        if root != self._root:
            return None
        for name in ("/".join([*parts, "__init__.py"]), "/".join(parts) + ".py"):
            if name in self._sources:
                is_package = name.endswith("__init__.py")
                return ModuleSpec(fullname, self, loader_state=name, is_package=is_package)
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        name = module.__spec__.loader_state
        module.__file__ = str(self._folder / name)
        if name not in self._bytecode:
            self._bytecode[name] = self._compiled(name, module.__file__)
        code, put_off = self._bytecode[name]
        self._put_off.append((module, put_off))
        exec(code, module.__dict__)

    def _compiled(self, name: str, file: str) -> _Bytecode:
        tree = ast.parse(self._sources[name], file)
        _refuse_unhashed_imports(tree, file)
        put_off: list[ast.stmt] = [
            one
            for block in tree.body
            if isinstance(block, ast.If) and ast.unparse(block.test).endswith("TYPE_CHECKING")
            for one in block.body
            if isinstance(one, ast.ImportFrom)
        ]
        if self._watches_loops:
            bound_loops(tree, name)
        return compile(tree, file, "exec"), compile(ast.Module(put_off, []), file, "exec")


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
