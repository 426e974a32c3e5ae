"""What each operator and function of an expression does. Each works on one row."""

import math
import operator
from collections.abc import Callable, Sequence
from functools import reduce

import polars as pl

from simkit.schema.errors import BadInput

from .program import Program, Term, alike

Work = Callable[..., pl.Expr]

ORDERS: dict[str, Work] = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
COMPARISONS: dict[str, Work] = {
    **ORDERS,
    "=": operator.eq,
    "==": operator.eq,
    "<>": operator.ne,
    "!=": operator.ne,
    "<=>": pl.Expr.eq_missing,
}
_LOGIC: dict[str, Work] = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}
_ARITHMETIC: dict[str, Work] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    # As in SQL, these two round towards 0.
    "//": lambda a, b: (a.abs() // b.abs()) * a.sign() * b.sign(),
    "%": lambda a, b: (a.abs() % b.abs()) * a.sign(),
}
_SMOOTH: dict[str, Work] = {
    "abs": pl.Expr.abs,
    "exp": pl.Expr.exp,
    "ln": pl.Expr.log,
    "sqrt": pl.Expr.sqrt,
}
_STEPPED: dict[str, Work] = {
    "ceil": pl.Expr.ceil,
    "floor": pl.Expr.floor,
    "round": pl.Expr.round,
    "sign": pl.Expr.sign,
}
_PICKING: dict[str, Work] = {
    "coalesce": pl.coalesce,
    "greatest": pl.max_horizontal,
    "ifnull": pl.coalesce,
    "least": pl.min_horizontal,
}
_ARGUMENTS: dict[str, Sequence[int]] = {
    **dict.fromkeys((*_SMOOTH, *_STEPPED), (1,)),
    **dict.fromkeys(_PICKING, range(1, 1000)),
    **dict.fromkeys(("ifnull", "mod", "nullif", "pow"), (2,)),
    "if": (3,),
    "round": (1, 2),
}
FUNCTIONS = sorted(_ARGUMENTS)
_MOST_PLACES = 100


def binary(program: Program, sign: str, left: Term, right: Term) -> Term:
    if sign in _LOGIC:
        terms = [one.into("truth", f"each side of {sign.upper()}") for one in (left, right)]
        return program.add("truth", _LOGIC[sign], terms)
    if sign == "+" and left.gives == right.gives == "text":
        return program.add("text", operator.add, [left, right])
    terms = [one.into("number", sign) for one in (left, right)]
    return program.add("number", _ARITHMETIC[sign], terms, pl.lit(1.0) if sign == "//" else None)


def negated(program: Program, term: Term) -> Term:
    if isinstance(term.constant, float):
        return Term.of(-term.constant)
    return program.add("number", operator.neg, [term.into("number", "-")])


def denied(program: Program, term: Term) -> Term:
    if term.gives == "number":
        return compared(program, ["="], [term, Term.of(0.0)])
    return program.add("truth", operator.invert, [term.into("truth", "NOT")])


def compared(program: Program, signs: Sequence[str], terms: Sequence[Term]) -> Term:
    """Each with the next, so that `10 < turns < 20` is a range."""
    if signs != ["<=>"] and any(one.gives == "null" for one in terms):
        raise BadInput(f"nothing is {signs[0]} NULL: write IS NULL, or IS NOT NULL")

    def work(*sides: pl.Expr) -> pl.Expr:
        pairs = zip(signs, sides, sides[1:], strict=False)
        return pl.all_horizontal(COMPARISONS[sign](left, right) for sign, left, right in pairs)

    return program.add("truth", work, _comparable(terms, signs[0]))


def among(program: Program, term: Term, options: Sequence[Term]) -> Term:
    def work(first: pl.Expr, *others: pl.Expr) -> pl.Expr:
        return pl.any_horizontal(first == one for one in others)

    return program.add("truth", work, _comparable([term, *options], "IN"))


def matching(program: Program, word: str, term: Term, pattern: Term) -> Term:
    """`word` is LIKE, ILIKE, or one that takes a regular expression."""
    if not isinstance(regular := pattern.constant, str):
        raise BadInput(f"{word.upper()} needs a pattern in single quotes")
    if word in ("like", "ilike"):
        wild = ({"%": ".*", "_": "."}.get(one) or f"\\x{{{ord(one):x}}}" for one in regular)
        regular = f"(?s{'i' * (word == 'ilike')})^{''.join(wild)}$"
    text = term.into("text", word.upper())
    return program.add("truth", lambda one: one.str.contains(regular), [text])


