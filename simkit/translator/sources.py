"""From a function to its syntax, and what that says of its names."""

import ast
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from .mistakes import Line

Definition = ast.FunctionDef | ast.Lambda


@dataclass(frozen=True)
class Names:
    assigned: Counter[str]
    """How many places set each local name, its parameter among them."""
    is_generator: bool
    gives_a_value: bool


@cache
def names_in(node: Definition) -> Names:
    given = node.args
    parameters = [*given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg]
    assigned = Counter(one.arg for one in parameters if one)
    own = list(_own_nodes(node.body if isinstance(node.body, list) else [node.body]))
    for one in own:
        if isinstance(one, ast.Name) and not isinstance(one.ctx, ast.Load):
            assigned[one.id] += 1
        elif isinstance(one, ast.FunctionDef | ast.MatchAs) and one.name:
            assigned[one.name] += 1
    is_generator = any(isinstance(one, ast.Yield | ast.YieldFrom) for one in own)
    gives = isinstance(node, ast.Lambda) or any(
        isinstance(one, ast.Return) and one.value for one in own
    )
    return Names(assigned, is_generator, gives)


def _own_nodes(nodes: list[Any]) -> Iterator[ast.AST]:
    for node in nodes:
        yield node
        if isinstance(node, ast.comprehension):
            yield from _own_nodes([node.iter, *node.ifs])
        elif not isinstance(node, Definition):
            yield from _own_nodes(list(ast.iter_child_nodes(node)))


class Sources:
    """`own` has the game's files by path, as they were hashed."""

    def __init__(self, own: Mapping[str, bytes]) -> None:
        self.own, self._generated = own, dict[str, str]()

    def generate(self, text: str, names: dict[str, Any]) -> dict[str, Any]:
        """Defines functions that the translator writes for a game."""
        file = f"<simkit {len(self._generated)}>"
        self._generated[file] = text
        scope = {**names, "__name__": __name__}
        exec(compile(text, file, "exec"), scope)
        return scope

    def _nodes(self, file: str) -> list[Any]:
        text = self.own.get(file) or self._generated.get(file)
        return _definitions(text) if text else _of_library(file)

    def is_readable(self, function: Any) -> bool:
        is_ours = str(function.__module__).startswith("simkit.")
        return is_ours or function.__code__.co_filename in self.own

    def definition(self, function: Any) -> Definition:
        code = function.__code__
        found: list[Definition] = [
            node
            for node in self._nodes(code.co_filename)
            if getattr(node, "name", "<lambda>") == code.co_name
            and _first_line(node) == code.co_firstlineno
        ]
        if len(found) > 1:  # Lambdas on one line.
            spots = {(line, start) for line, _, start, end in code.co_positions() if end}
            found.sort(key=lambda node: (-len(spots & _spots(node)), len(_spots(node))))
        return found[0]

    def line_of(self, owner: Any, field: str = "") -> Line | None:
        """Of a function, or of a class or one of its fields."""
        if code := getattr(owner, "__code__", None):
            is_own = code.co_filename in self.own
            return Line(code.co_filename, self.definition(owner).lineno) if is_own else None
        names = [one.__name__ for one in getattr(owner, "__mro__", ())]
        classes = [
            (names.index(node.name), file, node)
            for file in self.own
            for node in self._nodes(file)
            if isinstance(node, ast.ClassDef) and node.name in names
        ]
        classes.sort(key=lambda one: one[0])
        for _, file, node in classes:
            for one in node.body:
                targets = getattr(one, "targets", [getattr(one, "target", None)])
                if field in (getattr(target, "id", None) for target in targets):
                    return Line(file, one.lineno)
        return next((Line(file, node.lineno) for _, file, node in classes), None)


def _first_line(node: Any) -> int:
    return int(min(one.lineno for one in (node, *getattr(node, "decorator_list", ()))))


def _spots(node: Definition) -> set[tuple[int, int]]:
    inner = node.body if isinstance(node.body, ast.AST) else node
    return {(one.lineno, one.col_offset) for one in ast.walk(inner) if isinstance(one, ast.expr)}


@cache
def _definitions(text: str | bytes) -> list[Any]:
    nodes = ast.walk(ast.parse(text)) if text else ()
    return [node for node in nodes if isinstance(node, Definition | ast.ClassDef)]


@cache
def _of_library(file: str) -> list[Any]:
    return _definitions(Path(file).read_bytes()) if Path(file).stat().st_size else []
