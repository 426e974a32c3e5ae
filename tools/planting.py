"""Plants all the mutants of a game's rules in one copy, each behind a switch.

So the copy is translated and compiled once. A mutant asks the switch only where it would make a
difference, and that tells which games and tests could notice it.
"""

import ast
from dataclasses import dataclass

SWITCH = """
from typing import Annotated

import simkit.kernel as k


class Switch(k.Record):
    chosen: k.Int32
    asked: Annotated[list[k.Flag], {room}]


@k.rule
def on(mutant: int) -> bool:
    switch = k.primitives.view(Switch, {address})
    switch.asked[mutant] = True
    return switch.chosen == mutant


@k.rule
def negated(mutant: int, number: int) -> int:
    return -number if number != 0 and on(mutant) else number


@k.rule
def below(mutant: int, one: int, other: int) -> bool:
    return one < other or (one == other and on(mutant))


@k.rule
def above(mutant: int, one: int, other: int) -> bool:
    return below(mutant, other, one)


@k.rule
def least(first: int, second: int, one: int, other: int) -> int:
    return (one if on(first) else other) if other < one else other if on(second) else one


@k.rule
def most(first: int, second: int, one: int, other: int) -> int:
    return -least(first, second, -one, -other)
"""
_NOT_PLAY = ("words", "describe", "__str__", "involves")
_RECORDING = ("f.say", "f.count", "f.note", "f.track")
_BOUNDS = {
    ast.Lt: ("planted.below({n}, {0}, {1})", "<="),
    ast.Gt: ("planted.above({n}, {0}, {1})", ">="),
    ast.LtE: ("not planted.above({n}, {0}, {1})", "<"),
    ast.GtE: ("not planted.below({n}, {0}, {1})", ">"),
}
_NOT_NUMBERS = (ast.List, ast.Tuple, ast.ListComp, ast.JoinedStr)


@dataclass(frozen=True)
class Mutant:
    file: str
    line: int
    function: str
    change: str
    is_invariant: bool = False

    def __str__(self):
        return f"{self.file}:{self.line} {self.function}: {self.change}"


def _short(node):
    text = ast.unparse(node).splitlines()[0]
    return f"`{text[:70]}`"


def _filled(template, *nodes, **numbers):
    """The template with these nodes in its places."""
    code = template.format(*(f"_{place}_" for place in range(len(nodes))), **numbers)

    class Filling(ast.NodeTransformer):
        def visit_Name(self, node):
            return nodes[int(node.id[1])] if node.id[0] == node.id[-1] == "_" else node

    return Filling().visit(ast.parse(code, mode="eval").body)