def is_value(program: Program, term: Term, word: str) -> Term:
    """`word` is null, true or false."""
    if word == "null":
        return program.add("truth", pl.Expr.is_null, [term])
    return compared(program, ["<=>"], [term, Term.of(word == "true")])


def chosen(
    program: Program, subject: Term | None, tests: Sequence[Term], results: Sequence[Term]
) -> Term:
    """The result of the first test that holds, or that equals the subject; or else the last."""
    if subject:
        tests = _comparable([*tests, subject], "CASE")
    else:
        tests = [one.into("truth", "IF or WHEN") for one in tests]
    results = alike(results, "CASE")

    def work(*parts: pl.Expr) -> pl.Expr:
        asked, (*answers, otherwise) = parts[: len(tests)], parts[len(tests) :]
        pairs = zip(
            [one == asked[-1] for one in asked] if subject else asked, answers, strict=False
        )
        return reduce(
            lambda rest, pair: pl.when(pair[0]).then(pair[1]).otherwise(rest),
            reversed(list(pairs)),
            otherwise,
        )

    leap = None
    if subject and results[0].gives == "number":  # It has no condition that could be turned.
        each = [one.polars for one in results]
        leap = pl.max_horizontal(each) - pl.min_horizontal(each)
    return program.add(results[0].gives, work, [*tests, *results], leap, _spanned(results))


def called(program: Program, name: str, terms: Sequence[Term]) -> Term:
    if len(terms) not in _ARGUMENTS[name]:
        wanted = " or ".join(map(str, _ARGUMENTS[name][:2]))
        raise BadInput(f"{name} takes {wanted} in its brackets, and is given {len(terms)}")
    if name == "if":
        return chosen(program, None, terms[:1], terms[1:])
    if name == "nullif":
        terms = _comparable(terms, name)
        return program.add(terms[0].gives, lambda a, b: pl.when(a.ne_missing(b)).then(a), terms)
    if name in _PICKING:
        return _picked(program, name, alike(terms, name))
    terms = [one.into("number", name) for one in terms]
    if name == "mod":
        return binary(program, "%", *terms)
    if name == "pow":
        return program.add("number", operator.pow, terms)
    if name in _SMOOTH:
        least = -math.inf if name == "ln" else 0
        return program.add("number", _SMOOTH[name], terms, None, (least, math.inf))
    if len(terms) == 1:
        return program.add("number", _STEPPED[name], terms, pl.lit(1.0))
    if terms[1].constant not in range(_MOST_PLACES + 1):
        raise BadInput(f"round keeps a whole number of places, from 0 to {_MOST_PLACES}")
    places = int(terms[1].constant or 0)
    return program.add("number", lambda one: one.round(places), terms[:1], pl.lit(10.0**-places))


def _picked(program: Program, name: str, terms: Sequence[Term]) -> Term:
    work, each, leap = _PICKING[name], [one.polars for one in terms], None
    least, most = _spanned(terms)
    fixed = [one.constant for one in terms if isinstance(one.constant, float)]
    if terms[0].gives == "number" and work is pl.coalesce:
        leap = each[0].is_null() * pl.max_horizontal(work(each).abs(), 1)
    elif fixed:
        # Where a constant is picked, the others may yet pass it by as much as they fall short.
        edge = max(fixed) if name == "greatest" else min(fixed)
        least, most = (edge, most) if name == "greatest" else (least, edge)
        leap = (work(each) == edge) * (pl.max_horizontal(each) - pl.min_horizontal(each))
    return program.add(terms[0].gives, work, terms, leap, (least, most))


def _spanned(terms: Sequence[Term]) -> tuple[float, float]:
    return min(one.bounds[0] for one in terms), max(one.bounds[1] for one in terms)


def _comparable(terms: Sequence[Term], user: str) -> list[Term]:
    if any(one.gives == "truth" for one in terms):
        terms = [_spelled(one) for one in terms]
    if any(one.gives == "text" for one in terms):
        return [one.into("text", f"{user} with text") for one in terms]
    return alike(terms, user)


def _spelled(term: Term) -> Term:
    word = str(term.constant).lower()
    return Term.of(word == "true") if word in ("true", "false") else term
