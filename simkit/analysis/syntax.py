"""Reads the text of an expression, which is written as in SQL, into a program."""

import math
import re
from collections.abc import Callable

from simkit.schema.errors import BadInput, unknown

from . import operations
from .operations import COMPARISONS, FUNCTIONS, ORDERS
from .program import Gives, Program, Term

MOST_LETTERS = 2000
MOST_DEPTH = 100

_TOKEN = re.compile(
    r"""'(?:[^']|'')*' | "[^"]*" | (?:\d+(?:_\d{3})*\.?\d*|\.\d+)(?:[eE][+-]?\d+)?(?![\w.]) | \w+
    | <=> | [<>=!]= | <> | // | -- | /\* | \S""",
    re.VERBOSE,
)
_PUNCTUATION = re.compile(r"--|/\*|[^\w.,()<>=!+*/%-]")
_QUERY = {"select", "from", "over", "table", "values", "with"}
_CONSTANTS = {"true": True, "false": False, "null": None}
_MATCHES = ("like", "ilike", "regexp", "rlike")

_NOT, _COMPARING, _SIGN = 4, 6, 9
_BINDING = {
    "or": 1,
    "xor": 2,
    "and": 3,
    "is": 5,
    **dict.fromkeys((*COMPARISONS, *_MATCHES, "not", "in", "between"), _COMPARING),
    **dict.fromkeys("+-", 7),
    **dict.fromkeys(("*", "/", "//", "%"), 8),
}


def read_expression(text: str, kind_of: Callable[[str], Gives]) -> Program:
    """`kind_of` knows the columns, and refuses any other name."""
    if not 0 < len(text.strip()) <= MOST_LETTERS:
        raise BadInput(f"an expression has 1 to {MOST_LETTERS:,} letters")
    tokens = _TOKEN.findall(text)
    for token in tokens:
        if token in "'\"":
            raise BadInput(f"a {token} is not closed")
        if _PUNCTUATION.fullmatch(token):
            raise BadInput(f"{token} has no place in an expression")
        if token.lower() in _QUERY:
            raise BadInput(f"{token.upper()} makes a query, and this is an expression over one row")
    return _Reader(tokens, kind_of).whole()


class _Reader:
    def __init__(self, tokens: list[str], kind_of: Callable[[str], Gives]) -> None:
        self._left, self._kind_of = ["", *reversed(tokens)], kind_of
        self._program, self._depth = Program(), 0

    def whole(self) -> Program:
        self._program.result = self._term()
        if self._skip("as"):
            self._take()
        if self._next:
            raise BadInput(f"an operator, such as + or AND, is missing before {self._left[-1]}")
        return self._program

    @property
    def _next(self) -> str:
        return self._left[-1].lower()

    def _take(self) -> str:
        if not self._next:
            raise BadInput("it stops too soon")
        return self._left.pop()

    def _skip(self, word: str) -> bool:
        return self._next == word and bool(self._take())

    def _expect(self, *words: str) -> str:
        if self._next not in words:
            place = f"before {self._left[-1]}" if self._next else "at the end"
            raise BadInput(f"{' or '.join(words).upper()} is missing {place}")
        return self._take().lower()

    def _term(self, above: int = 0) -> Term:
        """Up to the first operator that binds no more tightly than `above`."""
        self._depth += 1
        if self._depth > MOST_DEPTH:
            raise BadInput(f"its parts may be nested {MOST_DEPTH} deep at most")
        term = self._operand()
        while (binding := _BINDING.get(self._next, 0)) > above:
            if self._next in COMPARISONS:
                term = self._comparison(term)
            elif self._next == "is" or binding == _COMPARING:
                term = self._test(term)
            else:
                sign = self._take().lower()
                term = operations.binary(self._program, sign, term, self._term(binding))
        self._depth -= 1
        return term

    def _operand(self) -> Term:
        token = self._take()
        word = token.lower()
        if word in ("not", "-", "+", "("):
            return self._prefixed(word)
        if word == "case":
            return self._case()
        if word in _CONSTANTS:
            return Term.of(_CONSTANTS[word])
        if token[0] == "'":
            return Term.of(token[1:-1].replace("''", "'"))
        if re.fullmatch(r"\.?\d[\d_.]*(e[+-]?\d+)?", word):
            return Term.of(_number(token))
        if (token[0] != '"' and not re.fullmatch(r"\w+", token)) or word in _BINDING:
            raise BadInput(f"a value is missing before {token}")
        if self._next == "(":
            if word not in FUNCTIONS:
                raise unknown("function", word.strip('"'), FUNCTIONS)
            return operations.called(self._program, word, self._listed())
        return self._program.column(name := token.strip('"'), self._kind_of(name))

    def _prefixed(self, word: str) -> Term:
        if word == "not":
            return operations.denied(self._program, self._term(_NOT))
        if word == "(":
            inner = self._term()
            self._expect(")")
            return inner
        term = self._term(_SIGN)
        return operations.negated(self._program, term) if word == "-" else term

    def _listed(self) -> list[Term]:
        self._expect("(")
        terms = [self._term()]
        while self._expect(",", ")") == ",":
            terms.append(self._term())
        return terms

    def _comparison(self, first: Term) -> Term:
        signs, terms = [self._take()], [first, self._term(_COMPARING)]
        while self._next in COMPARISONS:
            sign, term = self._take(), self._term(_COMPARING)
            if sign not in ORDERS and (term.gives == "truth" or term.constant in (0, 1)):
                signs, terms = [], [operations.compared(self._program, signs, terms)]
            elif sign not in ORDERS or signs[-1] not in ORDERS:
                raise BadInput(f"{signs[-1]} is followed by {sign}: join two comparisons with AND")
            signs.append(sign)
            terms.append(term)
        return operations.compared(self._program, signs, terms)

    def _test(self, term: Term) -> Term:
        """IS, IN, BETWEEN or a match, perhaps with NOT."""
        is_plain = self._skip("is")
        is_denied = self._skip("not")
        words = _CONSTANTS if is_plain else ("in", "between", *_MATCHES, "null")
        word = self._expect(*words)
        if word in _CONSTANTS:
            found = operations.is_value(self._program, term, word)
        elif word == "in":
            found = operations.among(self._program, term, self._listed())
        elif word == "between":
            low = self._term(_COMPARING)
            self._expect("and")
            ends = [low, term, self._term(_COMPARING)]
            found = operations.compared(self._program, ["<=", "<="], ends)
        else:
            found = operations.matching(self._program, word, term, self._term(_COMPARING))
        return operations.denied(self._program, found) if is_denied else found

    def _case(self) -> Term:
        subject = None if self._next == "when" else self._term()
        tests, results, word = [], [], self._expect("when")
        while word == "when":
            tests.append(self._term())
            self._expect("then")
            results.append(self._term())
            word = self._expect("when", "else", "end")
        results.append(self._term() if word == "else" else Term.of(None))
        if word == "else":
            self._expect("end")
        return operations.chosen(self._program, subject, tests, results)


def _number(token: str) -> float:
    try:
        number = float(token)
    except ValueError:
        raise BadInput(f"{token} is not a number") from None
    if math.isinf(number):
        raise BadInput(f"{token[:20]} is too large a number")
    return number