class Planter(ast.NodeTransformer):
    """Adds one file's mutants to a list. Those whose numbers are `barred` get no switch."""

    def __init__(self, file, mutants, barred):
        self._file, self._mutants, self._barred, self._within = file, mutants, barred, []

    def plant(self, source):
        tree = self.visit(ast.parse(source))
        first = 1 if ast.get_docstring(tree) else 0
        tree.body.insert(first, ast.parse(f"from {'.' * self._file.count('/')}. import planted"))
        return ast.unparse(ast.fix_missing_locations(tree))

    def _new(self, node, change, is_invariant=False):
        """Its number, or None."""
        if not self._within or self._file.endswith("invariants.py") != is_invariant:
            return None
        function = ".".join(self._within)
        self._mutants.append(Mutant(self._file, node.lineno, function, change, is_invariant))
        return None if len(self._mutants) - 1 in self._barred else len(self._mutants) - 1

    def _mutated(self, node, change, template, *parts):
        """The node's parts must not have been visited yet."""
        number = self._new(node, f"{_short(node)} {change}")
        if number is None:
            return self.generic_visit(node)
        return _filled(template, *map(self.visit, parts), n=number)

    def _condition(self, node, is_needed=True, is_enough=True):
        """Makes it always true if it is needed, and never true if it is enough."""
        if isinstance(node, ast.BoolOp):
            is_and = isinstance(node.op, ast.And)
            node.values = [self._condition(one, is_and, not is_and) for one in node.values]
            return node
        if isinstance(node, ast.Constant) or "isinstance(" in ast.unparse(node):
            return node  # What follows an isinstance may not translate for any other class.
        always = self._new(node, f"{_short(node)} is always true") if is_needed else None
        never = self._new(node, f"{_short(node)} is never true") if is_enough else None
        node = self.visit(node)
        for number, template in ((always, "{} or {on}"), (never, "{} and not {on}")):
            if number is not None:
                node = _filled(template, node, on=f"planted.on({number})")
        return node

    def _skipped(self, node):
        number = self._new(node, f"{_short(node)} is left out")
        node = self.generic_visit(node)
        if number is None:
            return node
        return ast.If(_filled("not planted.on({n})", n=number), [node], [])

    def visit_FunctionDef(self, node):
        if node.name not in _NOT_PLAY:
            self._within.append(node.name)
            node.body = [self.visit(one) for one in node.body]
            self._within.pop()
        return node

    def visit_If(self, node):
        test, node.test = self._condition(node.test), ast.Pass()
        self.generic_visit(node).test = test
        return node

    visit_IfExp = visit_While = visit_If  # noqa: N815

    def visit_comprehension(self, node):
        node.iter, node.ifs = self.visit(node.iter), [*map(self._condition, node.ifs)]
        return node

    def visit_BoolOp(self, node):
        """As a value, it is a truth only if its last part is one."""
        last = node.values[-1]
        is_truth = isinstance(last, ast.Compare | ast.UnaryOp)
        return self._condition(node) if is_truth else self.generic_visit(node)

    def visit_Compare(self, node):
        if len(node.ops) > 1 or type(node.ops[0]) not in _BOUNDS:
            return self.generic_visit(node)
        template, sign = _BOUNDS[type(node.ops[0])]
        return self._mutated(node, f"has {sign}", template, node.left, *node.comparators)

    def visit_BinOp(self, node):
        parts = node.left, node.right
        if any(isinstance(one, _NOT_NUMBERS) or ast.unparse(one)[0] in "'\"" for one in parts):
            return node
        sign = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//"}.get(type(node.op))
        if sign in ("+", "-"):
            template = f"{{}} {sign} planted.negated({{n}}, {{}})"
            return self._mutated(node, "has the other sign", template, *parts)
        if sign and not isinstance(node.right, ast.Constant):
            template = f"{{}} {sign} ({{}} + planted.on({{n}}))"
            return self._mutated(node, "has 1 more on the right", template, *parts)
        return self.generic_visit(node)

    def visit_Constant(self, node):
        if not isinstance(node.value, int):
            return node
        is_truth = isinstance(node.value, bool)
        change, sign = ("is the opposite", "!=") if is_truth else ("is 1 more", "+")
        return self._mutated(node, change, f"{node.value} {sign} planted.on({{n}})")

    def visit_Call(self, node):
        name = {"min": "least", "max": "most"}.get(ast.unparse(node.func))
        if not name or len(node.args) != 2 or node.keywords:
            return self.generic_visit(node)
        first, second = (self._new(node, f"{_short(node)} is {_short(one)}") for one in node.args)
        if None in (first, second):
            return self.generic_visit(node)
        template = f"planted.{name}({first}, {second}, {{}}, {{}})"
        return _filled(template, *map(self.visit, node.args))

    def visit_Subscript(self, node):
        """A tuple's index must stay a fixed number."""
        if isinstance(node.slice, ast.Constant | ast.UnaryOp):
            node.value = self.visit(node.value)
            return node
        return self.generic_visit(node)

    def visit_Expr(self, node):
        call = node.value.func if isinstance(node.value, ast.Call) else None
        if isinstance(node.value, ast.Constant) or (call and ast.unparse(call) in _RECORDING):
            return node
        return self._skipped(node)

    def visit_Assign(self, node):
        is_field = all(isinstance(one, ast.Attribute | ast.Subscript) for one in node.targets)
        return self._skipped(node) if is_field else self.generic_visit(node)

    def visit_Return(self, node):
        return self.generic_visit(node) if node.value else self._skipped(node)

    def visit_AnnAssign(self, node):
        node.value = node.value and self.visit(node.value)
        return node

    def visit_Assert(self, node):
        number = self._new(node, f"{_short(node)} is left out", is_invariant=True)
        if number is not None:
            node.test = _filled("{} or planted.on({n})", node.test, n=number)
        return node

    def visit_JoinedStr(self, node):
        return node

    def visit_match_case(self, node):
        node.guard = node.guard and self._condition(node.guard)
        node.body = [self.visit(one) for one in node.body]
        return node

    visit_AugAssign = visit_Break = visit_Continue = _skipped  # noqa: N815
