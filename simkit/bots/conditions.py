"""The condition of an entry in a priority list: from its text to the steps that work it out."""

import ast
import re
from collections.abc import Callable, Sequence
from functools import reduce

from simkit.schema.errors import BadInput

from .bot import MAX_LETTERS
from .priorities import Operation

Step = tuple[Operation, int, int]
"""Most operations take the results of two earlier steps, by their places."""

_WORD = re.compile(r"\w+(?:\.\w+)*")
_JOINING = ("and", "or", "not")
_SIGN = re.compile(r"//|\*\*|[<>=!]+|[^\w\s]")
_SIGNS = {"+", "-", "*", "//", "(", ")", "<", "<=", ">", ">=", "==", "!="}
_ALLOWED = "names, whole numbers, + - * //, comparisons, and, or, not, and brackets"
_CURES = {
    "=": "==",
    "/": "//, which rounds down",
    "<>": "!=",
    "!": "not",
    "&": "and",
    "|": "or",
    **dict.fromkeys(("=<", "≤"), "<="),
    **dict.fromkeys(("=>", "≥"), ">="),
}
_OPERATIONS: dict[type[ast.AST], Operation] = {
    ast.Add: Operation.ADD,
    ast.Sub: Operation.SUBTRACT,
    ast.Mult: Operation.MULTIPLY,
    ast.FloorDiv: Operation.DIVIDE,
    ast.Lt: Operation.BELOW,
    ast.LtE: Operation.AT_MOST,
    ast.Gt: Operation.ABOVE,
    ast.GtE: Operation.AT_LEAST,
    ast.Eq: Operation.EQUAL,
    ast.NotEq: Operation.UNEQUAL,
    ast.And: Operation.AND,
    ast.Or: Operation.OR,
    # These three have 0 on their left.
    ast.Not: Operation.EQUAL,
    ast.USub: Operation.SUBTRACT,
    ast.UAdd: Operation.ADD,
}


def require_short(text: str) -> None:
    if len(text) > MAX_LETTERS:
        raise BadInput(f"it has {len(text):,} characters, and an entry can have {MAX_LETTERS}.")


class Condition:
    """`names` and `literals` are in the order of the text."""

    def __init__(self, text: str) -> None:
        require_short(text)
        self.names: list[str] = []
        self.literals: list[int] = []
        self._steps: list[Step] = []
        self._words: list[str] = []
        # Python sees only stand-ins for the words, since `track.2` and `owned.from` are not Python.
        masked = _WORD.sub(self._masked, text)
        for sign in (sign for sign in _SIGN.findall(masked) if sign not in _SIGNS):
            cure = f"Write {_CURES[sign]}." if sign in _CURES else f"It can have {_ALLOWED}."
            raise BadInput(f"{sign} has no place in a condition. {cure}")
        if masked.count("(") != masked.count(")"):
            raise BadInput("its brackets do not pair up.")
        try:
            self._add(ast.parse(" ".join(masked.split()), mode="eval").body)
        except SyntaxError:
            raise BadInput(
                "its condition lacks a value, or a sign between two values. Write it like "
                "'turns > 2 and not lead < 0'."
            ) from None

    def resolved(self, name: Callable[[str], Step], literals: Sequence[int]) -> list[Step]:
        """Until now a `FEATURE` stood for any name, and both it and a `NUMBER` held a place."""
        if len(literals) != len(self.literals):
            raise BadInput("its numbers are not those of its condition.")
        values = {
            Operation.FEATURE: [*map(name, self.names)],
            Operation.NUMBER: [(Operation.NUMBER, one, 0) for one in literals],
        }
        return [values[step[0]][step[1]] if step[0] in values else step for step in self._steps]

    def _masked(self, word: re.Match[str]) -> str:
        if word[0].lower() in _JOINING:
            return word[0].lower()
        self._words.append(word[0])
        return f"_{len(self._words) - 1}"

    def _add(self, node: ast.expr) -> int:
        """Gives the place of the step that has the node's value."""
        match node:
            case ast.Name():
                return self._value(self._word(node))
            case ast.UnaryOp(ast.USub(), ast.Name() as name) if self._word(name).isdecimal():
                return self._value(f"-{self._word(name)}")
            case ast.UnaryOp(sign, operand):
                zero = self._step(Operation.ZERO, 0, 0)
                return self._step(_OPERATIONS[type(sign)], zero, self._add(operand))
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATIONS:
                return self._step(_OPERATIONS[type(sign)], self._add(left), self._add(right))
            case ast.BoolOp(sign, parts):
                return self._joined(_OPERATIONS[type(sign)], [*map(self._add, parts)])
            case ast.Compare(first, signs, others):
                places = [*map(self._add, (first, *others))]
                operations = (_OPERATIONS[type(sign)] for sign in signs)
                links = map(self._step, operations, places, places[1:])
                return self._joined(Operation.AND, [*links])
        raise SyntaxError

    def _word(self, node: ast.Name) -> str:
        return self._words[int(node.id[1:])]

    def _value(self, word: str) -> int:
        if re.fullmatch(r"-?\d+(_\d+)*", word):
            self.literals.append(int(word))
            return self._step(Operation.NUMBER, len(self.literals) - 1, 0)
        if re.fullmatch(r"\d+\.\d+", word):
            raise BadInput(f"{word} is not a whole number. Multiply both sides instead.")
        self.names.append(word)
        return self._step(Operation.FEATURE, len(self.names) - 1, 0)

    def _joined(self, operation: Operation, places: list[int]) -> int:
        return reduce(lambda left, right: self._step(operation, left, right), places)

    def _step(self, operation: Operation, left: int, right: int) -> int:
        self._steps.append((operation, left, right))
        return len(self._steps) - 1
