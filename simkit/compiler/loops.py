"""Stops a designer's endless `while` loop, which in compiled code not even Ctrl-C could end."""

import ast

MOST_PASSES = 100_000


def bound_loops(tree: ast.Module, file: str) -> None:
    """Give each `while` in a rule a count of its passes, and an error at the limit."""
    for function in ast.walk(tree):
        if is_rule(function):
            _Bounder(file).visit(function)


def is_rule(node: ast.AST) -> bool:
    marks = node.decorator_list if isinstance(node, ast.FunctionDef) else ()
    return any(ast.unparse(mark).rpartition(".")[2] == "rule" for mark in marks)


class _Bounder(ast.NodeTransformer):
    def __init__(self, file: str) -> None:
        self._file = file

    def visit_While(self, loop: ast.While) -> list[ast.stmt]:
        self.generic_visit(loop)
        count = f"_passes_{loop.lineno}"
        cause = f"endless loop: {self._file}, line {loop.lineno}, went round {MOST_PASSES:,} times"
        added = ast.parse(
            f"{count} = 0\n{count} += 1\nif {count} > {MOST_PASSES}: raise RuntimeError({cause!r})"
        )
        for node in ast.walk(added):
            ast.copy_location(node, loop.test)
        start, *guard = added.body
        loop.body[:0] = guard
        return [start, loop]
